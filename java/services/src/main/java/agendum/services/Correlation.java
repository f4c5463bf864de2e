package agendum.services;

import static java.util.Collections.singletonMap;

import agendum.bridge.ApiException;
import agendum.bridge.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Camunda's {@code MessageCorrelationBuilder}. */
final class Correlation {
  private static final Shape RESULT =
      new Shape("runtime.MessageCorrelationResult")
          .derived("execution", Correlation::execution)
          .derived("processInstance", Correlation::instance);

  private final Client client;
  private final Map<String, Object> request;
  private final Map<String, Object> variables = new LinkedHashMap<>();

  Correlation(Client client, String name) {
    this.client = client;
    request = Json.object("messageName", name, "resultEnabled", true);
  }

  public Correlation processInstanceBusinessKey(String key) {
    return with("businessKey", key);
  }

  public Correlation processInstanceId(String id) {
    if (id == null) {
      throw client.failures.illegalArgument("processInstanceId was given null");
    }
    return with("processInstanceId", id);
  }

  public Correlation tenantId(String tenant) {
    return with("tenantId", tenant);
  }

  public Correlation withoutTenantId() {
    return with("withoutTenantId", true);
  }

  public Correlation processInstanceVariableEquals(String name, Object value) {
    return processInstanceVariablesEqual(singletonMap(name, value));
  }

  public Correlation processInstanceVariablesEqual(Map<String, ?> keys) {
    return adding("correlationKeys", keys);
  }

  public Correlation localVariableEquals(String name, Object value) {
    return localVariablesEqual(singletonMap(name, value));
  }

  public Correlation localVariablesEqual(Map<String, ?> keys) {
    return adding("localCorrelationKeys", keys);
  }

  public Correlation setVariable(String name, Object value) {
    return setVariables(singletonMap(name, value));
  }

  public Correlation setVariables(Map<String, ?> variables) {
    this.variables.putAll(Json.map(variables));
    return this;
  }

  public Correlation setVariableLocal(String name, Object value) {
    return setVariablesLocal(singletonMap(name, value));
  }

  public Correlation setVariablesLocal(Map<String, ?> variables) {
    return adding("processVariablesLocal", variables);
  }

  public void correlate() {
    correlateWithResult();
  }

  /** Every correlation is exclusive here. */
  public void correlateExclusively() {
    correlateWithResult();
  }

  public Object correlateWithResult() {
    return with("all", false).send().get(0);
  }

  public void correlateAll() {
    correlateAllWithResult();
  }

  public List<Object> correlateAllWithResult() {
    return with("all", true).send();
  }

  public Object correlateStartMessage() {
    return new Start(client)
        .messageName((String) request.get("messageName"))
        .businessKey((String) request.get("businessKey"))
        .tenantId((String) request.get("tenantId"))
        .variables(variables)
        .start();
  }

  private List<Object> send() {
    adding("processVariables", variables);
    try {
      String url = client.camunda("/message").toString();
      return client.records(RESULT, client.bridge.request("POST", url, request));
    } catch (ApiException refusal) {
      boolean isUnmatched = refusal.status() == 400 || refusal.status() == 409;
      throw isUnmatched ? client.failures.uncorrelated(refusal) : client.failures.of(refusal);
    }
  }

  private Correlation with(String field, Object value) {
    request.put(field, value);
    return this;
  }

  private Correlation adding(String field, Map<String, ?> variables) {
    Json.map(request.computeIfAbsent(field, same -> Json.object()))
        .putAll(client.encodeKeyed(variables));
    return this;
  }

  private static Object execution(Row result) {
    Object execution = result.field("execution");
    return execution == null ? null : result.client.record(Shapes.EXECUTION, execution);
  }

  private static Object instance(Row result) {
    Map<String, Object> it = Json.map(result.field("processInstance"));
    return it.isEmpty() ? null : Start.instance(result.client, it.get("id"), it.get("ended"));
  }
}
