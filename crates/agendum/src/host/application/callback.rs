//! One call of an application's code, with all that it asks meanwhile.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use agendum_core::{Cause, Duty, Error, Notice};
use agendum_expr::{Object, Opaque, Outcome, Value};
use agendum_model::{Code, Placement, Source};

use super::Application;
use super::habits::Place;
use super::line::Mail;
use super::wire::{self, Answer, Deed, Ending, Event, Field, Method, Opening, Question, Scope, Subject};
use crate::host::call::View;
use crate::host::recording::Act;
use crate::runtime::Within;
use crate::{Behaviour, Call, Failure, Next, Refusal, Site};

type Result<T> = std::result::Result<T, Failure>;

/// A class of an application, or an object of it that a delegate expression yields.
pub(in crate::host) struct Delegate {
    pub application: Arc<Application>,
    pub target: Option<Value>,
}

impl Behaviour for Delegate {
    fn enter(&self, call: &mut Call) -> Result<Next> {
        let duty = match call.callee.duty {
            Duty::Task | Duty::AsyncTask | Duty::Resume | Duty::Question => "task",
            Duty::Listener => "listener",
            Duty::Notice(_) => "event",
            Duty::MapInput => "input",
            Duty::MapOutput => "output",
        };
        let subject = Subject::Delegate { name: call.callee.name, target: self.target.as_ref(), duty };
        let notice = if let Duty::Notice(notice) = call.callee.duty { Some(notice) } else { None };
        self.application.call(call, &subject, notice).map(|_| Next::Leave)
    }
}

/// What the objects that a command's calls changed in place have become. A script may still hold the old ones.
#[derive(Default)]
pub(in crate::host) struct Successors(RefCell<foldhash::HashMap<*const Opaque, [Arc<Opaque>; 2]>>);

impl Successors {
    pub fn latest(&self, mut object: Arc<Opaque>) -> Arc<Opaque> {
        while let Some([_, next]) = self.0.borrow().get(&Arc::as_ptr(&object)) {
            object = next.clone();
        }
        object
    }
}

impl Application {
    /// Calls a method of the first operand, and writes back the variables that it changes in place.
    pub(in crate::host) fn invoke(&self, call: &mut Call, method: &str, mut operands: Vec<Value>) -> Result<Value> {
        for operand in &mut operands {
            if let (Value::Opaque(object), View::Live(_, liaison)) = (operand, &call.view) {
                *object = liaison.successors.latest(object.clone());
            }
        }
        let ending = self.call(call, &Subject::Method { method, operands: &operands }, None)?;
        for (position, changed) in ending.changed {
            operands.get(position).map_or(Ok(()), |old| write_back(call, old, changed))?;
        }
        Ok(ending.result)
    }

    pub(in crate::host) fn run_script(&self, call: &mut Call, language: &str, source: &str) -> Result<Outcome> {
        let Ending { result, assigned, .. } = self.call(call, &Subject::Script { language, source }, None)?;
        Ok(Outcome { value: result, assigned })
    }

    pub(in crate::host) fn tell(&self, call: &mut Call, notice: &Notice) -> Result<()> {
        self.call(call, &Subject::Listeners, Some(notice)).map(drop)
    }

    fn call(&self, call: &mut Call, subject: &Subject, notice: Option<&Notice>) -> Result<Ending> {
        let (site, name) = (call.site(), &self.abilities.name);
        let Some(line) = call.runtime.extensions.applications.line(self, site.instance.family) else {
            return Err(give_up(call, Refusal::NoApplication(name.clone())));
        };
        let method = if let Subject::Method { method, .. } = subject { *method } else { "" };
        let place = Place::of(&site, (call.callee.name, method));
        let open = line.open();
        line.send(&Opening {
            call: open.number,
            during: line.request(),
            subject,
            key: call.idempotency_key(),
            actor: site.actor.as_deref(),
            tenant: site.tenant.as_deref(),
            scope: scope(call, &site, place)?,
            fields: call.callee.fields.iter().map(field).collect(),
            event: notice.map(|notice| event(notice, &site)),
        })?;
        let patience = Duration::from_millis(self.abilities.call_milliseconds.into());
        let deadline = Instant::now() + patience;
        let trouble = loop {
            let Some(left) = deadline.checked_duration_since(Instant::now()) else { break RecvTimeoutError::Timeout };
            match open.mail.recv_timeout(left) {
                Ok(Mail::Done(ending)) => return conclude(call, wire::read(&ending)?),
                Ok(Mail::Ask(mut owed, question)) => {
                    let question = wire::read(&question)?;
                    owed.answer = Some(line.during(owed.id, || answer(call, question, place, &site))?);
                }
                Ok(Mail::Work(work)) => {
                    call.recording = None;
                    match &mut call.view {
                        View::Live(execution, liaison) => Within::run(execution.step(), liaison, work),
                        View::Frozen(_) => work(),
                    }
                }
                Err(trouble) => break trouble,
            }
        };
        let code = call.callee.name;
        let problem = match trouble {
            RecvTimeoutError::Timeout => format!("application `{name}` did not finish `{code}` within {patience:?}"),
            RecvTimeoutError::Disconnected => format!("application `{name}` went away while it ran `{code}`"),
        };
        Err(give_up(call, Refusal::NoAnswer(problem)))
    }
}

/// Fails the command in a way that no model and no script can catch.
fn give_up(call: &Call, refusal: Refusal) -> Failure {
    match &call.view {
        View::Live(_, liaison) => Failure(liaison.abort(crate::Error::from(refusal))),
        View::Frozen(_) => Failure::new(refusal),
    }
}

fn scope<'s>(call: &mut Call, site: &'s Site, place: Place) -> Result<Scope<'s>> {
    if let View::Frozen(_) = call.view {
        return Ok(Scope::Frozen { site, variables: call.variables()? });
    }
    let usual = call.runtime.extensions.applications.habits.at(place, site);
    let known = usual.into_iter().filter_map(|method| Some((method.clone(), invoke(call, method).ok()?))).collect();
    Ok(Scope::Live { execution: site.token.local.0, task: site.task.map(|task| task.local.0), known })
}

fn field(field: &agendum_model::Field) -> Field<'_> {
    let code = if let Source::Code(code) = &field.value { Some(code) } else { None };
    let value = if let Some(Code::Expression(expression)) = code { expression.as_constant() } else { None };
    Field { name: &field.name, text: code.and_then(Code::source), value }
}

fn event<'n>(notice: &'n Notice, site: &Site) -> Event<'n> {
    let (kind, subject) = (notice.kind.name(), site.instance.family.id(notice.subject));
    Event { kind, entity: notice.entity, subject, name: notice.name.as_deref() }
}

/// A deed that fails ends the call, because the code has gone on as if it were done.
fn answer(call: &mut Call, question: Question, place: Place, site: &Site) -> Result<Answer> {
    perform(call, question.deeds)?;
    let found = match (&question.invoke, &question.field) {
        (Some(method), _) => invoke(call, method.clone())
            .inspect(|_| call.runtime.extensions.applications.habits.note(place, site, method)),
        (None, Some(field)) => call.field(field).map(Option::unwrap_or_default),
        (None, None) => Ok(Value::Null),
    };
    Ok(match (found, question.invoke) {
        (Ok(value), _) => Answer::Value(value),
        (Err(Failure(Error::Fault(fault))), Some((_, method, _))) if matches!(&fault.cause, Cause::Expression { code, .. } if *code == method) => {
            Answer::Unknown(method)
        }
        (Err(failure @ Failure(Error::Aborted)), _) => return Err(failure),
        (Err(failure), _) => Answer::Error(failure.to_string()),
    })
}

/// What was done before an error stands, in case the model catches that.
fn conclude(call: &mut Call, mut ending: Ending) -> Result<Ending> {
    perform(call, std::mem::take(&mut ending.deeds))?;
    ending.error.take().map_or(Ok(ending), |thrown| Err(thrown.into_failure()))
}

fn perform(call: &mut Call, deeds: Vec<Deed>) -> Result<()> {
    deeds.into_iter().try_for_each(|deed| match deed {
        Deed::Invoke(method) => invoke(call, method).map(drop),
        Deed::Keep(name, value) => call.act(Act::Assign(name, value)).map(drop),
    })
}

fn invoke(call: &mut Call, (object, method, arguments): Method) -> Result<Value> {
    let Value::Object(object @ (Object::Execution(_) | Object::Task(_))) = object else {
        return Err(Failure::new(format_args!("`{method}` was called on neither an execution nor a task")));
    };
    Ok(call.act(Act::Method(object, method, arguments))?.unwrap_or_default())
}

/// Into the variables that hold this very object, and not just an equal one.
fn write_back(call: &mut Call, old: &Value, new: Value) -> Result<()> {
    let View::Live(execution, liaison) = &mut call.view else { return Ok(()) };
    if let (Value::Opaque(old), Value::Opaque(new)) = (old, &new) {
        // Keeping the old one keeps its address from being used again.
        liaison.successors.0.borrow_mut().insert(Arc::as_ptr(old), [old.clone(), new.clone()]);
    }
    for placement in [Placement::Nearest, Placement::Transient] {
        for (name, _) in execution.variables(placement)?.into_iter().filter(|(_, value)| value.is_shared_with(old)) {
            execution.set(name, new.clone(), placement)?;
        }
    }
    Ok(())
}
