package agendum.bridge;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the method that fits some arguments best. */
final class Overloads {
  /** Gathering arguments into an array is the last resort. */
  private static final int GATHERING = 100 * Coercion.LOOSE;

  private static final ClassValue<Map<String, List<Method>>> METHODS =
      new ClassValue<Map<String, List<Method>>>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
          Map<String, List<Method>> methods = new HashMap<>();
          Arrays.stream(type.getMethods())
              .sorted(Comparator.comparing(Method::isBridge).thenComparing(Method::toString))
              .forEach(it -> methods.computeIfAbsent(it.getName(), n -> new ArrayList<>()).add(it));
          methods.values().forEach(named -> named.replaceAll(it -> callable(it, type)));
          return methods;
        }
      };

  /** A method, with the arguments as it takes them. */
  static final class Choice {
    final Method method;
    final Object[] arguments;

    private Choice(Method method, Object[] arguments) {
      this.method = method;
      this.arguments = arguments;
    }
  }

  private Overloads() {}

  /** Null if none fits. */
  static Choice choose(Class<?> type, String name, Object[] arguments) {
    Method best = null;
    int least = Coercion.NEVER;
    for (Method method : METHODS.get(type).getOrDefault(name, Collections.emptyList())) {
      int cost = cost(method.getParameterTypes(), arguments);
      if (cost == Coercion.NEVER && method.isVarArgs()) {
        cost = Math.min(cost, GATHERING + cost(spread(method, arguments.length), arguments));
      }
      if (cost < least || cost == least && best != null && isNarrower(method, best)) {
        best = method;
        least = cost;
      }
    }
    return best == null ? null : new Choice(best, fit(best, arguments, least >= GATHERING));
  }

  static IllegalArgumentException missing(Class<?> type, String name, Object[] arguments) {
    String given =
        Arrays.stream(arguments)
            .map(argument -> argument == null ? "null" : argument.getClass().getSimpleName())
            .collect(Collectors.joining(", "));
    return new IllegalArgumentException(
        type.getName() + " has no public method " + name + " that takes (" + given + ")");
  }

  private static int cost(Class<?>[] parameters, Object[] arguments) {
    int cost = parameters.length == arguments.length ? 0 : Coercion.NEVER;
    for (int at = 0; cost < Coercion.NEVER && at < parameters.length; at++) {
      cost = Math.min(Coercion.NEVER, cost + Coercion.cost(parameters[at], arguments[at]));
    }
    return cost;
  }

  /** The parameters, with the last one as often as the arguments need it. */
  private static Class<?>[] spread(Method method, int count) {
    Class<?>[] parameters = method.getParameterTypes();
    int last = parameters.length - 1;
    Class<?>[] spread = Arrays.copyOf(parameters, Math.max(count, last));
    Arrays.fill(spread, last, spread.length, parameters[last].getComponentType());
    return spread;
  }

  private static boolean isNarrower(Method one, Method other) {
    Class<?>[] own = one.getParameterTypes();
    Class<?>[] others = other.getParameterTypes();
    boolean isNarrower = own.length == others.length && !Arrays.equals(own, others);
    for (int at = 0; isNarrower && at < own.length; at++) {
      isNarrower = ByName.boxed(others[at]).isAssignableFrom(ByName.boxed(own[at]));
    }
    return isNarrower;
  }

  private static Object[] fit(Method method, Object[] arguments, boolean gathers) {
    Class<?>[] parameters = method.getParameterTypes();
    Object[] fitted = new Object[parameters.length];
    for (int at = 0; at < fitted.length; at++) {
      boolean isRest = gathers && at == fitted.length - 1;
      Object given =
          isRest ? Arrays.asList(arguments).subList(at, arguments.length) : arguments[at];
      fitted[at] = Coercion.to(parameters[at], given);
    }
    return fitted;
  }

  /** The JDK's hidden classes can be called only through what they extend or implement. */
  private static Method callable(Method method, Class<?> type) {
    if (Modifier.isPublic(method.getDeclaringClass().getModifiers())
        && !method.getDeclaringClass().getName().startsWith("sun.")) {
      return method;
    }
    Method inherited = inherited(method, type);
    if (inherited != null) {
      return inherited;
    }
    if (method.getDeclaringClass().getClassLoader() != null) {
      method.setAccessible(true);
    }
    return method;
  }

  private static Method inherited(Method method, Class<?> type) {
    List<Class<?>> above = new ArrayList<>(Arrays.asList(type.getInterfaces()));
    if (type.getSuperclass() != null) {
      above.add(type.getSuperclass());
    }
    for (Class<?> parent : above) {
      try {
        Method declared = parent.getMethod(method.getName(), method.getParameterTypes());
        Method found =
            Modifier.isPublic(declared.getDeclaringClass().getModifiers())
                ? declared
                : inherited(method, parent);
        if (found != null) {
          return found;
        }
      } catch (NoSuchMethodException elsewhere) {
        continue;
      }
    }
    return null;
  }
}
