//! Free text that can quote any value: what a failure says, and the reason for a cancellation or a repair.
//!
//! A value cannot be recognised once it has been converted or cut. So whoever may not see some variable of a family
//! gets none of that text. Codes and places stay.

use agendum_core::{Cause, FamilyId};

use super::records::COMMENTS;
use super::{Sight, View, Views};
use crate::{Ending, Engine, Error, Id, Job, Refusal, Result, Text};

/// Stands in for a failure's text.
const WITHHELD: &str = "(withheld, since it could show a hidden field)";

/// The cause of an incident whose text only names its step.
const NO_APPROVER: &str = "no-approver";

impl View {
    pub fn shows_failures(&self) -> bool {
        match self {
            Self::Even(sight) => sight.shows_every_variable(),
            Self::ByInstance { sights, .. } => sights.values().all(Sight::shows_every_variable),
        }
    }

    /// A reason is also somebody's comment.
    pub(super) fn shows_reasons(&self) -> bool {
        self.shows_failures() && self.shows_everywhere(COMMENTS)
    }

    /// What is seen of the text of a failure with this code.
    pub fn failure(&self, cause: Option<&Text>, text: &Text) -> Text {
        match cause.is_some_and(|cause| cause == NO_APPROVER) || self.shows_failures() {
            true => text.clone(),
            false => WITHHELD.into(),
        }
    }

    /// What is seen of a job's last failure.
    pub fn job_error(&self, job: &agendum_core::Job) -> Option<Text> {
        job.error.as_ref().map(|text| self.failure(job.cause.as_ref(), text))
    }

    pub(super) fn veil_ending(&self, ending: &mut Ending) {
        if let Ending::Cancelled(reason) = ending {
            reason.take_if(|_| !self.shows_reasons());
        }
    }
}

impl Engine {
    /// For the records of a list, each given by its instance and its ending.
    pub(crate) fn veil_endings<'r>(&self, records: impl Iterator<Item = (Id, &'r mut Option<Ending>)>) -> Result<()> {
        let mut views = Views::new(self);
        for (instance, ending) in records {
            if let Some(ending @ Ending::Cancelled(Some(_))) = ending {
                views.of(instance.family)?.veil_ending(ending);
            }
        }
        Ok(())
    }

    /// An account that can list jobs is at least a worker, and those see everything.
    pub(crate) fn veil_jobs(&self, jobs: &mut [Job]) -> Result<()> {
        let mut views = Views::new(self);
        for job in jobs.iter_mut().filter(|job| job.error.is_some() && self.permit().is_none()) {
            let view = views.of(job.instance.family)?;
            job.error = job.error.as_ref().map(|text| view.failure(job.cause.as_ref(), text));
            job.details.take_if(|_| !view.shows_failures());
        }
        Ok(())
    }

    /// A call that fails leaves no record, so what its caller is not told goes to the log.
    pub(crate) fn veil_error(&self, family: FamilyId, mut error: Error) -> Error {
        let can_quote = matches!(error, Error::Fault(_) | Error::Refused(Refusal::NoDirectory(_)));
        if !can_quote || self.view(family).is_ok_and(|view| view.shows_failures()) {
            return error;
        }
        tracing::warn!(instance = family.0, %error, "a call failed, and its caller was not told why");
        match &mut error {
            Error::Fault(fault) => veil_cause(&mut fault.cause),
            other => *other = Refusal::NoDirectory(WITHHELD.into()).into(),
        }
        error
    }
}

fn veil_cause(cause: &mut Cause) {
    match cause {
        Cause::UnknownName { .. } | Cause::StepBudget { .. } => {}
        Cause::NoFlowMatched { tried, .. } => tried.clear(),
        Cause::BusinessError { message, .. } => *message = None,
        Cause::Failed { message: text, .. } | Cause::Unbound(text) => *text = WITHHELD.into(),
        Cause::NoFlowNamed { value: text, .. }
        | Cause::Expression { problem: text, .. }
        | Cause::Directory(text)
        | Cause::Callee(text)
        | Cause::Limit(text) => *text = WITHHELD.into(),
        _ => *cause = Cause::Model(WITHHELD.into()),
    }
}
