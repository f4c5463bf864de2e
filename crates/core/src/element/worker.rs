//! Tasks for workers outside the engine, who lease a job and report back.

use agendum_expr::{Text, Variables};
use agendum_model::{NodeKind, Placement, WorkerTask};

use crate::step::{At, Then};
use crate::{BusinessError, Ending, Event, Input, JobChange, Kind, LocalId, Refusal, Result, Step, Work, WorkerAction};

/// The details of a failure are cut to this many bytes.
const MAX_DETAILS_BYTES: usize = 256 << 10;

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>, task: &WorkerTask) -> Result<Then> {
    if step.is_skipped(at)? {
        return Ok(Then::LEAVE);
    }
    let topic = step.name(at, &task.topic)?;
    step.create_job(at, Work::Worker(topic), step.now())?;
    Ok(Then::Wait)
}

pub(crate) fn act(step: &mut Step<'_>, id: LocalId, worker: Text, action: WorkerAction) -> Result<()> {
    let job = step.job(id)?.clone();
    if !matches!(job.work, Work::Worker(_)) {
        return Err(step.wrong_state(id, "is no job for a worker"));
    }
    if let WorkerAction::Lease(_) = action {
        if job.is_incident() || job.due > step.now() {
            return Err(step.wrong_state(id, "is leased, waits for its retry, or has no attempts left"));
        }
    } else if !job.is_held_by(&worker, step.occasion.actor.as_ref()) {
        return Err(Refusal::LeaseLost { job: step.id(id), worker }.into());
    }
    step.on_active(step.at(job.token)?, |step, at| {
        let change = match action {
            WorkerAction::Lease(until) => {
                JobChange::Leased { until, worker: Some(worker), account: step.occasion.actor.clone() }
            }
            WorkerAction::Renew(until) => JobChange::Leased { until, worker: Some(worker), account: job.account },
            WorkerAction::Release => JobChange::Leased { until: step.now(), worker: None, account: None },
            WorkerAction::Complete(input) => return complete(step, at, id, input),
            WorkerAction::HandIn(input) => return hand_in(step, at, id, input),
            WorkerAction::Raise(error) => return raise(step, at, id, error),
            WorkerAction::Fail { error, attempts_left, retry_at } => {
                step.accept(at, *error.input)?;
                if let Some(error) = declared_error(step, at, Some(&error.message))? {
                    return raise(step, at, id, error);
                }
                let change = step.failure(at, &job, "worker-failed".into(), &error.message, attempts_left, retry_at);
                step.emit(Event::JobChanged { job: id, change })?;
                return error.details.map_or(Ok(()), |details| explain(step, id, &details));
            }
        };
        step.emit(Event::JobChanged { job: id, change })
    })
}

fn explain(step: &mut Step<'_>, job: LocalId, details: &str) -> Result<()> {
    let kept = Text::new(&details[..details.floor_char_boundary(MAX_DETAILS_BYTES)]);
    let change = JobChange::Explained(step.store_apart(&"details".into(), kept.into())?);
    step.emit(Event::JobChanged { job, change })
}

/// The variables that a worker is given with the job of this token: all that it may see, or those with these names.
pub(crate) fn inputs<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    names: Option<&[Text]>,
    placement: Placement,
) -> Result<Variables> {
    let mut input = Input::default();
    match (&at.node.kind, names) {
        (NodeKind::Worker(task), _) if let Some(shown) = &task.inputs => {
            shown.iter().try_for_each(|part| step.copy(at, part, Placement::Nearest, &mut input))?;
            input.variables.retain(|name, _| names.is_none_or(|names| names.contains(name)));
        }
        (_, Some(names)) => {
            for name in names {
                input.variables.extend(step.variable_in(at, name, placement)?.map(|value| (name.clone(), value)));
            }
        }
        (_, None) => return step.variables(at, placement),
    }
    Ok(input.variables)
}

pub(super) fn job_of(step: &Step<'_>, at: At<'_>) -> Option<LocalId> {
    step.state
        .owned(at.token, Kind::Job)
        .find(|&job| step.job(job).is_ok_and(|job| matches!(job.work, Work::Worker(_))))
}

pub(super) fn complete<'a>(step: &mut Step<'a>, at: At<'a>, job: LocalId, input: Input) -> Result<()> {
    take_result(step, at, job, input, |step| step.go_on(at, Then::LEAVE))
}

fn hand_in<'a>(step: &mut Step<'a>, at: At<'a>, job: LocalId, input: Input) -> Result<()> {
    // A chart has no job for leaving a node.
    if at.node.station().is_some() {
        return complete(step, at, job, input);
    }
    take_result(step, at, job, input, |step| {
        step.disarm(at.token)?;
        step.create_job(at, Work::Leave(None), step.now())
    })
}

fn take_result<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    job: LocalId,
    mut input: Input,
    go_on: impl FnOnce(&mut Step<'a>) -> Result<()>,
) -> Result<()> {
    if let NodeKind::Worker(task) = &at.node.kind {
        input.variables = step.select(at, input.variables, &task.outputs)?;
    }
    step.accept(at, input)?;
    if let Some(error) = declared_error(step, at, None)? {
        return raise(step, at, job, error);
    }
    step.emit(Event::JobEnded { job, ending: Ending::Completed })?;
    crate::approval::trail::work(step, at)?;
    go_on(step)
}

fn raise<'a>(step: &mut Step<'a>, at: At<'a>, job: LocalId, mut error: BusinessError) -> Result<()> {
    step.set_variables(at, std::mem::take(&mut error.variables), Placement::Nearest)?;
    step.emit(Event::JobEnded { job, ending: Ending::Failed(error.code.clone()) })?;
    step.raise(at, &error)
}

/// The first of the task's own error definitions that the report meets. Their expressions read the report as
/// `externalTask`.
fn declared_error<'a>(step: &mut Step<'a>, at: At<'a>, failure: Option<&Text>) -> Result<Option<BusinessError>> {
    let NodeKind::Worker(task) = &at.node.kind else { return Ok(None) };
    for (condition, code) in &task.errors {
        let report = agendum_expr::vars! { "errorMessage": failure.cloned(), "activityId": at.node.id.clone() };
        step.set_variable(at, "externalTask".into(), agendum_expr::Value::Map(report.into()), Placement::Transient)?;
        if step.evaluate(at, condition)?.as_bool() == Some(true) {
            return Ok(Some(BusinessError {
                code: code.clone(),
                message: failure.cloned(),
                ..BusinessError::default()
            }));
        }
    }
    Ok(None)
}
