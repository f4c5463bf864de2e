//! Form properties.

use agendum::{FormField, Id, Phase, Right, Start, Text};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{instances, task_search};
use crate::flowable::wire::{Argument, Arguments, Site};
use crate::vendors::find_definition;
use crate::web::{Problem, Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    vec![Route::get("/form/form-data", read), Route::post("/form/form-data", submit)]
}

enum Subject {
    Task(Id),
    Start(agendum::ProcessDefinition),
}

#[derive(Deserialize)]
struct Submission {
    properties: Option<Vec<Property>>,
}

#[derive(Deserialize)]
struct Property {
    id: Text,
    #[serde(default)]
    value: Json,
}

fn subject(request: &Request, arguments: &Arguments) -> Result<Subject> {
    match (arguments.get("taskId")?, arguments.text("processDefinitionId")?) {
        (Some(task), None) => Ok(Subject::Task(task)),
        (None, Some(definition)) => find_definition(&request.engine, &definition).map(Subject::Start),
        _ => Err(Problem::invalid("give exactly one of `taskId` and `processDefinitionId`")),
    }
}

fn read(request: &Request) -> Result<Reply> {
    let (engine, site) = (&request.engine, Site::of(request));
    let (form, task, definition) = match subject(request, &Arguments::of(request)?)? {
        Subject::Task(id) => (engine.task_form(id)?, Some(id), task_search::find(request, id, Phase::Any)?.definition),
        Subject::Start(definition) => (engine.start_form(definition.id)?, None, definition.id),
    };
    let (id, url) = task.is_none().then(|| site.definition(definition)).transpose()?.unzip();
    Ok(Reply::json(&json!({
        "formKey": form.key,
        "deploymentId": engine.definition(definition)?.deployment,
        "processDefinitionId": id,
        "processDefinitionUrl": url,
        "taskId": task,
        "taskUrl": task.map(|task| site.task(task)),
        "formProperties": form.fields.iter().map(show).collect::<Vec<_>>(),
    })))
}

fn submit(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Participate)?;
    let (arguments, submission) = (Arguments::of(request)?, request.json::<Submission>()?);
    let typed = |Property { id, value }| match Text::read(&value) {
        Ok(text) => Ok((id, text)),
        Err(_) => Err(Problem::invalid(format_args!("the value of property `{id}` must be a text"))),
    };
    let given = submission.properties.into_iter().flatten().filter(|property| !property.value.is_null());
    let values = given.map(typed).collect::<Result<Vec<_>>>()?;
    match subject(request, &arguments)? {
        Subject::Task(task) => Ok(request.engine.submit_form(task, values).map(|_| Reply::empty())?),
        Subject::Start(definition) => {
            let start = Start::definition(definition.id).form(values);
            let start = arguments.text("businessKey")?.into_iter().fold(start, Start::business_key);
            Ok(Reply::json(&instances::show_started(request, request.engine.start_and_show(start)?)?))
        }
    }
}

fn show(field: &FormField) -> Json {
    json!({
        "id": field.id,
        "name": field.label,
        "type": field.kind,
        "value": field.value,
        "readable": true,
        "writable": field.writable,
        "required": field.required,
        "datePattern": field.date_pattern,
        "enumValues": field.choices.iter().map(|choice| json!({ "id": choice.id, "name": choice.label })).collect::<Vec<_>>(),
    })
}
