//! Parallel gateway: waits for all its incoming flows, and leaves by all its outgoing ones, whatever their conditions.

use std::collections::BTreeSet;

use agendum_model::Join;

use crate::step::{At, Exit, Then};
use crate::{Ending, Event, LocalId, Result, Step, Wait};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Then> {
    let needed = at.node.incoming.len().saturating_sub(1);
    let mut partners = waiting_at(step, at);
    if partners.len() >= needed && at.rules().join == Join::EachFlow {
        let mut flows = BTreeSet::from([step.token(at.token)?.via]);
        partners.retain(|&token| step.token(token).is_ok_and(|token| flows.insert(token.via)));
    }
    if partners.len() < needed {
        return super::wait(step, at, Wait::Join);
    }
    absorb(step, at, &partners[..needed])?;
    Ok(Then::Leave(Exit::By(at.node.outgoing.as_slice().into())))
}

/// The other tokens of the same scope that wait at this join, oldest first.
pub(super) fn waiting_at(step: &Step<'_>, at: At<'_>) -> Vec<LocalId> {
    let here = step.state.arrivals(at.scope(), at.index).take_while(|&(join, _)| join == at.index);
    here.map(|(_, token)| token).filter(|&token| token != at.token).collect()
}

/// Ends the partners, whose trails the surviving token takes on.
pub(super) fn absorb(step: &mut Step<'_>, survivor: At<'_>, partners: &[LocalId]) -> Result<()> {
    crate::approval::trail::join(step, survivor, partners)?;
    partners.iter().try_for_each(|&token| {
        if survivor.rules().join_ends_each_arrival {
            step.run_end_listeners(step.at(token)?)?;
        }
        step.emit(Event::Left { token })?;
        step.emit(Event::TokenEnded { token, ending: Ending::Completed, into: None })
    })
}
