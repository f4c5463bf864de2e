package agendum.services;

import agendum.bridge.ApiException;
import agendum.bridge.Json;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code TaskService}. */
final class TaskCalls extends RemarkCalls {
  private static final int USUAL_PRIORITY = 50;

  /** What our own API calls a task's properties, where that differs. */
  private static final Map<String, Object> FIELDS =
      Json.object("formKey", "form_key", "dueDate", "due", "followUpDate", "follow_up");

  TaskCalls(Client client) {
    super(client);
  }

  public Object createTaskQuery() {
    return client.query(TaskListings.OPEN);
  }

  public List<Object> getSubTasks(String parent) {
    Url url = client.flowable("/runtime/tasks/{}/subtasks", parent);
    return client.records(Shapes.TASK, client.sendIfThere("GET", url).orElse(null));
  }

  public void claim(String task, String user) {
    if (user == null) {
      unclaim(task);
      return;
    }
    try {
      client.bridge.request(
          "POST", client.url("/tasks/{}/claim", task).toString(), Json.object("user", user));
    } catch (ApiException refusal) {
      throw "already-claimed".equals(refusal.code())
          ? client.failures.alreadyClaimed(task, (String) stored(task).get("assignee"))
          : client.failures.of(refusal);
    }
  }

  public void unclaim(String task) {
    client.post(client.url("/tasks/{}/unclaim", task));
  }

  public void complete(String task) {
    finish("complete", task, null, null);
  }

  public void complete(String task, Map<String, ?> variables) {
    finish("complete", task, variables, null);
  }

  public void complete(String task, Map<String, ?> variables, Map<String, ?> transients) {
    finish("complete", task, variables, transients);
  }

  public void complete(String task, Map<String, ?> variables, boolean isLocal) {
    Url url = client.url("/tasks/{}/complete", task);
    client.post(url, isLocal ? "local" : "variables", client.encode(variables));
  }

  public void complete(String task, String user) {
    complete(task, user, null);
  }

  public void complete(String task, String user, Map<String, ?> variables) {
    client.as(user, () -> finish("complete", task, variables, null));
  }

  public void delegateTask(String task, String user) {
    client.post(client.url("/tasks/{}/delegate", task), "user", user);
  }

  public void resolveTask(String task) {
    finish("resolve", task, null, null);
  }

  public void resolveTask(String task, Map<String, ?> variables) {
    finish("resolve", task, variables, null);
  }

  public void resolveTask(String task, Map<String, ?> variables, Map<String, ?> transients) {
    finish("resolve", task, variables, transients);
  }

  public void handleBpmnError(String task, String code) {
    handleBpmnError(task, code, null);
  }

  public void handleBpmnError(String task, String code, String message) {
    handleBpmnError(task, code, message, null);
  }

  public void handleBpmnError(String task, String code, String message, Map<String, ?> variables) {
    Url url = client.url("/tasks/{}/raise", task);
    client.post(url, "code", code, "message", message, "variables", client.encode(variables));
  }

  public void setAssignee(String task, String user) {
    change(task, Json.object("assignee", user));
  }

  public void setOwner(String task, String user) {
    change(task, Json.object("owner", user));
  }

  public void setName(String task, String name) {
    change(task, Json.object("name", name));
  }

  public void setDescription(String task, String description) {
    change(task, Json.object("description", description));
  }

  public void setPriority(String task, int priority) {
    change(task, Json.object("priority", priority));
  }

  public void setDueDate(String task, Date due) {
    change(task, Json.object("due", Criteria.plain(due)));
  }

  public void setFollowUpDate(String task, Date date) {
    change(task, Json.object("follow_up", Criteria.plain(date)));
  }

  public Object newTask() {
    Row task =
        Row.blank(
            client,
            Shapes.TASK,
            "id name description category formKey assignee owner dueDate followUpDate createTime"
                + " parentTaskId delegationState processInstanceId processDefinitionId executionId"
                + " taskDefinitionKey suspended");
    task.fields.put("priority", USUAL_PRIORITY);
    task.changes.put("priority", USUAL_PRIORITY);
    return task.proxy();
  }

  public Object newTask(String id) {
    if (id != null) {
      throw new UnsupportedOperationException(
          "Agendum does not support TaskService.newTask(String): saveTask gives the task its id");
    }
    return newTask();
  }

  public void saveTask(Object proxy) {
    Row task = Row.of(proxy);
    Map<String, Object> details = new LinkedHashMap<>();
    task.changes.forEach(
        (name, value) -> details.put((String) FIELDS.getOrDefault(name, name), value));
    String id = task.text("id");
    if (task.isNew) {
      Map<String, Object> request =
          Json.object(
              "parent", details.remove("parentTaskId"), "tenant", details.remove("tenantId"));
      request.put("details", details);
      id = (String) Json.map(client.send("POST", client.url("/tasks"), request)).get("id");
      task.saved(stored(id));
    } else {
      change(id, details);
      task.saved(Json.object());
    }
  }

  public void deleteTask(String id) {
    deleteTask(id, false);
  }

  public void deleteTask(String id, boolean withHistory) {
    client.sendIfThere("DELETE", open(id).with("cascadeHistory", withHistory));
  }

  public void deleteTask(String id, String reason) {
    client.sendIfThere("DELETE", open(id).with("deleteReason", reason));
  }

  public void deleteTasks(Collection<String> ids) {
    ids.forEach(this::deleteTask);
  }

  public List<Object> getIdentityLinksForTask(String task) {
    return Links.ofTask(client, task);
  }

  public void addCandidateUser(String task, String user) {
    addUserIdentityLink(task, user, "candidate");
  }

  public void addCandidateGroup(String task, String group) {
    addGroupIdentityLink(task, group, "candidate");
  }

  public void deleteCandidateUser(String task, String user) {
    deleteUserIdentityLink(task, user, "candidate");
  }

  public void deleteCandidateGroup(String task, String group) {
    deleteGroupIdentityLink(task, group, "candidate");
  }

  public void addUserIdentityLink(String task, String user, String type) {
    if (isField(type)) {
      change(task, Json.object(type, user));
    } else {
      client.post(client.url("/tasks/{}/links", task), "role", type, "user", user);
    }
  }

  public void deleteUserIdentityLink(String task, String user, String type) {
    if (isField(type)) {
      change(task, Json.object(type, null));
    } else {
      client.post(client.url("/tasks/{}/links/remove", task), "role", type, "user", user);
    }
  }

  public void addGroupIdentityLink(String task, String group, String type) {
    client.post(client.url("/tasks/{}/links", task), "role", type, "group", group);
  }

  public void deleteGroupIdentityLink(String task, String group, String type) {
    client.post(client.url("/tasks/{}/links/remove", task), "role", type, "group", group);
  }

  private static boolean isField(String linkType) {
    return "assignee".equals(linkType) || "owner".equals(linkType);
  }

  private Object finish(
      String how, String task, Map<String, ?> variables, Map<String, ?> transients) {
    Url url = client.url("/tasks/{}/" + how, task);
    return client.send("POST", url, client.data(variables, transients));
  }

  private void change(String task, Map<String, Object> details) {
    client.send("PATCH", client.url("/tasks/{}", task), details);
  }

  private Map<String, Object> stored(String task) {
    return client.get(open(task));
  }

  private Url open(String task) {
    return client.flowable("/runtime/tasks/{}", task);
  }
}
