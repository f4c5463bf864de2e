//! An end that speaks for its whole scope. It waits until the other tokens have come to rest, and then judges them.

use agendum_model::{NodeIx, NodeKind, Throw};

use super::parallel::absorb;
use crate::step::{At, Then};
use crate::{Ending, Event, Kind, LocalId, Result, Step, Wait};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Then> {
    if step.state.owned(at.scope(), Kind::Child).nth(1).is_none() {
        return Ok(Then::LEAVE);
    }
    let then = super::wait(step, at, Wait::Join)?;
    step.stir(at.scope());
    Ok(then)
}

/// Ends the scope if one of its tokens waits at such an end, and says whether one does.
pub(super) fn is_reached(step: &mut Step<'_>, scope: LocalId) -> Result<bool> {
    let mut waiting = step.state.arrivals(scope, NodeIx::PROCESS).filter_map(|(_, token)| step.at(token).ok());
    let Some(end) = waiting.find(|at| is_conclusion(*at)) else { return Ok(false) };
    drop(waiting);
    for token in step.owned(scope, Kind::Child).into_iter().filter(|&token| token != end.token) {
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
    step.go_on(end, Then::LEAVE).map(|()| true)
}

fn is_conclusion(at: At<'_>) -> bool {
    matches!(at.node.kind, NodeKind::Throw(Throw::Conclusion))
}
