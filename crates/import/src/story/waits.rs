//! The subscriptions and jobs of an execution, each given to the frame that waits for it here.

use agendum::adoption::{Chore, Listening, Standing, Stay, Toil};
use agendum::model::{NodeIx, NodeKind, Trigger};
use agendum::{Dialect, Text};

use super::frames::{Frames, Role};
use super::model::Model;
use super::{Draft, Placed};
use crate::cycle;
use crate::source::Row;

pub(super) fn add(
    draft: &mut Draft,
    execution: &Row,
    frame: usize,
    frames: &Frames,
    now: &mut [Stay],
    model: &Model,
) -> Placed {
    let subscriptions = draft.page.subscriptions.of(execution.id());
    for row in subscriptions.iter().filter(|row| row.get("event_type") != Some("compensate")) {
        let node = event(row.get("activity_id").unwrap_or_default(), model)?;
        match (row.get("event_type").unwrap_or_default(), model[node].trigger()) {
            (_, Some(Trigger::Condition(_))) => {}
            ("message" | "signal", _) => {
                let listening = Listening { node, name: row.text("event_name").unwrap_or_default() };
                now[holder(node, frame, frames, model)?].subscriptions.push(listening);
            }
            (kind, _) => return Err(format!("`{}` waits for an event of the type `{kind}`", model[node].id)),
        }
    }
    let jobs = draft.page.jobs.of(execution.id());
    for job in jobs {
        let (node, work) = work(job, jobs, subscriptions, frames.all[frame].node, model)?;
        let stay = &mut now[holder(node, frame, frames, model)?];
        match work {
            Toil::Enter => stay.standing = Standing::Before,
            Toil::Leave(_) if model.dialect() == Dialect::Camunda7 => stay.standing = Standing::Left(stay.began),
            _ => {}
        }
        if job.is_suspended() && !execution.is_suspended() {
            draft.notes.push(format!("job `{}` was suspended by itself, and is not here", job.id()));
        }
        stay.jobs.push(chore(job, node, work));
    }
    Ok(())
}

/// Whether a job moves its execution on, where others wait for something.
pub(super) fn is_continuation(job: &Row) -> bool {
    matches!(job.get("handler_type"), Some("async-continuation" | "async-leave"))
}

/// The id of a timer's event, which is all of its configuration, a field of it, or its first part.
pub(crate) fn timer_event(job: &Row) -> Option<Text> {
    let text = job.get("handler_cfg")?;
    match serde_json::from_str::<serde_json::Value>(text) {
        Ok(fields) if fields.is_object() => fields["activityId"].as_str().map(Into::into),
        _ => text.split('$').next().map(Into::into),
    }
}

/// An event subprocess stands for its start event.
fn event(id: &str, model: &Model) -> Placed<NodeIx> {
    let node = model.require(id)?;
    Ok(model[node].scope().and_then(|scope| scope.starts.first().copied()).unwrap_or(node))
}

/// The frame that has armed a node: this one, or one around it.
fn holder(node: NodeIx, frame: usize, frames: &Frames, model: &Model) -> Placed<usize> {
    let (armed_at, other_role) = match &model[node].kind {
        _ if frames.all[frame].node == node => return Ok(frame),
        NodeKind::Boundary(boundary) => (boundary.activity, Role::Round),
        NodeKind::Start(_) => (model.outward(node).nth(2).unwrap_or(NodeIx::PROCESS), Role::Whole),
        _ => return Ok(frame),
    };
    let mut outward = std::iter::successors(Some(frame), |&frame| (frame > 0).then(|| frames.all[frame].parent));
    let found = outward.find(|&frame| frames.all[frame].node == armed_at && frames.all[frame].role != other_role);
    found.ok_or_else(|| format!("it waits for `{}`, but nothing runs at `{}`", model[node].id, model[armed_at].id))
}

/// `here` is where the job's execution is.
fn work(job: &Row, siblings: &[Row], subscriptions: &[Row], here: NodeIx, model: &Model) -> Placed<(NodeIx, Toil)> {
    let (handler, setting) = (job.get("handler_type").unwrap_or_default(), job.get("handler_cfg").unwrap_or_default());
    let cycle = || cycle::remaining(job, job.time("duedate")?, model.dialect());
    let unfit = || format!("job `{}` is of the type `{handler}`; let the old engine run it first", job.id());
    let flow = |id: &str| {
        let found = model[here].outgoing.iter().copied().find(|&flow| model.definition[flow].id == id);
        found.ok_or_else(|| format!("job `{}` is to take `{id}`, which does not leave `{}`", job.id(), model[here].id))
    };
    let work = match handler {
        _ if job.table() == "ru_ext_task" => Toil::Worker(job.text("topic_name").unwrap_or_default()),
        // Once a worker has reported, the job is the engine's, with what the worker said kept apart.
        "external-worker-complete" if job.get("type") == Some("externalWorker") && job.table() != "ru_job" => {
            Toil::Worker(setting.into())
        }
        "async-continuation" => match setting.split_once('$') {
            Some(("transition-notify-listener-take", id)) => Toil::Leave(Some(vec![flow(id)?])),
            None if setting == "activity-end" => Toil::Leave(Some(Vec::new())),
            None if setting == "transition-notify-listener-take" => Toil::Leave(None),
            _ => Toil::Enter,
        },
        "async-leave" => Toil::Leave(None),
        "timer-task-listener" => {
            let NodeKind::User(task) = &model[here].kind else { return Err(unfit()) };
            let pending: Vec<_> = siblings.iter().filter(|it| it.get("handler_type") == Some(handler)).collect();
            // The model does not keep the listeners' ids, so it takes all their jobs to tell which is whose.
            let place =
                pending.iter().position(|it| it.id() == job.id()).filter(|_| pending.len() == task.timeouts.len());
            Toil::Timeout { listener: place.ok_or_else(unfit)? as u32, cycle: cycle() }
        }
        "trigger-timer" | "timer-transition" | "timer-intermediate-transition" | "timer-start-event-subprocess" => {
            return Ok((event(&timer_event(job).unwrap_or_default(), model)?, Toil::Timer { cycle: cycle() }));
        }
        "event" => {
            let subscription =
                subscriptions.iter().find(|it| it.id() == setting && it.get("event_type") == Some("signal"));
            return Ok((
                event(subscription.and_then(|it| it.get("activity_id")).ok_or_else(unfit)?, model)?,
                Toil::Deliver,
            ));
        }
        _ => return Err(unfit()),
    };
    Ok((here, work))
}

fn chore(job: &Row, node: NodeIx, work: Toil) -> Chore {
    let lease = job.time("lock_exp_time").filter(|_| matches!(work, Toil::Worker(_)));
    let attempts = job.number::<i64>("retries").map(|retries| retries.clamp(0, u32::MAX.into()) as u32);
    Chore {
        former_id: job.id().into(),
        node,
        work,
        due: lease.or(job.time("duedate")).or(job.time("create_time")).unwrap_or_default(),
        priority: job.number("priority").unwrap_or(0),
        attempts_left: if job.table() == "ru_deadletter_job" { Some(0) } else { attempts },
        error: job.text("exception_msg").or(job.text("error_msg")),
        holder: lease.and(job.text("worker_id").or(job.text("lock_owner"))),
    }
}
