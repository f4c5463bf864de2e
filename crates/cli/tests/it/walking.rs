use serde_json::json;

use crate::support::*;

#[test]
fn a_person_walks_the_leave_request_and_is_asked_again_after_bad_answers() {
    let answers = ["9", "2", "", "five", "5", "发烧", "2", "", "maybe", "y", "是"].join("\n");
    let desk = Desk::with_leave();
    let said = desk.typing("run leave.bpmn", &answers).expect(0).stdout;
    let parts =
        ["2) Sick 病假", "one of the numbers", "is required", "whole number.", "y or n", "Days 天数: 5", "-> Granted"];
    parts.iter().for_each(|part| assert_has(&said, part));

    let ended = desk.typing("run leave.bpmn --json --as mei", &answers).expect(0).json();
    let expected = json!({"applicant": "mei", "kind": "sick", "days": 5, "reason": "发烧", "overdue": true,
        "approved": true, "confirmed": true});
    assert_eq!(ended["variables"], expected);
    assert_eq!(desk.file_names(), ["leave.bpmn"]);
}

#[test]
fn without_a_form_the_variables_of_the_next_conditions_are_offered() {
    let desk = Desk::new();
    let fork = r#"<exclusiveGateway id="size" default="size-pEnd"/>"#;
    let large = format!(r#"<endEvent id="large"/>{}"#, flow_if("size", "large", "${amount > 100}"));
    desk.write("p.bpmn", &file(&process("p", &[TASK, CLASS, fork], &large)));
    let ran = desk.typing("run p.bpmn", "500\n").expect(0);
    assert_has(&ran.stdout, "amount (JSON or text): 500");
    assert_has(&ran.stdout, "-> large");
    assert_has(&ran.stderr, "is stubbed");
}

#[test]
fn a_variable_that_turns_out_to_be_missing_is_asked_for() {
    let desk = Desk::with_process(&[r#"<userTask id="review" f:assignee="${boss}"/>"#]);
    assert_has(&desk.typing("run p.bpmn", "chen\n\n").expect(0).stdout, "Complete \"review\" for chen");
}

#[test]
fn a_date_that_the_engine_refuses_is_asked_for_again() {
    let field = r#"<f:formProperty id="day" type="date" datePattern="yyyy-MM-dd" required="true"/>"#;
    let desk = Desk::with_process(&[&format!(
        r#"<userTask id="plan"><extensionElements>{field}</extensionElements></userTask>"#
    )]);
    let ended = desk.typing("run p.bpmn --json", "soon\n2026-05-01\n").expect(0).json();
    assert_eq!(ended["variables"]["day"], "2026-05-01T00:00:00Z");
}

#[test]
fn a_person_can_send_messages_and_signals_and_fire_timers() {
    let desk = Desk::with_process(&[RECEIVE, ASYNC, WORKER, MESSAGE, SIGNAL, TIMER]);
    assert_has(&desk.typing("run p.bpmn", &"\n".repeat(5)).expect(0).stdout, "The process has ended");
    assert_has(&desk.typing("run p.bpmn", &"\n".repeat(4)).expect(1).stderr, "error[input-ended]");
}

#[test]
fn a_name_that_is_used_as_a_collection_is_asked_for_and_not_stubbed() {
    let script = "<script>execution.setVariable('n', items.size() + items.findAll { it > 4 }.size())</script>";
    let desk = Desk::with_process(&[&format!(r#"<scriptTask id="count" scriptFormat="groovy">{script}</scriptTask>"#)]);
    assert_eq!(desk.typing("run p.bpmn --json", "[4, 5]\n").expect(0).json()["variables"]["n"], 3);
}
