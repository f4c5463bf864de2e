//! Why a command failed, in one shape for people and for programs.

use std::fmt;

use agendum::{Cause, Diagnostic, Place, Refusal, Report};
use serde::Serialize;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Error(Box<Details>);

#[derive(Debug, Default, Serialize)]
struct Details {
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Place>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub fn new(code: &'static str, message: impl ToString) -> Self {
        Self(Box::new(Details { code, message: message.to_string(), ..Details::default() }))
    }

    /// For files with errors. `outcome` says what was not done.
    pub fn of_files(code: &'static str, outcome: &str, report: &Report) -> Self {
        let (message, diagnostics) = (format!("{outcome}\n\n{report}"), report.diagnostics.clone());
        Self(Box::new(Details { code, message, diagnostics, ..Details::default() }))
    }

    /// Says what to do about it.
    pub fn help(mut self, help: impl ToString) -> Self {
        self.0.help = Some(help.to_string());
        self
    }
}

impl From<agendum::Error> for Error {
    fn from(error: agendum::Error) -> Self {
        let mut details = Details { code: error.code(), message: error.to_string(), ..Details::default() };
        match error {
            agendum::Error::Fault(fault) => (details.help, details.place) = (help_for(&fault.cause), fault.place),
            agendum::Error::Refused(Refusal::InvalidFiles(report)) => {
                return Self::of_files(details.code, "nothing was deployed", &report);
            }
            _ => {}
        }
        Self(Box::new(details))
    }
}

impl From<agendum_server::Problem> for Error {
    fn from(problem: agendum_server::Problem) -> Self {
        Self::new(problem.code(), problem)
    }
}

impl From<agendum_server::SettingsError> for Error {
    fn from(error: agendum_server::SettingsError) -> Self {
        Self::new("invalid-config", error)
    }
}

/// The engine's own advice is for those who use it as a library.
fn help_for(cause: &Cause) -> Option<String> {
    match cause {
        Cause::Unbound(name) => Some(format!(
            "pass --stub to skip it, or --config FILE with `bindings.'{name}'.worker = 'TOPIC'`, or `.script` or `.remote`"
        )),
        Cause::UnknownName { name, .. } => {
            Some(format!("pass --var {name}=VALUE; if it is a bean, pass --stub or --config FILE with `beans`"))
        }
        _ => None,
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "error[{}]: {}", self.0.code, self.0.message.trim_end())?;
        self.0.help.iter().try_for_each(|help| write!(formatter, "\n   = help: {help}"))
    }
}
