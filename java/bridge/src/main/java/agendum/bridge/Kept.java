package agendum.bridge;

import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/**
 * Objects that cannot be stored, and stay here while an expression or a transient variable refers
 * to them. Nothing says when that is over, so the least recently used are dropped.
 */
final class Kept {
  private static final int CAPACITY = 10_000;

  private final String prefix;
  private final Map<String, Object> objects = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<Object, String> names = new IdentityHashMap<>();
  private long serial;

  Kept(String application) {
    prefix = application + "#" + UUID.randomUUID().toString().substring(0, 8) + "-";
  }

  synchronized String keep(Object object) {
    String name =
        names.computeIfAbsent(object, it -> prefix + ++serial + ":" + it.getClass().getName());
    objects.put(name, object);
    if (objects.size() > CAPACITY) {
      Iterator<Object> oldest = objects.values().iterator();
      names.remove(oldest.next());
      oldest.remove();
    }
    return name;
  }

  /** Null if there is none of this name, or not any more. */
  synchronized Object get(String name) {
    return objects.get(name);
  }
}
