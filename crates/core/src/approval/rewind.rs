//! Taking a family back to a point on its trail: the one mechanism under returning, recalling and withdrawing.
//!
//! All that descends from the point is cancelled, and nothing else is touched. Joins that have fired since get back
//! the arrivals that did not come from there, and the scopes around the point are opened again if they have closed.

use std::collections::BTreeMap;

use agendum_model::{NodeIx, Phrase, phrase};

use super::trail::Waypoints;
use super::{not_now, outcome};
use crate::element::{compensation, scope};
use crate::step::{At, Op};
use crate::{Arrival, Ending, Event, Kind, LeftFrame, LocalId, Purpose, Result, Step, Wait, Waypoint, chart};

/// Where a token is put.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub within: LocalId,
    pub node: NodeIx,
    pub trail: Option<LocalId>,
}

/// A step on the trail, as a place to go back to.
pub(super) struct Point {
    pub landing: Landing,
    /// The waypoints from which the work to be undone descends.
    pub origins: Vec<LocalId>,
    /// The frame around the step that cannot be opened again in its middle, and so starts afresh.
    pub restarts: Option<LocalId>,
}

/// The frames that tokens hold, and those that have been left.
pub(super) struct Frames {
    live: BTreeMap<LocalId, LocalId>,
    left: BTreeMap<LocalId, (LocalId, LeftFrame)>,
}

impl Frames {
    pub fn of(step: &Step<'_>) -> Self {
        // A call and the instance that it started share a frame, and the later of the two is the one inside.
        let live = step.state.tables().tokens.iter().filter_map(|(&id, token)| Some((token.frame?, id))).collect();
        let left = step.standing_waypoints().filter_map(|(id, waypoint)| match waypoint {
            Waypoint::Frame(left) => Some((left.frame, (id, (**left).clone()))),
            _ => None,
        });
        Self { live, left: left.collect() }
    }

    pub fn holder(&self, frame: LocalId) -> Option<LocalId> {
        self.live.get(&frame).copied()
    }

    /// The frames that have been left around one, from itself outward, and then the token of the first that has not.
    /// `None` if one of them was cancelled.
    pub fn around(&self, mut frame: LocalId) -> Option<(Vec<&(LocalId, LeftFrame)>, LocalId)> {
        let mut closed = Vec::new();
        while !self.live.contains_key(&frame) {
            let left = self.left.get(&frame)?;
            closed.push(left);
            frame = left.1.within;
        }
        Some((closed, self.live[&frame]))
    }

    /// `None` if there is no way back to this answer's step.
    pub fn point(&self, step: &Step<'_>, answer: LocalId) -> Option<Point> {
        let (_, answer) = step.answer(answer)?;
        let (closed, holder) = self.around(answer.within)?;
        if let Some((id, left)) = closed.iter().rfind(|(_, left)| !left.can_reopen) {
            let landing = Landing { within: left.within, node: left.node, trail: left.entry };
            return Some(Point { landing, origins: vec![*id], restarts: Some(*id) });
        }
        if closed.is_empty() && step.token(holder).ok()?.wait == Some(Wait::Rounds) {
            return None;
        }
        let of_step = |id: &LocalId| matches!(step.state.tables().trail.get(id), Some(Waypoint::Answer(it)) if it.visit == answer.visit);
        let origins: Vec<_> = step.state.tables().trail.iter().map(|(&id, _)| id).filter(of_step).collect();
        let causes = origins.iter().filter_map(|id| step.state.tables().trail.get(id)).flat_map(Waypoint::causes);
        let trail = causes.filter(|cause| !of_step(cause)).min();
        Some(Point { landing: Landing { within: answer.within, node: answer.node, trail }, origins, restarts: None })
    }
}

/// What going back undoes.
pub(super) struct Rewind {
    /// The waypoints that descend from the points, with their origins. Without any, it goes back to the beginning.
    pub undone: Option<Waypoints>,
    /// The waypoints that no longer count afterwards.
    pub superseded: Waypoints,
    pub frames: Frames,
}

impl Rewind {
    pub fn to_beginning(step: &Step<'_>) -> Self {
        Self {
            undone: None,
            superseded: step.standing_waypoints().map(|(id, _)| id).collect(),
            frames: Frames::of(step),
        }
    }

    pub fn to(step: &Step<'_>, frames: Frames, points: &[Point]) -> Self {
        let mut undone = step.since(points.iter().flat_map(|point| point.origins.iter().copied()));
        for point in points {
            undone.extend(step.before(point.restarts).difference(&step.before(point.landing.trail)));
        }
        let superseded = undone.iter().copied().filter(|&id| step.standing(id).is_some()).collect();
        Self { undone: Some(undone), superseded, frames }
    }

    pub fn undoes(&self, trail: Option<LocalId>) -> bool {
        self.undone.as_ref().is_none_or(|undone| trail.is_some_and(|trail| undone.contains(&trail)))
    }

    pub fn require_reversible(&self, step: &Step<'_>) -> Result<()> {
        let barrier = self.superseded.iter().find_map(|&id| match step.standing(id)? {
            Waypoint::Work { node, irreversible: true, .. } => Some(Phrase::quoted(node)),
            _ => None,
        });
        let anywhere = self.undone.is_none() && step.instance(LocalId::ROOT)?.is_irreversible;
        match barrier.or(anywhere.then(|| phrase!("some-step", "a step"))) {
            Some(node) => Err(not_now(phrase!("irreversible", "{node} has been done, and cannot be undone", node))),
            None => Ok(()),
        }
    }

    /// Every token that descends from the points, inner ones too. Compensation that is under way runs on.
    pub fn tokens(&self, step: &Step<'_>) -> Vec<LocalId> {
        let tables = step.state.tables();
        let is_undone = |id: &LocalId, token: &crate::Token| match (token.purpose, tables.summonses.get(id)) {
            (Purpose::Compensate | Purpose::Revisit, _) => false,
            (Purpose::Detour, Some(summons)) => self.undoes(summons.pause.as_ref().and_then(|pause| pause.target)),
            _ => self.undoes(token.trail),
        };
        let is_compensating = |id| {
            step.state.lineage(id).any(|id| {
                step.token(id).is_ok_and(|token| matches!(token.purpose, Purpose::Compensate | Purpose::Revisit))
            })
        };
        let undone = tables.tokens.iter().filter(|&(id, token)| *id != LocalId::ROOT && is_undone(id, token));
        undone.map(|(&id, _)| id).filter(|&id| !is_compensating(id)).collect()
    }

    /// Cancels and compensates, and restores the joins. Tokens are then put down with [`Self::land`].
    pub fn carry_out(&mut self, step: &mut Step<'_>) -> Result<()> {
        let arrivals = self.lost_arrivals(step);
        let tokens = self.tokens(step);
        compensation::undo_since(step, &tokens, |deed| self.undoes(deed.trail))?;
        // Oldest first, so that an outer token takes those inside it along.
        for token in tokens {
            if step.is_alive(token) {
                step.cancel(token, &Ending::Returned)?;
            }
        }
        self.frames.live.retain(|_, token| step.is_alive(*token));
        if !self.superseded.is_empty() {
            step.emit(Event::Superseded { waypoints: self.superseded.iter().copied().collect() })?;
        }
        outcome::set_verdict(step, LocalId::ROOT, None)?;
        if self.undone.is_none() {
            let root = step.at(LocalId::ROOT)?;
            step.disarm(root.token)?;
            scope::arm_event_starts(step, root)?;
        }
        for (within, node, Arrival { via, trail }) in arrivals {
            let at = self.land(step, Landing { within, node, trail }, Purpose::Flow)?;
            step.emit(Event::Moved { token: at.token, to: node, flow: via })?;
            step.emit(Event::Entered { token: at.token, visit: step.state.next_id() })?;
            step.emit(Event::Waits { token: at.token, wait: Some(Wait::Join) })?;
        }
        Ok(())
    }

    /// The tokens that joins took in beside the undone ones. Nothing will bring them again.
    fn lost_arrivals(&self, step: &Step<'_>) -> Vec<(LocalId, NodeIx, Arrival)> {
        let mut lost = Vec::new();
        for &id in &self.superseded {
            if let Some(&Waypoint::Join { within, node, ref arrivals }) = step.standing(id)
                && self.frames.around(within).is_some_and(|(closed, _)| closed.iter().all(|(_, left)| left.can_reopen))
            {
                let others = arrivals.iter().filter(|arrival| !self.undoes(arrival.trail));
                lost.extend(others.map(|&arrival| (within, node, arrival)));
            }
        }
        lost
    }

    /// Puts down a token, which has not entered its node yet.
    pub fn land<'a>(&mut self, step: &mut Step<'a>, landing: Landing, purpose: Purpose) -> Result<At<'a>> {
        let parent = self.reopen(step, landing.within)?;
        put(step, parent, landing, purpose)
    }

    /// The token that holds a frame, made anew if the frame has been left.
    pub fn reopen(&mut self, step: &mut Step<'_>, frame: LocalId) -> Result<LocalId> {
        if let Some(token) = self.frames.holder(frame) {
            return Ok(token);
        }
        let (_, left) = self
            .frames
            .left
            .get(&frame)
            .cloned()
            .ok_or_else(|| not_now(phrase!("scope-cancelled", "the step's scope has been cancelled")))?;
        let at = self.land(step, Landing { within: left.within, node: left.node, trail: left.entry }, Purpose::Flow)?;
        let (token, visit) = (at.token, step.state.next_id());
        if !at.is_steered() {
            step.emit(if at.is_whole() {
                Event::RoundsBegan { token, visit }
            } else {
                Event::Entered { token, visit }
            })?;
        }
        step.emit(Event::Framed { token, frame, gathered: Some(left.inner) })?;
        left.locals
            .into_iter()
            .try_for_each(|(name, value)| step.emit(Event::VariableSet { owner: token, name, value }))?;
        step.arm_boundaries(at)?;
        if !at.is_whole() {
            scope::arm_event_starts(step, at)?;
        }
        self.frames.live.insert(frame, token);
        Ok(token)
    }
}

pub(super) fn put<'a>(step: &mut Step<'a>, parent: LocalId, landing: Landing, purpose: Purpose) -> Result<At<'a>> {
    let id = step.state.next_id();
    step.emit(Event::TokenCreated { id, parent, node: landing.node, purpose, trail: landing.trail })?;
    // An inclusive join may have been about to give up on this branch.
    step.stir(parent);
    step.at(id)
}

/// Has a token that was put down enter its node.
pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    if at.index == NodeIx::PROCESS {
        step.emit(Event::Entered { token: at.token, visit: step.state.next_id() })?;
        return super::take_over(step, at).map(drop);
    }
    if at.is_steered() {
        return chart::enter_anew(step, at);
    }
    step.plan(at, Op::Arrive);
    Ok(())
}

/// The instance whose definition a landing's node belongs to.
pub(super) fn instance_of(step: &Step<'_>, frames: &Frames, landing: Landing) -> Option<LocalId> {
    Some(step.token(frames.around(landing.within)?.1).ok()?.instance)
}

pub(super) fn has_tasks(step: &Step<'_>, token: LocalId) -> bool {
    step.state.owned(token, Kind::Task).next().is_some()
}
