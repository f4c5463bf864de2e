package agendum.services;

import agendum.bridge.Json;
import java.util.List;
import java.util.Map;

/** Identity links. */
final class Links {
  private static final Shape ANY =
      new Shape("")
          .absent("id scopeId subScopeId scopeType scopeDefinitionId tenantId createTime")
          .absent("processDefId");

  private static final Shape LINK =
      new Shape("task.IdentityLink identitylink.api.IdentityLink")
          .renamed("userId=user groupId=group taskId=task processInstanceId=instance")
          .renamed("processDefinitionId=definition processDefId=definition")
          .like(ANY);

  private static final Shape HISTORIC_LINK =
      new Shape("history.HistoricIdentityLink identitylink.api.history.HistoricIdentityLink")
          .like(ANY);

  private Links() {}

  static List<Object> ofTask(Client client, String task) {
    return read(client, "/runtime/tasks/{}/identitylinks", "task", task);
  }

  static List<Object> ofInstance(Client client, String instance) {
    return read(client, "/runtime/process-instances/{}/identitylinks", "instance", instance);
  }

  static List<Object> ofDefinition(Client client, String definition) {
    return read(
        client, "/repository/process-definitions/{}/identitylinks", "definition", definition);
  }

  static List<Object> ofHistoricTask(Client client, String task) {
    return readHistoric(client, "/history/historic-task-instances/{}/identitylinks", task);
  }

  static List<Object> ofHistoricInstance(Client client, String instance) {
    return readHistoric(client, "/history/historic-process-instances/{}/identitylinks", instance);
  }

  private static List<Object> read(Client client, String path, String holder, String id) {
    Object links = client.send("GET", client.flowable(path, id), null);
    for (Map<String, Object> link : Client.maps(links)) {
      link.put(holder, id);
    }
    return client.records(LINK, links);
  }

  private static List<Object> readHistoric(Client client, String path, String id) {
    Object links = client.sendIfThere("GET", client.flowable(path, id)).orElse(null);
    return client.records(HISTORIC_LINK, Json.list(links));
  }
}
