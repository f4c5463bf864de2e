package agendum.bridge;

import java.util.Date;
import java.util.LinkedHashMap;
import java.util.Map;

/** Variables to and from the JSON in which they keep their Java types. */
public final class Values {
  public Object encode(Object value) {
    if (value instanceof Long) {
      return Json.object("$long", value.toString());
    } else if (value instanceof java.math.BigDecimal) {
      return Json.object("$decimal", value.toString());
    } else if (value instanceof Date) {
      return Json.object("$date", ((Date) value).toInstant().toString());
    }
    return value;
  }

  public Object decode(Object json) {
    return json;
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
}
