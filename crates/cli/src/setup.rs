//! The options that every command takes, and the engine that they describe.

use std::path::PathBuf;

use agendum::jiff::Timestamp;
use agendum::{Builder, Engine, Jobs, Text};
use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use crate::config::Config;
use crate::error::{Error, Result};
use crate::job_log::JobLog;
use crate::output::{self, Output};
use crate::stubs;

const DATABASE_VARIABLE: &str = "AGENDUM_DB";
const DEFAULT_DATABASE: &str = "agendum.db";

/// How many jobs a command runs before it leaves the rest to `agendum work`.
const MAX_JOBS: usize = 10_000;

#[derive(Args)]
#[command(next_help_heading = "Options of all commands")]
pub struct Options {
    /// The database, as a path or a URL [default: $AGENDUM_DB, else agendum.db; run, test and bench use their own]
    #[arg(long, global = true, value_name = "PATH", value_parser = NonEmptyStringValueParser::new())]
    pub db: Option<String>,
    /// Print one JSON document, for errors too
    #[arg(long, global = true)]
    json: bool,
    /// Act as this user
    #[arg(long = "as", global = true, value_name = "USER", value_parser = NonEmptyStringValueParser::new())]
    pub user: Option<String>,
    /// Work within this tenant
    #[arg(long, global = true)]
    pub tenant: Option<String>,
    /// Make the command safe to repeat: under the same key it takes effect once
    #[arg(long, global = true, value_name = "KEY", value_parser = NonEmptyStringValueParser::new())]
    request_key: Option<String>,
    /// A TOML file of bindings, beans and settings
    #[arg(long, global = true, value_name = "FILE", env = "AGENDUM_CONFIG")]
    config: Option<PathBuf>,
    /// Let the handlers and beans that nothing is bound to do nothing
    #[arg(long, global = true)]
    pub stub: bool,
    /// Leave the jobs that are due to another program
    #[arg(long, global = true)]
    pub no_jobs: bool,
}

impl Options {
    pub fn output(&self) -> Output {
        if self.json { Output::Json } else { Output::Text }
    }
}

pub struct Setup {
    pub options: Options,
    pub config: Config,
    pub output: Output,
}

impl Setup {
    pub fn new(options: Options) -> Result<Self> {
        let config = Config::read(options.config.as_deref())?;
        Ok(Self { output: options.output(), options, config })
    }

    /// For an engine that runs jobs only when it is told to.
    pub fn builder(&self) -> Builder {
        self.config.builder().jobs(Jobs::Manual).interceptor(JobLog)
    }

    /// Opens the database, which must exist.
    pub fn open(&self) -> Result<Engine> {
        self.open_with(Jobs::Manual)
    }

    /// Opens the database for the user of `--as`, so that reads leave out what is hidden from them.
    pub fn open_acting(&self) -> Result<Engine> {
        Ok(self.acting(&self.open()?))
    }

    pub fn open_with(&self, jobs: Jobs) -> Result<Engine> {
        if let Some(file) = Builder::file_of(&self.database()).filter(|file| !file.exists()) {
            let help = format!("`agendum deploy` creates one; --db or {DATABASE_VARIABLE} names another");
            return Err(
                Error::new("no-database", format_args!("there is no database at {}", file.display())).help(help)
            );
        }
        self.create_with(jobs)
    }

    /// Opens the database, and creates it if need be.
    pub fn create(&self) -> Result<Engine> {
        self.create_with(Jobs::Manual)
    }

    pub fn create_with(&self, jobs: Jobs) -> Result<Engine> {
        if !self.options.stub {
            return Ok(self.builder().jobs(jobs).open(&self.database())?);
        }
        let plain = self.builder().open(&self.database())?;
        let builder = stubs::deployed_beans(stubs::handlers(self.builder(), &self.config, stubs::ALOUD), &plain)?;
        Ok(builder.jobs(jobs).open_store(plain.store())?)
    }

    pub fn database(&self) -> String {
        let from_environment = || std::env::var(DATABASE_VARIABLE).ok().filter(|database| !database.is_empty());
        self.options
            .db
            .clone()
            .or_else(from_environment)
            .or_else(|| self.config.db.clone())
            .unwrap_or_else(|| DEFAULT_DATABASE.into())
    }

    /// The user of `--as`, for a command that needs one.
    pub fn user(&self) -> Result<&str> {
        self.options
            .user
            .as_deref()
            .ok_or_else(|| Error::new("usage", "this command needs a user").help("pass --as USER"))
    }

    /// A handle for the calls of `--as`.
    pub fn acting(&self, engine: &Engine) -> Engine {
        self.options.user.as_ref().map_or_else(|| engine.clone(), |user| engine.as_user(user))
    }

    /// A handle for the one call that the command is about.
    pub fn requesting(&self, engine: &Engine) -> Engine {
        self.options.request_key.iter().fold(self.acting(engine), |engine, key| engine.with_request_key(key))
    }

    /// The empty tenant is none.
    pub fn tenant(&self) -> Text {
        self.options.tenant.as_deref().unwrap_or_default().into()
    }

    /// Runs the jobs that are due. The command before has been committed, so trouble here does not fail it.
    pub fn run_due_jobs(&self, engine: &Engine) {
        if self.options.no_jobs {
            return;
        }
        match self.run_jobs_unless_unfit(engine) {
            Ok(MAX_JOBS..) => output::note(format_args!("note: {MAX_JOBS} jobs ran; `agendum work` runs the rest")),
            Ok(_) => {}
            Err(error) => output::note(format_args!("warning: the jobs that are due could not be run: {error}")),
        }
    }

    /// Without the code of the program that usually runs them, jobs would use up their attempts or be stubbed.
    fn run_jobs_unless_unfit(&self, engine: &Engine) -> agendum::Result<usize> {
        let Some(missing) = self.builder().missing_code(engine)?.pop() else { return engine.run_jobs(MAX_JOBS) };
        if engine.next_due()?.is_some_and(|due| due <= engine.now()) {
            output::note(format_args!(
                "note: due jobs are left to the program that has {missing}; `agendum work --once` runs them here"
            ));
        }
        Ok(0)
    }

    /// A time for people, in the engine's zone.
    pub fn time(&self, time: Timestamp) -> String {
        time.to_zoned_datetime(self.config.zone.0.clone()).strftime("%Y-%m-%d %H:%M:%S %Z").to_string()
    }
}
