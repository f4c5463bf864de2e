use serde_json::json;

use crate::support::*;

#[test]
fn check_warns_of_a_deadlock_with_its_elements_and_its_run() {
    let (desk, join) = (Desk::new(), r#"<parallelGateway id="join"/>"#);
    let late = r#"<boundaryEvent id="late" attachedToRef="review"><messageEventDefinition messageRef="paid"/></boundaryEvent>"#;
    desk.write("p.bpmn", &file(&process("p", &[TASK, join], &(late.to_owned() + &flow("late", "join")))));
    assert_has(&desk.text("check p.bpmn"), "shortest run: pStart, review, join");
    let finding = desk.json("check p.bpmn")["diagnostics"][0].take();
    assert_eq!([&finding["code"], &finding["elements"]], [&json!("deadlock"), &json!(["join", "late-join"])]);
}

#[test]
fn an_instance_is_explained_shown_as_it_was_and_recorded() {
    let desk = Desk::with_process(&[TASK, MESSAGE, RECEIVE]);
    desk.text("deploy p.bpmn");
    let started = desk.json("start p --var n=1");
    desk.text(&format!("complete {} --var n=2", id(&started["tasks"][0]["id"])));

    assert_has(&desk.text("why 1"), r#""payment" waits for the message "paid"."#);
    assert_eq!(desk.json("why 1")["reasons"][0]["kind"], "message");
    assert_eq!(desk.json("revisions 1")[1]["entered"], json!(["payment"]));
    assert_eq!(desk.json("show 1 --at 1")["variables"], json!({ "n": 1 }));
    assert_has(&desk.text("show 1 --at 1"), "Review");

    desk.text("record 1 -o case");
    assert_has(&desk.text("test case"), "p (p.bpmn): 3 of 5 steps, 2 of 4 flows\n  never reached: receive, pEnd\n");
    assert_eq!(desk.json("test case")["coverage"][0]["missedFlows"], json!(["payment-receive", "receive-pEnd"]));
}
