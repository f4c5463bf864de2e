//! Parallel gateway: waits for all its incoming flows, and leaves by all its outgoing ones, whatever their conditions.

use std::collections::BTreeSet;

use agendum_model::Join;

use crate::step::{At, Exit, Then};
use crate::{Ending, Event, LocalId, Result, Step, Wait};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Then> {
    match partners(step, at)? {
        Some(partners) => fire(step, at, &partners),
        None => super::wait(step, at, Wait::Join),
    }
}

/// A token has waited at a join that may now have fewer flows.
pub(crate) fn look_again<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    let Some(partners) = partners(step, at)? else { return Ok(()) };
    step.require_active(at.instance)?;
    step.emit(Event::Waits { token: at.token, wait: None })?;
    let then = fire(step, at, &partners)?;
    step.go_on(at, then)
}

/// The tokens with which this one makes the gateway fire, if enough have come.
fn partners(step: &Step<'_>, at: At<'_>) -> Result<Option<Vec<LocalId>>> {
    let needed = at.node.incoming.len().saturating_sub(1);
    let mut partners = waiting_at(step, at);
    if partners.len() >= needed && at.rules().join == Join::EachFlow {
        let mut flows = BTreeSet::from([step.token(at.token)?.via]);
        partners.retain(|&token| step.token(token).is_ok_and(|token| flows.insert(token.via)));
    }
    partners.truncate(needed);
    Ok((partners.len() == needed).then_some(partners))
}

fn fire(step: &mut Step<'_>, at: At<'_>, partners: &[LocalId]) -> Result<Then> {
    absorb(step, at, partners)?;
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
