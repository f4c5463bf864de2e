//! Tasks, open or ended.

use agendum::{Ending, Instance, Page, Phase, STANDALONE, Task, TaskOrder, TaskQuery, Test, Text};
use serde_json::{Value as Json, json};

use crate::camunda::lists::{List, Scope};
use crate::camunda::search::Term;
use crate::camunda::task_list::{self, common_fields, open_or_ended, subtasks};
use crate::camunda::wire::{Definitions, date};
use crate::vendors::{millis_between, root_of};
use crate::web::Result;

pub(super) struct Tasks;

impl List for Tasks {
    type Record = Task;
    const NAME: &str = "task";
    const REFUSED: &[&str] = &["activityInstanceIdIn", "taskDeleteReason", "taskDeleteReasonLike", "taskInvolvedGroup"];

    fn all() -> TaskQuery {
        TaskQuery::new().phase(Phase::Any)
    }

    fn filter(query: TaskQuery, term: Term, _: &Scope) -> Result<TaskQuery> {
        match term.name {
            "taskParentTaskId" => subtasks(query, term),
            "taskName" => term.test(query, Task::NAME, Test::Equal),
            "taskNameLike" => term.test(query, Task::NAME, Test::LikeIgnoringCase),
            "taskDescription" => term.test(query, Task::DESCRIPTION, Test::Equal),
            "taskDescriptionLike" => term.test(query, Task::DESCRIPTION, Test::LikeIgnoringCase),
            "taskAssignee" => term.test(query, Task::ASSIGNEE, Test::Equal),
            "taskAssigneeLike" => term.test(query, Task::ASSIGNEE, Test::Like),
            "taskOwner" => term.test(query, Task::OWNER, Test::Equal),
            "taskOwnerLike" => term.test(query, Task::OWNER, Test::Like),
            "taskPriority" => term.test(query, Task::PRIORITY, Test::Equal),
            "finished" => term.flag(query, |query| query.ended().filter(Task::ENDED, Test::Set)),
            "unfinished" => term.flag(query, |query| query.phase(Phase::Open).filter(Task::ENDED, Test::Unset)),
            "processFinished" => term.flag(query, |query| query.filter(Instance::ENDED, Test::Set)),
            "processUnfinished" => term.flag(query, |query| query.filter(Instance::ENDED, Test::Unset)),
            "taskDueDate" => term.test(query, Task::DUE, Test::Equal),
            "taskDueDateBefore" => term.test(query, Task::DUE, Test::Less),
            "taskDueDateAfter" => term.test(query, Task::DUE, Test::Greater),
            "withoutTaskDueDate" => term.flag(query, |query| query.filter(Task::DUE, Test::Unset)),
            "taskFollowUpDate" => term.test(query, Task::FOLLOW_UP, Test::Equal),
            "taskFollowUpDateBefore" => term.test(query, Task::FOLLOW_UP, Test::Less),
            "taskFollowUpDateAfter" => term.test(query, Task::FOLLOW_UP, Test::Greater),
            "startedBefore" => term.test(query, Task::CREATED, Test::AtMost),
            "startedAfter" => term.test(query, Task::CREATED, Test::AtLeast),
            "finishedBefore" => term.test(query, Task::ENDED, Test::AtMost),
            "finishedAfter" => term.test(query, Task::ENDED, Test::AtLeast),
            "taskInvolvedUser" => Ok(query.involving(term.one::<Text>()?)),
            "taskHadCandidateUser" => Ok(query.offered_to(Some(term.one()?), Vec::<Text>::new())),
            "taskHadCandidateGroup" => Ok(query.offered_to(None, [term.one::<Text>()?])),
            "withCandidateGroups" => term.flag(query, TaskQuery::with_candidate_groups),
            "withoutCandidateGroups" => term.flag(query, TaskQuery::without_candidate_groups),
            _ => open_or_ended(query, term),
        }
    }

    fn sort(query: TaskQuery, key: &str) -> Option<TaskQuery> {
        let order = match key {
            "taskId" | "startTime" => TaskOrder::Created,
            "processInstanceId" => TaskOrder::Instance,
            "processDefinitionId" => TaskOrder::Definition,
            "duration" => TaskOrder::Duration,
            "endTime" => TaskOrder::Ended,
            "taskName" => TaskOrder::Name,
            "taskDescription" => TaskOrder::Description,
            "owner" => TaskOrder::Owner,
            "taskDefinitionKey" => TaskOrder::Node,
            _ => return task_list::Tasks::sort(query, key),
        };
        Some(query.order_by(order))
    }

    fn find(query: TaskQuery, scope: &Scope) -> Result<Page<Task>> {
        Ok(scope.engine.tasks(query)?)
    }

    fn show(task: &Task, definitions: &Definitions) -> Result<Json> {
        let (mut shown, in_process) = (common_fields(task, definitions)?, task.process != STANDALONE);
        shown["processDefinitionKey"] = json!(in_process.then_some(&task.process));
        shown["rootProcessInstanceId"] = json!(in_process.then(|| root_of(task.instance)));
        (shown["startTime"], shown["endTime"]) = (json!(date(task.created)), json!(date(task.ended)));
        shown["duration"] = json!(millis_between(task.created, task.ended));
        shown["deleteReason"] = json!(task.ending.as_ref().map(|ending| match ending {
            Ending::Completed => "completed",
            Ending::Cancelled(Some(reason)) => reason,
            _ => "deleted",
        }));
        for absent in ["activityInstanceId", "caseDefinitionKey", "removalTime"] {
            shown[absent] = Json::Null;
        }
        Ok(shown)
    }
}
