//! Why an instance waits, and how it was.

use super::rig::*;

const GATEWAYS: &str = r#"<parallelGateway id="fork"/><parallelGateway id="join"/>"#;

fn reason(why: &Why, kind: ReasonKind) -> &Reason {
    why.reasons.iter().find(|reason| reason.kind == kind).unwrap_or_else(|| panic!("{why:#?}"))
}

fn with_policy(nodes: &str, paths: &str, steps: &str, people: &str) -> Engine {
    let engine = manual(&clock()).in_memory().unwrap();
    engine.load_organisation(&Organisation::from_yaml(people).unwrap()).unwrap();
    engine.deploy(process("p", nodes, paths).bytes("p.policy.yaml", format!("process: p\nsteps:\n{steps}"))).unwrap();
    engine
}

#[test]
fn a_join_names_what_has_come_and_what_holds_up_the_rest() {
    let paths = "start > fork > finance > join > end; fork > compliance > join";
    let people = "users: [{id: ana, groups: [compliance], active: false}, {id: bo}]";
    let engine = with_policy(GATEWAYS, paths, "  compliance: {approvers: [{role: compliance}]}", people);
    let instance = engine.begin();
    engine.complete(engine.task_at("finance"), vars! {}).unwrap();

    let why = engine.why(instance).unwrap();
    let join = reason(&why, ReasonKind::Join);
    assert_eq!(join.text, r#""join" has "finance" and awaits "compliance", which has no active approver."#);
    assert_eq!(join.elements, ["join", "compliance", "compliance-join"]);
    assert_eq!((join.chance, why.forecast), (Chance::NeedsOperator, Forecast::Finishes));
    assert_eq!(reason(&why, ReasonKind::NoApprover).node, "compliance");
}

#[test]
fn a_task_whose_people_have_all_left_needs_an_operator() {
    let task = r#"<userTask id="sign" v:candidateUsers="ana" v:candidateGroups="legal"/>"#;
    let engine = with_process(manual(&clock()), task, "start > sign > end");
    let instance = engine.begin();
    assert_eq!(engine.why(instance).unwrap().reasons[0].text, r#""sign" waits for ana or a member of legal."#);

    engine.load_organisation(&Organisation::from_yaml("users: [{id: ana, active: false}]").unwrap()).unwrap();
    let why = engine.why(instance).unwrap();
    assert_eq!(reason(&why, ReasonKind::NoApprover).id, Some(engine.task_at("sign")));
}

#[test]
fn a_join_to_which_nothing_can_come_is_hopeless_also_for_the_caller() {
    let stuck = graph(GATEWAYS, "start1 > [${a}] a > join > end1; start1 > [${!a}] b > join").replace(FORK, "");
    let caller =
        graph(r#"<callActivity id="call" calledElement="inner" v:inheritVariables="true"/>"#, "start > call > end");
    let engine = manual(&clock()).in_memory().unwrap();
    let deployed = engine.deploy(Files::new().bytes("p.bpmn", file(&[("p", &caller), ("inner", &stuck)]))).unwrap();
    assert_eq!(deployed.report.diagnostics.iter().map(|it| it.code).collect::<Vec<_>>(), ["deadlock"]);
    let instance = engine.start(Start::key("p").variables(vars! { "a": true })).unwrap().instance;
    assert_eq!(engine.why(instance).unwrap().forecast, Forecast::Stuck);
    engine.complete(engine.task_at("a"), vars! {}).unwrap();

    let why = engine.why(instance).unwrap();
    let join = reason(&why, ReasonKind::Join);
    assert_eq!((join.chance, reason(&why, ReasonKind::Called).chance), (Chance::Never, Chance::Never));
    assert_eq!((join.awaited[0].flow.as_deref(), join.awaited[0].token), (Some("b-join"), None));
}

#[test]
fn an_incident_after_an_asynchronous_step_shows_the_conditions_and_what_they_read() {
    let (clock, nodes) = (clock(), job("score") + r#"<exclusiveGateway id="size"/>"#);
    let paths = "start > score > size > [${amount < 500}] small > end; size > [${amount>500}] large > end";
    let engine = with_process(manual(&clock).bind("score", |_| Ok(())), &nodes, paths);
    let instance = engine.start(Start::key("p").variables(vars! { "amount": 500 })).unwrap().instance;
    while engine.run_jobs(1).unwrap() > 0 {
        clock.advance(SignedDuration::from_mins(1));
    }

    let why = engine.why(instance).unwrap();
    let incident = reason(&why, ReasonKind::Incident);
    assert!(incident.text.ends_with(r#""size" has no flow to take (amount is 500)."#), "{}", incident.text);
    assert_eq!(incident.elements, ["score", "size", "size-small", "size-large"]);
    assert_eq!(incident.readings[0].expression, "${amount < 500}");
    assert_eq!(incident.readings[0].values, vars! { "amount": 500 });
}

#[test]
fn events_workers_and_suspension_are_each_a_reason() {
    let worker = r#"<serviceTask id="ship" v:type="external-worker" v:topic="shipping"/>"#;
    let nodes = [
        FORK,
        worker,
        &catch("payment", &event("message", "paid")),
        &boundary("late", "ship", &timer("Duration", "P1D")),
    ];
    let engine =
        with_process(manual(&clock()), &nodes.concat(), "start > fork > ship > end; fork > payment > end; late > end");
    let instance = engine.begin();
    engine.suspend(instance).unwrap();

    let why = engine.why(instance).unwrap();
    assert_eq!(why.reasons.len(), 4);
    assert_eq!(reason(&why, ReasonKind::Suspended).chance, Chance::NeedsOperator);
    assert_eq!(reason(&why, ReasonKind::Worker).subject.as_deref(), Some("shipping"));
    assert_eq!(reason(&why, ReasonKind::Message).subject.as_deref(), Some("paid"));
    assert_eq!(reason(&why, ReasonKind::Timer).due, "2026-03-03T09:00:00Z".parse().ok());

    engine.cancel(instance, None).unwrap();
    assert!(engine.why(instance).is_ok_and(|why| why.ended && why.reasons.is_empty()));
    assert_eq!(code(engine.why("99".parse().unwrap())), "not-found");
}

#[test]
fn a_fork_of_a_chart_names_the_children_that_it_awaits() {
    let chart = r#"<process-definition name="p"><start-state name="start"><transition to="fork"/></start-state>
        <fork name="fork"><transition name="a" to="pay"/><transition name="b" to="join"/></fork>
        <state name="pay"><transition to="join"/></state>
        <join name="join"><transition to="end"/></join><end-state name="end"/></process-definition>"#;
    let engine = manual(&clock()).in_memory().unwrap();
    engine.deploy(Files::new().bytes("p.jpdl.xml", chart)).unwrap();
    let instance = engine.begin();
    engine.trigger(engine.why(instance).unwrap().reasons[0].token, vars! {}).unwrap();

    let why = engine.why(instance).unwrap();
    assert_eq!(reason(&why, ReasonKind::Join).text, r#""fork" awaits "pay", which waits to be triggered."#);
}

#[test]
fn an_instance_is_shown_as_it_was_after_each_command() {
    let engine = with_process(manual(&clock()), "", "start > a > b > end");
    let instance = engine.start(Start::key("p").variables(vars! { "n": 1 })).unwrap().instance;
    let first = engine.tokens(instance).unwrap();
    engine.as_user("mei").complete(engine.task_at("a"), vars! { "n": 2, "long": "x".repeat(1 << 20) }).unwrap();
    engine.complete(engine.task_at("b"), vars! { "n": 3 }).unwrap();

    let [one, two, three] = [1, 2, 3].map(|revision| engine.instance_at(instance, revision).unwrap());
    assert_eq!((one.tokens, one.variables, one.revisions), (first, vars! { "n": 1 }, 3));
    assert_eq!((two.tasks[0].node.as_str(), two.revision.by.as_deref()), ("b", Some("mei")));
    assert_eq!(two.variables.get("long").and_then(Value::as_str).map(str::len), Some(1 << 20));
    assert!(three.ended && three.tokens.is_empty() && three.variables.get("n") == Some(&3.into()));
    assert_eq!(engine.revisions(instance).unwrap()[1], two.revision);
    assert!(engine.instance_at(instance, 0).is_err() && engine.instance_at(instance, 4).is_err());
}

#[test]
fn hidden_fields_stay_hidden_in_the_past_and_in_reasons() {
    let nodes = aside("rich", "review", &condition("${salary>days}"));
    let steps = "  review: {approvers: [{users: [bo]}], fields: {salary: hidden}}";
    let engine = with_policy(&nodes, "start > review > end; rich > end", steps, "users: [{id: bo}]");
    let instance = engine.start(Start::key("p").variables(vars! { "salary": 1, "days": 2 })).unwrap().instance;

    let bo = engine.as_user("bo");
    assert_eq!(bo.instance_at(instance, 1).unwrap().variables, vars! { "days": 2 });
    assert_eq!(reason(&bo.why(instance).unwrap(), ReasonKind::Condition).readings[0].values, vars! { "days": 2 });
    assert_eq!(code(bo.record_scenario(instance)), "forbidden");
    let stranger = engine.with_permit(Permit::new("eve", [AccountRole::User]));
    assert_eq!([code(stranger.why(instance)), code(stranger.instance_at(instance, 1))], ["not-found"; 2]);
}
