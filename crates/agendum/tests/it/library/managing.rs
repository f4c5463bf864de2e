//! Changing what is deployed, and what is beside the flow: remarks, standalone tasks and single people.

use super::rig::*;

#[test]
fn a_definition_is_open_to_all_until_it_has_candidate_starters() {
    let engine = with_process(manual(&clock()), "", "start > a > end");
    let id = engine.latest_definition("p", None).unwrap().id;
    let users = vec![User { groups: vec!["hr".into()], ..User::new("mei") }];
    engine.load_organisation(&Organisation { users, ..Default::default() }).unwrap();
    let admitted = || ["mei", "omar"].map(|user| engine.may_start(user, id).unwrap());
    assert_eq!(admitted(), [true, true]);

    engine.add_candidate_starter(id, Party::Group("hr".into())).unwrap();
    assert_eq!(admitted(), [true, false]);
    engine.add_candidate_starter(id, Party::User("omar".into())).unwrap();
    engine.remove_candidate_starter(id, Party::Group("hr".into())).unwrap();
    assert_eq!(admitted(), [false, true]);
    assert_eq!(engine.candidate_starters(id).unwrap(), [Party::User("omar".into())]);
}

#[test]
fn a_definition_is_suspended_when_its_time_comes() {
    let clock = clock();
    let engine = with_process(manual(&clock), "", "start > a > end");
    let (id, noon) = (engine.latest_definition("p", None).unwrap().id, engine.now() + SignedDuration::from_hours(3));
    engine.set_availability(id, Availability::ActiveUntil(noon)).unwrap();
    engine.begin();

    clock.set(noon);
    assert_eq!(code(engine.start("p")), "suspended");
    assert_eq!(engine.definitions(DefinitionQuery::new().suspended_at(noon)).unwrap().len(), 1);
    assert_eq!(engine.definitions(DefinitionQuery::new().active_at(noon)).unwrap().len(), 0);
}

#[test]
fn many_instances_are_suspended_and_resumed_by_one_call() {
    let engine = with_process(manual(&clock()), "", "start > a > end");
    let instances: Vec<_> = (0..3).map(|_| engine.begin()).collect();
    engine.suspend(instances[0]).unwrap();

    assert_eq!(engine.suspend_all(InstanceQuery::new().process("p")).unwrap(), 2);
    assert_eq!(engine.resume_all(InstanceQuery::new().ids(&instances[1..])).unwrap(), 2);
    assert_eq!(engine.instances(InstanceQuery::new().suspended()).unwrap().len(), 1);
}

#[test]
fn what_is_retracted_leaves_history_and_cannot_be_fetched() {
    let engine = with_process(manual(&clock()), "", "start > a > end");
    let (instance, task) = (engine.begin(), engine.task_at("a"));
    let label = Label { name: "发票.pdf".into(), ..Label::default() };
    let file = engine.attach(task, Enclosure { label, bytes: Some(b"%PDF"[..].into()) }).unwrap();
    let comments = ["wrong", "right"].map(|text| engine.comment(task, text).unwrap());
    assert_eq!(&engine.attachment(file).unwrap().bytes[..], b"%PDF");

    engine.retract(file).unwrap();
    engine.retract(comments[0]).unwrap();
    assert_eq!(code(engine.attachment(file)), "not-found");
    assert_eq!(code(engine.retract(task)), "not-found");
    assert_eq!(engine.history(instance).unwrap().comments.iter().map(|it| it.id).collect::<Vec<_>>(), comments[1..]);
}

#[test]
fn a_standalone_task_is_worked_on_like_any_other() {
    let engine = manual(&clock()).in_memory().unwrap();
    let details = vec![TaskChange::Name(Some("Call back".into())), TaskChange::Assignee(Some("mei".into()))];
    let parent = engine.create_task(StandaloneTask { details, tenant: Some("acme".into()), parent: None }).unwrap();
    let part = engine.create_task(StandaloneTask { parent: Some(parent), ..Default::default() }).unwrap();

    assert_eq!(engine.tasks(TaskQuery::new().assignee("mei")).unwrap()[0].name.as_deref(), Some("Call back"));
    let parts = engine.subtasks(parent, Phase::Open).unwrap();
    assert_eq!((parts.len(), parts[0].id, parts[0].tenant.as_deref()), (1, part, Some("acme")));
    assert!(engine.complete(parent, vars! {}).unwrap().ended);
    assert_eq!(code(engine.create_task(StandaloneTask { parent: Some(parent), ..Default::default() })), "not-found");
    assert_eq!(engine.deployments(DeploymentQuery::new()).unwrap().len(), 1);
}

#[test]
fn a_discarded_timer_never_rings() {
    let nodes = boundary("late", "a", &timer("Duration", "PT1H"));
    let engine = with_process(manual(&clock()), &nodes, "start > a > end; late > end");
    engine.begin();

    engine.discard_job(engine.jobs(JobQuery::new()).unwrap()[0].id).unwrap();
    assert_eq!(engine.next_due().unwrap(), None);
    assert!(engine.complete(engine.task_at("a"), vars! {}).unwrap().ended);
}

#[test]
fn an_edit_of_the_directory_that_loses_a_race_is_made_again() {
    let engine = manual(&clock()).in_memory().unwrap();
    let other = manual(&clock()).open_store(engine.store()).unwrap();

    at_once(8, |n| {
        let add = |organisation: &mut Organisation| {
            organisation.users.push(User::new(format!("u{n}")));
            Ok(())
        };
        [&engine, &other][n % 2].edit_organisation(add).unwrap();
    });
    assert_eq!(engine.organisation().unwrap().users.len(), 8);
}
