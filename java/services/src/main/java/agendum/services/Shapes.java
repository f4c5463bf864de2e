package agendum.services;

import agendum.bridge.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** The vendors' result interfaces, over the records of Flowable's protocol. */
final class Shapes {
  private static final Shape ANY =
      new Shape("")
          .derived("tenantId", Shapes::tenant)
          .absent("scopeId subScopeId scopeType scopeDefinitionId propagatedStageInstanceId")
          .absent("caseInstanceId caseExecutionId caseDefinitionId caseDefinitionKey")
          .absent("superCaseInstanceId calledCaseInstanceId referenceId referenceType")
          .absent("removalTime localizedName localizedDescription engineVersion");

  private static final Shape OF_INSTANCE =
      new Shape("")
          .derived("processDefinitionVersion", ofDefinition("version"))
          .derived("processDefinitionCategory", ofDefinition("category"))
          .derived("deploymentId", ofDefinition("deploymentId"))
          .derived("processVariables", row -> variables(row, "local"))
          .absent("description restartedProcessInstanceId")
          .like(ANY);

  static final Shape INSTANCE =
      new Shape("runtime.ProcessInstance")
          .renamed("processInstanceId=id")
          .derived("activityId", row -> Tokens.soleNode(row.client, row.text("id")))
          .derived("superExecutionId", Shapes::caller)
          .absent("parentId")
          .like(OF_INSTANCE);

  static final Shape HISTORIC_INSTANCE =
      new Shape("history.HistoricProcessInstance").like(OF_INSTANCE);

  static final Shape EXECUTION =
      new Shape("runtime.Execution").absent("name description").like(ANY);

  static final Shape SUBSCRIPTION =
      new Shape("runtime.EventSubscription eventsubscription.api.EventSubscription")
          .absent("scopeDefinitionKey lockOwner lockTime")
          .like(ANY);

  private static final Shape OF_TASK =
      new Shape("")
          .derived("processVariables", row -> variables(row, "global"))
          .derived("taskLocalVariables", row -> variables(row, "local"))
          .derived("state", Shapes::taskState)
          .derived("taskState", Shapes::taskStateInCamunda)
          .derived("claimedBy", row -> row.field("claimTime") == null ? null : row.text("assignee"))
          .absent("taskDefinitionId caseVariables suspendedTime suspendedBy camundaFormRef")
          .absent("inProgressStartTime inProgressStartedBy inProgressStartDueDate")
          .absent("lastUpdated activityInstanceId attachment comment")
          .like(ANY);

  static final Shape TASK =
      new Shape("task.Task Task")
          .derived("identityLinks", row -> Links.ofTask(row.client, row.text("id")))
          .settable("name description category formKey assignee owner priority dueDate")
          .settable("followUpDate parentTaskId tenantId")
          .like(OF_TASK);

  static final Shape HISTORIC_TASK =
      new Shape("history.HistoricTaskInstance")
          .renamed("createTime=startTime time=startTime")
          .derived("deleteReason", Shapes::taskDeleteReason)
          .derived("identityLinks", row -> Links.ofHistoricTask(row.client, row.text("id")))
          .like(OF_TASK);

  static final Shape HISTORIC_ACTIVITY =
      new Shape("history.HistoricActivityInstance")
          .renamed("time=startTime")
          .absent("transactionOrder")
          .like(ANY);

  static final Shape ACTIVITY = new Shape("runtime.ActivityInstance").like(HISTORIC_ACTIVITY);

  private static final Shape OF_VARIABLE =
      new Shape("")
          .derived("variableName name", row -> variable(row).get("name"))
          .derived("variableTypeName typeName", Shapes::typeName)
          .derived("value", row -> value(row))
          .derived("typedValue", row -> row.client.bridge.values().typed(value(row)))
          .absent("metaInfo errorMessage")
          .like(ANY);

  static final Shape HISTORIC_VARIABLE =
      new Shape("history.HistoricVariableInstance variable.api.history.HistoricVariableInstance")
          .renamed("time=createTime")
          .derived("state", row -> "CREATED")
          .absent("activityInstanceId activtyInstanceId")
          .like(OF_VARIABLE);

  static final Shape DETAIL = new Shape("history.HistoricDetail");

  static final Shape VARIABLE_UPDATE =
      new Shape("history.HistoricVariableUpdate").like(OF_VARIABLE);

  static final Shape SUBMITTED_PROPERTY =
      new Shape("history.HistoricFormField history.HistoricFormProperty")
          .renamed("fieldId=propertyId fieldValue=propertyValue")
          .like(ANY);

  static final Shape DEFINITION =
      new Shape("repository.ProcessDefinition")
          .renamed("startFormKey=startFormDefined graphicalNotation=graphicalNotationDefined")
          .derived("startableInTasklist", row -> Models.isStartable(row.client, row))
          .absent("diagramResourceName derivedFrom derivedFromRoot derivedVersion")
          .absent("historyTimeToLive")
          .like(ANY);

  static final Shape DEPLOYMENT =
      new Shape("repository.DeploymentWithDefinitions repository.Deployment")
          .renamed("source=category")
          .derived("deployedProcessDefinitions", Shapes::deployed)
          .absent("key derivedFrom derivedFromRoot new resources")
          .absent("deployedCaseDefinitions deployedDecisionDefinitions")
          .absent("deployedDecisionRequirementsDefinitions")
          .like(ANY);

  static final Shape COMMENT =
      new Shape("task.Comment")
          .renamed("userId=author fullMessage=message")
          .absent("rootProcessInstanceId")
          .like(ANY);

  static final Shape ATTACHMENT =
      new Shape("task.Attachment")
          .renamed("type=media_type taskId=task processInstanceId=instance userId=by")
          .renamed("time=at createTime=at")
          .derived("contentId", row -> row.field("url") == null ? row.field("id") : null)
          .absent("rootProcessInstanceId")
          .like(ANY);

  static final Shape USER =
      new Shape("identity.User idm.api.User")
          .derived("password", row -> row.changes.get("password"))
          .absent("tenantId pictureSet")
          .settable("id firstName lastName displayName email password");

  static final Shape GROUP = new Shape("identity.Group idm.api.Group").settable("id name type");

  private Shapes() {}

  /** Camunda has null for no tenant, and the others the empty text. */
  private static Object tenant(Row row) {
    String tenant = row.text("tenantId");
    boolean isNone = tenant == null || tenant.isEmpty();
    return !isNone ? tenant : row.client.flavour == Flavour.CAMUNDA7 ? null : "";
  }

  private static Function<Row, Object> ofDefinition(String field) {
    return row -> row.client.definitions.remembered(row.text("processDefinitionId")).get(field);
  }

  private static Object caller(Row row) {
    return row.field("superProcessInstanceId") == null
        ? null
        : row.client
            .sendIfThere("GET", row.client.flowable("/runtime/executions/{}", row.text("id")))
            .map(execution -> Json.map(execution).get("superExecutionId"))
            .orElse(null);
  }

  private static Object deployed(Row row) {
    return new Query(row.client, RepositoryListings.DEFINITIONS)
        .where("deploymentId", row.text("id"))
        .list();
  }

  private static Object variables(Row row, String scope) {
    Map<String, Object> variables = new HashMap<>();
    for (Map<String, Object> it : Client.maps(row.field("variables"))) {
      if (scope.equals(it.get("scope"))) {
        variables.put((String) it.get("name"), row.client.bridge.values().decode(it.get("value")));
      }
    }
    return variables;
  }

  private static Map<String, Object> variable(Row row) {
    return Json.map(row.field("variable"));
  }

  private static Object value(Row row) {
    return row.client.bridge.values().decode(variable(row).get("value"));
  }

  private static Object typeName(Row row) {
    Object name = variable(row).getOrDefault("type", "null");
    boolean isObject = name.equals("serializable") && row.client.flavour == Flavour.CAMUNDA7;
    return isObject ? "object" : name.equals("binary") ? "bytes" : name;
  }

  private static Object taskDeleteReason(Row row) {
    boolean isCompleted = row.field("endTime") != null && row.field("deleteReason") == null;
    return isCompleted && row.client.flavour.namesCompletion()
        ? "completed"
        : row.field("deleteReason");
  }

  private static Object taskStateInCamunda(Row row) {
    boolean isOpen = row.field("endTime") == null;
    return isOpen ? "Created" : row.field("deleteReason") == null ? "Completed" : "Deleted";
  }

  private static Object taskState(Row row) {
    if (row.field("endTime") != null) {
      return row.field("deleteReason") == null ? "completed" : "terminated";
    }
    return row.field("claimTime") == null ? "created" : "claimed";
  }
}
