package agendum.bridge;

import java.util.Date;
import java.util.Map;
import java.util.Optional;

/** The types in which the vendors wrap values: JSON trees, and Camunda's typed values. */
final class Wrappers {
  private static final String CAMUNDA = "org.camunda.bpm.engine.variable.";

  private final Class<?> typedValue;
  private final Class<?> builder;
  private final Class<?> variables;
  private final Class<?> spin;
  private final Class<?>[] trees;
  private final Class<?> mapperType;
  private volatile Object mapper;

  Wrappers(Vendor vendor) {
    ClassLoader loader = vendor.loader();
    boolean isCamunda = vendor.kind() == Vendor.Kind.CAMUNDA;
    typedValue = find(loader, CAMUNDA + "value.TypedValue");
    builder = find(loader, CAMUNDA + "value.builder.TypedValueBuilder");
    variables = isCamunda ? find(loader, CAMUNDA + "Variables") : Void.class;
    spin = isCamunda ? find(loader, "org.camunda.spin.Spin") : Void.class;
    trees =
        new Class<?>[] {
          find(loader, "com.fasterxml.jackson.databind.JsonNode"),
          find(loader, "tools.jackson.databind.JsonNode"),
          find(loader, "org.camunda.spin.json.SpinJsonNode")
        };
    // Flowable 8 moved to Jackson 3, and has a class that tells of it.
    boolean isNew =
        find(loader, "org.flowable.common.engine.impl.json.VariableJsonMapper") != Void.class;
    Class<?> newer = isNew ? find(loader, "tools.jackson.databind.ObjectMapper") : Void.class;
    mapperType =
        newer != Void.class ? newer : find(loader, "com.fasterxml.jackson.databind.ObjectMapper");
  }

  /** {@code Void}, of which nothing is an instance, if there is no such class. */
  private static Class<?> find(ClassLoader loader, String name) {
    return Reflection.find(name, loader).orElse(Void.class);
  }

  Object unwrap(Object value) {
    Object built = builder.isInstance(value) ? Reflection.call(value, "create") : value;
    return typedValue.isInstance(built) ? Reflection.call(built, "getValue") : built;
  }

  boolean isTransient(Object value) {
    return typedValue.isInstance(value) && (Boolean) Reflection.call(value, "isTransient");
  }

  Object typed(Object value) {
    if (value == null) {
      return Reflection.call(variables, "untypedNullValue");
    }
    String kind = value instanceof byte[] ? "ByteArray" : value.getClass().getSimpleName();
    String maker = Reflection.property("get" + kind + "Value");
    boolean isPlain = !Values.isMutable(value) || value instanceof Date || value instanceof byte[];
    return isPlain && Overloads.choose(variables, maker, new Object[] {value}) != null
        ? Reflection.call(variables, maker, value)
        : Reflection.call(Reflection.call(variables, "objectValue", value), "create");
  }

  /** As the vendor's own kind of map, if it has one. */
  Map<String, Object> variableMap(Map<String, Object> plain) {
    return variables == Void.class ? plain : Json.map(Reflection.call(variables, "fromMap", plain));
  }

  boolean isTree(Object value) {
    return trees[0].isInstance(value) || trees[1].isInstance(value) || trees[2].isInstance(value);
  }

  /** Empty if the application has no library for JSON. */
  Optional<Object> tree(Object json) {
    if (spin != Void.class) {
      return Optional.of(Reflection.call(spin, "JSON", Json.print(json)));
    } else if (mapperType == Void.class) {
      return Optional.empty();
    }
    try {
      mapper = mapper != null ? mapper : mapperType.getConstructor().newInstance();
    } catch (ReflectiveOperationException unusable) {
      throw new IllegalStateException("cannot make a " + mapperType.getName(), unusable);
    }
    return Optional.ofNullable(Reflection.call(mapper, "readTree", Json.print(json)));
  }
}
