package agendum.services;

import static agendum.services.Reflection.call;

import java.util.Date;
import java.util.Locale;
import java.util.Map;

/** Camunda's wrappers around variables. */
final class TypedValues {
  private TypedValues() {}

  static Object of(Client client, Object value) {
    Class<?> variables = client.vendor.type("variable.Variables");
    if (value == null) {
      return call(variables, "untypedNullValue");
    }
    String kind = value instanceof byte[] ? "byteArray" : value instanceof Date ? "date" : null;
    String name = value.getClass().getName();
    if (name.matches("java\\.lang\\.(String|Boolean|Short|Integer|Long|Double)")) {
      kind = name.substring("java.lang.".length()).toLowerCase(Locale.ROOT);
    }
    return kind != null
        ? call(variables, kind + "Value", value)
        : call(call(variables, "objectValue", value), "create");
  }

  /** A {@code VariableMap}. */
  static Object ofAll(Client client, Map<String, Object> values) {
    Object map = call(client.vendor.type("variable.Variables"), "createVariables");
    values.forEach((name, value) -> call(map, "putValueTyped", name, of(client, value)));
    return map;
  }
}
