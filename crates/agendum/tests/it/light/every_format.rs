//! One leave process in five forms, and calls from one format to another.

#[path = "../../../../../examples/leave.rs"]
mod example;

use agendum::graph::{Process, Subprocess};
use agendum::{Engine, Files, Id, Start, TaskQuery, Variables, vars};

use super::desk::Desk;

fn leave_in_every_format() -> Vec<Files> {
    let file = |name| Files::at(format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR")));
    let files = ["leave.bpmn", "leave.jpdl.xml", "leave.snaker", "leave.json"].map(file);
    files.into_iter().chain([example::leave().into()]).collect()
}

/// Answers every task alike, and returns the tasks with their names and groups, and then the end that was reached.
fn walk(desk: &Desk, instance: Id, answers: &Variables) -> Vec<String> {
    let mut story = Vec::new();
    while let [task] = &desk.engine().tasks(TaskQuery::new()).unwrap()[..] {
        let is_offered = |group: &&str| !desk.engine().tasks(TaskQuery::new().inbox("x", [*group])).unwrap().is_empty();
        let groups: Vec<_> = ["managers", "directors"].into_iter().filter(is_offered).collect();
        story.push(format!("{} {:?} {groups:?}", task.node, task.name.as_deref().unwrap_or_default()));
        desk.engine().complete(task.id, answers.clone()).unwrap();
    }
    assert!(desk.engine().instance(instance).unwrap().ended.is_some());
    let visits = desk.engine().history(instance).unwrap().visits.into_iter().map(|visit| visit.node.to_string());
    story.extend(visits.filter(|node| node == "granted" || node == "refused"));
    story
}

const MANAGER: &str = r#"managerReview "Manager's review 经理审批" ["managers"]"#;
const DIRECTOR: &str = r#"directorReview "Director's review 总监审批" ["directors"]"#;

#[test]
fn all_five_give_the_same_tasks_and_outcome() {
    for (format, files) in leave_in_every_format().into_iter().enumerate() {
        assert_eq!(Engine::builder().check(&files).to_string(), "");
        let desk = Desk::new(files);
        for (days, approved, confirmed, story) in [
            (3, true, false, &[MANAGER, "granted"][..]),
            (3, false, true, &[MANAGER, "refused"]),
            (4, false, true, &[MANAGER, "refused"]),
            (4, true, true, &[MANAGER, DIRECTOR, "granted"]),
            (4, true, false, &[MANAGER, DIRECTOR, "refused"]),
        ] {
            let started = desk.engine().start(Start::key("leave").variables(vars! { "days": days })).unwrap();
            let answers = vars! { "approved": approved, "confirmed": confirmed };
            assert_eq!(walk(&desk, started.instance, &answers), story, "format {format}");
        }
    }
}

#[test]
fn a_light_flow_and_a_bpmn_process_call_every_format() {
    let bpmn = r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:f="http://flowable.org/bpmn"
        targetNamespace="test"><process id="p"><startEvent id="s"/><sequenceFlow id="f" sourceRef="s" targetRef="c"/>
        <callActivity id="c" calledElement="leave" f:inheritVariables="true"/></process></definitions>"#;
    let light = Process::new("p").sequence([Subprocess::new("c", "leave")]);
    for caller in [Files::new().bytes("p.xml", bpmn), light.into()] {
        for callee in leave_in_every_format() {
            let desk = Desk::new(caller.clone());
            desk.engine().deploy(callee).unwrap();
            let story = walk(&desk, desk.start(vars! { "days": 9 }), &vars! { "approved": true, "confirmed": true });
            assert_eq!(story, [MANAGER, DIRECTOR, "granted"]);
        }
    }
}
