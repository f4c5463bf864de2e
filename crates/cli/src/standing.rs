//! Where an instance stands: whether it has ended, and what it waits for.

use std::collections::HashMap;

use agendum::{Ending, Engine, Id, Job, JobQuery, Task, TaskQuery, Token, Waiting};
use serde::Serialize;

use crate::error::Result;
use crate::output::{Table, cell};
use crate::setup::Setup;

/// The lists cover the instance, those that called it and those that they called.
#[derive(Serialize)]
pub struct Standing {
    pub instance: Id,
    pub ended: bool,
    pub tasks: Vec<Task>,
    pub jobs: Vec<Job>,
    pub tokens: Vec<Token>,
}

impl Standing {
    pub fn of(engine: &Engine, instance: Id) -> Result<Self> {
        let tokens = tokens(engine, instance)?;
        Ok(Self {
            instance,
            ended: tokens.iter().all(|token| token.instance != instance),
            tasks: engine.tasks(TaskQuery::new().family(instance.family))?.items,
            jobs: engine.jobs(JobQuery::new().family(instance.family))?.items,
            tokens,
        })
    }

    /// A row for each thing that is waited for, with the id that the command for it takes.
    pub fn table(&self, setup: &Setup) -> Table<4> {
        let details = Details {
            setup,
            tasks: self.tasks.iter().map(|task| (task.id, task)).collect(),
            jobs: self.jobs.iter().map(|job| (job.id, job)).collect(),
        };
        let waits = self.tokens.iter().flat_map(|token| token.waits.iter().map(move |wait| (token, wait)));
        Table::new(["ID", "NODE", "NAME", "WAITS FOR"], waits.map(|(token, wait)| details.row(token, wait)))
    }

    pub fn describe(&self, setup: &Setup) -> String {
        let (instance, table) = (self.instance, self.table(setup));
        match (self.ended, table.is_empty()) {
            (true, true) => format!("Instance {instance} has ended."),
            (true, false) => format!("Instance {instance} has ended, and its caller waits:\n{table}"),
            (false, true) => format!("Instance {instance} is running."),
            (false, false) => format!("Instance {instance} waits:\n{table}"),
        }
    }
}

/// All tokens of the family that `id` is part of; none once it has ended.
pub fn tokens(engine: &Engine, id: Id) -> agendum::Result<Vec<Token>> {
    Ok(unless_gone(engine.tokens(id.family.id(agendum::LocalId::ROOT)))?.unwrap_or_default())
}

/// Makes `None` of the error that something does not exist, or no longer does.
pub fn unless_gone<T>(result: agendum::Result<T>) -> agendum::Result<Option<T>> {
    match result {
        Err(error) if error.code() == "not-found" => Ok(None),
        result => result.map(Some),
    }
}

pub fn describe_ending(ending: &Ending) -> String {
    match ending {
        Ending::Completed => "completed".into(),
        Ending::Terminated => "terminated".into(),
        Ending::Interrupted => "interrupted".into(),
        Ending::Rejected => "rejected".into(),
        Ending::Unneeded => "no longer needed".into(),
        Ending::Returned => "returned".into(),
        Ending::Failed(code) => format!("failed with {code}"),
        Ending::Cancelled(None) => "cancelled".into(),
        Ending::Cancelled(Some(reason)) => format!("cancelled: {reason}"),
    }
}

/// An error without the lines that say where it arose and what to do.
pub fn headline(error: &str) -> &str {
    error.lines().next().unwrap_or_default()
}

struct Details<'a> {
    setup: &'a Setup,
    tasks: HashMap<Id, &'a Task>,
    jobs: HashMap<Id, &'a Job>,
}

impl Details<'_> {
    fn row(&self, token: &Token, wait: &Waiting) -> [String; 4] {
        let (id, what) = self.awaited(token, wait);
        let name = self.tasks.get(&id).map_or(&token.name, |task| &task.name);
        let error = self.jobs.get(&id).and_then(|job| job.error.as_deref());
        let failure = error.map(|error| format!(" (failed: {})", headline(error)));
        [id.to_string(), token.node.to_string(), cell(name.as_ref()), what + &cell(failure)]
    }

    fn awaited(&self, token: &Token, wait: &Waiting) -> (Id, String) {
        match wait {
            Waiting::Task { task } => match self.tasks.get(task).and_then(|task| task.assignee.as_ref()) {
                Some(user) => (*task, format!("completion by {user}")),
                None => (*task, "completion".into()),
            },
            Waiting::Trigger => (token.id, "a trigger".into()),
            Waiting::Worker { job, topic } => (*job, format!("a worker on {topic}")),
            Waiting::Timer { job, node, due } => (*job, format!("timer {node} at {}", self.setup.time(*due))),
            Waiting::Job { job, due } => (*job, format!("a job at {}", self.setup.time(*due))),
            Waiting::Incident { job, .. } => (*job, "a retry".into()),
            Waiting::Message { name, .. } => (token.instance, format!("message {name}")),
            Waiting::Signal { name, .. } => (token.instance, format!("signal {name}")),
            Waiting::Condition { node, .. } => (token.id, format!("the condition of {node}")),
            Waiting::Called { instance } => (*instance, "a called instance".into()),
            Waiting::AdHoc { nodes } => (token.id, format!("an ad-hoc step: {}", nodes.join(", "))),
            _ => (token.id, "other tokens".into()),
        }
    }
}
