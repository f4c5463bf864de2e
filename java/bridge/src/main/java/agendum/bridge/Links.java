package agendum.bridge;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a connection to each of the server's nodes. */
final class Links {
  private static final Logger LOG = LoggerFactory.getLogger(Bridge.class);
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LAST_PAUSE_MILLIS = 3_000;

  /** Trying a wrong password more often would lock the account. */
  private static final long REFUSED_PAUSE_MILLIS = 60_000;

  private final Bridge bridge;
  private final Bridge.Builder settings;
  private final List<Link> open = new CopyOnWriteArrayList<>();
  private final Set<Link> offered = ConcurrentHashMap.newKeySet();
  private final List<Thread> keepers = new ArrayList<>();

  /** The server's own threads limit how many calls there are at once. */
  private final ExecutorService pool = Executors.newCachedThreadPool(this::thread);

  private volatile Supplier<Map<String, Object>> abilities;
  private volatile String trouble = "it has not answered";
  private volatile boolean isRefused;
  private volatile boolean isClosed;

  Links(Bridge bridge, Bridge.Builder settings) {
    this.bridge = bridge;
    this.settings = settings;
  }

  void connect() {
    for (URI node : settings.nodes) {
      keepers.add(thread(() -> keep(node)));
    }
    keepers.forEach(Thread::start);
  }

  /** An open connection, for which it waits a while. */
  Link any() {
    Link link = first();
    return link != null ? link : await();
  }

  /** Returns once some node has the offer. */
  void offer(Supplier<Map<String, Object>> abilities) {
    this.abilities = abilities;
    do {
      any();
      open.forEach(this::offerOn);
    } while (offered.isEmpty());
  }

  /** Lets the calls that are running finish. */
  void close() {
    isClosed = true;
    open.forEach(link -> link.exchange(Json.object("withdraw", true), call -> {}));
    pool.shutdown();
    try {
      pool.awaitTermination(settings.callTimeout.toMillis(), MILLISECONDS);
      for (Link link : open) {
        link.close();
      }
      for (Thread keeper : keepers) {
        keeper.join(open.isEmpty() ? 1 : LAST_PAUSE_MILLIS);
      }
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
    }
    keepers.forEach(Thread::interrupt);
  }

  private Link first() {
    for (Link link : open) {
      if (link.isOpen()) {
        return link;
      }
    }
    return null;
  }

  private synchronized Link await() {
    long deadline = System.nanoTime() + settings.connectTimeout.toNanos();
    Link link;
    while ((link = first()) == null) {
      long left = deadline - System.nanoTime();
      if (left <= 0 || isRefused || isClosed) {
        throw ApiException.unreachable(isClosed ? "the bridge is closed" : trouble);
      }
      try {
        NANOSECONDS.timedWait(this, left);
      } catch (InterruptedException interrupt) {
        Thread.currentThread().interrupt();
        throw ApiException.unreachable("the thread was interrupted");
      }
    }
    return link;
  }

  private synchronized void note(String trouble, boolean isRefused) {
    this.trouble = trouble;
    this.isRefused = isRefused;
    notifyAll();
  }

  private void offerOn(Link link) {
    Supplier<Map<String, Object>> abilities = this.abilities;
    if (abilities != null) {
      Map<String, Object> reply = link.exchange(Json.object("offer", abilities.get()), call -> {});
      if (reply != null) {
        Requests.body(reply, null);
        offered.add(link);
      }
    }
  }

  private void keep(URI node) {
    Map<String, String> headers =
        settings.authorization == null
            ? Collections.emptyMap()
            : Collections.singletonMap("Authorization", settings.authorization);
    long pause = FIRST_PAUSE_MILLIS;
    String last = null;
    try {
      while (!isClosed) {
        long began = System.nanoTime();
        Link link = new Link(node, headers, this::runAside);
        String reason = node + ": " + hold(link);
        if (!isClosed && !reason.equals(last)) {
          LOG.warn("Not connected to {}", reason);
        }
        note(last = reason, link.isRefused());
        boolean hasLasted = NANOSECONDS.toMillis(System.nanoTime() - began) > LAST_PAUSE_MILLIS;
        pause = hasLasted ? FIRST_PAUSE_MILLIS : Math.min(2 * pause, LAST_PAUSE_MILLIS);
        Thread.sleep(isClosed ? 0 : link.isRefused() ? REFUSED_PAUSE_MILLIS : pause);
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  /** Makes one connection, and returns why it ended. */
  private String hold(Link link) throws InterruptedException {
    URI node = link.getURI();
    try {
      if (settings.tls != null && node.getScheme().equals("wss")) {
        link.setSocketFactory(settings.tls.getSocketFactory());
      }
      if (!link.connectBlocking(settings.connectTimeout.toMillis(), MILLISECONDS)) {
        return link.trouble();
      }
      // Requests must not overtake the offer, and `offer` must not miss this connection.
      offerOn(link);
      open.add(link);
      if (!offered.contains(link)) {
        offerOn(link);
      }
      note("the connection has ended", false);
      LOG.info("Connected to {}", node);
      return link.awaitEnd();
    } catch (RuntimeException failure) {
      return failure.toString();
    } finally {
      open.remove(link);
      offered.remove(link);
      link.close();
    }
  }

  private void runAside(Link link, Map<String, Object> call) {
    Runnable callback = () -> new Callback(bridge, link, call).runAside();
    try {
      pool.execute(callback);
    } catch (RejectedExecutionException closing) {
      thread(callback).start();
    }
  }

  private Thread thread(Runnable work) {
    Thread thread = new Thread(work, "agendum-bridge");
    thread.setDaemon(true);
    thread.setContextClassLoader(settings.loader);
    return thread;
  }
}
