//! Cases in which the number of definitions or instances grows.

use agendum::jiff::SignedDuration;
use agendum::{
    DefinitionQuery, Export, ExportFormat, Fetch, Files, InstanceQuery, Message, Migration, Records, Repair, Start,
    vars,
};

use super::{Case, FLAT, LINEAR, Trial, models};
use crate::throughput::wait_for_all_to_end;
use crate::tools::expect;
use crate::{Result, shape};

/// From this size on a case runs with a small cache.
pub(super) const UNCACHED: usize = 10_000;

pub(super) const CASES: &[Case] = &[
    ("Deploy N processes one by one", 1000, LINEAR, |it| it.time(|| deploy_many(it, |key| format!("model{key}")))),
    ("Deploy N versions of one process", 1000, LINEAR, |it| it.time(|| deploy_many(it, |_| "model".into()))),
    ("Run instances beside N deployed processes", 1000, FLAT, beside_definitions),
    ("Run instances beside N ended ones", 20_000, FLAT, beside_history),
    ("Count the visits of N ended instances", 10_000, LINEAR, count_visits),
    ("Export the visits of N ended instances", 10_000, LINEAR, export),
    ("Erase N ended instances", 10_000, LINEAR, erase),
    ("Migrate N instances", 2000, LINEAR, migrate),
    ("Fetch N workers' jobs, and correlate a message to each", 2000, LINEAR, fetch_and_correlate),
    ("Signal N receivers", 10_000, LINEAR, signal),
    ("Fire N due timers", 20_000, LINEAR, fire),
];

fn deploy_many(trial: &Trial, key: fn(usize) -> String) -> Result<()> {
    (0..trial.size).try_for_each(|number| trial.engine.deploy(models::row(&key(number), 3)).map(drop))?;
    expect("definitions", trial.engine.definitions(DefinitionQuery::new())?.len(), trial.size)
}

fn run_instances(trial: &Trial) -> Result<()> {
    trial.engine.deploy(models::row("model", 1))?;
    trial.time(|| (0..trial.repeats).try_for_each(|_| trial.complete(trial.start("model")?, 1)))
}

fn beside_definitions(trial: &Trial) -> Result<()> {
    deploy_many(trial, |number| format!("model{number}"))?;
    run_instances(trial)
}

fn make_history(trial: &Trial) -> Result<()> {
    trial.deploy("straight.bpmn")?;
    trial.start_many(|_| "straight".into())
}

fn beside_history(trial: &Trial) -> Result<()> {
    make_history(trial)?;
    run_instances(trial)
}

fn count_visits(trial: &Trial) -> Result<()> {
    make_history(trial)?;
    let definition = trial.engine.latest_definition("straight", None)?.id;
    expect("visits", trial.time(|| Ok(trial.engine.figures(definition)?))?.nodes[0].visits as usize, trial.size)
}

fn export(trial: &Trial) -> Result<()> {
    make_history(trial)?;
    let visits = Export { records: Records::Visits, format: ExportFormat::Csv };
    let lines = trial.time(|| Ok(trial.engine.export(InstanceQuery::new().ended(), visits, std::io::sink())?))?;
    expect("visits", lines as usize, 12 * trial.size)
}

fn erase(trial: &Trial) -> Result<()> {
    make_history(trial)?;
    trial.clock.advance(SignedDuration::from_hours(1));
    expect("erased instances", trial.time(|| Ok(trial.engine.erase_ended(trial.engine.now())?))? as usize, trial.size)
}

fn migrate(trial: &Trial) -> Result<()> {
    trial.engine.deploy(models::row("model", 3))?;
    trial.start_many(|_| "model".into())?;
    let migration = Migration::to(trial.engine.deploy(models::row("model", 4))?.definitions[0].id);
    let batch = trial.time(|| Ok(trial.engine.run_batch(InstanceQuery::new(), migration, |_| {})?))?;
    expect("migrated instances", batch.done as usize, trial.size)?;
    trial.engine.run_batch(InstanceQuery::new(), Repair::cancel().because("measured"), |_| {})?;
    Ok(())
}

fn fetch_and_correlate(trial: &Trial) -> Result<()> {
    trial.engine.deploy(Files::at(shape::model("office/order.bpmn")))?;
    trial.start_many(|number| Start::key("order").business_key(number.to_string()))?;
    let worker = trial.engine.worker("biller");
    trial.time(|| {
        for _ in 0..trial.size.div_ceil(10) {
            let jobs = worker.fetch(Fetch::topic("billing").limit(10))?;
            jobs.iter().try_for_each(|job| worker.complete(job.id, vars! {}).map(drop))?;
        }
        let paid = |number: usize| Message::named("paid").business_key(number.to_string());
        Ok((0..trial.size).try_for_each(|number| trial.engine.correlate(paid(number)).map(drop))?)
    })
}

fn signal(trial: &Trial) -> Result<()> {
    trial.deploy("growth/signal.bpmn")?;
    trial.start_many(|_| "signal".into())?;
    trial.time(|| Ok(trial.engine.signal("go")?))
}

fn fire(trial: &Trial) -> Result<()> {
    trial.deploy("growth/timer.bpmn")?;
    trial.start_many(|_| "timer".into())?;
    trial.time(|| {
        trial.clock.advance(SignedDuration::from_hours(1));
        wait_for_all_to_end(&trial.engine)
    })
}
