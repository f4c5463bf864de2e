package agendum.services;

import agendum.bridge.Bridge;
import agendum.bridge.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Approval operations on any process, by the thread's authenticated user. Each is one command, and
 * a refusal is the vendor's exception. A comment may be null.
 */
public final class Approvals {
  /** As the target of a return, the step before. */
  public static final String PREVIOUS = "previous";

  /** As the target of a return, the starter. */
  public static final String STARTER = "starter";

  /** How a returned request goes on once it is resubmitted. */
  public enum Resubmission {
    /** It walks forward again. */
    REPLAY,
    /** It comes straight back, and the approvals stand. */
    CONTINUE
  }

  /** Where added signers stand to the holder of the task. */
  public enum Position {
    /** The holder waits for them, and their rejection is the holder's. */
    BEFORE,
    /** The holder waits for them, and then decides whatever they say. */
    ADVICE,
    /** The holder approves now, and it counts once they do. */
    AFTER,
    /** They get equal seats. */
    PARALLEL
  }

  private final Client client;
  private final String user;

  public Approvals(Bridge bridge) {
    this(new Client(bridge), null);
  }

  private Approvals(Client client, String user) {
    this.client = client;
    this.user = user;
  }

  /** The same operations by this user, whoever is authenticated. */
  public Approvals by(String user) {
    return new Approvals(client, Objects.requireNonNull(user, "user"));
  }

  public void approve(String task, String comment, Map<String, ?> variables) {
    onTask(task, "approve", comment, "variables", client.encode(variables));
  }

  public void reject(String task, String comment, Map<String, ?> variables) {
    onTask(task, "reject", comment, "variables", client.encode(variables));
  }

  /** The targets to which the user may return this task now. */
  public List<String> returnTargets(String task) {
    Map<String, Object> open = client.get(client.flowable("/runtime/tasks/{}", task));
    Url url = client.url("/instances/{}/offers", open.get("processInstanceId"));
    return Client.maps(client.as(actor(), () -> client.get(url)).get("items")).stream()
        .filter(
            offer ->
                offer.get("operation").equals("return") && offer.get("on").equals(open.get("id")))
        .flatMap(offer -> Json.list(offer.get("targets")).stream().map(String.class::cast))
        .collect(Collectors.toList());
  }

  /** The target is a step's id, {@link #PREVIOUS} or {@link #STARTER}. */
  public void returnTo(String task, String target, String comment) {
    returnTo(task, target, null, comment);
  }

  public void returnTo(String task, String target, Resubmission mode, String comment) {
    onTask(task, "return", comment, "to", target, "resubmission", Criteria.plain(mode));
  }

  public void resubmit(String task, String comment, Map<String, ?> variables) {
    onTask(task, "resubmit", comment, "variables", client.encode(variables));
  }

  public void addSigners(String task, Position position, String comment, String... users) {
    onTask(
        task,
        "addSign",
        comment,
        "position",
        Criteria.plain(position),
        "users",
        Arrays.asList(users));
  }

  /** Drops the unanswered seat that the user added for a signer at a step. */
  public void removeSigner(String instance, String step, String signer, String comment) {
    onInstance(instance, "removeSign", comment, "node", step, "users", Arrays.asList(signer));
  }

  public void transfer(String task, String successor, String comment) {
    onTask(task, "transfer", comment, "to", successor);
  }

  /** Takes back the user's latest answer. */
  public void withdraw(String instance, String comment) {
    onInstance(instance, "withdraw", comment);
  }

  /** The starter takes the request back as a draft. */
  public void recall(String instance, String comment) {
    onInstance(instance, "recall", comment);
  }

  /** The starter ends the request. */
  public void cancel(String instance, String comment) {
    onInstance(instance, "cancel", comment);
  }

  public void urge(String instance, String comment) {
    onInstance(instance, "urge", comment);
  }

  public void copy(String instance, String comment, String... users) {
    onInstance(instance, "copy", comment, "users", Arrays.asList(users));
  }

  private void onTask(String task, String operation, String comment, Object... more) {
    act(client.url("/tasks/{}/actions", task), operation, comment, more);
  }

  private void onInstance(String instance, String operation, String comment, Object... more) {
    act(client.url("/instances/{}/actions", instance), operation, comment, more);
  }

  private void act(Url url, String operation, String comment, Object[] more) {
    Map<String, Object> action = Json.object("operation", operation, "comment", comment);
    action.putAll(Json.object(more));
    client.as(actor(), () -> client.send("POST", url, action));
  }

  private String actor() {
    String actor = user != null ? user : client.bridge.user();
    if (actor == null) {
      throw client.failures.illegalArgument("an approval needs by(user) or an authenticated user");
    }
    return actor;
  }
}
