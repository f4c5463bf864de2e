package agendum.services;

import static java.util.Collections.singleton;
import static java.util.Collections.singletonMap;

import agendum.bridge.Json;
import java.util.Collection;
import java.util.Map;

/** The methods for variables, which {@code RuntimeService} and {@code TaskService} have alike. */
abstract class VariableCalls {
  final Client client;
  private final String path;

  /** The owners are {@code tokens} or {@code tasks}. */
  VariableCalls(Client client, String owners) {
    this.client = client;
    path = "/" + owners + "/{}/variables";
  }

  public Map<String, Object> getVariables(String id) {
    return getVariables(id, null);
  }

  public Map<String, Object> getVariables(String id, Collection<String> names) {
    return decoded(read(id, false, names));
  }

  public Map<String, Object> getVariablesLocal(String id) {
    return getVariablesLocal(id, null);
  }

  public Map<String, Object> getVariablesLocal(String id, Collection<String> names) {
    return decoded(read(id, true, names));
  }

  public Object getVariable(String id, String name) {
    return getVariables(id, singleton(name)).get(name);
  }

  public Object getVariable(String id, String name, Class<?> type) {
    return type.cast(getVariable(id, name));
  }

  public Object getVariableLocal(String id, String name) {
    return getVariablesLocal(id, singleton(name)).get(name);
  }

  public Object getVariableLocal(String id, String name, Class<?> type) {
    return type.cast(getVariableLocal(id, name));
  }

  public boolean hasVariable(String id, String name) {
    return read(id, false, null).containsKey(name);
  }

  public boolean hasVariableLocal(String id, String name) {
    return read(id, true, null).containsKey(name);
  }

  public Object getVariablesTyped(String id) {
    return getVariables(id);
  }

  public Object getVariablesLocalTyped(String id) {
    return getVariablesLocal(id);
  }

  public Object getVariableTyped(String id, String name) {
    return typed(getVariables(id, singleton(name)));
  }

  public Object getVariableLocalTyped(String id, String name) {
    return typed(getVariablesLocal(id, singleton(name)));
  }

  public void setVariable(String id, String name, Object value) {
    setVariables(id, singletonMap(name, value));
  }

  public void setVariableLocal(String id, String name, Object value) {
    setVariablesLocal(id, singletonMap(name, value));
  }

  public void setVariables(String id, Map<String, ?> variables) {
    change(id, "set", client.encode(variables), false);
  }

  public void setVariablesLocal(String id, Map<String, ?> variables) {
    change(id, "set", client.encode(variables), true);
  }

  public void removeVariable(String id, String name) {
    removeVariables(id, singleton(name));
  }

  public void removeVariableLocal(String id, String name) {
    removeVariablesLocal(id, singleton(name));
  }

  public void removeVariables(String id, Collection<String> names) {
    change(id, "remove", names, false);
  }

  public void removeVariablesLocal(String id, Collection<String> names) {
    change(id, "remove", names, true);
  }

  /** Only those that are asked for are turned into objects, so that no other can fail the call. */
  private Map<String, Object> read(String id, boolean isLocal, Collection<String> names) {
    Map<String, Object> all = client.get(client.url(path, id).with("local", isLocal ? true : null));
    if (names != null && !names.isEmpty()) {
      all.keySet().retainAll(names);
    }
    return all;
  }

  private Map<String, Object> decoded(Map<String, Object> variables) {
    return client.bridge.values().variableMap(client.bridge.values().decodeAll(variables));
  }

  private Object typed(Map<String, Object> oneOrNone) {
    return oneOrNone.isEmpty()
        ? null
        : client.bridge.values().typed(oneOrNone.values().iterator().next());
  }

  private void change(String id, String how, Object what, boolean isLocal) {
    client.send("PATCH", client.url(path, id), Json.object(how, what, "local", isLocal));
  }
}
