//! The forms of start events and tasks. The engine takes their fields as text, and Camunda as typed values.

use agendum::expr::DatePattern;
use agendum::jiff::tz::TimeZone;
use agendum::{Form, FormField, Input, Text, Value, Variables};
use serde_json::json;

use super::definitions::on_definition;
use super::tasks::{self, Completion};
use super::values::{Objects, show_all};
use super::wire::{body, switch};
use crate::web::{Problem, Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    let of_definitions = [
        on_definition!("GET", "/startForm", |request, found| Ok(key(request.engine.start_form(found.id)?))),
        on_definition!("GET", "/form-variables", |request, found| {
            Ok(form_variables(request, &request.engine.start_form(found.id)?, Variables::new()))
        }),
        on_definition!("GET", "/deployed-start-form", |request, found| {
            // Whoever may see a start form may read its file: no variable goes into its key.
            deployed(request.engine.start_form(found.id)?, |name| request.app.engine.resource(found.deployment, name))
        }),
        on_definition!("POST", "/submit-form", |request, found| {
            super::instances::start(request, &found, |start, input| {
                let Input { variables, transient, form, .. } = typed_into(&request.engine.start_form(found.id)?, input);
                Ok(start.variables(variables).transient(transient).form(form.unwrap_or_default()))
            })
        }),
    ];
    let of_tasks = [
        Route::get("/task/{task}/form", |request| Ok(key(task_form(request)?))),
        Route::get("/task/{task}/form-variables", |request| {
            Ok(form_variables(request, &task_form(request)?, request.engine.variables(request.param("task")?)?))
        }),
        Route::get("/task/{task}/deployed-form", |request| {
            let task = request.param("task")?;
            deployed(task_form(request)?, |_| request.engine.task_form_file(task))
        }),
        Route::post("/task/{task}/submit-form", submit),
    ];
    of_definitions.into_iter().flatten().chain(of_tasks).collect()
}

fn task_form(request: &Request) -> Result<Form> {
    Ok(request.engine.task_form(request.param("task")?)?)
}

fn key(form: Form) -> Reply {
    Reply::json(&json!({ "key": form.key, "camundaFormRef": null, "contextPath": null }))
}

/// The variables that are there, and the defaults of the fields that have none yet.
fn form_variables(request: &Request, form: &Form, mut variables: Variables) -> Reply {
    for field in &form.fields {
        if !variables.contains_key(&field.id) {
            variables.insert(&field.id, field.value.as_ref().map(|text| value_of(field, text)));
        }
    }
    if let Some((_, names)) = request.query_pairs().find(|(name, _)| name == "variableNames") {
        variables.retain(|name, _| names.split(',').any(|wanted| name == wanted));
    }
    Reply::json(&show_all(&variables, Objects::when(switch(request, "deserializeValues") != Some(false))))
}

fn value_of(field: &FormField, text: &Text) -> Value {
    let converted = match field.kind.as_str() {
        "long" => text.parse().ok().map(Value::Long),
        "double" => text.parse().ok().map(Value::Double),
        "boolean" => text.parse().ok().map(Value::Bool),
        _ => pattern(field).and_then(|pattern| pattern.parse(text, &TimeZone::UTC).ok()).map(Value::Date),
    };
    converted.unwrap_or_else(|| text.clone().into())
}

fn pattern(field: &FormField) -> Option<DatePattern> {
    DatePattern::parse_pattern(field.date_pattern.as_ref()?).ok()
}

/// Moves the values of a form's fields to where the engine checks them.
fn typed_into(form: &Form, mut input: Input) -> Input {
    let mut texts = Vec::new();
    for field in &form.fields {
        let text = match (input.variables.remove(&field.id), pattern(field)) {
            // Clients send back what they were shown.
            (None, _) | (Some(Value::Null), _) => continue,
            (Some(Value::Date(time)), Some(pattern)) => {
                // The pattern may drop the time of day, so the date itself is stored over the field's value.
                input.variables.extend(field.writable.then(|| (&field.id, Value::Date(time))));
                pattern.format(time, &TimeZone::UTC).into()
            }
            (Some(value), _) => Text::from(value.to_string()),
        };
        texts.extend((field.writable || field.value.as_ref() != Some(&text)).then(|| (field.id.clone(), text)));
    }
    Input { form: Some(texts), ..input }
}

/// Submitting the form of a delegated task resolves it.
fn submit(request: &Request) -> Result<Reply> {
    let (engine, Completion { variables, with_variables_in_return }) = (&request.engine, body(request)?);
    let (task, input) = (tasks::named(request)?, typed_into(&task_form(request)?, variables.input()?));
    let progress = match task.delegation {
        Some(agendum::Delegation::Pending) => {
            engine.resolve(task.id, input).map(|()| agendum::Progress { instance: task.instance, ended: false })?
        }
        _ => engine.complete(task.id, input)?,
    };
    tasks::completed(engine, progress, with_variables_in_return)
}

fn deployed(form: Form, read: impl FnOnce(&str) -> agendum::Result<Vec<u8>>) -> Result<Reply> {
    let (_, name) = (form.key.as_ref().and_then(|key| key.split_once("deployment:"))).ok_or_else(|| {
        Problem::invalid("the form key names no deployed file, as `embedded:deployment:form.html` does")
    })?;
    Ok(Reply::inert(if name.ends_with(".form") { "application/json" } else { "application/xhtml+xml" }, read(name)?))
}
