package agendum.bridge;

import java.util.Map;

/** A thread that waits for one reply, and meanwhile runs the code that its message sets off. */
final class Caller {
  private final Bridge bridge;
  private boolean hasRunCode;
  private Thrown last;

  Caller(Bridge bridge) {
    this.bridge = bridge;
  }

  /**
   * If code has run for an earlier attempt, this one only finds out how that ended. Running it
   * again would repeat its writes in the thread's open transaction.
   */
  Map<String, Object> exchange(Link link, Map<String, Object> message) {
    boolean mayRunCode = !hasRunCode;
    return link.exchange(
        message,
        call -> {
          Callback callback = new Callback(bridge, link, call);
          if (mayRunCode) {
            hasRunCode = true;
            Thrown thrown = callback.run();
            last = thrown == null ? last : thrown;
          } else {
            callback.refuse("the connection ended during the request, which has been undone");
          }
        });
  }

  /** Throws what the application's own code threw, if that is what the server complains of. */
  void rethrowIfTold(String complaint) {
    if (last != null && complaint.contains(last.summary())) {
      last.rethrow(bridge.vendor());
    }
  }
}
