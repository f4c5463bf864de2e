//! An end that speaks for its whole scope. It waits until the other tokens have come to rest, and then judges them.

use agendum_model::{NodeKind, Throw};

use super::parallel::absorb;
use crate::step::{At, Then};
use crate::{Ending, Event, Kind, Result, Step, Wait};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Then> {
    if step.state.owned(at.scope(), Kind::Child).nth(1).is_none() {
        return Ok(Then::LEAVE);
    }
    let then = super::wait(step, at, Wait::Join)?;
    step.stir(at.scope());
    Ok(then)
}

/// The token has waited at its end, and nothing else moves.
pub(super) fn conclude<'a>(step: &mut Step<'a>, end: At<'a>) -> Result<()> {
    for token in step.owned(end.scope(), Kind::Child).into_iter().filter(|&token| token != end.token) {
        let other = step.at(token)?;
        let is_advisory = matches!(&other.node.kind, NodeKind::User(task) if task.advisory);
        if is_conclusion(other) {
            absorb(step, end, &[token])?;
        } else if is_advisory || step.token(token)?.wait == Some(Wait::Join) {
            step.cancel(token, &Ending::Interrupted)?;
        } else {
            let open = &other.node.id;
            return Err(
                end.invalid(format!("the process cannot end while \"{open}\" is open; join the branches first"))
            );
        }
    }
    step.emit(Event::Waits { token: end.token, wait: None })?;
    step.go_on(end, Then::LEAVE)
}

pub(super) fn is_conclusion(at: At<'_>) -> bool {
    matches!(at.node.kind, NodeKind::Throw(Throw::Conclusion))
}
