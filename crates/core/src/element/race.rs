//! Event-based gateway: waits for all the events that follow it; the first to come wins.

use agendum_model::{NodeIx, NodeKind};

use super::condition;
use crate::step::{At, Exit, Then};
use crate::{Result, Step};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Then> {
    let rivals = || at.node.outgoing.iter().map(|&flow| (flow, at.on(at.definition[flow].target)));
    for (flow, rival) in rivals() {
        if condition::holds_on_entry(step, rival)? {
            return Ok(Then::Leave(Exit::by(flow)));
        }
    }
    rivals().try_for_each(|(_, rival)| step.arm(rival))?;
    Ok(Then::Wait)
}

pub(crate) fn decide<'a>(step: &mut Step<'a>, gateway: At<'a>, winner: NodeIx) -> Result<()> {
    step.disarm(gateway.token)?;
    let flow = gateway.node.outgoing.iter().find(|&&flow| gateway.definition[flow].target == winner);
    let flow = flow.ok_or_else(|| gateway.invalid("the event that came does not follow this gateway"))?;
    step.finish_visit(gateway, Exit::by(*flow))
}

/// A token that comes from such a gateway has had its event already.
pub(super) fn was_won_by(step: &Step<'_>, at: At<'_>) -> Result<bool> {
    let source = step.token(at.token)?.via.map(|flow| &at.definition[at.definition[flow].source]);
    Ok(source.is_some_and(|source| matches!(source.kind, NodeKind::Race)))
}
