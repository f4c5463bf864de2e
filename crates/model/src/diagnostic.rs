//! What is wrong with a file, where, and what to do about it.

use std::fmt;

use agendum_expr::Text;
use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use serde::Serialize;

/// A place in a file. Lines and columns count from 1; offsets are bytes of the decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Span {
    pub line: u32,
    pub column: u32,
    #[serde(skip)]
    pub start: u32,
    #[serde(skip)]
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing, and perhaps meant.
    Info,
    /// The file deploys.
    Warning,
    /// The file is refused.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Stable, such as `dangling-flow`.
    pub code: &'static str,
    pub message: String,
    pub advice: String,
    pub file: Text,
    #[serde(flatten)]
    pub span: Span,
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
        Renderer::plain().render(&[group.element(Level::HELP.message(&self.advice))])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(None))
    }
}
