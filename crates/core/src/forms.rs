//! Form fields: showing their values as text, and turning submitted text into variables.

use agendum_expr::{self as expr, Context, Text, Value};
use agendum_model::{Choice, Constraint, FieldKind, Form, FormField, NodeKind, Phrase, Placement, phrase};
use schemars::JsonSchema;
use serde::Serialize;

use crate::step::{At, to_text};
use crate::{Cause, Event, Execution, FormValues, Refusal, Result, Step};

/// A field as a person sees it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Field {
    pub id: Text,
    pub label: Option<Text>,
    /// `string`, `long`, `double`, `boolean`, `date`, `enum`, or a type of the host's.
    #[serde(rename = "type")]
    pub kind: Text,
    pub value: Option<Text>,
    pub required: bool,
    pub writable: bool,
    pub date_pattern: Option<Text>,
    pub choices: Vec<Choice>,
}

/// The readable fields of a form, each with its current value or else its default.
pub fn describe(form: &Form, context: &mut dyn Context) -> Result<Vec<Field>, expr::Error> {
    let readable = form.fields.iter().filter(|field| field.readable);
    readable.map(|field| Ok(show(field, current_value(field, context)?, context))).collect()
}

fn current_value(field: &FormField, context: &mut dyn Context) -> Result<Value, expr::Error> {
    let stored = match (&field.variable, &field.expression) {
        (None, Some(expression)) => known(expression.evaluate(context))?,
        (variable, _) => context.variable(variable.as_ref().unwrap_or(&field.id))?,
    };
    match (stored, &field.default) {
        (None, Some(default)) => Ok(known(default.evaluate(context))?.unwrap_or_default()),
        (stored, _) => Ok(stored.unwrap_or_default()),
    }
}

/// A form is shown before its variables exist.
fn known(result: Result<Value, expr::Error>) -> Result<Option<Value>, expr::Error> {
    match result {
        Err(expr::Error::UnknownName(_)) => Ok(None),
        other => other.map(Some),
    }
}

fn show(field: &FormField, value: Value, context: &dyn Context) -> Field {
    let (date_pattern, choices) = match &field.kind {
        FieldKind::Date { written, .. } => (Some(written.clone()), Vec::new()),
        FieldKind::Enum(choices) => (None, choices.clone()),
        _ => (None, Vec::new()),
    };
    Field {
        id: field.id.clone(),
        label: field.label.clone(),
        kind: field.kind.name().into(),
        value: as_typed(field, value, &context.zone()),
        required: field.required,
        writable: field.writable,
        date_pattern,
        choices,
    }
}

/// A value as it would be typed into the field.
fn as_typed(field: &FormField, value: Value, zone: &jiff::tz::TimeZone) -> Option<Text> {
    match (&field.kind, value) {
        (FieldKind::Date { pattern, .. }, Value::Date(date)) => Some(pattern.format(date, zone).into()),
        (_, value) => to_text(value),
    }
}

/// Checks and stores the texts by the form at this node. What the form does not declare is stored as text.
pub(crate) fn submit<'a>(step: &mut Step<'a>, at: At<'a>, mut values: FormValues) -> Result<()> {
    let fields = match &at.node.kind {
        NodeKind::User(task) => task.form.fields.as_slice(),
        NodeKind::Start(start) => start.form.fields.as_slice(),
        _ => &[],
    };
    step.emit(Event::FormSubmitted { on: at.owner(), values: values.clone() })?;
    let at = At { task: None, ..at };
    for field in fields {
        let given = values.iter().rfind(|(id, _)| *id == field.id).map(|(_, text)| text.clone());
        values.retain(|(id, _)| *id != field.id);
        submit_field(step, at, field, given)?;
    }
    values.into_iter().try_for_each(|(name, text)| step.set_variable(at, name, Value::Text(text), Placement::Nearest))
}

fn submit_field<'a>(step: &mut Step<'a>, at: At<'a>, field: &FormField, given: Option<Text>) -> Result<()> {
    let refuse = |problem: Phrase| Refusal::Form { field: field.id.clone(), problem: problem.into() };
    let was_given = given.is_some();
    if was_given && !field.writable {
        return Err(refuse(phrase!("read-only", "cannot be written")).into());
    }
    let text = match (given, &field.default) {
        (None, Some(default)) => as_typed(field, step.evaluate(at, default)?, &step.occasion.zone),
        (given, _) => given,
    };
    let Some(text) = text else {
        return if field.required { Err(refuse(phrase!("required", "is required")).into()) } else { Ok(()) };
    };
    let value = convert(step, at, field, &text)?.and_then(|value| check(field, &text, value)).map_err(refuse)?;
    match (&field.variable, &field.expression) {
        _ if value.is_null() && !was_given => Ok(()),
        (None, Some(target)) => {
            Execution::new(step, at).attempt(target.source(), |context| target.assign(context, value))
        }
        (variable, _) => {
            step.set_variable(at, variable.as_ref().unwrap_or(&field.id).clone(), value, Placement::Nearest)
        }
    }
}

/// The inner error says what is wrong with the text.
fn convert(step: &Step<'_>, at: At<'_>, field: &FormField, text: &Text) -> Result<Result<Value, Phrase>> {
    let expected = |what: Phrase| phrase!("must-be", "must be {what}, not \"{text}\"", what, text);
    Ok(match &field.kind {
        FieldKind::String => Ok(Value::Text(text.clone())),
        FieldKind::Custom(kind) => {
            let converted =
                step.host.convert_field(kind, text).ok_or_else(|| at.fault(Cause::Unbound(kind.clone())))?;
            converted.map_err(Phrase::verbatim)
        }
        FieldKind::Enum(choices) if choices.iter().any(|choice| choice.id == *text) => Ok(Value::Text(text.clone())),
        FieldKind::Enum(choices) => {
            let ids: Vec<_> = choices.iter().map(|choice| choice.id.as_str()).collect();
            Err(expected(phrase!("one-of", "one of {choices}", choices = ids.join(", "))))
        }
        _ if text.is_empty() => Ok(Value::Null),
        FieldKind::Long => {
            text.trim().parse().map(Value::Long).map_err(|_| expected(phrase!("whole-number", "a whole number")))
        }
        FieldKind::Double => {
            let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
            number.map(Value::Double).ok_or_else(|| expected(phrase!("number", "a number")))
        }
        FieldKind::Boolean => text
            .trim()
            .to_ascii_lowercase()
            .parse()
            .map(Value::Bool)
            .map_err(|_| expected(phrase!("boolean", "true or false"))),
        FieldKind::Date { pattern, written } => pattern
            .parse(text, &step.occasion.zone)
            .map(Value::Date)
            .map_err(|_| expected(phrase!("date", "a date as {pattern}", pattern = written))),
    })
}

/// Holds a value that comes as a variable to the choices and bounds of the field that stands for it.
pub fn check_variable(form: &Form, name: &str, value: &Value) -> Result<(), Refusal> {
    let is_its = |field: &&FormField| field.variable.as_ref().unwrap_or(&field.id) == name && !value.is_null();
    let Some(field) = form.fields.iter().find(is_its) else { return Ok(()) };
    let text = value.to_string();
    let checked = match &field.kind {
        FieldKind::Enum(choices) if choices.iter().all(|choice| choice.id != text.as_str()) => {
            Err(phrase!("no-such-choice", "has no choice \"{text}\"", text))
        }
        // Conditions would read a text as the number that it spells.
        _ => check(field, &text, text.trim().parse().map_or(Value::Null, Value::Double)),
    };
    checked.map(drop).map_err(|problem| Refusal::Form { field: field.id.clone(), problem: problem.into() })
}

fn check(field: &FormField, text: &str, value: Value) -> Result<Value, Phrase> {
    let (number, length) = (value.as_f64(), text.chars().count());
    for constraint in &field.constraints {
        return Err(match *constraint {
            Constraint::AtLeast(least) if number.is_some_and(|number| number < least) => {
                phrase!("at-least", "must be at least {least}", least)
            }
            Constraint::Below(bound) if number.is_some_and(|number| number >= bound) => {
                phrase!("below", "must be below {bound}", bound)
            }
            Constraint::MinLength(least) if length < least => {
                phrase!("too-short", "must have at least {least} characters", least)
            }
            Constraint::MaxLength(most) if length > most => {
                phrase!("too-long", "must have at most {most} characters", most)
            }
            _ => continue,
        });
    }
    Ok(value)
}
