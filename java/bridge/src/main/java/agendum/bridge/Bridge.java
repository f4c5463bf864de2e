package agendum.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.net.ssl.SSLContext;

/** An application's connection to an Agendum server. */
public final class Bridge implements AutoCloseable {
  /** Runs around each call of the application's code, to set up thread-locals of its own. */
  public interface Around {
    void run(Callback callback, Code code) throws Exception;
  }

  /** The application's code, which {@link Around} must run once. */
  public interface Code {
    void run() throws Exception;
  }

  final Class<?>[] execution;
  final Class<?>[] task;
  final Delegates delegates;
  final Scripts scripts = new Scripts();
  final Listeners listeners;
  final Around around;

  private final Builder settings;
  private final Vendor vendor;
  private final Values values;
  private final Identity identity;
  private final Links links;
  private final Requests requests;
  private final Object engine;
  private volatile Set<String> beanNames = Collections.emptySet();

  private Bridge(Builder settings) {
    this.settings = settings;
    vendor =
        settings.kind == null
            ? Vendor.detect(settings.loader)
            : new Vendor(settings.kind, settings.loader);
    // Applications cast to the entities, which are interfaces from Activiti 6 and Flowable 6 on.
    execution =
        vendor.interfaces(
            "delegate.DelegateExecution",
            "runtime.ProcessInstance",
            "impl.persistence.entity.ExecutionEntity");
    task =
        vendor.interfaces(
            "delegate.DelegateTask", "task.Task", "Task", "impl.persistence.entity.TaskEntity");
    delegates = new Delegates(vendor);
    listeners = settings.listeners;
    around = settings.around;
    values = new Values(this, settings);
    identity = new Identity(vendor);
    links = new Links(this, settings);
    requests = new Requests(this, links);
    links.connect();
    engine = settings.engine.apply(this);
  }

  /** Begins setting one up, for all nodes of a server, such as {@code http://localhost:8080}. */
  public static Builder to(String url, String... otherNodes) {
    Builder builder = new Builder().node(url);
    Arrays.stream(otherNodes).forEach(builder::node);
    return builder;
  }

  public Vendor vendor() {
    return vendor;
  }

  public Values values() {
    return values;
  }

  /** What {@link Builder#engine} made. */
  public Object engine() {
    return engine;
  }

  /** Whom this thread acts for, or null. */
  public String user() {
    return identity.user();
  }

  public void setUser(String id) {
    identity.setUser(id);
  }

  /** The tenant of this thread, or null. */
  public String tenant() {
    return identity.tenant();
  }

  public void setTenant(String id) {
    identity.setTenant(id);
  }

  /** Offers the application's classes and beans, and returns once the server has them. */
  public Bridge start() {
    links.offer(this::abilities);
    return this;
  }

  /**
   * Calls the API with JSON, at a path below {@code /api/v1}, or one that begins with {@code
   * /process-api/} or {@code /engine-rest/}. The code that this sets off runs on this thread, and
   * what it throws is thrown here.
   *
   * @param body may be null
   * @throws ApiException if the server refuses, or cannot be reached
   */
  public Object request(String method, String path, Object body) {
    String text = body == null ? null : Json.print(body);
    byte[] reply =
        requests.send(method, path, Json.object("type", "application/json", "text", text));
    return reply.length == 0 ? null : Json.parse(new String(reply, UTF_8));
  }

  /** The same for uploads and downloads. */
  public byte[] requestBytes(String method, String path, String contentType, byte[] body) {
    String bytes = body == null ? null : Base64.getEncoder().encodeToString(body);
    return requests.send(method, path, Json.object("type", contentType, "bytes", bytes));
  }

  /** Takes no new calls, and lets those that are running finish. */
  @Override
  public void close() {
    links.close();
  }

  boolean hasBean(String name) {
    return beanNames.contains(name);
  }

  Object bean(String name) {
    Object bean = hasBean(name) ? settings.beans.get(name) : null;
    if (bean == null) {
      throw vendor.exception("This process of the application has no bean `" + name + "`", null);
    }
    return bean;
  }

  private Map<String, Object> abilities() {
    beanNames = new HashSet<>(settings.beans.names());
    return Json.object(
        "name",
        settings.name,
        "beans",
        beanNames,
        "languages",
        settings.runsScripts ? scripts.discover(settings.loader) : Json.list(null),
        "events",
        listeners.types(),
        "packages",
        settings.packages,
        "call_milliseconds",
        settings.callTimeout.toMillis());
  }

  /** How to reach the server, and what to offer it. */
  public static final class Builder {
    final List<URI> nodes = new ArrayList<>();
    final List<String> packages = new ArrayList<>();
    final Listeners listeners = new Listeners();
    String name = "application";
    String authorization;
    SSLContext tls;
    Vendor.Kind kind;
    Beans beans = Beans.of(Collections.emptyMap());
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    Function<Bridge, Object> engine = bridge -> null;
    Around around = (callback, code) -> code.run();
    Duration callTimeout = Duration.ofMinutes(1);
    Duration connectTimeout = Duration.ofSeconds(10);
    boolean runsScripts = true;

    private Builder() {}

    private Builder node(String url) {
      if (!url.matches("https?://.+")) {
        throw new IllegalArgumentException("`" + url + "` must begin with http:// or https://");
      }
      nodes.add(URI.create("ws" + url.substring(4).replaceFirst("/+$", "") + "/api/v1/bridge"));
      return this;
    }

    /** All processes that connect under one name stand in for each other. */
    public Builder name(String name) {
      this.name = name;
      return this;
    }

    public Builder token(String token) {
      authorization = "Bearer " + token;
      return this;
    }

    public Builder password(String account, String password) {
      byte[] pair = (account + ":" + password).getBytes(UTF_8);
      authorization = "Basic " + Base64.getEncoder().encodeToString(pair);
      return this;
    }

    /** For a certificate that the JVM does not trust by itself. */
    public Builder tls(SSLContext tls) {
      this.tls = tls;
      return this;
    }

    /** For a class path that has several. */
    public Builder vendor(Vendor.Kind kind) {
      this.kind = kind;
      return this;
    }

    public Builder beans(Beans beans) {
      this.beans = beans;
      return this;
    }

    public Builder classLoader(ClassLoader loader) {
      this.loader = loader;
      return this;
    }

    /** The packages, with all below them, whose objects variables may hold; {@code *} for all. */
    public Builder variablePackages(String... packages) {
      this.packages.addAll(Arrays.asList(packages));
      return this;
    }

    /** How long the server waits for one call of the application's code; a minute by default. */
    public Builder callTimeout(Duration timeout) {
      callTimeout = timeout;
      return this;
    }

    /** How long a request waits while there is no connection; ten seconds by default. */
    public Builder connectTimeout(Duration timeout) {
      connectTimeout = timeout;
      return this;
    }

    /** Offers no language of scripts, whatever the class path has. */
    public Builder withoutScripts() {
      runsScripts = false;
      return this;
    }

    /** Makes the vendor's {@code ProcessEngine} that an execution or a task hands out. */
    public Builder engine(Function<Bridge, Object> engine) {
      this.engine = engine;
      return this;
    }

    /** Those that were given before run outside this one. */
    public Builder around(Around inner) {
      Around outer = around;
      around = (callback, code) -> outer.run(callback, () -> inner.run(callback, code));
      return this;
    }

    /** Hears of every process: {@code start}, {@code end}, {@code take} or {@code all}. */
    public Builder executionListener(String event, Object listener) {
      listeners.add(false, event, listener);
      return this;
    }

    /** Hears an event of every user task, such as {@code create}, or {@code all}. */
    public Builder taskListener(String event, Object listener) {
      listeners.add(true, event, listener);
      return this;
    }

    /** Hears engine events of these types, such as {@code TASK_CREATED}; with none, of all. */
    public Builder eventListener(Object listener, String... types) {
      listeners.addForEvents(listener, types);
      return this;
    }

    /** Makes a bridge that can make requests, and serves calls once it is started. */
    public Bridge build() {
      return new Bridge(this);
    }
  }
}
