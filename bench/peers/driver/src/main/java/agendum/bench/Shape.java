package agendum.bench;

import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What a caller does with one instance of a model: an entry of {@code shapes.json}. */
record Shape(Map<String, Object> start, int people, boolean jobs, List<Step> steps, Rows history) {
  /** A query for the open tasks, then a completion of each, or {@code only} of that element's. */
  record Step(String only, Map<String, Object> variables) {
    boolean completes(Peer.OpenTask task) {
      return only == null || only.equals(task.element());
    }
  }

  /** What one instance leaves in history; no {@code variables} where engines add their own. */
  record Rows(int serviceTasks, int userTasks, Integer variables) {}

  Map<String, Object> startVariables() {
    var variables = new HashMap<>(start);
    if (people > 0) {
      var names = IntStream.range(0, people).mapToObj(number -> "person" + number);
      variables.put("people", names.collect(toCollection(ArrayList::new)));
    }
    return variables;
  }

  Shape withPeopleAtMost(int limit) {
    return new Shape(start, Math.min(people, limit), jobs, steps, history);
  }
}
