package agendum.bridge;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The engine that the application was compiled against, as its class path has it. */
public final class Vendor {
  /** Each with the packages in which its types are looked for, in order. */
  public enum Kind {
    FLOWABLE(
        "FlowableException",
        "org.flowable.engine",
        "org.flowable.common.engine.api",
        "org.flowable.common.engine",
        "org.flowable.task.service",
        "org.flowable.task.api",
        "org.flowable"),
    CAMUNDA("ProcessEngineException", "org.camunda.bpm.engine", "org.camunda.bpm"),
    ACTIVITI("ActivitiException", "org.activiti.engine", "org.activiti");

    private final String exception;
    private final String[] packages;

    Kind(String exception, String... packages) {
      this.exception = exception;
      this.packages = packages;
    }
  }

  private final Kind kind;
  private final ClassLoader loader;
  private final Map<String, Optional<Class<?>>> types = new ConcurrentHashMap<>();

  public Vendor(Kind kind, ClassLoader loader) {
    this.kind = kind;
    this.loader = loader;
  }

  /** The first whose interfaces are on the class path. */
  public static Vendor detect(ClassLoader loader) {
    return Arrays.stream(Kind.values())
        .map(kind -> new Vendor(kind, loader))
        .filter(vendor -> vendor.find("delegate.JavaDelegate").isPresent())
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException("no Flowable, Camunda 7 or Activiti on the class path"));
  }

  public Kind kind() {
    return kind;
  }

  public ClassLoader loader() {
    return loader;
  }

  /** A type by its name below one of the vendor's packages, such as {@code task.Comment}. */
  public Optional<Class<?>> find(String name) {
    return types.computeIfAbsent(name, this::search);
  }

  /** The first of these that the vendor has. */
  public Class<?> type(String... names) {
    for (String name : names) {
      Optional<Class<?>> found = find(name);
      if (found.isPresent()) {
        return found.get();
      }
    }
    throw new IllegalStateException(kind + " has no " + String.join(" or ", names));
  }

  /** The vendor's general exception, which applications catch. */
  public RuntimeException exception(String message, Throwable cause) {
    try {
      return (RuntimeException)
          type(kind.exception)
              .getConstructor(String.class, Throwable.class)
              .newInstance(message, cause);
    } catch (ReflectiveOperationException unusable) {
      throw new IllegalStateException(message, unusable);
    }
  }

  /** Those of these that the vendor has, and that are interfaces. */
  Class<?>[] interfaces(String... names) {
    return Arrays.stream(names)
        .map(name -> find(name).orElse(Object.class))
        .filter(Class::isInterface)
        .distinct()
        .toArray(Class<?>[]::new);
  }

  private Optional<Class<?>> search(String name) {
    return Arrays.stream(kind.packages)
        .map(prefix -> Reflection.find(prefix + "." + name, loader))
        .filter(Optional::isPresent)
        .findFirst()
        .orElse(Optional.empty());
  }
}
