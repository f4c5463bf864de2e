package agendum.bridge;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.security.cert.CertificateException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.java_websocket.client.WebSocketClient;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.exceptions.WebsocketNotConnectedException;
import org.java_websocket.handshake.ServerHandshake;
import org.java_websocket.protocols.Protocol;

/** One WebSocket, and the threads that wait for replies on it. */
final class Link extends WebSocketClient {
  private static final String PROTOCOL = "agendum-bridge-1";
  private static final String DISTRUSTED = "its certificate is not trusted: ";
  private static final Pattern STATUS = Pattern.compile("status code received: (\\d{3})");
  private static final int PING_SECONDS = 10;
  private static final int CONNECT_MILLIS = 10_000;
  private static final Map<String, Object> END = new HashMap<>();

  private final AtomicLong serial = new AtomicLong();
  private final Map<Long, BlockingQueue<Map<String, Object>>> waiting = new ConcurrentHashMap<>();
  private final BiConsumer<Link, Map<String, Object>> unsolicited;
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile String trouble = "it has not answered";
  private volatile boolean isDistrusted;

  /** The HTTP status of a handshake that failed, or else 0. */
  private volatile int status;

  /** The calls that no thread of this process has caused go to {@code unsolicited}. */
  Link(URI uri, Map<String, String> headers, BiConsumer<Link, Map<String, Object>> unsolicited) {
    super(
        uri,
        new Draft_6455(Collections.emptyList(), Collections.singletonList(new Protocol(PROTOCOL))),
        headers,
        CONNECT_MILLIS);
    this.unsolicited = unsolicited;
    setDaemon(true);
    setTcpNoDelay(true);
    setConnectionLostTimeout(PING_SECONDS);
  }

  /**
   * Sends a message, and runs the calls that it causes on this thread until its reply comes.
   *
   * @return null if the connection ended first
   */
  Map<String, Object> exchange(Map<String, Object> message, Consumer<Map<String, Object>> calls) {
    long id = serial.incrementAndGet();
    BlockingQueue<Map<String, Object>> mail = new LinkedBlockingQueue<>();
    waiting.put(id, mail);
    try {
      message.put("id", id);
      if (!tell(message)) {
        return null;
      }
      for (Map<String, Object> next; (next = take(mail)) != END; calls.accept(next)) {
        if (next.containsKey("reply")) {
          return next;
        }
      }
      return null;
    } finally {
      waiting.remove(id);
    }
  }

  /** Says whether the connection was still there. */
  boolean tell(Map<String, Object> message) {
    try {
      send(Json.print(message));
      return ended.getCount() > 0;
    } catch (WebsocketNotConnectedException gone) {
      return false;
    }
  }

  /** Returns why it ended. */
  String awaitEnd() throws InterruptedException {
    ended.await();
    return trouble();
  }

  /** Why it ended or never opened, with what to do if the server refused it. */
  String trouble() {
    String advice = advice();
    return advice == null ? trouble : "it refused with " + status + advice;
  }

  /** Whether trying again soon would end the same way. */
  boolean isRefused() {
    return isDistrusted || advice() != null;
  }

  /** Null unless the server refused the handshake for a reason that lasts. */
  private String advice() {
    switch (status) {
      case 401:
        return "; give the token or the password of an account in its database";
      case 403:
        return "; the account needs the role `service`";
      case 429:
        return ", as after ten wrong passwords; wait five minutes, or use a token";
      case 400:
        return "; the library and the server may be of different releases";
      default:
        return null;
    }
  }

  /** The WebSocket library tells a failed handshake's status only in its own words. */
  private void note(String trouble) {
    this.trouble = trouble;
    Matcher received = STATUS.matcher(trouble);
    if (received.find()) {
      status = Integer.parseInt(received.group(1));
    }
  }

  /** A command that is under way needs this thread, so an interrupt is kept for afterwards. */
  private static Map<String, Object> take(BlockingQueue<Map<String, Object>> mail) {
    try {
      return mail.take();
    } catch (InterruptedException interrupt) {
      Map<String, Object> next = take(mail);
      Thread.currentThread().interrupt();
      return next;
    }
  }

  /** Left to the library, two threads race for the handshake, and why it failed can get lost. */
  @Override
  protected void onSetSSLParameters(SSLParameters parameters) {
    super.onSetSSLParameters(parameters);
    SSLSocket socket = (SSLSocket) getSocket();
    socket.setSSLParameters(parameters);
    try {
      socket.startHandshake();
    } catch (IOException failure) {
      isDistrusted = failure.getCause() instanceof CertificateException;
      throw new UncheckedIOException((isDistrusted ? DISTRUSTED : "") + failure, failure);
    }
  }

  @Override
  public void onOpen(ServerHandshake handshake) {
    trouble = "it was closed";
  }

  @Override
  public void onMessage(String text) {
    Map<String, Object> message = Json.map(Json.parse(text));
    Number id = (Number) message.getOrDefault("reply", message.get("during"));
    BlockingQueue<Map<String, Object>> mail = id == null ? null : waiting.get(id.longValue());
    if (mail != null) {
      mail.add(message);
    } else if (message.containsKey("call")) {
      unsolicited.accept(this, message);
    }
  }

  @Override
  public void onError(Exception error) {
    note(error.toString());
  }

  @Override
  public void onClose(int code, String reason, boolean remote) {
    if (reason != null && !reason.isEmpty()) {
      note(reason);
    }
    ended.countDown();
    waiting.values().forEach(mail -> mail.add(END));
  }
}
