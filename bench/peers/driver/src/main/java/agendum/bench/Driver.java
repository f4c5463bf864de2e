package agendum.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.uuid.Generators;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.ToNumberPolicy;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Function;

/** Reads a {@link Plan} as JSON from standard input, and prints one JSON line a measurement. */
public final class Driver {
  private static final Gson JSON =
      new GsonBuilder().setObjectToNumberStrategy(ToNumberPolicy.LONG_OR_DOUBLE).create();

  /** Few, so that the JIT compiler gets its share of a small machine. */
  private static final int WARM_CALLERS = 2;

  /** One instance for a thousand people would outlast its turn many times over. */
  private static final int WARM_PEOPLE = 50;

  private static final double WARM_TURN_SECONDS = 0.5;

  private static final int SIZING_CALLERS = 8;

  private static final int ANALYZED_INSTANCES = 100;
  private static final int ANALYZED_PEOPLE = 3;

  private record Catalog(Map<String, Object> fill, Map<String, Shape> shapes) {}

  private record Measurement(
      String engine,
      String shape,
      int callers,
      long instances,
      double seconds,
      @SerializedName("p99_ms") double p99Millis) {}

  private final Plan plan;
  private final Map<String, Shape> shapes;
  private final Database database;
  private final Peer peer;

  private Driver(Plan plan, Map<String, Shape> shapes, Database database, Peer peer) {
    this.plan = plan;
    this.shapes = shapes;
    this.database = database;
    this.peer = peer;
  }

  /** Carries out the plan on the peer that {@code open} builds. */
  public static void run(Function<Peer.Setup, Peer> open) throws Exception {
    var plan = JSON.fromJson(new InputStreamReader(System.in, UTF_8), Plan.class);
    var catalog = JSON.fromJson(Files.readString(plan.modelFile("shapes.json")), Catalog.class);
    var uuidV7 = Generators.timeBasedEpochGenerator();
    try (var database = new Database(plan.jdbcUrl());
        var peer =
            open.apply(
                new Peer.Setup(
                    database.pool(), () -> uuidV7.generate().toString(), catalog.fill()))) {
      var driver = new Driver(plan, catalog.shapes(), database, peer);
      driver.deploy();
      driver.warm();
      driver.analyze();
      driver.measure();
    }
  }

  private void deploy() throws IOException {
    for (var name : plan.callers().keySet()) {
      var file = name + ".bpmn";
      peer.deploy(file, Files.readString(plan.modelFile(file)));
    }
  }

  /** The shapes take turns, so that the JIT compiler sees them all before it settles. */
  private void warm() throws Exception {
    long began = System.nanoTime();
    do {
      for (var name : plan.callers().keySet()) {
        rehearse(name);
      }
    } while ((System.nanoTime() - began) / 1e9 < plan.warmSeconds());
  }

  /** Live tables that are analysed while empty get plans that read whole indexes. */
  private void analyze() throws SQLException {
    peer.stopJobs();
    for (var name : plan.callers().keySet()) {
      var variables = shapes.get(name).withPeopleAtMost(ANALYZED_PEOPLE).startVariables();
      for (int started = 0; started < ANALYZED_INSTANCES; started++) {
        peer.start(name, variables);
      }
    }
    database.analyze();
  }

  private void measure() throws Exception {
    for (var name : plan.callers().keySet()) {
      reset(shapes.get(name));
      rehearse(name);
      for (int callers : plan.callers().get(name)) {
        System.out.println(JSON.toJson(measure(name, callers)));
      }
    }
    if (plan.callers().containsKey(plan.sizedShape())) {
      System.out.println(JSON.toJson(Map.of("bytes", bytesEach(plan.sizedShape()))));
    }
  }

  /** What more instances add, so that the first pages of tables and indexes do not count. */
  private double bytesEach(String name) throws Exception {
    reset(shapes.get(name));
    rehearse(name);
    long before = database.compact();
    var result = new Load(peer, name, shapes.get(name)).run(SIZING_CALLERS, plan.seconds());
    return (double) (database.compact() - before) / result.instances();
  }

  private Measurement measure(String name, int callers) throws Exception {
    var shape = shapes.get(name);
    reset(shape);
    var result = new Load(peer, name, shape).run(callers, plan.seconds());
    peer.history().verify(shape, result.instances());
    return new Measurement(
        plan.engine(), name, callers, result.instances(), result.seconds(), result.p99Millis());
  }

  /** Runs a shape briefly, for the JIT compiler and the connections' caches. */
  private void rehearse(String name) throws Exception {
    var shape = shapes.get(name).withPeopleAtMost(WARM_PEOPLE);
    switchJobsFor(shape);
    new Load(peer, name, shape).run(WARM_CALLERS, WARM_TURN_SECONDS);
  }

  /** Agendum is measured on an empty database, so a peer must not carry its earlier runs. */
  private void reset(Shape shape) throws SQLException {
    peer.stopJobs();
    database.clear();
    database.sizePoolFor(shape);
    switchJobsFor(shape);
  }

  private void switchJobsFor(Shape shape) {
    if (shape.jobs()) {
      peer.startJobs();
    } else {
      peer.stopJobs();
    }
  }
}
