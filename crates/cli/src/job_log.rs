//! Tells of jobs that fail, since no command waits for their results.

use agendum::{Interceptor, Operation};

use crate::error::Error;
use crate::output;

pub struct JobLog;

impl Interceptor for JobLog {
    fn around(&self, operation: &Operation, proceed: &mut dyn FnMut() -> agendum::Result<()>) -> agendum::Result<()> {
        let result = proceed();
        // Where there is a log, the engine has told it.
        if let Err(fault @ agendum::Error::Fault(_)) = &result
            && !tracing::dispatcher::has_been_set()
        {
            let job = match (operation.name, operation.target) {
                ("job", Some(job)) => format!("job {job}"),
                ("start-timer", _) => "a start timer".into(),
                _ => return result,
            };
            output::note(format_args!("warning: {job} failed: {}", Error::from(fault.clone())));
        }
        result
    }
}
