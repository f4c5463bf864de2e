package agendum.bridge;

import java.util.Collection;
import java.util.Map;

/** The objects that expressions can name. */
public interface Beans {
  /** Asked each time that a connection is made. */
  Collection<String> names();

  /** Asked for each call, so a bean can have any scope. */
  Object get(String name);

  static Beans of(Map<String, ?> beans) {
    return new Beans() {
      @Override
      public Collection<String> names() {
        return beans.keySet();
      }

      @Override
      public Object get(String name) {
        return beans.get(name);
      }
    };
  }
}
