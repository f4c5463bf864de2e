package agendum.bridge;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the application's code threw, for the engine and for the thread that set it off. */
final class Thrown {
  private static final int MAX_CAUSES = 32;

  private final Throwable throwable;
  private final String code;
  private final String message;

  /** Says where it came from, if the vendors would wrap it. */
  private final String origin;

  Thrown(Throwable throwable, String origin, Vendor vendor) {
    Throwable business = businessError(throwable, vendor.type("delegate.BpmnError"));
    this.throwable = business != null ? business : throwable;
    this.origin = business != null ? null : origin;
    code = business == null ? null : (String) Reflection.call(business, "getErrorCode");
    String text = this.throwable.getMessage();
    message = business == null && (text == null || text.isEmpty()) ? throwable.toString() : text;
  }

  private static Throwable businessError(Throwable cause, Class<?> type) {
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      if (type.isInstance(cause)) {
        return cause;
      }
    }
    return null;
  }

  Throwable throwable() {
    return throwable;
  }

  boolean isForTheModel() {
    return code != null;
  }

  /** The server repeats this when it fails the command. */
  String summary() {
    return code != null ? "`" + code + "`" : message;
  }

  Map<String, Object> toJson() {
    List<String> classes = new ArrayList<>();
    for (Class<?> type = throwable.getClass(); type != Object.class; type = type.getSuperclass()) {
      classes.add(type.getName());
    }
    return Json.object("code", code, "message", message, "classes", classes);
  }

  void rethrow(Vendor vendor) {
    if (throwable instanceof Error) {
      throw (Error) throwable;
    } else if (throwable instanceof RuntimeException && origin == null) {
      throw (RuntimeException) throwable;
    }
    throw vendor.exception(origin == null ? message : origin + " failed: " + message, throwable);
  }
}
