package agendum.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import agendum.bridge.Beans;
import agendum.bridge.Bridge;
import agendum.bridge.ByName;
import agendum.bridge.Json;
import com.google.gson.Gson;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.flowable.engine.delegate.JavaDelegate;

/** An application on the bridge, under the same load as the peers. */
final class Bridged {
  private static final int DELEGATES = 10;
  private static final int WARM_CALLERS = 4;

  private record Request(
      String url,
      String password,
      String process,
      List<Integer> callers,
      double warmSeconds,
      double seconds) {}

  private final LongAdder calls = new LongAdder();
  private final Bridge bridge;
  private long started;

  private Bridged(Request request) {
    JavaDelegate noop = _ -> calls.increment();
    var builder = Bridge.to(request.url()).password("admin", request.password());
    bridge = builder.beans(Beans.of(Map.of("noop", noop))).build().start();
  }

  public static void main(String[] arguments) throws Exception {
    var request = new Gson().fromJson(new InputStreamReader(System.in, UTF_8), Request.class);
    var application = new Bridged(request);
    application.run(request.process(), WARM_CALLERS, request.warmSeconds());
    for (int callers : request.callers()) {
      var result = application.run(request.process(), callers, request.seconds());
      var line = Json.object("callers", callers);
      line.putAll(Map.of("instances", result.instances(), "seconds", result.seconds()));
      line.put("p99_ms", result.p99Millis());
      System.out.println(Json.print(line));
    }
    application.bridge.close();
  }

  /** Fails unless every instance has ended, and has called all its delegates. */
  private Load.Result run(String process, int callers, double seconds) throws Exception {
    var shape = new Gson().fromJson("{start: {}, steps: []}", Shape.class);
    var result = new Load(starter(), process, shape).run(callers, seconds);
    started += result.instances();
    var page = bridge.request("GET", "/instances?state=ended&total=true&limit=1", null);
    long ended = ((Number) Json.map(page).get("total")).longValue();
    if (ended != started || calls.sum() != DELEGATES * started) {
      throw new IllegalStateException(
          "of %d instances %d ended, with %d calls".formatted(started, ended, calls.sum()));
    }
    return result;
  }

  /** A shape without steps or jobs asks nothing else of its peer. */
  private Peer starter() {
    return (Peer) ByName.proxy(this, Peer.class);
  }

  public Object start(String process, Map<String, Object> variables) {
    var body = Json.object("process", process, "variables", bridge.values().encodeAll(variables));
    return Json.map(bridge.request("POST", "/instances", body)).get("instance");
  }
}
