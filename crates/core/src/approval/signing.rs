//! Changing who sits at a step: adding, removing, transferring and delegating.

use agendum_expr::Text;
use agendum_model::{Mode, OperationKind, phrase};

use super::authority::{self, Capacity};
use super::{Act, Note, Position, Verdict, approvers, ballot, not_now, tasks};
use crate::element::{reseat, user_task};
use crate::step::{At, Exit};
use crate::{
    Ending, Event, Hold, Input, Kind, LocalId, Result, Seat, SeatStatus, Step, Summons, TaskAction, TaskChange,
    VotingRule,
};

/// How deep people who were added may add others.
const MAX_NESTING: usize = 32;

pub(super) struct Addition {
    pub users: Vec<Text>,
    pub position: Position,
    pub mode: Mode,
    pub input: Input,
}

/// Refuses people who have left, and those who already have a seat at the step.
pub(super) fn newcomers(step: &Step<'_>, at: At<'_>, users: Vec<Text>) -> Result<Vec<Text>> {
    let (seated, active) = (ballot::neighbours(step, at), approvers::active(step, users.clone())?);
    if users.is_empty() || users.iter().any(|user| user.trim().is_empty()) {
        return Err(not_now(phrase!("nobody-named", "name at least one person")));
    }
    for user in &users {
        if seated.contains(user) {
            return Err(not_now(phrase!(
                "has-seat",
                "{user} already has a seat at \"{node}\"",
                user,
                node = at.node.label()
            )));
        }
        if !active.contains(user) {
            return Err(not_now(phrase!("no-longer-active", "{user} is no longer active", user)));
        }
    }
    Ok(active)
}

pub(super) fn add<'a>(step: &mut Step<'a>, at: At<'a>, addition: Addition, act: Act, note: Note) -> Result<()> {
    let Addition { users, position, mode, input } = addition;
    let (task, people, adder) = (at.owner(), newcomers(step, at, users)?, step.occasion.actor.clone());
    Act { people: people.clone(), manner: Some(position.name().into()), ..act }.record(step, note)?;
    let own = ballot::seat_of(step, at, task)?;
    let seats_in = |ballot| {
        people.iter().map(|user| Seat { added_by: adder.clone(), ..Seat::of(ballot, Some(user.clone())) }).collect()
    };
    if position == Position::Parallel {
        step.accept(at, input)?;
        let id = step.seat(own)?.ballot;
        if step.ballot(id)?.serves.is_none() && reseat::is_parallel_round(at) {
            return people.iter().try_for_each(|user| add_round(step, at, user, adder.clone()));
        }
        return add_equals(step, at, own, seats_in(id));
    }
    let outward =
        std::iter::successors(Some(own), |&seat| Some(step.ballot(step.seat(seat).ok()?.ballot).ok()?.serves?.0));
    if outward.count() > MAX_NESTING {
        return Err(not_now(phrase!(
            "added-too-deep",
            "people can be added at most {limit} deep",
            limit = MAX_NESTING
        )));
    }
    if position == Position::After {
        tasks::close_answered(step, at, input, Some(Verdict::Approved), adder.clone())?;
        step.change_seat(own, |seat| seat.status = SeatStatus::Provisional)?;
    } else {
        step.accept(at, input)?;
        step.emit(Event::TaskChanged { task, change: TaskChange::Hold(Some(Hold::Waiting)) })?;
    }
    let added = ballot::create(step, at, VotingRule::plain(mode), Some((own, position)))?;
    ballot::add_seats(step, seats_in(added), None)?;
    ballot::begin(step, at, added)
}

/// In a sequence they come next. A round of a sequential activity is the sequence so far.
fn add_equals<'a>(step: &mut Step<'a>, at: At<'a>, own: LocalId, seats: Vec<Seat>) -> Result<()> {
    let Seat { ballot: id, next, .. } = *step.seat(own)?;
    if at.is_round() && step.ballot(id)?.serves.is_none() {
        step.change_ballot(id, |ballot| ballot.rule.mode = Mode::Sequential)?;
    }
    let added = ballot::add_seats(step, seats, next)?;
    step.change_seat(own, |seat| seat.next = added.first().copied())?;
    match step.ballot(id)?.rule.mode {
        Mode::Sequential => Ok(()),
        _ => added.into_iter().try_for_each(|seat| ballot::open_seat(step, at, seat)),
    }
}

/// The model's own completion condition then counts the new person like any other.
fn add_round<'a>(step: &mut Step<'a>, beside: At<'a>, user: &Text, added_by: Option<Text>) -> Result<()> {
    let round = reseat::add_round(step, step.at(beside.scope())?, user)?;
    let summons = Box::new(Summons { people: vec![user.clone()], added_by, ..Summons::default() });
    step.emit(Event::Summoned { token: round.token, summons })
}

/// An unanswered seat that could be taken away.
pub(super) struct Removable<'a> {
    pub at: At<'a>,
    pub user: Text,
    /// Without one, it is the whole round of a repeated task.
    seat: Option<LocalId>,
    added_by: Option<Text>,
}

impl Removable<'_> {
    pub fn check(&self, step: &Step<'_>) -> Result<Capacity> {
        step.require_active(self.at.instance)?;
        let capacity = match self.added_by.as_ref() == Some(authority::actor(step)?) {
            true => Capacity::default(),
            false => authority::instead_of(step, self.added_by.as_ref(), || {
                phrase!("did-not-add", "did not add {user}", user = self.user)
            })?,
        };
        let is_paused = |task| step.task(task).is_ok_and(|task| task.hold == Some(Hold::Paused));
        if step.state.owned(self.at.token, Kind::Task).any(is_paused) {
            return Err(not_now(phrase!("step-paused", "the step is paused until the request is resubmitted")));
        }
        capacity.under_policy(self.at, OperationKind::RemoveSign)
    }
}

/// All but the last seat of each step. Taking away the last of the people added before or after undoes the adding.
pub(super) fn removable<'a>(step: &Step<'a>) -> Result<Vec<Removable<'a>>> {
    let (tables, mut found) = (step.state.tables(), Vec::new());
    for (&id, ballot) in tables.ballots.iter().filter(|(_, ballot)| ballot.is_open) {
        let seats = step.state.owned(id, Kind::Seat).filter_map(|id| Some((id, step.seat(id).ok()?)));
        let present: Vec<_> = seats.filter(|(_, seat)| seat.status != SeatStatus::Removed).collect();
        let at = step.at(ballot.token)?;
        for (id, seat) in present.iter().filter(|(_, seat)| present.len() > 1 && seat.status != SeatStatus::Provisional)
        {
            let user = step.sitter(seat).filter(|_| seat.status.is_unanswered());
            found.extend(user.map(|user| Removable {
                at,
                user: user.clone(),
                seat: Some(*id),
                added_by: seat.added_by.clone(),
            }));
        }
    }
    for (&id, task) in tables.tasks.iter() {
        let at = step.at(task.token)?;
        let is_own = task.seat.is_none_or(|seat| step.seat(seat).is_ok_and(|seat| seat.added_by.is_none()));
        if let Some(user) = task.holder().filter(|_| is_own && reseat::is_one_of_several(step, at)) {
            let added_by = tables.summonses.get(&at.token).and_then(|summons| summons.added_by.clone());
            found.push(Removable { at: at.on_task(id), user: user.clone(), seat: None, added_by });
        }
    }
    Ok(found)
}

pub(super) fn remove(step: &mut Step<'_>, node: &str, user: &Text, note: Note) -> Result<()> {
    let found = removable(step)?.into_iter().filter(|it| it.at.node.id == node && it.user == *user);
    let found = found.min_by_key(|it| it.check(step).is_err());
    let found = found.ok_or_else(|| {
        not_now(phrase!("seat-not-removable", "{user} has no unanswered seat at `{node}`, or has the last", user, node))
    })?;
    let (at, capacity) = (found.at, found.check(step)?);
    capacity.require_reason(OperationKind::RemoveSign, &note)?;
    let act = Act::at(step, at, OperationKind::RemoveSign);
    Act { people: vec![user.clone()], on_behalf_of: capacity.on_behalf_of, ..act }.record(step, note)?;
    step.guarded(at, |step| match found.seat {
        Some(seat) => {
            ballot::vacate(step, at, seat, &Ending::Unneeded)?;
            ballot::count(step, at, seat, SeatStatus::Removed, Exit::AsModelled)
        }
        None => reseat::remove_round(step, At { task: None, ..at }),
    })
}

/// The task stays the same, and so do its weight and its deadlines.
pub(super) fn transfer<'a>(step: &mut Step<'a>, at: At<'a>, user: Text, act: Act, note: Note) -> Result<()> {
    admit(step, at, &user)?;
    Act { people: vec![user.clone()], ..act }.record(step, note)?;
    user_task::update(step, at, at.owner(), [TaskChange::Assignee(Some(user))])
}

/// Refuses someone who may not take over a seat at this step.
pub(super) fn admit(step: &Step<'_>, at: At<'_>, user: &Text) -> Result<()> {
    newcomers(step, at, vec![user.clone()])?;
    let keeps_starter_out = super::policy(at).if_starter != agendum_model::IfStarter::Keep;
    if keeps_starter_out && step.instance(LocalId::ROOT)?.starter.as_ref() == Some(user) {
        return Err(not_now(phrase!(
            "starter-may-not-decide",
            "{user} started the request, and may not decide it at this step",
            user
        )));
    }
    Ok(())
}

pub(super) fn delegate<'a>(step: &mut Step<'a>, at: At<'a>, user: Text, act: Act, note: Note) -> Result<()> {
    let people = newcomers(step, at, vec![user.clone()])?;
    // The seat must come back to its holder, though the model may name another owner or nobody has claimed it.
    let holder = step.task(at.owner())?.assignee.clone().or(act.on_behalf_of.clone()).or(step.occasion.actor.clone());
    Act { people, ..act }.record(step, note)?;
    user_task::change(step, at.owner(), TaskChange::Owner(holder))?;
    user_task::transition(step, at, at.owner(), TaskAction::Delegate(user))
}
