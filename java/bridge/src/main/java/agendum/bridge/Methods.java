package agendum.bridge;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A method that an expression calls on a bean, or on an object in a variable. */
final class Methods {
  private Methods() {}

  static void run(Callback callback) throws ReflectiveOperationException {
    Values values = callback.bridge.values();
    List<Object> given = Json.list(callback.call.get("operands"));
    Object[] operands = new Object[given.size()];
    Object[] before = new Object[given.size()];
    for (int at = 0; at < operands.length; at++) {
      operands[at] = values.decode(given.get(at), callback);
      boolean isCopy = Values.isMutable(operands[at]) && !Values.isReference(given.get(at));
      before[at] = isCopy ? values.encodeOrKeep(operands[at]) : null;
    }
    Object[] arguments = Arrays.copyOfRange(operands, 1, operands.length);
    Object result = call(operands[0], (String) callback.call.get("method"), arguments);
    List<Object> changed = new ArrayList<>();
    for (int at = 0; at < operands.length; at++) {
      Object after = before[at] == null ? null : values.encodeOrKeep(operands[at]);
      if (after != null && !after.equals(before[at])) {
        changed.add(Arrays.asList(at, after));
      }
    }
    callback.ending.put("changed", changed);
    callback.ending.put("result", values.encodeOrKeep(result));
  }

  /** The engine asks for every property by {@code getName}. */
  private static Object call(Object target, String name, Object[] arguments)
      throws ReflectiveOperationException {
    Class<?> type = target.getClass();
    Overloads.Choice choice = Overloads.choose(type, name, arguments);
    String property = name.startsWith("get") ? Reflection.property(name) : null;
    if (choice == null && property != null && arguments.length == 0) {
      if (target instanceof Map) {
        return ((Map<?, ?>) target).get(property);
      }
      choice = Overloads.choose(type, "is" + name.substring(3), arguments);
      choice = choice != null ? choice : Overloads.choose(type, property, arguments);
      for (Field field : choice == null ? type.getFields() : new Field[0]) {
        if (field.getName().equals(property)) {
          field.setAccessible(true);
          return field.get(target);
        }
      }
    }
    if (choice == null) {
      throw Overloads.missing(type, name, arguments);
    }
    return Reflection.invoke(choice.method, target, choice.arguments);
  }
}
