package agendum.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** The engine's events, as Activiti's and Flowable's listeners take them. */
final class Events {
  private static final Object[] NONE = {};

  private final Callback callback;
  private final Vendor vendor;
  private final Map<String, Object> event;
  private final String type;
  private final String prefix;
  private final List<String> kinds = new ArrayList<>();
  private final Map<String, Object> properties = Json.object();

  private Events(Callback callback) {
    this.callback = callback;
    vendor = callback.bridge.vendor();
    event = Json.map(callback.call.get("event"));
    type = (String) event.get("type");
    prefix = vendor.kind() == Vendor.Kind.FLOWABLE ? "Flowable" : "Activiti";
  }

  /** Those that a listener says it wants; none for all. */
  static Collection<?> typesOf(Object listener) {
    if (has(listener, "getOnTransaction")
        && (Boolean) Reflection.call(listener, "isFireOnTransactionLifecycleEvent")) {
      throw new UnsupportedOperationException(
          "Agendum does not support isFireOnTransactionLifecycleEvent() of " + listener.getClass());
    }
    Object types = has(listener, "getTypes") ? Reflection.call(listener, "getTypes") : null;
    return types instanceof Collection ? (Collection<?>) types : Collections.emptyList();
  }

  private static boolean has(Object listener, String method) {
    return Overloads.choose(listener.getClass(), method, NONE) != null;
  }

  static void tell(Object listener, Callback callback) {
    Object event = new Events(callback).make();
    try {
      if (event != null) {
        Reflection.call(listener, "onEvent", event);
      }
    } catch (RuntimeException failure) {
      if ((Boolean) Reflection.call(listener, "isFailOnException")) {
        throw failure;
      }
      LoggerFactory.getLogger(Bridge.class).warn("An event listener failed", failure);
    }
  }

  /** Null if the vendor has no such type of event. */
  private Object make() {
    Class<?> types =
        vendor.type("delegate.event.FlowableEngineEventType", "delegate.event.ActivitiEventType");
    Object constant =
        Arrays.stream(types.getEnumConstants())
            .filter(it -> ((Enum<?>) it).name().equals(type))
            .findFirst()
            .orElse(null);
    // These carry records of the vendor's history tables.
    if (constant == null || type.startsWith("HISTORIC_")) {
      return null;
    }
    describe();
    properties.put("type", constant);
    String[] names = kinds.stream().map(this::nameOf).toArray(String[]::new);
    return Properties.proxy(properties, vendor.interfaces(names));
  }

  private String nameOf(String kind) {
    boolean isApart = kind.equals("Variable") && vendor.kind() == Vendor.Kind.FLOWABLE;
    return (isApart ? "variable.api.event." : "delegate.event.") + prefix + kind + "Event";
  }

  private void describe() {
    Scope execution = Scope.of(callback.execution());
    Object name = event.get("name");
    kinds.addAll(Arrays.asList("", "Engine", "ProcessEngine"));
    properties.putAll(ids(execution));
    put("execution", callback::execution);
    put("engineServices", execution::getProcessEngine);
    if (type.startsWith("VARIABLE_")) {
      kinds.add("Variable");
      Scope owner = Scope.of(callback.innermost());
      properties.put("variableName", name);
      put("variableValue", () -> new ScopeVariables(owner).get("Variable", (String) name));
    } else if (type.equals("SEQUENCEFLOW_TAKEN")) {
      kinds.add("SequenceFlowTaken");
      put("id", () -> execution.read("getCurrentTransitionId"));
      put("sourceActivityId", () -> execution.read("getSourceActivityId"));
      put("sourceActivityName", () -> execution.read("getSourceActivityName"));
      put("targetActivityId", () -> execution.read("getTargetActivityId"));
      put("targetActivityName", () -> execution.read("getTargetActivityName"));
    } else if (type.contains("ACTIVITY_")) {
      kinds.add("Activity");
      put("activityId", () -> execution.read("getCurrentActivityId"));
      put("activityName", () -> execution.read("getCurrentActivityName"));
      put("activityType", () -> execution.read("getCurrentActivityType"));
      kindIf("MULTI_INSTANCE", "MultiInstanceActivity");
      kindIf("ACTIVITY_SIGNAL", "Signal");
      kindIf("ACTIVITY_MESSAGE", "Message");
      kindIf("ACTIVITY_CANCELLED", "ActivityCancelled");
      properties.putAll(Json.object("signalName", name, "messageName", name));
    } else {
      kinds.addAll(Arrays.asList("Entity", "EngineEntity"));
      kindIf("PROCESS_STARTED", "ProcessStarted");
      kindIf("PROCESS_CANCELLED", "Cancelled");
      kindIf("TASK_COMPLETED", "EntityWithVariables");
      put("entity", () -> entity(execution));
      put("variables", () -> new ScopeVariables(execution).all("Variables"));
    }
  }

  private Map<String, Object> ids(Scope execution) {
    Object task = callback.task();
    return Json.object(
        "executionId", (Supplier<?>) () -> execution.read("getId"),
        "processInstanceId", (Supplier<?>) () -> execution.read("getProcessInstanceId"),
        "processDefinitionId", (Supplier<?>) () -> execution.read("getProcessDefinitionId"),
        "taskId", (Supplier<?>) () -> task == null ? null : Scope.of(task).read("getId"),
        "tenantId", callback.tenant());
  }

  /** Of a job, a link or a comment, only the ids are known. */
  private Object entity(Scope execution) {
    Map<String, Object> ids = ids(execution);
    switch ((String) event.get("entity")) {
      case "job":
        ids.put("id", event.get("subject"));
        return Properties.proxy(ids, vendor.type("job.api.Job", "runtime.Job"));
      case "identity-link":
        return Properties.proxy(
            ids, vendor.type("identitylink.api.IdentityLink", "task.IdentityLink"));
      case "comment":
        return Properties.proxy(ids, vendor.type("task.Comment"));
      default:
        return callback.innermost();
    }
  }

  private void kindIf(String typePrefix, String kind) {
    if (type.startsWith(typePrefix)) {
      kinds.add(kind);
    }
  }

  private void put(String property, Supplier<?> value) {
    properties.put(property, value);
  }
}
