//! Cases in which one model or one instance grows.

use agendum::{Engine, Files, Id, Migration, Start, TaskQuery, Variables, vars};

use super::{Case, FLAT, LINEAR, Trial, models};
use crate::tools::expect;
use crate::{Result, shape};

pub(super) const CASES: &[Case] = &[
    ("Check and deploy a model of N nodes", 2000, LINEAR, |it| deploy(it, models::diamonds(it.size))),
    ("Check and deploy N parallel branches", 1000, LINEAR, |it| deploy(it, models::branches(PARALLEL, it.size))),
    ("Draw a model of N nodes", 2000, LINEAR, |it| draw(it, models::diamonds(it.size))),
    ("Draw N parallel branches", 1000, LINEAR, |it| draw(it, models::branches(PARALLEL, it.size))),
    ("Complete N tasks in a row", 2000, LINEAR, |it| walk(it, models::row("model", it.size))),
    ("Migrate an instance of a model of N tasks", 2000, LINEAR, migrate),
    ("Start with N variables", 5000, LINEAR, start_with_variables),
    ("Set N variables one by one", 2000, LINEAR, set_variables),
    ("Set a variable beside N others", 5000, FLAT, set_beside_others),
    ("Loop N times in one command", 9000, LINEAR, loop_at_once),
    ("Loop N times over a task", 2000, LINEAR, |it| walk(it, models::circle("userTask"))),
    ("Read the history, timeline and drawing of N rounds", 2000, LINEAR, read_rounds),
    ("Return and resubmit N times", 500, LINEAR, return_often),
    ("Complete N parallel branches", 1000, LINEAR, |it| walk(it, models::branches(PARALLEL, it.size))),
    ("Complete N inclusive branches", 1000, LINEAR, |it| walk(it, models::branches("inclusiveGateway", it.size))),
    ("Complete N branches in jPDL", 1000, LINEAR, fork_in_jpdl),
    ("Complete N seats of one multi-instance task", 5000, LINEAR, answer_all),
    ("Answer in a vote of N", 1000, FLAT, vote),
    ("Call N deep, with a task at each level", 200, LINEAR, |it| walk(it, models::recursion())),
];

const PARALLEL: &str = "parallelGateway";

fn deploy(trial: &Trial, files: Files) -> Result<()> {
    expect("definitions", trial.time(|| Ok(trial.engine.deploy(files)?))?.definitions.len(), 1)
}

fn draw(trial: &Trial, files: Files) -> Result<()> {
    let svg = trial.time(|| Ok(Engine::builder().draw(&files)?.svg()))?;
    expect("drawn forks", usize::from(svg.contains("fork")), 1)
}

fn start(trial: &Trial) -> Result<Id> {
    trial.start(Start::key("model").variables(vars! { "left": trial.size as i64 }))
}

fn walk(trial: &Trial, files: Files) -> Result<()> {
    trial.engine.deploy(files)?;
    trial.time(|| trial.complete(start(trial)?, trial.size))
}

fn fork_in_jpdl(trial: &Trial) -> Result<()> {
    trial.engine.deploy(models::jpdl_branches(trial.size))?;
    trial.time(|| trial.complete(trial.engine.trigger(start(trial)?, vars! {})?.instance, trial.size))
}

fn migrate(trial: &Trial) -> Result<()> {
    trial.engine.deploy(models::row("model", trial.size))?;
    let instance = start(trial)?;
    let next = trial.engine.deploy(models::row("model", trial.size + 1))?.definitions[0].id;
    trial.time(|| Ok(trial.engine.repair(instance, Migration::to(next))?))?;
    expect("migrated instances", usize::from(trial.engine.instance(instance)?.definition == next), 1)?;
    Ok(trial.engine.cancel(instance, None)?)
}

fn variables(numbers: std::ops::Range<usize>) -> Variables {
    let mut variables = Variables::new();
    for number in numbers {
        variables.insert(format!("field{number}"), number as i64);
    }
    variables
}

/// Gives `work` the start of an instance with one task, and expects it to leave that many variables.
fn with_variables(trial: &Trial, work: impl FnOnce(Start) -> Result<Id>) -> Result<()> {
    trial.engine.deploy(models::row("model", 1))?;
    let instance = work(Start::key("model"))?;
    expect("variables", trial.engine.variables(instance)?.len(), trial.size)?;
    trial.complete(instance, 1)
}

fn start_with_variables(trial: &Trial) -> Result<()> {
    with_variables(trial, |start| trial.time(|| trial.start(start.variables(variables(0..trial.size)))))
}

fn set_variables(trial: &Trial) -> Result<()> {
    with_variables(trial, |start| {
        let instance = trial.start(start)?;
        let set = |number| trial.engine.set_variables(instance, variables(number..number + 1));
        trial.time(|| Ok((0..trial.size).try_for_each(set).map(|()| instance)?))
    })
}

fn set_beside_others(trial: &Trial) -> Result<()> {
    with_variables(trial, |start| {
        let instance = trial.start(start.variables(variables(0..trial.size)))?;
        let set = |number| trial.engine.set_variables(instance, vars! { "field0": number as i64 });
        trial.time(|| Ok((0..trial.repeats).try_for_each(set).map(|()| instance)?))
    })
}

fn loop_at_once(trial: &Trial) -> Result<()> {
    trial.engine.deploy(models::circle("manualTask"))?;
    let visits = trial.engine.history(trial.time(|| start(trial))?)?.visits;
    expect("rounds", visits.iter().filter(|visit| visit.node == "work").count(), trial.size)
}

fn read_rounds(trial: &Trial) -> Result<()> {
    trial.engine.deploy(models::circle("userTask"))?;
    let instance = start(trial)?;
    trial.complete(instance, trial.size)?;
    trial.time(|| {
        trial.engine.timeline(instance)?;
        trial.engine.draw_instance(instance, None)?.svg();
        expect("tasks in history", trial.engine.history(instance)?.tasks.len(), trial.size)
    })
}

fn return_often(trial: &Trial) -> Result<()> {
    trial.deploy("approval.bpmn")?;
    let instance = trial.start(Start::key("approval").variables(vars! { "approved": true }))?;
    let open = || trial.engine.tasks(TaskQuery::new().instance(instance)).map(|tasks| tasks[0].id);
    trial.time(|| {
        (0..trial.size).try_for_each(|_| {
            trial.engine.as_user("manager").approve(open()?, ())?;
            trial.engine.as_user("auditor").return_to(open()?, agendum::Return::to("review"), "缺发票")?;
            Ok(())
        })
    })?;
    trial.complete(instance, 3)
}

fn start_with_people(trial: &Trial, key: &str) -> Result<Id> {
    trial.start(Start::key(key).variables(vars! { "people": shape::people(trial.size) }))
}

fn answer_all(trial: &Trial) -> Result<()> {
    trial.deploy("countersign.bpmn")?;
    trial.time(|| trial.complete(start_with_people(trial, "countersign")?, trial.size))
}

/// As many answers at every size.
fn vote(trial: &Trial) -> Result<()> {
    trial.deploy("growth/vote.bpmn")?;
    trial.time(|| {
        for _ in 0..(2 * trial.repeats).div_ceil(trial.size) {
            for task in trial.engine.tasks(TaskQuery::new().instance(start_with_people(trial, "vote")?))? {
                trial.engine.as_user(task.assignee.unwrap_or_default()).approve(task.id, ())?;
            }
        }
        Ok(())
    })
}
