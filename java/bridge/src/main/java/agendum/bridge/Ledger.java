package agendum.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What one call knows of its instance, and what it has done that the server has yet to hear. */
final class Ledger {
  /** The answer for a method that the engine lacks. */
  static final Object UNKNOWN = new Object();

  private final Callback callback;

  /** Answers in JSON, by object, method and arguments. */
  private final Map<List<Object>, Object> known = new HashMap<>();

  private final List<Lent> lent = new ArrayList<>();
  private List<Object> deeds = new ArrayList<>();

  /** A variable's object, which the code may change in place. */
  private static final class Lent {
    Object scope;
    String name;
    Object object;

    /** As the server has it. */
    Object stored;

    /** As it encodes while it is unchanged, which need not be the same bytes. */
    Object unchanged;
  }

  Ledger(Callback callback) {
    this.callback = callback;
  }

  void learn(List<Object> answers) {
    for (Object answer : answers) {
      known.put(Json.list(Json.list(answer).get(0)), Json.list(answer).get(1));
    }
  }

  synchronized void forget() {
    known.clear();
  }

  /** Calls a method that changes nothing. Arguments and result are JSON. */
  synchronized Object read(Object scope, String method, List<Object> arguments) {
    List<Object> invocation = Arrays.asList(scope, method, arguments);
    if (!known.containsKey(invocation)) {
      Object answer = callback.ask("invoke", invocation, takeDeeds());
      known.put(invocation, answer);
    }
    return known.get(invocation);
  }

  /** Calls a method that may change anything. */
  synchronized Object change(Object scope, String method, List<Object> arguments) {
    forget();
    return callback.ask("invoke", Arrays.asList(scope, method, arguments), takeDeeds());
  }

  synchronized Object field(String name) {
    List<Object> done = settle();
    forget();
    return callback.ask("field", name, done);
  }

  /** The same object each time, for as long as the variable keeps its value. */
  synchronized Object lend(Object scope, String name, Object stored) {
    for (Lent one : lent) {
      if (one.name.equals(name) && Objects.equals(one.stored, stored)) {
        return one.object;
      }
    }
    lent.removeIf(one -> one.name.equals(name) && one.scope.equals(scope));
    Object object = callback.bridge.values().decode(stored);
    if (Values.isMutable(object)) {
      track(scope, name, object, stored, callback.bridge.values().encodeOrKeep(object));
    }
    return object;
  }

  /** {@code noun} is such as {@code VariableLocal}. */
  synchronized void set(Object scope, String noun, String name, Object object) {
    Values values = callback.bridge.values();
    Object stored =
        noun.startsWith("Transient") ? values.encodeOrKeep(object) : values.encode(object);
    write(scope, "set" + noun, Arrays.asList(name, stored));
    known.put(Arrays.asList(scope, "get" + noun, Collections.singletonList(name)), stored);
    Object plain = values.unwrap(object);
    if (Values.isMutable(plain)) {
      track(scope, name, plain, stored, stored);
    }
  }

  synchronized void remove(Object scope, String noun, String name) {
    write(scope, "remove" + noun, Collections.singletonList(name));
  }

  /** All that is to be told, with the objects that have changed in place. */
  synchronized List<Object> settle() {
    for (Lent one : lent) {
      Object now = callback.bridge.values().encodeOrKeep(one.object);
      if (!now.equals(one.unchanged)) {
        one.stored = one.unchanged = now;
        deeds.add(
            isOwn(one.scope)
                ? Json.object("keep", Arrays.asList(one.name, now))
                : invocation(one.scope, "setVariable", Arrays.asList(one.name, now)));
        forgetAbout(one.name);
      }
    }
    return takeDeeds();
  }

  private boolean isOwn(Object scope) {
    return callback.call.get("execution").equals(Json.map(scope).get(Scope.EXECUTION))
        || Json.map(scope).containsValue(callback.call.get("task"));
  }

  private void write(Object scope, String method, List<Object> arguments) {
    Object name = arguments.get(0);
    deeds.add(invocation(scope, method, arguments));
    lent.removeIf(one -> one.name.equals(name));
    forgetAbout(name);
  }

  private void forgetAbout(Object name) {
    known
        .keySet()
        .removeIf(
            asked -> {
              List<Object> arguments = Json.list(asked.get(2));
              return ((String) asked.get(1)).contains("Variable")
                  && (arguments.isEmpty() || name.equals(arguments.get(0)));
            });
  }

  private void track(Object scope, String name, Object object, Object stored, Object unchanged) {
    Lent one = new Lent();
    one.scope = scope;
    one.name = name;
    one.object = object;
    one.stored = stored;
    one.unchanged = unchanged;
    lent.add(one);
  }

  private static Object invocation(Object scope, String method, List<Object> arguments) {
    return Json.object("invoke", Arrays.asList(scope, method, arguments));
  }

  private List<Object> takeDeeds() {
    List<Object> taken = deeds;
    deeds = new ArrayList<>();
    return taken;
  }
}
