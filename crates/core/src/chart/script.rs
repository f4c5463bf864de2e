//! Scripts, which see a token's variables and change only those that they declare.

use agendum_expr::{self as expr, Context, Object, Outcome, Value, Variables};
use agendum_model::chart::{Access, Scripted};
use agendum_model::{Code, Placement};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::objects;
use crate::step::At;
use crate::{Execution, Result, Step};

pub(super) fn run<'a>(step: &mut Step<'a>, at: At<'a>, scripted: &Scripted) -> Result<()> {
    let outputs = outputs(step, at, scripted)?;
    step.set_variables(at.plain(), outputs, Placement::Nearest)
}

/// Runs a script, and gives the variables that it writes, under their outer names.
pub(super) fn outputs<'a>(step: &mut Step<'a>, at: At<'a>, scripted: &Scripted) -> Result<Variables> {
    let Outcome { assigned, .. } = evaluate(step, at, &scripted.code, &scripted.variables)?;
    let written = scripted.variables.iter().filter(|access| access.is_written);
    written
        .map(|access| {
            let value = match assigned.get(&access.alias) {
                Some(value) => Some(value.clone()),
                None => input(step, at, &scripted.variables, &access.alias)?,
            };
            Ok((access.name.clone(), value.unwrap_or_default()))
        })
        .collect()
}

pub(super) fn evaluate<'a>(step: &mut Step<'a>, at: At<'a>, code: &Code, variables: &[Access]) -> Result<Outcome> {
    let Code::Script(script) = code else { return step.run_code(at, code) };
    Execution::new(step, at).attempt("the script", |execution| script.run(&mut View { execution, variables }))
}

/// What a script knows under this name before it has run.
fn input<'a>(step: &mut Step<'a>, at: At<'a>, variables: &[Access], name: &str) -> Result<Option<Value>> {
    if !variables.iter().any(|access| access.is_read) {
        return step.variable(at.token, name);
    }
    let declared = variables.iter().find(|access| access.is_read && access.alias == name);
    declared.map(|access| Ok(step.variable(at.token, &access.name)?.unwrap_or_default())).transpose()
}

struct View<'e, 's, 'a> {
    execution: &'e mut Execution<'s, 'a>,
    variables: &'e [Access],
}

impl Context for View<'_, '_, '_> {
    fn variable(&mut self, name: &str) -> Result<Option<Value>, expr::Error> {
        let Execution { step, at, .. } = self.execution;
        input(step, *at, self.variables, name).map_err(|error| self.execution.hand_to_script(error))
    }

    /// Only a collection that was changed in place comes here.
    fn set_variable(&mut self, name: &str, value: Value) -> Result<(), expr::Error> {
        let declared = self.variables.iter().find(|access| access.alias == name);
        let name = declared.map_or_else(|| name.into(), |access| access.name.clone());
        let Execution { step, at, .. } = self.execution;
        step.set_variable(at.plain(), name, value, Placement::Nearest).map_err(|e| self.execution.hand_to_script(e))
    }

    fn implicit(&mut self, name: &str) -> Option<Value> {
        objects::script_input(self.execution.step, self.execution.at, name)
    }

    fn bean(&mut self, name: &str) -> Option<Value> {
        self.execution.bean(name)
    }

    fn call(&mut self, object: &Object, method: &str, arguments: &[Value]) -> Result<Value, expr::Error> {
        self.execution.call(object, method, arguments)
    }

    fn now(&self) -> Timestamp {
        self.execution.now()
    }

    fn zone(&self) -> TimeZone {
        self.execution.zone()
    }
}
