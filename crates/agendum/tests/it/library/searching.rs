//! Filters on any field, and lists of what has no rows of its own.

use super::rig::*;

/// Three instances of `p` at the task `a`, with the business keys `K-1`, `k-2` and none.
fn three() -> (Engine, Vec<Id>) {
    let engine = with_process(manual(&clock()), "", "start > a > b > end");
    let starts = [Start::key("p").business_key("K-1"), Start::key("p").business_key("k-2"), Start::key("p")];
    let start = |start: Start| engine.start(start.variables(vars! { "city": "Wuhan" })).unwrap().instance;
    let instances = starts.map(start).into();
    (engine, instances)
}

#[test]
fn a_field_that_is_not_set_passes_only_the_test_for_that() {
    let (engine, all) = three();
    let found = |test| -> Vec<Id> {
        let tasks = engine.tasks(TaskQuery::new().filter(Instance::BUSINESS_KEY, test)).unwrap();
        tasks.iter().map(|task| task.instance).collect()
    };

    assert_eq!(found(Test::Like("K-%".into())), all[..1]);
    assert_eq!(found(Test::LikeIgnoringCase("K-%".into())), all[..2]);
    assert_eq!(found(Test::NotLike("K-%".into())), all[1..2]);
    assert_eq!(found(Test::In(vec!["k-2".into(), "x".into()])), all[1..2]);
    assert_eq!(found(Test::In(Vec::new())), []);
    assert_eq!(found(Test::NotIn(vec!["k-2".into()])), all[..1]);
    assert_eq!(found(Test::NotIn(Vec::new())), all[..2]);
    assert_eq!(found(Test::Unset), all[2..]);
}

#[test]
fn records_are_found_by_their_definitions_by_lists_of_ids_and_by_texts_in_any_case() {
    let (engine, all) = three();
    engine.deploy(process("p", "", "start > a > end")).unwrap();
    let newer = engine.begin();
    let found = |query| engine.instances(query).unwrap().iter().map(|instance| instance.id).collect::<Vec<_>>();

    assert_eq!(found(InstanceQuery::new().filter(ProcessDefinition::VERSION, Test::Equal(2))), [newer]);
    assert_eq!(found(InstanceQuery::new().ids(&[newer, all[1]])), [all[1], newer]);
    assert_eq!(found(InstanceQuery::new().variable("city", Is::LikeIgnoringCase("WUH_N".into()))), all);
    assert_eq!(found(InstanceQuery::new().variable("city", Is::LikeIgnoringCase(Is::literally("WUH_N")))), []);
    assert_eq!(engine.tasks(TaskQuery::new().instances(&all[1..])).unwrap().len(), 2);
}

#[test]
fn a_search_below_an_instance_reaches_all_that_it_called_and_nothing_above() {
    let call = |callee| format!(r#"<callActivity id="c" calledElement="{callee}"/>{FORK}"#);
    let engine = with_process(manual(&clock()), &call("q"), "start > fork > c > end; fork > top > end");
    engine.deploy(process("q", &call("r"), "start > fork > c > end; fork > middle > end")).unwrap();
    engine.deploy(process("r", "", "start > bottom > end")).unwrap();
    let top = engine.begin();
    let middle = engine.task(engine.task_at("middle")).unwrap().instance;

    let below = engine.tasks(TaskQuery::new().below(middle).order_by(TaskOrder::Node)).unwrap();
    assert_eq!(below.iter().map(|task| task.node.as_str()).collect::<Vec<_>>(), ["bottom", "middle"]);
    assert_eq!(engine.instances(InstanceQuery::new().caller_of(middle)).unwrap()[0].id, top);
    let histories = engine.histories(InstanceQuery::new().id(middle)).unwrap();
    assert!(!histories[0].visits.is_empty() && histories[0].visits.iter().all(|visit| visit.instance == middle));
}

#[test]
fn instances_are_found_by_where_they_stand_and_then_paged() {
    let (engine, all) = three();
    engine.complete(engine.task_at("a"), vars! {}).unwrap();

    let page = engine.instances_at(InstanceQuery::new().offset(1).limit(5).counted(), &["a"]).unwrap();
    assert_eq!((page.total, page[0].id, page.len()), (Some(2), all[2], 1));
    assert_eq!(engine.tokens_of(InstanceQuery::new().id(all[0])).unwrap()[0].1[1].node, "b");
}

#[test]
fn a_survey_of_too_many_instances_is_refused() {
    let engine = with_process(manual(&clock()), "", "start > end");
    (0..=MAX_SURVEYED).for_each(|_| _ = engine.begin());

    assert_eq!(code(engine.histories(InstanceQuery::new().ended())), "invalid-request");
    assert_eq!(engine.histories(InstanceQuery::new().ended().limit(2)).unwrap().len(), 2);
}
