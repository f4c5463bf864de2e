//! A survey with its totals, for people and for programs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use serde::Serialize;

use super::finding::{Finding, Verdict};
use super::survey::{Survey, Surveyed};
use crate::output::{counted, one_line};

#[derive(Serialize)]
pub struct Digest<'a> {
    /// How many models have each verdict.
    verdicts: BTreeMap<Verdict, usize>,
    /// What is to be bound, by kind.
    names: BTreeMap<&'static str, BTreeSet<&'a str>>,
    #[serde(flatten)]
    survey: &'a Survey,
}

impl<'a> Digest<'a> {
    pub fn of(survey: &'a Survey) -> Self {
        let count = |verdict| survey.models.iter().filter(|model| model.verdict == verdict).count();
        let mut names: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for finding in survey.models.iter().flat_map(|model| &model.findings) {
            if let Some(name) = &finding.name {
                names.entry(finding.code).or_default().insert(name.as_str());
            }
        }
        Self { verdicts: Verdict::ALL.map(|verdict| (verdict, count(verdict))).into(), names, survey }
    }

    fn write_totals(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Survey { models, code, searched, passed_over, .. } = self.survey;
        write!(out, "{}:", counted(models.len(), "model file"))?;
        self.verdicts.iter().try_for_each(|(verdict, count)| write!(out, "\n{count:>6}  {}", verdict.words()))?;
        if !self.names.is_empty() {
            let kinds: Vec<_> = self.names.iter().map(|(kind, names)| format!("{kind} {}", names.len())).collect();
            write!(out, "\nNames to bind: {}.", kinds.join(", "))?;
        }
        match searched {
            0 => write!(out, "\nNo source code was found, so its use of the engine's internals is unknown.")?,
            _ => {
                write!(out, "\nEngine internals are used in {} of {}.", code.len(), counted(*searched, "source file"))?
            }
        }
        if !passed_over.is_empty() {
            let kinds = passed_over.iter().map(|(extension, count)| match extension.as_str() {
                "" => format!("{count} without an extension"),
                _ => format!("{count} .{extension}"),
            });
            write!(out, "\nNot examined: {}.", kinds.collect::<Vec<_>>().join(", "))?;
        }
        Ok(())
    }
}

/// Advice is given once for each kind of finding, since a file often has dozens of one kind.
impl Display for Digest<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut advice = BTreeSet::new();
        for Surveyed { file, verdict, findings } in self.survey.models.iter().chain(&self.survey.code) {
            writeln!(out, "{}: {}", one_line(file), verdict.words())?;
            for finding @ Finding { line, verdict, code, message, .. } in findings {
                let line = if *line == 0 { String::new() } else { line.to_string() };
                let label = if *verdict == Verdict::Runs { "note" } else { verdict.words() };
                writeln!(out, "{line:>6}  {label}[{code}]: {}", one_line(message))?;
                advice.insert((code, &finding.advice));
            }
        }
        if !advice.is_empty() {
            writeln!(out, "\nWhat to do:")?;
            advice.iter().try_for_each(|(code, advice)| writeln!(out, "  {code}: {}", one_line(advice)))?;
        }
        writeln!(out)?;
        self.write_totals(out)
    }
}
