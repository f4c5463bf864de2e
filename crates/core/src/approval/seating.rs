//! Entering a human step whose people the policy names, or to which a return or a withdrawal has led.

use agendum_expr::Text;
use agendum_model::{Access, Duplicates, IfNobody, IfStarter, OperationKind, phrase};

use super::{Act, Note, Verdict, approvers, authority, ballot, not_now, outcome, policy, starter, tasks};
use crate::step::{At, Exit, Then};
use crate::{
    Cause, Ending, Error, Event, JobChange, LocalId, Result, Seat, SeatStatus, Step, Summons, VotingRule, Work,
};

/// Does the work of the node that a token has entered, if that is approvals' affair and not the element's.
pub(crate) fn take_over<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Option<Then>> {
    let summons = step.state.tables().summonses.get(&at.token).cloned();
    let is_ours = at.has_seats() || summons.as_ref().is_some_and(|it| !it.people.is_empty() || it.reopens.is_some());
    if !is_ours {
        return Ok(None);
    }
    if summons.is_none() && step.is_skipped(at)? {
        return Ok(Some(Then::LEAVE));
    }
    match summons {
        Some(Summons { reopens: Some(seat), .. }) => ballot::reopen(step, at, seat)?,
        Some(Summons { people, .. }) if !people.is_empty() => seat(step, at, people)?,
        _ => find_and_seat(step, at)?,
    }
    // Whatever decides the step, now or later, also sends its token on.
    Ok(Some(Then::Wait))
}

/// The job of a step that had nobody is run.
pub(crate) fn retry<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    find_and_seat(step, at)
}

fn find_and_seat<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    match find(step, at) {
        Ok(Found::People(people)) => seat(step, at, people),
        Ok(Found::Verdict(verdict, rule)) => decide_by_rule(step, at, verdict, rule),
        Ok(Found::Nobody) => {
            wait_for_administrator(step, at, "no-approver", format!("\"{}\" has no approver", at.node.label()))
        }
        Err(Error::Fault(fault)) if matches!(fault.cause, Cause::Directory(_)) => {
            wait_for_administrator(step, at, fault.cause.code(), fault.cause.to_string())
        }
        Err(error) => Err(error),
    }
}

enum Found {
    People(Vec<Text>),
    Verdict(Verdict, &'static str),
    Nobody,
}

fn find<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Found> {
    let policy = policy(at);
    if let Some(starter) = step.instance(LocalId::ROOT)?.starter.clone().filter(|_| policy.starter) {
        return Ok(Found::People(vec![starter]));
    }
    let mut people = approvers::of_step(step, at)?;
    if let Some(starter) = approvers::replace_starter(step, at, &mut people)? {
        Act::at(step, at, OperationKind::Skip).by_rule("starter", Some(starter)).record(step, Note::default())?;
        if people.is_empty() && policy.if_starter == IfStarter::Skip {
            return Ok(Found::Verdict(Verdict::Approved, "starter"));
        }
    }
    Ok(match &policy.if_nobody {
        _ if !people.is_empty() => Found::People(people),
        IfNobody::Incident => Found::Nobody,
        IfNobody::Approve => Found::Verdict(Verdict::Approved, "nobody"),
        IfNobody::Reject => Found::Verdict(Verdict::Rejected, "nobody"),
        IfNobody::Users(fallback) => Some(approvers::active(step, fallback.clone())?)
            .filter(|it| !it.is_empty())
            .map_or(Found::Nobody, Found::People),
    })
}

fn decide_by_rule<'a>(step: &mut Step<'a>, at: At<'a>, verdict: Verdict, rule: &'static str) -> Result<()> {
    let operation = if verdict == Verdict::Approved { OperationKind::Approve } else { OperationKind::Reject };
    Act::at(step, at, operation).by_rule(rule, None).record(step, Note::default())?;
    outcome::conclude(step, at, Some(verdict), Some(crate::Tally::default()), Exit::AsModelled)
}

fn wait_for_administrator<'a>(step: &mut Step<'a>, at: At<'a>, cause: &str, problem: String) -> Result<()> {
    let (job, due) = (step.state.next_id(), step.now());
    step.create_job(at, Work::Seat, due)?;
    step.emit(Event::JobChanged {
        job,
        change: JobChange::Failed { error: problem.into(), attempts_left: 0, due, cause: Some(cause.into()) },
    })
}

fn seat<'a>(step: &mut Step<'a>, at: At<'a>, people: Vec<Text>) -> Result<()> {
    let policy = policy(at);
    if let ([only], false) = (&people[..], at.has_seats()) {
        return tasks::open(step, at, Some(only.clone()), None).map(drop);
    }
    let rule = if at.has_seats() { VotingRule::of(policy) } else { VotingRule::plain(agendum_model::Mode::All) };
    let (id, earlier) = (ballot::create(step, at, rule, None)?, earlier_approvers(step, at)?);
    let mut seats = Vec::new();
    for user in people {
        let (weight, has_veto) = (policy.weights.get(&user).copied().unwrap_or(1), policy.veto.contains(&user));
        let mut seat = Seat { weight, has_veto, ..Seat::of(id, Some(user.clone())) };
        if earlier.contains(&user) {
            Act::at(step, at, OperationKind::Approve).by_rule("duplicate", Some(user)).record(step, Note::default())?;
            seat.status = SeatStatus::Answered(Some(Verdict::Approved));
        }
        seats.push(seat);
    }
    ballot::add_seats(step, seats, None)?;
    ballot::begin(step, at, id)
}

/// Those whose approval of an earlier step stands for this one too.
fn earlier_approvers(step: &Step<'_>, at: At<'_>) -> Result<Vec<Text>> {
    let policy = policy(at);
    let needs_input = policy.fields.values().any(|field| field.access == Access::Required);
    if policy.duplicates == Duplicates::Off
        || needs_input
        || policy.starter
        || step.state.tables().summonses.contains(&at.token)
    {
        return Ok(Vec::new());
    }
    let trail = step.token(at.token)?.trail;
    let mut answers = step.answers_before(trail);
    if policy.duplicates == Duplicates::Adjacent {
        let steps: Vec<_> = step.latest_steps(trail, None).iter().map(|(_, answer)| answer.visit).collect();
        answers.retain(|(_, answer)| steps.contains(&answer.visit));
    }
    let fresh_from = step.instance(LocalId::ROOT)?.material_change.unwrap_or_default();
    answers.retain(|&(id, answer)| {
        let is_request = step.at(answer.instance).is_ok_and(|root| starter::is_own_step(root.on(answer.node)));
        id >= fresh_from && answer.verdict == Some(Verdict::Approved) && !answer.is_automatic() && !is_request
    });
    Ok(answers.into_iter().filter_map(|(_, answer)| answer.person().cloned()).collect())
}

/// The steps that wait for an administrator, each with its job.
pub(super) fn vacancies<'a>(step: &Step<'a>) -> Result<Vec<(LocalId, At<'a>)>> {
    let jobs = step.state.tables().jobs.iter().filter(|(_, job)| job.work == Work::Seat);
    jobs.map(|(&id, job)| Ok((id, step.at(job.token)?))).collect()
}

pub(super) fn assign(step: &mut Step<'_>, node: &str, users: Vec<Text>, note: Note) -> Result<()> {
    authority::as_administrator(step)?.require_reason(OperationKind::Assign, &note)?;
    let vacancy = vacancies(step)?.into_iter().find(|(_, at)| at.node.id == node);
    let (job, at) =
        vacancy.ok_or_else(|| not_now(phrase!("no-vacancy-at", "`{node}` does not wait for an approver", node)))?;
    let people = super::signing::newcomers(step, at, users)?;
    Act { people: people.clone(), ..Act::at(step, at, OperationKind::Assign) }.record(step, note)?;
    fill(step, at, job, people)
}

/// Seats people at a vacancy, and ends its incident.
pub(super) fn fill<'a>(step: &mut Step<'a>, at: At<'a>, job: LocalId, people: Vec<Text>) -> Result<()> {
    step.emit(Event::JobEnded { job, ending: Ending::Completed })?;
    step.guarded(at, |step| seat(step, at, people))
}
