//! Working on a user task: its holder, its links and its comments.

use agendum::{
    BusinessError, Command, Comment, Engine, Id, Link, Moment, Party, Progress, Role, Task, TaskAction, TaskChange,
    Text,
};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::instances::variables_after;
use super::lists;
use super::task_list::{Tasks, delegation};
use super::values::TypedMap;
use super::wire::{body, date, parse_date, self_link};
use crate::vendors::{implied_links, root_of, user_and_group};
use crate::web::{Problem, Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    let mut routes = lists::searchable::<Tasks>("/task", "/task/count");
    routes.extend([
        Route::get("/task/{task}", |request| lists::reply::<Tasks>(request, &named(request)?)),
        Route::put("/task/{task}", update),
        Route::post("/task/{task}/claim", |request| {
            act(request, user(request)?.map_or(TaskAction::Unclaim, TaskAction::Claim))
        }),
        Route::post("/task/{task}/unclaim", |request| act(request, TaskAction::Unclaim)),
        Route::post("/task/{task}/assignee", |request| {
            act(request, TaskAction::Change(TaskChange::Assignee(user(request)?)))
        }),
        Route::post("/task/{task}/delegate", |request| {
            act(request, TaskAction::Delegate(user(request)?.ok_or_else(|| Problem::invalid("a `userId` is needed"))?))
        }),
        Route::post("/task/{task}/resolve", |request| {
            act(request, TaskAction::Resolve(body::<Completion>(request)?.variables.input()?))
        }),
        Route::post("/task/{task}/complete", |request| {
            let Completion { variables, with_variables_in_return } = body(request)?;
            let progress = request.engine.complete(request.param("task")?, variables.input()?)?;
            completed(&request.engine, progress, with_variables_in_return)
        }),
        Route::post("/task/{task}/bpmnError", |request| act(request, TaskAction::Raise(business_error(request)?))),
        Route::get("/task/{task}/identity-links", links),
        Route::post("/task/{task}/identity-links", |request| change_link(request, Linking::Add)),
        Route::post("/task/{task}/identity-links/delete", |request| change_link(request, Linking::Remove)),
        Route::get("/task/{task}/comment", |request| {
            Ok(Reply::json(&comments(request)?.iter().rev().map(show_comment).collect::<Json>()))
        }),
        Route::post("/task/{task}/comment/create", add_comment),
        Route::get("/task/{task}/comment/{comment}", |request| {
            Ok(Reply::json(&show_comment(&comment(request, request.param("comment")?)?)))
        }),
        Route::delete("/task/{task}/comment/{comment}", |request| {
            request.engine.retract(comment(request, request.param("comment")?)?.id)?;
            Ok(Reply::empty())
        }),
    ]);
    routes
}

pub(super) fn named(request: &Request) -> Result<Task> {
    let id = request.param("task")?;
    lists::only::<Tasks>(request, id, |all| all.id(id))
}

fn act(request: &Request, action: TaskAction) -> Result<Reply> {
    let task: Id = request.param("task")?;
    request.engine.execute(task, &[Command::Task(task.local, action)])?;
    Ok(Reply::empty())
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Who {
    user_id: Option<Text>,
    group_id: Option<Text>,
    #[serde(rename = "type")]
    role: Option<Text>,
}

fn user(request: &Request) -> Result<Option<Text>> {
    Ok(body::<Who>(request)?.user_id)
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Completion {
    pub variables: TypedMap,
    pub with_variables_in_return: bool,
}

pub(super) fn completed(engine: &Engine, progress: Progress, with_variables: bool) -> Result<Reply> {
    Ok(if with_variables { Reply::json(&variables_after(engine, progress.instance)?) } else { Reply::empty() })
}

pub(super) fn business_error(request: &Request) -> Result<BusinessError> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Raising {
        error_code: Text,
        error_message: Option<Text>,
        #[serde(default)]
        variables: TypedMap,
    }
    let Raising { error_code, error_message, variables } = body(request)?;
    Ok(BusinessError { code: error_code, message: error_message, variables: variables.stored()? })
}

/// Replaces all that can be changed: what is left out is cleared.
fn update(request: &Request) -> Result<Reply> {
    #[derive(Default, Deserialize)]
    #[serde(default, rename_all = "camelCase")]
    struct Details {
        name: Option<Text>,
        description: Option<Text>,
        assignee: Option<Text>,
        owner: Option<Text>,
        priority: i32,
        due: Option<String>,
        follow_up: Option<String>,
        delegation_state: Option<String>,
    }
    let details: Details = body(request)?;
    let moment = |text: Option<String>| text.map(|text| parse_date(&text).map(Moment::from)).transpose();
    let changes = [
        TaskChange::Name(details.name),
        TaskChange::Description(details.description),
        TaskChange::Assignee(details.assignee),
        TaskChange::Owner(details.owner),
        TaskChange::Priority(details.priority),
        TaskChange::Due(moment(details.due)?),
        TaskChange::FollowUp(moment(details.follow_up)?),
        TaskChange::Delegation(details.delegation_state.as_deref().map(delegation).transpose()?),
    ];
    request.engine.change_task(request.param("task")?, changes)?;
    Ok(Reply::empty())
}

fn links(request: &Request) -> Result<Reply> {
    let task = named(request)?;
    let wanted = request.query_pairs().find(|(name, _)| name == "type").map(|(_, role)| role);
    let all = request.engine.links(task.id)?.into_iter().chain(implied_links(&task));
    let shown = all.filter(|link| wanted.as_ref().is_none_or(|role| role == link.role.name())).map(|link| {
        let (user, group) = user_and_group(&link.party);
        json!({ "userId": user, "groupId": group, "type": link.role.name() })
    });
    Ok(Reply::json(&shown.collect::<Json>()))
}

#[derive(PartialEq)]
enum Linking {
    Add,
    Remove,
}

fn change_link(request: &Request, linking: Linking) -> Result<Reply> {
    let (task, Who { user_id, group_id, role }) = (request.param("task")?, body(request)?);
    let (party, role) = match (user_id, group_id, role) {
        (Some(user), None, Some(role)) if role == "assignee" || role == "owner" => {
            let change = if role == "owner" { TaskChange::Owner } else { TaskChange::Assignee };
            return act(request, TaskAction::Change(change((linking == Linking::Add).then_some(user))));
        }
        (Some(user), None, Some(role)) => (Party::User(user), role),
        (None, Some(group), Some(role)) if role != "assignee" && role != "owner" => (Party::Group(group), role),
        _ => {
            return Err(Problem::invalid(
                "a link has a `type`, and a `userId` or else a `groupId`; no group holds a task",
            ));
        }
    };
    let change = if linking == Linking::Add { Engine::link } else { Engine::unlink };
    change(&request.engine, task, Link { role: Role::named(&role), party })?;
    Ok(Reply::empty())
}

fn comments(request: &Request) -> Result<Vec<Comment>> {
    let task = request.engine.task(request.param("task")?)?.id;
    Ok(request.engine.history(task)?.comments.into_iter().filter(|comment| comment.task == Some(task)).collect())
}

fn comment(request: &Request, id: Id) -> Result<Comment> {
    let found = comments(request)?.into_iter().find(|comment| comment.id == id);
    found.ok_or_else(|| Problem::not_found(format_args!("comment {id} on this task")))
}

fn add_comment(request: &Request) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Remark {
        message: Text,
    }
    let (engine, text, task) = (&request.engine, body::<Remark>(request)?.message, named(request)?);
    let id = engine.comment(task.id, &text)?;
    let (at, by) = (engine.now(), engine.actor().cloned());
    let mut shown =
        show_comment(&Comment { id, instance: task.instance, task: Some(task.id), text, kind: None, at, by });
    shown["links"] = self_link(request, format_args!("/task/{}/comment/{id}", task.id));
    Ok(Reply::json(&shown))
}

fn show_comment(comment: &Comment) -> Json {
    json!({
        "id": comment.id,
        "userId": comment.by,
        "taskId": comment.task,
        "processInstanceId": comment.instance,
        "rootProcessInstanceId": root_of(comment.instance),
        "time": date(comment.at),
        "message": comment.text,
        "removalTime": null,
        "links": [],
    })
}
