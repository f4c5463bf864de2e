//! The list of open tasks.

use agendum::jiff::Timestamp;
use agendum::{Delegation, Page, STANDALONE, Task, TaskOrder, TaskQuery, Test, Text};
use serde_json::{Value as Json, json};

use super::filters::by_instance;
use super::lists::{List, Scope};
use super::search::Term;
use super::wire::{Definitions, date};
use crate::web::{Problem, Result};

pub(super) struct Tasks;

impl List for Tasks {
    type Record = Task;
    const NAME: &str = "open task";
    const REFUSED: &[&str] = &[
        "activityInstanceIdIn",
        "candidateGroupLike",
        "updatedAfter",
        "withCandidateUsers",
        "withoutCandidateUsers",
        "withCommentAttachmentInfo",
        "withTaskVariablesInReturn",
        "withTaskLocalVariablesInReturn",
    ];

    fn all() -> TaskQuery {
        TaskQuery::new()
    }

    fn filter(query: TaskQuery, term: Term, scope: &Scope) -> Result<TaskQuery> {
        match term.name {
            "assignee" => term.test(query, Task::ASSIGNEE, Test::Equal),
            "assigneeLike" => term.test(query, Task::ASSIGNEE, Test::Like),
            "assigneeIn" => term.among(query, Task::ASSIGNEE),
            "assigneeNotIn" => Ok(query.filter(Task::ASSIGNEE, Test::NotIn(term.many()?))),
            "owner" => term.test(query, Task::OWNER, Test::Equal),
            "candidateUser" => {
                let user: Text = term.one()?;
                offered(query, scope, Some(&user), scope.engine.groups_of(&user)?)
            }
            "candidateGroup" => offered(query, scope, None, vec![term.one()?]),
            "candidateGroups" => offered(query, scope, None, term.many()?),
            "withCandidateGroups" => {
                term.flag(query, TaskQuery::with_candidate_groups).and_then(|it| unheld(it, term, scope))
            }
            "withoutCandidateGroups" => {
                term.flag(query, TaskQuery::without_candidate_groups).and_then(|it| unheld(it, term, scope))
            }
            "involvedUser" => Ok(query.involving(term.one::<Text>()?)),
            "taskDefinitionKeyNotIn" => Ok(query.filter(Task::NODE, Test::NotIn(term.many()?))),
            "taskDefinitionKeyLike" => term.test(query, Task::NODE, Test::Like),
            "name" => {
                Ok(query.filter(Task::NAME, Test::LikeIgnoringCase(agendum::Is::literally(&term.one::<Text>()?))))
            }
            "nameNotEqual" => term.test(query, Task::NAME, Test::NotEqual),
            "nameLike" => term.test(query, Task::NAME, Test::LikeIgnoringCase),
            "nameNotLike" => term.test(query, Task::NAME, Test::NotLike),
            "description" => term.test(query, Task::DESCRIPTION, Test::Equal),
            "descriptionLike" => term.test(query, Task::DESCRIPTION, Test::LikeIgnoringCase),
            "priority" => term.test(query, Task::PRIORITY, Test::Equal),
            "minPriority" => term.test(query, Task::PRIORITY, Test::AtLeast),
            "maxPriority" => term.test(query, Task::PRIORITY, Test::AtMost),
            "dueDate" | "due" => term.test(query, Task::DUE, Test::Equal),
            "dueAfter" => term.test(query, Task::DUE, Test::Greater),
            "dueBefore" => term.test(query, Task::DUE, Test::Less),
            "withoutDueDate" => term.flag(query, |query| query.filter(Task::DUE, Test::Unset)),
            "followUpDate" | "followUp" => term.test(query, Task::FOLLOW_UP, Test::Equal),
            "followUpAfter" => term.test(query, Task::FOLLOW_UP, Test::Greater),
            "followUpBefore" => term.test(query, Task::FOLLOW_UP, Test::Less),
            "followUpBeforeOrNotExistent" => Ok(query.not_deferred_at(term.one::<Timestamp>()?)),
            "createdOn" | "created" => term.test(query, Task::CREATED, Test::Equal),
            "createdAfter" => term.test(query, Task::CREATED, Test::Greater),
            "createdBefore" => term.test(query, Task::CREATED, Test::Less),
            "delegationState" => Ok(query.delegation(delegation(&term.one::<Text>()?)?)),
            "parentTaskId" => subtasks(query, term),
            _ => open_or_ended(query, term),
        }
    }

    fn sort(query: TaskQuery, key: &str) -> Option<TaskQuery> {
        Some(query.order_by(match key {
            "id" | "created" => TaskOrder::Created,
            "instanceId" | "executionId" => TaskOrder::Instance,
            "dueDate" => TaskOrder::Due,
            "followUpDate" => TaskOrder::FollowUp,
            "assignee" => TaskOrder::Assignee,
            "description" => TaskOrder::Description,
            "name" => TaskOrder::Name,
            "priority" => TaskOrder::Priority,
            "tenantId" => TaskOrder::Tenant,
            _ => return None,
        }))
    }

    fn find(query: TaskQuery, scope: &Scope) -> Result<Page<Task>> {
        Ok(scope.engine.tasks(query)?)
    }

    fn show(task: &Task, definitions: &Definitions) -> Result<Json> {
        let mut shown = common_fields(task, definitions)?;
        shown["created"] = json!(date(task.created));
        shown["delegationState"] = json!(task.delegation.map(|state| match state {
            Delegation::Pending => "PENDING",
            Delegation::Resolved => "RESOLVED",
        }));
        (shown["suspended"], shown["formKey"]) = (json!(task.suspended), json!(task.form_key));
        (shown["lastUpdated"], shown["camundaFormRef"]) = (Json::Null, Json::Null);
        Ok(shown)
    }
}

/// The filters that the history of tasks has under the same names.
pub(super) fn open_or_ended(query: TaskQuery, term: Term) -> Result<TaskQuery> {
    match term.name {
        "taskId" | "taskIdIn" => Ok(query.ids(&term.ids()?)),
        "executionId" => term.id(query, TaskQuery::token),
        "assigned" => term.flag(query, |query| query.filter(Task::ASSIGNEE, Test::Set)),
        "unassigned" => term.flag(query, TaskQuery::unassigned),
        "taskDefinitionKey" => term.test(query, Task::NODE, Test::Equal),
        "taskDefinitionKeyIn" => term.among(query, Task::NODE),
        "taskVariables" => term.variables(query, TaskQuery::local_variable),
        _ => by_instance(query, term),
    }
}

pub(super) fn subtasks(query: TaskQuery, parent: Term) -> Result<TaskQuery> {
    Ok(query.process(STANDALONE).business_key(parent.one::<Text>()?))
}

pub(super) fn delegation(name: &str) -> Result<Delegation> {
    match name.to_ascii_uppercase().as_str() {
        "PENDING" => Ok(Delegation::Pending),
        "RESOLVED" => Ok(Delegation::Resolved),
        _ => Err(Problem::invalid("`delegationState` is PENDING or RESOLVED")),
    }
}

fn offered(query: TaskQuery, scope: &Scope, user: Option<&Text>, groups: Vec<Text>) -> Result<TaskQuery> {
    Ok(match user {
        _ if scope.search.is_on("includeAssignedTasks")? => query.offered_to(user.cloned(), groups),
        Some(user) => query.candidate(user, groups),
        None => query.candidate_groups(groups),
    })
}

/// A filter on candidates passes over the tasks that someone holds, unless it is told not to.
fn unheld(query: TaskQuery, switch: Term, scope: &Scope) -> Result<TaskQuery> {
    if scope.search.is_on("includeAssignedTasks")? { Ok(query) } else { switch.flag(query, TaskQuery::unassigned) }
}

/// The fields that the history of tasks has too. A standalone task shows no process.
pub(super) fn common_fields(task: &Task, definitions: &Definitions) -> Result<Json> {
    let in_process = Some(task).filter(|task| task.process != STANDALONE);
    Ok(json!({
        "id": task.id,
        "name": task.name,
        "description": task.description,
        "assignee": task.assignee,
        "owner": task.owner,
        "priority": task.priority,
        "due": date(task.due),
        "followUp": date(task.follow_up),
        "tenantId": task.tenant,
        "parentTaskId": task.business_key.as_ref().filter(|_| in_process.is_none()),
        "executionId": in_process.map(|task| task.token),
        "processInstanceId": in_process.map(|task| task.instance),
        "processDefinitionId": in_process.map(|task| definitions.id(task.definition)).transpose()?,
        "taskDefinitionKey": in_process.map(|task| &task.node),
        "taskState": match &task.ending {
            None => "Created",
            Some(agendum::Ending::Completed) => "Completed",
            Some(_) => "Deleted",
        },
        "caseDefinitionId": null,
        "caseInstanceId": null,
        "caseExecutionId": null,
    }))
}
