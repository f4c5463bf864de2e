package agendum.services;

import agendum.bridge.ApiException;
import agendum.bridge.Bridge;
import agendum.bridge.ByName;
import agendum.bridge.Json;
import agendum.bridge.Values;
import agendum.bridge.Vendor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Requests to the server, whose refusals become the vendor's exceptions. */
final class Client {
  final Bridge bridge;
  final Vendor vendor;
  final Flavour flavour;
  final Failures failures;
  final Definitions definitions = new Definitions(this);

  Client(Bridge bridge) {
    this.bridge = bridge;
    vendor = bridge.vendor();
    flavour = Flavour.of(vendor);
    failures = new Failures(vendor);
  }

  Object send(String method, Url url, Object body) {
    return translated(() -> bridge.request(method, url.toString(), body));
  }

  Map<String, Object> get(Url url) {
    return Json.map(send("GET", url, null));
  }

  /** Nothing, if the server has no such thing. */
  Optional<Object> sendIfThere(String method, Url url) {
    try {
      return Optional.ofNullable(bridge.request(method, url.toString(), null));
    } catch (ApiException refusal) {
      if (refusal.status() == 404) {
        return Optional.empty();
      }
      throw failures.of(refusal);
    }
  }

  Object post(Url url, Object... namesAndValues) {
    return send("POST", url, Json.object(namesAndValues));
  }

  byte[] download(Url url) {
    return translated(() -> bridge.requestBytes("GET", url.toString(), null, null));
  }

  <T> T translated(Supplier<T> request) {
    try {
      return request.get();
    } catch (ApiException refusal) {
      throw failures.of(refusal);
    }
  }

  /** Makes requests as a user, whoever the thread acts for. */
  <T> T as(String user, Supplier<T> requests) {
    String before = bridge.user();
    bridge.setUser(user);
    try {
      return requests.get();
    } finally {
      bridge.setUser(before);
    }
  }

  /** Variables as our own API takes them. */
  Map<String, Object> encode(Map<String, ?> variables) {
    // To store what was meant to be transient could keep a secret.
    if (Json.map(variables).values().stream().anyMatch(bridge.values()::isTransient)) {
      throw new UnsupportedOperationException(
          "Agendum does not support a transient value in this call");
    }
    return bridge.values().encodeAll(variables);
  }

  /** The data of a command. Camunda's transient values come among the others. */
  Map<String, Object> data(Map<String, ?> variables, Map<String, ?> transients) {
    Values values = bridge.values();
    Map<String, Object> stored = Json.object();
    Map<String, Object> passing = new LinkedHashMap<>(Json.map(transients));
    Json.map(variables)
        .forEach((name, it) -> (values.isTransient(it) ? passing : stored).put(name, it));
    passing.replaceAll((name, value) -> values.encodeOrKeep(value));
    return Json.object("variables", encode(stored), "transient", passing);
  }

  /** Variables as Flowable's protocol takes them. */
  List<Object> encodeListed(Map<String, ?> variables) {
    return encode(variables).entrySet().stream()
        .map(it -> Json.object("name", it.getKey(), "type", "typed", "value", it.getValue()))
        .collect(Collectors.toList());
  }

  /** Variables as Camunda's protocol takes them. */
  Map<String, Object> encodeKeyed(Map<String, ?> variables) {
    Map<String, Object> encoded = encode(variables);
    encoded.replaceAll((name, value) -> Json.object("type", "typed", "value", value));
    return encoded;
  }

  Object proxy(Object target, String... typeNames) {
    return ByName.proxy(target, vendor.type(typeNames));
  }

  Object record(Shape shape, Object json) {
    return new Row(this, shape, Json.map(json)).proxy();
  }

  List<Object> records(Shape shape, Object json) {
    return Json.list(json).stream().map(it -> record(shape, it)).collect(Collectors.toList());
  }

  Object query(Listing listing) {
    return proxy(new Query(this, listing), listing.shape.queryNames());
  }

  static List<Map<String, Object>> maps(Object json) {
    return Json.list(json).stream().map(Json::map).collect(Collectors.toList());
  }

  /** The address of something in our own API. Each {@code {}} takes the next of the ids. */
  Url url(String path, Object... ids) {
    for (Object id : ids) {
      if (id == null || id.equals("")) {
        throw failures.illegalArgument("an id or a name is missing for " + path);
      }
    }
    return new Url(path, ids);
  }

  /** The same in Flowable's protocol, with the fields that only Java sees. */
  Url flowable(String path, Object... ids) {
    return url("/process-api" + path, ids).with("detailed", true);
  }

  Url camunda(String path, Object... ids) {
    return url("/engine-rest" + path, ids);
  }
}
