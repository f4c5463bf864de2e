package agendum.services;

import static java.nio.charset.StandardCharsets.UTF_8;

import agendum.bridge.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The vendors' {@code DeploymentBuilder}. Its files run in the vendor's dialect. */
final class Deployment {
  private final Client client;
  private final Map<String, byte[]> files = new LinkedHashMap<>();
  private final Map<String, Object> options = new LinkedHashMap<>();

  Deployment(Client client) {
    this.client = client;
    options.put("dialect", client.flavour.name().toLowerCase(Locale.ROOT));
  }

  /** Leaves the stream open. */
  static byte[] bytesOf(InputStream in) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    byte[] buffer = new byte[8192];
    try {
      for (int count; (count = in.read(buffer)) >= 0; ) {
        all.write(buffer, 0, count);
      }
    } catch (IOException broken) {
      throw new UncheckedIOException(broken);
    }
    return all.toByteArray();
  }

  public Deployment addBytes(String name, byte[] content) {
    files.put(name, content);
    return this;
  }

  public Deployment addString(String name, String text) {
    return addBytes(name, text.getBytes(UTF_8));
  }

  public Deployment addInputStream(String name, InputStream in) {
    if (in == null) {
      throw client.failures.illegalArgument("there is no resource '" + name + "'");
    }
    return addBytes(name, bytesOf(in));
  }

  public Deployment addClasspathResource(String name) {
    try (InputStream in = client.vendor.loader().getResourceAsStream(name)) {
      return addInputStream(name, in);
    } catch (IOException broken) {
      throw client.vendor.exception("resource '" + name + "' cannot be read", broken);
    }
  }

  public Deployment addZipInputStream(ZipInputStream zip) {
    try {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        if (!entry.isDirectory()) {
          addInputStream(entry.getName(), zip);
        }
      }
    } catch (IOException broken) {
      throw client.vendor.exception("the archive cannot be read", broken);
    }
    return this;
  }

  public Deployment addBpmnModel(String name, Object model) {
    return addBytes(name, Models.print(client, model));
  }

  public Deployment addModelInstance(String name, Object model) {
    return addBpmnModel(name, model);
  }

  public Collection<String> getResourceNames() {
    return files.keySet();
  }

  public Deployment name(String name) {
    return with("name", name);
  }

  public Deployment category(String category) {
    return with("category", category);
  }

  public Deployment source(String source) {
    return category(source);
  }

  public Deployment tenantId(String tenant) {
    return with("tenant", tenant);
  }

  public Deployment enableDuplicateFiltering() {
    return with("skip_duplicates", true);
  }

  public Deployment enableDuplicateFiltering(boolean onlyChanged) {
    if (onlyChanged) {
      throw new UnsupportedOperationException(
          "Agendum does not support DeploymentBuilder.enableDuplicateFiltering(true)");
    }
    return enableDuplicateFiltering();
  }

  public Deployment activateProcessDefinitionsOn(Date date) {
    return with("activate_at", Criteria.plain(date));
  }

  /** Files are never checked against the XML schema. */
  public Deployment disableSchemaValidation() {
    return this;
  }

  public Object deploy() {
    String boundary = UUID.randomUUID().toString();
    String url = client.url("/deployments").with(options).toString();
    String type = "multipart/form-data; boundary=" + boundary;
    byte[] reply =
        client.translated(() -> client.bridge.requestBytes("POST", url, type, upload(boundary)));
    Object made = Json.map(Json.parse(new String(reply, UTF_8))).get("deployment");
    Object id = Json.map(made).get("id");
    return client.record(
        Shapes.DEPLOYMENT, client.get(client.flowable("/repository/deployments/{}", id)));
  }

  public Object deployWithResult() {
    return deploy();
  }

  private byte[] upload(String boundary) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    files.forEach(
        (name, content) -> {
          if (name.matches("(?s).*[\"\\r\\n].*")) {
            throw client.failures.illegalArgument(
                "a file's name has a quote or a line break: " + name);
          }
          String head =
              "--%s\r\nContent-Disposition: form-data; name=\"file\"; filename=\"%s\"\r\n\r\n";
          write(body, String.format(head, boundary, name.replace('\\', '/')).getBytes(UTF_8));
          write(body, content);
          write(body, "\r\n".getBytes(UTF_8));
        });
    write(body, ("--" + boundary + "--\r\n").getBytes(UTF_8));
    return body.toByteArray();
  }

  private static void write(ByteArrayOutputStream body, byte[] bytes) {
    body.write(bytes, 0, bytes.length);
  }

  private Deployment with(String option, Object value) {
    options.put(option, value);
    return this;
  }
}
