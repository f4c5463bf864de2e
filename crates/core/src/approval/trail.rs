//! Marking the trail as tokens move, and walking along it.

use std::collections::{BTreeMap, BTreeSet};

use agendum_model::NodeIx;

use crate::step::At;
use crate::{Answer, Arrival, Event, Kind, LeftFrame, LocalId, Purpose, Result, Step, Waypoint};

pub(crate) type Waypoints = BTreeSet<LocalId>;

/// An answer with its id.
pub(super) type Given<'s> = (LocalId, &'s Answer);

fn mark(step: &mut Step<'_>, token: Option<LocalId>, waypoint: Waypoint) -> Result<()> {
    step.emit(Event::Passed { id: step.state.next_id(), waypoint: Box::new(waypoint), token })
}

/// A join is about to take these partners into the survivor.
pub(crate) fn join(step: &mut Step<'_>, survivor: At<'_>, partners: &[LocalId]) -> Result<()> {
    let own = step.token(survivor.token)?.trail;
    if partners.iter().all(|&partner| step.token(partner).is_ok_and(|token| token.trail == own)) {
        return Ok(());
    }
    let tokens = [survivor.token].into_iter().chain(partners.iter().copied());
    let arrivals = tokens.map(|id| step.token(id).map(|token| Arrival { via: token.via, trail: token.trail }));
    let (within, arrivals) = (frame_around(step, survivor), arrivals.collect::<Result<_>>()?);
    mark(step, Some(survivor.token), Waypoint::Join { within, node: survivor.index, arrivals })
}

/// The token is about to leave a node that had tokens inside, and goes on with their trails.
pub(crate) fn leave_frame(step: &mut Step<'_>, at: At<'_>) -> Result<()> {
    let token = step.token(at.token)?;
    let (Some(frame), Some(inner)) = (token.frame, token.gathered) else { return Ok(()) };
    let can_reopen = at.is_steered_fork() || at.node.scope().is_some() && !at.is_whole() && !at.is_round();
    let (within, locals) = (frame_around(step, at), step.held_locals(at.token));
    let left = LeftFrame { frame, within, node: at.index, entry: token.trail, inner, can_reopen, locals };
    mark(step, Some(at.token), Waypoint::Frame(Box::new(left)))
}

/// The work inside a scope was cut short, so nobody can go back to the parts of it that had ended.
pub(crate) fn cut(step: &mut Step<'_>, scope: LocalId) -> Result<()> {
    let token = step.token(scope)?;
    match (token.frame, token.gathered) {
        (Some(frame), Some(_)) => step.emit(Event::Framed { token: scope, frame, gathered: None }),
        _ => Ok(()),
    }
}

/// The token has done something outside the engine, or has passed a node that the policy calls irreversible.
pub(crate) fn work(step: &mut Step<'_>, at: At<'_>) -> Result<()> {
    let irreversible = super::policy(at).irreversible;
    if irreversible && at.definition[at.index].parent.is_some() && !step.instance(LocalId::ROOT)?.is_irreversible {
        step.emit(Event::InstanceChanged { instance: LocalId::ROOT, change: crate::InstanceChange::Irreversible })?;
    }
    let Some(after) = step.token(at.token)?.trail else { return Ok(()) };
    // One mark says all there is to say of a run of such steps.
    if !irreversible && matches!(step.state.tables().trail.get(&after), Some(Waypoint::Work { .. })) {
        return Ok(());
    }
    mark(step, Some(at.token), Waypoint::Work { after, node: at.node.label().clone(), irreversible })
}

/// The rounds that still run of a repeated task are about to be cancelled.
pub(crate) fn spare_rounds(step: &mut Step<'_>, whole: At<'_>) -> Result<()> {
    let describe = |id| {
        let Purpose::Round(index) = step.token(id).ok()?.purpose else { return None };
        let task = step.state.owned(id, Kind::Task).next().and_then(|task| step.task(task).ok());
        Some((index, task.and_then(|task| task.holder().cloned())))
    };
    let rounds: Vec<_> = step.state.owned(whole.token, Kind::Child).filter_map(describe).collect();
    let token = step.token(whole.token)?;
    match token.frame.filter(|_| token.gathered.is_some() && !rounds.is_empty()) {
        Some(within) => mark(step, None, Waypoint::Spared { within, rounds }),
        None => Ok(()),
    }
}

fn frame_around(step: &Step<'_>, at: At<'_>) -> LocalId {
    step.state.frame_around(at.token).unwrap_or(at.instance)
}

impl Step<'_> {
    /// A waypoint that has not been superseded.
    pub(super) fn standing(&self, id: LocalId) -> Option<&Waypoint> {
        let tables = self.state.tables();
        tables.trail.get(&id).filter(|_| !tables.superseded.contains(&id))
    }

    pub(super) fn standing_waypoints(&self) -> impl DoubleEndedIterator<Item = (LocalId, &Waypoint)> {
        self.state.tables().trail.iter().filter_map(|(&id, _)| Some((id, self.standing(id)?)))
    }

    pub(super) fn answer(&self, id: LocalId) -> Option<Given<'_>> {
        if let Waypoint::Answer(answer) = self.standing(id)? { Some((id, answer)) } else { None }
    }

    pub(super) fn standing_answers(&self) -> impl DoubleEndedIterator<Item = Given<'_>> {
        self.state.tables().trail.iter().filter_map(|(&id, _)| self.answer(id))
    }

    /// These waypoints and all that led to them.
    pub(super) fn before(&self, heads: impl IntoIterator<Item = LocalId>) -> Waypoints {
        reach(heads, |id| self.state.tables().trail.get(&id).map(Waypoint::causes).unwrap_or_default())
    }

    /// These waypoints and all that they led to.
    pub(super) fn since(&self, origins: impl IntoIterator<Item = LocalId>) -> Waypoints {
        let mut effects = BTreeMap::<_, Vec<_>>::new();
        for (&id, waypoint) in self.state.tables().trail.iter() {
            waypoint.causes().into_iter().for_each(|cause| effects.entry(cause).or_default().push(id));
        }
        reach(origins, |id| effects.remove(&id).unwrap_or_default())
    }

    /// The answers on a trail that still stand, oldest task first.
    pub(super) fn answers_before(&self, head: Option<LocalId>) -> Vec<Given<'_>> {
        self.before(head).into_iter().filter_map(|id| self.answer(id)).collect()
    }

    /// One answer of each step on a trail that no later step follows: after a join, one for each branch. The step at
    /// `own`, an instance and a node, is passed over.
    pub(super) fn latest_steps(&self, head: Option<LocalId>, own: Option<(LocalId, NodeIx)>) -> Vec<Given<'_>> {
        let mut answers = self.answers_before(head);
        answers.retain(|(_, answer)| Some((answer.instance, answer.node)) != own);
        let is_first_of_step = |answer: &Answer| {
            answer.after.and_then(|id| self.answer(id)).is_none_or(|(_, it)| it.visit != answer.visit)
        };
        let earlier = self.before(
            answers.iter().filter(|(_, answer)| is_first_of_step(answer)).filter_map(|(_, answer)| answer.after),
        );
        let followed: BTreeSet<_> = earlier.into_iter().filter_map(|id| Some(self.answer(id)?.1.visit)).collect();
        let latest = answers.into_iter().filter(|(_, answer)| !followed.contains(&answer.visit));
        latest.map(|given| (given.1.visit, given)).collect::<BTreeMap<_, _>>().into_values().collect()
    }
}

fn reach(from: impl IntoIterator<Item = LocalId>, mut next: impl FnMut(LocalId) -> Vec<LocalId>) -> Waypoints {
    let (mut reached, mut unvisited) = (Waypoints::new(), Vec::from_iter(from));
    while let Some(id) = unvisited.pop() {
        if reached.insert(id) {
            unvisited.extend(next(id));
        }
    }
    reached
}
