package agendum.services;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Calls the vendor's classes, which this library is not compiled against. */
final class Reflection {
  private Reflection() {}

  static Object make(Class<?> type, Object... arguments) {
    Constructor<?> constructor = pick(type.getConstructors(), type.getName(), arguments);
    return unwrapped(() -> constructor.newInstance(arguments));
  }

  /** A class as the target stands for its static methods. */
  static Object call(Object target, String name, Object... arguments) {
    Class<?> type = target instanceof Class ? (Class<?>) target : target.getClass();
    Method method = pick(type.getMethods(), name, arguments);
    return unwrapped(() -> method.invoke(target, arguments));
  }

  /** The name of what a getter or a setter is for. */
  static String property(Method method) {
    String name = method.getName();
    int start = name.startsWith("is") ? 2 : name.matches("(get|set|has).+") ? 3 : 0;
    return Character.toLowerCase(name.charAt(start)) + name.substring(start + 1);
  }

  static Class<?> boxed(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  private static <T extends Executable> T pick(T[] all, String name, Object[] arguments) {
    return Arrays.stream(all)
        .filter(it -> it.getName().equals(name) && takes(it.getParameterTypes(), arguments))
        .findFirst()
        .orElseThrow(() -> new UnsupportedOperationException("the vendor has no such " + name));
  }

  private static boolean takes(Class<?>[] types, Object[] arguments) {
    return types.length == arguments.length
        && IntStream.range(0, types.length)
            .allMatch(at -> arguments[at] == null || boxed(types[at]).isInstance(arguments[at]));
  }

  private static Object unwrapped(Invocation invocation) {
    try {
      return invocation.run();
    } catch (InvocationTargetException thrown) {
      Throwable cause = thrown.getCause();
      throw cause instanceof RuntimeException
          ? (RuntimeException) cause
          : new IllegalStateException(cause);
    } catch (ReflectiveOperationException unusable) {
      throw new IllegalStateException(unusable);
    }
  }

  private interface Invocation {
    Object run() throws ReflectiveOperationException;
  }
}
