//! Gives every instance what it waits for, until all have ended.

use agendum::{Clock, Engine, Id, InstanceQuery, Message, Result, Token, Waiting, vars};
use serde_json::{Value as Json, json};

const MOST_ROUNDS: usize = 30;

/// How each instance that was running has ended, and by which way.
pub fn finish(engine: &Engine, clock: &Clock) -> Json {
    let running = engine.instances(InstanceQuery::new()).unwrap().items;
    engine.resume_all(InstanceQuery::new().suspended()).unwrap();
    for batch in engine.batches(None, 10).unwrap() {
        engine.finish_batch(batch.id, |_| {}).unwrap();
    }
    let ending = |instance: &agendum::Instance| {
        let is_open = || engine.instance(instance.id).unwrap().ended.is_none();
        for _ in (0..MOST_ROUNDS).take_while(|_| is_open()) {
            nudge(engine, clock, instance.id);
            engine.run_due_jobs().unwrap();
        }
        assert!(!is_open(), "{} still waits: {:#?}", instance.process, engine.tokens(instance.id));
        let history = engine.history(instance.id).unwrap();
        let path: Vec<_> = history.visits.iter().map(|visit| &*visit.node).collect();
        json!({ "id": instance.id, "outcome": engine.instance(instance.id).unwrap().outcome, "path": path.join(" ") })
    };
    running.iter().map(ending).collect()
}

/// Ends the first wait that can be ended. Time passes only if nothing else helps.
fn nudge(engine: &Engine, clock: &Clock, instance: Id) {
    let tokens = engine.tokens(instance).unwrap();
    let mut waits = tokens.iter().flat_map(|token| token.waits.iter().map(move |wait| (token, wait)));
    if !waits.any(|(token, wait)| end_wait(engine, token, wait).unwrap()) {
        clock.set(engine.next_due().unwrap().expect("something is due").max(clock.now()));
    }
}

fn end_wait(engine: &Engine, token: &Token, wait: &Waiting) -> Result<bool> {
    match wait {
        Waiting::Task { task } => return answer(engine, *task),
        Waiting::Trigger => _ = engine.trigger(token.id, vars! {})?,
        Waiting::Worker { job, .. } => _ = engine.worker("printer").complete(*job, vars! {})?,
        Waiting::Incident { job, .. } => {
            engine.set_variables(token.instance, vars! { "mended": true })?;
            engine.retry_job(*job, 1)?;
        }
        Waiting::Message { name, .. } => _ = engine.correlate(Message::named(name).instance(token.instance))?,
        Waiting::Signal { name, .. } => engine.signal(&**name)?,
        Waiting::Condition { .. } => engine.set_variables(token.instance, vars! { "ready": true })?,
        _ if token.element == "adHocSubProcess" => return Ok(engine.complete_ad_hoc(token.id).is_ok()),
        _ => return Ok(false),
    }
    Ok(true)
}

fn answer(engine: &Engine, task: Id) -> Result<bool> {
    let task = engine.task(task)?;
    let holder = task.assignee.as_ref().map_or_else(|| engine.clone(), |user| engine.as_user(user));
    if task.hold.is_some() {
        return Ok(false);
    } else if task.delegation == Some(agendum::Delegation::Pending) {
        holder.resolve(task.id, vars! {})?;
    } else {
        let answers = if task.process == "leave" {
            vars! { "approved": true, "confirmed": true }
        } else {
            vars! {}
        };
        holder.complete(task.id, answers)?;
    }
    Ok(true)
}
