package agendum.bridge;

import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** An execution or a task. The engine answers its methods, by their names. */
final class Scope implements ByName.Fallback {
  static final String EXECUTION = "$execution";
  static final String TASK = "$task";

  final Callback callback;
  final Object reference;

  private Scope(Callback callback, Object reference) {
    this.callback = callback;
    this.reference = reference;
  }

  static Object proxy(Callback callback, Object reference) {
    Bridge bridge = callback.bridge;
    boolean isTask = Json.map(reference).containsKey(TASK);
    return ByName.proxy(new Scope(callback, reference), isTask ? bridge.task : bridge.execution);
  }

  static Scope of(Object proxy) {
    return (Scope) ByName.target(proxy);
  }

  /** A property, as JSON. */
  Object read(String method) {
    return callback.ledger.read(reference, method, Collections.emptyList());
  }

  public Object getEventName() {
    return callback.eventName != null ? callback.eventName : read("getEventName");
  }

  /** Camunda has null for no tenant, and the others the empty text. */
  public Object getTenantId() {
    Object tenant = read("getTenantId");
    return tenant != null || callback.bridge.vendor().kind() == Vendor.Kind.CAMUNDA ? tenant : "";
  }

  public Object getProcessEngine() {
    Object engine = callback.bridge.engine();
    if (engine == null) {
      throw new UnsupportedOperationException("the engine's services need `agendum-services`");
    }
    return engine;
  }

  public Object getProcessEngineServices() {
    return getProcessEngine();
  }

  public Object getEngineServices() {
    return getProcessEngine();
  }

  public Object getBpmnModelInstance() {
    return model("getBpmnModelInstance");
  }

  public Object getBpmnModelElementInstance() {
    return Reflection.call(getBpmnModelInstance(), "getModelElementById", elementId());
  }

  public Object getCurrentFlowElement() {
    return Reflection.call(model("getBpmnModel"), "getFlowElement", elementId());
  }

  private Object elementId() {
    return Json.map(read("getCurrentFlowElement")).get("id");
  }

  private Object model(String getter) {
    Object definition = read("getProcessDefinitionId");
    Object repository = Reflection.call(getProcessEngine(), "getRepositoryService");
    return Reflection.call(repository, getter, definition);
  }

  @Override
  public Object otherwise(Object proxy, Method method, Object[] arguments) {
    callback.requireRunning();
    String name = method.getName();
    if (name.contains("Variable")) {
      return new ScopeVariables(this).call(method, arguments);
    }
    Values values = callback.bridge.values();
    List<Object> sent = new ArrayList<>();
    for (Object argument : arguments) {
      sent.add(values.encodeOrKeep(argument));
    }
    Object answer =
        name.startsWith("get") || name.startsWith("is")
            ? callback.ledger.read(reference, name, sent)
            : callback.ledger.change(reference, name, sent);
    if (answer == Ledger.UNKNOWN) {
      throw ByName.unsupported(method);
    }
    if (method.getReturnType() == Set.class) {
      return records(method, answer);
    }
    Object value = values.decode(answer, callback);
    return value == null ? null : Coercion.to(method.getReturnType(), value);
  }

  /** Such as a task's candidates. */
  private static Set<Object> records(Method method, Object answer) {
    ParameterizedType set = (ParameterizedType) method.getGenericReturnType();
    Set<Object> records = new LinkedHashSet<>();
    for (Object record : Json.list(answer)) {
      records.add(Properties.proxy(Json.map(record), (Class<?>) set.getActualTypeArguments()[0]));
    }
    return records;
  }

  @Override
  public String toString() {
    return (Json.map(reference).containsKey(TASK) ? "Task[" : "Execution[") + read("getId") + "]";
  }
}
