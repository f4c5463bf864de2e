//! What approvals need of a steered token and its tasks.

use agendum_expr::Text;
use agendum_model::chart::{Mention, Station};

use super::{Stage, task};
use crate::approval::{self, Verdict};
use crate::element::user_task;
use crate::step::{At, Exit};
use crate::{Ending, Input, LocalId, Mark, Result, Step, TaskChange};

impl At<'_> {
    pub(crate) fn is_steered_fork(self) -> bool {
        matches!(self.node.station(), Some(Station::Fork(_)))
    }
}

/// Whether the task was made from a chart's plan.
pub(crate) fn is_planned(step: &Step<'_>, task: LocalId) -> bool {
    step.state.mark(task, Mark::Plan).is_some()
}

/// A task that its token has left behind, or that never signals, decides nothing.
pub(crate) fn can_decide<'a>(step: &Step<'a>, at: At<'a>, id: LocalId) -> bool {
    !is_planned(step, id) || task::is_signalling(step, at, id)
}

/// The plan that the seats at this node are made from.
pub(crate) fn task_of(at: At<'_>) -> Option<Mention> {
    match at.node.station()? {
        Station::Tasks(group) => group.created.first().copied(),
        &Station::Start(plan) => plan,
        _ => None,
    }
}

pub(crate) fn open_for<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    plan: Mention,
    holder: Option<Text>,
    seat: Option<LocalId>,
) -> Result<LocalId> {
    let id = task::create(step, at, plan)?;
    let mut changes = seat.map(TaskChange::Seat).into_iter().chain([TaskChange::Assignee(holder)]);
    changes.try_for_each(|change| user_task::change(step, id, change)).map(|()| id)
}

pub(crate) fn answer<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    id: LocalId,
    input: Input,
    by: Option<Text>,
    verdict: Option<Verdict>,
) -> Result<Exit> {
    let flow = task::take_in(step, at, id, input)?;
    approval::check_required(step, at, by.as_ref(), verdict)?;
    task::end_with(step, at, id, Ending::Completed, by, verdict)?;
    Ok(flow.map_or(Exit::AsModelled, Exit::by))
}

pub(crate) fn send_on<'a>(step: &mut Step<'a>, at: At<'a>, exit: Exit) -> Result<()> {
    let flow = exit.into_chosen().and_then(|flows| flows.first().copied());
    match step.token(at.token)?.visit {
        Some(_) => task::release(step, at.plain(), flow),
        None => step.next(at, Stage::Leave(flow.map_or_else(|| at.default_way(), Ok)?)),
    }
}

pub(crate) fn enter_anew<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    step.next(at, Stage::Enter)
}
