//! Tests of processes that need no code: YAML files that deploy, act, and state what must follow.
//!
//! ```no_run
//! use agendum::scenario::{Options, Scenario};
//!
//! for scenario in Scenario::read("leave.scenario.yaml")? {
//!     scenario.run(&Options::default())?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/scenarios.md` describes the format. The runner uses nothing but the engine's public calls.

mod act;
mod approval;
mod coverage;
mod expect;
mod export;
mod failure;
mod matching;
mod observe;
mod people;
mod rehearsal;
mod run;
mod step;
mod stubs;
mod trace;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use serde::Deserialize;

pub use coverage::{Coverage, Covered};
pub use export::Recording;
pub use failure::{Difference, Failure, Problem};

use crate::{Builder, Dialect, Store, Text};

/// How the names of scenario files end. The first is the usual one.
pub const SUFFIXES: [&str; 2] = [".scenario.yaml", ".scenario.yml"];

/// Whether a file of this name holds scenarios.
pub fn is_scenario_file(name: &str) -> bool {
    SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}

/// One document of a scenario file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    name: Option<String>,
    /// A SQLite file, on a copy of which it runs.
    database: Option<PathBuf>,
    /// The one instance there that it is about.
    instance: Option<Text>,
    #[serde(default)]
    deploy: Vec<PathBuf>,
    dialect: Option<Dialect>,
    clock: Option<Timestamp>,
    directory: Option<approval::Directory>,
    handlers: Option<stubs::Stubs>,
    steps: Vec<step::Step>,
    /// What its paths are relative to.
    #[serde(skip)]
    folder: PathBuf,
}

/// The engine that a scenario runs on.
#[derive(Clone, Default)]
pub struct Options {
    /// Brings your own handlers. The scenario decides on the clock, the zone, history and when jobs run.
    pub builder: Builder,
    /// An empty database, as [`Builder::open`] takes it. Without one or a `store`, the scenario runs in memory. One
    /// that names a database of its own uses neither.
    pub database: Option<String>,
    /// An empty store, to run on when there is no `database`.
    pub store: Option<Arc<dyn Store>>,
    /// When the engine is closed and opened again.
    pub restart: Restart,
}

/// Whether a scenario also shows that nothing lives only in the engine's memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Restart {
    /// One engine takes all steps.
    #[default]
    Never,
    /// Each step gets a new engine on the same store.
    BeforeEveryStep,
}

impl Scenario {
    /// The scenarios in a file.
    pub fn read(file: impl AsRef<Path>) -> Result<Vec<Self>, Problem> {
        let file = file.as_ref();
        let text = crate::read_text(file).map_err(Problem::invalid)?;
        Self::parse_named(&text, &file.to_string_lossy(), file.parent().unwrap_or(file))
    }

    /// The scenarios in a text whose paths are relative to `folder`.
    pub fn parse(yaml: &str, folder: impl AsRef<Path>) -> Result<Vec<Self>, Problem> {
        Self::parse_named(yaml, "<input>", folder.as_ref())
    }

    fn parse_named(yaml: &str, name: &str, folder: &Path) -> Result<Vec<Self>, Problem> {
        let scenarios: Vec<Self> = agendum_formats::read_yaml(yaml).map_err(|error| {
            let line = yaml.lines().nth(error.line.saturating_sub(1) as usize).unwrap_or_default();
            Problem::invalid(format_args!("{error}\n --> {name}:{}:{}\n  | {line:.200}", error.line, error.column))
        })?;
        if scenarios.is_empty() {
            return Err(Problem::invalid("there is no scenario in this file"));
        }
        if let Some(index) = scenarios.iter().position(|scenario| scenario.steps.is_empty()) {
            return Err(Problem::invalid(format_args!("scenario {} has no steps", index + 1)));
        }
        Ok(scenarios.into_iter().map(|scenario| Self { folder: folder.into(), ..scenario }).collect())
    }

    /// What the file calls it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Takes the steps on a fresh engine, up to the first that does not go as expected. A panic is a failure too.
    pub fn run(&self, options: &Options) -> Result<(), Box<Failure>> {
        run::scenario(self, options, None)
    }

    /// The same, and adds what it reached to `coverage` if it passes.
    pub fn cover(&self, options: &Options, coverage: &mut Coverage) -> Result<(), Box<Failure>> {
        run::scenario(self, options, Some(coverage))
    }
}
