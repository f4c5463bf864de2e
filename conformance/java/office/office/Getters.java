package office;

import static office.Transcript.say;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/** Says what each method of one of the vendor's interfaces answers. */
public final class Getters {
  private Getters() {}

  public static void sayAll(String name, Class<?> type, Object object) {
    for (Method getter : methods(type)) {
      if (getter.getParameterCount() == 0 && getter.getName().matches("(get|is|has).+")) {
        attempt(
            name + "." + getter.getName(), () -> shown(getter.getName(), getter.invoke(object)));
      }
    }
  }

  public static Collection<Method> methods(Class<?>... interfaces) {
    Map<String, Method> methods = new TreeMap<>();
    for (Class<?> type : interfaces) {
      for (Method method : type.getMethods()) {
        if (!method.getDeclaringClass().getName().contains(".impl.")) {
          methods.put(method.getName() + Arrays.toString(method.getParameterTypes()), method);
        }
      }
    }
    return methods.values();
  }

  public static void attempt(String label, Callable<Object> call) {
    try {
      say(label, call.call());
    } catch (Exception thrown) {
      Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
      boolean isNamed = String.valueOf(cause.getMessage()).startsWith("Agendum does not support");
      say(label, isNamed ? "unsupported" : cause.getClass().getSimpleName());
    }
  }

  /**
   * Of ids, times and the vendor's objects, which differ from run to run, only that there is one.
   */
  private static Object shown(String getter, Object value) {
    if (value instanceof Map) {
      return shown(
          getter,
          ((Map<?, ?>) value)
              .entrySet().stream()
                  .map(it -> it.getKey() + "=" + shown(getter, it.getValue()))
                  .collect(Collectors.toList()));
    } else if (value instanceof Collection) {
      return ((Collection<?>) value)
          .stream().map(it -> "" + shown(getter, it)).sorted().collect(Collectors.toList());
    } else if (value == null || value instanceof Enum) {
      return value;
    }
    boolean isPlain = value.getClass().getName().startsWith("java.") && !(value instanceof Date);
    boolean varies = getter.matches("get(?!Tenant|.*(User|Activity|Transition)Id).*(Id|Millis)");
    return isPlain && !varies ? value : "given";
  }
}
