//! Applications that attach themselves to a running engine, and run their own classes, beans and scripts for it.
//!
//! This is the engine's half of the Java bridge, without its transport. `docs/java-protocol.md` has the messages.

mod callback;
mod habits;
mod line;
mod register;
mod wire;

use std::collections::BTreeSet;
use std::sync::Arc;

use agendum_expr::Text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub(super) use self::callback::{Delegate, Successors};
use self::line::{Line, Mail, Owed};
pub(crate) use self::register::Register;
use crate::runtime::{Awaiting, Runtime};
use crate::{Builder, Engine, Operation, Refusal, Result, Right};

/// What an application can run, besides any class that a file names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Abilities {
    /// All processes that attach under one name stand in for each other.
    pub name: Text,
    /// The names of its beans.
    pub beans: BTreeSet<Text>,
    /// The languages of scripts, in lower case.
    pub languages: BTreeSet<Text>,
    /// The engine events that it must hear of, such as `TASK_CREATED`, or `*`.
    pub events: BTreeSet<Text>,
    /// Where its classes are. This decides between applications.
    pub packages: Vec<Text>,
    /// How long one call may take.
    pub call_milliseconds: u32,
}

/// An application that has been attached. Work that needs it does not go on without it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Application {
    /// What it last said that it can run.
    pub abilities: Abilities,
    /// The one tenant that it serves, which is the empty text for none. Without one, it serves all.
    pub tenant: Option<Text>,
    /// How many of its processes are attached to this engine now.
    pub connections: usize,
}

/// The engine's end of one connection. Dropping it fails the calls that wait for an answer.
pub struct Attachment {
    line: Arc<Line>,
    runtime: Arc<Runtime>,
    tenant: Option<Text>,
}

/// Applications.
impl Builder {
    /// Runs no job until some application has been attached to this database for the first time.
    pub fn await_application(mut self) -> Self {
        self.extensions.awaiting = Awaiting::Always;
        self
    }

    /// Lets jobs fail on unbound and unknown names even in an imported database. By default they keep their attempts
    /// there, and wait for the first application.
    pub fn expect_no_application(mut self) -> Self {
        self.extensions.awaiting = Awaiting::Never;
        self
    }
}

/// Applications.
impl Engine {
    /// Opens a connection for an application, whose messages go to `send`. It serves the tenant of this handle.
    pub fn attach_application(&self, send: impl Fn(String) + Send + Sync + 'static) -> Result<Attachment> {
        self.require(Right::Drive)?;
        let (line, tenant) = (Line::new(Box::new(send)), self.confinement().map(Text::from));
        Ok(Attachment { line, runtime: self.runtime.clone(), tenant })
    }

    /// The applications that have been attached, and not forgotten.
    pub fn applications(&self) -> Result<Vec<Application>> {
        self.require(Right::Drive)?;
        let register = &self.runtime.extensions.applications;
        register.recall(&self.runtime.store)?;
        let mut all = register.list();
        all.retain(|application| self.confinement().is_none_or(|own| application.tenant.as_deref() == Some(own)));
        Ok(all)
    }

    /// Lets work go on without the applications of this name. One that attaches again is known again.
    pub fn forget_application(&self, name: &str) -> Result<()> {
        self.perform_unkeyed(Operation::needing(Right::Operate, "forget-application"), || {
            let mut named = self.applications()?;
            named.retain(|application| application.abilities.name == name);
            if named.is_empty() {
                return Err(Refusal::Missing(format!("application `{name}`")).into());
            }
            named.iter().try_for_each(|it| self.runtime.extensions.applications.forget(it, &self.runtime.store))
        })
    }
}

impl Attachment {
    /// From now on it gets calls. This waits for the database.
    pub fn offer(&self, abilities: Abilities) -> Result<()> {
        if abilities.name.is_empty() || abilities.call_milliseconds == 0 {
            return Err(Refusal::Invalid("an application needs a name, and some time for a call".into()).into());
        }
        let application = Application { abilities, tenant: self.tenant.clone(), connections: 0 };
        self.runtime.extensions.applications.enter(application, &self.line, &self.runtime.store)
    }

    /// From now on it gets only the calls that its own requests cause.
    pub fn withdraw(&self) {
        self.line.withdraw();
    }

    /// Whether some call waits for an answer.
    pub fn is_busy(&self) -> bool {
        self.line.is_busy()
    }

    /// Takes a question that the code of a call asks, and sends the reply under `id`.
    pub fn ask(&self, call: u64, id: u64, question: Box<RawValue>) {
        self.line.post(call, Mail::Ask(Owed::new(&self.line, id), question));
    }

    /// Takes the end of a call.
    pub fn finish(&self, call: u64, ending: Box<RawValue>) {
        self.line.post(call, Mail::Done(ending));
    }

    /// Does the work of request `id`, and marks the calls that it causes as being for the thread that waits for it.
    ///
    /// A request from within a call becomes part of that call's command. If that is over, `work` is dropped.
    pub fn serve(&self, id: u64, within: Option<u64>, work: impl FnOnce() + Send + 'static) -> Result<()> {
        let line = self.line.clone();
        let work = move || line.during(id, work);
        match within {
            Some(call) => self.line.post(call, Mail::Work(Box::new(work))),
            None => self.runtime.callers.run(work).map_err(Refusal::no_thread)?,
        }
        Ok(())
    }

    /// Ends the connection, as dropping it does.
    pub fn close(&self) {
        self.line.close();
        self.runtime.extensions.applications.leave(&self.line);
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        self.close();
    }
}
