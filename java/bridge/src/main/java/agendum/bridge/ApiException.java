package agendum.bridge;

import java.util.Map;

/** A request that the server refused, or that could not reach it. */
public final class ApiException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;
  private final transient Map<String, Object> problem;

  ApiException(int status, Map<String, Object> problem) {
    super(String.valueOf(problem.getOrDefault("detail", problem.get("message"))));
    this.status = status;
    this.problem = problem;
  }

  static ApiException of(String code, String detail) {
    return new ApiException(503, Json.object("code", code, "detail", detail));
  }

  static ApiException unreachable(String reason) {
    return of("unreachable", "there is no connection to Agendum: " + reason);
  }

  /** As HTTP has it. */
  public int status() {
    return status;
  }

  /** Such as {@code not-found} or {@code already-claimed}. */
  public String code() {
    return (String) problem.get("code");
  }

  /** All that the server said. */
  public Map<String, Object> problem() {
    return problem;
  }
}
