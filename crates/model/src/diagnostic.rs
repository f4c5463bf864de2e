//! What is wrong with a file, where, and what to do about it.

use std::fmt;
use std::ops::Range;

use agendum_expr::Text;
use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Phrase;

/// Lines that are longer than this together are named, and not shown.
const MAX_EXCERPT_BYTES: usize = 8 << 10;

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
    /// For what the soundness check finds, and for a name that the directory lacks.
    #[serde(flatten)]
    pub evidence: Option<Box<Evidence>>,
}

/// Where in a process a fault lies, and how an instance gets there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Evidence {
    /// The message, for saying it in another language.
    pub phrase: Phrase,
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
        let group = match source.and_then(|text| excerpt(text, self.span.start as usize..self.span.end as usize)) {
            Some((lines, range)) => title.element(
                Snippet::source(lines)
                    .line_start(self.span.line as usize)
                    .path(self.file.as_str())
                    .annotation(AnnotationKind::Primary.span(range)),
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

/// The lines that a range touches, and where it lies in them. Handing over the whole text would make the time to show
/// a file's diagnostics grow with the square of its size.
fn excerpt(text: &str, range: Range<usize>) -> Option<(&str, Range<usize>)> {
    text.get(range.clone()).filter(|marked| !marked.is_empty())?;
    let is_break = |byte: u8| byte == b'\n';
    let before = text[..range.start].bytes().rev().take(MAX_EXCERPT_BYTES).take_while(|&byte| !is_break(byte)).count();
    let after = text[range.end..].bytes().take(MAX_EXCERPT_BYTES).take_while(|&byte| !is_break(byte)).count();
    (before + range.len() + after < MAX_EXCERPT_BYTES)
        .then(|| (text[range.start - before..range.end + after].trim_end_matches('\r'), before..before + range.len()))
        .filter(|(lines, range)| range.end <= lines.len())
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(None))
    }
}
