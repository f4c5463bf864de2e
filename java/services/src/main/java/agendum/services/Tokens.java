package agendum.services;

import agendum.bridge.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Where an execution stands, for the engines in which an instance can be its own only path. */
final class Tokens {
  private Tokens() {}

  /** The innermost tokens at or below an execution. */
  static List<Map<String, Object>> innermost(Client client, String execution) {
    Map<String, Object> top = client.get(client.flowable("/runtime/executions/{}", execution));
    Object instance = top.get("processInstanceId");
    List<Map<String, Object>> tokens =
        Client.maps(client.get(client.url("/instances/{}/tokens", instance)).get("items"));
    Set<Object> inside = new HashSet<>();
    inside.add(top.get("id"));
    tokens.removeIf(it -> !instance.equals(it.get("instance")) || it.get("ended").equals(true));
    // A parent comes before its children.
    tokens.stream()
        .filter(it -> inside.contains(it.get("parent")))
        .forEach(it -> inside.add(it.get("id")));
    tokens.forEach(it -> inside.remove(it.get("parent")));
    return tokens.stream().filter(it -> inside.contains(it.get("id"))).collect(Collectors.toList());
  }

  /** The token that the application means by an execution's id. */
  static String meant(Client client, String execution) {
    if (!client.flavour.foldsExecutions()) {
      return execution;
    }
    List<Map<String, Object>> tokens = innermost(client, execution);
    return tokens.size() == 1 ? (String) tokens.get(0).get("id") : execution;
  }

  /** The node of an instance's only path. Null if it has none or several. */
  static Object soleNode(Client client, String instance) {
    if (!client.flavour.foldsExecutions()) {
      return null;
    }
    Object reply =
        client.sendIfThere("GET", client.url("/instances/{}/tokens", instance)).orElse(null);
    List<Map<String, Object>> paths = Client.maps(Json.map(reply).get("items"));
    paths.removeIf(it -> !instance.equals(it.get("parent")));
    return paths.size() == 1 ? paths.get(0).get("node") : null;
  }
}
