//! The end of tokens and instances. Their tasks stay open, so they are kept until nothing belongs to them.

use agendum_model::chart::{Part, events::PROCESS_END};

use super::{Move, events, fork};
use crate::step::At;
use crate::{Conclusion, Ending, Errand, Event, Kind, LocalId, Result, Step, Wait};

/// Ends a token with all below it, and completes its visit.
pub(super) fn retire<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    if step.token(at.token)?.trail.is_some() && at.parent.is_some() && !step.is_over(at.token) {
        step.emit(Event::Gathered { token: at.token })?;
    }
    step.end_visit(at.token)?;
    for token in tree(step, at.token) {
        for callee in step.owned(token, Kind::Callee) {
            end_callee(step, callee)?;
        }
        step.drop_jobs(token, crate::Work::continues_visit)?;
        step.set_wait(token, Some(Wait::Over))?;
        step.steering.ended.insert(token);
    }
    Ok(())
}

/// A called chart ends in its own way, and hands nothing back.
fn end_callee(step: &mut Step<'_>, instance: LocalId) -> Result<()> {
    if !step.at(instance)?.is_steered() || !step.has_children(instance) {
        return step.cancel(instance, &Ending::Terminated);
    }
    step.emit(Event::Detached { instance })?;
    end_instance(step, step.first_token(instance)?)
}

/// A token and all below it.
fn tree(step: &Step<'_>, top: LocalId) -> Vec<LocalId> {
    let (mut tokens, mut visited) = (vec![top], 0);
    while let Some(&token) = tokens.get(visited) {
        tokens.extend(step.state.owned(token, Kind::Child));
        visited += 1;
    }
    tokens
}

/// A parent that has no one left to wait for ends too, and the first token takes its instance along.
pub(super) fn end_token<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    let mut ending = at;
    while ending.is_child() {
        retire(step, ending)?;
        if fork::is_outrun(step, ending.token) || fork::awaited(step, ending.scope()).next().is_some() {
            return Ok(());
        }
        ending = step.at(ending.scope())?;
    }
    end_instance(step, at)
}

/// `at` is the token that brings the end about.
pub(super) fn end_instance<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    if step.is_over(at.instance) {
        return Ok(());
    }
    let root = step.at(at.instance)?;
    step.end_visit(at.token)?;
    retire(step, root)?;
    step.steering.last_nodes.insert(at.instance, at.index);
    events::fire(step, step.first_token(at.instance)?, Part::PROCESS, PROCESS_END)?;
    for token in tree(step, at.instance) {
        step.drop_jobs(token, |work| matches!(work.errand(), Some(Errand::Ring(_))))?;
    }
    step.plan_move(root, Move::Return);
    Ok(())
}

/// Ends a token that no flow leads on from, and the instance if that holds for all that are left.
pub(super) fn end_if_stranded<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    let is_stranded = |step: &Step<'a>, token| {
        step.running_children(token).next().is_none() && step.at(token).is_ok_and(|at| at.ways_out().next().is_none())
    };
    if !step.is_over(at.token) && is_stranded(step, at.token) {
        end_token(step, at)?;
    }
    let can_move = |&token: &LocalId| {
        !step.is_over(token) && step.running_children(token).next().is_none() && !is_stranded(step, token)
    };
    if tree(step, at.instance).iter().any(can_move) { Ok(()) } else { end_instance(step, at) }
}

/// Removes the ended tokens and instances that nothing belongs to, and says whether there were any to look at.
pub(crate) fn sweep(step: &mut Step<'_>) -> Result<bool> {
    let instances = &step.state.tables().instances;
    // The family's first instance may have been waiting for the end of another.
    if instances.len() == 1 && instances.removed().len() > step.steering.instances_swept {
        step.steering.instances_swept = instances.removed().len();
        step.note_if_over(LocalId::ROOT);
    }
    let had_any = !step.steering.ended.is_empty();
    clear_ended(step).map(|()| had_any)
}

fn clear_ended(step: &mut Step<'_>) -> Result<()> {
    // What is inside a token is younger than it, so the youngest go first.
    while let Some(token) = step.steering.ended.pop_last() {
        if step.is_alive(token) {
            clear_away(step, step.at(token)?)?;
        }
    }
    Ok(())
}

fn clear_away<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    let owns = |kind| step.state.owned(at.token, kind).next().is_some();
    let is_needed = owns(Kind::Child) || owns(Kind::Task) || owns(Kind::Job);
    match at.parent {
        None => close_instance(step, at.token, is_needed),
        Some(_) if is_needed => Ok(()),
        Some(parent) => {
            let was_cut_short = step.token(at.token)?.visit.is_some();
            step.note_if_over(parent);
            step.end_token(at, if was_cut_short { Ending::Terminated } else { Ending::Completed })
        }
    }
}

fn close_instance(step: &mut Step<'_>, instance: LocalId, is_needed: bool) -> Result<()> {
    let earlier = step.instance(instance)?.conclusion;
    let node = step.steering.last_nodes.get(&instance).copied();
    let conclusion = earlier.unwrap_or(Conclusion { at: step.now(), node });
    let heads_others = instance == LocalId::ROOT && step.state.tables().instances.len() > 1;
    match earlier {
        _ if !is_needed && !heads_others => {
            step.emit(Event::InstanceEnded { instance, ending: Ending::Completed, node: conclusion.node })
        }
        None => step.emit(Event::Concluded { instance, conclusion }),
        Some(_) => Ok(()),
    }
}

/// No instance outlasts the first of its family: if that is about to go, so do those that nothing waits for.
pub(crate) fn end_strays<'a>(step: &mut Step<'a>, root: At<'a>) -> Result<()> {
    if root.token != LocalId::ROOT || step.state.tables().instances.len() == 1 {
        return Ok(());
    }
    clear_ended(step)?;
    let instances = step.state.tables().instances.iter();
    let strays: Vec<_> =
        instances.filter(|(_, instance)| instance.former_caller.is_some()).map(|(&id, _)| id).collect();
    strays.into_iter().try_for_each(|stray| step.cancel(stray, &Ending::Interrupted))
}
