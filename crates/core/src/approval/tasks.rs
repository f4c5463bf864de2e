//! What the holder of a seat does with its task.

use agendum_expr::Text;
use agendum_model::chart::Station;
use agendum_model::{CodedAnswer, Meaning, Mode, NodeIx, NodeKind, OperationKind, phrase};

use super::authority::{self, Capacity};
use super::{Act, Note, Operation, Verdict, ballot, fields, not_now, outcome, policy, returning, signing, starter};
use crate::element::user_task;
use crate::step::{At, Exit};
use crate::{Delegation, Hold, Input, LocalId, Result, SeatStatus, Step, Task, chart};

impl Task {
    /// Whose seat it is, though a delegate may have it for now.
    pub fn holder(&self) -> Option<&Text> {
        if self.delegation == Some(Delegation::Pending) { self.owner.as_ref() } else { self.assignee.as_ref() }
    }
}

/// Whether the acting user may do this with a task now, whatever its arguments.
pub(super) fn check<'a>(step: &Step<'a>, at: At<'a>, operation: OperationKind) -> Result<Capacity> {
    let id = at.task.ok_or_else(|| {
        not_now(phrase!("needs-task", "`{operation}` is done on a task", operation = operation.name()))
    })?;
    let capacity = authority::as_holder(step, at, id)?.under_policy(at, operation)?;
    let task = step.task(id)?;
    if !chart::can_decide(step, at, id) {
        return Err(not_now(phrase!("complete-instead", "the task does not move its token; complete it instead")));
    }
    if operation != OperationKind::Transfer {
        require_free(step, id)?;
    }
    let ballot = task.seat.map(|seat| step.ballot(step.seat(seat)?.ballot)).transpose()?;
    let is_added = ballot.is_some_and(|ballot| ballot.serves.is_some());
    let reason = match (operation, task.delegation == Some(Delegation::Pending)) {
        (OperationKind::Resolve, false) => phrase!("not-delegated", "the task is not delegated"),
        (OperationKind::Resolve, true) => return Ok(capacity),
        (_, true) => {
            phrase!("delegate-resolves", "a delegate gives an opinion, and hands the task back by resolving it")
        }
        (OperationKind::Resubmit, _) if is_added || !returning::is_target(step, at) => {
            phrase!("nothing-returned", "nothing was returned to this step")
        }
        (OperationKind::Abstain, _) if policy(at).mode.is_none_or(|mode| mode == Mode::Any) || is_added => {
            phrase!("cannot-abstain", "one can abstain only where several decide together")
        }
        (OperationKind::Reject, _) if starter::is_own_step(at) && policy(at).on_reject.is_empty() => {
            phrase!("starter-cancels", "a starter cancels their request, and does not reject it")
        }
        _ => return Ok(capacity),
    };
    Err(not_now(reason))
}

pub(super) fn require_free(step: &Step<'_>, task: LocalId) -> Result<()> {
    match step.task(task)?.hold {
        None => Ok(()),
        Some(Hold::Waiting) => Err(step.wrong_state(task, "waits for the people who were added before it")),
        Some(Hold::Paused) => Err(step.wrong_state(task, "is paused until the request is resubmitted")),
    }
}

pub(super) fn perform<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    operation: Operation,
    input: Input,
    note: Note,
) -> Result<()> {
    let (kind, id) = (operation.kind(), at.owner());
    let capacity = check(step, at, kind)?;
    capacity.require_reason(kind, &note)?;
    fields::check_writes(step, at, &input)?;
    let act = Act { on_behalf_of: capacity.on_behalf_of, ..Act::at(step, at, kind) };
    let verdict = match operation {
        Operation::Approve => Some(Verdict::Approved),
        Operation::Reject => Some(Verdict::Rejected),
        Operation::Abstain => Some(Verdict::Abstained),
        Operation::Return { to, mode } => {
            step.accept(at, input)?;
            return returning::on_request(step, at, &to, mode, act, note);
        }
        Operation::AddSign { users, position, mode } => {
            let addition = signing::Addition { users, position, mode, input };
            return signing::add(step, at, addition, act, note);
        }
        Operation::Transfer(user) => return signing::transfer(step, at, user, act, note),
        Operation::Delegate(user) => return signing::delegate(step, at, user, act, note),
        Operation::Resolve => {
            act.record(step, note)?;
            let owner = step.task(id)?.owner.clone();
            return user_task::resolve(step, at, id, input, owner);
        }
        _ => None,
    };
    let manner = returning::manner_of_resubmission(step, at);
    Act { manner, ..act }.record(step, note)?;
    answer(step, at, input, verdict, step.occasion.actor.clone())
}

/// Whether completing this task is approvals' affair.
pub(crate) fn is_seated(step: &Step<'_>, at: At<'_>, task: &Task) -> bool {
    task.seat.is_some() || step.state.tables().summonses.contains(&at.token)
}

/// The operation that a completion stands for, if its variables give one of the task's codes.
pub(crate) fn coded<'a>(at: At<'a>, input: &Input) -> Option<&'a Meaning> {
    let NodeKind::User(task) = &at.node.kind else { return None };
    let is_given =
        |code: &&CodedAnswer| input.variables.get(&code.variable).is_some_and(|value| code.value == *value.to_string());
    task.coded_answers.iter().find(is_given).map(|code| &code.meaning)
}

/// Like any completion it needs no acting user; without one, it is the assignee's.
pub(crate) fn complete_as<'a>(step: &mut Step<'a>, at: At<'a>, meaning: &Meaning, input: Input) -> Result<()> {
    let by = step.occasion.actor.clone().or(step.task(at.owner())?.assignee.clone());
    let operation = if let Meaning::Reject = meaning { OperationKind::Reject } else { OperationKind::Return };
    Capacity::default().under_policy(at, operation)?;
    let act = Act::at(step, at, operation);
    let Meaning::Return(target) = meaning else {
        act.record(step, Note::default())?;
        return answer(step, at, input, Some(Verdict::Rejected), by);
    };
    step.accept(at, input)?;
    let target = step.name(at, target)?;
    returning::on_request(step, at, &target.as_str().into(), None, act, Note::default())
}

/// A plain completion fills the seat, with no verdict.
pub(crate) fn complete<'a>(step: &mut Step<'a>, at: At<'a>, input: Input) -> Result<()> {
    answer(step, at, input, None, step.occasion.actor.clone())
}

/// A verdict without `by` is a rule's.
pub(super) fn answer<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    input: Input,
    verdict: Option<Verdict>,
    by: Option<Text>,
) -> Result<()> {
    let seat = step.task(at.owner())?.seat;
    let exit = close_answered(step, at, input, verdict, by)?;
    match seat {
        Some(seat) => ballot::count(step, at, seat, SeatStatus::Answered(verdict), exit),
        None => outcome::conclude(step, at, verdict, None, exit),
    }
}

/// Saves the fields and closes the task. Returns the way out that its holder chose.
pub(super) fn close_answered<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    input: Input,
    verdict: Option<Verdict>,
    by: Option<Text>,
) -> Result<Exit> {
    let id = at.owner();
    let task = step.task(id)?;
    if let (Some(seat), holder) = (task.seat, task.holder().cloned().or(by.clone()))
        && step.seat(seat)?.holder != holder
    {
        step.change_seat(seat, |seat| seat.holder = holder)?;
    }
    match chart::is_planned(step, id) {
        true => chart::answer(step, at, id, input, by, verdict),
        false => user_task::answer(step, at, id, input, by, verdict),
    }
}

/// Opens a task for one person at the token's node.
pub(super) fn open<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    holder: Option<Text>,
    seat: Option<LocalId>,
) -> Result<LocalId> {
    let at = At { task: None, ..at };
    match chart::task_of(at) {
        Some(plan) => chart::open_for(step, at, plan, holder, seat),
        None => user_task::open_for(step, at, holder, seat),
    }
}

/// The step is over, and its token leaves.
pub(super) fn send_on<'a>(step: &mut Step<'a>, at: At<'a>, exit: Exit) -> Result<()> {
    if at.index == NodeIx::PROCESS {
        if step.token(at.token)?.visit.is_some() {
            step.emit(crate::Event::Left { token: at.token })?;
        }
        step.emit(crate::Event::Moved { token: at.token, to: step.instance(at.instance)?.start_node, flow: None })?;
        return super::rewind::enter(step, step.at(at.token)?);
    }
    if at.is_steered() && !matches!(at.node.station(), Some(Station::Call(..))) {
        chart::send_on(step, at, exit)
    } else {
        step.finish_visit(at, exit)
    }
}
