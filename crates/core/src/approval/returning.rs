//! Returning work to an earlier step.

use std::collections::BTreeMap;

use agendum_expr::Text;
use agendum_model::{Mode, NodeIx, Phrase, Resubmission, phrase};

use super::rewind::{self, Frames, Landing, Point, Rewind};
use super::{Act, Note, Target, continuation, not_now, policy, starter};
use crate::step::At;
use crate::{Error, Event, Kind, LocalId, Purpose, Result, SeatStatus, Step, Summons};

/// A return that is legal.
pub(super) struct Route {
    pub rewind: Rewind,
    pub stops: Vec<Stop>,
}

pub(super) struct Stop {
    pub landing: Landing,
    /// Without one, the starter's step is supplied at the start event.
    pub answer: Option<LocalId>,
    pub people: Vec<Text>,
    pub node: Text,
    /// It is a call or a repeated activity that has the step inside, and starts afresh.
    pub restarts: bool,
}

impl Route {
    pub fn to_beginning(step: &Step<'_>) -> Result<Self> {
        let (root, instance) = (step.at(LocalId::ROOT)?, step.instance(LocalId::ROOT)?);
        let starter =
            instance.starter.clone().ok_or_else(|| not_now(phrase!("no-starter", "nobody started this instance")))?;
        // Where the first node is more than a start, the starter's step comes before it.
        let node = Some(instance.start_node).filter(|&start| starter::is_a_mere_start(root.on(start)));
        let landing = Landing { within: LocalId::ROOT, node: node.unwrap_or(NodeIx::PROCESS), trail: None };
        let stop = Stop {
            landing,
            answer: None,
            people: vec![starter],
            node: root.definition[landing.node].id.clone(),
            restarts: false,
        };
        Ok(Self { rewind: Rewind::to_beginning(step), stops: vec![stop] })
    }

    pub fn to_answers(step: &Step<'_>, answers: &[LocalId]) -> Result<Self> {
        let frames = Frames::of(step);
        let (mut points, mut stops): (Vec<Point>, _) = (Vec::new(), Vec::new());
        for &id in answers {
            let point = frames
                .point(step, id)
                .ok_or_else(|| not_now(phrase!("scope-cancelled", "the step's scope has been cancelled")))?;
            if point.restarts.is_none() || points.iter().all(|other| other.restarts != point.restarts) {
                stops.push(stop(step, &frames, id, &point)?);
                points.push(point);
            }
        }
        Ok(Self { rewind: Rewind::to(step, frames, &points), stops })
    }

    /// Undoes the work, and opens the steps returned to.
    pub fn replay(mut self, step: &mut Step<'_>) -> Result<()> {
        self.rewind.carry_out(step)?;
        for Stop { landing, people, .. } in self.stops {
            let at = self.rewind.land(step, landing, Purpose::Flow)?;
            summon(step, at, Summons { people, is_return: true, ..Summons::default() })?;
        }
        Ok(())
    }
}

pub(super) fn summon<'a>(step: &mut Step<'a>, at: At<'a>, summons: Summons) -> Result<()> {
    step.emit(Event::Summoned { token: at.token, summons: Box::new(summons) })?;
    rewind::enter(step, at)
}

fn stop(step: &Step<'_>, frames: &Frames, answer: LocalId, point: &Point) -> Result<Stop> {
    let instance = rewind::instance_of(step, frames, point.landing).unwrap_or_default();
    let at = step.at(instance)?.on(point.landing.node);
    let is_afresh = point.restarts.is_some() || policy(at).resolve_afresh && !starter::is_own_step(at);
    let people = if is_afresh { Vec::new() } else { those_who_acted(step, answer) };
    let people = super::approvers::active(step, people)?;
    Ok(Stop {
        landing: point.landing,
        answer: Some(answer),
        people,
        node: at.node.id.clone(),
        restarts: point.restarts.is_some(),
    })
}

/// Where several decide together, all the step's own seats are filled anew.
pub(super) fn those_who_acted(step: &Step<'_>, id: LocalId) -> Vec<Text> {
    let Some((_, answer)) = step.answer(id) else { return Vec::new() };
    let Some(mut ballot) = answer.seat.and_then(|seat| step.seat(seat).ok()).map(|seat| seat.ballot) else {
        return answer.person().into_iter().cloned().collect();
    };
    while let Some((seat, _)) = step.ballot(ballot).ok().and_then(|ballot| ballot.serves) {
        ballot = step.seat(seat).map_or(seat, |seat| seat.ballot);
    }
    let is_any = step.ballot(ballot).is_ok_and(|ballot| ballot.rule.mode == Mode::Any);
    let seats = step.state.owned(ballot, Kind::Seat).filter_map(|seat| step.seat(seat).ok());
    let own = seats.filter(|seat| match seat.status {
        SeatStatus::Answered(_) => is_any || seat.added_by.is_none(),
        SeatStatus::Removed => false,
        _ => !is_any && seat.added_by.is_none(),
    });
    own.filter_map(|seat| seat.holder.clone()).collect()
}

/// The latest answer at each node on the token's trail that it may go back to, latest first.
fn earlier_steps<'a>(step: &Step<'a>, at: At<'a>) -> Result<Vec<(LocalId, At<'a>)>> {
    let mut latest = BTreeMap::<(LocalId, NodeIx), LocalId>::new();
    latest
        .extend(step.answers_before(step.token(at.token)?.trail).iter().map(|(id, it)| ((it.instance, it.node), *id)));
    latest.remove(&(at.instance, at.index));
    let (frames, mut steps) = (Frames::of(step), Vec::new());
    for id in latest.into_values() {
        if let Some(point) = frames.point(step, id)
            && let Some(instance) = rewind::instance_of(step, &frames, point.landing)
            && may_leave_for(step, at, instance)?
        {
            steps.push((id, step.at(instance)?.on(point.landing.node)));
        }
    }
    steps.sort_by_key(|(id, _)| std::cmp::Reverse(*id));
    Ok(steps)
}

/// A called process returns to its caller's steps only if the call allows it.
fn may_leave_for<'a>(step: &Step<'a>, from: At<'a>, instance: LocalId) -> Result<bool> {
    let mut root = step.at(from.instance)?;
    while root.instance != instance {
        match step.above(root)?.filter(|&call| policy(call).returnable) {
            Some(call) => root = step.at(call.instance)?,
            None => return Ok(false),
        }
    }
    Ok(true)
}

/// The way back from a token to a target, if there is one.
pub(super) fn route<'a>(step: &Step<'a>, at: At<'a>, target: &Target) -> Result<Route> {
    let is_compensating =
        |id| step.token(id).is_ok_and(|token| matches!(token.purpose, Purpose::Compensate | Purpose::Revisit));
    if step.state.lineage(at.token).any(is_compensating)
        || starter::is_own_step(at) && step.token(at.token)?.trail.is_none()
    {
        return Err(not_now(phrase!("no-earlier-step", "there is no step before this one")));
    }
    let steps = earlier_steps(step, at)?;
    let latest = |is_meant: &dyn Fn(At<'_>) -> bool| {
        steps.iter().filter(|(_, at)| is_meant(*at)).map(|(id, _)| *id).take(1).collect()
    };
    let answers: Vec<_> = match target {
        Target::Node(node) => latest(&|at| at.node.id == *node),
        Target::Starter => latest(&|at| at.instance == LocalId::ROOT && starter::is_own_step(at)),
        Target::Previous => previous(step, at)?,
    };
    let route = match target {
        _ if !answers.is_empty() => Route::to_answers(step, &answers)?,
        Target::Starter | Target::Previous if may_leave_for(step, at, LocalId::ROOT)? && !starter::is_own_step(at) => {
            Route::to_beginning(step)?
        }
        _ => {
            return Err(not_now(phrase!(
                "not-on-the-way",
                "`{target}` is not on the way that led here",
                target = target.name()
            )));
        }
    };
    route.rewind.require_reversible(step).map(|()| route)
}

fn previous<'a>(step: &Step<'a>, at: At<'a>) -> Result<Vec<LocalId>> {
    let (frames, mut answers) = (Frames::of(step), Vec::new());
    for (id, _) in step.latest_steps(step.token(at.token)?.trail, Some((at.instance, at.index))) {
        let instance = frames.point(step, id).and_then(|point| rewind::instance_of(step, &frames, point.landing));
        if instance.map_or(Ok(false), |instance| may_leave_for(step, at, instance))? {
            answers.push(id);
        }
    }
    Ok(answers)
}

pub(super) fn targets<'a>(step: &Step<'a>, at: At<'a>) -> Result<Vec<Target>> {
    let mut targets = vec![Target::Previous, Target::Starter];
    for (_, earlier) in earlier_steps(step, at)? {
        let target = Target::Node(earlier.node.id.clone());
        if !targets.contains(&target) {
            targets.push(target);
        }
    }
    targets.retain(|target| route(step, at, target).is_ok());
    Ok(targets)
}

pub(super) fn on_request<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    to: &Target,
    mode: Option<Resubmission>,
    act: Act,
    note: Note,
) -> Result<()> {
    let route = route(step, at, to).map_err(|error| {
        let phrase = if let Error::Refused(refusal) = &error { refusal.phrase() } else { None };
        let reason = phrase.unwrap_or_else(|| Phrase::verbatim(error));
        let legal = targets(step, at).unwrap_or_default().iter().map(Target::name).collect::<Vec<_>>().join(", ");
        not_now(match legal.is_empty() {
            true => phrase!("no-return", "{reason}; no return is possible from here", reason),
            false => phrase!("return-elsewhere", "{reason}; return to one of: {legal}", reason, legal),
        })
    })?;
    match (policy(at).resubmit, mode) {
        (Some(fixed), Some(asked)) if fixed != asked => Err(not_now(phrase!(
            "fixed-resubmission",
            "a return from here is always to {manner}",
            manner = fixed.name()
        ))),
        (fixed, asked) => go(step, at, route, fixed.or(asked).unwrap_or_default(), act, note),
    }
}

/// A rule names its target for every route that leads here, so where that is not on the trail it is the starter.
pub(super) fn by_rule<'a>(step: &mut Step<'a>, at: At<'a>, to: &Target, act: Act, note: Note) -> Result<()> {
    let route = route(step, at, to).or_else(|_| route(step, at, &Target::Starter))?;
    let mode = policy(at).resubmit.filter(|_| rewind::has_tasks(step, at.token));
    go(step, at, route, mode.unwrap_or_default(), act, note)
}

fn go<'a>(step: &mut Step<'a>, from: At<'a>, route: Route, asked: Resubmission, act: Act, note: Note) -> Result<()> {
    let obstacle = continuation::obstacle(step, from, &route).filter(|_| asked == Resubmission::Continue);
    let mode = if obstacle.is_some() { Resubmission::Replay } else { asked };
    let targets = route.stops.iter().map(|stop| stop.node.clone()).collect();
    Act { targets, manner: Some(mode.name().into()), because: obstacle.map(Text::from), ..act }.record(step, note)?;
    match mode {
        Resubmission::Replay => route.replay(step),
        Resubmission::Continue => continuation::pause(step, route),
    }
}

fn summons<'s>(step: &'s Step<'_>, at: At<'_>) -> Option<&'s Summons> {
    let summonses = &step.state.tables().summonses;
    summonses
        .get(&at.token)
        .or(summonses.get(&at.scope()).filter(|_| at.is_round()))
        .filter(|summons| summons.is_return)
}

pub(super) fn is_target(step: &Step<'_>, at: At<'_>) -> bool {
    summons(step, at).is_some()
}

pub(super) fn manner_of_resubmission(step: &Step<'_>, at: At<'_>) -> Option<Text> {
    let mode = if summons(step, at)?.pause.is_some() { Resubmission::Continue } else { Resubmission::Replay };
    Some(mode.name().into())
}

/// Whether going back to this answer undoes some work, and leaves no task open. Nothing descends from the answer on a
/// detour, so going back to that would only add a token.
pub(super) fn leads_to_all_work(step: &Step<'_>, answer: LocalId) -> bool {
    Route::to_answers(step, &[answer]).is_ok_and(|route| {
        let undone = route.rewind.tokens(step);
        !undone.is_empty() && step.state.tables().tasks.iter().all(|(_, task)| undone.contains(&task.token))
    })
}
