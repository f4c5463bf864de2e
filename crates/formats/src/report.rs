//! Gathers what is wrong with a file, and what it needs of the host.

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use agendum_expr::Text;
use agendum_model::{Definition, Diagnostic, Severity, Span};

use crate::{Check, Need, Reading, Resource, Validation};

/// A kind of fault.
#[derive(Clone, Copy)]
pub struct Problem {
    class: Class,
    code: &'static str,
    advice: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Fatal,
    Schema,
    Rule,
    Warning,
    Note,
}

impl Problem {
    /// An error that no option turns off.
    pub const fn fatal(code: &'static str, advice: &'static str) -> Self {
        Self { class: Class::Fatal, code, advice }
    }

    /// An error under [`Validation::schema`].
    pub const fn schema(code: &'static str, advice: &'static str) -> Self {
        Self { class: Class::Schema, code, advice }
    }

    /// An error under [`Validation::rules`].
    pub const fn rule(code: &'static str, advice: &'static str) -> Self {
        Self { class: Class::Rule, code, advice }
    }

    pub const fn warning(code: &'static str, advice: &'static str) -> Self {
        Self { class: Class::Warning, code, advice }
    }

    pub const fn code(self) -> &'static str {
        self.code
    }

    /// Less than a warning: something that may well be meant.
    pub const fn note(code: &'static str, advice: &'static str) -> Self {
        Self { class: Class::Note, code, advice }
    }

    /// The same problem, with advice that fits one case of it better.
    pub const fn advising(self, advice: &'static str) -> Self {
        Self { advice, ..self }
    }

    pub fn at(self, file: &Text, span: Span, message: impl Display) -> Diagnostic {
        Diagnostic {
            severity: match self.class {
                Class::Note => Severity::Info,
                Class::Warning => Severity::Warning,
                Class::Fatal | Class::Schema | Class::Rule => Severity::Error,
            },
            code: self.code,
            message: message.to_string(),
            advice: self.advice.into(),
            file: file.clone(),
            span,
            evidence: None,
        }
    }

    /// For a fault of the file as a whole.
    pub fn of(self, resource: &Resource, message: impl Display) -> Diagnostic {
        self.at(&resource.name, Span::default(), message)
    }
}

pub const TOO_LARGE: Problem = Problem::fatal("too-large", "split it into smaller parts");

/// How many errors a file is told of, and how many other findings.
const MAX_FINDINGS: usize = 1000;

const TOO_MANY: Problem = Problem::note("too-many-findings", "mend these, and check the file again");

/// The findings about one file. Anything that can see the file can add to them.
pub struct Report {
    pub file: Text,
    validation: Validation,
    diagnostics: RefCell<Vec<Diagnostic>>,
    /// How many errors there were, and how many others, counting those that were not kept.
    counts: [Cell<usize>; 2],
    needs: RefCell<Vec<Need>>,
}

impl Report {
    pub fn new(file: Text, validation: Validation) -> Self {
        Self {
            file,
            validation,
            diagnostics: RefCell::default(),
            counts: Default::default(),
            needs: RefCell::default(),
        }
    }

    pub fn add(&self, problem: Problem, span: Span, message: impl Display) {
        let check = match problem.class {
            Class::Schema => self.validation.schema,
            Class::Rule => self.validation.rules,
            Class::Fatal | Class::Warning | Class::Note => Check::On,
        };
        if check == Check::Off {
            return;
        }
        let count = &self.counts[usize::from(matches!(problem.class, Class::Warning | Class::Note))];
        let diagnostic = match count.replace(count.get() + 1) {
            ..MAX_FINDINGS => problem.at(&self.file, span, message),
            MAX_FINDINGS => TOO_MANY.at(&self.file, span, format_args!("only {MAX_FINDINGS} findings are listed")),
            _ => return,
        };
        self.diagnostics.borrow_mut().push(diagnostic);
    }

    pub fn need(&self, need: Need) {
        self.needs.borrow_mut().push(need);
    }

    pub fn finish(&self, definitions: Vec<Definition>) -> Reading {
        let (mut diagnostics, mut needs) = (self.diagnostics.take(), self.needs.take());
        // The schema and the compiler may both stumble over the same thing.
        diagnostics.sort_by(|a, b| (a.span, a.code, &a.message).cmp(&(b.span, b.code, &b.message)));
        diagnostics.dedup();
        needs.sort_by_key(|need| need.span);
        let refused = diagnostics.iter().any(Diagnostic::is_error);
        Reading { definitions: if refused { Vec::new() } else { definitions }, diagnostics, needs }
    }
}
