use serde_json::json;

use crate::support::*;

fn deployed(desk: Desk) -> Desk {
    desk.text("deploy .");
    desk
}

#[test]
fn a_leave_request_goes_from_deployment_to_history() {
    let desk = deployed(Desk::with_leave());
    let started = desk.json("start leave --as mei --form days=5 --business-key L-1");
    let (instance, review) = (id(&started["instance"]), id(&started["tasks"][0]["id"]));
    assert_eq!(each(&desk.json("tasks --group managers"), "id"), [review]);
    assert_has(&desk.text(&format!("show {review}")), "Approve 同意");

    desk.text(&format!("comment {review} 好的 --as chen"));
    let next = desk.json(&format!("complete {review} --as chen --var approved=true"));
    assert_eq!(each(&next["tasks"], "node"), ["directorReview"]);
    assert_has(&desk.text(&format!("complete {} --form confirmed=true", id(&next["tasks"][0]["id"]))), "has ended");

    assert_eq!(desk.json("list"), json!([]));
    assert_eq!(each(&desk.json("list --ended --business-key L-1 --where days=5"), "id"), [instance]);
    let shown = desk.json(&format!("show {instance}"));
    assert_eq!(shown["variables"]["applicant"], "mei");
    assert_eq!(each(&shown["history"]["visits"], "node").last(), Some(&"granted"));
    assert_has(&desk.text(&format!("show {instance}")), "好的");
}

#[test]
fn a_task_is_claimed_lent_and_given_back() {
    let desk = deployed(Desk::with_process(&[TASK]));
    let started = desk.json("start p");
    let task = id(&started["tasks"][0]["id"]);
    desk.text(&format!("claim {task} --as chen"));
    assert_eq!(desk.error(&format!("claim {task} --as li"))["code"], "already-claimed");
    desk.text(&format!("delegate {task} li"));
    assert_eq!(each(&desk.json("tasks --as li"), "id"), [task]);
    assert_eq!(desk.json(&format!("resolve {task}"))["tasks"][0]["assignee"], "chen");
    assert_eq!(desk.json(&format!("unclaim {task}"))["tasks"][0]["assignee"], json!(null));
    assert_eq!(desk.json(&format!("assign {task} wu"))["tasks"][0]["assignee"], "wu");
}

#[test]
fn every_kind_of_wait_can_be_ended_from_the_shell() {
    let desk = deployed(Desk::with_process(&[ASYNC, RECEIVE, WORKER, MESSAGE, SIGNAL, TIMER]));
    let started = desk.json("start p");
    let at_worker = desk.json(&format!("trigger {}", id(&started["tokens"][1]["id"])));
    desk.text(&format!("trigger {}", id(&at_worker["jobs"][0]["id"])));
    desk.text("message paid");
    desk.text("signal go");
    assert_eq!(desk.json(&format!("fire {}", id(&desk.json("jobs")[0]["id"])))["ended"], true);
}

#[test]
fn a_failed_worker_job_is_an_incident_until_it_is_retried() {
    let desk = Desk::new();
    desk.write("p.bpmn", &file(&process("p", &[WORKER], &on_lost())));
    let desk = deployed(desk);
    let started = desk.json("start p");
    let job = id(&started["jobs"][0]["id"]);
    desk.text(&format!("fail {job} flooded --retries 0"));
    assert_eq!(each(&desk.json("incidents"), "error"), ["flooded"]);
    desk.text(&format!("retry {job}"));
    assert_eq!(each(&desk.json(&format!("raise {job} LOST"))["tasks"], "node"), ["search"]);
}

#[test]
fn a_suspended_instance_refuses_work_and_a_cancelled_one_keeps_its_reason() {
    let desk = deployed(Desk::with_process(&[TASK]));
    let started = desk.json("start p");
    let instance = id(&started["instance"]);
    desk.text(&format!("suspend {instance}"));
    assert_eq!(desk.error(&format!("complete {}", id(&started["tasks"][0]["id"])))["code"], "suspended");
    desk.text(&format!("resume {instance}"));
    desk.text(&format!("cancel {instance} --reason mistake"));
    assert_has(&desk.text("list --all"), "cancelled: mistake");
}

#[test]
fn a_value_is_json_or_else_text() {
    let desk = deployed(Desk::with_process(&[TASK]));
    let started = desk.json(r#"start p --var n=5 --var who=张三 --var q="5" --var zip=007 --var sum=a=b"#);
    let instance = id(&started["instance"]);
    desk.text(&format!("set {instance} --var list=[1,true] --var order=123456789012345678901234567890"));
    let expected = json!({"n": 5, "who": "张三", "q": "5", "zip": "007", "sum": "a=b", "list": [1, true],
        "order": "123456789012345678901234567890"});
    assert_eq!(desk.json(&format!("show {instance}"))["variables"], expected);
}

#[test]
fn a_command_with_a_request_key_takes_effect_once() {
    let desk = deployed(Desk::with_process(&[TASK]));
    let started = desk.json("start p --request-key a");
    assert_eq!(desk.json("start p --request-key a")["instance"], started["instance"]);
    assert_eq!(desk.error("start p --request-key a --var x=1")["code"], "request-key-reused");
    let complete = format!("complete {} --request-key b", id(&started["tasks"][0]["id"]));
    assert_eq!([&desk.json(&complete)["ended"], &desk.json(&complete)["ended"]], [true, true]);
    assert_eq!(each(&desk.json("list --all"), "id").len(), 1);
}

#[test]
fn versions_and_tenants_are_kept_apart() {
    let desk = Desk::with_process(&[TASK]);
    desk.text("deploy p.bpmn");
    assert_eq!(desk.json("deploy p.bpmn --skip-duplicates")["duplicate"], true);
    desk.write("p.bpmn", &file(&process("p", &[], "")));
    assert_eq!(desk.json("deploy p.bpmn")["definitions"][0]["version"], 2);
    assert_eq!([&desk.json("start p")["ended"], &desk.json("start p --version 1")["ended"]], [true, false]);
    assert_eq!(desk.error("start p --tenant acme")["code"], "not-found");
    desk.text("deploy p.bpmn --tenant acme");
    assert_eq!(each(&desk.json("definitions --all --tenant acme"), "key"), ["p"]);
}

#[test]
fn work_runs_the_jobs_that_other_commands_leave() {
    let desk = deployed(Desk::with_process(&[ASYNC]));
    assert_eq!(desk.json("start p --no-jobs")["ended"], false);
    assert_eq!(desk.json("work --once"), json!({"jobs": 1}));

    let mut worker = desk.command("work").spawn().unwrap();
    desk.text("start p --no-jobs");
    let began = std::time::Instant::now();
    while desk.json("list") != json!([]) && began.elapsed().as_secs() < 20 {}
    worker.kill().and_then(|()| worker.wait()).unwrap();
    assert_eq!(desk.json("list"), json!([]));
}

#[test]
fn only_a_deployment_that_succeeds_creates_the_database() {
    let desk = Desk::new();
    desk.write("bad.bpmn", "<definitions");
    for command in ["tasks", "list", "show 1", "start p", "work", "jobs --db sqlite:other.db"] {
        assert_eq!(desk.error(command)["code"], "no-database");
    }
    assert_eq!(desk.error("deploy bad.bpmn")["code"], "invalid-deployment");
    assert_eq!(desk.file_names(), ["bad.bpmn"]);
}

#[test]
fn the_environment_names_the_database_but_not_for_trials() {
    let desk = Desk::with_process(&[]);
    let succeeds = |arguments| desk.command(arguments).env("AGENDUM_DB", "mine.db").output().unwrap().status.success();
    assert!(succeeds("run p.bpmn") && succeeds("bench p.bpmn --instances 1"));
    assert_eq!(desk.file_names(), ["p.bpmn"]);
    assert!(succeeds("deploy p.bpmn"));
    assert_eq!(each(&desk.json("definitions --db mine.db"), "key"), ["p"]);
}

#[test]
fn a_boolean_field_takes_only_true_or_false() {
    let field = r#"<f:formProperty id="approved" type="boolean"/>"#;
    let desk = Desk::with_process(&[
        &format!(r#"<userTask id="review"><extensionElements>{field}</extensionElements></userTask>"#),
        RECEIVE,
    ]);
    let steps = |text: &str, expect: &str| {
        format!("  - {{complete: review, form: {{approved: '{text}'}}, expect: {{{expect}}}}}\n")
    };
    let refused = ["y", "yes", "1", "是", "maybe"].map(|text| steps(text, "fails: invalid-form")).concat();
    let accepted = [("TRUE", true), ("False", false)].map(|(text, value)| {
        format!("  - {{start: p}}\n{}", steps(text, &format!("variables: {{approved: {value}}}")))
    });
    for steps in accepted.into_iter().chain([format!("  - {{start: p}}\n{refused}")]) {
        desk.write("p.scenario.yaml", &format!("deploy: [p.bpmn]\nsteps:\n{steps}"));
        assert_has(&desk.text("test p.scenario.yaml"), "1 passed");
    }
}
