//! `check --report`: goes through all of an application's files, and accounts for each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use agendum::{Builder, Files, Report};
use agendum_formats::{Format, Resource, is_archive, is_policy_file, unpack};
use serde::Serialize;

use super::finding::{Finding, Verdict};
use super::{Check, holds_processes, internals};
use crate::error::Result;
use crate::files;

/// Models for the vendors' other engines: how their names end, what they hold, and what to do.
const OTHER_MODELS: [(&[&str], &str, &str); 4] = [
    (&[".dmn", ".dmn11.xml", ".drl"], "decisions", "evaluate them in a handler, with the vendor's library"),
    (&[".cmmn", ".cmmn.xml", ".cmmn10.xml", ".cmmn11.xml"], "cases", "model it in BPMN, as an ad-hoc subprocess"),
    (&[".event", ".channel"], "event registry models", "consume the channel yourself, and deliver messages"),
    (&[".form"], "form models", "it is stored with a deployment; your pages must show and check it"),
];

#[derive(Default, Serialize)]
pub struct Survey {
    /// Process files, and other models.
    pub models: Vec<Surveyed>,
    /// The source files that have findings.
    pub code: Vec<Surveyed>,
    /// How many source files were searched.
    pub searched: usize,
    /// How many other files there are, by extension.
    pub passed_over: BTreeMap<String, usize>,
    /// Whether a deployment would refuse some file.
    #[serde(skip)]
    pub has_errors: bool,
}

#[derive(Serialize)]
pub struct Surveyed {
    pub file: String,
    pub verdict: Verdict,
    pub findings: Vec<Finding>,
}

impl Survey {
    pub fn of(check: &Check, builder: &Builder, paths: &[PathBuf]) -> Result<Self> {
        let mut survey = Self::default();
        for path in paths {
            let name = path.to_string_lossy();
            if holds_processes(path) {
                survey.add_deployment(check.examine(builder, path));
            } else if name.ends_with(".jar") || name.ends_with(".war") {
                survey.add_jar(check, builder, path)?;
            } else if internals::is_code(&name) {
                survey.add_other(&name, &files::read(path)?);
            } else {
                survey.add_other(&name, &[]);
            }
        }
        Ok(survey)
    }

    /// A jar is no deployment: each process file in it stands alone.
    fn add_jar(&mut self, check: &Check, builder: &Builder, path: &Path) -> Result<()> {
        let jar = Resource::new(&*path.to_string_lossy(), files::read(path)?);
        let entries = unpack(&jar).unwrap_or_else(|problem| {
            self.add_deployment(Report { diagnostics: vec![problem], ..Report::default() });
            Vec::new()
        });
        for entry in entries {
            let name = format!("{}/{}", jar.name, entry.name);
            if Format::of(&entry).is_none() && !is_archive(&name) {
                self.add_other(&name, &entry.bytes);
                continue;
            }
            let mut report = builder.check(&check.sources.read_as_told(Files::new().bytes(&name, &entry.bytes)));
            super::rename(&mut report, |inner| if inner == name { name.clone() } else { format!("{name}/{inner}") });
            self.add_deployment(report);
        }
        Ok(())
    }

    fn add_deployment(&mut self, report: Report) {
        self.has_errors |= report.has_errors();
        let mut by_file: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for resource in report.resources {
            if Format::of(&resource).is_some() {
                by_file.entry(resource.name).or_default();
            } else if !is_policy_file(&resource.name) {
                self.add_other(&resource.name, &resource.bytes);
            }
        }
        for diagnostic in report.diagnostics {
            by_file.entry(diagnostic.file.clone()).or_default().extend(Finding::of_diagnostic(diagnostic));
        }
        for unbound in report.unbound {
            by_file.entry(unbound.file.clone()).or_default().push(Finding::of_unbound(unbound));
        }
        self.models.extend(by_file.into_iter().map(|(file, findings)| Surveyed::new(&file, findings)));
    }

    fn add_other(&mut self, name: &str, bytes: &[u8]) {
        let model = OTHER_MODELS.iter().find(|(suffixes, ..)| suffixes.iter().any(|suffix| name.ends_with(suffix)));
        if let Some((_, what, advice)) = model {
            let finding = Finding::unsupported(0, "other-model", format!("Agendum does not read {what}"), advice);
            self.models.push(Surveyed::new(name, vec![finding]));
        } else if internals::is_code(name) {
            self.searched += 1;
            let findings = internals::find(&String::from_utf8_lossy(bytes));
            self.code.extend((!findings.is_empty()).then(|| Surveyed::new(name, findings)));
        } else {
            let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy();
            *self.passed_over.entry(extension.to_lowercase()).or_default() += 1;
        }
    }
}

impl Surveyed {
    fn new(file: &str, mut findings: Vec<Finding>) -> Self {
        findings.sort_by_key(|finding| finding.line);
        let verdict = findings.iter().map(|finding| finding.verdict).max().unwrap_or(Verdict::Runs);
        Self { file: file.into(), verdict, findings }
    }
}
