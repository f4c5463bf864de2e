package agendum.services;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** One of the vendor's result interfaces, and those of its properties that are no plain field. */
final class Shape {
  final String[] typeNames;
  final Map<String, Function<Row, Object>> derived = new HashMap<>();
  final Set<String> settable = new HashSet<>();

  /** The interface's name under each vendor, with spaces between them. */
  Shape(String typeNames) {
    this.typeNames = typeNames.split(" ");
  }

  String[] queryNames() {
    return Arrays.stream(typeNames).map(name -> name + "Query").toArray(String[]::new);
  }

  /** Properties that are fields under other names, each as {@code property=field}. */
  Shape renamed(String pairs) {
    for (String pair : pairs.split(" ")) {
      String[] names = pair.split("=");
      derived.put(names[0], row -> row.field(names[1]));
    }
    return this;
  }

  Shape derived(String properties, Function<Row, Object> value) {
    Arrays.stream(properties.split(" ")).forEach(property -> derived.put(property, value));
    return this;
  }

  /** Properties of features that no record here has, which are null, false or empty. */
  Shape absent(String properties) {
    return derived(properties, row -> null);
  }

  Shape settable(String properties) {
    settable.addAll(Arrays.asList(properties.split(" ")));
    return this;
  }

  Shape like(Shape other) {
    other.derived.forEach(derived::putIfAbsent);
    return this;
  }
}
