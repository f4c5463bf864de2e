package agendum.services;

import static java.util.Collections.singletonMap;

import agendum.bridge.Json;
import java.util.LinkedHashMap;
import java.util.Map;

/** The vendors' builders of an instance. */
final class Start {
  private final Client client;
  private final Map<String, Object> request = new LinkedHashMap<>();
  private final Map<String, Object> variables = new LinkedHashMap<>();
  private final Map<String, Object> transients = new LinkedHashMap<>();

  Start(Client client) {
    this.client = client;
  }

  /** The instance of a command's reply, whose other fields are fetched if they are needed. */
  static Object instance(Client client, Object id, Object hasEnded) {
    Url url = client.flowable("/query/historic-process-instances");
    Object query = Json.object("processInstanceId", id, "includeProcessVariables", true);
    return new Row(client, Shapes.INSTANCE, Json.object("id", id, "ended", hasEnded))
        .completedBy(
            () ->
                Client.maps(Json.map(client.send("POST", url, query)).get("data")).stream()
                    .findFirst()
                    .orElseThrow(() -> client.failures.notFound("instance " + id + " is erased")))
        .proxy();
  }

  public Start processDefinitionKey(String key) {
    return with("process", key);
  }

  public Start processDefinitionId(String id) {
    return with("definition", id == null ? null : client.definitions.number(id));
  }

  public Start messageName(String name) {
    return with("message", name);
  }

  public Start businessKey(String key) {
    return with("business_key", key);
  }

  public Start name(String name) {
    return with("name", name);
  }

  public Start processInstanceName(String name) {
    return name(name);
  }

  public Start tenantId(String tenant) {
    return with("tenant", tenant);
  }

  public Start processDefinitionTenantId(String tenant) {
    return tenantId(tenant);
  }

  public Start processDefinitionWithoutTenantId() {
    return tenantId(null);
  }

  public Start variables(Map<String, ?> more) {
    variables.putAll(Json.map(more));
    return this;
  }

  public Start setVariables(Map<String, ?> more) {
    return variables(more);
  }

  public Start variable(String name, Object value) {
    return variables(singletonMap(name, value));
  }

  public Start addVariable(String name, Object value) {
    return variable(name, value);
  }

  public Start setVariable(String name, Object value) {
    return variable(name, value);
  }

  public Start transientVariables(Map<String, ?> more) {
    transients.putAll(Json.map(more));
    return this;
  }

  public Start transientVariable(String name, Object value) {
    return transientVariables(singletonMap(name, value));
  }

  public Object start() {
    if (request.get("definition") != null) {
      // The vendors go by the id if they have a key too.
      with("process", null).with("tenant", null);
    }
    request.putAll(client.data(variables, transients));
    Map<String, Object> progress = Json.map(client.send("POST", client.url("/instances"), request));
    Object started = instance(client, progress.get("instance"), progress.get("ended"));
    Row.of(started).fields.put("businessKey", request.get("business_key"));
    return started;
  }

  public Object execute() {
    return start();
  }

  Start with(String field, Object value) {
    request.put(field, value);
    return this;
  }
}
