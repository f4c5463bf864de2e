package agendum.services;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

/** A path and a query, in which the application's text stays text. */
final class Url {
  private final StringBuilder text = new StringBuilder();
  private char separator = '?';

  Url(String path, Object... parts) {
    String[] pieces = path.split("\\{}", -1);
    text.append(pieces[0]);
    for (int at = 1; at < pieces.length; at++) {
      text.append(escape(parts[at - 1])).append(pieces[at]);
    }
  }

  /** Leaves out a null, and puts commas between the items of a collection. */
  Url with(String name, Object value) {
    if (value instanceof Collection) {
      return with(
          name,
          ((Collection<?>) value).stream().map(String::valueOf).collect(Collectors.joining(",")));
    }
    if (value != null) {
      text.append(separator).append(name).append('=').append(escape(value));
      separator = '&';
    }
    return this;
  }

  Url with(Map<String, Object> parameters) {
    parameters.forEach(this::with);
    return this;
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private static String escape(Object value) {
    StringBuilder escaped = new StringBuilder();
    for (byte unit : value.toString().getBytes(UTF_8)) {
      boolean isPlain = unit > 0 && (Character.isLetterOrDigit(unit) || unit == '-');
      escaped.append(isPlain ? String.valueOf((char) unit) : String.format("%%%02X", unit));
    }
    return escaped.toString();
  }
}
