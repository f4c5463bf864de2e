//! What follows once a step is decided.

use std::sync::Arc;

use agendum_expr::{Value, Variables, vars};
use agendum_model::{OperationKind, Placement, Rejection};

use super::{Act, Note, Target, Verdict, continuation, policy, returning, starter, tasks};
use crate::element::repeat;
use crate::step::{At, Exit};
use crate::{Ending, Event, InstanceChange, LocalId, Purpose, Result, Step, Tally};

/// The variable in which later conditions find each step's verdict and tally.
/// The variable in which the engine keeps what each step decided.
pub const DECISIONS: &str = "decisions";

/// The step's tasks are closed. Without a verdict, they were simply completed.
pub(super) fn conclude<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    verdict: Option<Verdict>,
    tally: Option<Tally>,
    exit: Exit,
) -> Result<()> {
    let at = At { task: None, ..at };
    if let (Some(tally), Some(_)) = (tally, policy(at).mode) {
        publish(step, at, verdict, tally)?;
    }
    if verdict == Some(Verdict::Rejected) {
        return fail(step, at, exit);
    }
    if at.purpose == Purpose::Detour {
        return continuation::resubmit(step, at);
    }
    if verdict.is_some() {
        pass(step, at)?;
    }
    tasks::send_on(step, at, exit)
}

pub(super) fn pass<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    // The starter does not approve their own request by making it.
    if !starter::is_own_step(at) {
        set_verdict(step, at.instance, Some(Verdict::Approved))?;
    }
    step.set_variables(at, policy(at).on_approve.clone(), Placement::Nearest)?;
    starter::copy_by_policy(step, at, &policy(at).copy)
}

fn fail<'a>(step: &mut Step<'a>, at: At<'a>, exit: Exit) -> Result<()> {
    set_verdict(step, at.instance, Some(Verdict::Rejected))?;
    step.set_variables(at, policy(at).on_reject.clone(), Placement::Nearest)?;
    match policy(at).rejection() {
        Rejection::End => end(step, step.at(at.instance)?),
        Rejection::Follow if at.purpose == Purpose::Detour => continuation::replay(step, at),
        Rejection::Follow if at.is_round() => {
            step.complete_visit(at)?;
            step.end_token(at, Ending::Completed)?;
            repeat::finish(step, step.at(at.scope())?)
        }
        Rejection::Follow => tasks::send_on(step, at, exit),
        Rejection::Return(target) => {
            let act = Act::at(step, at, OperationKind::Return).by_rule("policy", None);
            returning::by_rule(step, at, &Target::from(target.as_str()), act, Note::default())
        }
    }
}

/// Ends an instance as rejected. If it was called, the call is a step that has failed.
fn end<'a>(step: &mut Step<'a>, root: At<'a>) -> Result<()> {
    let caller = step.above(root)?;
    starter::copy_at_end(step, root)?;
    step.cancel(root.token, &Ending::Rejected)?;
    caller.map_or(Ok(()), |caller| fail(step, caller, Exit::AsModelled))
}

/// On the instance and those that called it.
pub(crate) fn set_verdict(step: &mut Step<'_>, instance: LocalId, verdict: Option<Verdict>) -> Result<()> {
    let mut next = Some(instance);
    while let Some(instance) = next {
        let record = step.instance(instance)?;
        next = record.caller.map(|caller| caller.instance);
        if record.verdict != verdict {
            step.emit(Event::InstanceChanged { instance, change: InstanceChange::Verdict(verdict) })?;
        }
    }
    Ok(())
}

fn publish<'a>(step: &mut Step<'a>, at: At<'a>, verdict: Option<Verdict>, tally: Tally) -> Result<()> {
    let mut decisions = match step.variable(at.instance, DECISIONS)? {
        Some(Value::Map(known)) => (*known).clone(),
        _ => Variables::new(),
    };
    let verdict = match verdict {
        Some(Verdict::Rejected) => "rejected",
        Some(_) => "approved",
        None => "completed",
    };
    let decision = vars! { "verdict": verdict, "approvals": tally.approving, "rejections": tally.rejecting, "total": tally.total() };
    decisions.insert(at.node.id.clone(), Value::Map(Arc::new(decision)));
    step.write(at.instance, DECISIONS.into(), Value::Map(Arc::new(decisions)))
}
