//! The filters that open and historic tasks share. Historic ones have `task` before many of the names.

use agendum::{Id, Instance, Phase, ProcessDefinition, STANDALONE, Task, TaskQuery, Test, Text};

use crate::flowable::wire::{Arguments, Search};
use crate::web::{Problem, Request, Result};

/// The one in the path.
pub(super) fn named(request: &Request, phase: Phase) -> Result<Task> {
    find(request, request.param("task")?, phase)
}

pub(super) fn find(request: &Request, id: Id, phase: Phase) -> Result<Task> {
    let found = request.engine.tasks(TaskQuery::new().phase(phase).id(id))?.items.pop();
    let kind = if phase == Phase::Open { "open task" } else { "task" };
    found.ok_or_else(|| Problem::not_found(format_args!("{kind} {id}")))
}

pub(super) fn search(arguments: &Arguments, phase: Phase) -> Search<'_, TaskQuery> {
    // A subtask's instance has the parent's id as its business key.
    let in_a_process = |query: TaskQuery| query.filter(Instance::PROCESS, Test::NotEqual(STANDALONE.into()));
    Search::new(arguments, TaskQuery::new().phase(phase))
        .with("taskId", TaskQuery::id)
        .text("name taskName", Task::NAME)
        .text("description taskDescription", Task::DESCRIPTION)
        .text("assignee taskAssignee", Task::ASSIGNEE)
        .flag("unassigned", TaskQuery::unassigned)
        .text("owner taskOwner", Task::OWNER)
        .with("involvedUser taskInvolvedUser", |query, user: Text| query.involving(user))
        .test("priority taskPriority", Task::PRIORITY, Test::Equal)
        .test("minimumPriority taskMinPriority", Task::PRIORITY, Test::AtLeast)
        .test("maximumPriority taskMaxPriority", Task::PRIORITY, Test::AtMost)
        .test("category taskCategory", Task::CATEGORY, Test::Equal)
        .test("categoryIn taskCategoryIn", Task::CATEGORY, Test::In)
        .test("categoryNotIn taskCategoryNotIn", Task::CATEGORY, Test::NotIn)
        .unset("withoutCategory taskWithoutCategory", Task::CATEGORY)
        .text("taskDefinitionKey", Task::NODE)
        .test("taskDefinitionKeys", Task::NODE, Test::In)
        .test("createdOn taskCreatedOn", Task::CREATED, Test::Equal)
        .test("createdBefore taskCreatedBefore", Task::CREATED, Test::Less)
        .test("createdAfter taskCreatedAfter", Task::CREATED, Test::Greater)
        .test("dueDate dueOn", Task::DUE, Test::Equal)
        .test("dueBefore dueDateBefore", Task::DUE, Test::Less)
        .test("dueAfter dueDateAfter", Task::DUE, Test::Greater)
        .unset("withoutDueDate", Task::DUE)
        .with("executionId", TaskQuery::token)
        .with("processInstanceId", TaskQuery::instance)
        .with("parentScopeId", TaskQuery::instance)
        .with("processInstanceIdIn", |query, ids: Vec<Id>| query.instances(&ids))
        .with("processInstanceIdWithChildren", TaskQuery::below)
        .with("rootScopeId", TaskQuery::below)
        .flag("withoutProcessInstanceId", |query| query.process(STANDALONE))
        .with("parentTaskId", |query, parent: Text| query.process(STANDALONE).business_key(parent))
        .flag("excludeSubTasks", |query| query.except_keyed(STANDALONE))
        .with("processInstanceBusinessKey processBusinessKey", |query, key: Text| in_a_process(query).business_key(key))
        .with("processInstanceBusinessKeyLike processBusinessKeyLike", |query, pattern: Text| {
            in_a_process(query).business_key_like(pattern)
        })
        .definition("processDefinitionId", TaskQuery::definition)
        .text("processDefinitionKey", Instance::PROCESS)
        .text("processDefinitionName", ProcessDefinition::NAME)
        .task_variables("taskVariables")
        .process_variables("processInstanceVariables processVariables")
        .tenant(Instance::TENANT)
        .refuse("scopeId scopeIds scopeDefinitionId scopeType propagatedStageInstanceId")
        // The rest are only in the vendors' Java interfaces.
        .with("taskIds", |query, ids: Vec<Id>| query.ids(&ids))
        .test("taskNameIn", Task::NAME, Test::In)
        .test("taskAssigneeIds", Task::ASSIGNEE, Test::In)
        .flag("assigned", |query| query.filter(Task::ASSIGNEE, Test::Set))
        .flag("withCandidateGroups", |query| query.unassigned().with_candidate_groups())
        .flag("withoutCandidateGroups", |query| query.unassigned().without_candidate_groups())
        .test("taskFormKey", Task::FORM_KEY, Test::Equal)
        .test("taskCompletedBy", Task::ENDED_BY, Test::Equal)
        .test("followUpDate", Task::FOLLOW_UP, Test::Equal)
        .test("followUpBefore", Task::FOLLOW_UP, Test::Less)
        .test("followUpAfter", Task::FOLLOW_UP, Test::Greater)
        .with("processInstanceBusinessKeyIn", |query, keys| {
            in_a_process(query).filter(Instance::BUSINESS_KEY, Test::In(keys))
        })
        .test("processDefinitionKeyIn", Instance::PROCESS, Test::In)
        .test("processCategoryIn", ProcessDefinition::CATEGORY, Test::In)
        .test("deploymentId", ProcessDefinition::DEPLOYMENT, Test::Equal)
        .test("deploymentIdIn", ProcessDefinition::DEPLOYMENT, Test::In)
}
