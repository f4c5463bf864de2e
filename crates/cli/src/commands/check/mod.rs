//! Checking files without a database.

mod digest;
mod finding;
mod internals;
mod survey;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agendum::{Builder, Diagnostic, Files, Report, Text, Unbound};
use agendum_formats::{Format, Resource, is_archive, is_policy_file, is_process_file, may_be_process_file};
use clap::Args;
use serde::Serialize;

use crate::arguments::Sources;
use crate::error::{Error, Result};
use crate::files;
use crate::output::counted;
use crate::setup::Setup;
use crate::trial::{FILE_NAMES, no_process};
use digest::Digest;
use survey::Survey;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    sources: Sources,
    /// Say what moving this application takes: which files run, what needs binding, and what is unsupported
    #[arg(long)]
    report: bool,
}

#[derive(Default, Serialize)]
struct Summary {
    files: usize,
    errors: usize,
    warnings: usize,
    processes: Vec<Text>,
    diagnostics: Vec<Diagnostic>,
    unbound: Vec<Unbound>,
    #[serde(skip)]
    findings: Vec<String>,
}

impl Check {
    /// Each file is checked on its own, since a folder often holds several versions of one process. It is
    /// checked with the policy beside it, and with those that are named.
    pub fn run(self, setup: &Setup) -> Result<ExitCode> {
        let mut paths = files::find(&self.sources.paths, |_| true)?;
        paths.retain(|path| !is_policy(path));
        if self.report {
            return self.survey(setup, &paths);
        }
        paths.retain(|path| self.sources.paths.contains(path) || holds_processes(path));
        let is_odd = |path: &&PathBuf| !path.is_dir() && !holds_processes(path) && !is_policy(path);
        if let Some(other) = self.sources.paths.iter().find(is_odd) {
            return Err(
                Error::new("no-process", format_args!("{} is not a process file", other.display())).help(FILE_NAMES)
            );
        }
        if paths.is_empty() {
            return Err(no_process());
        }
        let (builder, mut summary) = (setup.builder(), Summary::default());
        paths.iter().for_each(|path| summary.add(self.examine(&builder, path)));
        setup.output.result(&summary, || summary.describe())?;
        Ok(if summary.errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn survey(&self, setup: &Setup, paths: &[PathBuf]) -> Result<ExitCode> {
        let survey = Survey::of(self, &setup.builder(), paths)?;
        if survey.models.is_empty() && survey.searched == 0 {
            return Err(no_process());
        }
        let digest = Digest::of(&survey);
        setup.output.result(&digest, || &digest)?;
        Ok(if survey.has_errors { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    /// The report names files by the paths that the user knows them under.
    fn examine(&self, builder: &Builder, path: &Path) -> Report {
        let policies: Vec<_> = self.sources.paths.iter().filter(|path| is_policy(path)).collect();
        let mut report = builder.check(&self.sources.read_as_told(policies.iter().fold(Files::at(path), Files::path)));
        rename(&mut report, |name| {
            let full = match policies.iter().find(|policy| policy.ends_with(name)) {
                Some(policy) => policy.into(),
                None if is_archive(&path.to_string_lossy()) && !path.ends_with(name) => path.join(name),
                None => path.with_file_name(name),
            };
            full.to_string_lossy().into_owned()
        });
        report
    }
}

fn rename(report: &mut Report, full_name: impl Fn(&str) -> String) {
    let names = (report.diagnostics.iter_mut().map(|diagnostic| &mut diagnostic.file))
        .chain(report.unbound.iter_mut().map(|unbound| &mut unbound.file))
        .chain(report.resources.iter_mut().map(|resource| &mut resource.name));
    names.for_each(|name| *name = Text::new(full_name(name)));
}

fn is_policy(path: &Path) -> bool {
    is_policy_file(&path.to_string_lossy())
}

fn holds_processes(path: &Path) -> bool {
    let name = path.to_string_lossy();
    let is_process = |bytes: Vec<u8>| Format::of(&Resource::new(&*name, bytes)).is_some();
    is_process_file(&name)
        || is_archive(&name)
        || may_be_process_file(&name) && std::fs::read(path).is_ok_and(is_process)
}

impl Summary {
    fn add(&mut self, report: Report) {
        let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        self.files += 1;
        self.errors += errors;
        self.warnings += report.diagnostics.iter().filter(|it| it.severity == agendum::Severity::Warning).count();
        self.findings.extend(findings(&report));
        self.processes.extend(report.processes);
        self.diagnostics.extend(report.diagnostics);
        self.unbound.extend(report.unbound);
    }

    fn describe(&self) -> String {
        let [files, errors, warnings] = [(self.files, "file"), (self.errors, "error"), (self.warnings, "warning")]
            .map(|(n, noun)| counted(n, noun));
        let findings: String = self.findings.iter().flat_map(|finding| [finding, "\n\n"]).collect();
        format!("{findings}Checked {files}: {errors}, {warnings}.")
    }
}

/// A paragraph for each diagnostic, and one for the names that nothing is bound to.
pub fn findings(report: &Report) -> Vec<String> {
    let mut findings = report.rendered();
    if !report.unbound.is_empty() {
        let lines: String = report.unbound.iter().map(unbound_line).collect();
        findings
            .push(format!("note: nothing is bound to these names; bind them with --config, or run with --stub{lines}"));
    }
    findings
}

fn unbound_line(Unbound { name, kind, reason, file, span, .. }: &Unbound) -> String {
    let replaceable = |reason| format!(": {reason}; a handler bound to this name runs instead");
    let reason = reason.as_ref().map(replaceable).unwrap_or_default();
    format!("\n  {file}:{}: {kind} {name}{reason}", span.line)
}
