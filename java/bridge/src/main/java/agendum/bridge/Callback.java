package agendum.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One call of the application's code, for which a command on the server waits. */
public final class Callback {
  private static final Logger LOG = LoggerFactory.getLogger(Bridge.class);
  private static final ThreadLocal<Callback> CURRENT = new ThreadLocal<>();

  final Bridge bridge;
  final Map<String, Object> call;
  final Ledger ledger = new Ledger(this);

  /** Gets the result, and all else that goes back. */
  final Map<String, Object> ending = Json.object();

  private final Link link;
  private final Map<Object, Object> scopes = new HashMap<>();
  private int requests;
  private volatile boolean isOver;

  /** Takes the place of the engine's for a listener that hears of all processes. */
  String eventName;

  Callback(Bridge bridge, Link link, Map<String, Object> call) {
    this.bridge = bridge;
    this.link = link;
    this.call = call;
    ledger.learn(Json.list(call.get("known")));
  }

  /** The one that this thread is running, or null. */
  public static Callback current() {
    return CURRENT.get();
  }

  static Callback current(Bridge bridge) {
    Callback current = CURRENT.get();
    return current != null && current.bridge == bridge ? current : null;
  }

  /** Whom the command is for, or null. */
  public String user() {
    return (String) call.get("actor");
  }

  /** Of the instance, or null. */
  public String tenant() {
    return (String) call.get("tenant");
  }

  /** The same whenever this call is retried, and different for every other. */
  public String idempotencyKey() {
    return (String) call.get("key");
  }

  /** On a thread of the bridge's own, where nobody else hears of a failure. */
  void runAside() {
    bridge.setUser(user());
    Thrown thrown = run();
    if (thrown != null && !thrown.isForTheModel()) {
      LOG.warn("{} failed", describe(), thrown.throwable());
    }
  }

  /** Runs the code and answers the server. Returns what the code threw, or null. */
  Thrown run() {
    Callback outer = CURRENT.get();
    String outerUser = bridge.user();
    String outerTenant = bridge.tenant();
    Throwable failure = null;
    CURRENT.set(this);
    try {
      bridge.setTenant(tenant());
      bridge.around.run(this, this::dispatch);
    } catch (Throwable thrown) {
      failure = thrown;
    }
    try {
      ending.put("deeds", ledger.settle());
    } catch (RuntimeException | StackOverflowError unstorable) {
      // Without its deeds the call must not be taken for an error that the model handles.
      failure = failure == null || thrown(failure).isForTheModel() ? unstorable : failure;
    }
    CURRENT.set(outer);
    bridge.setUser(outerUser);
    bridge.setTenant(outerTenant);
    return finish(failure);
  }

  void refuse(String reason) {
    ending.put("error", Json.object("message", reason));
    finish(null);
  }

  private Thrown finish(Throwable failure) {
    Thrown thrown = failure == null ? null : thrown(failure);
    if (thrown != null) {
      ending.put("error", thrown.toJson());
    }
    isOver = true;
    link.tell(Json.object("call", call.get("call"), "done", ending));
    return thrown;
  }

  private Thrown thrown(Throwable failure) {
    // Only Flowable lets a task listener's exception pass as it is.
    boolean wrapsIt = call.containsKey("task") && bridge.vendor().kind() != Vendor.Kind.FLOWABLE;
    boolean isWrapped = wrapsIt || call.containsKey("method") || call.containsKey("source");
    return new Thrown(failure, isWrapped ? describe() : null, bridge.vendor());
  }

  private String describe() {
    if (call.containsKey("method")) {
      return "The call of `" + call.get("method") + "` in an expression";
    }
    return call.containsKey("source") ? "The script" : "" + call.getOrDefault("name", "A listener");
  }

  private void dispatch() throws Exception {
    switch ((String) call.get("kind")) {
      case "delegate":
        bridge.delegates.run(this);
        break;
      case "method":
        Methods.run(this);
        break;
      case "script":
        bridge.scripts.run(this);
        break;
      default:
        bridge.listeners.run(this);
    }
  }

  /** The vendor's {@code DelegateExecution}. */
  Object execution() {
    return scope(Scope.EXECUTION, call.get("execution"));
  }

  /** The vendor's {@code DelegateTask}, or null. */
  Object task() {
    return scope(Scope.TASK, call.get("task"));
  }

  /** The task if there is one, or else the execution. */
  Object innermost() {
    return call.containsKey("task") ? task() : execution();
  }

  synchronized Object scope(String marker, Object number) {
    return number == null
        ? null
        : scopes.computeIfAbsent(
            Collections.singletonMap(marker, number), reference -> Scope.proxy(this, reference));
  }

  /** The answer's value, or {@link Ledger#UNKNOWN}. */
  Object ask(String kind, Object question, List<Object> deeds) {
    Caller caller = new Caller(bridge);
    Map<String, Object> message = Json.object("ask", Json.object(kind, question, "deeds", deeds));
    Map<String, Object> reply = exchange(message, caller);
    if (reply == null) {
      throw bridge.vendor().exception("The connection to the engine has ended", null);
    }
    String error = (String) reply.get("error");
    if (error != null) {
      caller.rethrowIfTold(error);
      throw bridge.vendor().exception(error, null);
    }
    return reply.containsKey("unknown") ? Ledger.UNKNOWN : reply.get("value");
  }

  /** A request from within sees all that the code has done, and may change anything. */
  Map<String, Object> request(Map<String, Object> message, Caller caller) {
    List<Object> deeds = new ArrayList<>(ledger.settle());
    if (!deeds.isEmpty()) {
      ask("field", null, deeds);
    }
    ledger.forget();
    return exchange(message, caller);
  }

  /** Keeps a retry of this call from repeating what it did to other instances. */
  String key(Map<String, Object> request) {
    UUID digest = UUID.nameUUIDFromBytes(Json.print(request).getBytes(UTF_8));
    return idempotencyKey() + "-" + requests++ + "-" + digest;
  }

  void requireRunning() {
    if (isOver) {
      throw new IllegalStateException("an execution or a task is used after its call has ended");
    }
  }

  private Map<String, Object> exchange(Map<String, Object> message, Caller caller) {
    requireRunning();
    message.put("call", call.get("call"));
    return caller.exchange(link, message);
  }
}
