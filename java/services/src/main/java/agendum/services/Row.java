package agendum.services;

import agendum.bridge.ByName;
import java.lang.reflect.Method;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** A record from the server, which answers the getters of the vendor's interface for it. */
final class Row implements ByName.Fallback {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss[.SSS][XXX][XX]");

  final Client client;
  final Map<String, Object> fields;

  /** What setters have changed since it was read or saved. */
  final Map<String, Object> changes = new LinkedHashMap<>();

  /** Whether the server has yet to hear of it. */
  boolean isNew;

  private final Shape shape;
  private Supplier<Map<String, Object>> rest;

  Row(Client client, Shape shape, Map<String, Object> fields) {
    this.client = client;
    this.shape = shape;
    this.fields = new HashMap<>(fields);
  }

  /** One that is yet to be saved, with these properties unset. */
  static Row blank(Client client, Shape shape, String properties) {
    Row row = new Row(client, shape, new HashMap<>());
    Arrays.stream(properties.split(" ")).forEach(property -> row.fields.put(property, null));
    row.isNew = true;
    return row;
  }

  static Row of(Object proxy) {
    Object target = ByName.target(proxy);
    if (target instanceof Row) {
      return (Row) target;
    }
    throw new IllegalArgumentException(proxy + " did not come from one of Agendum's services");
  }

  /** Its other fields are fetched when the first of them is asked for. */
  Row completedBy(Supplier<Map<String, Object>> rest) {
    this.rest = rest;
    return this;
  }

  Object proxy() {
    return client.proxy(this, shape.typeNames);
  }

  Object field(String name) {
    return has(name) ? fields.get(name) : null;
  }

  String text(String name) {
    return (String) field(name);
  }

  /** Takes what the server made of it. */
  void saved(Map<String, Object> stored) {
    fields.putAll(stored);
    changes.clear();
    isNew = false;
  }

  @Override
  public Object otherwise(Object proxy, Method method, Object[] arguments) {
    String property = Reflection.property(method);
    if (method.getName().startsWith("set") && shape.settable.contains(property)) {
      Object value = Criteria.plain(arguments[0]);
      fields.put(property, value);
      changes.put(property, value);
      return null;
    }
    Function<Row, Object> derived = shape.derived.get(property);
    if (arguments.length > 0 || derived == null && !has(property)) {
      throw ByName.unsupported(method);
    }
    return convert(derived == null ? fields.get(property) : derived.apply(this), method);
  }

  @Override
  public String toString() {
    return shape.typeNames[0].replaceAll(".*\\.", "") + "[" + fields.get("id") + "]";
  }

  private synchronized boolean has(String name) {
    if (rest != null && !fields.containsKey(name)) {
      rest.get().forEach(fields::putIfAbsent);
      rest = null;
    }
    return fields.containsKey(name);
  }

  private static Object convert(Object value, Method method) {
    Class<?> type = method.getReturnType();
    if (value == null) {
      return nothing(type);
    } else if (type == Date.class && value instanceof String) {
      return Date.from(OffsetDateTime.parse((String) value, TIME).toInstant());
    } else if (Reflection.boxed(type) == Long.class) {
      return ((Number) value).longValue();
    } else if (type.isEnum()) {
      return Arrays.stream(type.getEnumConstants())
          .filter(constant -> constant.toString().equalsIgnoreCase((String) value))
          .findFirst()
          .orElseThrow(() -> ByName.unsupported(method));
    }
    return value;
  }

  private static Object nothing(Class<?> type) {
    if (type == Map.class) {
      return new HashMap<>();
    } else if (type == List.class) {
      return new ArrayList<>();
    } else if (type == boolean.class) {
      return false;
    }
    return type == int.class ? (Object) 0 : null;
  }
}
