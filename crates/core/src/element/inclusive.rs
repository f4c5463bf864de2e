//! Inclusive gateway: fires once no other token of its scope can still come, and leaves by every flow that is open.

use agendum_model::{NodeIx, NodeKind, NodeSet};

use super::conclusion::{conclude, is_conclusion};
use super::parallel::{absorb, waiting_at};
use crate::step::{At, Then};
use crate::{Event, Kind, LocalId, Purpose, Result, Step, Wait};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>, upstream: &NodeSet) -> Result<Then> {
    match join(step, at, upstream)? {
        true => Ok(Then::LEAVE),
        false => super::wait(step, at, Wait::Join),
    }
}

/// The token that a join of this scope waited for may have ended, or gone another way.
pub(crate) fn look_again(step: &mut Step<'_>, scope: LocalId) -> Result<()> {
    let mut joins: Vec<_> = step.state.arrivals(scope, NodeIx::PROCESS).collect();
    joins.dedup_by_key(|(join, _)| *join);
    if let Some(end) = joins.iter().filter_map(|&(_, token)| step.at(token).ok()).find(|&at| is_conclusion(at)) {
        return conclude(step, end);
    }
    for (_, token) in joins {
        let at = step.at(token)?;
        if let NodeKind::Inclusive(upstream) = &at.node.kind
            && join(step, at, upstream)?
        {
            step.emit(Event::Waits { token, wait: None })?;
            // What follows stirs the scope again, if another join still waits.
            step.stir(scope);
            return step.go_on(at, Then::LEAVE);
        }
    }
    Ok(())
}

/// Absorbs the tokens that wait here if the gateway can fire, and says whether it can.
fn join<'a>(step: &mut Step<'a>, at: At<'a>, upstream: &NodeSet) -> Result<bool> {
    let partners = waiting_at(step, at);
    let is_full = at.rules().inclusive_join_counts && partners.len() + 1 >= at.node.incoming.len();
    let can_still_come = |id: LocalId| {
        step.token(id).is_ok_and(|token| match token.node == at.index {
            true => token.visit.is_none() && token.via.is_some_and(|flow| at.definition[flow].target == at.index),
            false => token.purpose == Purpose::Flow && upstream.contains(token.node),
        })
    };
    let is_split = at.node.incoming.len() <= 1 && partners.is_empty();
    if !is_full && !is_split && step.state.owned(at.scope(), Kind::Child).any(can_still_come) {
        return Ok(false);
    }
    absorb(step, at, &partners)?;
    Ok(true)
}
