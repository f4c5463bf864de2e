package agendum.bridge;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Optional;

/** Calls on classes that the bridge was not compiled against. */
final class Reflection {
  private Reflection() {}

  /** A class as the target stands for its static methods. What is thrown passes as it is. */
  static Object call(Object target, String method, Object... arguments) {
    Class<?> type = target instanceof Class ? (Class<?>) target : target.getClass();
    Overloads.Choice choice = Overloads.choose(type, method, arguments);
    if (choice == null) {
      throw Overloads.missing(type, method, arguments);
    }
    return invoke(choice.method, target, choice.arguments);
  }

  static Object invoke(Method method, Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException thrown) {
      throw Reflection.<RuntimeException>unchecked(thrown.getCause());
    } catch (IllegalAccessException hidden) {
      throw new IllegalStateException(hidden.getMessage(), hidden);
    }
  }

  @SuppressWarnings("unchecked")
  static <T extends Throwable> T unchecked(Throwable thrown) throws T {
    throw (T) thrown;
  }

  static Optional<Class<?>> find(String name, ClassLoader loader) {
    try {
      return Optional.of(Class.forName(name, false, loader));
    } catch (ClassNotFoundException absent) {
      return Optional.empty();
    }
  }

  /** {@code name} from {@code getName} or {@code isName}, and otherwise null. */
  static String property(String getter) {
    int start = getter.startsWith("get") ? 3 : getter.startsWith("is") ? 2 : getter.length();
    return start == getter.length()
        ? null
        : Character.toLowerCase(getter.charAt(start)) + getter.substring(start + 1);
  }
}
