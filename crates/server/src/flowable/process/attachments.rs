//! Files and links on tasks.

use agendum::{Enclosed, Enclosure, Id, Label, Phase, Right, Task, Text};
use serde_json::{Value as Json, json};

use super::task_search::named;
use super::tasks::instance_of;
use crate::flowable::wire::{Arguments, Site, required, time};
use crate::web::{Problem, Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/runtime/tasks/{task}/attachments", list),
        Route::post("/runtime/tasks/{task}/attachments", add),
        Route::get("/runtime/tasks/{task}/attachments/{attachment}", one),
        Route::delete("/runtime/tasks/{task}/attachments/{attachment}", remove),
        Route::get("/runtime/tasks/{task}/attachments/{attachment}/content", content),
    ]
}

fn list(request: &Request) -> Result<Reply> {
    let (task, site) = (named(request, Phase::Any)?, Site::of(request));
    Ok(Reply::json(&of_task(request, &task)?.map(|file| show(&site, &task, &file)).collect::<Vec<_>>()))
}

fn add(request: &Request) -> Result<Reply> {
    let (task, arguments) = (named(request, Phase::Open)?, Arguments::of(request)?);
    let upload = request.is_upload().then(|| request.upload()).transpose()?;
    let in_form = |name| upload.as_ref().and_then(|upload| upload.field(name)).map(Text::from);
    let field = |name| arguments.text(name).map(|given| in_form(name).or(given));
    let file = upload.as_ref().map(|upload| required(upload.files.first(), "a file")).transpose()?;
    let label = Label {
        name: required(field("name")?, "name")?,
        description: field("description")?,
        media_type: field("type")?,
        url: arguments.text("externalUrl")?.filter(|_| file.is_none()),
    };
    let id = request.engine.attach(task.id, Enclosure { label, bytes: file.map(|file| file.bytes[..].into()) })?;
    Ok(Reply::json(&show(&Site::of(request), &task, &find(request, &task, id)?)).created())
}

fn one(request: &Request) -> Result<Reply> {
    let task = named(request, Phase::Any)?;
    Ok(Reply::json(&show(&Site::of(request), &task, &find(request, &task, request.param("attachment")?)?)))
}

fn remove(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Drive)?;
    request.engine.retract(find(request, &named(request, Phase::Open)?, request.param("attachment")?)?.id)?;
    Ok(Reply::empty())
}

fn content(request: &Request) -> Result<Reply> {
    let file =
        request.engine.attachment(find(request, &named(request, Phase::Any)?, request.param("attachment")?)?.id)?;
    // The type is free text, such as `invoice`.
    Ok(Reply::download(&file.name, file.media_type.as_deref().filter(|kind| kind.contains('/')), file.bytes.to_vec()))
}

fn of_task(request: &Request, task: &Task) -> Result<impl Iterator<Item = Enclosed>> {
    Ok(request.engine.history(task.instance)?.attachments.into_iter().filter(|file| file.task == Some(task.id)))
}

fn find(request: &Request, task: &Task, id: Id) -> Result<Enclosed> {
    let missing = || Problem::not_found(format_args!("attachment {id} on task {}", task.id));
    of_task(request, task)?.find(|file| file.id == id).ok_or_else(missing)
}

fn show(site: &Site, task: &Task, file: &Enclosed) -> Json {
    let url = site.url("/runtime/tasks/{}/attachments/{}", &[&task.id, &file.id]);
    json!({
        "id": file.id,
        "url": url,
        "name": file.name,
        "userId": file.by,
        "description": file.description,
        "type": file.media_type,
        "taskUrl": site.task(task.id),
        "processInstanceUrl": instance_of(task).map(|instance| site.instance(instance)),
        "externalUrl": file.url,
        "contentUrl": file.size.map(|_| format!("{url}/content")),
        "time": time::show(file.at),
    })
}
