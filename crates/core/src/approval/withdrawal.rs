//! Taking one's answer back, while nobody has acted on it.

use std::collections::BTreeMap;

use agendum_expr::Text;
use agendum_model::{Mode, OperationKind, phrase};

use super::authority::{self, Capacity};
use super::returning::summon;
use super::rewind::{Frames, Landing, Point, Rewind};
use super::{Act, Note, ballot, not_now};
use crate::element::reseat;
use crate::step::At;
use crate::{Answer, Event, Kind, LocalId, Purpose, Result, SeatStatus, Step, Summons, Waypoint};

/// A withdrawal that is legal.
pub(super) struct Withdrawal {
    id: LocalId,
    answer: Answer,
    pub capacity: Capacity,
    /// If the step has been decided: how to take back what followed.
    undoing: Option<(Rewind, Landing)>,
}

/// The acting user's latest answer at each node, latest first.
pub(super) fn own_answers<'a>(step: &Step<'a>) -> Result<Vec<(LocalId, At<'a>)>> {
    let actor = Some(authority::actor(step)?);
    let own = step
        .standing_answers()
        .filter(|(_, it)| it.by.is_some() && (it.by.as_ref() == actor || it.holder.as_ref() == actor));
    let latest: BTreeMap<_, _> = own.map(|(id, answer)| ((answer.instance, answer.node), id)).collect();
    let running = latest.into_iter().filter_map(|((instance, node), id)| Some((id, step.at(instance).ok()?.on(node))));
    let mut answers: Vec<_> = running.collect();
    answers.sort_by_key(|(id, _)| std::cmp::Reverse(*id));
    Ok(answers)
}

pub(super) fn check<'a>(step: &Step<'a>, id: LocalId, at: At<'a>) -> Result<Withdrawal> {
    let answer =
        step.answer(id).ok_or_else(|| not_now(phrase!("answer-gone", "the answer no longer stands")))?.1.clone();
    step.require_active(at.instance)?;
    let on_behalf_of = answer.holder.clone().filter(|holder| Some(holder) != step.occasion.actor.as_ref());
    let capacity = Capacity { on_behalf_of, needs_comment: false }.under_policy(at, OperationKind::Withdraw)?;
    if step.state.tables().summonses.iter().any(|(_, summons)| summons.pause.is_some()) {
        return Err(not_now(phrase!(
            "awaits-resubmission",
            "the request has been returned, and waits to be resubmitted"
        )));
    }
    let (frames, is_open) = (Frames::of(step), is_in_open_ballot(step, &answer)?);
    let is_undecided = is_open || answer.round.is_some() && frames.holder(answer.within).is_some();
    require_last_in_sequence(step, at, id, &answer)?;
    let undoing = if is_undecided { None } else { Some(undoing(step, frames, id, &answer)?) };
    Ok(Withdrawal { id, answer, capacity, undoing })
}

/// Refuses a seat that cannot be opened again.
fn is_in_open_ballot(step: &Step<'_>, answer: &Answer) -> Result<bool> {
    let Some(id) = answer.seat else { return Ok(false) };
    let (seat, ballot) = (step.seat(id)?, step.ballot(step.seat(id)?.ballot)?);
    let has_added_after =
        || step.state.tables().ballots.iter().any(|(_, it)| it.serves == Some((id, super::Position::After)));
    match seat.status {
        _ if has_added_after() => {
            Err(not_now(phrase!("answer-passed-on", "the answer has been passed on to the people added after it")))
        }
        SeatStatus::Answered(_) if ballot.is_open => Ok(true),
        SeatStatus::Answered(_) if ballot.serves.is_none() && ballot.result.is_some() => Ok(false),
        _ => Err(not_now(phrase!("answer-acted-on", "the answer has been acted on"))),
    }
}

fn require_last_in_sequence(step: &Step<'_>, at: At<'_>, id: LocalId, answer: &Answer) -> Result<()> {
    let ballot = answer.seat.map(|seat| step.ballot(step.seat(seat)?.ballot)).transpose()?;
    let in_turn = ballot.is_some_and(|ballot| ballot.rule.mode == Mode::Sequential)
        || answer.round.is_some() && reseat::is_sequential(at);
    let is_fellow =
        |other: &Answer| other.visit == answer.visit || answer.round.is_some() && other.within == answer.within;
    match step.standing_answers().find(|&(other, it)| in_turn && other > id && is_fellow(it) && !it.is_automatic()) {
        Some((_, later)) => Err(has_acted(later)),
        None => Ok(()),
    }
}

fn undoing(step: &Step<'_>, frames: Frames, id: LocalId, answer: &Answer) -> Result<(Rewind, Landing)> {
    let gone = || not_now(phrase!("cannot-reopen", "the step can no longer be opened"));
    let point = frames.point(step, id).ok_or_else(gone)?;
    let is_own_frame =
        |frame| matches!(step.standing(frame), Some(Waypoint::Frame(left)) if left.frame == answer.within);
    if point.restarts.is_some_and(|frame| answer.round.is_none() || !is_own_frame(frame)) {
        return Err(not_now(phrase!(
            "scope-finished",
            "the call or repeated subprocess that holds the step has finished"
        )));
    }
    // The step's other answers stand, so the token goes back to just after them.
    let own = step.since(point.origins.clone());
    let followed = step
        .before(point.origins.iter().filter_map(|&id| step.state.tables().trail.get(&id)).flat_map(Waypoint::causes));
    let last = point.origins.iter().copied().find(|origin| !followed.contains(origin));
    let (landing, origins) = (Landing { trail: last, ..point.landing }, point.origins.clone());
    let mut rewind = Rewind::to(step, frames, &[Point { restarts: None, ..point }]);
    rewind.superseded.retain(|&it| !origins.contains(&it) || step.answer(it).is_none());
    require_untouched(step, &rewind)?;
    let heads = step.state.tables().tokens.iter().flat_map(|(_, token)| token.trail.into_iter().chain(token.gathered));
    match heads.into_iter().any(|head| own.contains(&head)) {
        true => Ok((rewind, landing)),
        false => Err(gone()),
    }
}

fn require_untouched(step: &Step<'_>, rewind: &Rewind) -> Result<()> {
    let begun = |node: &Text| not_now(phrase!("work-begun", "\"{node}\" has begun its work", node));
    for waypoint in rewind.superseded.iter().filter_map(|&id| step.standing(id)) {
        match waypoint {
            Waypoint::Answer(answer) if !answer.is_automatic() => return Err(has_acted(answer)),
            Waypoint::Work { node, .. } => return Err(begun(node)),
            Waypoint::Bygone(_) => {
                return Err(not_now(phrase!(
                    "earlier-version-followed",
                    "what followed belongs to an earlier version of the process"
                )));
            }
            _ => {}
        }
    }
    for token in rewind.tokens(step) {
        let mut jobs = step.state.owned(token, Kind::Job).filter_map(|job| step.job(job).ok());
        if jobs.any(|job| job.work != crate::Work::Seat && (job.holder.is_some() || job.failures > 0)) {
            return Err(begun(step.at(token)?.node.label()));
        }
    }
    Ok(())
}

fn has_acted(answer: &Answer) -> crate::Error {
    not_now(match &answer.by {
        Some(user) => phrase!("acted-since", "{user} has acted since", user),
        None => phrase!("someone-acted-since", "someone has acted since"),
    })
}

pub(super) fn withdraw(step: &mut Step<'_>, node: Option<&str>, note: Note) -> Result<()> {
    let found = own_answers(step)?.into_iter().find(|(_, at)| node.is_none_or(|node| at.node.id == node));
    let (id, at) =
        found.ok_or_else(|| not_now(phrase!("nothing-to-withdraw", "you have no answer here to withdraw")))?;
    let withdrawal = check(step, id, at)?;
    withdrawal.capacity.require_reason(OperationKind::Withdraw, &note)?;
    let act = Act {
        node: Some(at.index),
        visit: Some(withdrawal.answer.visit),
        task: Some(id),
        ..Act::at(step, at, OperationKind::Withdraw)
    };
    Act { on_behalf_of: withdrawal.capacity.on_behalf_of.clone(), ..act }.record(step, note)?;
    withdrawal.carry_out(step)
}

impl Withdrawal {
    fn carry_out(self, step: &mut Step<'_>) -> Result<()> {
        let Self { id, answer, undoing, .. } = self;
        let open_ballot =
            answer.seat.map(|seat| step.ballot(step.seat(seat)?.ballot)).transpose()?.filter(|it| it.is_open);
        let people: Vec<_> = answer.person().into_iter().cloned().collect();
        step.emit(Event::Superseded { waypoints: vec![id] })?;
        match (undoing, open_ballot.zip(answer.seat), answer.round) {
            (_, Some((ballot, seat)), _) => ballot::reopen(step, step.at(ballot.token)?, seat),
            (Some((mut rewind, landing)), _, None) => {
                rewind.carry_out(step)?;
                let at = rewind.land(step, landing, Purpose::Flow)?;
                summon(step, at, Summons { people, reopens: answer.seat, ..Summons::default() })
            }
            (undoing, _, round) => {
                let (whole, spared) = match undoing {
                    Some((mut rewind, _)) => {
                        rewind.carry_out(step)?;
                        (rewind.reopen(step, answer.within)?, take_spared(step, answer.within)?)
                    }
                    None => (Frames::of(step).holder(answer.within).unwrap_or_default(), Vec::new()),
                };
                let own = (round.unwrap_or_default(), people.into_iter().next());
                reopen_rounds(step, step.at(whole)?, own, spared)
            }
        }
    }
}

type Round = (u32, Option<Text>);

fn take_spared(step: &mut Step<'_>, frame: LocalId) -> Result<Vec<Round>> {
    let found = step.standing_waypoints().find_map(|(id, waypoint)| match waypoint {
        Waypoint::Spared { within, rounds } if *within == frame => Some((id, rounds.clone())),
        _ => None,
    });
    let Some((id, rounds)) = found else { return Ok(Vec::new()) };
    step.emit(Event::Superseded { waypoints: vec![id] }).map(|()| rounds)
}

fn reopen_rounds<'a>(step: &mut Step<'a>, whole: At<'a>, own: Round, spared: Vec<Round>) -> Result<()> {
    reseat::uncount_round(step, whole)?;
    for (index, holder) in [own].into_iter().chain(spared) {
        let round = reseat::reopen_round(step, whole, index, holder.as_ref())?;
        let summons = Summons { people: holder.into_iter().collect(), ..Summons::default() };
        step.emit(Event::Summoned { token: round.token, summons: Box::new(summons) })?;
    }
    Ok(())
}
