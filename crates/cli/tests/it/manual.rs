//! The Rust of the manual's reference pages, which quote it. It is compiled here, and not run.

#![cfg(feature = "png")]
#![expect(dead_code, unused_variables)]

use std::time::Duration;

use agendum::jiff::Timestamp;
use agendum::repair::Finish;
use agendum::*;

type Ran = Result<(), Box<dyn std::error::Error>>;

#[rustfmt::skip]
fn returning(engine: Engine, bytes: Vec<u8>) -> Ran {
    let auditor = engine.as_user("auditor");
    let task = auditor.to_do(TaskQuery::new())?[0].id;
    auditor.return_to(task, Return::to("starter").continuing(), "The receipt is missing")?;

    let employee = engine.as_user("employee");
    let task = employee.to_do(TaskQuery::new())?[0].id;
    employee.resubmit(task, Note::new().attach("receipt.pdf", Some("application/pdf"), bytes))?;
    Ok(())
}

#[rustfmt::skip]
fn returning_in_chinese(engine: Engine, bytes: Vec<u8>) -> Ran {
    let auditor = engine.as_user("auditor");
    let task = auditor.to_do(TaskQuery::new())?[0].id;
    auditor.return_to(task, Return::to("starter").continuing(), "请补发票")?;

    let employee = engine.as_user("employee");
    let task = employee.to_do(TaskQuery::new())?[0].id;
    employee.resubmit(task, Note::new().attach("receipt.pdf", Some("application/pdf"), bytes))?;
    Ok(())
}

#[rustfmt::skip]
fn a_sequence(engine: Engine) -> Ran {
    use agendum::graph::{Process, Task, When};

    let expense = Process::new("expense").name("报销").sequence([
        Task::any_sign("apply").starter(),
        Task::any_sign("manager").users_in("manager"),
        Task::all_sign("finance").users(["ann", "bo", "lu"]).until("#nrOfCompletedInstances >= 2"),
        Task::in_turn("board").users(["chen", "mei"]),
        Task::any_sign("archive").due(When::After(Duration::from_hours(24))).when_due_complete(),
    ]);
    engine.deploy(expense.into())?;
    Ok(())
}

#[rustfmt::skip]
fn a_graph() -> Ran {
    use agendum::graph::{Decision, End, Process, Task};

    let mut process = Process::new("purchase");
    let review = process.then(process.start(), Task::any_sign("review").groups(["buyers"]));
    let amount = process.then(review, Decision::new("amount"));
    let board = process.add(Task::all_sign("board").users(["chen", "mei"]));
    let end = process.then(board, End::new("end"));
    process.when(amount, "#amount > 10000", board);
    process.otherwise(amount, end);
    Ok(())
}

#[rustfmt::skip]
fn own_directory() -> Ran {
    #[derive(Default)]
    struct Hr {}

    impl Directory for Hr {
        fn user(&self, id: &str) -> Result<Option<User>, Failure> { todo!() }
        fn department(&self, id: &str) -> Result<Option<Department>, Failure> { todo!() }
        fn members(&self, of: Circle<'_>) -> Result<Vec<Text>, Failure> { todo!() }
    }

    let engine = Engine::builder().directory(Hr::default()).open("agendum.db")?;
    Ok(())
}

#[rustfmt::skip]
fn a_proxy(engine: Engine, monday: Timestamp, saturday: Timestamp) -> Ran {
    let away = NewProxy::new("li", "mei").from(monday).until(saturday).processes(["leave"]).with_open_tasks();
    let proxy = engine.as_user("li").add_proxy(away)?;
    engine.as_user("li").remove_proxy(proxy.id)?;
    Ok(())
}

#[rustfmt::skip]
fn a_hand_over(engine: Engine) -> Ran {
    for seat in engine.as_user("chen").hand_over("li", "mei", Some("left on 1 March".into()))? {
        if let Err(reason) = seat.result { println!("{}: {reason}", seat.task) }
    }
    Ok(())
}

#[rustfmt::skip]
fn drawings(engine: Engine, instance: Id, definition: DefinitionId) -> Ran {
    use agendum::drawing::Measure;

    let svg = engine.draw_instance(instance, None)?.svg();
    let png = engine.draw_heat(definition, Measure::Waiting)?.png()?; // with the feature `png`, which the binary has
    Ok(())
}

#[rustfmt::skip]
fn actions() -> Ran {
    let engine = Engine::builder()
        .bind("com.acme.Charge", |call| {
            let account = call.field("account")?;       // <account> inside the <action>
            call.set("charged", account)?;
            call.leave_by("paid")                       // a node's token waits otherwise
        })
        .bind("com.acme.FindBoss", |call| {
            call.set_result("chen");
            Ok(())
        })
        .open("sale.db")?;

    let sale = engine.start("sale")?.instance;
    engine.trigger(sale, Input::by("submit"))?;         // an instance stands for its root token
    Ok(())
}

#[rustfmt::skip]
fn retrying(engine: Engine) -> Ran {
    for incident in engine.jobs(JobQuery::new().incidents())? {
        engine.retry_job(incident.id, 3)?;
    }
    Ok(())
}

#[rustfmt::skip]
fn moving_time() -> Ran {
    let clock = Clock::fake("2026-03-02T09:00:00Z".parse()?);
    let engine = Engine::builder().clock(clock.clone()).jobs(Jobs::Manual).in_memory()?;
    // Deploy and start, then:
    while let Some(due) = engine.next_due()? {
        clock.set(due);
        engine.run_due_jobs()?;
    }
    Ok(())
}

#[rustfmt::skip]
async fn waiting_for_work(engine: Engine, worker: Worker, work_on: fn(Vec<WorkerJob>)) -> Ran {
    let fetch = Fetch::any(["print", "scan"]).limit(10);
    loop {
        let offered = engine.work_offered(fetch.topics())?; // before the fetch, so that no job is missed
        match worker.fetch(fetch.clone())? {
            jobs if jobs.is_empty() => offered.await,
            jobs => work_on(jobs),
        }
    }
}

#[rustfmt::skip]
fn messages(engine: Engine, payload: Variables) -> Ran {
    engine.correlate(Message::named("paid").business_key("A-17").matching("currency", "CNY").variables(payload))?;
    engine.signal("pricesChanged")?;
    Ok(())
}

#[rustfmt::skip]
fn filters() -> Ran {
    let query = TaskQuery::new()
        .filter(Task::DUE, Test::Unset)
        .filter(ProcessDefinition::NAME, Test::LikeIgnoringCase("%leave%".into()));
    Ok(())
}

#[rustfmt::skip]
fn a_language(evaluate_rule: fn(&str, &Variables) -> Value) -> Ran {
    let builder = Engine::builder()
        .language("rules", move |source, call| Ok(evaluate_rule(source, &call.variables()?)))
        .decision_language("rules");
    Ok(())
}

#[rustfmt::skip]
fn a_free_flow(engine: Engine) -> Ran {
    let instance = engine.start("free")?.instance;
    let tasks = engine.add_task(instance, NewTask::any_of("核对", ["mei", "chen"]))?;
    engine.complete(tasks[0], vars! { "checked": true })?;
    engine.finish(instance)?;
    Ok(())
}

#[rustfmt::skip]
fn migrating(ops: Engine, version_1: DefinitionId, version_2: DefinitionId) -> Ran {
    let migration = Migration::to(version_2).map("check", "managerReview");
    let instances = InstanceQuery::new().definition(version_1);
    let plan = ops.plan_migration(instances.clone(), &migration)?;
    let batch = ops.run_batch(instances, Repair::from(migration).because("renamed"), |_| {})?;
    Ok(())
}

#[rustfmt::skip]
fn a_move(engine: Engine, instance: Id) -> Ran {
    let ops = engine.as_user("ops");
    let jump = Move::nodes(["review"]).to(["approve"]);
    if ops.plan_repair(instance, jump.clone())?.finish == Finish::Sure {
        ops.repair(instance, Repair::from(jump).because("ticket 4711"))?;
    }
    Ok(())
}

#[rustfmt::skip]
fn a_batch(ops: Engine) -> Ran {
    let failed = JobQuery::new().incidents().cause("handler-failed");
    let batch = ops.start_batch(failed, Repair::retry().because("the service is back"))?;
    Ok(())
}
