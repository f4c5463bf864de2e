//! Host code around every command.

use agendum_core::{Command, Id};

use crate::{Result, Right};

/// Wraps the calls that change something, and the runs of jobs: to log, time, or refuse them.
///
/// ```
/// use agendum::{Interceptor, Operation, Refusal, Result};
///
/// struct NoAnonymousCancelling;
///
/// impl Interceptor for NoAnonymousCancelling {
///     fn around(&self, operation: &Operation, proceed: &mut dyn FnMut() -> Result<()>) -> Result<()> {
///         if operation.name == "cancel" && operation.actor.is_none() {
///             return Err(Refusal::Denied("say who is cancelling".into()).into());
///         }
///         proceed()
///     }
/// }
/// ```
pub trait Interceptor: Send + Sync + 'static {
    /// `proceed` returns once the command has committed or failed, so an error after it undoes nothing.
    fn around(&self, operation: &Operation, proceed: &mut dyn FnMut() -> Result<()>) -> Result<()>;
}

/// What an [`Interceptor`] is told.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Operation<'a> {
    /// Such as `deploy`, `start`, `complete` or `job`.
    pub name: &'static str,
    /// The instance, token, task or job that it is addressed to.
    pub target: Option<Id>,
    /// The process key, message, signal or topic that it names.
    pub subject: Option<&'a str>,
    /// What it asks of a running instance, where that is known beforehand.
    pub commands: &'a [Command],
    /// The acting user.
    pub actor: Option<&'a str>,
    /// The key that makes it safe to repeat.
    pub request_key: Option<&'a str>,
    /// What it asks of its caller, besides what each of its commands does.
    pub right: Right,
}

impl Operation<'_> {
    pub(crate) fn new(name: &'static str) -> Self {
        Self::needing(Right::Administer, name)
    }

    pub(crate) fn needing(right: Right, name: &'static str) -> Self {
        Self { name, target: None, subject: None, commands: &[], actor: None, request_key: None, right }
    }
}
