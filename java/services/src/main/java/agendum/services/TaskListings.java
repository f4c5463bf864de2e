package agendum.services;

/** The queries for open and historic tasks. */
final class TaskListings {
  static final Listing OPEN =
      shared(new Listing(Shapes.TASK, "/query/tasks"))
          .required("taskId taskCandidateUser=candidateUser taskCandidateGroup=candidateGroup")
          .required("taskCandidateGroupIn=candidateGroupIn taskInvolvedUser")
          .required("taskCandidateOrAssigned=candidateOrAssigned")
          .filters("taskDelegationState=delegationState")
          .filters("dueDate dueBefore dueAfter followUpDate followUpBefore followUpAfter")
          .flags("active suspended=!active excludeSubtasks=excludeSubTasks")
          .flags("withCandidateGroups withoutCandidateGroups")
          .options("ignoreAssigneeValue=ignoreAssignee includeAssignedTasks=ignoreAssignee")
          .orders("TaskId=id TaskCreateTime=createTime");

  static final Listing HISTORIC =
      shared(new Listing(Shapes.HISTORIC_TASK, "/query/historic-task-instances"))
          .required("taskCandidateUser taskCandidateGroup taskCandidateGroupIn")
          .filters("taskId taskInvolvedUser taskDeleteReasonLike taskCompletedBy")
          .filters("taskCompletedOn taskCompletedBefore taskCompletedAfter")
          .filters("finishedBefore=taskCompletedBefore finishedAfter=taskCompletedAfter")
          .filters("startedBefore=taskCreatedBefore startedAfter=taskCreatedAfter")
          .filters("taskFollowUpDate=followUpDate taskFollowUpBefore=followUpBefore")
          .filters("taskFollowUpAfter=followUpAfter")
          .filter("taskDeleteReason", 1, TaskListings::deleteReason)
          .flags("finished unfinished=!finished taskWithoutDeleteReason=withoutDeleteReason")
          .flags("processFinished processUnfinished=!processFinished")
          .options("ignoreAssigneeValue=ignoreTaskAssignee")
          .orders("TaskId=taskInstanceId:id HistoricActivityInstanceId=taskInstanceId:id")
          .orders("TaskCreateTime=startTime HistoricTaskInstanceStartTime=startTime")
          .orders("HistoricActivityInstanceStartTime=startTime HistoricTaskInstanceEndTime=endTime")
          .orders("HistoricTaskInstanceDuration=duration:durationInMillis")
          .orders("DeleteReason=deleteReason TaskDefinitionKey=taskDefinitionKey")
          .orders("ProcessDefinitionId=processDefinitionId");

  private TaskListings() {}

  private static Listing shared(Listing tasks) {
    return tasks
        .filters("taskName taskNameLike taskNameLikeIgnoreCase taskDescription")
        .filters("taskDescriptionLike taskDescriptionLikeIgnoreCase taskCategory taskFormKey")
        .filters("taskAssignee taskAssigneeLike taskAssigneeLikeIgnoreCase")
        .filters("taskOwner taskOwnerLike taskOwnerLikeIgnoreCase")
        .filters("taskDefinitionKey taskDefinitionKeyLike taskParentTaskId=parentTaskId")
        .filters("taskCreatedOn taskCreatedBefore taskCreatedAfter")
        .filters("taskDueDate=dueDate taskDueBefore=dueBefore taskDueAfter=dueAfter")
        .filters("executionId processInstanceId processInstanceIdWithChildren")
        .filters("rootProcessInstanceId=rootScopeId processInstanceBusinessKey")
        .filters("processInstanceBusinessKeyLike processDefinitionId deploymentId")
        .filters("processDefinitionKey processDefinitionKeyLike processDefinitionKeyLikeIgnoreCase")
        .filters("processDefinitionName processDefinitionNameLike")
        .filters("processDefinitionKeyIn processCategoryIn deploymentIdIn")
        .required("taskIds taskIdIn=taskIds taskNameIn taskCategoryIn taskCategoryNotIn")
        .required("taskAssigneeIds taskAssigneeIn=taskAssigneeIds")
        .required("taskDefinitionKeys taskDefinitionKeyIn=taskDefinitionKeys")
        .required("processInstanceIdIn processInstanceBusinessKeyIn")
        .required("taskPriority taskMinPriority taskMaxPriority")
        .flags("taskUnassigned=unassigned taskUnnassigned=unassigned taskAssigned=assigned")
        .flags("withoutDueDate withoutTaskDueDate=withoutDueDate taskWithoutCategory")
        .flags("withoutProcessInstanceId")
        .options("includeProcessVariables includeTaskLocalVariables")
        .granted("includeIdentityLinks initializeFormKeys withoutScopeId")
        .tenants("task")
        .variables("taskVariable", "taskVariables")
        .variables("processVariable", "processVariables")
        .orders("TaskName=name TaskDescription=description TaskPriority=priority")
        .orders("TaskAssignee=assignee TaskOwner=owner TenantId=tenantId")
        .orders("DueDate=dueDate TaskDueDate=dueDate DueDateNullsLast=dueDate")
        .orders("ProcessInstanceId=processInstanceId ExecutionId=executionId");
  }

  private static void deleteReason(Client client, Criteria criteria, Object[] given) {
    if (client.flavour.namesCompletion() && "completed".equals(given[0])) {
      criteria.set("finished", true).set("withoutDeleteReason", true);
    } else {
      criteria.set("taskDeleteReason", given[0]);
    }
  }
}
