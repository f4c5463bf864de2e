//! What an operator's repair does to seats, to the trail and to returns that are under way.

use agendum_expr::Text;
use agendum_model::{NodeIx, phrase};

use super::trail::Waypoints;
use super::{continuation, not_now, outcome, seating, signing};
use crate::element::user_task;
use crate::step::At;
use crate::{Delegation, Event, LocalId, Result, SeatStatus, Step, TaskChange, Waypoint};

/// `id` is what the repair was addressed to, and `at` its place.
pub(crate) fn reassign<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    id: LocalId,
    from: Option<Text>,
    to: Vec<Text>,
) -> Result<()> {
    let is_meant = |own: LocalId, there: At<'_>| id == own || id == there.token || id == there.instance;
    if from.is_none() && at.task.is_none() {
        let mut vacancies = seating::vacancies(step)?;
        vacancies.retain(|&(job, there)| is_meant(job, there));
        let [(job, there)] = vacancies[..] else {
            return Err(not_now(match vacancies.len() {
                0 => phrase!(
                    "no-vacancy",
                    "no step here lacks an approver; to give an open task to someone else, address that task, \
                      or name its holder as `from`"
                ),
                count => phrase!(
                    "several-vacancies",
                    "{count} steps here lack an approver; address the incident of one",
                    count
                ),
            }));
        };
        step.require_active(there.instance)?;
        let people = signing::newcomers(step, there, to)?;
        return seating::fill(step, there, job, people);
    }
    let [user] = &to[..] else {
        return Err(not_now(phrase!("one-person-a-seat", "a seat goes to exactly one person")));
    };
    let Some(leaver) = from else { return give(step, at, user.clone()) };
    let seats = seats_of(step, &leaver, is_meant)?;
    if seats.is_empty() {
        return Err(not_now(phrase!("no-seat", "{user} has no unanswered seat here", user = leaver)));
    }
    seats.into_iter().try_for_each(|(seat, at)| hand_over(step, at, seat, &leaver, user.clone()))
}

/// The tasks that a user holds, has lent or has borrowed, and the seats at which they are queued.
fn seats_of<'a>(
    step: &Step<'a>,
    user: &Text,
    is_meant: impl Fn(LocalId, At<'_>) -> bool,
) -> Result<Vec<(LocalId, At<'a>)>> {
    let (tables, mut found) = (step.state.tables(), Vec::new());
    for (&id, _) in
        tables.tasks.iter().filter(|(_, task)| [task.holder(), task.assignee.as_ref()].contains(&Some(user)))
    {
        found.push((id, step.at_task(id)?));
    }
    for (&id, seat) in tables.seats.iter().filter(|(_, seat)| seat.queued_holder() == Some(user)) {
        found.push((id, step.at(step.ballot(seat.ballot)?.token)?));
    }
    found.retain(|&(id, at)| is_meant(id, at));
    Ok(found)
}

fn hand_over<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, leaver: &Text, user: Text) -> Result<()> {
    if at.task.is_none() {
        signing::admit(step, at, &user)?;
        return step.change_seat(id, |seat| seat.holder = Some(user));
    }
    let task = step.task(id)?;
    let (owns, has) = (task.owner.as_ref() == Some(leaver), task.assignee.as_ref() == Some(leaver));
    let other = if owns { &task.assignee } else { &task.owner };
    if task.delegation != Some(Delegation::Pending) || owns && has {
        return give(step, at, user);
    }
    // Nobody is their own delegate, so the loan ends where the successor is its other party.
    let ends_loan = other.as_ref() == Some(&user);
    if owns || !ends_loan {
        signing::admit(step, at, &user)?;
    }
    let change = if owns { TaskChange::Owner(Some(user)) } else { TaskChange::Assignee(Some(user)) };
    let resolved = ends_loan.then_some(TaskChange::Delegation(Some(Delegation::Resolved)));
    user_task::update(step, at, id, resolved.into_iter().chain([change]))
}

/// The task stays the same, and so do its weight and its deadlines. A loan of it ends.
fn give<'a>(step: &mut Step<'a>, at: At<'a>, user: Text) -> Result<()> {
    signing::admit(step, at, &user)?;
    let back = step.task(at.owner())?.delegation.map(|_| Delegation::Resolved);
    user_task::update(step, at, at.owner(), [TaskChange::Delegation(back), TaskChange::Assignee(Some(user))])
}

impl crate::Seat {
    /// Whose seat it is, if its turn has not come.
    pub fn queued_holder(&self) -> Option<&Text> {
        self.holder.as_ref().filter(|_| self.status == SeatStatus::Queued)
    }
}

/// The latest waypoint that led to all these tokens. Nobody can return to one branch of several that were moved
/// together, since no join could give the others back.
pub(crate) fn shared_trail(step: &Step<'_>, tokens: impl Iterator<Item = LocalId>) -> Option<LocalId> {
    let shared = before_all(step, tokens.map(|token| step.token(token).ok()?.trail));
    let earlier: Waypoints =
        shared.iter().filter_map(|id| step.state.tables().trail.get(id)).flat_map(Waypoint::causes).collect();
    shared.difference(&earlier).last().copied()
}

/// The waypoints that led to some of these heads, and not to all.
pub(crate) fn on_branches(step: &Step<'_>, heads: impl Iterator<Item = Option<LocalId>> + Clone) -> Waypoints {
    &step.before(heads.clone().flatten()) - &before_all(step, heads)
}

fn before_all(step: &Step<'_>, heads: impl Iterator<Item = Option<LocalId>>) -> Waypoints {
    let heads: std::collections::BTreeSet<_> = heads.collect();
    heads.into_iter().map(|head| step.before(head)).reduce(|all, one| &all & &one).unwrap_or_default()
}

/// A moved token goes on from this trail. The move counts as work, so no withdrawal undoes it.
pub(crate) fn continue_trail(step: &mut Step<'_>, at: At<'_>, trail: Option<LocalId>) -> Result<()> {
    let Some(after) = trail else { return Ok(()) };
    let waypoint = Box::new(Waypoint::Work { after, node: at.node.label().clone(), irreversible: false });
    step.emit(Event::Passed { id: step.state.next_id(), waypoint, token: Some(at.token) })
}

/// Where a move leads back to a step that was answered, that answer and those since no longer count.
pub(crate) fn take_back_answers(
    step: &mut Step<'_>,
    root: At<'_>,
    sources: &[At<'_>],
    targets: &[NodeIx],
) -> Result<()> {
    let passed = step.before(sources.iter().filter_map(|at| step.token(at.token).ok()?.trail));
    let answers = passed.iter().filter_map(|&id| step.answer(id));
    let origins =
        answers.filter(|(_, it)| it.instance == root.instance && targets.contains(&it.node)).map(|(id, _)| id);
    let void = step.since(origins.collect::<Vec<_>>());
    let waypoints: Vec<_> = void.intersection(&passed).copied().filter(|&id| step.answer(id).is_some()).collect();
    if waypoints.is_empty() {
        return Ok(());
    }
    step.emit(Event::Superseded { waypoints })?;
    outcome::set_verdict(step, root.instance, None)
}

/// A token is about to be cancelled. Work that is paused for a detour in it goes on.
pub(crate) fn end_pauses(step: &mut Step<'_>, token: LocalId) -> Result<()> {
    let summonses = step.state.tables().summonses.iter();
    let inside = summonses.filter(|(id, _)| step.state.lineage(**id).any(|above| above == token));
    let pauses: Vec<_> = inside.filter_map(|(_, summons)| summons.pause.clone()).collect();
    pauses.iter().try_for_each(|pause| continuation::resume(step, pause))
}
