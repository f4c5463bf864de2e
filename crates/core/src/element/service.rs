//! Service and script tasks, and tokens that wait to be triggered.

use agendum_model::{Action, NodeKind, ServiceTask};

use super::worker;
use crate::approval::trail;
use crate::chart;
use crate::step::{At, Exit, Then};
use crate::{Duty, Event, Input, Next, Result, Step, Wait, Work};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>, task: &'a ServiceTask) -> Result<Then> {
    if step.is_skipped(at)? {
        return Ok(Then::LEAVE);
    }
    let duty =
        if step.job_token.take() == Some(at.token) && at.asynchrony().before { Duty::AsyncTask } else { Duty::Task };
    let next = step.act(at, &task.action, duty)?;
    if matches!(task.action, Action::Handler(_)) && !matches!(next, Next::Worker(_)) {
        trail::work(step, at)?;
    }
    match next {
        Next::Leave if task.triggerable => super::wait(step, at, Wait::Trigger),
        next => follow(step, at, next),
    }
}

/// Resumes a token from outside.
pub(crate) fn resume<'a>(step: &mut Step<'a>, at: At<'a>, input: Input) -> Result<()> {
    if at.is_steered() && (input.flow.is_some() || worker::job_of(step, at).is_none()) {
        return chart::trigger(step, at, input);
    }
    if input.flow.is_some() && step.token(at.token)?.wait != Some(Wait::Trigger) {
        return Err(step.wrong_state(at.token, "does not wait where a flow can be chosen"));
    }
    if let Some(job) = worker::job_of(step, at) {
        return worker::complete(step, at, job, input);
    }
    trail::work(step, at)?;
    let receives = matches!(at.node.kind, NodeKind::Receive(Some(_)) | NodeKind::Catch(_)) && !at.is_whole();
    let token = step.token(at.token)?;
    if receives && token.visit.is_some() {
        step.accept(at, input)?;
        return step.fire(at, &crate::Ending::Interrupted).map(drop);
    }
    if token.wait != Some(Wait::Trigger) {
        return Err(step.wrong_state(at.token, "does not wait to be triggered"));
    }
    let exit = at.requested_exit(input.flow.as_ref())?;
    step.accept(at, input)?;
    step.emit(Event::Waits { token: at.token, wait: None })?;
    let next = match &at.node.kind {
        NodeKind::Service(task) if matches!(task.action, Action::Handler(_)) => {
            step.act(at, &task.action, Duty::Resume)?
        }
        _ => Next::Leave,
    };
    let then = if next == Next::Leave { Then::Leave(exit) } else { follow(step, at, next)? };
    step.go_on(at, then)
}

fn follow<'a>(step: &mut Step<'a>, at: At<'a>, next: Next) -> Result<Then> {
    match next {
        Next::Leave => Ok(Then::LEAVE),
        Next::Wait => super::wait(step, at, Wait::Trigger),
        Next::Worker(topic) => step.create_job(at, Work::Worker(topic), step.now()).map(|()| Then::Wait),
        Next::Take(wanted) => {
            let flow = at
                .flow_named(&wanted)
                .ok_or_else(|| at.invalid(format!("the handler chose `{wanted}`, but no such flow leaves here")))?;
            Ok(Then::Leave(Exit::by(flow)))
        }
    }
}
