//! Work for people.

use agendum::approval::Verdict;
use agendum::{Id, NewTask, Phase, Right, StandaloneTask, Task, TaskOrder, TaskPatch, TaskQuery, Test, Text};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Api;
use super::listing::{Listing, Paging, State, family_filter, variable_tests};
use super::shapes::{At, Created, Data, File, Given, Made, Nothing, Raised};
use crate::web::{Reply, Request, Result};

pub(super) fn declare(api: &mut Api) {
    api.about("Tasks");
    api.list("GET /tasks", "List tasks", |request, filter: TaskFilter, paging: Paging| {
        paging.run(filter.query(request)?, |query| request.engine.tasks(query))
    });
    api.on("POST /tasks", "Create a standalone task", |request, Standalone { parent, tenant, details }| {
        let task = StandaloneTask { parent, tenant, details: details.changes().collect() };
        Ok(Created(Made { id: request.engine.create_task(task)? }))
    });
    api.on("GET /tasks/{task}", "Get a task", |request, _: Nothing| Ok(request.engine.task(id(request)?)?));
    api.on("PATCH /tasks/{task}", "Change a task", |request, patch: TaskPatch| {
        request.engine.require(Right::Drive)?;
        request.engine.change_task(id(request)?, patch.changes())?;
        Ok(request.engine.task(id(request)?)?)
    });
    api.on("POST /tasks/{task}/claim", "Claim a task", |request, Claim { user }| {
        let user = user.or_else(|| request.engine.actor().cloned()).unwrap_or_default();
        Ok(request.engine.claim(id(request)?, user)?)
    });
    api.on("POST /tasks/{task}/unclaim", "Unclaim a task", |request, _: Nothing| {
        Ok(request.engine.unclaim(id(request)?)?)
    });
    api.on("POST /tasks/{task}/delegate", "Delegate a task", |request, Delegation { user }| {
        Ok(request.engine.delegate(id(request)?, user)?)
    });
    api.on("POST /tasks/{task}/resolve", "Resolve a task", |request, data: Data| {
        Ok(request.engine.resolve(id(request)?, data)?)
    });
    api.on("POST /tasks/{task}/save", "Save a task's data", |request, data: Data| {
        Ok(request.engine.save(id(request)?, data)?)
    });
    api.on("POST /tasks/{task}/complete", "Complete a task", |request, data: Data| {
        Ok(request.engine.complete(id(request)?, data)?)
    });
    api.on("POST /tasks/{task}/raise", "Raise an error at a task", |request, error: Raised| {
        Ok(request.engine.raise(id(request)?, error.into())?)
    });
    api.on("GET /tasks/{task}/form", "Get a task's form", |request, _: Nothing| {
        Ok(request.engine.task_form(id(request)?)?)
    });
    api.on("GET /tasks/{task}/form/page", "Render a task's form", |request, _: Nothing| {
        Ok(File(Reply::inert("text/html; charset=utf-8", request.engine.render_task_form(id(request)?)?)))
    });
    api.on("GET /tasks/{task}/transitions", "List a task's transitions", |request, _: Nothing| {
        Ok(Listing::from(request.engine.transitions(id(request)?)?))
    });
    api.on("GET /tasks/{task}/subtasks", "List subtasks", |request, _: Nothing| {
        Ok(Listing::from(request.engine.subtasks(id(request)?, Phase::Any)?.items))
    });

    api.about("Free flows");
    api.on("POST /instances/{instance}/steps", "Add a step to a free flow", add_step);
    api.on("POST /instances/{instance}/finish", "Finish a free flow", |request, _: Nothing| {
        Ok(request.engine.finish(request.param("instance")?)?)
    });
}

family_filter!(
    Task,
    struct TaskFilter {
        /// Open ones by default.
        state: Option<State>,
        /// The id that the file gives the step.
        node: Option<Text>,
        name: Option<Text>,
        name_like: Option<Text>,
        category: Option<Text>,
        assignee: Option<Text>,
        /// True for those without an assignee, false for those with one.
        unassigned: Option<bool>,
        owner: Option<Text>,
        /// Unassigned, and offered to this user or to one of their groups.
        candidate: Option<Text>,
        /// Unassigned, and offered to one of these groups.
        #[serde(default)]
        candidate_group: Vec<Text>,
        /// A user who holds it, owns it or is linked to it.
        involving: Option<Text>,
        verdict: Option<Verdict>,
        min_priority: Option<i32>,
        due_since: Option<At>,
        due_before: Option<At>,
        created_since: Option<At>,
        created_before: Option<At>,
        ended_since: Option<At>,
        ended_before: Option<At>,
        /// Like `variable`, for the task's own.
        #[serde(default)]
        local_variable: Vec<String>,
        sort: Option<Sort>,
    }
);

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum Sort {
    Name,
    Priority,
    Assignee,
    Due,
    Ended,
}

/// A task outside any process.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Standalone {
    /// The open task that it is a part of.
    parent: Option<Id>,
    tenant: Option<Text>,
    details: TaskPatch,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Claim {
    /// By default, the acting user.
    user: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Delegation {
    user: Text,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewStep {
    name: Text,
    actors: Vec<Text>,
    /// Gives each actor a task. Otherwise they share one.
    all: Option<bool>,
    form_key: Option<Text>,
    due: Option<At>,
}

pub(super) fn id(request: &Request) -> Result<Id> {
    request.param("task")
}

impl TaskFilter {
    pub fn query(self, request: &Request) -> Result<TaskQuery> {
        let candidate = self.candidate.as_ref().map(|user| request.engine.groups_of(user).map(|groups| (user, groups)));
        let locals = variable_tests(&self.local_variable)?.into_iter();
        Ok(locals
            .fold(self.shared()?, |query, (name, test)| query.local_variable(name, test))
            .given(candidate.transpose()?, |query, (user, groups)| query.candidate(user, groups))
            .when(Some(!self.candidate_group.is_empty()), |query| query.candidate_groups(self.candidate_group))
            .given(self.node, TaskQuery::node)
            .given(self.name, TaskQuery::name)
            .given(self.name_like, TaskQuery::name_like)
            .given(self.category, TaskQuery::category)
            .given(self.assignee, TaskQuery::assignee)
            .either(self.unassigned, TaskQuery::unassigned, |query| query.filter(Task::ASSIGNEE, Test::Set))
            .given(self.owner, TaskQuery::owner)
            .given(self.involving, TaskQuery::involving)
            .given(self.verdict, TaskQuery::verdict)
            .given(self.min_priority, |query, least| query.priority(least..=i32::MAX))
            .given(self.due_since, |query, At(time)| query.due_since(time))
            .given(self.due_before, |query, At(time)| query.due_before(time))
            .given(self.created_since, |query, At(time)| query.created_since(time))
            .given(self.created_before, |query, At(time)| query.created_before(time))
            .given(self.ended_since, |query, At(time)| query.ended_since(time))
            .given(self.ended_before, |query, At(time)| query.ended_before(time))
            .given(self.state, |query, state| query.phase(state.into()))
            .given(self.sort, |query, sort| {
                query.order_by(match sort {
                    Sort::Name => TaskOrder::Name,
                    Sort::Priority => TaskOrder::Priority,
                    Sort::Assignee => TaskOrder::Assignee,
                    Sort::Due => TaskOrder::Due,
                    Sort::Ended => TaskOrder::Ended,
                })
            }))
    }
}

fn add_step(request: &Request, NewStep { name, actors, all, form_key, due }: NewStep) -> Result<Created<Listing<Id>>> {
    let task = if all == Some(true) { NewTask::all_of(name, actors) } else { NewTask::any_of(name, actors) };
    let task = task.given(form_key, NewTask::form).given(due, |task, At(time)| task.due(time));
    Ok(Created(request.engine.add_task(request.param("instance")?, task)?.into()))
}
