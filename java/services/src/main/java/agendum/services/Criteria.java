package agendum.services;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Filters that must all hold, as the server's parameters. */
final class Criteria {
  private final Map<String, Object> values = new LinkedHashMap<>();
  private final Map<String, List<Object>> tests = new LinkedHashMap<>();

  /** As in the vendors' queries, a null takes the filter away. */
  Criteria set(String parameter, Object value) {
    values.compute(parameter, (name, old) -> plain(value));
    return this;
  }

  /** For tests of variables, which add up. */
  void add(String parameter, Object test) {
    tests.computeIfAbsent(parameter, name -> new ArrayList<>()).add(test);
  }

  Criteria and(Criteria other) {
    Criteria both = new Criteria();
    for (Criteria part : Arrays.asList(this, other)) {
      part.values.forEach(
          (name, value) -> both.values.merge(name, value, (a, b) -> same(name, a, b)));
      part.tests.forEach((name, all) -> all.forEach(test -> both.add(name, test)));
    }
    return both;
  }

  Map<String, Object> parameters() {
    Map<String, Object> parameters = new LinkedHashMap<>(values);
    parameters.putAll(tests);
    return parameters;
  }

  /** An argument as JSON. */
  static Object plain(Object value) {
    if (value instanceof Date) {
      // `java.sql.Date` refuses `toInstant`.
      return new Date(((Date) value).getTime()).toInstant().toString();
    } else if (value instanceof Enum) {
      return value.toString().toLowerCase(Locale.ROOT);
    } else if (value instanceof Object[]) {
      return plain(Arrays.asList((Object[]) value));
    } else if (value instanceof Collection) {
      return ((Collection<?>) value).stream().map(Criteria::plain).collect(Collectors.toList());
    }
    return value;
  }

  private static Object same(String name, Object one, Object other) {
    if (one.equals(other)) {
      return one;
    }
    throw new UnsupportedOperationException(
        "Agendum does not support " + name + " both inside and outside or()");
  }
}
