//! The state of a whole engine, in the terms of a scenario's expectations.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde::Serialize;

use super::rehearsal::Focus;
use super::trace::{Moves, Trace};
use crate::core::Hold;
use crate::{
    Engine, Id, InstanceQuery, Job, JobKind, JobQuery, Party, Result, Role, SubscriptionKind, SubscriptionQuery, Task,
    TaskQuery, Text, Token, VariableScope, Variables, Waiting,
};

pub(super) struct Observation {
    pub tasks: Vec<SeenTask>,
    pub timers: Vec<SeenTimer>,
    pub messages: Vec<Text>,
    pub signals: Vec<Text>,
    pub waiting: Vec<Text>,
    pub incidents: Vec<Text>,
    pub completed: BTreeMap<Text, u32>,
    pub path: Vec<Text>,
    pub calls: Vec<Text>,
    pub variables: Variables,
    /// Absent until an instance has been started.
    pub ended: Option<bool>,
    pub instances: usize,
    /// A line for each job whose last attempt failed.
    pub job_errors: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SeenTask {
    node: Text,
    name: Option<Text>,
    assignee: Option<Text>,
    owner: Option<Text>,
    candidate_users: Vec<Text>,
    candidate_groups: Vec<Text>,
    priority: i32,
    due: Option<Timestamp>,
    form_key: Option<Text>,
    hold: Option<Hold>,
}

#[derive(Serialize)]
pub(super) struct SeenTimer {
    node: Text,
    due: Timestamp,
}

impl Observation {
    pub fn of(engine: &Engine, &Trace { first, focus, .. }: &Trace, moves: Moves, calls: Vec<Text>) -> Result<Self> {
        let running = engine.instances(focus.narrow(InstanceQuery::new()))?;
        let ended = first.map(|first| running.iter().all(|instance| instance.id != first));
        let jobs = engine.jobs(focus.narrow(JobQuery::new()))?;
        let subscriptions = engine.subscriptions(focus.narrow(SubscriptionQuery::new()))?;
        let names = |kinds: &[SubscriptionKind]| {
            subscriptions.iter().filter(|it| kinds.contains(&it.kind)).filter_map(|it| it.name.clone()).collect()
        };
        let tasks = engine.tasks(focus.narrow(TaskQuery::new()))?.into_iter().map(|task| SeenTask::of(engine, task));
        Ok(Self {
            tasks: tasks.collect::<Result<_>>()?,
            timers: jobs.iter().filter_map(SeenTimer::of).collect(),
            messages: names(&[SubscriptionKind::Message]),
            signals: names(&[SubscriptionKind::Signal, SubscriptionKind::InstanceSignal]),
            waiting: waiting_tokens(engine, focus)?.into_iter().map(|token| token.node).collect(),
            incidents: jobs.iter().filter(|job| job.is_incident()).map(|job| job.node.clone()).collect(),
            completed: moves.completed,
            path: moves.path,
            calls,
            variables: match (first, ended) {
                (Some(first), Some(true)) => final_variables(engine, first)?,
                (Some(first), _) => engine.local_variables(first)?,
                (None, _) => Variables::new(),
            },
            ended,
            instances: running.len(),
            job_errors: jobs.iter().filter_map(job_error).collect(),
        })
    }
}

impl SeenTask {
    fn of(engine: &Engine, task: Task) -> Result<Self> {
        let (mut candidate_users, mut candidate_groups) = (Vec::new(), Vec::new());
        for link in engine.links(task.id)?.into_iter().filter(|link| link.role == Role::Candidate) {
            match link.party {
                Party::User(user) => candidate_users.push(user),
                Party::Group(group) => candidate_groups.push(group),
            }
        }
        let Task { node, name, assignee, owner, priority, due, form_key, hold, .. } = task;
        Ok(Self { node, name, assignee, owner, candidate_users, candidate_groups, priority, due, form_key, hold })
    }
}

impl SeenTimer {
    /// A timer that has failed waits for a retry, and no longer for its own time.
    fn of(job: &Job) -> Option<Self> {
        (job.kind == JobKind::Timer && job.failures == 0).then(|| Self { node: job.node.clone(), due: job.due })
    }
}

/// The tokens that `trigger` can resume, oldest first.
pub(super) fn waiting_tokens(engine: &Engine, focus: Focus) -> Result<Vec<Token>> {
    let can_be_triggered = |wait: &Waiting| matches!(wait, Waiting::Trigger | Waiting::Worker { .. });
    Ok(all_tokens(engine, focus)?.into_iter().filter(|token| token.waits.iter().any(can_be_triggered)).collect())
}

/// The tokens of every family in which an instance runs, oldest first.
pub(super) fn all_tokens(engine: &Engine, focus: Focus) -> Result<Vec<Token>> {
    let mut families = BTreeSet::new();
    let mut tokens = Vec::new();
    for instance in
        engine.instances(focus.narrow(InstanceQuery::new()))?.into_iter().filter(|it| families.insert(it.id.family))
    {
        tokens.extend(engine.tokens(instance.id)?);
    }
    Ok(tokens)
}

pub(super) fn final_variables(engine: &Engine, instance: Id) -> Result<Variables> {
    let variables = engine.history(instance)?.variables.into_iter();
    let own = variables.filter(|variable| variable.instance == instance && variable.scope == VariableScope::Process);
    Ok(own.map(|variable| (variable.name, variable.value)).collect())
}

fn job_error(job: &Job) -> Option<String> {
    job.error.as_ref().map(|error| format!("the job at `{}` failed: {error}", job.node))
}
