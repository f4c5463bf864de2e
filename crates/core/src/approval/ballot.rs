//! Ballots: opening seats, counting answers, and closing what is no longer needed.

use agendum_expr::Text;
use agendum_model::Mode;

use super::{Position, Verdict, outcome, tasks};
use crate::step::{At, Exit};
use crate::{
    Ballot, Ending, Event, Hold, Kind, LocalId, Result, Seat, SeatStatus, Step, Tally, TaskChange, VotingRule,
};

impl Seat {
    pub(super) fn of(ballot: LocalId, holder: Option<Text>) -> Self {
        Self { ballot, status: SeatStatus::Queued, weight: 1, has_veto: false, holder, next: None, added_by: None }
    }
}

impl Step<'_> {
    pub(super) fn ballot(&self, id: LocalId) -> Result<Ballot> {
        self.state.tables().ballots.get(&id).copied().ok_or_else(|| self.not_found("ballot", id))
    }

    pub(super) fn seat(&self, id: LocalId) -> Result<&Seat> {
        self.state.tables().seats.get(&id).ok_or_else(|| self.not_found("seat", id))
    }

    pub(super) fn change_seat(&mut self, id: LocalId, change: impl FnOnce(&mut Seat)) -> Result<()> {
        let mut seat = Box::new(self.seat(id)?.clone());
        change(&mut seat);
        self.emit(Event::SeatSet { id, seat })
    }

    pub(super) fn change_ballot(&mut self, id: LocalId, change: impl FnOnce(&mut Ballot)) -> Result<()> {
        let mut ballot = Box::new(self.ballot(id)?);
        change(&mut ballot);
        self.emit(Event::BallotSet { id, ballot })
    }

    /// Who has the seat now.
    pub(super) fn sitter<'s>(&'s self, seat: &'s Seat) -> Option<&'s Text> {
        match seat.status {
            SeatStatus::Open(task) => self.task(task).ok()?.holder(),
            _ => seat.holder.as_ref(),
        }
    }
}

pub(super) fn create(
    step: &mut Step<'_>,
    at: At<'_>,
    rule: VotingRule,
    serves: Option<(LocalId, Position)>,
) -> Result<LocalId> {
    let visit = match serves {
        Some((seat, _)) => step.ballot(step.seat(seat)?.ballot)?.visit,
        None => step.step_visit(at)?,
    };
    let (id, tally) = (step.state.next_id(), Tally::default());
    let ballot = Box::new(Ballot { token: at.token, visit, rule, tally, is_open: true, serves, result: None });
    step.emit(Event::BallotSet { id, ballot }).map(|()| id)
}

/// The seat of an open task. A plain task gets one here, alone in a ballot of its own.
pub(super) fn seat_of(step: &mut Step<'_>, at: At<'_>, task: LocalId) -> Result<LocalId> {
    if let Some(seat) = step.task(task)?.seat {
        return Ok(seat);
    }
    let ballot = create(step, at, VotingRule::plain(Mode::All), None)?;
    let seat = Seat { status: SeatStatus::Open(task), ..Seat::of(ballot, step.task(task)?.holder().cloned()) };
    let id = add_seats(step, vec![seat], None)?[0];
    step.emit(Event::TaskChanged { task, change: TaskChange::Seat(id) }).map(|()| id)
}

/// Adds seats that follow each other, the last of them before `then`.
pub(super) fn add_seats(step: &mut Step<'_>, seats: Vec<Seat>, then: Option<LocalId>) -> Result<Vec<LocalId>> {
    let ids: Vec<_> = (step.state.next_id().0..).map(LocalId).take(seats.len()).collect();
    let followers = ids.iter().skip(1).copied().map(Some).chain([then]);
    for ((&id, seat), next) in ids.iter().zip(seats).zip(followers) {
        step.emit(Event::SeatSet { id, seat: Box::new(Seat { next, ..seat }) })?;
    }
    Ok(ids)
}

pub(super) fn open_seat<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId) -> Result<()> {
    let holder = step.seat(id)?.holder.clone();
    let task = tasks::open(step, at, holder, Some(id))?;
    step.change_seat(id, |seat| seat.status = SeatStatus::Open(task))
}

/// Decides a ballot if its seats already do, and else opens those whose turn it is.
pub(super) fn begin<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId) -> Result<()> {
    if settle(step, at, id, Exit::AsModelled)? {
        return Ok(());
    }
    let seats = step.owned(id, Kind::Seat);
    if step.ballot(id)?.rule.mode == Mode::Sequential {
        return open_next(step, at, seats.first().copied());
    }
    for seat in seats {
        if step.seat(seat)?.status == SeatStatus::Queued {
            open_seat(step, at, seat)?;
        }
    }
    Ok(())
}

/// Opens the first unanswered seat of a sequence from this one on, unless it is open.
fn open_next<'a>(step: &mut Step<'a>, at: At<'a>, from: Option<LocalId>) -> Result<()> {
    let mut onward = std::iter::successors(from, |&seat| step.seat(seat).ok()?.next);
    let next = onward.find(|&seat| step.seat(seat).is_ok_and(|seat| seat.status.is_unanswered()));
    match next {
        Some(seat) if step.seat(seat)?.status == SeatStatus::Queued => open_seat(step, at, seat),
        _ => Ok(()),
    }
}

/// A seat, whose task is closed, has been answered or removed. If that decides the step, it is left by `exit`.
pub(super) fn count<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, status: SeatStatus, exit: Exit) -> Result<()> {
    let Seat { ballot, next, status: before, .. } = *step.seat(id)?;
    step.change_seat(id, |seat| seat.status = status)?;
    let had_turn = before != SeatStatus::Queued && step.ballot(ballot)?.rule.mode == Mode::Sequential;
    if !settle(step, at, ballot, exit)? && had_turn {
        open_next(step, at, next)?;
    }
    Ok(())
}

/// Closes the ballot and acts on its result, if it has one. Says whether it had.
fn settle<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, exit: Exit) -> Result<bool> {
    let Ballot { rule, tally, serves, .. } = step.ballot(id)?;
    let Some(result) = rule.decide(tally) else { return Ok(false) };
    close(step, at, id, Some(result), &Ending::Unneeded)?;
    match (serves, result) {
        (None, Verdict::Approved) => {
            outcome::conclude(step, at, (tally.approving > 0).then_some(result), Some(tally), exit)
        }
        (None, _) => outcome::conclude(step, at, Some(result), Some(tally), exit),
        (Some((seat, Position::Advice)), _) | (Some((seat, Position::Before)), Verdict::Approved) => {
            release(step, seat)
        }
        (Some((seat, _)), _) => {
            vacate(step, at, seat, &Ending::Rejected)?;
            count(step, at, seat, SeatStatus::Answered(Some(result)), exit)
        }
    }
    .map(|()| true)
}

/// Gives a seat back to the holder who added people before it.
fn release(step: &mut Step<'_>, seat: LocalId) -> Result<()> {
    match step.seat(seat)?.status {
        SeatStatus::Open(task) if step.task(task)?.hold == Some(Hold::Waiting) => {
            step.emit(Event::TaskChanged { task, change: TaskChange::Hold(None) })
        }
        _ => Ok(()),
    }
}

fn close<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, result: Option<Verdict>, ending: &Ending) -> Result<()> {
    step.change_ballot(id, |ballot| (ballot.is_open, ballot.result) = (false, result))?;
    for seat in step.owned(id, Kind::Seat) {
        if step.seat(seat)?.status.is_unanswered() {
            vacate(step, at, seat, ending)?;
            step.change_seat(seat, |seat| seat.status = SeatStatus::Unneeded)?;
        }
    }
    Ok(())
}

/// Closes a seat's task unanswered, and the ballots of the people whom its holder added.
pub(super) fn vacate<'a>(step: &mut Step<'a>, at: At<'a>, seat: LocalId, ending: &Ending) -> Result<()> {
    for added in step.owned(seat, Kind::Ballot) {
        close(step, at, added, None, ending)?;
    }
    let SeatStatus::Open(task) = step.seat(seat)?.status else { return Ok(()) };
    let Ok(holder) = step.task(task).map(|task| task.holder().cloned()) else { return Ok(()) };
    step.change_seat(seat, |seat| seat.holder = holder)?;
    crate::element::user_task::cancel(step, at.on_task(task), task, ending.clone())
}

/// The token is taken from its step undecided.
pub(crate) fn abandon<'a>(step: &mut Step<'a>, at: At<'a>, ending: &Ending) -> Result<()> {
    step.owned(at.token, Kind::Ballot).into_iter().try_for_each(|ballot| close(step, at, ballot, None, ending))
}

/// Opens a withdrawn seat again, with those that its answer made unneeded. The other answers stand.
pub(super) fn reopen<'a>(step: &mut Step<'a>, at: At<'a>, withdrawn: LocalId) -> Result<()> {
    let id = step.seat(withdrawn)?.ballot;
    let is_sequence = step.ballot(id)?.rule.mode == Mode::Sequential;
    step.change_ballot(id, |ballot| (ballot.token, ballot.is_open, ballot.result) = (at.token, true, None))?;
    for seat in step.owned(id, Kind::Seat) {
        let status = step.seat(seat)?.status;
        if seat == withdrawn || status == SeatStatus::Unneeded || is_sequence && status.is_unanswered() {
            vacate(step, at, seat, &Ending::Returned)?;
            step.change_seat(seat, |seat| seat.status = SeatStatus::Queued)?;
        }
    }
    begin(step, at, id)
}

/// The seats of the step that a task belongs to: those added too, and in a repeated task those of every round.
pub(super) fn neighbours(step: &Step<'_>, at: At<'_>) -> Vec<Text> {
    let tokens = if at.is_round() { step.owned(at.scope(), Kind::Child) } else { vec![at.token] };
    let (mut people, mut ballots) = (Vec::new(), Vec::new());
    for &token in &tokens {
        people.extend(step.state.owned(token, Kind::Task).filter_map(|task| step.task(task).ok()?.holder().cloned()));
        ballots.extend(step.state.owned(token, Kind::Ballot));
    }
    while let Some(ballot) = ballots.pop() {
        for (id, seat) in step.state.owned(ballot, Kind::Seat).filter_map(|id| Some((id, step.seat(id).ok()?))) {
            people.extend(step.sitter(seat).filter(|_| seat.status != SeatStatus::Removed).cloned());
            ballots.extend(step.state.owned(id, Kind::Ballot));
        }
    }
    if at.is_round() {
        let frame = step.state.frame_around(at.token);
        let answers = step.standing_answers().filter(|(_, answer)| Some(answer.within) == frame);
        people.extend(answers.filter_map(|(_, answer)| answer.person().cloned()));
    }
    people
}
