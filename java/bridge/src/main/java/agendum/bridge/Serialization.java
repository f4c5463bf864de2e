package agendum.bridge;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Java's serialization, held to plain data and the application's own classes in both directions.
 */
final class Serialization {
  private static final Pattern PLAIN =
      Pattern.compile(
          "[ZBCSIJFD]|java\\.(lang|math|sql|util(\\.concurrent(\\.atomic|\\.locks)?)?)\\.[\\w$]+"
              + "|(java|org\\.joda)\\.time\\..+|java\\.net\\.URI|sun\\.util\\.calendar\\.ZoneInfo");
  private static final Pattern ARRAY = Pattern.compile("^\\[+L?|;$");

  private final List<String> packages;
  private final ClassLoader loader;

  Serialization(List<String> packages, ClassLoader loader) {
    this.packages = packages;
    this.loader = loader;
  }

  static boolean isSerialized(byte[] bytes) {
    return bytes.length > 1 && bytes[0] == (byte) 0xAC && bytes[1] == (byte) 0xED;
  }

  boolean isOwn(String type) {
    return packages.stream().anyMatch(prefix -> type.startsWith(prefix + "."));
  }

  byte[] write(Object object) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          @Override
          protected void annotateClass(Class<?> type) throws IOException {
            admit(type.getName());
          }
        }) {
      out.writeObject(object);
    }
    return bytes.toByteArray();
  }

  /** A proxy is refused too, since its superclass is not plain data. */
  Object read(byte[] bytes) throws IOException, ClassNotFoundException {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass type)
              throws IOException, ClassNotFoundException {
            admit(type.getName());
            return Class.forName(type.getName(), false, loader);
          }
        }) {
      return in.readObject();
    }
  }

  private void admit(String name) throws InvalidClassException {
    String type = name.startsWith("[") ? ARRAY.matcher(name).replaceAll("") : name;
    if (!isOwn(type) && !PLAIN.matcher(type).matches() && !packages.contains("*")) {
      throw new InvalidClassException(type, "its package is not among the `variablePackages`");
    }
  }
}
