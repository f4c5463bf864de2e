//! An operator's move of a steered token. It stays the same token, and takes no flow.

use agendum_model::chart::{Part, events::SUPERSTATE_ENTER};
use agendum_model::{NodeIx, phrase};

use super::{events, fork};
use crate::element::user_task;
use crate::repair::terrain::Terrain;
use crate::repair::{moving, unfit};
use crate::step::{At, Manner};
use crate::{Ending, Errand, Event, Kind, Mark, Purpose, Result, Step, Work};

/// Takes a token from its node, with what belongs to that visit. No event is fired.
pub(crate) fn lift<'a>(step: &mut Step<'a>, at: At<'a>, ending: &Ending) -> Result<()> {
    let inside: Vec<_> = fork::awaited(step, at.token).chain(step.state.owned(at.token, Kind::Callee)).collect();
    inside.into_iter().try_for_each(|token| moving::remove(step, step.at(token)?, ending, Manner::ByTheRules))?;
    crate::approval::abandon(step, at, ending)?;
    for task in step.owned(at.token, Kind::Task) {
        if Some(step.task(task)?.visit) == step.token(at.token)?.visit {
            step.drop_jobs(
                at.token,
                |work| matches!(work.errand(), Some(Errand::Ring(timer)) if timer.task == Some(task)),
            )?;
            user_task::close(step, task, ending.clone(), None, None)?;
        }
    }
    drop_timers(step, at, at.index)?;
    for job in
        step.jobs_where(at.token, |work| work.task().is_none() && !matches!(work.errand(), Some(Errand::Ring(_))))
    {
        if step.job(job)?.node == at.index {
            step.emit(Event::JobEnded { job, ending: Ending::Interrupted })?;
        }
    }
    fork::forget_arrivals(step, at.token)?;
    step.emit(Event::Lifted { token: at.token, ending: ending.clone() })
}

/// The timers that a node's own events have set, and that leaving it would have cancelled.
fn drop_timers(step: &mut Step<'_>, at: At<'_>, node: NodeIx) -> Result<()> {
    let is_its = |work: &Work| matches!(work.errand(), Some(Errand::Ring(timer)) if timer.source == Part::Node(node));
    step.drop_jobs(at.token, is_its)
}

/// Puts a lifted token before a node, which is the `target` or a fork around it.
pub(crate) fn put_down<'a>(step: &mut Step<'a>, at: At<'a>, node: NodeIx, target: NodeIx) -> Result<At<'a>> {
    let groups = |node| at.definition.outward(node).skip(1);
    for left in groups(at.index).filter(|&group| groups(target).all(|other| other != group)) {
        drop_timers(step, at, left)?;
    }
    step.emit(Event::Moved { token: at.token, to: node, flow: None })?;
    let entered: Vec<_> = groups(node).filter(|&group| groups(at.index).all(|other| other != group)).collect();
    let at = step.at(at.token)?;
    entered.into_iter().rev().try_for_each(|group| events::fire(step, at, Part::Node(group), SUPERSTATE_ENTER))?;
    Ok(at)
}

/// A new child before the first node of a path, named for the flow that would have led it there.
pub(crate) fn add_branch<'a>(
    step: &mut Step<'a>,
    parent: At<'a>,
    path: &[NodeIx],
    terrain: &Terrain,
) -> Result<At<'a>> {
    let node = path.first().copied().unwrap_or(parent.index);
    if parent.parent.is_none() {
        let id = &parent.on(node).node.id;
        return Err(unfit(phrase!(
            "one-token",
            "outside its forks this process has one token; move that one to `{id}`",
            id
        )));
    }
    let (before, flows) = (terrain.up_to(node), parent.node.outgoing.iter().map(|&flow| &parent.definition[flow]));
    let name = flows.filter(|flow| before.contains(flow.target)).find_map(|flow| flow.name.clone());
    let name = fork::unused_name(step, parent.token, name.unwrap_or_default())?;
    let child = step.spawn(parent.token, node, Purpose::Flow, parent.token)?;
    step.set_mark(child.token, Mark::Name, name).map(|()| child)
}
