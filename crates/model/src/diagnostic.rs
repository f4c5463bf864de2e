//! What is wrong with a file, where, and what to do about it.

use std::fmt;

use agendum_expr::Text;
use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use schemars::JsonSchema;
use serde::Serialize;

/// A place in a file. Lines and columns count from 1; offsets are bytes of the decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Span {
    pub line: u32,
    pub column: u32,
    #[serde(skip)]
    pub start: u32,
    #[serde(skip)]
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing, and perhaps meant.
    Info,
    /// The file deploys.
    Warning,
    /// The file is refused.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Stable, such as `dangling-flow`.
    pub code: &'static str,
    pub message: String,
    pub advice: String,
    pub file: Text,
    #[serde(flatten)]
    pub span: Span,
    /// For what the soundness check finds.
    #[serde(flatten)]
    pub evidence: Option<Box<Evidence>>,
}

/// Where in a process a fault lies, and how an instance gets there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Evidence {
    /// The key of the process.
    pub process: Text,
    /// The ids of the nodes and flows concerned, the one at fault first.
    pub elements: Vec<Text>,
    /// The ids of the nodes that the shortest run to the fault passes, in order. Empty if no run gets there.
    pub run: Vec<Text>,
}

impl Evidence {
    /// A long run is shown by its two ends.
    fn describe_run(&self) -> Option<String> {
        const SHOWN_AT_EACH_END: usize = 12;
        let mut steps: Vec<_> = self.run.iter().map(Text::to_string).collect();
        if let Some(hidden @ 2..) = steps.len().checked_sub(2 * SHOWN_AT_EACH_END) {
            steps.splice(SHOWN_AT_EACH_END..SHOWN_AT_EACH_END + hidden, [format!("({hidden} more)")]);
        }
        (!steps.is_empty()).then(|| format!("shortest run: {}", steps.join(", ")))
    }
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The message with the lines of `source`, the file's decoded text, that it is about.
    pub fn render(&self, source: Option<&str>) -> String {
        let level = match self.severity {
            Severity::Info => Level::INFO,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let title = level.primary_title(&self.message).id(self.code);
        let range = self.span.start as usize..self.span.end as usize;
        let group = match source.filter(|text| !range.is_empty() && text.get(range.clone()).is_some()) {
            Some(text) => title.element(
                Snippet::source(text).path(self.file.as_str()).annotation(AnnotationKind::Primary.span(range)),
            ),
            None if self.span.line == 0 => title.element(Origin::path(self.file.as_str())),
            None => title.element(
                Origin::path(self.file.as_str()).line(self.span.line as usize).char_column(self.span.column as usize),
            ),
        };
        let run = self.evidence.as_ref().and_then(|evidence| evidence.describe_run());
        let group = group.elements(run.map(|run| Level::NOTE.message(run)));
        Renderer::plain().render(&[group.element(Level::HELP.message(&self.advice))])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(None))
    }
}
