//! What the engine does about a seat that stays open. Each seat has its own clocks, from when it opens.

use agendum_expr::{Text, Value};
use agendum_model::{Approvers, OperationKind, Timeout, TimeoutAction};

use super::{Act, Lookup, Note, Target, Verdict, answered, approvers, ballot, policy, returning, starter, tasks};
use crate::element::user_task;
use crate::step::At;
use crate::{Delegation, Input, LocalId, Result, Step, TaskChange, Work};

pub(crate) fn arm<'a>(step: &mut Step<'a>, at: At<'a>, task: LocalId) -> Result<()> {
    arm_where(step, at, task, |_| true)
}

/// Only the rules with the numbers that `is_meant` picks.
pub(crate) fn arm_where<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    task: LocalId,
    is_meant: impl Fn(u32) -> bool,
) -> Result<()> {
    let timeouts = (0..).zip(at.node.policy.iter().flat_map(|policy| &policy.timeouts));
    timeouts
        .filter(|&(rule, _)| is_meant(rule))
        .try_for_each(|(rule, timeout)| set(step, at, timeout, Work::Deadline { task, rule, turn: 1 }))
}

fn set<'a>(step: &mut Step<'a>, at: At<'a>, timeout: &Timeout, work: Work) -> Result<()> {
    let now = step.occasion.now;
    let due = match timeout.working {
        true => answered(step.host.people().after_working(now, &timeout.after))?,
        false => step
            .calendar(at)
            .due_date(&Value::Text(timeout.after.clone()), now)
            .map_err(|problem| at.invalid(problem))?,
    };
    step.create_job(At { task: None, ..at }, work, due.into())
}

/// `at` is at the task. `turn` counts the times that this rule has fired, from 1.
pub(crate) fn fire<'a>(step: &mut Step<'a>, at: At<'a>, rule: u32, turn: u32) -> Result<()> {
    let Some(timeout) = policy(at).timeouts.get(rule as usize) else { return Ok(()) };
    let (id, task) = (at.owner(), step.task(at.owner())?.clone());
    // Its holder cannot be blamed while they wait for others.
    if task.hold.is_some() {
        return set(step, at, timeout, Work::Deadline { task: id, rule, turn });
    }
    let act = |step: &Step<'_>, operation| Act::at(step, at, operation).by_rule("timeout", task.holder().cloned());
    let (operation, verdict) = match &timeout.action {
        TimeoutAction::Approve => (OperationKind::Approve, Verdict::Approved),
        TimeoutAction::Reject => (OperationKind::Reject, Verdict::Rejected),
        TimeoutAction::Remind => {
            let people = starter::addressees(step, id, &task)?;
            Act { people, ..act(step, OperationKind::Remind) }.record(step, Note::default())?;
            let is_last = turn >= timeout.times.unwrap_or(1);
            return if is_last {
                Ok(())
            } else {
                set(step, at, timeout, Work::Deadline { task: id, rule, turn: turn + 1 })
            };
        }
        TimeoutAction::Return(target) => {
            let act = act(step, OperationKind::Return);
            return returning::by_rule(step, at, &Target::from(target.as_str()), act, Note::default());
        }
        TimeoutAction::Escalate(sources) => {
            let user = superior(step, at, task.holder(), sources)?;
            Act { people: vec![user.clone()], ..act(step, OperationKind::Escalate) }.record(step, Note::default())?;
            let back = task.delegation.map(|_| Delegation::Resolved);
            return user_task::update(step, at, id, [TaskChange::Delegation(back), TaskChange::Assignee(Some(user))]);
        }
    };
    act(step, operation).record(step, Note::default())?;
    tasks::answer(step, at, Input::default(), Some(verdict), None)
}

/// With nobody to take the seat the job fails, and so comes to an operator as an incident.
fn superior<'a>(step: &mut Step<'a>, at: At<'a>, holder: Option<&Text>, sources: &[Approvers]) -> Result<Text> {
    let found = match holder.filter(|_| sources.is_empty()) {
        Some(user) => {
            let managers =
                answered(step.host.people().find(Lookup::Managers { user, department: None, levels: u32::MAX }))?;
            approvers::active(step, managers)?
        }
        None => approvers::find(step, at, sources)?,
    };
    let seated = ballot::neighbours(step, at);
    found
        .into_iter()
        .find(|user| !seated.contains(user))
        .ok_or_else(|| at.invalid("there is nobody to escalate the task to"))
}
