//! Open tasks.

use agendum::jiff::Timestamp;
use agendum::{
    Delegation, Id, Input, Phase, Right, STANDALONE, StandaloneTask, Task, TaskChange, TaskOrder, TaskQuery, Text,
    Variables,
};
use serde_json::{Value as Json, json};

use super::done;
use super::instances::Payload;
use super::task_search::{self, find, named};
use super::variables::{live_variables, show_all};
use crate::flowable::wire::{Argument, Arguments, Paging, Scope, Site, time, unknown_action};
use crate::vendors::root_of;
use crate::web::{Problem, Reply, Request, Result, Route};

const SORTS: [(&str, Option<TaskOrder>); 11] = [
    ("id", None),
    ("createTime", Some(TaskOrder::Created)),
    ("name", Some(TaskOrder::Name)),
    ("description", Some(TaskOrder::Description)),
    ("dueDate", Some(TaskOrder::Due)),
    ("priority", Some(TaskOrder::Priority)),
    ("executionId", Some(TaskOrder::Instance)),
    ("processInstanceId", Some(TaskOrder::Instance)),
    ("tenantId", Some(TaskOrder::Tenant)),
    ("assignee", Some(TaskOrder::Assignee)),
    ("owner", Some(TaskOrder::Owner)),
];

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/runtime/tasks", list),
        Route::post("/query/tasks", list),
        Route::post("/runtime/tasks", create),
        Route::get("/runtime/tasks/{task}", one),
        Route::put("/runtime/tasks/{task}", update),
        Route::post("/runtime/tasks/{task}", act),
        Route::delete("/runtime/tasks/{task}", delete),
        Route::get("/runtime/tasks/{task}/subtasks", subtasks),
    ]
}

impl Argument for Delegation {
    fn read(json: &Json) -> Result<Self, String> {
        match Text::read(json)?.as_str() {
            "pending" => Ok(Self::Pending),
            "resolved" => Ok(Self::Resolved),
            _ => Err("`pending` or `resolved`".into()),
        }
    }
}

fn list(request: &Request) -> Result<Reply> {
    let (arguments, site, directory) = (Arguments::of(request)?, Site::of(request), &request.app.engine);
    let ignores_assignee = arguments.flag("ignoreAssignee")?;
    let offered = |query: TaskQuery, user: Option<Text>, groups: Vec<Text>| match user {
        _ if ignores_assignee => query.offered_to(user, groups),
        Some(user) => query.candidate(user, groups),
        None => query.candidate_groups(groups),
    };
    let query = task_search::search(&arguments, Phase::Open)
        .with("delegationState", TaskQuery::delegation)
        .either("active", TaskQuery::active, TaskQuery::suspended)
        .try_with("candidateUser", |query, user: Text| {
            Ok(offered(query, Some(user.clone()), directory.groups_of(&user)?))
        })
        .with("candidateGroup", |query, group| offered(query, None, vec![group]))
        .with("candidateGroups candidateGroupIn", |query, groups| offered(query, None, groups))
        .try_with("candidateOrAssigned", |query, user: Text| {
            let groups = directory.groups_of(&user)?;
            Ok(if ignores_assignee { query.held_by_or_offered_to(user, groups) } else { query.inbox(user, groups) })
        })
        .finish()?;
    let included = Included::by(&arguments)?;
    Paging::new(&arguments, &SORTS)?.of_query(
        query,
        TaskQuery::order_by,
        |query| request.engine.tasks(query),
        |task| {
            let mut shown = show(&site, task)?;
            shown["variables"] = included.show(task, &site.task(task.id), |owner| live_variables(request, owner))?;
            Ok(shown)
        },
    )
}

/// The variables that a list is asked to show with each task.
pub(super) struct Included {
    of_instance: bool,
    own: bool,
}

impl Included {
    pub fn by(arguments: &Arguments) -> Result<Self> {
        Ok(Self {
            of_instance: arguments.flag("includeProcessVariables")?,
            own: arguments.flag("includeTaskLocalVariables")?,
        })
    }

    pub fn show(&self, task: &Task, url: &str, read: impl Fn(Id) -> Result<Variables>) -> Result<Json> {
        let mut shown = Vec::new();
        for (is_wanted, owner, scope) in
            [(self.of_instance, task.instance, Scope::Global), (self.own, task.id, Scope::Local)]
        {
            if is_wanted {
                shown.extend(show_all(url, &read(owner)?, scope));
            }
        }
        Ok(shown.into())
    }
}

fn create(request: &Request) -> Result<Reply> {
    let arguments = Arguments::of(request)?;
    let (parent, tenant) = (arguments.get("parentTaskId")?, arguments.text("tenantId")?);
    let id = request.engine.create_task(StandaloneTask { parent, tenant, details: changes(&arguments)? })?;
    Ok(Reply::json(&show(&Site::of(request), &find(request, id, Phase::Any)?)?).created())
}

fn one(request: &Request) -> Result<Reply> {
    Ok(Reply::json(&show(&Site::of(request), &named(request, Phase::Open)?)?))
}

fn update(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Drive)?;
    let (arguments, task) = (Arguments::of(request)?, named(request, Phase::Open)?);
    // Clients send back the whole task, so these are refused only if they would change.
    let moves = arguments.change::<Text>("parentTaskId")?.is_some_and(|parent| parent.as_ref() != parent_of(&task));
    if moves || arguments.text("tenantId")?.is_some_and(|tenant| tenant != task.tenant.clone().unwrap_or_default()) {
        return Err(Problem::invalid("a task's `parentTaskId` and `tenantId` cannot be changed"));
    }
    request.engine.change_task(task.id, changes(&arguments)?)?;
    Ok(Reply::json(&show(&Site::of(request), &find(request, task.id, Phase::Any)?)?))
}

fn changes(arguments: &Arguments) -> Result<Vec<TaskChange>> {
    let changes = [
        arguments.change("name")?.map(TaskChange::Name),
        arguments.change("description")?.map(TaskChange::Description),
        arguments.change("category")?.map(TaskChange::Category),
        arguments.change("formKey")?.map(TaskChange::FormKey),
        arguments.change("priority")?.map(|priority| TaskChange::Priority(priority.unwrap_or_default())),
        arguments.change::<Timestamp>("dueDate")?.map(|due| TaskChange::Due(due.map(Into::into))),
        arguments.change("delegationState")?.map(TaskChange::Delegation),
        arguments.change("owner")?.map(TaskChange::Owner),
        arguments.change("assignee")?.map(TaskChange::Assignee),
    ];
    Ok(changes.into_iter().flatten().collect())
}

fn act(request: &Request) -> Result<Reply> {
    let (engine, arguments, task) = (&request.engine, Arguments::of(request)?, request.param("task")?);
    match arguments.text("action")?.as_deref() {
        Some("complete") => {
            arguments.refuse("formDefinitionId")?;
            engine.complete(task, input(request)?).map(drop)
        }
        Some("claim") => {
            arguments.text("assignee")?.map_or_else(|| engine.unclaim(task), |user| engine.claim(task, user))
        }
        Some("delegate") => engine.delegate(task, arguments.require::<Text>("assignee")?),
        Some("resolve") => engine.resolve(task, input(request)?),
        action => return Err(unknown_action(action, "`complete`, `claim`, `delegate` or `resolve`")),
    }?;
    Ok(done())
}

fn input(request: &Request) -> Result<Input> {
    let payload: Payload = request.json()?;
    let mut input = Input { transient: payload.transient_variables.read()?, ..Input::default() };
    for variable in payload.variables.iter() {
        let target = if variable.scope()? == Some(Scope::Local) { &mut input.local } else { &mut input.variables };
        target.extend([variable.entry()?]);
    }
    Ok(input)
}

fn delete(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Drive)?;
    let (engine, arguments, task) = (&request.engine, Arguments::of(request)?, named(request, Phase::Open)?);
    if !is_standalone(&task) {
        return Err(Problem::forbidden(format_args!("task {} is part of an instance, and cannot be deleted", task.id)));
    }
    let (reason, erases) = (arguments.text("deleteReason")?, arguments.flag("cascadeHistory")?);
    if erases {
        engine.require(Right::Operate)?;
    }
    let mut doomed = vec![task];
    while let Some(task) = doomed.pop() {
        doomed.extend(engine.subtasks(task.id, Phase::Open)?);
        engine.cancel(task.instance, Some(reason.as_deref().unwrap_or("deleted")))?;
        if erases {
            engine.erase(task.instance)?;
        }
    }
    Ok(Reply::empty())
}

fn subtasks(request: &Request) -> Result<Reply> {
    let (site, parts) = (Site::of(request), request.engine.subtasks(named(request, Phase::Open)?.id, Phase::Open)?);
    Ok(Reply::json(&parts.iter().map(|task| show(&site, task)).collect::<Result<Vec<_>>>()?))
}

pub(super) fn is_standalone(task: &Task) -> bool {
    task.process == STANDALONE
}

/// Its instance, unless that is there only for the task.
pub(super) fn instance_of(task: &Task) -> Option<Id> {
    Some(task.instance).filter(|_| !is_standalone(task))
}

fn parent_of(task: &Task) -> Option<&Text> {
    task.business_key.as_ref().filter(|_| is_standalone(task))
}

fn show(site: &Site, task: &Task) -> Result<Json> {
    let mut shown = show_common(site, task)?;
    shown["url"] = site.task(task.id).into();
    shown["delegationState"] = json!(task.delegation);
    shown["createTime"] = time::show(task.created);
    shown["suspended"] = task.suspended.into();
    shown["parentTaskUrl"] = parent_of(task).map(|parent| site.task(parent)).into();
    shown["executionUrl"] = instance_of(task).map(|_| site.execution(task.token)).into();
    shown["processInstanceUrl"] = instance_of(task).map(|instance| site.instance(instance)).into();
    Ok(shown)
}

/// What open and historic tasks both have.
pub(super) fn show_common(site: &Site, task: &Task) -> Result<Json> {
    let instance = instance_of(task);
    let (definition, definition_url) = instance.map(|_| site.definition(task.definition)).transpose()?.unzip();
    let shown = json!({
        "id": task.id,
        "owner": task.owner,
        "assignee": task.assignee,
        "name": task.name,
        "description": task.description,
        "dueDate": time::show(task.due),
        "priority": task.priority,
        "claimTime": time::show(task.claimed),
        "taskDefinitionKey": instance.map(|_| &task.node),
        "scopeDefinitionId": null,
        "scopeId": null,
        "subScopeId": null,
        "scopeType": null,
        "propagatedStageInstanceId": null,
        "tenantId": task.tenant.as_deref().unwrap_or_default(),
        "category": task.category,
        "formKey": task.form_key,
        "parentTaskId": parent_of(task),
        "executionId": instance.map(|_| task.token),
        "processInstanceId": instance,
        "processDefinitionId": definition,
        "processDefinitionUrl": definition_url,
        "variables": [],
    });
    Ok(site.detail(shown, || {
        json!({
            "followUpDate": time::show(task.follow_up),
            "completedBy": task.ended_by,
            "processDefinitionKey": instance.map(|_| &task.process),
            "rootProcessInstanceId": instance.map(root_of),
        })
    }))
}
