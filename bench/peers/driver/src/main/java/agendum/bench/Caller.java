package agendum.bench;

import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;

/** Works on one instance after another until a deadline, and always finishes the one in hand. */
final class Caller implements Callable<Caller.Work> {
  /** The instances that a caller started, and how long each start and completion took. */
  record Work(long instances, long[] commandNanos) {}

  private final Peer peer;
  private final String process;
  private final Shape shape;
  private final long deadline;
  private final LongStream.Builder commandNanos = LongStream.builder();

  Caller(Peer peer, String process, Shape shape, long deadline) {
    this.peer = peer;
    this.process = process;
    this.shape = shape;
    this.deadline = deadline;
  }

  @Override
  public Work call() {
    var variables = shape.startVariables();
    long instances = 0;
    do {
      var instance = start(variables);
      shape.steps().forEach(step -> take(step, instance));
      instances++;
    } while (System.nanoTime() - deadline < 0);
    return new Work(instances, commandNanos.build().toArray());
  }

  private String start(Map<String, Object> variables) {
    long began = System.nanoTime();
    var instance = peer.start(process, variables);
    commandNanos.add(System.nanoTime() - began);
    return instance;
  }

  private void take(Shape.Step step, String instance) {
    for (var task : peer.openTasks(instance)) {
      if (step.completes(task)) {
        long began = System.nanoTime();
        peer.complete(task.id(), step.variables());
        commandNanos.add(System.nanoTime() - began);
      }
    }
  }
}
