//! Two whole stories, each step of them on an engine that has just been started.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use agendum::approval::{Mode, Operation, Position};
use agendum::repair::{BatchStatus, Finish, Passage, Selection, Spot, Subject};

use crate::elements::sketch::service;
use crate::guide::office::*;

const GATEWAYS: &str = r#"<parallelGateway id="fork"/><parallelGateway id="join"/>"#;

fn start_many(engine: &Engine, count: usize, variables: Variables) -> Vec<Id> {
    let starts = (0..count).map(|_| Start::key("p").variables(variables.clone()));
    starts.map(|start| engine.as_user("employee").start(start).unwrap().instance).collect()
}

fn task_of(engine: &Engine, user: &str, instance: Id) -> Task {
    engine.tasks(TaskQuery::new().instance(instance).assignee(user)).unwrap().items.remove(0)
}

fn approve(engine: &Engine, user: &str, instance: Id) -> Progress {
    engine.as_user(user).approve(task_of(engine, user, instance).id, ()).unwrap()
}

fn open(engine: &Engine, instance: Id) -> String {
    let tasks = engine.tasks(TaskQuery::new().instance(instance)).unwrap().into_iter();
    tasks.map(|task| format!("{}:{}", task.node, task.assignee.unwrap_or_default())).collect::<Vec<_>>().join(" ")
}

fn run_jobs_to_their_end(office: &mut Office) {
    for _ in 0..4 {
        office.restart().run_due_jobs().unwrap();
        office.clock.advance(SignedDuration::from_mins(1));
    }
}

#[test]
fn an_operator_repairs_stuck_instances() {
    let (is_down, reserved) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
    let (outage, count) = (is_down.clone(), reserved.clone());
    let builder = Engine::builder()
        .bind("reserve", move |_| Ok(_ = count.fetch_add(1, Ordering::SeqCst)))
        .bind("book", move |_| if outage.load(Ordering::SeqCst) { Err(Failure::new("no answer")) } else { Ok(()) });
    let nodes = service("reserve")
        + r#"<serviceTask id="book" v:class="book" v:async="true"/><task id="rate" v:async="true"/><exclusiveGateway id="size"/>"#
        + GATEWAYS;
    let paths = "start > reserve > book > rate > size > [${amount < 500}] fork > finance > join > boss > end;
        size > [${500 < amount}] boss; fork > compliance > join";
    let steps = [
        "finance: {approvers: [{users: [accountant1]}]}",
        "compliance: {approvers: [{field: checker}]}",
        "boss: {approvers: [{field: bosses}], mode: all, timeouts: [{after: P2D, action: remind}]}",
    ];
    let mut office = Office::open(builder, governed(&nodes, paths, &steps));
    let claim =
        |amount: i32, bosses: &[&str]| vars! { "amount": amount, "checker": Value::Null, "bosses": bosses.to_vec() };
    let [vacant, undecided, shared] =
        [claim(100, &["manager"]), claim(500, &["manager"]), claim(900, &["manager", "director", "hr"])]
            .map(|it| start_many(&office, 1, it)[0]);
    run_jobs_to_their_end(&mut office);
    approve(&office, "accountant1", vacant);
    is_down.store(true, Ordering::SeqCst);
    start_many(&office, 200, claim(900, &["lead"]));
    run_jobs_to_their_end(&mut office);

    let groups = office.by("admin", |engine| engine.incident_groups(JobQuery::new())).unwrap();
    let causes: Vec<_> = groups.iter().map(|it| (it.cause.as_deref().unwrap(), it.node.as_str(), it.count)).collect();
    assert_eq!(
        causes,
        [("handler-failed", "book", 200), ("no-approver", "compliance", 1), ("no-flow-matched", "rate", 1)]
    );
    let incident = |office: &Office, cause| office.jobs(JobQuery::new().incidents().cause(cause)).unwrap()[0].id;

    let why =
        serde_json::json!(office.by("admin", |engine| engine.why(vacant)).unwrap()).to_string().replace("\\\"", "");
    assert!(why.contains("has finance and awaits compliance, which has no active approver"), "{why}");
    let marks = office.by("admin", |engine| engine.draw_instance(vacant, None)).unwrap().svg();
    assert_ne!(marks, office.draw_definition(office.instance(vacant).unwrap().definition).unwrap().svg());

    let vacancy = incident(&office, "no-approver");
    office.by("admin", |engine| engine.repair(vacancy, Repair::assign(["auditor"]).because("on duty"))).unwrap();
    assert_eq!(
        (open(&office, vacant), office.incident_groups(JobQuery::new()).unwrap().len()),
        ("compliance:auditor".into(), 2)
    );

    let error = groups[2].error.as_ref().unwrap();
    assert!(error.contains("${amount < 500} is false") && error.contains("amount is 500"), "{error}");
    let (decision, corrected) =
        (incident(&office, "no-flow-matched"), Repair::retry().variables(vars! { "amount": 501 }));
    office.by("admin", |engine| engine.repair(decision, corrected.because("typo"))).unwrap();
    office.restart().run_due_jobs().unwrap();
    assert_eq!(open(&office, undecided), "boss:manager");
    let change = office.timeline(undecided).unwrap().into_iter().find(|line| line.repair).unwrap().changes.remove(0);
    assert_eq!((change.old, change.new), (Some(500.into()), Some(501.into())));

    is_down.store(false, Ordering::SeqCst);
    let calls = Selection { of: Subject::Incidents, cause: Some("handler-failed".into()), ..Selection::default() };
    let batch = office
        .by("admin", |engine| engine.run_batch(calls.clone(), Repair::retry().because("it is back"), |_| {}))
        .unwrap();
    office.restart().run_due_jobs().unwrap();
    assert_eq!((batch.done, office.batch_items(batch.id, None, 0, 999).unwrap().len()), (200, 200));
    assert_eq!(
        (office.tasks(TaskQuery::new().assignee("lead")).unwrap().len(), reserved.load(Ordering::SeqCst)),
        (200, 203)
    );

    let (before, jump) = (office.state(undecided).unwrap(), Move::nodes(["boss"]).to(["finance"]));
    let plan = office.by("admin", |engine| engine.plan_repair(undecided, jump.clone())).unwrap();
    let places =
        |spots: &[Spot]| spots.iter().map(|it| format!("{}:{}", it.node, it.people.join(","))).collect::<String>();
    assert_eq!((places(&plan.closes), places(&plan.opens)), ("boss:manager".into(), "finance:accountant1".into()));
    let Finish::Impossible { reason, phrase } = plan.finish else { panic!("{:?}", plan.finish) };
    assert_eq!(reason, r#"the join "join" would never fire, since nothing comes from "compliance""#);
    assert_eq!((phrase.kind, office.state(undecided).unwrap()), ("join-never-fires", before));

    approve(&office, "auditor", vacant);
    approve(&office, "manager", undecided);
    let deadlines = office.jobs(JobQuery::new().instance(vacant)).unwrap();
    let seats = office.by("admin", |engine| engine.hand_over("manager", "director", Some("has left".into()))).unwrap();
    let conflicts: Vec<_> = seats.iter().filter(|seat| seat.result.is_err()).map(|seat| seat.task).collect();
    assert_eq!(
        (conflicts, open(&office, vacant)),
        (vec![task_of(&office, "manager", shared).id], "boss:director".into())
    );
    assert_eq!(
        (office.jobs(JobQuery::new().instance(vacant)).unwrap(), office.acts(undecided)),
        (deadlines, vec!["manager approved".into()])
    );

    let refusals = office.by("employee", |engine| {
        [
            engine.incident_groups(JobQuery::new()).err(),
            engine.plan_repair(shared, jump.clone()).err(),
            engine.repair(shared, jump).err(),
            engine.start_batch(calls, Repair::retry()).err(),
            engine.hand_over("manager", "employee", Some("mine".into())).err(),
        ]
    });
    assert!(refusals.into_iter().all(|error| error.unwrap().code() == "forbidden"));
    let mut audit = Vec::new();
    let timelines = Export { records: Records::Timeline, ..Export::default() };
    office
        .by("auditor", |engine| engine.export(InstanceQuery::new().phase(Phase::Any), timelines, &mut audit))
        .unwrap();
    let lines = serde_json::Deserializer::from_slice(&audit).into_iter::<serde_json::Value>().map(Result::unwrap);
    let by_admin: Vec<_> = lines.filter(|line| line["by"] == "admin").collect();
    assert!(by_admin.len() == 203 && by_admin.iter().all(|line| line["comment"].is_string()));
}

/// Version 2 adds `legal`, renames `check` and removes `stamp`.
fn claims(version: u32) -> Files {
    let (finance, paths) = match version {
        1 => ("check", "start > boss > fork > check > join > stamp > final > end; fork > compliance > join"),
        _ => ("finance", "start > boss > fork > finance > join > legal > final > end; fork > compliance > join"),
    };
    let holders =
        [("boss", "manager"), ("compliance", "auditor"), ("stamp", "cashier"), ("legal", "hr"), ("final", "director")];
    let steps = holders.iter().filter(|(step, _)| paths.contains(step));
    let mut steps: Vec<_> = steps.map(|(step, user)| format!("{step}: {{approvers: [{{users: [{user}]}}]}}")).collect();
    steps.push(format!("{finance}: {{approvers: [{{role: finance}}], mode: vote, threshold: 2, timeouts: [{{after: P2D, action: remind}}]}}"));
    governed(GATEWAYS, paths, &steps.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn running_instances_are_upgraded() {
    let mut office = Office::with(claims(1));
    let ids = start_many(&office, 1000, vars! {});
    let (stamped, past, voting) = (&ids[..40], &ids[40..43], ids[43]);
    for &claim in &ids[..43] {
        ["manager", "auditor", "accountant1", "accountant2"].iter().for_each(|user| _ = approve(&office, user, claim));
    }
    past.iter().for_each(|&claim| _ = approve(&office, "cashier", claim));
    ["manager", "auditor", "accountant1"].iter().for_each(|user| _ = approve(&office, user, voting));
    let adder = task_of(&office, "accountant2", voting).id;
    let add = Operation::AddSign { users: vec!["lead".into()], position: Position::Before, mode: Mode::All };
    office.by("accountant2", |engine| engine.act(adder, add)).unwrap();
    let old = office.definitions(DefinitionQuery::new()).unwrap().items.remove(0);

    let new = office.restart().deploy(claims(2)).unwrap().definitions[0].id;
    assert!(office.restart().deploy(claims(2).skip_duplicates()).unwrap().duplicate);
    assert_eq!(office.instance(start_many(&office, 1, vars! {})[0]).unwrap().definition, new);

    let first = Selection { process: Some("p".into()), version: Some(1), ..Selection::default() };
    let plan = office.by("admin", |engine| engine.plan_migration(first.clone(), Migration::to(new))).unwrap();
    let unmapped = plan.versions[0].steps.iter().filter(|step| step.passage != Passage::Same);
    assert_eq!(
        unmapped.map(|step| (step.node.as_str(), step.instances)).collect::<Vec<_>>(),
        [("check", 1), ("stamp", 40)]
    );

    let migration = Migration::to(new).map("check", "finance");
    let plan = office.by("admin", |engine| engine.plan_migration(first.clone(), &migration)).unwrap();
    assert_eq!((plan.instances, plan.movable, plan.obstacles.len()), (1000, 960, 1));
    assert_eq!(plan.obstacles[0].instances.examples, stamped);
    let legal = &plan.versions[0].added[0];
    assert_eq!((legal.node.as_str(), legal.passed.examples.as_slice()), ("legal", past));

    let waits = |office: &Office| {
        let jobs = office.jobs(JobQuery::new().instance(voting)).unwrap().into_iter().map(|job| (job.id, job.due));
        jobs.chain(
            office.tasks(TaskQuery::new().instance(voting)).unwrap().into_iter().map(|task| (task.id, task.created)),
        )
        .collect::<Vec<_>>()
    };
    let before = waits(&office);
    let batch = office
        .by("admin", |engine| engine.start_batch(first, Repair::from(migration).because("legal review")))
        .unwrap();
    let engine = office.restart().clone();
    std::thread::scope(|scope| {
        let killed = scope
            .spawn(|| engine.finish_batch(batch.id, |batch| assert!(batch.settled() < 500, "the engine is killed")));
        ids[200..300].iter().for_each(|&claim| _ = approve(&engine, "manager", claim));
        killed.join().unwrap_err();
    });
    drop(engine);
    let batch = office.by("admin", |engine| engine.finish_batch(batch.id, |_| {})).unwrap();
    assert_eq!((batch.status, batch.done, batch.failed), (BatchStatus::Finished, 960, 40));
    assert_eq!(office.tasks(TaskQuery::new().node("finance")).unwrap().len(), 303);
    assert_eq!(waits(&office), before);
    ["lead", "accountant2"].iter().for_each(|user| _ = approve(office.restart(), user, voting));
    assert_eq!(open(&office, voting), "legal:hr");

    let claim = past[0];
    let offers = office.by("director", |engine| engine.offers(claim)).unwrap();
    let targets: Vec<_> = offers.iter().flat_map(|offer| &offer.targets).map(Text::as_str).collect();
    assert!(targets.contains(&"finance") && !targets.contains(&"stamp") && !targets.contains(&"check"), "{targets:?}");
    let task = task_of(&office, "director", claim).id;
    office.by("director", |engine| engine.return_to(task, Return::to("finance"), ())).unwrap();
    ["accountant1", "accountant3"].iter().for_each(|user| _ = approve(office.restart(), user, claim));
    assert_eq!(open(&office, claim), "legal:hr");

    let timeline = office.by("auditor", |engine| engine.timeline(claim)).unwrap();
    let entries: Vec<_> =
        timeline.iter().map(|line| format!("{} {}", line.version.unwrap(), line.what.name())).collect();
    assert_eq!(entries[5..], ["1 approved", "1 migrated", "2 returned", "2 approved", "2 approved"]);
    assert_eq!(office.delete_deployment(old.deployment, Cascade::default()).unwrap_err().code(), "in-use");
    for &claim in stamped {
        approve(&office, "cashier", claim);
        assert!(approve(&office, "director", claim).ended);
    }
    office.delete_deployment(old.deployment, Cascade::default()).unwrap();
    assert_eq!(office.restart().timeline(claim).unwrap(), timeline);
}
