package agendum.services;

import agendum.bridge.Json;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code RepositoryService}. */
final class RepositoryCalls {
  private final Client client;

  RepositoryCalls(Client client) {
    this.client = client;
  }

  public Object createDeployment() {
    return client.proxy(new Deployment(client), "repository.DeploymentBuilder");
  }

  public Object createDeploymentQuery() {
    return client.query(RepositoryListings.DEPLOYMENTS);
  }

  public Object createProcessDefinitionQuery() {
    return client.query(RepositoryListings.DEFINITIONS);
  }

  public void deleteDeployment(String id) {
    deleteDeployment(id, false);
  }

  public void deleteDeployment(String id, boolean withInstances) {
    client.send(
        "DELETE", client.url("/deployments/{}", id).with("erase_instances", withInstances), null);
    client.definitions.forget();
  }

  public Object getDeploymentResourceNames(String id) {
    return client.get(client.url("/deployments/{}/files", id)).get("items");
  }

  public InputStream getResourceAsStream(String deployment, String name) {
    return new ByteArrayInputStream(
        client.download(client.url("/deployments/{}/files/{}", deployment, name)));
  }

  public Object getProcessDefinition(String id) {
    Url url = client.flowable("/repository/process-definitions/{}", id);
    Object found =
        client.sendIfThere("GET", url).orElseThrow(() -> client.failures.noDefinition(id));
    return client.record(Shapes.DEFINITION, found);
  }

  public InputStream getProcessModel(String id) {
    return new ByteArrayInputStream(client.definitions.file(id));
  }

  public Object getBpmnModel(String id) {
    return client.definitions.model(id);
  }

  public Object getBpmnModelInstance(String id) {
    return client.definitions.model(id);
  }

  public Object isProcessDefinitionSuspended(String id) {
    return client.definitions.current(id).get("suspended");
  }

  public void setProcessDefinitionCategory(String id, String category) {
    client.send("PATCH", definition(id, ""), Json.object("category", category));
    client.definitions.forget();
  }

  public void suspendProcessDefinitionById(String id) {
    suspendProcessDefinitionById(id, false, null);
  }

  public void suspendProcessDefinitionById(String id, boolean withInstances, Date date) {
    change(id, "suspend", withInstances, date);
  }

  public void activateProcessDefinitionById(String id) {
    activateProcessDefinitionById(id, false, null);
  }

  public void activateProcessDefinitionById(String id, boolean withInstances, Date date) {
    change(id, "activate", withInstances, date);
  }

  public void suspendProcessDefinitionByKey(String key) {
    suspendProcessDefinitionByKey(key, false, null);
  }

  public void suspendProcessDefinitionByKey(String key, boolean withInstances, Date date) {
    versions(key).forEach(id -> suspendProcessDefinitionById(id, withInstances, date));
  }

  public void activateProcessDefinitionByKey(String key) {
    activateProcessDefinitionByKey(key, false, null);
  }

  public void activateProcessDefinitionByKey(String key, boolean withInstances, Date date) {
    versions(key).forEach(id -> activateProcessDefinitionById(id, withInstances, date));
  }

  public List<Object> getIdentityLinksForProcessDefinition(String id) {
    return Links.ofDefinition(client, id);
  }

  public void addCandidateStarterUser(String id, String user) {
    client.post(definition(id, "/starters"), "user", user);
  }

  public void addCandidateStarterGroup(String id, String group) {
    client.post(definition(id, "/starters"), "group", group);
  }

  public void deleteCandidateStarterUser(String id, String user) {
    client.post(definition(id, "/starters/remove"), "user", user);
  }

  public void deleteCandidateStarterGroup(String id, String group) {
    client.post(definition(id, "/starters/remove"), "group", group);
  }

  private Url definition(String id, String below) {
    return client.url("/definitions/{}" + below, client.definitions.number(id));
  }

  private Stream<String> versions(String key) {
    if (key == null) {
      throw client.failures.illegalArgument("the key of the process is null");
    }
    Query query = new Query(client, RepositoryListings.DEFINITIONS);
    List<Object> all = query.where("key", key).where("withoutTenantId", true).list();
    if (all.isEmpty()) {
      throw client.failures.notFound("there is no process `" + key + "`");
    }
    return all.stream().map(definition -> Row.of(definition).text("id"));
  }

  private void change(String id, String action, boolean withInstances, Date date) {
    Map<String, Object> request = Json.object("action", action, "date", Criteria.plain(date));
    request.put("includeProcessInstances", withInstances);
    client.send("PUT", client.flowable("/repository/process-definitions/{}", id), request);
  }
}
