package agendum.bridge;

import java.lang.reflect.Array;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/**
 * Values that travel as plain ones under the name of their class. The engine can compare them or go
 * through them by itself, and they come back as they were.
 */
final class Labels {
  private static final Map<String, UnaryOperator<Object>> MAKERS = new HashMap<>();

  static {
    MAKERS.put(HashSet.class.getName(), items -> new HashSet<>(Json.list(items)));
    MAKERS.put(LinkedHashSet.class.getName(), items -> new LinkedHashSet<>(Json.list(items)));
    MAKERS.put(TreeSet.class.getName(), items -> new TreeSet<>(Json.list(items)));
    MAKERS.put(LinkedList.class.getName(), items -> new LinkedList<>(Json.list(items)));
    MAKERS.put(Vector.class.getName(), items -> new Vector<>(Json.list(items)));
    MAKERS.put(TreeMap.class.getName(), map -> new TreeMap<>(Json.map(map)));
    MAKERS.put(Hashtable.class.getName(), map -> new Hashtable<>(Json.map(map)));
    MAKERS.put(ConcurrentHashMap.class.getName(), map -> new ConcurrentHashMap<>(Json.map(map)));
    MAKERS.put(Instant.class.getName(), date -> ((Date) date).toInstant());
  }

  private Labels() {}

  /** Null for a value that needs no label, or cannot have one. */
  static String of(Object value) {
    Class<?> type =
        value instanceof Enum ? ((Enum<?>) value).getDeclaringClass() : value.getClass();
    boolean isScalar =
        value instanceof Float || value instanceof Byte || value instanceof Character;
    if (isScalar || type.isEnum() || type.isArray() || MAKERS.containsKey(type.getName())) {
      return type.getName();
    }
    return value instanceof Set ? LinkedHashSet.class.getName() : null;
  }

  static Object plain(Object value) {
    if (value instanceof Collection) {
      return new ArrayList<>((Collection<?>) value);
    } else if (value instanceof Map) {
      return new LinkedHashMap<>((Map<?, ?>) value);
    } else if (value.getClass().isArray()) {
      List<Object> items = new ArrayList<>();
      for (int at = 0; at < Array.getLength(value); at++) {
        items.add(Array.get(value, at));
      }
      return items;
    } else if (value instanceof Instant) {
      return Date.from((Instant) value);
    } else if (value instanceof Float) {
      return Double.valueOf(value.toString());
    }
    return Coercion.to(value instanceof Byte ? Integer.class : String.class, value);
  }

  static Object restore(String label, Object plain, ClassLoader loader)
      throws ClassNotFoundException {
    UnaryOperator<Object> maker = MAKERS.get(label);
    return maker != null
        ? maker.apply(plain)
        : Coercion.to(Class.forName(label, false, loader), plain);
  }
}
