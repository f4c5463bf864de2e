use crate::support::*;

#[test]
fn bench_drives_every_kind_of_wait_to_the_end() {
    let desk = Desk::new();
    let child = process("child", &[r#"<userTask id="inner"/>"#], "");
    let call = r#"<callActivity id="call" calledElement="child"/>"#;
    let main = process("p", &[TASK, CLASS, ASYNC, RECEIVE, WORKER, MESSAGE, SIGNAL, TIMER, call], "");
    desk.write("p.bpmn", &file(&(child + &main)));
    let figures = desk.json("bench p.bpmn --instances 20 --callers 4 --db b.db");
    assert_eq!((&figures["process"], &figures["instances"]), (&"p".into(), &20.into()));
    assert_eq!(figures["commands"], 20 * 9);
    assert_eq!(each(&desk.json("list --ended --process p --db b.db"), "ending"), ["completed"; 20]);
}

#[test]
fn bench_says_which_variable_it_needs_and_leaves_no_file() {
    let desk = Desk::with_leave();
    assert_has(&desk.run("bench leave.bpmn").expect(1).stderr, "--var approved=VALUE");
    assert_has(&desk.text("bench leave.bpmn --instances 5 --var approved=false"), "5 instances of leave ended");
    assert_eq!(desk.file_names(), ["leave.bpmn"]);
}

#[test]
fn bench_names_the_join_that_no_caller_can_pass() {
    let desk = Desk::new();
    let never = format!(r#"<task id="never"/>{}"#, flow("never", "join"));
    desk.write("p.bpmn", &file(&process("p", &[r#"<parallelGateway id="join"/>"#], &never)));
    let error = desk.error("bench p.bpmn");
    assert_eq!(error["code"], "stuck");
    assert_has(id(&error["message"]), "`join`");
}

#[test]
fn bench_tells_a_loop_without_end_from_many_rounds() {
    let desk = Desk::new();
    let fork = r#"<exclusiveGateway id="again" default="again-pEnd"/>"#;
    desk.write("p.bpmn", &file(&process("p", &[TASK, fork], &flow_if("again", "review", "${refused}"))));
    assert_eq!(desk.error("bench p.bpmn --instances 1 --var refused=true --db :memory:")["code"], "endless");

    let rounds = r#"<userTask id="sign"><multiInstanceLoopCharacteristics isSequential="true">
        <loopCardinality>1100</loopCardinality></multiInstanceLoopCharacteristics></userTask>"#;
    desk.write("p.bpmn", &file(&process("p", &[rounds], "")));
    assert_eq!(desk.json("bench p.bpmn --instances 1 --db :memory:")["commands"], 1101);
}

#[test]
fn bench_names_the_step_that_its_policy_finds_nobody_for() {
    let desk = Desk::with_process(&[TASK]);
    desk.write("p.policy.yml", "process: p\nsteps:\n  review: {approvers: [{group: finance}]}\n");
    assert_has(id(&desk.error("bench p.bpmn --instances 1")["message"]), "has no approver");
}

#[cfg(unix)]
#[test]
fn a_bench_that_is_told_to_stop_leaves_no_folder() {
    use std::io::{BufRead, BufReader};
    for signal in ["-TERM", "-INT"] {
        let desk = Desk::with_process(&[TASK]);
        let mut bench = desk.command("bench p.bpmn --instances 100000000 --callers 2 --trace").spawn().unwrap();
        let mut lines = BufReader::new(bench.stderr.take().unwrap()).lines().map(Result::unwrap);
        lines.find(|line| line.starts_with("started")).unwrap();
        assert_eq!(desk.file_names().len(), 2);
        std::process::Command::new("kill").args([signal, &bench.id().to_string()]).status().unwrap();
        assert_has(&lines.last().unwrap(), "error[interrupted]");
        assert_eq!((bench.wait().unwrap().code(), desk.file_names()), (Some(1), vec!["p.bpmn".to_owned()]));
    }
}
