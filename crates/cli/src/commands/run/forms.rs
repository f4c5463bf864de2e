//! Asking for the fields of a form, and for plain variables.

use agendum::model::Choice;
use agendum::{FormField, FormValues, Text, Value};

use super::dialogue::{Dialogue, index_of};
use crate::error::Result;
use crate::output::{cell, one_line};

/// Shows the fields that cannot be written, and asks for the others.
pub fn fill(dialogue: &mut Dialogue, fields: &[FormField]) -> Result<FormValues> {
    let mut values = FormValues::new();
    for field in fields {
        if field.writable {
            values.extend(ask_field(dialogue, field)?);
        } else {
            dialogue.say(one_line(&format!("{}: {}", label(field), cell(field.value.as_ref()))))?;
        }
    }
    Ok(values)
}

/// Enter keeps the field's value, or leaves an optional field out.
pub fn ask_field(dialogue: &mut Dialogue, field: &FormField) -> Result<Option<(Text, Text)>> {
    for (number, choice) in (1..).zip(&field.choices) {
        dialogue.say(format_args!("  {number}) {}", one_line(choice.label.as_ref().unwrap_or(&choice.id))))?;
    }
    let present = field.value.as_ref().filter(|value| !value.is_empty());
    let question = format!("{}{}{}", label(field), hint(field), cell(present.map(|value| format!(" [{value}]"))));
    let text = dialogue.ask(&question, |answer| match (answer, present) {
        ("", None) if field.required => Err("This field is required.".into()),
        ("", _) => Ok(present.cloned()),
        _ => read(field, answer).map(Some),
    })?;
    Ok(text.map(|text| (field.id.clone(), text)))
}

/// Enter leaves the variable as it is.
pub fn ask_variable(dialogue: &mut Dialogue, name: &str, present: Option<&Value>) -> Result<Option<Value>> {
    let question = format!("{name} (JSON or text){}", cell(present.map(|value| format!(" [{}]", value.to_json()))));
    dialogue.ask(&question, |answer| (!answer.is_empty()).then(|| agendum::Value::as_typed(answer)).transpose())
}

fn label(field: &FormField) -> &Text {
    field.label.as_ref().unwrap_or(&field.id)
}

fn hint(field: &FormField) -> String {
    let form = match field.kind.as_str() {
        "boolean" => Some("y/n"),
        "long" => Some("whole number"),
        "double" => Some("number"),
        _ => field.date_pattern.as_deref(),
    };
    let parts: Vec<_> =
        form.into_iter().chain((!field.required && field.value.is_none()).then_some("optional")).collect();
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) }
}

/// The text to submit for an answer. The engine checks dates and bounds when the form is submitted.
fn read(field: &FormField, answer: &str) -> Result<Text, String> {
    match field.kind.as_str() {
        "boolean" => truth(answer).ok_or("Type y or n."),
        "enum" => choice(&field.choices, answer).ok_or("Type one of the numbers above."),
        "long" if answer.parse::<i64>().is_err() => Err("Type a whole number."),
        "double" if !answer.parse().is_ok_and(f64::is_finite) => Err("Type a number."),
        _ => Ok(answer.into()),
    }
    .map_err(String::from)
}

fn truth(answer: &str) -> Option<Text> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" | "true" | "是" => Some("true".into()),
        "n" | "no" | "false" | "否" => Some("false".into()),
        _ => None,
    }
}

/// By its number in the list, which is all that is shown, or else by its id or label.
fn choice(choices: &[Choice], answer: &str) -> Option<Text> {
    let named = || choices.iter().position(|choice| choice.id == answer || choice.label.as_deref() == Some(answer));
    index_of(answer, choices.len()).or_else(named).map(|index| choices[index].id.clone())
}
