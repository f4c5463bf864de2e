//! Ad-hoc process or subprocess: its steps are started on request, until its completion condition holds.

use agendum_expr::Variables;
use agendum_model::{AdHoc, Node, ScopeKind};

use super::scope;
use crate::step::{At, Op};
use crate::{Ending, Kind, Purpose, Result, Step};

fn ad_hoc(node: &Node) -> Option<&AdHoc> {
    match &node.scope()?.kind {
        ScopeKind::AdHoc(ad_hoc) => Some(ad_hoc),
        _ => None,
    }
}

fn require_open<'a>(step: &Step<'a>, at: At<'a>) -> Result<&'a AdHoc> {
    let is_inside = at.parent.is_none() || step.token(at.token)?.visit.is_some() && !at.is_whole();
    ad_hoc(at.node)
        .filter(|_| is_inside)
        .ok_or_else(|| step.wrong_state(at.token, "is not in an ad-hoc subprocess or a free flow"))
}

pub(crate) fn start<'a>(step: &mut Step<'a>, at: At<'a>, id: &str, locals: Variables) -> Result<()> {
    let ad_hoc = require_open(step, at)?;
    let entry = ad_hoc.entries.iter().find(|&&entry| at.definition[entry].id == id);
    let entry = entry.ok_or_else(|| step.wrong_state(at.token, "has no such step that can be started"))?;
    if ad_hoc.sequential && step.has_children(at.token) {
        return Err(step.wrong_state(at.token, "runs one step at a time, and one is running"));
    }
    let token = step.spawn(at.token, *entry, Purpose::Flow, at.token)?;
    locals.into_iter().try_for_each(|(name, value)| step.write(token.token, name, value))?;
    step.plan(token, Op::Arrive);
    Ok(())
}

pub(crate) fn complete<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    require_open(step, at)?;
    if step.has_children(at.token) {
        return Err(step.wrong_state(at.token, "still has steps running"));
    }
    scope::complete(step, at, Ending::Completed, at.index)
}

/// Ends the enclosing ad-hoc subprocess if leaving this node completes it, and says whether it did.
pub(crate) fn ends_with<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<bool> {
    let enclosing = at.node.parent.and_then(|parent| ad_hoc(&at.definition[parent]));
    let Some(AdHoc { completion: Some(completion), cancels_remaining, .. }) = enclosing else { return Ok(false) };
    let others_run = step.state.owned(at.scope(), Kind::Child).nth(1).is_some();
    if at.purpose != Purpose::Flow || !step.holds(at, completion)? || others_run && !cancels_remaining {
        return Ok(false);
    }
    step.end_token(at, Ending::Completed)?;
    step.cancel_children(at.scope(), None, &Ending::Interrupted)?;
    scope::complete(step, step.at(at.scope())?, Ending::Completed, at.index)?;
    Ok(true)
}
