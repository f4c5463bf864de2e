//! What came of all the scenarios.

use std::fmt;
use std::path::Path;

use agendum::scenario::{Covered, Failure, Problem};
use serde::Serialize;

use super::known::Known;

/// What came of one.
pub struct Outcome {
    pub name: Option<String>,
    pub failure: Option<Box<Failure>>,
}

#[derive(Default, Serialize)]
pub struct Tally {
    passed: usize,
    failed: usize,
    /// Failed as the list of known failures says.
    skipped: usize,
    failures: Vec<Failed>,
    /// What the scenarios that passed have reached.
    coverage: Vec<Covered>,
    #[serde(skip)]
    lists_all_coverage: bool,
}

#[derive(Serialize)]
struct Failed {
    file: String,
    /// Counts the file's documents from 1. Absent if the file cannot be read.
    scenario: Option<usize>,
    name: Option<String>,
    #[serde(flatten)]
    failure: Failure,
}

impl Tally {
    pub fn new(coverage: Vec<Covered>, lists_all_coverage: bool) -> Self {
        Self { coverage, lists_all_coverage, ..Self::default() }
    }

    /// Takes the outcomes of one file's scenarios, in order, and what is known about them.
    pub fn add(&mut self, file: &Path, outcomes: Vec<Outcome>, known: &[&Known]) {
        for entry in known.iter().filter(|entry| !(1..=outcomes.len()).contains(&entry.number)) {
            self.fail(file, Some(entry.number), None, outdated(entry, "the file has no such scenario"));
        }
        for (number, Outcome { name, failure }) in (1..).zip(outcomes) {
            match (failure, known.iter().find(|entry| entry.number == number)) {
                (None, None) => self.passed += 1,
                (Some(_), Some(_)) => self.skipped += 1,
                (Some(failure), None) => self.fail(file, Some(number), name, *failure),
                (None, Some(entry)) => self.fail(file, Some(number), name, outdated(entry, "it passes")),
            }
        }
    }

    pub fn add_unreadable(&mut self, file: &Path, problem: Problem) {
        self.fail(file, None, None, Failure::stopped(0, "read", problem));
    }

    pub fn is_success(&self) -> bool {
        self.failed == 0 && self.passed + self.skipped > 0
    }

    fn fail(&mut self, file: &Path, scenario: Option<usize>, name: Option<String>, failure: Failure) {
        self.failed += 1;
        self.failures.push(Failed { file: file.display().to_string(), scenario, name, failure });
    }
}

fn outdated(entry: &Known, reason: &str) -> Failure {
    let message = format!("this is listed as a known failure, but {reason}; remove the line `{entry}`");
    Failure::stopped(0, "known", Problem { code: "outdated-known", message })
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.failures.iter().try_for_each(|failed| writeln!(formatter, "{failed}\n"))?;
        // After a failure the gaps would only distract from it.
        if self.failed == 0 || self.lists_all_coverage {
            formatter.write_str(&super::gaps::describe(&self.coverage, self.lists_all_coverage))?;
        }
        if self.passed + self.failed + self.skipped == 0 {
            writeln!(formatter, "No scenario was found; their files are called *{}.", agendum::scenario::SUFFIXES[0])?;
        }
        write!(formatter, "{} passed, {} failed", self.passed, self.failed)?;
        if self.skipped > 0 {
            write!(formatter, ", {} skipped", self.skipped)?;
        }
        Ok(())
    }
}

impl fmt::Display for Failed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "FAIL {}", self.file)?;
        self.scenario.iter().try_for_each(|number| write!(formatter, "#{number}"))?;
        write!(formatter, " {}", self.failure)?;
        self.name.iter().try_for_each(|name| write!(formatter, "\n  scenario: {name}"))
    }
}
