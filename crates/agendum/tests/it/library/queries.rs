//! Reading: lists, positions, history and the feed.

use std::time::Duration;

use super::rig::*;

#[test]
fn tasks_are_found_by_people_and_variables_and_paged() {
    let nodes = r#"<userTask id="a" v:candidateGroups="hr" v:priority="${n}"/>"#;
    let engine = with_process(manual(&clock()).index_variable("n"), nodes, "start > a > end");
    (1..=5).for_each(|n| _ = engine.start(Start::key("p").variables(vars! { "n": n })).unwrap());
    let priorities = |query| engine.tasks(query).unwrap().iter().map(|task| task.priority).collect::<Vec<_>>();
    engine.claim(engine.tasks(TaskQuery::new().variable("n", Is::equal(2))).unwrap()[0].id, "omar").unwrap();

    assert_eq!(priorities(TaskQuery::new().inbox("mei", ["hr"])), [1, 3, 4, 5]);
    assert_eq!(priorities(TaskQuery::new().assignee("omar")), [2]);
    assert_eq!(priorities(TaskQuery::new().order_by(TaskOrder::Priority).descending().offset(1).limit(2)), [4, 3]);
}

#[test]
fn a_task_goes_through_its_life() {
    let engine = with_process(manual(&clock()), "", "start > a > end");
    let (instance, task) = (engine.begin(), engine.task_at("a"));
    let reviewer = Link { role: Role::Candidate, party: Party::Group("hr".into()) };

    engine.link(task, reviewer.clone()).unwrap();
    engine.change_task(task, [TaskChange::Priority(80), TaskChange::Name(Some("审批".into()))]).unwrap();
    engine.claim(task, "mei").unwrap();
    engine.delegate(task, "omar").unwrap();
    engine.as_user("omar").comment(task, "looks fine").unwrap();
    engine.set_local_variables(task, vars! { "draft": 1 }).unwrap();
    engine.resolve(task, vars! { "checked": true }).unwrap();
    assert_eq!(engine.links(task).unwrap(), [reviewer]);
    assert_eq!(engine.local_variables(task).unwrap(), vars! { "draft": 1 });
    assert_eq!(engine.variables(instance).unwrap(), vars! { "checked": true });
    engine.as_user("mei").complete(task, vars! {}).unwrap();

    let done = engine.task(task).unwrap();
    assert_eq!((done.priority, done.assignee.as_deref(), done.ending), (80, Some("mei"), Some(Ending::Completed)));
    assert_eq!(engine.history(instance).unwrap().comments[0].by.as_deref(), Some("omar"));
}

#[test]
fn tokens_say_where_they_stand_and_what_they_wait_for() {
    let nodes = boundary("late", "a", &timer("Duration", "PT1H")) + FORK + r#"<receiveTask id="r"/>"#;
    let engine = with_process(manual(&clock()), &nodes, "start > fork > a > end; fork > r > end; late > end");
    let tokens = engine.tokens(engine.begin()).unwrap();
    let waits = |node: &str| &tokens.iter().find(|token| token.node == node).unwrap().waits[..];

    assert!(matches!(waits("a"), [Waiting::Task { .. }, Waiting::Timer { node, .. }] if *node == "late"));
    assert_eq!(waits("r"), [Waiting::Trigger]);
}

#[test]
fn each_history_level_keeps_more() {
    let kept = |level| {
        let engine = with_process(manual(&clock()).history(level), "", "start > a > end");
        let instance = engine.start(Start::key("p").variables(vars! { "n": 1 })).unwrap().instance;
        engine.complete(engine.task_at("a"), vars! { "n": 2 }).unwrap();
        let history = engine.history(instance).unwrap_or_default();
        let listed = engine.instances(InstanceQuery::new().ended()).unwrap().len();
        [listed, history.tasks.len(), history.variables.len(), history.variable_writes.len()]
    };

    assert_eq!(kept(HistoryLevel::None), [0, 0, 0, 0]);
    assert_eq!(kept(HistoryLevel::Instance), [1, 0, 0, 0]);
    assert_eq!(kept(HistoryLevel::Audit), [1, 1, 1, 0]);
    assert_eq!(kept(HistoryLevel::Full), [1, 1, 1, 2]);
}

#[test]
fn the_feed_has_every_command_in_commit_order() {
    let engine = with_process(manual(&clock()), "", "start > a > end");
    let (first, second) = (engine.begin(), engine.begin());
    engine.cancel(first, None).unwrap();

    let page = engine.feed(Position::default(), 2).unwrap();
    let rest = engine.feed(page[1].position, 10).unwrap();

    let read: Vec<_> = page.iter().chain(&rest).map(|entry| (entry.family, entry.revision)).collect();
    assert_eq!(read, [(first.family, 1), (second.family, 1), (first.family, 2)]);
}

#[test]
fn retention_erases_only_what_ended_long_enough_ago() {
    let clock = clock();
    let engine = with_process(manual(&clock).retention(Duration::from_hours(48)), "", "start > a > end");
    let [old, recent, running] = [(); 3].map(|()| engine.begin());
    for ended in [old, recent] {
        engine.cancel(ended, None).unwrap();
        clock.advance(SignedDuration::from_hours(30));
    }

    engine.run_due_jobs().unwrap();

    assert_eq!([old, recent, running].map(|instance| engine.history(instance).is_ok()), [false, true, true]);
    assert_eq!(code(engine.erase(running)), "still-running");
}

#[test]
fn an_ad_hoc_subprocess_offers_its_steps() {
    let nodes = r#"<adHocSubProcess id="case"><userTask id="call"/><userTask id="write"/></adHocSubProcess>"#;
    let engine = with_process(manual(&clock()), nodes, "start > case > end");
    let instance = engine.begin();
    let token = engine.tokens(instance).unwrap().into_iter().find(|token| token.node == "case").unwrap();
    assert!(token.waits.contains(&Waiting::AdHoc { nodes: vec!["call".into(), "write".into()] }));

    engine.start_ad_hoc(token.id, "write").unwrap();
    engine.complete(engine.task_at("write"), vars! {}).unwrap();

    assert!(engine.complete_ad_hoc(token.id).unwrap().ended);
    let visits = engine.visits(InstanceQuery::new().ended()).unwrap();
    assert_eq!(visits.iter().map(|visit| visit.node.as_str()).collect::<Vec<_>>(), ["start", "case", "write", "end"]);
}
