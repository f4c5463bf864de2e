//! How long each call of the library takes for one caller, on small instances and on other people's models.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use agendum::jiff::{SignedDuration, Timestamp};
use agendum::{
    Clock, Engine, Export, Fetch, Files, Id, InstanceQuery, Jobs, Message, Migration, Return, Signers, Start,
    TaskQuery, vars,
};

use crate::office::{Office, Work};
use crate::tools::{count, expect, median};
use crate::{Result, shape};

/// Milliseconds by feature.
#[derive(Default)]
struct Times(BTreeMap<&'static str, Vec<f64>>);

impl Times {
    fn of<T>(&mut self, feature: &'static str, call: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let result = call();
        self.0.entry(feature).or_default().push(began.elapsed().as_secs_f64() * 1e3);
        result
    }
}

pub fn measure(database: &str, repeats: usize, corpus: Option<&Path>) -> Result<()> {
    let (clock, mut times) = (Clock::fake(Timestamp::now()), Times::default());
    let office = Office::open(database, |builder| builder.clock(clock.clone()).jobs(Jobs::Manual))?;
    office.engine.deploy(Files::at(shape::model("growth/signal.bpmn")))?;
    for number in 0..repeats {
        approve(&office.engine, &mut times)?;
        wait(&office.engine, &clock, &mut times)?;
        operate(&office, number, &mut times)?;
    }
    expect("open instances", count(&office.engine, InstanceQuery::new())?, 0)?;
    if let Some(corpus) = corpus {
        read_models(&office.engine, corpus, repeats * 5, &mut times)?;
    }
    for (feature, times) in times.0 {
        let worst = times.iter().copied().fold(0.0, f64::max);
        println!("{}", serde_json::json!({ "row": feature, "median_ms": median(times), "worst_ms": worst }));
    }
    Ok(())
}

fn open_task(engine: &Engine, instance: Id) -> Result<Id> {
    Ok(engine.tasks(TaskQuery::new().instance(instance))?.last().ok_or("no task is open")?.id)
}

fn approve(engine: &Engine, times: &mut Times) -> Result<()> {
    let [starter, manager, auditor, cashier, hr] =
        ["employee0", "manager", "auditor", "cashier", "hr"].map(|user| engine.as_user(user));
    let draft = Start::key("approval").variables(vars! { "approved": true });
    times.of("Preview a route", || starter.preview(draft.clone()))?;
    let instance = times.of("Start", || starter.start(draft))?.instance;
    let task = times.of("List an instance's tasks", || open_task(engine, instance))?;
    expect("tasks to do", times.of("List to-do", || manager.to_do(TaskQuery::new()))?.len(), 1)?;
    times.of("Read a form", || manager.task_form(task))?;
    times.of("List what a user may do", || manager.offers(instance))?;
    times.of("Explain a wait", || engine.why(instance))?;
    times.of("Comment", || manager.comment(task, "请补充发票"))?;
    times.of("Copy to a reader", || starter.copy(instance, ["hr"], ()))?;
    times.of("Approve", || manager.approve(task, "同意"))?;
    times.of("Withdraw", || manager.withdraw(instance, ()))?;
    manager.approve(open_task(engine, instance)?, ())?;
    let task = open_task(engine, instance)?;
    times.of("Return", || auditor.return_to(task, Return::to("review"), "缺发票"))?;
    manager.approve(open_task(engine, instance)?, ())?;
    let task = open_task(engine, instance)?;
    times.of("Add a signer", || auditor.add_sign(task, Signers::before(["hr"]), ()))?;
    hr.approve(open_task(engine, instance)?, ())?;
    auditor.approve(open_task(engine, instance)?, ())?;
    let task = open_task(engine, instance)?;
    times.of("Transfer", || cashier.transfer(task, "hr", ()))?;
    let task = open_task(engine, instance)?;
    times.of("Complete", || engine.complete(task, vars! {}))?;
    times.of("Read history", || engine.history(instance))?;
    times.of("Read a timeline", || engine.timeline(instance))?;
    times.of("Draw an instance", || engine.draw_instance(instance, None).map(|drawing| drawing.svg()))?;
    let only = InstanceQuery::new().ended().id(instance);
    let exported = times.of("Export", || engine.export(only, Export::default(), std::io::sink()))?;
    expect("exported instances", exported as usize, 1)?;
    Ok(times.of("Erase", || engine.erase(instance))?)
}

fn wait(engine: &Engine, clock: &Clock, times: &mut Times) -> Result<()> {
    let (instance, worker) = (engine.start("order")?.instance, engine.worker("biller"));
    let job = times.of("Fetch a job", || worker.fetch(Fetch::topic("billing")))?.pop().ok_or("no job is open")?;
    times.of("Complete a job", || worker.complete(job.id, vars! {}))?;
    times.of("Correlate a message", || engine.correlate(Message::named("paid").instance(instance)))?;
    engine.start("signal")?;
    times.of("Signal", || engine.signal("go"))?;
    engine.start("pause")?;
    clock.advance(SignedDuration::from_secs(1));
    expect("fired timers", times.of("Fire a timer, and run JavaScript", || engine.run_due_jobs())?, 1)
}

fn operate(office: &Office, number: usize, times: &mut Times) -> Result<()> {
    let (engine, instance) = (&office.engine, office.run(Work::Claim, number, 0)?);
    let files = Files::at(shape::model("office/claim.bpmn"));
    times.of("Check", || engine.check(&files));
    let next = times.of("Deploy", || engine.deploy(files))?.definitions[0].id;
    times.of("Migrate", || engine.repair(instance, Migration::to(next)))?;
    times.of("Count visits for a heat map", || engine.figures(next))?;
    times.of("Set a variable", || engine.set_variables(instance, vars! { "amount": 1 }))?;
    Ok(times.of("Cancel", || engine.cancel(instance, None))?)
}

/// Some files of a corpus are faulty on purpose, so a refusal counts as an answer.
fn read_models(engine: &Engine, corpus: &Path, wanted: usize, times: &mut Times) -> Result<()> {
    let mut deployed = 0;
    for path in fastrand::choose_multiple(models_under(corpus)?, wanted) {
        let files = Files::at(&path);
        times.of("Check a model of the corpus", || engine.check(&files));
        _ = times.of("Draw a model of the corpus", || Engine::builder().draw(&files).map(|drawing| drawing.svg()));
        deployed += usize::from(times.of("Deploy a model of the corpus", || engine.deploy(files)).is_ok());
    }
    if deployed > 0 { Ok(()) } else { Err(format!("no model under {} could be deployed", corpus.display()).into()) }
}

fn models_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut models = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            models.extend(models_under(&path)?);
        } else if path.extension().is_some_and(|it| it == "bpmn" || it == "xml" || it == "snaker") {
            models.push(path);
        }
    }
    Ok(models)
}
