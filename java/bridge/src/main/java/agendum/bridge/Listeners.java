package agendum.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The listeners that hear of all processes. Each kind of them rests on the engine's events. */
final class Listeners {
  private static final String ALL = "*";
  private static final Map<String, Object> OF_EXECUTIONS =
      Json.object(
          "PROCESS_STARTED", "start",
          "ACTIVITY_STARTED", "start",
          "SEQUENCEFLOW_TAKEN", "take",
          "ACTIVITY_COMPLETED", "end",
          "ACTIVITY_CANCELLED", "end",
          "HISTORIC_PROCESS_INSTANCE_ENDED", "end");
  private static final Map<String, Object> OF_TASKS =
      Json.object(
          "TASK_CREATED", "create",
          "TASK_ASSIGNED", "assignment",
          "TASK_COMPLETED", "complete",
          "ENTITY_UPDATED", "update",
          "ENTITY_DELETED", "delete");

  private final List<Entry> entries = new ArrayList<>();

  private static final class Entry {
    final String type;
    final Consumer<Callback> listener;

    Entry(String type, Consumer<Callback> listener) {
      this.type = type;
      this.listener = listener;
    }
  }

  void add(boolean ofTask, String event, Object listener) {
    Map<String, Object> events = ofTask ? OF_TASKS : OF_EXECUTIONS;
    if (!event.equals("all") && !events.containsValue(event)) {
      Set<Object> known = new TreeSet<>(events.values());
      throw new IllegalArgumentException("`" + event + "` is not `all` or one of " + known);
    }
    events.forEach(
        (type, name) -> {
          if (event.equals("all") || event.equals(name)) {
            entries.add(new Entry(type, call -> notify(listener, call, ofTask, (String) name)));
          }
        });
  }

  void addForEvents(Object listener, String... given) {
    Collection<?> types = given.length > 0 ? Arrays.asList(given) : Events.typesOf(listener);
    for (Object type : types.isEmpty() ? Arrays.asList(ALL) : types) {
      entries.add(new Entry(type.toString(), callback -> Events.tell(listener, callback)));
    }
  }

  Set<String> types() {
    Set<String> types = new TreeSet<>();
    entries.forEach(entry -> types.add(entry.type));
    return types;
  }

  void run(Callback callback) {
    Object type = Json.map(callback.call.get("event")).get("type");
    for (Entry entry : entries) {
      if (entry.type.equals(type) || entry.type.equals(ALL)) {
        entry.listener.accept(callback);
      }
    }
  }

  private static void notify(Object listener, Callback callback, boolean ofTask, String event) {
    if (!ofTask || "task".equals(Json.map(callback.call.get("event")).get("entity"))) {
      callback.eventName = event;
      callback.bridge.delegates.notify(listener, callback, ofTask);
    }
  }
}
