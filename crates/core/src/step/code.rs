//! Running what a file holds or names: expressions, scripts and handlers.

use std::sync::Arc;

use agendum_expr::{Expression, Outcome, Text, Value, Variables};
use agendum_model::{Action, Code, Copying, Handler, Mapping, Placement, Receiver, Source};

use super::At;
use crate::{Cause, Duty, Event, Execution, Input, InstanceChange, Invocation, Next, Result, Step};

impl<'a> Step<'a> {
    pub(crate) fn evaluate(&mut self, at: At<'a>, expression: &Expression) -> Result<Value> {
        match expression.as_constant() {
            Some(value) => Ok(value.clone()),
            None => Execution::new(self, at).attempt(expression.source(), |context| expression.evaluate(context)),
        }
    }

    /// The expression's value as text. Null and the empty text are nothing.
    pub(crate) fn text(&mut self, at: At<'a>, expression: Option<&Expression>) -> Result<Option<Text>> {
        let value = expression.map(|expression| self.evaluate(at, expression)).transpose()?;
        Ok(value.and_then(to_text).filter(|text| !text.is_empty()))
    }

    /// The text of an expression that must have one.
    pub(crate) fn name(&mut self, at: At<'a>, expression: &Expression) -> Result<Text> {
        self.text(at, Some(expression))?.ok_or_else(|| at.wrong_value(expression.source(), "a name", &Value::Null))
    }

    /// A whole number, or text that reads as one.
    pub(crate) fn integer(&mut self, at: At<'a>, expression: &Expression) -> Result<i64> {
        let value = self.evaluate(at, expression)?;
        let number = match &value {
            Value::Text(text) => text.trim().parse().ok(),
            _ => value.as_i64().or(value.as_f64().map(|number| number as i64)),
        };
        number.ok_or_else(|| at.wrong_value(expression.source(), "a whole number", &value))
    }

    pub(crate) fn is_true(&mut self, at: At<'a>, expression: &Expression) -> Result<bool> {
        let value = self.evaluate(at, expression)?;
        value.as_bool().ok_or_else(|| at.wrong_value(expression.source(), "true or false", &value))
    }

    pub(crate) fn holds(&mut self, at: At<'a>, condition: &Code) -> Result<bool> {
        if let Code::Expression(expression) = condition {
            return self.is_true(at, expression);
        }
        let value = self.run_code(at, condition)?.value;
        value.as_bool().ok_or_else(|| at.wrong_value("the script", "true or false", &value))
    }

    pub(crate) fn run_code(&mut self, at: At<'a>, code: &Code) -> Result<Outcome> {
        match code {
            Code::Expression(expression) => {
                Ok(Outcome { value: self.evaluate(at, expression)?, assigned: Variables::new() })
            }
            Code::Script(script) => Execution::new(self, at).attempt("the script", |context| script.run(context)),
            Code::Foreign(script) => {
                let host = self.host;
                host.run_script(script, &mut Execution::new(self, at)).map_err(|error| at.locate(error))
            }
        }
    }

    pub(crate) fn compute(&mut self, at: At<'a>, source: &Source) -> Result<Value> {
        match source {
            Source::Code(code) => Ok(self.run_code(at, code)?.value),
            Source::List(items) => {
                let values: Result<Vec<_>> = items.iter().map(|item| self.compute(at, item)).collect();
                Ok(Value::List(Arc::new(values?)))
            }
            Source::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| Ok((self.name(at, key)?, self.compute(at, value)?)));
                Ok(Value::Map(Arc::new(entries.collect::<Result<Variables>>()?)))
            }
        }
    }

    pub(crate) fn act(&mut self, at: At<'a>, action: &'a Action, duty: Duty<'_>) -> Result<Next> {
        let (code, result, stores_assignments) = match action {
            Action::Handler(handler) => return self.invoke(at, handler, duty),
            Action::Code { code, result, stores_assignments } => (code, result, *stores_assignments),
        };
        let Outcome { value, assigned } = self.run_code(at, code)?;
        if stores_assignments {
            // A script may well give `execution` or a bean another name; those are no variables.
            let mut storable = assigned.into_iter().filter(|(_, value)| !matches!(value, Value::Object(_)));
            storable.try_for_each(|(name, value)| self.set_variable(at, name, value, Placement::Nearest))?;
        }
        let is_dropped = value.is_null() && !at.rules().stores_null_result && !matches!(code, Code::Expression(_));
        if let Some(result) = result.as_ref().filter(|_| !is_dropped) {
            self.set_variable(at, result.name.clone(), value, result.placement)?;
        }
        Ok(Next::Leave)
    }

    /// The value of code, or a handler's answer: its result, or the name of the flow that it takes.
    pub(crate) fn ask(&mut self, at: At<'a>, action: &Action) -> Result<Value> {
        match action {
            Action::Code { code, .. } => Ok(self.run_code(at, code)?.value),
            Action::Handler(handler) => match self.invoke(at, handler, Duty::Question)? {
                Next::Take(flow) => Ok(flow.into()),
                _ => Ok(std::mem::take(&mut self.answer)),
            },
        }
    }

    pub(crate) fn invoke(&mut self, at: At<'a>, handler: &Handler, duty: Duty<'_>) -> Result<Next> {
        let invocation = Invocation { handler, duty, resumed: self.resumed, occurrence: self.invocations };
        self.invocations += 1;
        self.answer = Value::Null;
        let host = self.host;
        let next = host.invoke(&invocation, &mut Execution::new(self, at)).map_err(|error| at.locate(error))?;
        handler.result.iter().try_for_each(|receiver| self.keep_answer(at, receiver))?;
        Ok(next)
    }

    fn keep_answer(&mut self, at: At<'a>, receiver: &Receiver) -> Result<()> {
        match (receiver, std::mem::take(&mut self.answer)) {
            (_, Value::Null) => Ok(()),
            (Receiver::Variable(name), answer) => self.set_variable(at, name.clone(), answer, Placement::Nearest),
            (Receiver::BusinessKey, _) if self.instance(at.instance)?.business_key.is_some() => Ok(()),
            (Receiver::BusinessKey, answer) => {
                let change = InstanceChange::BusinessKey(to_text(answer));
                self.emit(Event::InstanceChanged { instance: at.instance, change })
            }
        }
    }

    /// What these mappings carry away from `at`.
    pub(crate) fn gather(&mut self, at: At<'a>, mappings: &[Mapping]) -> Result<Input> {
        let mut gathered = Input::default();
        for mapping in mappings {
            let placement = if mapping.reads_local { Placement::Local } else { Placement::Nearest };
            self.copy(at, &mapping.copy, placement, &mut gathered)?;
        }
        Ok(gathered)
    }

    /// The parts of what came from outside that the model takes in; all of it, if it names none.
    pub(crate) fn select(&mut self, at: At<'a>, offered: Variables, parts: &[Copying]) -> Result<Variables> {
        if parts.is_empty() {
            return Ok(offered);
        }
        let mut selected = Input::default();
        self.with_transient(at, offered, |step| {
            parts.iter().try_for_each(|part| step.copy(at, part, Placement::Transient, &mut selected))
        })?;
        self.set_variables(at, selected.transient, Placement::Transient)?;
        Ok(selected.variables)
    }

    pub(crate) fn copy(&mut self, at: At<'a>, copying: &Copying, from: Placement, into: &mut Input) -> Result<()> {
        let (value, target, transient) = match copying {
            Copying::All => {
                into.variables.extend(self.variables(at, from)?);
                into.transient.extend(self.variables(at, Placement::Transient)?);
                return Ok(());
            }
            Copying::Variable { source, target, transient } => {
                (self.variable_in(at, source, from)?.unwrap_or_default(), target, transient)
            }
            Copying::Computed { source, target, transient } => (self.evaluate(at, source)?, target, transient),
        };
        let variables = if *transient { &mut into.transient } else { &mut into.variables };
        variables.insert(self.name(at, target)?, value);
        Ok(())
    }
}

impl At<'_> {
    pub(crate) fn wrong_value(self, code: &str, expected: &str, found: &Value) -> crate::Error {
        let problem = match found {
            Value::Null => format!("expected {expected}, found null"),
            _ => format!("expected {expected}, found a value of type {}", found.type_name()),
        };
        self.fault(Cause::Expression { code: code.into(), problem })
    }
}

/// A value as Java would print it; null is nothing.
pub(crate) fn to_text(value: Value) -> Option<Text> {
    match value {
        Value::Null => None,
        Value::Text(text) => Some(text),
        other => Some(other.to_string().into()),
    }
}
