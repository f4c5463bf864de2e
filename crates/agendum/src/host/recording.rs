//! What an asynchronous handler read and did, so that its step can run again without calling it again.

use std::cell::RefCell;
use std::sync::Arc;

use agendum_core::{Broadcast, Command, Execution, Link, Next, Result, TaskChange};
use agendum_expr::{self as expr, Context, Object, Opaque, Text, Value};
use agendum_model::{Field, Placement};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::deferred::Calls;
use super::{Call, Deferred};

/// One thing that a handler asks of its instance.
#[derive(Clone)]
pub(super) enum Act {
    Get(Text),
    GetAll,
    Field(usize),
    Set(Text, Value, Placement),
    Remove(Text),
    ChangeTask(TaskChange),
    LinkTask(Link),
    Submit(Box<Command>),
    Broadcast(Box<Broadcast>),
    AfterCommit(Calls),
    /// A script sets a variable.
    Assign(Text, Value),
    /// A script calls a method of `execution` or `task`.
    Method(Object, Text, Vec<Value>),
}

impl Act {
    pub fn perform(
        &self,
        execution: &mut Execution,
        fields: &[Field],
        deferred: &RefCell<Vec<Deferred>>,
    ) -> Result<Option<Value>> {
        match self {
            Self::Get(name) => return execution.get(name, Placement::Nearest),
            Self::GetAll => return Ok(Some(Value::Map(Arc::new(super::snapshot::visible(execution)?)))),
            Self::Field(index) => return fields.get(*index).map(|field| execution.evaluate(&field.value)).transpose(),
            Self::Method(object, method, arguments) => {
                return execution.attempt(method, |context| context.call(object, method, arguments)).map(Some);
            }
            Self::Set(name, value, placement) => execution.set(name, value.clone(), *placement)?,
            Self::Assign(name, value) => {
                execution.attempt(name, |context| context.set_variable(name, value.clone()))?
            }
            Self::Remove(name) => execution.remove(name, Placement::Nearest)?,
            Self::ChangeTask(change) => execution.change_task(change.clone())?,
            Self::LinkTask(link) => execution.link_task(link.clone())?,
            Self::Submit(command) => execution.submit((**command).clone())?,
            Self::Broadcast(broadcast) => execution.broadcast((**broadcast).clone())?,
            Self::AfterCommit(calls) => deferred.borrow_mut().push(Deferred::Calls(calls.clone())),
        }
        Ok(None)
    }
}

/// A handler's acts in order, each with the answer that it got.
#[derive(Default)]
pub(super) struct Recording(Vec<(Act, Option<Value>)>);

impl Recording {
    /// An act that failed, and so has no answer, ends the recording: the handler will have to be called again.
    pub fn note(recording: &mut Option<Self>, act: impl FnOnce() -> Act, answer: Option<&Option<Value>>) {
        match (recording.as_mut(), answer) {
            (Some(Self(acts)), Some(answer)) => acts.push((act(), answer.clone())),
            _ => *recording = None,
        }
    }

    /// Does it all again, and says whether every answer was the same. If not, the step must be undone.
    pub fn replay(&self, call: &mut Call) -> bool {
        self.0.iter().all(|(act, answer)| call.act(act.clone()).is_ok_and(|again| again == *answer))
    }
}

/// What the attempts at one job's step remember of its handler.
#[derive(Default)]
pub(crate) struct Recall {
    pub(super) last_call: Option<(Recording, Result<Next>)>,
    pub(super) calls: u32,
}

/// An execution as a script's context, with the script's acts noted.
pub(super) struct Recorder<'r> {
    pub context: &'r mut dyn Context,
    pub recording: &'r mut Option<Recording>,
}

impl Context for Recorder<'_> {
    fn variable(&mut self, name: &str) -> Result<Option<Value>, expr::Error> {
        let answer = self.context.variable(name);
        Recording::note(self.recording, || Act::Get(name.into()), answer.as_ref().ok());
        answer
    }

    fn set_variable(&mut self, name: &str, value: Value) -> Result<(), expr::Error> {
        let done = self.context.set_variable(name, value.clone());
        Recording::note(self.recording, || Act::Assign(name.into(), value), done.is_ok().then_some(&None));
        done
    }

    fn implicit(&mut self, name: &str) -> Option<Value> {
        self.context.implicit(name)
    }

    fn bean(&mut self, name: &str) -> Option<Value> {
        self.context.bean(name)
    }

    fn call(&mut self, object: &Object, method: &str, arguments: &[Value]) -> Result<Value, expr::Error> {
        let answer = self.context.call(object, method, arguments);
        let repeatable = answer.clone().ok().filter(|_| !matches!(object, Object::Bean(_))).map(Some);
        let act = || Act::Method(object.clone(), method.into(), arguments.to_vec());
        Recording::note(self.recording, act, repeatable.as_ref());
        answer
    }

    fn call_opaque(&mut self, object: &Arc<Opaque>, method: &str, arguments: &[Value]) -> Result<Value, expr::Error> {
        *self.recording = None;
        self.context.call_opaque(object, method, arguments)
    }

    fn now(&self) -> Timestamp {
        self.context.now()
    }

    fn zone(&self) -> TimeZone {
        self.context.zone()
    }
}
