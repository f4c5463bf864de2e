package agendum.services;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The queries for instances, their executions and what those wait for. */
final class InstanceListings {
  static final Listing RUNNING =
      shared(new Listing(Shapes.INSTANCE, "/query/process-instances"))
          .required("processInstanceId processInstanceBusinessKey=businessKey")
          .required("processDefinitionId processDefinitionKey activityIdIn=activeActivityIds")
          .filter(
              "processInstanceBusinessKey",
              2,
              (client, criteria, given) -> {
                if (given[0] == null) {
                  throw client.failures.illegalArgument("the business key is null");
                }
                criteria.set("businessKey", given[0]).set("processDefinitionKey", given[1]);
              })
          .flags("suspended active=!suspended withIncident")
          .orders("ProcessInstanceId=id StartTime=startTime BusinessKey=businessKey")
          .orders("ProcessDefinitionKey=processDefinitionKey");

  static final Listing HISTORIC =
      shared(new Listing(Shapes.HISTORIC_INSTANCE, "/query/historic-process-instances"))
          .filters("processInstanceId processInstanceBusinessKey=businessKey")
          .filters("processDefinitionId processDefinitionKey finishedBefore finishedAfter")
          .required("activeActivityIdIn=activeActivityIds")
          .flags("finished unfinished=!finished withIncidents=withIncident suspended")
          .filter(
              "active",
              0,
              (client, criteria, none) -> criteria.set("finished", false).set("suspended", false))
          .granted("withoutSorting")
          .orders("ProcessInstanceId=processInstanceId:id ProcessInstanceBusinessKey=businessKey")
          .orders("ProcessInstanceStartTime=startTime ProcessInstanceEndTime=endTime")
          .orders("ProcessInstanceDuration=duration:durationInMillis");

  static final Listing SUBSCRIPTIONS =
      new Listing(Shapes.SUBSCRIPTION, "/runtime/event-subscriptions")
          .required("id eventSubscriptionId=id eventName eventType executionId activityId")
          .required("processInstanceId processDefinitionId createdBefore createdAfter")
          .required("tenantId tenantIdIn")
          .flags("withoutTenantId")
          .orders("Id=id Created=created CreateDate=created ExecutionId=executionId")
          .orders("ProcessInstanceId=processInstanceId TenantId=tenantId");

  private static final Listing EXECUTIONS = executions();
  private static final Listing FOLDED_EXECUTIONS = executions();

  static {
    FOLDED_EXECUTIONS.refinement = InstanceListings::fold;
  }

  private InstanceListings() {}

  static Listing executions(Flavour flavour) {
    return flavour.foldsExecutions() ? FOLDED_EXECUTIONS : EXECUTIONS;
  }

  private static Listing shared(Listing instances) {
    return instances
        .required("processInstanceIds processInstanceBusinessKeyIn=businessKeyIn")
        .required("processDefinitionIds processDefinitionKeys processDefinitionKeyIn")
        .required("processDefinitionKeyNotIn excludeProcessDefinitionKeys")
        .filters("processInstanceBusinessKeyLike=businessKeyLike")
        .filters("processInstanceBusinessKeyLikeIgnoreCase=businessKeyLikeIgnoreCase")
        .filters("processInstanceName processInstanceNameLike processInstanceNameLikeIgnoreCase")
        .filters("processDefinitionKeyLike processDefinitionKeyLikeIgnoreCase")
        .filters("processDefinitionName processDefinitionNameLike")
        .filters("processDefinitionNameLikeIgnoreCase processDefinitionVersion")
        .filters("processDefinitionCategory processDefinitionCategoryLike")
        .filters("deploymentId deploymentIdIn superProcessInstanceId subProcessInstanceId")
        .filters("excludeSubprocesses activeActivityId activeActivityIds involvedUser")
        .filters("startedBy startedBefore startedAfter")
        .filters("includeProcessVariables=includeProcessVariablesNames")
        .flags("rootProcessInstances=excludeSubprocesses")
        .options("includeProcessVariables")
        .tenants("processInstance")
        .variables("variable", "variables")
        .orders("ProcessDefinitionId=processDefinitionId TenantId=tenantId");
  }

  private static Listing executions() {
    return new Listing(Shapes.EXECUTION, "/query/executions")
        .required("executionId=id parentId processInstanceId processInstanceBusinessKey")
        .required("processDefinitionId processDefinitionKey processDefinitionKeyLike")
        .required("messageEventSubscriptionName signalEventSubscriptionName")
        .required("signalEventSubscription=signalEventSubscriptionName")
        .filter(
            "processInstanceBusinessKey",
            2,
            (client, criteria, given) -> {
              if (given[0] == null) {
                throw client.failures.illegalArgument("the business key is null");
              }
              criteria.set("processBusinessKey", given[0]).set("includeChildExecutions", given[1]);
            })
        .filters("activityId")
        .flags("onlyChildExecutions onlyProcessInstanceExecutions")
        .tenants("execution")
        .variables("variable", "variables")
        .variables("processVariable", "processInstanceVariables")
        .orders("ProcessInstanceId=processInstanceId ProcessDefinitionKey=processDefinitionKey")
        .orders("TenantId=tenantId");
  }

  /** Shows an instance and its only path as one execution. */
  private static List<Map<String, Object>> fold(List<Map<String, Object>> executions) {
    Map<Object, List<Map<String, Object>>> byInstance =
        executions.stream().collect(Collectors.groupingBy(it -> it.get("processInstanceId")));
    List<Map<String, Object>> folded = new ArrayList<>();
    for (Map<String, Object> execution : executions) {
      List<Map<String, Object>> own = byInstance.get(execution.get("processInstanceId"));
      boolean isPair = own.size() == 2 && own.get(0).get("parentId") == null;
      if (isPair && execution == own.get(0)) {
        execution.put("activityId", own.get(1).get("activityId"));
      }
      if (!isPair || execution == own.get(0)) {
        folded.add(execution);
      }
    }
    return folded;
  }
}
