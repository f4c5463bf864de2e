package agendum.bridge;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code getVariable} and its many kin. */
final class ScopeVariables {
  private static final Pattern NAME =
      Pattern.compile(
          "(get|set|has|remove)(Transient|Process|Task|TaskLocal)?Variable(s|Names)?(Local)?(Typed)?");
  private static final Map<String, Name> NAMES = new ConcurrentHashMap<>();

  private final Scope scope;
  private final Ledger ledger;
  private final Values values;

  /** A method's name, taken apart. */
  private static final class Name {
    /** Such as {@code get} or {@code gets}; empty if it is none of these methods. */
    String action = "";

    String one;
    String all;
    boolean isTyped;

    Name(String method) {
      Matcher parts = NAME.matcher(method);
      if (parts.matches()) {
        String kind = "Transient".equals(parts.group(2)) ? "TransientVariable" : "Variable";
        String place = parts.group(4) != null || "TaskLocal".equals(parts.group(2)) ? "Local" : "";
        action = parts.group(1) + (parts.group(3) == null ? "" : parts.group(3));
        one = kind + place;
        all = kind + "s" + place;
        isTyped = parts.group(5) != null;
      }
    }
  }

  ScopeVariables(Scope scope) {
    this.scope = scope;
    ledger = scope.callback.ledger;
    values = scope.callback.bridge.values();
  }

  Object call(Method method, Object[] arguments) {
    Name name = NAMES.computeIfAbsent(method.getName(), Name::new);
    Object first = arguments.length == 0 ? null : arguments[0];
    switch (name.action) {
      case "get":
        Object value = get(name.one, (String) first);
        if (arguments.length == 2 && arguments[1] instanceof Class) {
          return ((Class<?>) arguments[1]).cast(value);
        }
        return name.isTyped && has(name.one, (String) first) ? values.typed(value) : value;
      case "gets":
        Map<String, Object> found = first instanceof Collection ? some(name, first) : all(name.all);
        return name.isTyped ? values.variableMap(found) : found;
      case "getNames":
        return new LinkedHashSet<>(Json.list(scope.read(method.getName())));
      case "has":
        return has(name.one, (String) first);
      case "hass":
        return scope.read("has" + name.all);
      case "set":
        // Camunda's third argument names the scope.
        if (arguments.length == 3 && arguments[2] instanceof String) {
          break;
        }
        set(name.one, (String) first, arguments[1]);
        return null;
      case "sets":
        Json.map(first).forEach((variable, given) -> set(name.one, variable, given));
        return null;
      case "remove":
        ledger.remove(scope.reference, name.one, (String) first);
        return null;
      case "removes":
        Collection<?> names =
            arguments.length == 0 ? stored(name.all).keySet() : (Collection<?>) first;
        new ArrayList<>(names).forEach(it -> ledger.remove(scope.reference, name.one, (String) it));
        return null;
      default:
    }
    throw ByName.unsupported(method);
  }

  Object get(String noun, String name) {
    return ledger.lend(
        scope.reference, name, ledger.read(scope.reference, "get" + noun, only(name)));
  }

  boolean has(String noun, String name) {
    return (Boolean) ledger.read(scope.reference, "has" + noun, only(name));
  }

  Map<String, Object> all(String noun) {
    Map<String, Object> all = new LinkedHashMap<>();
    stored(noun)
        .forEach((name, stored) -> all.put(name, ledger.lend(scope.reference, name, stored)));
    return all;
  }

  private Map<String, Object> stored(String noun) {
    return Values.entries(scope.read("get" + noun));
  }

  private Map<String, Object> some(Name method, Object names) {
    Map<String, Object> some = new LinkedHashMap<>();
    for (Object name : (Collection<?>) names) {
      if (has(method.one, (String) name)) {
        some.put((String) name, get(method.one, (String) name));
      }
    }
    return some;
  }

  private void set(String noun, String name, Object value) {
    only(name);
    boolean turnsTransient = values.isTransient(value) && !noun.startsWith("Transient");
    ledger.set(scope.reference, turnsTransient ? "Transient" + noun : noun, name, value);
  }

  private List<Object> only(String name) {
    if (name == null) {
      throw scope.callback.bridge.vendor().exception("A variable's name is null", null);
    }
    return Collections.singletonList(name);
  }
}
