//! What a diagnostic or an unbound name means for a team that moves an application.

use agendum::{Diagnostic, Severity, Unbound};
use serde::Serialize;

/// From the least work to the most. A file has that of its worst finding.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Runs,
    NeedsBinding,
    PartlyIgnored,
    Unsupported,
}

#[derive(Serialize)]
pub struct Finding {
    /// 0 if it is about the whole file.
    pub line: u32,
    pub verdict: Verdict,
    /// A diagnostic's code, or the kind of a name.
    pub code: &'static str,
    /// What to bind.
    pub name: Option<String>,
    pub message: String,
    pub advice: String,
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::Runs, Self::NeedsBinding, Self::PartlyIgnored, Self::Unsupported];

    pub fn words(self) -> &'static str {
        match self {
            Self::Runs => "runs as it is",
            Self::NeedsBinding => "needs binding",
            Self::PartlyIgnored => "partly ignored",
            Self::Unsupported => "unsupported",
        }
    }
}

impl Finding {
    pub fn unsupported(line: u32, code: &'static str, message: String, advice: &str) -> Self {
        Self { line, verdict: Verdict::Unsupported, code, name: None, message, advice: advice.into() }
    }

    /// Nothing for a foreign script, which is among the unbound names unless the configuration binds it.
    pub fn of_diagnostic(diagnostic: Diagnostic) -> Option<Self> {
        let Diagnostic { severity, code, message, advice, span, .. } = diagnostic;
        let verdict = match (severity, code) {
            (Severity::Error, _) => Verdict::Unsupported,
            (_, "foreign-script") => return None,
            (_, "unnamed-service") => Verdict::NeedsBinding,
            (_, "ignored") => Verdict::PartlyIgnored,
            _ => Verdict::Runs,
        };
        Some(Self { line: span.line, verdict, code, name: None, message, advice })
    }

    pub fn of_unbound(unbound: Unbound) -> Self {
        let Unbound { name, kind, reason, span, .. } = unbound;
        let (verdict, advice) = match kind {
            "type" => (Verdict::Unsupported, "no such task is built in; bind a handler or a worker to the name"),
            "script" => (Verdict::NeedsBinding, "the Java bridge runs Groovy; else bind a handler to the name"),
            "bean" => (Verdict::NeedsBinding, "the Java bridge serves it, as a bean or as an object in a variable"),
            _ => (Verdict::NeedsBinding, "the Java bridge serves it, or bind a handler or a worker to the name"),
        };
        let message = format!("{kind} {name}{}", reason.map(|reason| format!(": {reason}")).unwrap_or_default());
        Self { line: span.line, verdict, code: kind, name: Some(name.to_string()), message, advice: advice.into() }
    }
}
