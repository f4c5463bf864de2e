package agendum.bench;

/** The ended instances, ended tasks and variables that an engine's history holds. */
public record History(long instances, long serviceTasks, long userTasks, long variables) {
  /** Fails unless this is exactly what {@code started} instances of the shape leave behind. */
  void verify(Shape shape, long started) {
    var each = shape.history();
    expect("ended instances", started, instances);
    expect("ended service tasks", started * each.serviceTasks(), serviceTasks);
    expect("ended user tasks", started * each.userTasks(), userTasks);
    if (each.variables() != null) {
      expect("variables", started * each.variables(), variables);
    }
  }

  private static void expect(String what, long expected, long found) {
    if (found != expected) {
      throw new IllegalStateException(
          "history holds %d %s, but the callers' work makes %d".formatted(found, what, expected));
    }
  }
}
