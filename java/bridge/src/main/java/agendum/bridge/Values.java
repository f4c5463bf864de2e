package agendum.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.UUID;
import java.util.function.Function;

/** Variables to and from the JSON in which they keep their Java types. */
public final class Values {
  private static final int MAX_DEPTH = 50;
  private static final Map<Class<?>, String> MARKERS = new HashMap<>();
  private static final Map<String, Function<String, Object>> PARSERS = new HashMap<>();

  static {
    asText("$short", Short.class, Short::valueOf);
    asText("$long", Long.class, Long::valueOf);
    asText("$double", Double.class, Double::valueOf);
    asText("$decimal", BigDecimal.class, BigDecimal::new);
    asText("$integer", BigInteger.class, BigInteger::new);
    asText("$localDate", LocalDate.class, LocalDate::parse);
    asText("$localDateTime", LocalDateTime.class, LocalDateTime::parse);
    asText("$uuid", UUID.class, UUID::fromString);
    PARSERS.put("$date", text -> Date.from(Instant.parse(text)));
    PARSERS.put("$bytes", Base64.getDecoder()::decode);
  }

  private final Bridge bridge;
  private final Serialization serialization;
  private final Wrappers wrappers;
  private final Kept kept;

  Values(Bridge bridge, Bridge.Builder settings) {
    this.bridge = bridge;
    serialization = new Serialization(settings.packages, settings.loader);
    wrappers = new Wrappers(bridge.vendor());
    kept = new Kept(settings.name);
  }

  private static void asText(String marker, Class<?> type, Function<String, Object> parser) {
    MARKERS.put(type, marker);
    PARSERS.put(marker, parser);
  }

  /** Throws the vendor's exception for what cannot be stored. */
  public Object encode(Object value) {
    return encode(value, false, 0);
  }

  /** For what need not outlast the command. If it cannot be stored, it stays in this process. */
  public Object encodeOrKeep(Object value) {
    return encode(value, true, 0);
  }

  public Object decode(Object json) {
    return decode(json, Callback.current(bridge));
  }

  /** Null counts as empty. */
  public Map<String, Object> encodeAll(Map<String, ?> variables) {
    Map<String, Object> encoded = new LinkedHashMap<>();
    Json.map(variables).forEach((name, value) -> encoded.put(name, encode(value)));
    return encoded;
  }

  /** Null counts as empty. */
  public Map<String, Object> decodeAll(Object json) {
    Map<String, Object> variables = new LinkedHashMap<>();
    Json.map(json).forEach((name, value) -> variables.put(name, decode(value)));
    return variables;
  }

  /** The value inside one of Camunda's typed values. Any other is itself. */
  public Object unwrap(Object value) {
    return wrappers.unwrap(value);
  }

  /** Whether it is a typed value of Camunda's that is not to be stored. */
  public boolean isTransient(Object value) {
    return wrappers.isTransient(value);
  }

  /** As one of Camunda's typed values. */
  public Object typed(Object value) {
    return wrappers.typed(value);
  }

  /** As Camunda's {@code VariableMap}. For other vendors it stays as it is. */
  public Map<String, Object> variableMap(Map<String, Object> variables) {
    return wrappers.variableMap(variables);
  }

  static boolean isMutable(Object value) {
    return !(value == null
        || value instanceof String
        || value instanceof Boolean
        || value instanceof Integer
        || value instanceof Enum
        || value instanceof Temporal
        || MARKERS.containsKey(value.getClass()));
  }

  /** Whether it names an object, instead of being a copy of one. */
  static boolean isReference(Object json) {
    String marker = marker(json);
    return "$bean".equals(marker) || Scope.EXECUTION.equals(marker) || Scope.TASK.equals(marker);
  }

  /** Of an encoded map. */
  static Map<String, Object> entries(Object json) {
    return Json.map(marker(json) == null ? json : Json.map(json).get("$map"));
  }

  private static String marker(Object json) {
    boolean hasOneKey = json instanceof Map && Json.map(json).size() == 1;
    String key = hasOneKey ? Json.map(json).keySet().iterator().next() : "";
    return key.startsWith("$") ? key : null;
  }

  private Object encode(Object given, boolean mayKeep, int depth) {
    Object value = unwrap(given);
    if (value == null
        || value instanceof String
        || value instanceof Boolean
        || value instanceof Integer
        || value instanceof Double && Double.isFinite((Double) value)) {
      return value;
    } else if (MARKERS.containsKey(value.getClass())) {
      return Json.object(MARKERS.get(value.getClass()), value.toString());
    } else if (value instanceof Date) {
      return Json.object("$date", Instant.ofEpochMilli(((Date) value).getTime()).toString());
    } else if (value instanceof byte[]) {
      return Json.object("$bytes", Base64.getEncoder().encodeToString((byte[]) value));
    } else if (value instanceof CharSequence) {
      return value.toString();
    } else if (wrappers.isTree(value)) {
      return Json.object("$json", Json.parse(value.toString()));
    } else if (mayKeep && ByName.target(value) instanceof Scope) {
      return Scope.of(value).reference;
    } else if (depth > MAX_DEPTH) {
      throw bridge.vendor().exception("A value is nested over " + MAX_DEPTH + " levels deep", null);
    }
    Object container = value instanceof Enum || isPlain(value) ? open(value, mayKeep, depth) : null;
    return container != null ? container : serialize(value, mayKeep);
  }

  /** Whether nothing of it is lost if only its items or entries are kept. */
  private boolean isPlain(Object value) {
    if (value instanceof SortedSet && ((SortedSet<?>) value).comparator() != null
        || value instanceof SortedMap && ((SortedMap<?, ?>) value).comparator() != null
        || serialization.isOwn(value.getClass().getName())) {
      return false;
    }
    return !(value instanceof Map)
        || ((Map<?, ?>) value).keySet().stream().allMatch(key -> key instanceof String);
  }

  /** Null for an object that the engine cannot look into. */
  private Object open(Object value, boolean mayKeep, int depth) {
    String label = Labels.of(value);
    if (label != null) {
      Object plain = encode(Labels.plain(value), mayKeep, depth + 1);
      // Only what can be stored can have a label.
      boolean isStorable = !mayKeep || !holdsReference(plain);
      return isStorable ? Json.object("$java", Json.object("class", label, "value", plain)) : plain;
    } else if (value instanceof Collection) {
      List<Object> items = new ArrayList<>();
      ((Collection<?>) value).forEach(item -> items.add(encode(item, mayKeep, depth + 1)));
      return items;
    } else if (value instanceof Map) {
      Map<String, Object> entries = new LinkedHashMap<>();
      Json.map(value).forEach((key, item) -> entries.put(key, encode(item, mayKeep, depth + 1)));
      return marker(entries) == null ? entries : Json.object("$map", entries);
    }
    return null;
  }

  private static boolean holdsReference(Object json) {
    Collection<Object> parts =
        json instanceof Map
            ? Json.map(json).values()
            : Json.list(json instanceof List ? json : null);
    return isReference(json) || parts.stream().anyMatch(Values::holdsReference);
  }

  private Object serialize(Object value, boolean mayKeep) {
    String type = value.getClass().getName();
    try {
      String bytes = Base64.getEncoder().encodeToString(serialization.write(value));
      return Json.object("$java", Json.object("class", type, "bytes", bytes));
    } catch (IOException refused) {
      if (mayKeep) {
        return Json.object("$bean", kept.keep(value));
      }
      throw bridge.vendor().exception("A " + type + " cannot be stored: " + refused, refused);
    }
  }

  Object decode(Object json, Callback callback) {
    String marker = marker(json);
    if (json instanceof List) {
      List<Object> items = new ArrayList<>();
      Json.list(json).forEach(item -> items.add(decode(item, callback)));
      return items;
    } else if (json instanceof Map && (marker == null || marker.equals("$map"))) {
      Map<String, Object> map = new LinkedHashMap<>();
      entries(json).forEach((key, item) -> map.put(key, decode(item, callback)));
      return map;
    } else if (marker == null) {
      return json;
    }
    Object content = Json.map(json).get(marker);
    switch (marker) {
      case "$json":
        return wrappers.tree(content).orElseGet(() -> Json.parse(Json.print(content)));
      case "$java":
        return restore(Json.map(content), callback);
      case "$bean":
        Object object = kept.get((String) content);
        return object != null ? object : bridge.bean((String) content);
      case Scope.EXECUTION:
      case Scope.TASK:
        return callback.scope(marker, content);
      default:
        return PARSERS.get(marker).apply((String) content);
    }
  }

  private Object restore(Map<String, Object> object, Callback callback) {
    String type = (String) object.get("class");
    try {
      if (object.containsKey("value")) {
        return Labels.restore(
            type, decode(object.get("value"), callback), bridge.vendor().loader());
      }
      byte[] bytes = Base64.getDecoder().decode((String) object.get("bytes"));
      return Serialization.isSerialized(bytes)
          ? serialization.read(bytes)
          : new String(bytes, UTF_8);
    } catch (IOException | ClassNotFoundException refused) {
      throw bridge.vendor().exception("A " + type + " cannot be read: " + refused, refused);
    }
  }
}
