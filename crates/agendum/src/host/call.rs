//! What host code sees of the instance that called it.

use std::rc::Rc;
use std::sync::Arc;

use agendum_core::{Command, DefinitionId, Duty, Execution, Id, Link, Notice, State, TaskChange};
use agendum_expr::{self as expr, Context, Text, Value, Variables};
use agendum_model::{Configuration, Field, Handler, HandlerKind, Placement};
use serde::Serialize;

use super::recording::{Act, Recorder, Recording};
use super::snapshot::{Outside, Snapshot, expression_fault};
use super::{Failure, Liaison};
use crate::runtime::Runtime;
use crate::{Engine, Signal};

type Result<T> = std::result::Result<T, Failure>;

/// One call of a handler, listener or bean. What is done through it commits with the command, or not at all.
///
/// A handler runs at least once: its command may fail later, or be run again. Pass
/// [`idempotency_key`](Self::idempotency_key) to the systems that it calls.
pub struct Call<'c, 's, 'a> {
    pub(super) runtime: &'c Arc<Runtime>,
    pub(super) callee: Callee<'c>,
    pub(super) view: View<'c, 's, 'a>,
    pub(super) recording: Option<Recording>,
    pub(super) result: Value,
}

/// What is being called, and what for.
#[derive(Clone, Copy)]
pub(super) struct Callee<'c> {
    pub name: &'c str,
    pub kind: NameKind,
    pub fields: &'c [Field],
    pub configuration: Option<&'c Configuration>,
    pub duty: Duty<'c>,
    /// The same on every retry, and different for every other call.
    pub key: &'c dyn Fn() -> String,
}

pub(super) enum View<'c, 's, 'a> {
    Live(&'c mut Execution<'s, 'a>, &'c Liaison<'c>),
    /// For code that runs when its token may have gone, or before there is one.
    Frozen(&'c Snapshot),
}

/// How a file names the code that is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum NameKind {
    /// By a class.
    Class,
    /// By a delegate expression.
    Delegate,
    /// By a type of task.
    Type,
    /// It holds a script that the engine cannot run.
    Script,
    /// An expression or a script calls a bean.
    Bean,
    /// It does not: the host listens to all engine events.
    Listener,
}

/// Where a call is made. Before there is an instance, as in a start form, all of it is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Site {
    /// The instance.
    pub instance: Id,
    /// The token.
    pub token: Id,
    /// The task of a task listener.
    pub task: Option<Id>,
    /// The version of the process.
    pub definition: DefinitionId,
    /// The key of the process.
    pub process: Text,
    /// The id that the file gives the node.
    pub node: Text,
    /// The id of the flow whose listener or condition is running.
    pub flow: Option<Text>,
    /// A listener's event, such as `start`, `take` or `create`.
    pub event: Option<Text>,
    /// Of the instance.
    pub business_key: Option<Text>,
    /// Of the instance.
    pub tenant: Option<Text>,
    /// The acting user.
    pub actor: Option<Text>,
}

impl Site {
    pub(super) fn of(execution: &Execution) -> Self {
        let instance = execution.instance().ok();
        Self {
            instance: execution.instance_id(),
            token: execution.token_id(),
            task: execution.task_id(),
            definition: instance.map(|instance| instance.definition).unwrap_or_default(),
            process: execution.definition().key().clone(),
            node: execution.node().id.clone(),
            flow: execution.flow().map(|flow| flow.id.clone()),
            event: execution.event_name().map(Text::from).or_else(|| execution.scene().event.clone()),
            business_key: instance.and_then(|instance| instance.business_key.clone()),
            tenant: instance.and_then(|instance| instance.tenant.clone()),
            actor: execution.occasion().actor.clone(),
        }
    }
}

impl<'c> Callee<'c> {
    pub fn named(name: &'c str, kind: NameKind, key: &'c dyn Fn() -> String) -> Self {
        Self { name, kind, fields: &[], configuration: None, duty: Duty::Listener, key }
    }

    pub fn handler(handler: &'c Handler, duty: Duty<'c>, key: &'c dyn Fn() -> String) -> Self {
        let kind = match handler.kind {
            HandlerKind::Class | HandlerKind::Optional => NameKind::Class,
            HandlerKind::Delegate(_) => NameKind::Delegate,
            HandlerKind::Type => NameKind::Type,
        };
        Self {
            name: &handler.name,
            kind,
            fields: &handler.fields,
            configuration: handler.configuration.as_deref(),
            duty,
            key,
        }
    }
}

/// Where and why.
impl Call<'_, '_, '_> {
    /// The name that was bound, as the file writes it.
    pub fn name(&self) -> &str {
        self.callee.name
    }

    /// What sort of name that is.
    pub fn kind(&self) -> NameKind {
        self.callee.kind
    }

    /// The instance, node, event and user of this call.
    pub fn site(&self) -> Site {
        match &self.view {
            View::Live(execution, _) => Site::of(execution),
            View::Frozen(snapshot) => snapshot.site.clone(),
        }
    }

    /// The engine event, for a listener that a file declares with `eventListener`.
    pub fn notice(&self) -> Option<&Notice> {
        if let Duty::Notice(notice) = self.callee.duty { Some(notice) } else { None }
    }

    /// 32 hexadecimal digits that are the same whenever this call is retried, and differ for all other calls on this
    /// database.
    ///
    /// Unless the command completes a task or runs a job, a caller's retry is sure to keep it only under a request key.
    pub fn idempotency_key(&self) -> String {
        (self.callee.key)()
    }

    /// The engine, for reading. It shows what is committed, and refuses changes while this command runs.
    pub fn engine(&self) -> Engine {
        Engine::lent(self.runtime)
    }

    /// The state of the instance, with this command's changes so far. A deferred listener has none.
    pub fn state(&mut self) -> Option<&State> {
        self.recording = None;
        if let View::Live(execution, _) = &self.view { Some(execution.state()) } else { None }
    }
}

/// Variables and fields.
impl Call<'_, '_, '_> {
    /// The nearest variable with this name; null if there is none.
    pub fn get(&mut self, name: &str) -> Result<Value> {
        Ok(self.find(name)?.unwrap_or_default())
    }

    /// The nearest variable with this name, if there is one.
    pub fn find(&mut self, name: &str) -> Result<Option<Value>> {
        self.act(Act::Get(name.into()))
    }

    /// All the variables that are visible here.
    pub fn variables(&mut self) -> Result<Variables> {
        Ok(match self.act(Act::GetAll)? {
            Some(Value::Map(variables)) => Arc::unwrap_or_clone(variables),
            _ => Variables::new(),
        })
    }

    /// Sets a variable in the nearest scope that has it, or else on the instance.
    pub fn set(&mut self, name: impl Into<Text>, value: impl Into<Value>) -> Result<()> {
        self.set_in(Placement::Nearest, name, value)
    }

    /// Sets a local or a transient variable.
    pub fn set_in(&mut self, placement: Placement, name: impl Into<Text>, value: impl Into<Value>) -> Result<()> {
        self.act(Act::Set(name.into(), value.into(), placement)).map(drop)
    }

    /// Removes the nearest variable with this name.
    pub fn remove(&mut self, name: impl Into<Text>) -> Result<()> {
        self.act(Act::Remove(name.into())).map(drop)
    }

    /// Evaluates the field that the file gives the handler under this name, if there is one.
    pub fn field(&mut self, name: &str) -> Result<Option<Value>> {
        let index = self.callee.fields.iter().position(|field| field.name == name);
        index.map_or(Ok(None), |index| self.act(Act::Field(index)))
    }

    /// Evaluates all the fields.
    pub fn fields(&mut self) -> Result<Variables> {
        let fields = self.callee.fields.iter().enumerate();
        fields.map(|(index, field)| Ok((&field.name, self.act(Act::Field(index))?.unwrap_or_default()))).collect()
    }

    /// Gives the handler's value: a decision's choice, a task's actors, or that of a script which it stands in for.
    pub fn set_result(&mut self, value: impl Into<Value>) {
        self.result = value.into();
    }
}

/// Changes beyond variables.
impl Call<'_, '_, '_> {
    /// Changes the task of a task listener.
    pub fn change_task(&mut self, change: TaskChange) -> Result<()> {
        self.act(Act::ChangeTask(change)).map(drop)
    }

    /// Adds a candidate, or another link, to the task of a task listener.
    pub fn link_task(&mut self, link: Link) -> Result<()> {
        self.act(Act::LinkTask(link)).map(drop)
    }

    /// Gives a command to this instance, or to one that it called or was called by, as part of the current command.
    /// One that moves tokens takes effect after the handler has returned.
    pub fn submit(&mut self, command: Command) -> Result<()> {
        self.act(Act::Submit(Box::new(command))).map(drop)
    }

    /// Sends a signal to other instances and start events, if and when this command commits. A crash does not lose it.
    /// Unless the signal names a tenant, it goes to this instance's.
    pub fn signal(&mut self, signal: impl Into<Signal>) -> Result<()> {
        let Signal(mut broadcast) = signal.into();
        broadcast.tenant = broadcast.tenant.or(self.site().tenant);
        self.act(Act::Broadcast(Box::new(broadcast))).map(drop)
    }

    /// Makes any calls on the engine, if and when this command commits. A failure is logged, and a crash can lose them.
    pub fn after_commit(&mut self, calls: impl Fn(&Engine) -> crate::Result<()> + 'static) -> Result<()> {
        self.act(Act::AfterCommit(Rc::new(calls))).map(drop)
    }
}

impl<'c, 's, 'a> Call<'c, 's, 'a> {
    pub(super) fn new(runtime: &'c Arc<Runtime>, callee: Callee<'c>, view: View<'c, 's, 'a>) -> Self {
        Self { runtime, callee, view, recording: None, result: Value::Null }
    }

    pub(super) fn is_resuming(&self) -> bool {
        matches!(self.callee.duty, Duty::Resume)
    }

    pub(super) fn is_task(&self) -> bool {
        matches!(self.callee.duty, Duty::Task | Duty::AsyncTask)
    }

    pub(super) fn act(&mut self, act: Act) -> Result<Option<Value>> {
        let answer = match &mut self.view {
            View::Live(execution, liaison) => act.perform(execution, self.callee.fields, &liaison.deferred),
            View::Frozen(snapshot) => snapshot.answer(&act),
        };
        Recording::note(&mut self.recording, || act, answer.as_ref().ok());
        answer.map_err(Failure)
    }

    /// Runs a script, or the like, against this call.
    pub(super) fn with_context<T>(
        &mut self,
        run: impl FnOnce(&mut dyn Context) -> std::result::Result<T, expr::Error>,
    ) -> Result<T> {
        let (name, recording) = (self.callee.name, &mut self.recording);
        match &mut self.view {
            View::Live(execution, _) => execution.attempt(name, |context| run(&mut Recorder { context, recording })),
            View::Frozen(snapshot) => {
                run(&mut Outside::at(self.runtime, (*snapshot).clone())).map_err(|error| expression_fault(name, error))
            }
        }
        .map_err(Failure)
    }
}
