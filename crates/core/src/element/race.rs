//! Event-based gateway: waits for all the events that follow it; the first to come wins.

use agendum_model::{FlowIx, NodeIx, NodeKind, Race};

use super::condition;
use crate::step::{At, Exit, Then};
use crate::{Ending, Kind, Result, Step};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Then> {
    if at.rules().race == Race::AtEvents {
        return Ok(Then::Leave(Exit::By(at.node.outgoing.as_slice().into())));
    }
    let rivals = || at.node.outgoing.iter().map(|&flow| (flow, at.on(at.definition[flow].target)));
    for (flow, rival) in rivals() {
        if condition::holds_on_entry(step, rival)? {
            return Ok(Then::Leave(Exit::by(flow)));
        }
    }
    rivals().try_for_each(|(_, rival)| step.arm(rival))?;
    Ok(Then::Wait)
}

/// An event has come for the token that waits at the gateway.
pub(crate) fn decide<'a>(step: &mut Step<'a>, gateway: At<'a>, winner: NodeIx) -> Result<()> {
    step.disarm(gateway.token)?;
    let flow = gateway.node.outgoing.iter().find(|&&flow| gateway.definition[flow].target == winner);
    let flow = flow.ok_or_else(|| gateway.invalid("the event that came does not follow this gateway"))?;
    step.finish_visit(gateway, Exit::by(*flow))
}

/// A token that waited at the gateway has had its event already.
pub(super) fn was_won_by(step: &Step<'_>, at: At<'_>) -> Result<bool> {
    Ok(at.rules().race == Race::AtGateway && lane(step, at)?.is_some())
}

/// An event has come for a token that waits at it: one token of each rival event loses.
pub(crate) fn cancel_rivals(step: &mut Step<'_>, winner: At<'_>) -> Result<()> {
    let Some(won) = lane(step, winner)?.filter(|_| winner.rules().race == Race::AtEvents) else { return Ok(()) };
    for &flow in winner.definition[winner.definition[won].source].outgoing.iter().filter(|&&flow| flow != won) {
        let came_by_it = |&id: &_| step.token(id).is_ok_and(|token| token.via == Some(flow));
        let rival = step.state.owned(winner.scope(), Kind::Child).find(came_by_it);
        rival.map_or(Ok(()), |rival| step.cancel(rival, &Ending::Interrupted))?;
    }
    Ok(())
}

/// The flow by which the token came, if that leaves such a gateway.
fn lane(step: &Step<'_>, at: At<'_>) -> Result<Option<FlowIx>> {
    let via = step.token(at.token)?.via;
    Ok(via.filter(|&flow| matches!(at.definition[at.definition[flow].source].kind, NodeKind::Race)))
}
