//! Drawings of instances, and the figures behind heat maps.

use agendum::drawing::{Measure, Stage};

use super::jobs::{failing_at_first, run_until_idle};
use super::rig::*;

fn definition(engine: &Engine, key: &str) -> DefinitionId {
    engine.definitions(DefinitionQuery::new().key(key).latest()).unwrap()[0].id
}

/// Visits, live tokens and incidents.
fn counts(engine: &Engine, key: &str, node: &str) -> [u64; 3] {
    let figures = engine.figures(definition(engine, key)).unwrap();
    let node = figures.nodes.iter().find(|figures| figures.node == node).unwrap();
    [node.visits, node.live, node.incidents]
}

fn stages(engine: &Engine, instance: Id, revision: Option<u64>) -> String {
    let drawing = engine.draw_instance(instance, revision).unwrap();
    let stages = drawing.marks().nodes.iter().map(|(node, mark)| format!("{node} {:?}", mark.stage.unwrap()));
    stages.collect::<Vec<_>>().join(", ")
}

#[test]
fn an_instance_shows_its_live_failed_and_finished_steps_now_and_as_they_were() {
    let clock = clock();
    let nodes = job("x") + FORK + &boundary("late", "b", &timer("Duration", "PT1H"));
    let builder = manual(&clock).bind("x", failing_at_first(9));
    let engine = with_process(builder, &nodes, "start > a > fork > x > end; fork > b > end; late > c > end");
    let instance = engine.begin();
    engine.complete(engine.task_at("a"), vars! {}).unwrap();
    run_until_idle(&engine, &clock);

    assert_eq!(stages(&engine, instance, Some(1)), "a Live, start Finished");
    assert_eq!(
        stages(&engine, instance, None),
        "a Finished, b Interrupted, c Live, fork Finished, late Finished, start Finished, x Failed"
    );
    let svg = engine.draw_instance(instance, None).unwrap().svg();
    for group in [
        r#""x" class="node activity serviceTask failed""#,
        r#""late-c" class="line flow finished""#,
        r#""c-end" class="line flow""#,
    ] {
        assert!(svg.contains(group), "{group} in {svg}");
    }
    assert_eq!([0, 99].map(|revision| code(engine.draw_instance(instance, Some(revision)))), ["not-found"; 2]);

    assert_eq!(counts(&engine, "p", "x"), [0, 1, 1]);
    engine.retry_job(engine.incidents()[0].id, 1).unwrap();
    assert_eq!(counts(&engine, "p", "x"), [0, 1, 0]);
}

#[test]
fn a_called_instance_is_drawn_and_counted_apart_from_its_caller() {
    let engine = with_process(manual(&clock()), r#"<callActivity id="call" calledElement="q"/>"#, "start > call > end");
    engine
        .deploy(process("q", &format!(r#"<userTask id="vote">{}</userTask>"#, rounds("", 3)), "start > vote > end"))
        .unwrap();
    let caller = engine.begin();
    let called = engine.instances(InstanceQuery::new().parent(caller)).unwrap()[0].id;
    engine.complete(engine.task_at("vote"), vars! {}).unwrap();

    assert_eq!(stages(&engine, caller, None), "call Live, start Finished");
    assert_eq!(engine.draw_instance(called, None).unwrap().marks().nodes["vote"].live, 2);
    assert_eq!((counts(&engine, "p", "call"), counts(&engine, "q", "vote")), ([1, 1, 0], [3, 2, 0]));
}

#[test]
fn a_jpdl_instance_is_live_on_its_branches_and_not_on_their_fork() {
    let chart = r#"<process-definition name="p" initial="f"><fork name="f"><transition name="1" to="a"/>
        <transition name="2" to="j"/></fork><state name="a"><transition to="j"/></state>
        <join name="j"><transition to="e"/></join><end-state name="e"/></process-definition>"#;
    let engine = manual(&clock()).in_memory().unwrap();
    engine.deploy(Files::new().bytes("p.jpdl.xml", chart)).unwrap();

    let drawing = engine.draw_instance(engine.begin(), None).unwrap();

    assert_eq!(["f", "a"].map(|node| drawing.marks().nodes[node].stage), [Some(Stage::Finished), Some(Stage::Live)]);
    assert_eq!(drawing.marks().flows.len(), 2);
}

#[test]
fn a_heat_map_shows_the_mean_wait_of_the_visits_that_have_ended() {
    let clock = clock();
    let engine = with_process(manual(&clock), "", "start > a > b > end");
    (0..3).for_each(|_| _ = engine.begin());
    for hours in [1, 4] {
        clock.advance(SignedDuration::from_hours(hours));
        engine.complete(engine.task_at("a"), vars! {}).unwrap();
        engine.figures(definition(&engine, "p")).unwrap();
    }

    let [volume, waiting] =
        [Measure::Volume, Measure::Waiting].map(|measure| engine.draw_heat(definition(&engine, "p"), measure).unwrap());

    let (a, b) = (&waiting.marks().nodes["a"], &waiting.marks().nodes["b"]);
    assert_eq!((a.heat.as_ref().unwrap().caption.as_str(), a.live, &b.heat, b.live), ("3 h", 1, &None, 2));
    assert_eq!(volume.marks().flows[&("a".into(), "a-b".into())].heat.as_ref().unwrap().caption, "2");
}

#[test]
fn engines_that_show_figures_at_once_count_everything_once() {
    let first = with_process(manual(&clock()), "", "start > a > b > end");
    let engines = [first.clone(), manual(&clock()).open_store(first.store()).unwrap()];

    // More families than the record with the cursor holds.
    at_once(4, |thread| {
        let engine = &engines[thread % 2];
        let instances: Vec<_> = (0..100).map(|_| engine.begin()).collect();
        for (nth, instance) in instances.into_iter().enumerate() {
            engine.complete(engine.tasks(TaskQuery::new().instance(instance)).unwrap()[0].id, vars! {}).unwrap();
            if nth % 10 == 0 {
                engine.cancel(instance, None).unwrap();
                assert!(counts(engine, "p", "b")[0] > nth as u64);
            }
        }
    });

    assert_eq!([counts(&first, "p", "a"), counts(&engines[1], "p", "b")], [[400, 0, 0], [400, 360, 0]]);
}

#[test]
fn figures_outlive_the_history_that_they_came_from_and_erased_instances_are_not_live() {
    let engine = with_process(manual(&clock()), "", "start > a > end");
    let [gone, _] = [engine.begin(), engine.begin()];
    assert_eq!(counts(&engine, "p", "a"), [2, 2, 0]);

    engine.cancel(gone, None).unwrap();
    engine.erase(gone).unwrap();

    assert_eq!(counts(&engine, "p", "a"), [2, 1, 0]);
    assert_eq!(engine.figures(definition(&engine, "p")).unwrap().running, 1);
}

#[test]
fn the_figures_of_many_definitions_are_kept_apart() {
    let engine = manual(&clock()).in_memory().unwrap();
    let keys: Vec<_> = (0..40).map(|nth| format!("p{nth}")).collect();
    keys.iter().for_each(|key| _ = engine.deploy(process(key, "", "start > a > end")).unwrap());
    for round in 1..=2 {
        for key in &keys {
            engine.start(key.as_str()).unwrap();
            assert_eq!(counts(&engine, key, "a"), [round, round, 0]);
        }
    }
}

#[test]
fn a_user_sees_the_process_but_neither_its_figures_nor_the_instances_of_others() {
    let engine = with_process(manual(&clock()), "", "start > a > end");
    let (instance, definition) = (engine.begin(), definition(&engine, "p"));
    let user = engine.with_permit(Permit::new("mei", [AccountRole::User]));
    let stranger = engine.with_permit(Permit::new("app", [AccountRole::Service]).in_tenant("other"));

    assert!(user.draw_definition(definition).is_ok());
    assert!(user.figures(definition).is_err() && user.draw_instance(instance, None).is_err());
    let refusals = [
        stranger.draw_definition(definition),
        stranger.draw_heat(definition, Measure::Volume),
        stranger.draw_instance(instance, None),
    ];
    assert_eq!(refusals.map(code), ["not-found"; 3]);
}
