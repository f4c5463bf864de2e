package agendum.bridge;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;

/** Turns a value into what a parameter takes, as the expression language does. */
final class Coercion {
  static final int NEVER = 1_000_000;
  static final int LOOSE = 100;

  /** From narrow to wide. */
  private static final List<Class<?>> NUMBERS =
      Arrays.asList(
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          BigInteger.class,
          Float.class,
          Double.class,
          BigDecimal.class);

  private static final List<Function<BigDecimal, Number>> MAKERS =
      Arrays.asList(
          BigDecimal::byteValue,
          BigDecimal::shortValue,
          BigDecimal::intValue,
          BigDecimal::longValue,
          BigDecimal::toBigInteger,
          BigDecimal::floatValue,
          BigDecimal::doubleValue,
          number -> number);

  private Coercion() {}

  /** How far a value is from a type. */
  static int cost(Class<?> parameter, Object value) {
    Class<?> type = ByName.boxed(parameter);
    if (value == null) {
      return parameter.isPrimitive() ? LOOSE : 0;
    } else if (type.isInstance(value)) {
      return 0;
    } else if (value instanceof Number && NUMBERS.contains(type)) {
      int widening = NUMBERS.indexOf(type) - NUMBERS.indexOf(value.getClass());
      return widening > 0 ? widening : NUMBERS.size() - widening;
    } else if (value instanceof Collection) {
      boolean fits = type.isArray() || type.isAssignableFrom(LinkedHashSet.class);
      return fits ? LOOSE : type == String.class ? 2 * LOOSE : NEVER;
    }
    boolean isRead =
        NUMBERS.contains(type) || type.isEnum() || type == Boolean.class || type == Character.class;
    return type == String.class || value instanceof String && isRead ? LOOSE : NEVER;
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  static Object to(Class<?> parameter, Object value) {
    Class<?> type = ByName.boxed(parameter);
    if (value == null) {
      return parameter.isPrimitive() ? Array.get(Array.newInstance(parameter, 1), 0) : null;
    } else if (type.isInstance(value)) {
      return value;
    }
    if (value instanceof Collection && type.isArray()) {
      Object array = Array.newInstance(type.getComponentType(), ((Collection<?>) value).size());
      int at = 0;
      for (Object item : (Collection<?>) value) {
        Array.set(array, at++, to(type.getComponentType(), item));
      }
      return array;
    } else if (value instanceof Collection && type != String.class) {
      return type.cast(new LinkedHashSet<>((Collection<?>) value));
    }
    String text = value instanceof Enum ? ((Enum<?>) value).name() : value.toString();
    if (value instanceof Double && type == Float.class) {
      return ((Double) value).floatValue();
    } else if (NUMBERS.contains(type)) {
      return MAKERS.get(NUMBERS.indexOf(type)).apply(new BigDecimal(text.isEmpty() ? "0" : text));
    } else if (type.isEnum()) {
      return text.isEmpty() ? null : Enum.valueOf((Class) type, text);
    } else if (type == Character.class) {
      return text.isEmpty() ? '\0' : text.charAt(0);
    }
    return type == Boolean.class ? Boolean.valueOf(text) : type.cast(text);
  }
}
