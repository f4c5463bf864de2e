//! Processes written in Rust.

use std::time::Duration;

use agendum::graph::{Custom, Decision, End, Fork, Join, Process, Subprocess, Task, When};
use agendum::{Engine, Files, vars};

use super::desk::{Calls, Desk};

#[test]
fn five_steps_need_no_file_and_outlast_restarts() {
    let desk = Desk::new(Files::from(Process::new("p").sequence([
        Task::any_sign("apply").starter(),
        Task::any_sign("manager").users_in("manager"),
        Task::all_sign("finance").users(["ann", "bo", "lu"]).until("#nrOfCompletedInstances >= 2"),
        Task::in_turn("board").users(["chen", "mei"]),
        Task::any_sign("archive").due(When::After(Duration::from_hours(1))).when_due_complete(),
    ])));
    // A user's name is not looked up as a variable.
    let instance = desk.start(vars! { "manager": "wei", "ann": "eve" });
    for task in ["apply:sam", "manager:wei", "finance:ann", "finance:lu", "board:chen", "board:mei"] {
        assert!(!desk.pass(task));
    }
    assert_eq!(desk.open(), ["archive"]);
    desk.advance(60);
    assert!(desk.engine().instance(instance).unwrap().ended.is_some());
}

#[test]
fn a_built_process_is_stored_and_versioned_like_a_file() {
    let version = |task| Process::new("p").name("<\"采购\">").sequence([Task::any_sign(task)]);
    let desk = Desk::new(version("old").into());
    desk.start(vars! {});
    let second = desk.engine().deploy(version("new").into()).unwrap().definitions.remove(0);
    desk.start(vars! {});
    assert_eq!((second.version, second.name.as_deref()), (2, Some("<\"采购\">")));
    assert_eq!(desk.engine().resource(second.deployment, "p.json").unwrap(), version("new").to_json().into_bytes());
    assert!(desk.pass("old") && desk.pass("new"));
}

#[test]
fn every_kind_of_node_can_be_built() {
    let mut process = Process::new("p");
    let fork = process.then(process.start(), Fork::new("fork").before("note"));
    let join = process.add(Join::counting("join"));
    let call = process.then(fork, Subprocess::new("call", "child").version(1));
    let book = process.then(fork, Custom::new("book", "book").after("note"));
    process.then(fork, Task::any_sign("copy").advisory());
    [call, book].into_iter().for_each(|branch| process.line(branch, join));
    let decision = process.then(join, Decision::by_expression("verdict", "#verdict"));
    let end = process.add(End::new("end"));
    process.on(decision, "yes", end);
    process.otherwise(decision, fork);

    let (calls, child) = (Calls::default(), Process::new("child").sequence([Task::any_sign("inner")]));
    let files = Files::from(process).process(&child);
    assert!(Engine::builder().check(&files).diagnostics.is_empty());
    let desk = Desk::with(Engine::builder().fallback(calls.handler()), files);
    desk.start(vars! {});
    assert_eq!(calls.take(), ["note@fork", "book@book", "note@book"]);
    desk.complete("inner", vars! { "verdict": "no" });
    assert_eq!(desk.open(), ["copy", "copy", "inner"]);
    desk.complete("inner", vars! { "verdict": "yes" });
    assert!(desk.open().is_empty());
}

#[test]
fn a_built_process_is_checked_like_a_file() {
    let twice = Process::new("p").sequence([Task::any_sign("a"), Task::any_sign("a")]);
    assert!(Engine::builder().check(&twice.into()).to_string().contains("two nodes are called \"a\""));
}
