package agendum.bridge;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.function.Supplier;

/** Getters that a map answers. A supplier in it is asked each time. */
final class Properties implements ByName.Fallback {
  private final Map<String, Object> properties;

  private Properties(Map<String, Object> properties) {
    this.properties = properties;
  }

  static Object proxy(Map<String, Object> properties, Class<?>... interfaces) {
    return ByName.proxy(new Properties(properties), interfaces);
  }

  @Override
  public Object otherwise(Object proxy, Method method, Object[] arguments) {
    String name = Reflection.property(method.getName());
    if (arguments.length > 0 || !properties.containsKey(name)) {
      throw ByName.unsupported(method);
    }
    Object value = properties.get(name);
    return value instanceof Supplier ? ((Supplier<?>) value).get() : value;
  }
}
