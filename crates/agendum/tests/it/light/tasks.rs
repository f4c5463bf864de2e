//! Who gets a task, who may complete it, and how many must.

use agendum::graph::Process;
use agendum::{Engine, NewTask, Start, TaskQuery, Value, vars};
use serde_json::json;

use super::desk::{Desk, NOW, logic_flow, xml};

const ONE: &str = "start > a > end";

#[test]
fn any_sign_is_one_task_that_only_its_actors_can_take_or_complete() {
    let desk = Desk::new(xml(ONE, &[("a", "assignee='a.operator'")]));
    desk.start(vars! { "a.operator": "mei, chen" });
    let (engine, task) = (desk.engine(), desk.task("a"));
    assert_eq!(engine.as_user("eve").complete(task, vars! {}).unwrap_err().code(), "not-an-actor");
    assert_eq!(engine.claim(task, "eve").unwrap_err().code(), "not-an-actor");
    engine.claim(task, "mei").unwrap();
    assert_eq!(engine.as_user("chen").complete(task, vars! {}).unwrap_err().code(), "not-an-actor");
    assert!(engine.as_user("mei").complete(task, vars! {}).unwrap().ended);
}

#[test]
fn a_task_that_its_only_actor_lets_go_of_is_still_only_theirs() {
    let desk = Desk::new(xml(ONE, &[("a", "assignee='mei'")]));
    desk.start(vars! {});
    desk.engine().as_user("mei").unclaim(desk.task("a:mei")).unwrap();
    assert_eq!(desk.engine().claim(desk.task("a"), "eve").unwrap_err().code(), "not-an-actor");
    desk.engine().claim(desk.task("a"), "mei").unwrap();
}

#[test]
fn all_sign_waits_for_each_actor_once_and_is_never_skipped() {
    let desk = Desk::new(xml(ONE, &[("a", "assignee='who' performType='ALL'")]));
    desk.start(vars! { "who": "mei,chen,mei" });
    assert_eq!(desk.open(), ["a:chen", "a:mei"]);
    assert!(!desk.pass("a:mei"));
    assert!(desk.pass("a:chen"));
    desk.start(vars! { "who": Vec::<Value>::new() });
    assert_eq!(desk.open(), ["a"]);
}

#[test]
fn the_hosts_groups_are_offered_a_shared_task_and_sign_one_by_one() {
    let builder = Engine::builder().members(|name| Ok((name == "hr").then(|| vec!["ann".into(), "bo".into()])));
    let attributes = [("a", "assignee='hr'"), ("b", "assignee='hr,lu' performType='ALL'")];
    let desk = Desk::with(builder, xml("start > a > b > end", &attributes));
    desk.start(vars! {});
    let task = desk.engine().tasks(TaskQuery::new().inbox("bo", ["hr"])).unwrap()[0].id;
    assert_eq!(desk.engine().as_user("lu").complete(task, vars! {}).unwrap_err().code(), "not-an-actor");
    desk.engine().as_user("bo").complete(task, vars! {}).unwrap();
    assert_eq!(desk.open(), ["b:ann", "b:bo", "b:lu"]);
}

#[test]
fn an_advisory_task_holds_nothing_up_and_is_closed_at_the_end() {
    let paths = "start > fork > a > join > c > end; fork > note > join; fork > memo";
    let desk = Desk::new(xml(paths, &[("note", "taskType='Aidant'"), ("memo", "taskType='Aidant' performType='ALL'")]));
    desk.start(vars! {});
    desk.pass("a");
    assert_eq!(desk.open(), ["c", "memo", "note"]);
    desk.pass("note");
    assert_eq!(desk.open(), ["c", "memo"]);
    assert!(desk.pass("c"));
    assert!(desk.open().is_empty());
}

#[test]
fn in_json_an_advisory_task_with_a_way_out_is_an_ordinary_one() {
    let desk = Desk::new(logic_flow("start > a > join > end; start > b > join", json!({ "b": { "taskType": 1 } })));
    desk.start(vars! {});
    assert!(!desk.pass("a"));
    assert!(desk.pass("b"));
}

#[test]
fn in_json_each_actor_is_the_starter_a_variable_or_a_name() {
    let desk = Desk::new(logic_flow(ONE, json!({ "a": { "assignee": "applicant,leader,lu", "performType": "1" } })));
    desk.start(vars! { "leader": "mei,chen" });
    assert_eq!(desk.open(), ["a:chen", "a:lu", "a:mei", "a:sam"]);
}

#[test]
fn the_next_operator_overrides_the_next_steps_and_no_later_one() {
    let properties = json!({ "b": { "assignee": "lu" }, "c": { "assignee": "lu" }, "d": { "assignee": "lu" } });
    let desk = Desk::new(logic_flow("start > a > b > join > d > end; a > c > join", properties));
    desk.start(vars! {});
    desk.complete("a", vars! { "tf_nextNodeOperator": "mei" });
    desk.pass("b:mei");
    desk.pass("c:mei");
    assert_eq!(desk.open(), ["d:lu"]);
}

#[test]
fn a_start_can_submit_the_application() {
    let desk = Desk::new(logic_flow("start > apply > b > end", json!({ "apply": { "assignee": "applicant" } })));
    desk.engine().as_user("sam").start(Start::key("p").and_submit()).unwrap();
    assert_eq!(desk.open(), ["b"]);
}

fn countersign(field: serde_json::Value) -> Desk {
    let task = json!({ "assignee": "ann,bo,lu", "performType": 1, "countersignType": "PARALLEL", "field": field });
    let desk = Desk::new(logic_flow("start > a > b > end", json!({ "a": task })));
    desk.start(vars! {});
    desk
}

#[test]
fn a_countersign_can_go_in_turn() {
    let desk = countersign(json!({ "countersignType": "SEQUENTIAL" }));
    for task in ["a:ann", "a:bo", "a:lu", "b"] {
        assert_eq!(desk.open(), [task]);
        desk.pass(task);
    }
}

#[test]
fn a_countersign_ends_when_its_condition_holds() {
    for condition in ["#nrOfCompletedInstances==2", "csv_a_nrOfActivateInstances < nrOfInstances / 2"] {
        let desk = countersign(json!({ "countersignCompletionCondition": condition }));
        desk.pass("a:bo");
        assert_eq!(desk.open(), ["a:ann", "a:lu"]);
        desk.pass("a:lu");
        assert_eq!(desk.open(), ["b"]);
    }
}

#[test]
fn dissent_sets_a_flag_and_ends_the_step_only_under_a_veto() {
    for (field, open) in [(json!({}), "a:lu"), (json!({ "countersignCompletionCondition": "ONE_VOTE_VETO" }), "b")] {
        let desk = countersign(field);
        let flag = |task| desk.engine().variable(desk.task(task), "countersignDisagreeFlag").unwrap();
        desk.complete("a:ann", vars! { "submitType": 1 });
        assert_eq!(flag("a:bo"), None);
        desk.complete("a:bo", vars! { "submitType": 20 });
        assert_eq!(desk.open(), [open]);
        assert_eq!(flag(open), Some(1.into()));
    }
}

#[test]
fn a_free_flow_gets_its_tasks_from_the_caller_and_ends_on_request() {
    for files in [agendum::Files::new().bytes("p.snaker", "<process name='p'/>"), Process::free("p").into()] {
        let desk = Desk::new(files);
        let instance = desk.start(vars! { "taskForm": "not this" });
        let due = NOW.parse().unwrap();
        let added = desk.engine().add_task(instance, NewTask::any_of("核对", ["mei"]).due(due)).unwrap();
        let task = &desk.engine().tasks(TaskQuery::new()).unwrap()[0];
        assert_eq!(
            (vec![task.id], task.name.as_deref(), task.due, &task.form_key),
            (added, Some("核对"), Some(due), &None)
        );
        assert!(!desk.pass("task:mei"));

        assert_eq!(desk.engine().add_task(instance, NewTask::all_of("Sign", ["ann", "bo"])).unwrap().len(), 2);
        desk.pass("countersign:ann");
        assert_eq!(desk.engine().finish(instance).unwrap_err().code(), "wrong-state");
        desk.pass("countersign:bo");
        assert!(desk.engine().finish(instance).unwrap().ended);
    }
}

#[test]
fn a_flow_with_nodes_takes_no_added_task() {
    let desk = Desk::new(xml(ONE, &[]));
    let refusal = desk.engine().add_task(desk.start(vars! {}), NewTask::any_of("x", ["mei"])).unwrap_err();
    assert_eq!(refusal.code(), "wrong-state");
}
