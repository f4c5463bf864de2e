package agendum.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** Calls on the server's API, each of which takes effect at most once. */
final class Requests {
  private static final Pattern OTHER_PROTOCOL = Pattern.compile("/(process-api|engine-rest)/");

  /** These refuse a request key, or give it a meaning of their own. */
  private static final Pattern UNKEYED =
      Pattern.compile("/(deployments?|proxies|accounts|webhooks)([/?]|$)");

  private static final int ATTEMPTS = 3;

  private final Bridge bridge;
  private final Links links;
  private final String keyPrefix = UUID.randomUUID() + "-";
  private final AtomicLong serial = new AtomicLong();

  Requests(Bridge bridge, Links links) {
    this.bridge = bridge;
    this.links = links;
  }

  /** The request has the type and the body, and gets the rest here. */
  byte[] send(String method, String path, Map<String, Object> request) {
    request.put("method", method);
    request.put("path", OTHER_PROTOCOL.matcher(path).lookingAt() ? path : "/api/v1" + path);
    request.put("actor", bridge.user());
    boolean isRead = method.equals("GET") || path.startsWith("/process-api/query/");
    boolean isKeyed = !isRead && !UNKEYED.matcher(path).find();
    Map<String, Object> message = Json.object("request", request);
    Callback within = Callback.current(bridge);
    if (isKeyed) {
      request.put(
          "key", within == null ? keyPrefix + serial.incrementAndGet() : within.key(request));
    }
    Caller caller = new Caller(bridge);
    Map<String, Object> reply = within == null ? null : within.request(message, caller);
    int attempts = within != null ? 0 : isRead || isKeyed ? ATTEMPTS : 1;
    for (int attempt = 0; reply == null && attempt < attempts; attempt++) {
      try {
        reply = caller.exchange(links.any(), message);
      } catch (ApiException unreachable) {
        if (attempt == 0) {
          throw unreachable;
        }
        break;
      }
    }
    if (reply == null) {
      throw ApiException.of(
          "unknown-outcome", "the connection ended before the reply to " + method + " " + path);
    }
    return body(reply, caller);
  }

  static byte[] body(Map<String, Object> reply, Caller caller) {
    int status = (Integer) reply.get("status");
    String text = (String) reply.get("text");
    if (status < 400) {
      return text != null
          ? text.getBytes(UTF_8)
          : Base64.getDecoder().decode((String) reply.get("bytes"));
    }
    boolean isJson = text != null && text.startsWith("{");
    Map<String, Object> problem =
        isJson ? Json.map(Json.parse(text)) : Json.object("detail", "status " + status);
    if (caller != null) {
      caller.rethrowIfTold(problem.values().toString());
    }
    throw new ApiException(status, problem);
  }
}
