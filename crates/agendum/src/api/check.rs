//! Reading files, and saying all that is wrong with them.

use std::fmt;

use agendum_expr::Text;
use agendum_formats::{Check, Format, Need, NeedKind, Options, Resource, apply_policies, decode, read};
use agendum_model::{Definition, Diagnostic, Severity, Span};
use foldhash::{HashMap, HashSet};
use schemars::JsonSchema;
use serde::Serialize;

use super::files::problem;
use crate::host::{Extensions, check_foreign};
use crate::{Builder, Engine, Files};

/// What reading some files showed. It displays as a compiler's output does.
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Report {
    /// The keys of the processes in the files that have no errors.
    pub processes: Vec<Text>,
    /// Errors and warnings, file by file.
    pub diagnostics: Vec<Diagnostic>,
    /// Names that nothing is bound to. They deploy, and fail when they are reached.
    pub unbound: Vec<Unbound>,
    /// The files that were read.
    #[serde(skip)]
    pub resources: Vec<Resource>,
}

/// The first place in a process that uses a name to which nothing is bound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Unbound {
    /// What to pass to [`Builder::bind`] or, for a bean, to [`Builder::bean`].
    pub name: Text,
    /// `class`, `delegate`, `type`, `bean` or `script`.
    pub kind: &'static str,
    /// Why the engine cannot run a script itself.
    pub reason: Option<String>,
    /// The key of the process.
    pub process: Text,
    /// The name of the file.
    pub file: Text,
    /// The place in the file.
    #[serde(flatten)]
    pub span: Span,
}

impl Engine {
    /// Reads files as [`deploy`](Self::deploy) does, and stores nothing.
    pub fn check(&self, files: &Files) -> Report {
        self.examine(files).0
    }

    pub(super) fn examine(&self, files: &Files) -> (Report, Vec<Definition>) {
        let (mut report, definitions) = examine(files, &self.runtime.extensions);
        report.diagnostics.extend(self.staff().strangers_in(&definitions, &report.resources));
        (report, definitions)
    }
}

impl Builder {
    /// Like [`Engine::check`], without a database or a directory.
    pub fn check(&self, files: &Files) -> Report {
        examine(files, &self.extensions).0
    }
}

impl Report {
    /// Whether the files would be refused.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Each diagnostic with the lines of its file that it is about.
    pub fn rendered(&self) -> Vec<String> {
        let mut rendered = Vec::new();
        for of_one_file in self.diagnostics.chunk_by(|a, b| a.file == b.file) {
            let resource = self.resources.iter().find(|resource| resource.name == of_one_file[0].file);
            let text = resource.and_then(|resource| decode(&resource.bytes).ok());
            rendered.extend(of_one_file.iter().map(|diagnostic| diagnostic.render(text.as_deref())));
        }
        rendered
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.rendered().join("\n\n"))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut report = formatter.debug_struct("Report");
        report.field("diagnostics", &self.diagnostics).field("unbound", &self.unbound).finish_non_exhaustive()
    }
}

/// The definitions are as their files give them, before any transform.
fn examine(files: &Files, extensions: &Extensions) -> (Report, Vec<Definition>) {
    let (resources, mut diagnostics) = files.gather();
    let options = Options {
        dialect: files.dialect,
        validation: files.validation,
        strictness: files.strictness,
        ..extensions.reading_options()
    };
    let (mut definitions, mut unbound, mut names) = (Vec::new(), Vec::new(), HashSet::default());
    for resource in &resources {
        if !names.insert(&resource.name) {
            let message = format!("two files are called `{}`", resource.name);
            diagnostics.push(problem(
                &resource.name,
                "duplicate-resource",
                message,
                "rename one, or deploy them apart",
            ));
        } else if Format::of(resource).is_some() {
            let reading = read(resource, &options);
            diagnostics.extend(reading.diagnostics);
            let mut of_scripts = Vec::new();
            unbound.extend(unbound_names(&resource.name, reading.needs, extensions, &mut of_scripts));
            if files.validation.rules == Check::Off {
                of_scripts.iter_mut().for_each(|fault| fault.severity = Severity::Warning);
            }
            if !of_scripts.iter().any(Diagnostic::is_error) {
                definitions.extend(reading.definitions);
            }
            diagnostics.extend(of_scripts);
        }
    }
    // A refused file has no definitions, and its policy would seem to be for none.
    let is_complete = !diagnostics.iter().any(Diagnostic::is_error);
    let policy_errors = apply_policies(&mut definitions, &resources).into_iter();
    diagnostics.extend(policy_errors.filter(|error| is_complete || error.code != "unknown-process"));
    diagnostics.extend(repeated_keys(&definitions));
    diagnostics.extend(definitions.iter().flat_map(|definition| agendum_analysis::check(definition, &definitions)));
    if resources.is_empty() && diagnostics.is_empty() {
        diagnostics.push(problem("", "no-files", "there are no files".into(), "give a process file or a folder"));
    }
    let processes = definitions.iter().map(|definition| definition.key().clone()).collect();
    (Report { processes, diagnostics, unbound, resources }, definitions)
}

fn repeated_keys(definitions: &[Definition]) -> impl Iterator<Item = Diagnostic> {
    let mut homes = HashMap::default();
    definitions.iter().filter_map(move |definition| {
        let other = homes.insert(definition.key(), &definition.resource)?;
        let message = format!("process `{}` is also in {other}", definition.key());
        let problem =
            problem(&definition.resource, "duplicate-key", message, "give it another id, or deploy them apart");
        Some(Diagnostic { span: definition.process().span, ..problem })
    })
}

fn unbound_names(
    file: &Text,
    needs: Vec<Need>,
    extensions: &Extensions,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Unbound> {
    let mut seen = HashSet::default();
    let unmet = needs.into_iter().filter_map(|need| unmet(file, need, extensions, diagnostics));
    unmet.filter(|unbound| seen.insert((unbound.process.clone(), unbound.name.clone()))).collect()
}

fn unmet(file: &Text, need: Need, extensions: &Extensions, diagnostics: &mut Vec<Diagnostic>) -> Option<Unbound> {
    let Need { name, kind, process, mut span } = need;
    if extensions.provides(&name, &kind) {
        return None;
    }
    let (kind, reason) = match kind {
        NeedKind::Class => ("class", None),
        NeedKind::Delegate => ("delegate", None),
        NeedKind::Type => ("type", None),
        NeedKind::Bean => ("bean", None),
        NeedKind::Script { reason: Some(reason), .. } => ("script", Some(reason)),
        NeedKind::Script { language, source, .. } => {
            let (fault, severity) = check_foreign(&language, &source).err()?;
            span.line += fault.line.saturating_sub(1) as u32;
            // The reader has warned of every other language.
            if language == "javascript" {
                diagnostics.push(Diagnostic { severity, ..bad_script(file, span.line, &name, &fault.message) });
            }
            ("script", Some(fault.message))
        }
    };
    Some(Unbound { name, kind, reason, process, file: file.clone(), span })
}

fn bad_script(file: &str, line: u32, name: &str, fault: &str) -> Diagnostic {
    let message = format!("this script will fail when it is reached: {fault}");
    let advice = format!("mend the script, or bind a handler to `{name}` to run in its place");
    Diagnostic { span: Span { line, column: 1, ..Span::default() }, advice, ..problem(file, "bad-script", message, "") }
}
