package agendum.bench;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** What the driver needs from an engine. */
public interface Peer extends AutoCloseable {
  /** What an engine is built from; {@code fill} is what the handler of that name sets. */
  record Setup(DataSource database, Supplier<String> ids, Map<String, Object> fill) {}

  /** An open user task, and the id of its element in the model. */
  record OpenTask(String id, String element) {}

  /** Deploys a model that is written with Flowable's namespace. */
  void deploy(String fileName, String xml);

  /** Starts an instance and returns its id. */
  String start(String process, Map<String, Object> variables);

  /** Queries the open tasks of an instance. */
  List<OpenTask> openTasks(String instance);

  /** Completes a task, setting variables on its instance. */
  void complete(String task, Map<String, Object> variables);

  /** Counts the instances that have not ended. */
  long running();

  /** Counts what history holds. */
  History history();

  /** Starts the job executor. */
  void startJobs();

  /** Stops the job executor, so that its polling does not slow the shapes that have no jobs. */
  void stopJobs();

  @Override
  void close();
}
