package agendum.services;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Definitions by their ids, and what is worth keeping of those that were used last. */
final class Definitions {
  private static final int KEPT = 256;

  private final Client client;
  private final Recent<Map<String, Object>> records = new Recent<>();
  private final Recent<Object> models = new Recent<>();

  Definitions(Client client) {
    this.client = client;
  }

  Map<String, Object> current(String id) {
    return client.get(client.flowable("/repository/process-definitions/{}", id));
  }

  /** For the fields that do not change. */
  Map<String, Object> remembered(String id) {
    return records.get(id, this::current);
  }

  /** Its id in our own API. */
  Object number(String id) {
    return remembered(id).get("number");
  }

  byte[] file(String id) {
    return client.download(client.flowable("/repository/process-definitions/{}/resourcedata", id));
  }

  /** The vendor's object model of its file. */
  Object model(String id) {
    return models.get(id, same -> Models.parse(client, file(id)));
  }

  void forget() {
    records.clear();
    models.clear();
  }

  private static final class Recent<T> {
    private final Map<String, T> kept = new LinkedHashMap<>(16, 0.75f, true);

    /** Holds no lock while it loads, since loading may call back into the application. */
    T get(String id, Function<String, T> load) {
      T value;
      synchronized (this) {
        value = kept.get(id);
      }
      return value != null ? value : keep(id, load.apply(id));
    }

    synchronized void clear() {
      kept.clear();
    }

    private synchronized T keep(String id, T value) {
      kept.put(id, value);
      if (kept.size() > KEPT) {
        kept.remove(kept.keySet().iterator().next());
      }
      return value;
    }
  }
}
