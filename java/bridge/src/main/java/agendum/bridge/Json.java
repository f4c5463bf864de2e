package agendum.bridge;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** JSON as plain Java: maps, lists, strings, booleans, null, and Integer, Long or Double. */
public final class Json {
  private Json() {}

  /** A map that can be added to, from names and values in turn. */
  public static Map<String, Object> object(Object... namesAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int at = 0; at < namesAndValues.length; at += 2) {
      object.put((String) namesAndValues[at], namesAndValues[at + 1]);
    }
    return object;
  }

  /** Null counts as empty. */
  @SuppressWarnings("unchecked")
  public static Map<String, Object> map(Object json) {
    return json == null ? Collections.emptyMap() : (Map<String, Object>) json;
  }

  /** Null counts as empty. */
  @SuppressWarnings("unchecked")
  public static List<Object> list(Object json) {
    return json == null ? Collections.emptyList() : (List<Object>) json;
  }

  public static Object parse(String text) {
    try {
      return read(new JsonReader(new StringReader(text)));
    } catch (IOException malformed) {
      throw new UncheckedIOException(malformed);
    }
  }

  public static String print(Object json) {
    StringWriter text = new StringWriter();
    try {
      write(new JsonWriter(text), json);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  private static Object read(JsonReader in) throws IOException {
    switch (in.peek()) {
      case BEGIN_OBJECT:
        Map<String, Object> object = new LinkedHashMap<>();
        for (in.beginObject(); in.hasNext(); ) {
          object.put(in.nextName(), read(in));
        }
        in.endObject();
        return object;
      case BEGIN_ARRAY:
        List<Object> array = new ArrayList<>();
        for (in.beginArray(); in.hasNext(); ) {
          array.add(read(in));
        }
        in.endArray();
        return array;
      case NUMBER:
        return number(in.nextString());
      case BOOLEAN:
        return in.nextBoolean();
      case NULL:
        in.nextNull();
        return null;
      default:
        return in.nextString();
    }
  }

  private static Number number(String text) {
    if (text.indexOf('.') >= 0 || text.indexOf('e') >= 0 || text.indexOf('E') >= 0) {
      return Double.valueOf(text);
    }
    if (text.length() < 10) {
      return Integer.valueOf(text);
    }
    BigInteger whole = new BigInteger(text);
    if (whole.bitLength() < Integer.SIZE) {
      return whole.intValue();
    }
    return whole.bitLength() < Long.SIZE ? (Number) whole.longValue() : whole;
  }

  private static void write(JsonWriter out, Object json) throws IOException {
    if (json == null) {
      out.nullValue();
    } else if (json instanceof String) {
      out.value((String) json);
    } else if (json instanceof Number) {
      out.value((Number) json);
    } else if (json instanceof Boolean) {
      out.value(((Boolean) json).booleanValue());
    } else if (json instanceof Map) {
      out.beginObject();
      for (Map.Entry<String, Object> field : map(json).entrySet()) {
        write(out.name(field.getKey()), field.getValue());
      }
      out.endObject();
    } else if (json instanceof Iterable) {
      out.beginArray();
      for (Object item : (Iterable<?>) json) {
        write(out, item);
      }
      out.endArray();
    } else {
      throw new IllegalArgumentException("a " + json.getClass().getName() + " is not JSON");
    }
  }
}
