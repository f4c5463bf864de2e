//! Makes the folder of a new format version.

use std::fs;
use std::path::Path;

use agendum::adoption::{Assignment, Part, Run, Standing, Stay, Story};
use agendum::jiff::SignedDuration;
use agendum::*;
use serde_json::json;

use super::{FORMER_ID, PASSWORD, SCHEMA, STORED, builder, clock, contents, finishing, models};
use crate::support::{Desk, EXAMPLES};

/// Raise it for each release that stores anything differently. The folders of released versions never change.
const FORMAT: u32 = 1;

#[test]
#[ignore = "writes into the source tree"]
fn make_the_databases_of_this_format() {
    let (folder, desk, clock) = (Path::new(STORED).join(format!("format-{FORMAT}")), Desk::new(), clock());
    let server = agendum_test_postgres::shared().expect("PostgreSQL is installed");
    fs::create_dir(&folder).expect("this format has no folder yet");
    let open = || builder(&clock).open_file(desk.path("agendum.db")).unwrap();

    fill(&open(), &clock).unwrap();
    desk.typing("account set erp --role service --password-stdin", PASSWORD).expect(0);
    let token = desk.json("account token erp")["secret"].take();
    desk.text(&format!("backup {}", folder.join("agendum.db").display()));
    desk.text(&format!("copy agendum.db {}?schema={SCHEMA}", server.url()));
    fs::write(folder.join("postgres.sql"), server.dump(SCHEMA)).unwrap();

    let engine = open();
    clock.set(super::clock().now());
    let expected =
        json!({ "token": token, "contents": contents(&engine), "endings": finishing::finish(&engine, &clock) });
    fs::write(folder.join("expected.json"), format!("{expected}\n")).unwrap();
}

fn fill(engine: &Engine, clock: &Clock) -> Result<()> {
    clock.set(clock.now() - SignedDuration::from_mins(10));
    engine.load_organisation(&Organisation::from_yaml(&fs::read_to_string(approvals("company.yaml")).unwrap())?)?;
    engine.as_user("cashier").add_proxy(NewProxy::new("cashier", "deputy"))?;
    engine.deploy(models::bpmn().dialect(Dialect::Standard))?;
    engine.deploy(models::chart())?;
    let governed = ["expense.bpmn", "expense.policy.yaml", "timeoff.snaker", "timeoff.policy.yaml"];
    engine.deploy(governed.into_iter().map(approvals).fold(Files::new(), Files::path))?;

    engine.start(Start::key("flaky").variables(vars! { "mended": Value::Null }))?;
    for _ in 0..3 {
        engine.run_due_jobs()?;
        clock.advance(SignedDuration::from_mins(1));
    }
    for key in models::SIMPLE {
        engine.start(Start::key(key).variables(vars! { "ready": false, "mended": Value::Null }))?;
    }
    for key in models::HALFWAY {
        engine.complete(task_of(engine, engine.start(key)?.instance), vars! {})?;
    }
    engine.worker("printer").fetch("shipping")?;
    let chart = engine.start(Start::key("chart").variables(vars! { "days": 5 }))?.instance;
    engine.trigger(chart, vars! {})?;
    engine.create_task(StandaloneTask::default())?;
    fill_with_people(engine)?;
    fill_with_approvals(engine)?;
    fill_with_repairs(engine)?;
    fill_with_an_import(engine)?;
    fill_with_an_undelivered_signal(engine)
}

fn fill_with_people(engine: &Engine) -> Result<()> {
    let start = Start::key("person").business_key("订单-17").variables(values());
    let instance = engine.as_user("employee").with_request_key("once").start(start)?.instance;
    let task = task_of(engine, instance);
    engine.claim(task, "manager")?;
    engine.delegate(task, "lead")?;
    engine.comment(task, "请尽快")?;
    engine.set_local_variables(task, vars! { "draft": 1 })?;
    // Enough of a journal for a snapshot.
    (0..12).try_for_each(|round| engine.set_variables(instance, vars! { "notes": format!("{round:>900}") }))?;

    engine.suspend(engine.start("person")?.instance)?;
    engine.cancel(engine.start("person")?.instance, Some("not needed"))
}

fn values() -> Variables {
    let typed = json!({
        "order": "A-17", "int": 5, "double": 0.5, "flag": true, "nothing": null, "list": [1, "二"], "map": { "a": [] },
        "long": { "$long": 5 }, "decimal": { "$decimal": "19.90" }, "date": { "$date": "2026-04-07T09:00:00Z" },
        "json": { "$json": { "a": 1 } }, "large": "长".repeat(4000),
    });
    let others = vars! {
        "short": Value::Short(7), "uuid": Value::Uuid(17), "bytes": Value::Bytes([0, 255].into()),
        "day": Value::LocalDate("2026-04-07".parse().unwrap()),
        "time": Value::LocalDateTime("2026-04-07T09:30".parse().unwrap()),
    };
    serde_json::from_value::<Variables>(typed).unwrap().into_iter().chain(others).collect()
}

fn fill_with_approvals(engine: &Engine) -> Result<()> {
    let employee = engine.as_user("employee");
    let claim = || Ok::<_, Error>(employee.start(Start::key("expense").variables(vars! { "amount": 8000 }))?.instance);
    let seat = |user: &str, instance| engine.tasks(TaskQuery::new().instance(instance).assignee(user)).unwrap()[0].id;
    let approve = |user: &str, instance| engine.as_user(user).approve(seat(user, instance), "同意");

    let widened = claim()?;
    engine.as_user("manager").add_sign(seat("manager", widened), Signers::before(["lead"]), ())?;
    employee.urge(widened, ())?;

    let voted = claim()?;
    approve("manager", voted)?;
    approve("accountant1", voted)?;
    let receipt = Note::new().attach("receipt.txt", Some("text/plain"), "8000.00");
    engine.as_user("auditor").approve(seat("auditor", voted), receipt)?;
    employee.copy(voted, ["hr"], ())?;

    let returned = claim()?;
    approve("manager", returned)?;
    let back = Return::to(approval::Target::Starter).continuing();
    engine.as_user("auditor").return_to(seat("auditor", returned), back, "请补发票")?;

    let light = employee.start(Start::key("timeoff").variables(vars! { "days": 5 }))?.instance;
    employee.complete(task_of(engine, light), vars! {})?;
    approve("manager", light)?;
    engine.as_user("manager").withdraw(light, ()).map(drop)
}

fn fill_with_repairs(engine: &Engine) -> Result<()> {
    let [moved, migrated, batched] = [(); 3].map(|()| engine.start("person").unwrap().instance);
    let second = engine.deploy(models::second_version())?.definitions[0].id;
    let admin = engine.as_user("admin");
    admin.repair(moved, Repair::from(Move::nodes(["review"]).to(["second"])).because("reviewed on paper"))?;
    admin.repair(migrated, Migration::to(second))?;
    admin.start_batch(vec![batched], Migration::to(second)).map(drop)
}

fn fill_with_an_import(engine: &Engine) -> Result<()> {
    let definition = engine.latest_definition("parallel", None)?.id;
    let (model, began) = (engine.model(definition)?, Moment(1_700_000_000_000));
    let stay = |node: &str, standing, tasks| Stay {
        parent: Some(0),
        node: model.find(node).unwrap(),
        began,
        standing,
        tasks,
        ..Stay::default()
    };
    let (part, task) = (Part::Instance(Run { definition, ..Run::default() }.into()), Assignment::default());
    let done = Assignment { former_id: "old-1".into(), end: Some((began, Ending::Completed)), ..task.clone() };
    let stays = vec![
        Stay { part, began, former_ids: vec![FORMER_ID.into()], ..Stay::default() },
        stay("review", Standing::Over(began, Ending::Completed), vec![done]),
        stay("join", Standing::Inside, Vec::new()),
        stay("second", Standing::Inside, vec![Assignment { former_id: "old-2".into(), ..task }]),
    ];
    engine.adopt(&[Story { stays }])?.remove(0).map(drop)
}

/// As a crash leaves it. The instance that starts afterwards is no receiver.
fn fill_with_an_undelivered_signal(engine: &Engine) -> Result<()> {
    let signal = engine.subscriptions(SubscriptionQuery::new().process("signal"))?[0].name.clone().unwrap();
    let broadcast = core::Broadcast { signal, variables: vars! { "heard": true }, tenant: None, business_key: None };
    assert!(!engine.store().broadcast(&broadcast, None, engine.now().into())?.is_empty());
    engine.start("signal").map(drop)
}

fn task_of(engine: &Engine, instance: Id) -> Id {
    engine.tasks(TaskQuery::new().instance(instance)).unwrap()[0].id
}

fn approvals(name: &str) -> String {
    format!("{EXAMPLES}/approvals/{name}")
}
