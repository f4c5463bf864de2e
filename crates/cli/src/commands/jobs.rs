//! Running, failing and retrying jobs.

use agendum::core::WorkerAction;
use agendum::{BusinessError, Command, Engine, Id, Jobs, Moment, Progress, Refusal, Waiting};
use clap::Subcommand;
use serde_json::json;

use super::change;
use crate::arguments::Vars;
use crate::error::Result;
use crate::output::{self, counted};
use crate::setup::Setup;
use crate::standing;

/// The name under which the command line does workers' jobs.
const WORKER: &str = "agendum-cli";

#[derive(Subcommand)]
pub enum JobCommand {
    /// Raise a business error at a task or a worker's job, for the model to catch
    Raise {
        id: Id,
        /// The error's code
        code: String,
        #[command(flatten)]
        variables: Vars,
    },
    /// Report that a worker's job has failed
    Fail {
        job: Id,
        /// What went wrong
        error: String,
        /// The attempts that are left; with 0 the job is an incident [default: by the task's retry cycle]
        #[arg(long, value_name = "N")]
        retries: Option<u32>,
    },
    /// Give an incident new attempts
    Retry {
        job: Id,
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
        attempts: u32,
    },
    /// Run a timer or another job now, before it is due
    Fire { job: Id },
    /// Run timers and asynchronous steps as they fall due, until interrupted
    Work {
        /// Run what is due now, and exit
        #[arg(long)]
        once: bool,
    },
}

/// A worker's job, and the token that waits for it.
pub struct Assignment {
    pub job: Id,
    pub token: Id,
}

impl JobCommand {
    pub fn run(self, setup: &Setup) -> Result<()> {
        match self {
            Self::Raise { id, code, variables } => change::moving(setup, format_args!("Raised {code}"), |engine| {
                let error = BusinessError { code: code.as_str().into(), message: None, variables: variables.get() };
                match worker_job(engine, id)? {
                    Some(found) => report(engine, found.job, WorkerAction::Raise(error)),
                    None => engine.raise(id, error),
                }
            }),
            Self::Fail { job, error, retries } => change::moving(setup, format_args!("Failed {job}"), |engine| {
                let job = worker_job(engine, job)?.ok_or_else(|| Refusal::Missing(format!("worker's job {job}")))?.job;
                report(engine, job, WorkerAction::Fail { error: error.into(), attempts_left: retries, retry_at: None })
            }),
            Self::Retry { job, attempts } => {
                change::within(setup, job, format_args!("Retried {job}"), |engine| engine.retry_job(job, attempts))
            }
            Self::Fire { job } => change::within(setup, job, format_args!("Ran {job}"), |engine| engine.run_job(job)),
            Self::Work { once: true } => {
                let jobs = setup.open()?.run_due_jobs()?;
                setup.output.result(&json!({ "jobs": jobs }), || format!("Ran {}.", counted(jobs, "job")))
            }
            Self::Work { once: false } => keep_working(setup),
        }
    }
}

/// Being killed is a safe way to stop: a job commits whole or not at all.
fn keep_working(setup: &Setup) -> Result<()> {
    let _engine = setup.open_with(Jobs::Background)?;
    output::note("Running jobs as they fall due. Press Ctrl-C to stop.");
    loop {
        std::thread::park();
    }
}

/// Finds a worker's job by its own id or by its token's.
pub fn worker_job(engine: &Engine, id: Id) -> agendum::Result<Option<Assignment>> {
    Ok(standing::tokens(engine, id)?.iter().find_map(|token| {
        token.waits.iter().find_map(|wait| match *wait {
            Waiting::Worker { job, .. } if [job, token.id].contains(&id) => Some(Assignment { job, token: token.id }),
            _ => None,
        })
    }))
}

/// Leases the job and reports on it in one command, so the lease need not last.
fn report(engine: &Engine, job: Id, outcome: WorkerAction) -> agendum::Result<Progress> {
    let actions = [WorkerAction::Lease(Moment::default()), outcome];
    engine.execute(job, &actions.map(|action| Command::Worker(job.local, WORKER.into(), action)))
}
