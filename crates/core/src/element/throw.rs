//! End events and throw events.

use agendum_model::{RepeatKind, Termination, Throw};

use super::{compensation, repeat, scope, signal};
use crate::step::{At, Op, Then};
use crate::{BusinessError, Ending, Event, Result, Step};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>, throw: &'a Throw) -> Result<Then> {
    match throw {
        Throw::Nothing | Throw::Inert => Ok(Then::LEAVE),
        Throw::Signal(throw) => signal::throw(step, at, throw).map(|()| Then::LEAVE),
        Throw::Error { code, .. } if at.rules().uncaught_error_ends_token && !step.is_caught(at, code)? => {
            Ok(Then::LEAVE)
        }
        Throw::Error { code, message } => {
            let message = step.text(at, message.as_ref())?;
            step.raise(at, &BusinessError { code: code.clone(), message, ..BusinessError::default() })?;
            Ok(Then::Wait)
        }
        Throw::Escalation { code } => step.escalate(at, code.as_ref()).map(|()| Then::LEAVE),
        Throw::Compensation(activity) => compensation::throw(step, at, *activity),
        Throw::Conclusion => super::conclusion::enter(step, at),
        Throw::Cancel => compensation::cancel_transaction(step, at),
        Throw::Link(target) => {
            step.complete_visit(at)?;
            step.emit(Event::Moved { token: at.token, to: *target, flow: None })?;
            step.stir(at.scope());
            step.plan(at, Op::Arrive);
            Ok(Then::Wait)
        }
        Throw::Terminate(reach) => terminate(step, at, *reach).map(|()| Then::Wait),
    }
}

fn terminate<'a>(step: &mut Step<'a>, at: At<'a>, reach: Termination) -> Result<()> {
    let nearest = step.at(at.scope())?;
    let target = match reach {
        Termination::Scope => nearest,
        Termination::Family => step.at(crate::LocalId::ROOT)?,
        Termination::AllRounds => enclosing_rounds(step, nearest)?.unwrap_or(nearest),
    };
    step.cancel_children(at.scope(), Some(at.token), &Ending::Terminated)?;
    step.complete_visit(at)?;
    step.cancel_children(target.token, None, &Ending::Terminated)?;
    crate::approval::trail::cut(step, target.token)?;
    match target.is_whole() {
        true => repeat::finish(step, target),
        false if target.instance == at.instance => scope::complete(step, target, Ending::Terminated, at.index),
        false => step.complete_instance(target, Ending::Terminated, None),
    }
}

/// The nearest multi-instance activity around a token, which may be the call that started its instance.
fn enclosing_rounds<'a>(step: &Step<'a>, from: At<'a>) -> Result<Option<At<'a>>> {
    let mut outward = Some(from);
    while let Some(at) = outward {
        outward = step.above(at)?;
        if at.is_whole() && at.node.repeat.as_ref().is_some_and(|repeat| matches!(repeat.kind, RepeatKind::Each(_))) {
            return Ok(Some(at));
        }
    }
    Ok(None)
}
