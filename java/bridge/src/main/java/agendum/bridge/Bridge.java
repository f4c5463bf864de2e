package agendum.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** An application's connection to an Agendum server. */
public final class Bridge implements AutoCloseable {
  private final Builder settings;
  private final Vendor vendor;
  private final Values values = new Values();
  private final ThreadLocal<String> user = new ThreadLocal<>();
  private final ThreadLocal<String> tenant = new ThreadLocal<>();
  private final Object engine;

  private Bridge(Builder settings) {
    this.settings = settings;
    vendor = Vendor.detect(settings.loader);
    engine = settings.engine.apply(this);
  }

  /** Begins setting one up, for a server such as {@code http://localhost:8080}. */
  public static Builder to(String url) {
    return new Builder(url);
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
    return user.get();
  }

  public void setUser(String id) {
    user.set(id);
  }

  /** The tenant of this thread, or null. */
  public String tenant() {
    return tenant.get();
  }

  public void setTenant(String id) {
    tenant.set(id);
  }

  /** Offers the application's classes and beans to the server. */
  public Bridge start() {
    return this;
  }

  /** Calls the API with JSON, at a path below {@code /api/v1}. The body may be null. */
  public Object request(String method, String path, Object body) {
    byte[] sent = body == null ? null : Json.print(body).getBytes(UTF_8);
    byte[] reply = requestBytes(method, path, "application/json", sent);
    return reply.length == 0 ? null : Json.parse(new String(reply, UTF_8));
  }

  /** The same for uploads and downloads. */
  public byte[] requestBytes(String method, String path, String contentType, byte[] body) {
    try {
      HttpURLConnection http =
          (HttpURLConnection) URI.create(settings.url + "/api/v1" + path).toURL().openConnection();
      http.setRequestMethod(method);
      if (settings.authorization != null) {
        http.setRequestProperty("Authorization", settings.authorization);
      }
      if (body != null) {
        http.setRequestProperty("Content-Type", contentType);
        http.setDoOutput(true);
        http.getOutputStream().write(body);
      }
      int status = http.getResponseCode();
      ByteArrayOutputStream reply = new ByteArrayOutputStream();
      try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
        for (int next; (next = in.read()) >= 0; ) {
          reply.write(next);
        }
      }
      if (status >= 400) {
        throw new ApiException(status, Json.map(Json.parse(reply.toString("UTF-8"))));
      }
      return reply.toByteArray();
    } catch (IOException broken) {
      throw new UncheckedIOException(broken);
    }
  }

  @Override
  public void close() {}

  /** How to reach the server, and what to offer it. */
  public static final class Builder {
    final String url;
    String authorization;
    Beans beans = Beans.of(Collections.emptyMap());
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    Function<Bridge, Object> engine = bridge -> null;
    final List<String> packages = new ArrayList<>();

    private Builder(String url) {
      this.url = url;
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

    public Builder beans(Beans beans) {
      this.beans = beans;
      return this;
    }

    public Builder classLoader(ClassLoader loader) {
      this.loader = loader;
      return this;
    }

    /** The packages, with all below them, whose objects may be read from variables. */
    public Builder variablePackages(String... packages) {
      this.packages.addAll(Arrays.asList(packages));
      return this;
    }

    /** Makes the vendor's {@code ProcessEngine} that an execution or a task hands out. */
    public Builder engine(Function<Bridge, Object> engine) {
      this.engine = engine;
      return this;
    }

    /** Hears an event of every node or flow: {@code start}, {@code end} or {@code take}. */
    public Builder executionListener(String event, Object listener) {
      return this;
    }

    /** Hears an event of every user task, such as {@code create}, or {@code all}. */
    public Builder taskListener(String event, Object listener) {
      return this;
    }

    /** Hears engine events of these types, such as {@code TASK_CREATED}; with none, of all. */
    public Builder eventListener(Object listener, String... types) {
      return this;
    }

    /** Makes a bridge that can make requests, and serves calls once it is started. */
    public Bridge build() {
      return new Bridge(this);
    }
  }
}
