package agendum.bench;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** Callers working side by side on one shape. */
record Load(Peer peer, String process, Shape shape) {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration STALL = Duration.ofSeconds(60);

  /** How many instances ran, in what time, and the 99th percentile of a command. */
  record Result(long instances, double seconds, double p99Millis) {}

  /** Starts instances for {@code seconds}. The clock runs on until the last of them has ended. */
  Result run(int callers, double seconds) throws InterruptedException, ExecutionException {
    long began = System.nanoTime();
    var work = call(callers, began + (long) (seconds * 1e9));
    if (shape.jobs()) {
      awaitJobs();
    }
    double elapsed = (System.nanoTime() - began) / 1e9;
    long instances = work.stream().mapToLong(Caller.Work::instances).sum();
    return new Result(instances, elapsed, p99Millis(work));
  }

  private List<Caller.Work> call(int count, long deadline)
      throws InterruptedException, ExecutionException {
    var callers = Stream.generate(() -> new Caller(peer, process, shape, deadline)).limit(count);
    var work = new ArrayList<Caller.Work>();
    try (var threads = Executors.newFixedThreadPool(count)) {
      for (var outcome : threads.invokeAll(callers.toList())) {
        work.add(outcome.get());
      }
    }
    return work;
  }

  private void awaitJobs() throws InterruptedException {
    long fewest = Long.MAX_VALUE;
    var lastProgress = Instant.now();
    for (long running = peer.running(); running > 0; running = peer.running()) {
      if (running < fewest) {
        fewest = running;
        lastProgress = Instant.now();
      } else if (Instant.now().isAfter(lastProgress.plus(STALL))) {
        throw new IllegalStateException("%d instances of %s are stuck".formatted(running, process));
      }
      Thread.sleep(POLL);
    }
  }

  private static double p99Millis(List<Caller.Work> work) {
    var nanos =
        work.stream().flatMapToLong(each -> Arrays.stream(each.commandNanos())).sorted().toArray();
    return nanos[(int) Math.ceil(nanos.length * 0.99) - 1] / 1e6;
  }
}
