//! A return that is to continue: the work pauses while a token of its own makes a detour to the target.

use agendum_model::{OperationKind, Resubmission};

use super::changes::reason_to_replay;
use super::returning::{Route, Stop, summon};
use super::rewind::{self, Landing};
use super::{Act, Note, outcome, tasks};
use crate::step::{At, Exit};
use crate::{
    Ending, Event, Hold, JobChange, Kind, LocalId, Moment, Pause, Purpose, Result, Step, Summons, TaskChange, Work,
};

/// When a paused job is due: the last moment that every reader of times can show.
const NEVER: Moment = Moment(253_402_207_200_000);

/// Why a return cannot simply pause the work, if it cannot.
pub(super) fn obstacle(step: &Step<'_>, from: At<'_>, route: &Route) -> Option<&'static str> {
    let is_detour = |&token: &LocalId| step.token(token).is_ok_and(|token| token.purpose == Purpose::Detour);
    match &route.stops[..] {
        [Stop { restarts: true, .. }] => Some("the step is inside a call or a repeated activity, which starts afresh"),
        [_] if from.purpose == Purpose::Detour || route.rewind.tokens(step).iter().any(is_detour) => {
            Some("another return is under way")
        }
        [_] => None,
        _ => Some("it goes back to several branches"),
    }
}

pub(super) fn pause(step: &mut Step<'_>, route: Route) -> Result<()> {
    let tokens = route.rewind.tokens(step);
    let Some(Stop { landing, answer, people, .. }) = route.stops.into_iter().next() else { return Ok(()) };
    let Some((_, parent)) = route.rewind.frames.around(landing.within) else { return Ok(()) };
    let variables = step.held_locals(step.token(parent)?.instance);
    let mut pause = Pause { since: step.now(), tasks: Vec::new(), jobs: Vec::new(), variables, target: answer };
    for token in tokens {
        for task in step.owned(token, Kind::Task) {
            if step.task(task)?.hold != Some(Hold::Paused) {
                step.emit(Event::TaskChanged { task, change: TaskChange::Hold(Some(Hold::Paused)) })?;
                pause.tasks.push(task);
            }
        }
        for id in step.owned(token, Kind::Job) {
            let job = step.job(id)?;
            // A worker that has begun is not stopped.
            if job.due != NEVER && job.holder.is_none() && job.work != Work::Seat {
                pause.jobs.push((id, job.due));
                reschedule(step, id, NEVER)?;
            }
        }
    }
    let detour = rewind::put(step, parent, landing, Purpose::Detour)?;
    summon(step, detour, Summons { people, is_return: true, pause: Some(Box::new(pause)), ..Summons::default() })
}

fn reschedule(step: &mut Step<'_>, job: LocalId, due: Moment) -> Result<()> {
    let attempts_left = step.job(job)?.attempts_left;
    step.emit(Event::JobChanged { job, change: JobChange::Rescheduled { attempts_left, due } })
}

fn pause_of(step: &Step<'_>, detour: At<'_>) -> Result<Pause> {
    let pause = step.state.tables().summonses.get(&detour.token).and_then(|summons| summons.pause.clone());
    pause.map(|pause| *pause).ok_or_else(|| step.not_found("paused work of", detour.token))
}

/// The detour's step has passed.
pub(super) fn resubmit<'a>(step: &mut Step<'a>, detour: At<'a>) -> Result<()> {
    let pause = pause_of(step, detour)?;
    if let Some(reason) = reason_to_replay(step, detour, &pause).filter(|_| route_of(step, &pause).is_ok()) {
        let act = Act::at(step, detour, OperationKind::Resubmit).by_rule("policy", None);
        let manner = Some(Resubmission::Replay.name().into());
        Act { manner, because: Some(reason.into()), ..act }.record(step, Note::default())?;
        outcome::pass(step, detour)?;
        return replay(step, detour);
    }
    end(step, detour)?;
    resume(step, &pause)?;
    crate::element::scope::settle(step, step.at(detour.scope())?, detour.index)
}

/// Undoes the paused work after all, and goes on from the target with the answers just given there.
pub(super) fn replay<'a>(step: &mut Step<'a>, detour: At<'a>) -> Result<()> {
    let (pause, trail) = (pause_of(step, detour)?, step.token(detour.token)?.trail);
    let Route { mut rewind, stops } = route_of(step, &pause)?;
    end(step, detour)?;
    let fresh = step.before(trail);
    rewind.superseded.retain(|id| !fresh.contains(id));
    rewind.carry_out(step)?;
    for Stop { landing, .. } in stops {
        let at = rewind.land(step, Landing { trail, ..landing }, Purpose::Flow)?;
        tasks::send_on(step, at, Exit::AsModelled)?;
    }
    Ok(())
}

fn route_of(step: &Step<'_>, pause: &Pause) -> Result<Route> {
    let route = pause.target.map_or_else(|| Route::to_beginning(step), |answer| Route::to_answers(step, &[answer]))?;
    route.rewind.require_reversible(step).map(|()| route)
}

fn end<'a>(step: &mut Step<'a>, detour: At<'a>) -> Result<()> {
    step.disarm(detour.token)?;
    step.complete_visit(detour)?;
    step.end_token(detour, Ending::Completed)
}

/// Clocks go on from where they stopped.
pub(super) fn resume(step: &mut Step<'_>, pause: &Pause) -> Result<()> {
    for &task in &pause.tasks {
        let Ok(seat) = step.task(task).map(|task| task.seat) else { continue };
        let waits = seat.is_some_and(|seat| step.state.owned(seat, Kind::Ballot).next().is_some());
        step.emit(Event::TaskChanged { task, change: TaskChange::Hold(waits.then_some(Hold::Waiting)) })?;
    }
    let length = step.now().0 - pause.since.0;
    for &(job, due) in &pause.jobs {
        if step.job(job).is_ok_and(|job| job.due == NEVER) {
            reschedule(step, job, Moment(due.0.saturating_add(length)))?;
        }
    }
    Ok(())
}
