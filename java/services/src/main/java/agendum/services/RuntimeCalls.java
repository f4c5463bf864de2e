package agendum.services;

import agendum.bridge.ByName;
import agendum.bridge.Json;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** {@code RuntimeService}. */
final class RuntimeCalls extends EventCalls {
  RuntimeCalls(Client client) {
    super(client);
  }

  public Object createProcessInstanceQuery() {
    return client.query(InstanceListings.RUNNING);
  }

  public Object createExecutionQuery() {
    return client.query(InstanceListings.executions(client.flavour));
  }

  public Object createEventSubscriptionQuery() {
    return client.query(InstanceListings.SUBSCRIPTIONS);
  }

  public Object createActivityInstanceQuery() {
    return client.query(HistoryListings.RUNNING_ACTIVITIES);
  }

  public Object createChangeActivityStateBuilder() {
    return client.proxy(new Move(client), "runtime.ChangeActivityStateBuilder");
  }

  public Object createProcessInstanceModification(String instance) {
    return ByName.proxy(
        new Move(client).processInstanceId(instance),
        client.vendor.type("runtime.ProcessInstanceModificationInstantiationBuilder"));
  }

  public List<Object> getActiveActivityIds(String execution) {
    if (client.flavour.foldsExecutions()) {
      return Tokens.innermost(client, execution).stream()
          .map(token -> token.get("node"))
          .collect(Collectors.toList());
    }
    Url url = client.flowable("/runtime/executions/{}/activities", execution);
    return Json.list(client.send("GET", url, null));
  }

  public void deleteProcessInstance(String id, String reason) {
    client.post(client.url("/instances/{}/cancel", id), "reason", reason);
  }

  public void bulkDeleteProcessInstances(Collection<String> ids, String reason) {
    Url url = client.flowable("/runtime/process-instances/delete");
    client.post(url, "action", "delete", "instanceIds", ids, "deleteReason", reason);
  }

  public void suspendProcessInstanceById(String id) {
    client.post(client.url("/instances/{}/suspend", id));
  }

  public void activateProcessInstanceById(String id) {
    client.post(client.url("/instances/{}/resume", id));
  }

  public void setProcessInstanceName(String id, String name) {
    client.send("PATCH", client.url("/instances/{}", id), Json.object("name", name));
  }

  public void updateBusinessKey(String id, String key) {
    client.send("PATCH", client.url("/instances/{}", id), Json.object("business_key", key));
  }

  public List<Object> getIdentityLinksForProcessInstance(String id) {
    return Links.ofInstance(client, id);
  }

  public void addParticipantUser(String id, String user) {
    addUserIdentityLink(id, user, "participant");
  }

  public void addParticipantGroup(String id, String group) {
    addGroupIdentityLink(id, group, "participant");
  }

  public void deleteParticipantUser(String id, String user) {
    deleteUserIdentityLink(id, user, "participant");
  }

  public void deleteParticipantGroup(String id, String group) {
    deleteGroupIdentityLink(id, group, "participant");
  }

  public void addUserIdentityLink(String id, String user, String type) {
    client.post(client.url("/instances/{}/links", id), "role", type, "user", user);
  }

  public void addGroupIdentityLink(String id, String group, String type) {
    client.post(client.url("/instances/{}/links", id), "role", type, "group", group);
  }

  public void deleteUserIdentityLink(String id, String user, String type) {
    client.post(client.url("/instances/{}/links/remove", id), "role", type, "user", user);
  }

  public void deleteGroupIdentityLink(String id, String group, String type) {
    client.post(client.url("/instances/{}/links/remove", id), "role", type, "group", group);
  }
}
