//! An execution as the context of expressions and scripts, and the errors that cross between the two worlds.

use std::sync::Arc;

use agendum_expr::{self as expr, Context, Object, Opaque, Text, Value};
use agendum_model::Placement;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{Execution, objects};
use crate::{Cause, Error, Mark, Result, chart};

/// What anything that a script throws also is.
const SUPERTYPES: [&str; 2] = ["java.lang.RuntimeException", "java.lang.Exception"];

impl Execution<'_, '_> {
    /// Runs code against this execution, and turns its error into the command's. `code` names it in messages.
    pub fn attempt<T>(&mut self, code: &str, run: impl FnOnce(&mut Self) -> Result<T, expr::Error>) -> Result<T> {
        let cause = match run(self) {
            Ok(value) => return Ok(value),
            Err(expr::Error::Aborted) => return Err(self.at.locate(self.failure.take().unwrap_or(Error::Aborted))),
            Err(expr::Error::UnknownName(name)) => Cause::UnknownName { code: code.into(), name },
            Err(expr::Error::Bpmn { code, message }) => Cause::BusinessError { code, message },
            Err(expr::Error::Limit(limit)) => Cause::Limit(format!("{code}: {limit}")),
            Err(expr::Error::Failed(problem)) => Cause::Expression { code: code.into(), problem: problem.to_string() },
            Err(ref thrown @ expr::Error::Thrown { ref class, .. }) => Cause::Failed {
                classes: [class.clone()].into_iter().chain(SUPERTYPES.map(Text::from)).collect(),
                message: format!("{code}: {thrown}").into(),
            },
        };
        Err(self.at.fault(cause))
    }

    /// What a script may catch goes to it as an exception; all else aborts it and is kept for [`Self::attempt`].
    pub(crate) fn hand_to_script(&mut self, error: Error) -> expr::Error {
        match &error {
            Error::Fault(fault) => match fault.cause.clone() {
                Cause::BusinessError { code, message } => return expr::Error::Bpmn { code, message },
                Cause::Failed { classes, message } if !classes.is_empty() => {
                    return expr::Error::Thrown { class: classes[0].clone(), message };
                }
                _ => {}
            },
            Error::Refused(_) | Error::Damaged(_) | Error::Aborted => {}
        }
        self.failure = Some(error);
        expr::Error::Aborted
    }
}

impl Context for Execution<'_, '_> {
    fn variable(&mut self, name: &str) -> Result<Option<Value>, expr::Error> {
        let found = self.get(name, Placement::Nearest).map_err(|error| self.hand_to_script(error))?;
        Ok(found.or_else(|| self.state().mark(self.at.instance, Mark::LaneActor(name.into())).cloned()))
    }

    fn set_variable(&mut self, name: &str, value: Value) -> Result<(), expr::Error> {
        // Changing a transient list in place must not store it.
        let is_transient = matches!(self.get(name, Placement::Transient), Ok(Some(_)));
        let placement = if is_transient { Placement::Transient } else { Placement::Nearest };
        self.set(name, value, placement).map_err(|error| self.hand_to_script(error))
    }

    fn implicit(&mut self, name: &str) -> Option<Value> {
        if self.at.is_steered() {
            return chart::implicit(self.step, self.at, name);
        }
        let execution = Object::Execution(self.at.token.0);
        let task = self.at.task.map(|task| Object::Task(task.0));
        match name {
            "execution" => Some(Value::Object(execution)),
            "task" => task.map(Value::Object),
            "variableContainer" => Some(Value::Object(task.unwrap_or(execution))),
            "authenticatedUserId" => Some(self.step.occasion.actor.clone().into()),
            "currentTenantId" => Some(self.instance().ok()?.tenant.clone().into()),
            _ => None,
        }
    }

    fn bean(&mut self, name: &str) -> Option<Value> {
        let host = self.step.host;
        host.has_bean(name).then(|| Value::Object(Object::Bean(name.into()))).or_else(|| host.constant(name))
    }

    fn call(&mut self, object: &Object, method: &str, arguments: &[Value]) -> Result<Value, expr::Error> {
        let result = match object {
            Object::Facet(facet) => chart::call_facet(self.step, self.at, facet, method, arguments),
            Object::Bean(bean) => self.step.host.call_bean(bean, method, arguments, self).map(Some),
            Object::Execution(id) | Object::Task(id) => objects::call(self, crate::LocalId(*id), method, arguments),
        };
        let unknown = || expr::Error::failed(format_args!("{object} has no method `{method}` for these arguments"));
        result.map_err(|error| self.hand_to_script(error))?.ok_or_else(unknown)
    }

    fn call_opaque(&mut self, object: &Arc<Opaque>, method: &str, arguments: &[Value]) -> Result<Value, expr::Error> {
        self.step.host.call_opaque(object, method, arguments, self).map_err(|error| self.hand_to_script(error))
    }

    fn function(&mut self, name: &str, arguments: &[Value]) -> Result<Value, expr::Error> {
        match (name, arguments) {
            ("task:get", [id]) => objects::task(self, &id.to_string()).map_err(|error| self.hand_to_script(error)),
            ("currentUserGroups", []) => {
                let Some(user) = &self.step.occasion.actor else { return Ok(Value::Null) };
                let groups = self.step.host.groups(user).unwrap_or(Err("the engine was given no groups".into()));
                Ok(groups.map_err(expr::Error::failed)?.into_iter().map(Value::Text).collect())
            }
            _ => Err(expr::Error::failed(format_args!("the function `{name}` is not supported"))),
        }
    }

    fn random(&mut self) -> Result<u128, expr::Error> {
        self.step.host.random().map_err(expr::Error::failed)
    }

    fn now(&self) -> Timestamp {
        self.step.occasion.now
    }

    fn zone(&self) -> TimeZone {
        self.step.occasion.zone.clone()
    }
}
