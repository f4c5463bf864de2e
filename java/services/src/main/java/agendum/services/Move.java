package agendum.services;

import static java.util.Collections.singletonList;
import static java.util.Collections.singletonMap;

import agendum.bridge.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Flowable's {@code ChangeActivityStateBuilder}, and Camunda's modification of an instance. */
final class Move {
  private final Client client;
  private final List<String> from = new ArrayList<>();
  private final List<String> tokens = new ArrayList<>();
  private final List<String> to = new ArrayList<>();
  private final Map<String, Object> variables = new LinkedHashMap<>();
  private String instance;
  private String annotation;

  Move(Client client) {
    this.client = client;
  }

  public Move processInstanceId(String id) {
    instance = id;
    return this;
  }

  public Move moveActivityIdTo(String source, String target) {
    return cancelAllForActivity(source).startBeforeActivity(target);
  }

  public Move moveActivityIdsToSingleActivityId(List<String> sources, String target) {
    from.addAll(sources);
    return startBeforeActivity(target);
  }

  public Move moveSingleActivityIdToActivityIds(String source, List<String> targets) {
    to.addAll(targets);
    return cancelAllForActivity(source);
  }

  public Move moveExecutionToActivityId(String execution, String target) {
    return moveExecutionsToSingleActivityId(singletonList(execution), target);
  }

  public Move moveExecutionsToSingleActivityId(List<String> executions, String target) {
    tokens.addAll(executions);
    return startBeforeActivity(target);
  }

  public Move moveSingleExecutionToActivityIds(String execution, List<String> targets) {
    tokens.add(execution);
    to.addAll(targets);
    return this;
  }

  public Move cancelAllForActivity(String node) {
    from.add(node);
    return this;
  }

  public Move startBeforeActivity(String node) {
    to.add(node);
    return this;
  }

  public Move processVariable(String name, Object value) {
    return processVariables(singletonMap(name, value));
  }

  public Move processVariables(Map<String, ?> more) {
    variables.putAll(Json.map(more));
    return this;
  }

  public Move setVariable(String name, Object value) {
    return processVariable(name, value);
  }

  public Move setVariables(Map<String, ?> more) {
    return processVariables(more);
  }

  public Move setAnnotation(String text) {
    annotation = text;
    return this;
  }

  public void changeState() {
    Map<String, Object> repair =
        Json.object("action", "move", "from", from, "tokens", tokens, "to", to);
    repair.put("variables", client.encode(variables));
    // Flowable's applications know such a task in history by these words.
    repair.put(
        "reason", annotation != null ? annotation : "Change activity to " + String.join(",", to));
    String target = instance != null || tokens.isEmpty() ? instance : tokens.get(0);
    client.send("POST", client.url("/repairs/{}", target), repair);
  }

  public void execute() {
    changeState();
  }
}
