//! Timers, subscriptions and other jobs: those that go on, those that are dropped, and those that are new.

use std::mem::discriminant;

use agendum_model::{Definition, Node, NodeIx, NodeKind, Race, Timeout, Trigger};

use super::{Atlas, Migrated, plans};
use crate::step::At;
use crate::{Ending, Event, Kind, Purpose, Result, Step, Wait, Work, approval};

/// The events that a token on this node can have armed.
fn catchers(definition: &Definition, index: NodeIx) -> impl Iterator<Item = NodeIx> {
    let node = &definition[index];
    let is_race = matches!(node.kind, NodeKind::Race) && definition.rules.race == Race::AtGateway;
    let rivals = node.outgoing.iter().filter(move |_| is_race).map(|&flow| definition[flow].target);
    let own = matches!(node.kind, NodeKind::Catch(_) | NodeKind::Receive(_)).then_some(index);
    let starts = node.scope().into_iter().flat_map(|scope| &scope.event_starts);
    node.boundaries.iter().chain(starts).copied().chain(rivals).chain(own)
}

/// The same event, if it still waits for the same message or signal. A timer keeps its time.
fn same_catcher(atlas: &Atlas<'_>, old: NodeIx) -> Option<NodeIx> {
    let awaited = |node: &Node| match node.trigger()? {
        Trigger::Message(name) => Some((name.source().to_owned(), None)),
        Trigger::Signal(signal) => Some((signal.name.source().to_owned(), Some(discriminant(&signal.reach)))),
        _ => None,
    };
    atlas.node(old).filter(|&new| awaited(&atlas.old[old]) == awaited(&atlas.new[new]))
}

fn timeouts(node: &Node) -> &[Timeout] {
    node.policy.as_ref().map_or(&[], |policy| &policy.timeouts)
}

/// The second reminder stays the second reminder, whatever rules of other kinds come and go.
fn same_timeout(old: &Node, new: &Node, rule: u32) -> Option<u32> {
    let kind = discriminant(&timeouts(old).get(rule as usize)?.action);
    let is_of_kind = |timeout: &Timeout| discriminant(&timeout.action) == kind;
    let earlier = timeouts(old)[..rule as usize].iter().filter(|it| is_of_kind(it)).count();
    (0..).zip(timeouts(new)).filter(|(_, it)| is_of_kind(it)).nth(earlier).map(|(rule, _)| rule)
}

/// Notes the new places of a token's jobs and subscriptions, and drops those that have none. `to` is its new node.
pub(super) fn carry_over(
    step: &mut Step<'_>,
    atlas: &Atlas<'_>,
    at: At<'_>,
    to: NodeIx,
    event: &mut Migrated,
) -> Result<()> {
    let still_armed = |old| same_catcher(atlas, old).filter(|&new| catchers(atlas.new, to).any(|it| it == new));
    for subscription in step.owned(at.token, Kind::Subscription) {
        match still_armed(step.subscription(subscription)?.node) {
            Some(node) => event.nodes.push((subscription, node)),
            None => step.emit(Event::Unsubscribed { subscription })?,
        }
    }
    for id in step.owned(at.token, Kind::Job) {
        let job = step.job(id)?;
        let node = atlas.node(job.node).unwrap_or(to);
        let work = match job.work.clone() {
            Work::Timer(_) | Work::Deliver(..) if still_armed(job.node).is_none() => None,
            Work::Leave(Some(flows)) => Some(Work::Leave(flows.into_iter().map(|flow| atlas.way_out(flow)).collect())),
            Work::Deadline { task, rule, turn } => same_timeout(&atlas.old[job.node], &atlas.new[node], rule)
                .map(|rule| Work::Deadline { task, rule, turn }),
            Work::Errand(errand) => plans::same_errand(atlas, *errand, job.node)?.map(|it| Work::Errand(it.into())),
            work => Some(work),
        };
        match work {
            Some(work) => {
                event.nodes.push((id, node));
                event.work.extend((work != job.work).then_some((id, work)));
            }
            None => step.emit(Event::JobEnded { job: id, ending: Ending::Interrupted })?,
        }
    }
    Ok(())
}

/// Arms the events and timeouts that the token's node has only in the new version. `old` is the token as it was.
pub(super) fn arm_additions(step: &mut Step<'_>, atlas: &Atlas<'_>, old: At<'_>) -> Result<()> {
    let (at, token) = (step.at(old.token)?, step.token(old.token)?);
    let is_leaving = step
        .state
        .owned(at.token, Kind::Job)
        .any(|job| step.job(job).is_ok_and(|it| matches!(it.work, Work::Leave(_))));
    if is_leaving || token.wait == Some(Wait::Over) || token.visit.is_none() && at.parent.is_some() {
        return Ok(());
    }
    let known: Vec<_> = catchers(atlas.old, old.index).filter_map(|node| same_catcher(atlas, node)).collect();
    for event in catchers(atlas.new, at.index).filter(|node| !known.contains(node)).map(|node| at.on(node)) {
        let is_due = match event.node.kind {
            NodeKind::Boundary(_) => !at.is_round() && at.purpose != Purpose::Detour,
            NodeKind::Start(_) => !at.is_whole() && !is_interrupted(step, at),
            _ => !at.is_whole(),
        };
        if is_due {
            step.arm(event)?;
        }
    }
    let known: Vec<_> =
        (0..timeouts(old.node).len() as u32).filter_map(|rule| same_timeout(old.node, at.node, rule)).collect();
    for task in step.owned(at.token, Kind::Task) {
        if step.task(task)?.node == at.index {
            approval::arm_timeouts_where(step, at, task, |rule| !known.contains(&rule))?;
        }
    }
    Ok(())
}

/// Whether an event subprocess has taken over the scope.
pub(crate) fn is_interrupted(step: &Step<'_>, at: At<'_>) -> bool {
    let starts = at.node.scope().into_iter().flat_map(|scope| &scope.event_starts).map(|&start| &at.definition[start]);
    let mut interrupting = starts.filter(|start| matches!(&start.kind, NodeKind::Start(event) if event.interrupting));
    let runs = |node| {
        step.state.owned(at.token, Kind::Child).any(|child| step.token(child).is_ok_and(|it| Some(it.node) == node))
    };
    interrupting.any(|start| runs(start.parent))
}
