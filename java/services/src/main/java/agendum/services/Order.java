package agendum.services;

import agendum.bridge.Json;
import java.util.Comparator;
import java.util.Map;

/** One key of a query's order, by which either the server or this library can sort. */
final class Order implements Comparator<Map<String, Object>> {
  /** The server's name for it. */
  final String key;

  private final String field;
  private final boolean isDescending;

  /** From {@code key}, or from {@code key:field} if records have it under another name. */
  Order(String names) {
    this(names.replaceAll(":.*", ""), names.replaceAll(".*:", ""), false);
  }

  private Order(String key, String field, boolean isDescending) {
    this.key = key;
    this.field = field;
    this.isDescending = isDescending;
  }

  Order descending() {
    return new Order(key, field, true);
  }

  String direction() {
    return isDescending ? "desc" : "asc";
  }

  /** Records that lack the field come last, as they do from the server. */
  @Override
  public int compare(Map<String, Object> one, Map<String, Object> other) {
    Object first = value(one);
    Object second = value(other);
    if (first == null || second == null) {
      return Boolean.compare(first == null, second == null);
    }
    return isDescending ? ascending(second, first) : ascending(first, second);
  }

  private Object value(Map<String, Object> record) {
    Object value = record;
    for (String name : field.split("\\.")) {
      value = Json.map(value).get(name);
    }
    return value;
  }

  private int ascending(Object first, Object second) {
    if (first instanceof Number) {
      return Long.compare(((Number) first).longValue(), ((Number) second).longValue());
    }
    return sortable((String) first).compareTo(sortable((String) second));
  }

  /** The numbers in an id such as {@code 12-3} sort as numbers. */
  private String sortable(String text) {
    if (!(field.equals("id") || field.endsWith("Id")) || !text.matches("\\d+(-\\d+)?")) {
      return text;
    }
    StringBuilder padded = new StringBuilder();
    for (String number : text.split("-")) {
      padded.append(String.format("%20s", number));
    }
    return padded.toString();
  }
}
