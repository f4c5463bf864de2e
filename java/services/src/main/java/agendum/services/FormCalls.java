package agendum.services;

import static java.nio.charset.StandardCharsets.UTF_8;

import agendum.bridge.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** {@code FormService}. */
final class FormCalls {
  private final Client client;

  FormCalls(Client client) {
    this.client = client;
  }

  public Object getStartFormData(String definition) {
    return client.record(Forms.START, data("processDefinitionId", definition));
  }

  public Object getTaskFormData(String task) {
    return client.record(Forms.TASK, data("taskId", task));
  }

  public Object getStartFormKey(String definition) {
    return data("processDefinitionId", definition).get("formKey");
  }

  public String getTaskFormKey(String definition, String node) {
    return Models.formKey(client, definition, node);
  }

  public String getRenderedStartForm(String definition) {
    Url page = client.url("/definitions/{}/form/page", client.definitions.number(definition));
    return getStartFormKey(definition) == null ? null : new String(client.download(page), UTF_8);
  }

  public String getRenderedTaskForm(String task) {
    Url page = client.url("/tasks/{}/form/page", task);
    return data("taskId", task).get("formKey") == null
        ? null
        : new String(client.download(page), UTF_8);
  }

  public Object submitStartFormData(String definition, Map<String, String> values) {
    return submitStartFormData(definition, null, values);
  }

  public Object submitStartFormData(
      String definition, String businessKey, Map<String, String> values) {
    Start start = new Start(client).processDefinitionId(definition).businessKey(businessKey);
    return start.with("form", given(values)).start();
  }

  public void submitTaskFormData(String task, Map<String, String> values) {
    client.post(client.url("/tasks/{}/complete", task), "form", given(values));
  }

  public void saveFormData(String task, Map<String, String> values) {
    client.post(client.url("/tasks/{}/save", task), "form", given(values));
  }

  public Object submitStartForm(String definition, Map<String, ?> values) {
    return submitStartForm(definition, null, values);
  }

  public Object submitStartForm(String definition, String businessKey, Map<String, ?> values) {
    Url url = client.camunda("/process-definition/{}/submit-form", definition);
    Map<String, Object> started =
        Json.map(
            client.post(url, "businessKey", businessKey, "variables", client.encodeKeyed(values)));
    return Start.instance(client, started.get("id"), started.get("ended"));
  }

  public void submitTaskForm(String task, Map<String, ?> values) {
    client.post(
        client.camunda("/task/{}/submit-form", task), "variables", client.encodeKeyed(values));
  }

  public Object getStartFormVariables(String definition) {
    return client
        .bridge
        .values()
        .variableMap(Forms.values(data("processDefinitionId", definition)));
  }

  public Object getTaskFormVariables(String task) {
    Map<String, Object> values = Forms.values(data("taskId", task));
    values.putAll(new TaskCalls(client).getVariables(task));
    return client.bridge.values().variableMap(values);
  }

  private Map<String, Object> data(String owner, String id) {
    return client.get(client.flowable("/form/form-data").with(owner, id));
  }

  /** A field that is null counts as left out. */
  private static Map<String, Object> given(Map<String, String> values) {
    Map<String, Object> given = new LinkedHashMap<>(Json.map(values));
    given.values().removeIf(Objects::isNull);
    return given;
  }
}
