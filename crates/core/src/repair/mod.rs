//! What operators do to running instances, whatever file those came from.
//!
//! A move is the one repair with a mechanism of its own: `moving` decides what closes and under which tokens the new
//! ones go, and `landing` opens the scopes on the way down to them.

mod landing;
pub(crate) mod moving;
pub(crate) mod request;
pub mod terrain;

use agendum_expr::{Text, Variables};
use agendum_model::{Phrase, Placement, phrase};

pub use request::*;

use crate::step::At;
use crate::{
    Command, Error, Event, InstanceAction, InstanceChange, JobAction, LocalId, Mark, Refusal, Result, Step, Topic,
    approval,
};

pub(crate) fn perform(step: &mut Step<'_>, id: LocalId, repair: Repair) -> Result<()> {
    let at = locate(step, id)?;
    if matches!(&repair.remedy, Remedy::Migrate(it) if it.definition == step.instance(at.instance)?.definition) {
        return Ok(());
    }
    if let Some(batch) = repair.batch {
        step.emit(Event::Marked { owner: LocalId::ROOT, mark: Mark::Batch(batch, id), value: true.into() })?;
    }
    step.emit(Event::Repaired(Box::new(record(step, at, &repair)?)))?;
    let Repair { remedy, variables, reason, .. } = repair;
    change_variables(step, at, variables, &remedy)?;
    let manage = |action| Command::Instance(at.instance, action);
    match remedy {
        Remedy::Retry { attempts } => retry(step, at, id, attempts),
        Remedy::SetVariables { .. } => Ok(()),
        Remedy::Reassign { from, to } => approval::repairs::reassign(step, at, id, from, to),
        Remedy::Move(request) => moving::perform(step, step.at(at.instance)?, &request, reason),
        Remedy::Migrate(request) => crate::migration::perform(step, step.at(at.instance)?, &request, reason),
        Remedy::Suspend {} => step.dispatch(manage(InstanceAction::Change(InstanceChange::Suspended(true)))),
        Remedy::Resume {} => step.dispatch(manage(InstanceAction::Change(InstanceChange::Suspended(false)))),
        Remedy::Cancel {} => step.dispatch(manage(InstanceAction::Cancel(reason))),
    }
}

impl Step<'_> {
    /// Carries out a repair up to the point where tokens would begin to run. The state is then fit only to look at.
    pub fn begin_repair(&mut self, id: LocalId, repair: Repair) -> Result<()> {
        perform(self, id, repair)
    }
}

/// At an instance, token, task, job or seat.
fn locate<'a>(step: &Step<'a>, id: LocalId) -> Result<At<'a>> {
    let tables = step.state.tables();
    if let Some(job) = tables.jobs.get(&id) {
        return Ok(step.at(job.token)?.on(job.node));
    }
    match tables.seats.get(&id).and_then(|seat| tables.ballots.get(&seat.ballot)).filter(|ballot| ballot.is_open) {
        Some(ballot) => step.at(ballot.token),
        None => step.at_owner(id).map_err(|_| step.not_found("running instance, token, open task or job", id)),
    }
}

fn record<'a>(step: &Step<'a>, at: At<'a>, repair: &Repair) -> Result<Repaired> {
    let (from, to) = match &repair.remedy {
        Remedy::Reassign { from, to } => {
            let holder = at.task.and_then(|task| step.task(task).ok()?.holder());
            (from.as_ref().or(holder).into_iter().cloned().collect(), to.clone())
        }
        Remedy::Move(request) => {
            let by_token = request.tokens.iter().map(|&id| Ok(moving::token_of(step, id)?.node.id.clone()));
            (request.from.iter().cloned().map(Ok).chain(by_token).collect::<Result<_>>()?, request.to.clone())
        }
        Remedy::Migrate(request) => {
            let name = |definition| step.host.definition_name(definition).map(|name| vec![name]);
            (name(step.instance(at.instance)?.definition)?, name(request.definition)?)
        }
        _ => Default::default(),
    };
    Ok(Repaired {
        kind: repair.remedy.kind(),
        instance: at.instance,
        node: at.parent.map(|_| at.node.id.clone()),
        task: at.task,
        reason: repair.reason.clone(),
        from,
        to,
        batch: repair.batch,
    })
}

fn change_variables<'a>(step: &mut Step<'a>, at: At<'a>, variables: Variables, remedy: &Remedy) -> Result<()> {
    let (removed, placement) = match remedy {
        Remedy::SetVariables { remove, .. } if remove.is_empty() && variables.is_empty() => {
            return Err(unfit(phrase!("no-variable-named", "name a variable to set or to remove")));
        }
        Remedy::SetVariables { remove, local: true } => (remove.as_slice(), Placement::Local),
        Remedy::SetVariables { remove, local: false } => (remove.as_slice(), Placement::Nearest),
        _ if variables.is_empty() => return Ok(()),
        _ => (&[] as &[Text], Placement::Nearest),
    };
    // A suspended instance can be corrected, unless that could set off one of its conditional events.
    if !step.subscribers_in(at.instance, &Topic::Condition).is_empty() {
        step.require_active(at.instance)?;
    }
    removed.iter().try_for_each(|name| step.remove_variable(at, name.clone(), placement))?;
    step.set_variables(at, variables, placement)
}

fn retry(step: &mut Step<'_>, at: At<'_>, id: LocalId, attempts: u32) -> Result<()> {
    if attempts == 0 {
        return Err(unfit(phrase!("no-attempt", "a retry needs at least one attempt")));
    }
    let jobs = &step.state.tables().jobs;
    let incidents = || jobs.iter().filter(|(_, job)| job.instance == at.instance && job.is_incident());
    let failed: Vec<_> = if jobs.contains(&id) { vec![id] } else { incidents().map(|(&job, _)| job).collect() };
    if failed.is_empty() {
        return Err(step.wrong_state(at.instance, "has no incident, so there is nothing to retry"));
    }
    failed.into_iter().try_for_each(|job| step.dispatch(Command::Job(job, JobAction::Retry(attempts))))
}

pub(crate) fn unfit(reason: Phrase) -> Error {
    Refusal::Repair(reason.into()).into()
}
