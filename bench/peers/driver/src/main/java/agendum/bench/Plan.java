package agendum.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What to measure, and where. {@code callers} maps a shape to the numbers of callers to try. */
record Plan(
    String engine,
    String jdbcUrl,
    String models,
    Map<String, List<Integer>> callers,
    double warmSeconds,
    double seconds,
    String sizedShape) {

  Path modelFile(String name) {
    return Path.of(models, name);
  }
}
