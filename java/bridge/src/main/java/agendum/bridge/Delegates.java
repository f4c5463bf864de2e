package agendum.bridge;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Runs the classes and beans that a file names as service tasks and listeners. */
final class Delegates {
  private final Vendor vendor;
  private final Fields fields;
  private final Map<String, Constructor<?>> constructors = new ConcurrentHashMap<>();
  private final Method execute;
  private final Method hearOfExecution;
  private final Method hearOfTask;

  Delegates(Vendor vendor) {
    this.vendor = vendor;
    fields = new Fields(vendor);
    execute = only(vendor.type("delegate.JavaDelegate"), "execute");
    hearOfExecution = only(vendor.type("delegate.ExecutionListener"), "notify");
    hearOfTask = only(vendor.type("delegate.TaskListener"), "notify");
  }

  void run(Callback callback) throws ReflectiveOperationException {
    Object target = callback.call.get("target");
    Object code =
        target == null
            ? instantiate((String) callback.call.get("name"))
            : callback.bridge.values().decode(target, callback);
    fields.inject(code, callback, target == null);
    String duty = (String) callback.call.get("duty");
    if (callback.call.containsKey("site")) {
      runOutsideTheCommand(code, callback);
    } else if (duty.equals("listener")) {
      notify(code, callback, callback.call.containsKey("task"));
    } else if (duty.equals("event")) {
      Events.tell(code, callback);
    } else if (duty.equals("task")) {
      call(execute, code, callback.execution());
    } else {
      map(code, callback, duty.equals("input"));
    }
  }

  void notify(Object listener, Callback callback, boolean ofTask) {
    if (ofTask) {
      call(hearOfTask, listener, callback.task());
    } else {
      boolean isListener = hearOfExecution.getDeclaringClass().isInstance(listener);
      boolean isDelegate = !isListener && execute.getDeclaringClass().isInstance(listener);
      call(isDelegate ? execute : hearOfExecution, listener, callback.execution());
    }
  }

  private void call(Method method, Object code, Object scope) {
    if (!method.getDeclaringClass().isInstance(code)) {
      String wanted = method.getDeclaringClass().getName();
      throw vendor.exception(code.getClass().getName() + " does not implement " + wanted, null);
    }
    Reflection.invoke(method, code, scope);
  }

  /** What a call activity passes and gets back are its transient variables during this call. */
  private static void map(Object mapping, Callback callback, boolean isInput) {
    Object execution = callback.execution();
    Scope scope = Scope.of(execution);
    if (isInput) {
      Map<String, Object> passed = callback.bridge.values().variableMap(new LinkedHashMap<>());
      Reflection.call(mapping, "mapInputVariables", execution, passed);
      passed.forEach(
          (name, value) -> callback.ledger.set(scope.reference, "TransientVariable", name, value));
    } else {
      Object called =
          ByName.proxy(new Called(new ScopeVariables(scope)), callback.bridge.execution);
      Reflection.call(mapping, "mapOutputVariables", execution, called);
    }
  }

  /** A called instance that has ended. */
  private static final class Called {
    private final ScopeVariables variables;

    Called(ScopeVariables variables) {
      this.variables = variables;
    }

    public Object getVariable(String name) {
      return variables.get("TransientVariable", name);
    }

    public boolean hasVariable(String name) {
      return variables.has("TransientVariable", name);
    }

    public Map<String, Object> getVariables() {
      return variables.all("TransientVariables");
    }
  }

  /** A listener with an {@code onTransaction}. It gets no element and no custom properties. */
  private static void runOutsideTheCommand(Object listener, Callback callback) {
    Map<String, Object> site = Json.map(callback.call.get("site"));
    Object variables = callback.bridge.values().decodeAll(callback.call.get("variables"));
    Reflection.call(
        listener, "notify", site.get("instance"), site.get("token"), null, variables, null);
  }

  private Object instantiate(String name) throws ReflectiveOperationException {
    try {
      return constructors.computeIfAbsent(name, this::constructor).newInstance();
    } catch (InvocationTargetException thrown) {
      throw Reflection.<RuntimeException>unchecked(thrown.getCause());
    }
  }

  private Constructor<?> constructor(String name) {
    Optional<Class<?>> type = Reflection.find(name, vendor.loader());
    try {
      Constructor<?> constructor =
          type.orElseThrow(() -> new ClassNotFoundException(name)).getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor;
    } catch (ReflectiveOperationException unusable) {
      throw vendor.exception("couldn't instantiate class " + name + ": " + unusable, unusable);
    }
  }

  private static Method only(Class<?> type, String name) {
    return Arrays.stream(type.getMethods())
        .filter(method -> method.getName().equals(name) && method.getParameterCount() == 1)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(type + " has no method " + name));
  }
}
