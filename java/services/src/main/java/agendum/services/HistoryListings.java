package agendum.services;

import agendum.bridge.Json;
import java.util.List;
import java.util.Map;

/** The queries for activities, variables and details. */
final class HistoryListings {
  private static final String ACTIVITY_FILTERS =
      "activityInstanceId processInstanceId processDefinitionId executionId activityId"
          + " activityName activityType taskAssignee startedBefore startedAfter finishedBefore"
          + " finishedAfter";

  static final Listing RUNNING_ACTIVITIES =
      activities(Shapes.ACTIVITY, "/query/activity-instances", "");

  static final Listing VARIABLES =
      new Listing(Shapes.HISTORIC_VARIABLE, "/query/historic-variable-instances")
          .required("processInstanceId executionId taskId variableName variableNameLike")
          .required("processInstanceIds processInstanceIdIn=processInstanceIds")
          .required("variableNameIn=variableNames")
          .flags("excludeTaskVariables excludeLocalVariables")
          .granted("excludeVariableInitialization disableBinaryFetching")
          .granted("disableCustomObjectDeserialization")
          .variables("variable", "variables")
          .orders("ProcessInstanceId=processInstanceId VariableName=variableName:variable.name");

  static final Listing DETAILS =
      new Listing(Shapes.DETAIL, "/query/historic-detail")
          .filters("id detailId=id processInstanceId executionId activityInstanceId taskId")
          .flags("formProperties=selectOnlyFormProperties formFields=selectOnlyFormProperties")
          .flags("variableUpdates=selectOnlyVariableUpdates")
          .granted("disableBinaryFetching disableCustomObjectDeserialization")
          .orders("ProcessInstanceId=processInstanceId Time=time VariableRevision=revision")
          .orders("VariableName=name:variable.name FormPropertyId=name:propertyId");

  private static final Listing WITH_FLOWS = historicActivities();
  private static final Listing WITHOUT_FLOWS = historicActivities();

  /** Camunda has its own words for the types of activities, which its own protocol speaks. */
  private static final Listing IN_CAMUNDA =
      new Listing(Shapes.HISTORIC_ACTIVITY, null) {
        @Override
        Map<String, Object> page(
            Client client, Map<String, Object> parameters, Order order, int start, int size) {
          Url url = client.camunda("/history/activity-instance");
          url.with("firstResult", start).with("maxResults", size);
          if (order != null) {
            url.with("sortBy", order.key).with("sortOrder", order.direction());
          }
          List<Object> data = Json.list(size == 0 ? null : client.send("POST", url, parameters));
          Url count = client.camunda("/history/activity-instance/count");
          Object total =
              start == 0 && data.size() < size
                  ? data.size()
                  : Json.map(client.send("POST", count, parameters)).get("count");
          return Json.object("data", data, "total", total);
        }
      }.filters(ACTIVITY_FILTERS + " tenantIdIn")
          .flags("finished unfinished canceled completeScope withoutTenantId")
          .orders("HistoricActivityInstanceId=activityInstanceId:id ExecutionId=executionId")
          .orders("ProcessInstanceId=instanceId:processInstanceId ActivityId=activityId")
          .orders("ActivityName=activityName ActivityType=activityType TenantId=tenantId")
          .orders("HistoricActivityInstanceStartTime=startTime")
          .orders("HistoricActivityInstanceEndTime=endTime")
          .orders("HistoricActivityInstanceDuration=duration:durationInMillis");

  static {
    WITHOUT_FLOWS.preset.set("excludeSequenceFlows", true);
    IN_CAMUNDA.orders.put("orderPartiallyByOccurrence", new Order("occurrence:id"));
    DETAILS.shapeOf =
        it -> it.get("propertyId") == null ? Shapes.VARIABLE_UPDATE : Shapes.SUBMITTED_PROPERTY;
  }

  private HistoryListings() {}

  static Listing activities(Flavour flavour) {
    return flavour == Flavour.CAMUNDA7
        ? IN_CAMUNDA
        : flavour == Flavour.FLOWABLE ? WITH_FLOWS : WITHOUT_FLOWS;
  }

  private static Listing historicActivities() {
    return activities(Shapes.HISTORIC_ACTIVITY, "/query/historic-activity-instances", "Historic");
  }

  private static Listing activities(Shape shape, String path, String prefix) {
    return new Listing(shape, path)
        .filters(ACTIVITY_FILTERS + " activityTypes taskCompletedBy")
        .flags("finished unfinished=!finished")
        .tenants("activity")
        .orders("ActivityId=activityId ActivityName=activityName ActivityType=activityType")
        .orders("ProcessInstanceId=processInstanceId ExecutionId=executionId TenantId=tenantId")
        .orders("ProcessDefinitionId=processDefinitionId")
        .orders(prefix + "ActivityInstanceId=activityInstanceId:id")
        .orders(prefix + "ActivityInstanceStartTime=startTime")
        .orders(prefix + "ActivityInstanceEndTime=endTime")
        .orders(prefix + "ActivityInstanceDuration=duration:durationInMillis");
  }
}
