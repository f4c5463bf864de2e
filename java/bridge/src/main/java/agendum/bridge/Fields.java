package agendum.bridge;

import java.lang.reflect.Field;
import java.util.Map;

/** Gives a delegate the fields that its element has in the file. */
final class Fields {
  private final Vendor vendor;
  private final Class<?>[] interfaces;

  Fields(Vendor vendor) {
    this.vendor = vendor;
    interfaces = vendor.interfaces("delegate.Expression", "impl.el.Expression");
  }

  /** A bean need not have them all. */
  void inject(Object code, Callback callback, boolean mustHaveThem) throws IllegalAccessException {
    for (Object field : Json.list(callback.call.get("fields"))) {
      String name = (String) Json.map(field).get("name");
      Object expression = ByName.proxy(new Expression(name, callback), interfaces);
      if (!set(code, name, expression) && mustHaveThem) {
        String problem =
            code.getClass().getName() + " has no field `" + name + "` for an Expression";
        throw vendor.exception(problem, null);
      }
    }
  }

  private static boolean set(Object code, String name, Object expression)
      throws IllegalAccessException {
    String setter = "set" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
    Overloads.Choice choice = Overloads.choose(code.getClass(), setter, new Object[] {expression});
    if (choice != null && choice.arguments[0] == expression) {
      Reflection.invoke(choice.method, code, expression);
      return true;
    }
    for (Class<?> type = code.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name) && field.getType().isInstance(expression)) {
          field.setAccessible(true);
          field.set(code, expression);
          return true;
        }
      }
    }
    return false;
  }

  /** It looks the field up in the call at hand, so one bean can serve many elements at once. */
  private static final class Expression {
    private final String name;
    private final Callback injectedBy;

    Expression(String name, Callback injectedBy) {
      this.name = name;
      this.injectedBy = injectedBy;
    }

    public Object getValue(Object scope) {
      Object target = ByName.target(scope);
      Callback callback = target instanceof Scope ? ((Scope) target).callback : callback();
      Map<String, Object> field = in(callback);
      boolean isKnown = field.isEmpty() || field.containsKey("value");
      Object value = isKnown ? field.get("value") : callback.ledger.field(name);
      return callback.bridge.values().decode(value, callback);
    }

    public Object getExpressionText() {
      return in(callback()).get("text");
    }

    public boolean isLiteralText() {
      return in(callback()).containsKey("value");
    }

    private Callback callback() {
      return Callback.current() != null ? Callback.current() : injectedBy;
    }

    private Map<String, Object> in(Callback callback) {
      for (Object field : Json.list(callback.call.get("fields"))) {
        if (name.equals(Json.map(field).get("name"))) {
          return Json.map(field);
        }
      }
      return Json.map(null);
    }

    @Override
    public String toString() {
      return String.valueOf(getExpressionText());
    }
  }
}
