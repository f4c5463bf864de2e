//! What each kind of node does with a token. Listeners, boundary events and history are not their concern.

pub(crate) mod ad_hoc;
pub(crate) mod call;
pub(crate) mod compensation;
mod conclusion;
pub(crate) mod condition;
mod decision;
mod exclusive;
pub(crate) mod inclusive;
pub(crate) mod parallel;
pub(crate) mod race;
pub(crate) mod repeat;
pub(crate) mod reseat;
pub(crate) mod scope;
pub(crate) mod service;
pub(crate) mod signal;
mod throw;
pub(crate) mod user_task;
pub(crate) mod worker;

use agendum_model::{NodeIx, NodeKind, Trigger};

use crate::step::{At, Then};
use crate::{Event, Result, Step, Wait};

/// Does the work of the node that the token has just entered.
pub(crate) fn work<'a>(step: &mut Step<'a>, at: At<'a>, start: Option<NodeIx>) -> Result<Then> {
    if let Some(then) = crate::approval::take_over(step, at)? {
        return Ok(then);
    }
    if at.is_whole() {
        return repeat::begin(step, at);
    }
    match &at.node.kind {
        NodeKind::Pass | NodeKind::Start(_) | NodeKind::Boundary(_) | NodeKind::Catch(Trigger::Link) => Ok(Then::LEAVE),
        NodeKind::Catch(_) | NodeKind::Receive(Some(_)) => catch(step, at),
        NodeKind::Receive(None) => wait(step, at, Wait::Trigger),
        NodeKind::Throw(thrown) => throw::enter(step, at, thrown),
        NodeKind::User(task) => user_task::enter(step, at, task),
        NodeKind::Service(task) => service::enter(step, at, task),
        NodeKind::Worker(task) => worker::enter(step, at, task),
        NodeKind::Exclusive => exclusive::enter(step, at),
        NodeKind::Decision(decision) => decision::enter(step, at, decision),
        NodeKind::Parallel => parallel::enter(step, at),
        NodeKind::Inclusive(upstream) => inclusive::enter(step, at, upstream),
        NodeKind::Station(_) => Err(at.invalid("a station can only be part of a chart")),
        NodeKind::Race => race::enter(step, at),
        NodeKind::Scope(inside) => scope::enter(step, at, inside, start),
        NodeKind::Call(call) => call::enter(step, at, call),
    }
}

fn catch<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Then> {
    if race::was_won_by(step, at)? || condition::holds_on_entry(step, at)? {
        return Ok(Then::LEAVE);
    }
    step.arm(at)?;
    Ok(Then::Wait)
}

fn wait(step: &mut Step<'_>, at: At<'_>, wait: Wait) -> Result<Then> {
    step.emit(Event::Waits { token: at.token, wait: Some(wait) })?;
    Ok(Then::Wait)
}
