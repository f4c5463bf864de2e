package agendum.services;

import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TimeZone;

/** The vendors' interfaces for forms and their fields. */
final class Forms {
  private static final Shape PROPERTY = new Shape("form.FormProperty").derived("type", Type::of);

  private static final Shape FIELD =
      new Shape("form.FormField")
          .renamed("label=name typeName=type")
          .derived("defaultValue", row -> value(row.fields))
          .derived("value", row -> row.client.bridge.values().typed(value(row.fields)))
          .like(PROPERTY);

  private static final Shape ANY =
      new Shape("")
          .derived(
              "formProperties", row -> row.client.records(PROPERTY, row.field("formProperties")))
          .derived("formFields", row -> row.client.records(FIELD, row.field("formProperties")))
          .absent("camundaFormRef");

  static final Shape START =
      new Shape("form.StartFormData").derived("processDefinition", Forms::definition).like(ANY);

  static final Shape TASK = new Shape("form.TaskFormData").derived("task", Forms::task).like(ANY);

  private Forms() {}

  /** Each field's value, of the field's type. */
  static Map<String, Object> values(Map<String, Object> form) {
    Map<String, Object> values = new LinkedHashMap<>();
    Client.maps(form.get("formProperties"))
        .forEach(it -> values.put((String) it.get("id"), value(it)));
    return values;
  }

  private static Object definition(Row form) {
    String id = form.text("processDefinitionId");
    return form.client.record(Shapes.DEFINITION, form.client.definitions.current(id));
  }

  private static Object task(Row form) {
    Url url = form.client.flowable("/runtime/tasks/{}", form.text("taskId"));
    return form.client.record(Shapes.TASK, form.client.get(url));
  }

  private static Object value(Map<String, Object> field) {
    String text = (String) field.get("value");
    if (text == null || text.isEmpty()) {
      return field.get("type").equals("string") ? text : null;
    }
    switch ((String) field.get("type")) {
      case "long":
        return Long.valueOf(text);
      case "double":
        return Double.valueOf(text);
      case "boolean":
        return Boolean.valueOf(text);
      case "date":
        return date(text, (String) field.get("datePattern"));
      default:
        return text;
    }
  }

  private static Object date(String text, String pattern) {
    SimpleDateFormat format = new SimpleDateFormat(pattern);
    format.setTimeZone(TimeZone.getTimeZone("UTC"));
    try {
      return format.parse(text);
    } catch (ParseException unfit) {
      throw new IllegalStateException(text + " does not fit " + pattern, unfit);
    }
  }

  /** {@code FormType}. */
  private static final class Type {
    private final Row field;

    private Type(Row field) {
      this.field = field;
    }

    static Object of(Row field) {
      return field.client.proxy(new Type(field), "form.FormType");
    }

    public String getName() {
      return field.text("type");
    }

    public Object getInformation(String key) {
      if (key.equals("values") && getName().equals("enum")) {
        Map<Object, Object> choices = new LinkedHashMap<>();
        Client.maps(field.field("enumValues"))
            .forEach(it -> choices.put(it.get("id"), it.get("name")));
        return choices;
      }
      return key.equals("datePattern") ? field.field("datePattern") : null;
    }
  }
}
