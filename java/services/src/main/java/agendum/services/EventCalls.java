package agendum.services;

import agendum.bridge.Json;
import java.util.Map;

/** The triggers, signals and messages of {@code RuntimeService}. */
abstract class EventCalls extends StartCalls {
  EventCalls(Client client) {
    super(client);
  }

  public void trigger(String execution) {
    trigger(execution, null);
  }

  public void trigger(String execution, Map<String, ?> variables) {
    trigger(execution, variables, null);
  }

  public void trigger(String execution, Map<String, ?> variables, Map<String, ?> transients) {
    Url url = client.url("/tokens/{}/trigger", Tokens.meant(client, execution));
    client.send("POST", url, client.data(variables, transients));
  }

  public void signal(String execution) {
    trigger(execution);
  }

  public void signal(String execution, Map<String, ?> variables) {
    trigger(execution, variables);
  }

  public void evaluateConditionalEvents(String instance) {
    evaluateConditionalEvents(instance, null);
  }

  public void evaluateConditionalEvents(String instance, Map<String, ?> variables) {
    Url url = client.url("/instances/{}/conditions", instance);
    client.post(url, "variables", client.encode(variables));
  }

  public void signalEventReceived(String name) {
    signalEventReceivedWithTenantId(name, null, null);
  }

  public void signalEventReceived(String name, Map<String, ?> variables) {
    signalEventReceivedWithTenantId(name, variables, null);
  }

  public void signalEventReceivedWithTenantId(String name, String tenant) {
    signalEventReceivedWithTenantId(name, null, tenant);
  }

  public void signalEventReceivedWithTenantId(
      String name, Map<String, ?> variables, String tenant) {
    client.post(
        client.url("/signals"),
        "name",
        name,
        "tenant",
        tenant,
        "variables",
        client.encode(variables));
  }

  public void signalEventReceived(String name, String execution) {
    signalEventReceived(name, execution, null);
  }

  public void signalEventReceived(String name, String execution, Map<String, ?> variables) {
    deliver("signal", name, execution, variables);
  }

  public void messageEventReceived(String name, String execution) {
    messageEventReceived(name, execution, null);
  }

  public void messageEventReceived(String name, String execution, Map<String, ?> variables) {
    deliver("message", name, execution, variables);
  }

  public Object createMessageCorrelation(String name) {
    return client.proxy(new Correlation(client, name), "runtime.MessageCorrelationBuilder");
  }

  public void correlateMessage(String name) {
    correlateMessage(name, null, null, null);
  }

  public void correlateMessage(String name, String businessKey) {
    correlateMessage(name, businessKey, null, null);
  }

  public void correlateMessage(String name, Map<String, ?> keys) {
    correlateMessage(name, null, keys, null);
  }

  public void correlateMessage(String name, String businessKey, Map<String, ?> variables) {
    correlateMessage(name, businessKey, null, variables);
  }

  public void correlateMessage(String name, Map<String, ?> keys, Map<String, ?> variables) {
    correlateMessage(name, null, keys, variables);
  }

  public void correlateMessage(
      String name, String businessKey, Map<String, ?> keys, Map<String, ?> variables) {
    new Correlation(client, name)
        .processInstanceBusinessKey(businessKey)
        .processInstanceVariablesEqual(keys)
        .setVariables(variables)
        .correlate();
  }

  private void deliver(String kind, String name, String execution, Map<String, ?> variables) {
    Map<String, Object> action = Json.object("action", kind + "EventReceived", kind + "Name", name);
    action.put("variables", client.encodeListed(variables));
    Url url = client.flowable("/runtime/executions/{}", Tokens.meant(client, execution));
    client.send("PUT", url, action);
  }
}
