package agendum.bridge;

import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets one object stand for the interfaces of any vendor. A call goes to its public method of the
 * same name whose parameters take the interface's; {@code Object} takes a vendor's type.
 */
public final class ByName implements InvocationHandler {
  /** For a target that also answers methods which it does not declare. */
  public interface Fallback {
    Object otherwise(Object proxy, Method method, Object[] arguments) throws Throwable;
  }

  private static final Object[] NONE = {};
  private static final ClassValue<Map<Method, Optional<Method>>> MATCHES =
      new ClassValue<Map<Method, Optional<Method>>>() {
        @Override
        protected Map<Method, Optional<Method>> computeValue(Class<?> target) {
          return new ConcurrentHashMap<>();
        }
      };

  private final Object target;

  private ByName(Object target) {
    this.target = target;
  }

  /** Where the target returns itself, the proxy returns the proxy. */
  public static Object proxy(Object target, Class<?>... interfaces) {
    return Proxy.newProxyInstance(interfaces[0].getClassLoader(), interfaces, new ByName(target));
  }

  /** What a proxy stands for. Anything else stands for itself. */
  public static Object target(Object proxy) {
    if (!(proxy instanceof Proxy)) {
      return proxy;
    }
    InvocationHandler handler = Proxy.getInvocationHandler(proxy);
    return handler instanceof ByName ? ((ByName) handler).target : proxy;
  }

  public static UnsupportedOperationException unsupported(Method method) {
    String[] parameters =
        Arrays.stream(method.getParameterTypes()).map(Class::getSimpleName).toArray(String[]::new);
    return new UnsupportedOperationException(
        String.format(
            "Agendum does not support %s.%s(%s)",
            method.getDeclaringClass().getSimpleName(),
            method.getName(),
            String.join(", ", parameters)));
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] given) throws Throwable {
    Object[] arguments = given == null ? NONE : given;
    if (method.getDeclaringClass() == Object.class && method.getName().equals("equals")) {
      return target.equals(target(arguments[0]));
    }
    Map<Method, Optional<Method>> matches = MATCHES.get(target.getClass());
    // On Java 8, `computeIfAbsent` takes a lock even for what is there.
    Optional<Method> match = matches.get(method);
    match = match != null ? match : matches.computeIfAbsent(method, this::match);
    Object result;
    if (match.isPresent()) {
      try {
        result = match.get().invoke(target, arguments);
      } catch (InvocationTargetException thrown) {
        throw thrown.getCause();
      }
    } else if (target instanceof Fallback) {
      result = ((Fallback) target).otherwise(proxy, method, arguments);
    } else {
      throw unsupported(method);
    }
    // A few of the vendors' interfaces promise one of their own classes.
    if (result == target && !method.getReturnType().isInstance(proxy)) {
      throw unsupported(method);
    }
    return result == target ? proxy : result;
  }

  private Optional<Method> match(Method wanted) {
    Optional<Method> match =
        Arrays.stream(target.getClass().getMethods())
            .filter(own -> own.getName().equals(wanted.getName()) && takes(own, wanted))
            .min(Comparator.comparingLong(ByName::vagueness));
    match.ifPresent(own -> own.setAccessible(true));
    return match;
  }

  private static boolean takes(Method own, Method wanted) {
    Class<?>[] taken = own.getParameterTypes();
    Class<?>[] given = wanted.getParameterTypes();
    boolean fits = taken.length == given.length;
    for (int at = 0; fits && at < taken.length; at++) {
      fits = boxed(taken[at]).isAssignableFrom(boxed(given[at]));
    }
    return fits;
  }

  private static long vagueness(Method method) {
    return Arrays.stream(method.getParameterTypes()).filter(type -> type == Object.class).count();
  }

  static Class<?> boxed(Class<?> type) {
    return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
  }
}
