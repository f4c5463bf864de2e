//! Listing definitions, instances, tasks and jobs.

use agendum::store::{InFamily, Query};
use agendum::{
    Availability, DefinitionOrder, DefinitionQuery, Engine, Id, Instance, InstanceQuery, Is, Job, JobKind, JobQuery,
    ProcessDefinition, Task, TaskQuery, Text, Value,
};
use clap::{Args, Subcommand};

use crate::arguments::{Paging, Phases, variable};
use crate::error::Result;
use crate::output::{Table, cell, word};
use crate::setup::Setup;
use crate::standing::{describe_ending, headline};

#[derive(Subcommand)]
pub enum List {
    /// List the latest version of each process
    Definitions {
        /// Also earlier versions
        #[arg(long)]
        all: bool,
    },
    /// List running instances
    #[command(name = "list", alias = "instances")]
    Instances {
        #[command(flatten)]
        phases: Phases,
        #[command(flatten)]
        filter: Filter,
    },
    /// List open tasks
    Tasks {
        #[command(flatten)]
        phases: Phases,
        #[command(flatten)]
        people: People,
        #[command(flatten)]
        filter: Filter,
    },
    /// List timers, asynchronous steps and workers' jobs
    Jobs(Filter),
    /// List the jobs that have used up their attempts
    Incidents {
        /// Only those with this cause, as `agendum causes` names it
        #[arg(long, value_name = "CODE")]
        cause: Option<String>,
        #[command(flatten)]
        filter: Filter,
    },
}

#[derive(Args)]
pub struct Filter {
    /// Only of this root instance and those that it called
    #[arg(long, value_name = "ID")]
    instance: Option<Id>,
    /// Only of this process
    #[arg(long, value_name = "KEY")]
    process: Option<String>,
    /// Only of instances with this business key
    #[arg(long, value_name = "KEY")]
    business_key: Option<String>,
    /// Only of instances whose variable has this value
    #[arg(long = "where", value_name = "NAME=VALUE", value_parser = variable)]
    matching: Vec<(Text, Value)>,
    #[command(flatten)]
    paging: Paging,
}

#[derive(Args)]
pub struct People {
    /// Only those that this user holds
    #[arg(long, value_name = "USER")]
    assignee: Option<String>,
    /// Only those that are offered to this group. With --as, a group of that user, whose inbox is listed
    #[arg(long = "group", value_name = "GROUP")]
    groups: Vec<String>,
}

impl List {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let engine = setup.open_acting()?;
        match self {
            Self::Definitions { all } => {
                let query = setup.options.tenant.iter().fold(DefinitionQuery::new(), DefinitionQuery::tenant);
                let query = if all { query } else { query.latest() };
                let found = engine.definitions(query.order_by(DefinitionOrder::Key))?.items;
                setup.output.result(&found, || definitions_table(&found).or("Nothing is deployed."))
            }
            Self::Instances { phases, filter } => {
                let found = engine.instances(filter.apply(setup, InstanceQuery::new().phase(phases.get())))?.items;
                setup.output.result(&found, || instances_table(setup, &found).or("No instances."))
            }
            Self::Tasks { phases, people, filter } => {
                let query = people.apply(setup, TaskQuery::new().phase(phases.get()));
                let found = engine.tasks(filter.apply(setup, query))?.items;
                setup.output.result(&found, || tasks_table(setup, &found).or("No tasks."))
            }
            Self::Jobs(filter) => list_jobs(setup, &engine, filter.apply(setup, JobQuery::new()), "No jobs."),
            Self::Incidents { cause, filter } => {
                let incidents = cause.into_iter().fold(JobQuery::new().incidents(), JobQuery::cause);
                list_jobs(setup, &engine, filter.apply(setup, incidents), "No incidents.")
            }
        }
    }
}

impl Filter {
    fn apply<R: InFamily>(self, setup: &Setup, query: Query<R>) -> Query<R> {
        let query = self.instance.iter().fold(query, |query, instance| query.family(instance.family));
        let query = self.process.iter().fold(query, Query::<R>::process);
        let query = self.business_key.iter().fold(query, Query::<R>::business_key);
        let query = setup.options.tenant.iter().fold(query, Query::<R>::tenant);
        let query =
            self.matching.into_iter().fold(query, |query, (name, value)| query.variable(name, Is::Equal(value)));
        self.paging.apply(query)
    }
}

impl People {
    fn apply(self, setup: &Setup, query: TaskQuery) -> TaskQuery {
        let query = self.assignee.iter().fold(query, TaskQuery::assignee);
        match &setup.options.user {
            Some(user) => query.inbox(user, self.groups),
            None if self.groups.is_empty() => query,
            None => query.candidate_groups(self.groups),
        }
    }
}

fn list_jobs(setup: &Setup, engine: &Engine, query: JobQuery, if_none: &str) -> Result<()> {
    let found = engine.jobs(query)?.items;
    setup.output.result(&found, || jobs_table(setup, &found).or(if_none))
}

pub fn definitions_table(definitions: &[ProcessDefinition]) -> Table<7> {
    let row = |it: &ProcessDefinition| {
        [
            it.key.to_string(),
            it.version.to_string(),
            cell(it.name.as_ref()),
            cell(it.tenant.as_ref()),
            it.dialect.to_string(),
            it.resource.to_string(),
            match it.availability {
                Availability::Active => String::new(),
                Availability::Suspended => "suspended".into(),
                Availability::SuspendedUntil(time) => format!("active from {time}"),
                Availability::ActiveUntil(time) => format!("active until {time}"),
            },
        ]
    };
    Table::new(["KEY", "VERSION", "NAME", "TENANT", "DIALECT", "FILE", "STATE"], definitions.iter().map(row))
}

pub fn instances_table(setup: &Setup, instances: &[Instance]) -> Table<12> {
    let row = |it: &Instance| {
        [
            it.id.to_string(),
            it.process.to_string(),
            cell(it.serial.as_ref()),
            cell(it.name.as_ref()),
            cell(it.business_key.as_ref()),
            cell(it.tenant.as_ref()),
            cell(it.parent),
            cell(it.starter.as_ref()),
            setup.time(it.started),
            cell(it.ended.map(|time| setup.time(time))),
            it.ending
                .as_ref()
                .map_or_else(|| (if it.suspended { "suspended" } else { "running" }).into(), describe_ending),
            cell(it.outcome.filter(|outcome| *outcome != agendum::Outcome::Completed).as_ref().map(word)),
        ]
    };
    let headings = [
        "ID",
        "PROCESS",
        "SERIAL",
        "NAME",
        "BUSINESS KEY",
        "TENANT",
        "CALLER",
        "STARTER",
        "STARTED",
        "ENDED",
        "STATE",
        "OUTCOME",
    ];
    Table::new(headings, instances.iter().map(row))
}

pub fn tasks_table(setup: &Setup, tasks: &[Task]) -> Table<10> {
    let row = |it: &Task| {
        [
            it.id.to_string(),
            cell(it.name.as_ref()),
            it.node.to_string(),
            it.process.to_string(),
            cell(it.business_key.as_ref()),
            cell(it.assignee.as_ref()),
            cell(it.owner.as_ref()),
            setup.time(it.created),
            cell(it.due.map(|time| setup.time(time))),
            cell(
                (it.verdict.as_ref().map(word))
                    .or(it.ending.as_ref().map(describe_ending))
                    .or(it.suspended.then(|| "suspended".into()))
                    .or(it.hold.as_ref().map(word)),
            ),
        ]
    };
    let headings = ["ID", "NAME", "NODE", "PROCESS", "BUSINESS KEY", "ASSIGNEE", "OWNER", "CREATED", "DUE", "STATE"];
    Table::new(headings, tasks.iter().map(row))
}

fn jobs_table(setup: &Setup, jobs: &[Job]) -> Table<8> {
    let row = |it: &Job| {
        let kind = match it.kind {
            JobKind::Async => "async",
            JobKind::Timer => "timer",
            JobKind::Worker => "worker",
            JobKind::Signal => "signal",
        };
        [
            it.id.to_string(),
            kind.into(),
            it.process.to_string(),
            it.node.to_string(),
            cell(it.topic.as_ref()),
            cell((!it.is_incident()).then(|| setup.time(it.due))),
            it.attempts_left.to_string(),
            cell(it.error.as_deref().map(headline)),
        ]
    };
    Table::new(["ID", "KIND", "PROCESS", "NODE", "TOPIC", "DUE", "ATTEMPTS LEFT", "ERROR"], jobs.iter().map(row))
}
