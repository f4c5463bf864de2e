package agendum.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.flowable.engine.delegate.JavaDelegate;
import org.flowable.engine.delegate.TaskListener;
import org.junit.jupiter.api.Test;

/** When either side dies, hangs or is away. */
class FailuresTest extends Rig {
  private static final String WORK = "<serviceTask id='work' x:delegateExpression='${work}'/>";
  private static final String JOB = WORK.replace("/>", " x:async='true'/>");

  /** An application that dies in its first call, once the server has heard of a change. */
  static final class Doomed {
    public static void main(String[] arguments) throws IOException {
      JavaDelegate work =
          execution -> {
            execution.setVariable("half", true);
            execution.getVariableNames();
            Runtime.getRuntime().halt(1);
          };
      Bridge.to(arguments[0]).beans(Beans.of(Map.of("work", work))).build().start();
      System.out.println("ready");
      System.in.read();
    }
  }

  private void launchDoomed() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    var doomed =
        new ProcessBuilder(
            java, "-XX:TieredStopAtLevel=1", "-cp", classPath, Doomed.class.getName(), server.url);
    assertEquals("ready", doomed.start().inputReader().readLine());
  }

  private String codeOfCompleting(String instance) {
    var reply = server.post("/tasks/" + task(instance).get("id") + "/complete", Json.object());
    return reply.statusCode() + " " + Json.map(Json.parse(reply.body())).get("code");
  }

  @Test
  void aJvmThatDiesInACallLeavesNothingHalfDone() throws IOException {
    build(application());
    deploy("p", WAIT, WORK);
    String instance = start("p");
    launchDoomed();
    assertEquals("503 no-answer", codeOfCompleting(instance));
    assertNull(variables(instance).get("half"));
    assertEquals("503 no-application", codeOfCompleting(instance));
  }

  @Test
  void aJobWhoseJvmDiesIsRunByTheNext() throws IOException {
    build(application());
    deploy(
        "p",
        JOB.replace(
            "/>",
            "><extensionElements><x:failedJobRetryTimeCycle>R3/PT0S</x:failedJobRetryTimeCycle></extensionElements></serviceTask>"),
        WAIT);
    launchDoomed();
    String instance = start("p");
    await("job-failed");
    assertEquals(2, list("/jobs").get(0).get("attempts_left"));
    step("work", execution -> execution.setVariable("whole", true));
    connect();
    await("task-created");
    assertEquals(true, variables(instance).get("whole"));
    assertNull(variables(instance).get("half"));
  }

  @Test
  void codeThatHangsLosesItsCommandAndCanChangeNothingAfterwards() {
    var released = new CompletableFuture<Void>();
    var late = new CompletableFuture<ApiException>();
    step(
        "work",
        execution -> {
          String path = "/instances/" + execution.getProcessInstanceId() + "/variables";
          released.join();
          var patch = Json.object("set", Json.object("late", true));
          late.complete(
              assertThrows(ApiException.class, () -> bridge.request("PATCH", path, patch)));
          execution.setVariable("late", true);
        });
    build(application().callTimeout(Duration.ofSeconds(1))).start();
    deploy("p", WAIT, WORK);
    String instance = start("p");
    assertEquals("503 no-answer", codeOfCompleting(instance));
    released.complete(null);
    assertEquals("conflict", late.join().code());
    assertNull(variables(instance).get("late"));
  }

  @Test
  void workDoesNotPassAnAbsentListenerUntilItsApplicationIsForgotten() {
    TaskListener listener = task -> {};
    build(application().taskListener("complete", listener)).start().close();
    server.close();
    server = new Server(folder, "--no-auth");
    build(application());
    deploy("p", WAIT);
    String instance = start("p");
    assertEquals(0, list("/applications").get(0).get("connections"));
    assertEquals("503 no-application", codeOfCompleting(instance));
    bridge.request("DELETE", "/applications/application", null);
    assertEquals("200 null", codeOfCompleting(instance));
  }

  @Test
  void aRequestThatLosesItsServerDoesNotRunItsCodeTwice() {
    AtomicInteger runs = new AtomicInteger();
    String address = URI.create(server.url).getAuthority();
    step(
        "work",
        execution -> {
          if (runs.incrementAndGet() == 1) {
            server.kill();
            server = new Server(folder, "--no-auth", "--listen", address);
          }
        });
    connect();
    deploy("p", WORK, WAIT);
    var failure = assertThrows(ApiException.class, () -> start("p"));
    assertTrue(failure.getMessage().contains("has been undone"), failure.getMessage());
    assertEquals(1, runs.get());
    assertEquals(List.of(), list("/instances"));
    assertEquals("wait", task(start("p")).get("node"));
  }

  @Test
  void eachNodeCallsAnyOfTheJvmsAndEachJvmOutlivesANode() {
    try (Server other = new Server(folder, "--no-auth")) {
      for (String name : List.of("one", "two")) {
        JavaDelegate work = execution -> execution.setVariable("jvm", name);
        build(Bridge.to(other.url, server.url).beans(Beans.of(Map.of("work", work)))).start();
      }
      deploy("p", WORK, WAIT);
      var seen = new HashSet<Object>();
      // The connections to the second node are made in the background.
      while (seen.size() < 4) {
        for (Server node : List.of(server, other)) {
          var reply = Json.parse(node.post("/instances", Json.object("process", "p")).body());
          if (Json.map(reply).get("instance") instanceof String instance) {
            seen.add(node.url + variables(instance).get("jvm"));
          }
        }
      }
      other.kill();
      assertEquals("two", variables(start("p")).get("jvm"));
    }
  }

  @Test
  void aServerThatStopsLetsARequestFinish() {
    var stopped = new CompletableFuture<Void>();
    step(
        "work",
        execution -> {
          Server stopping = server;
          stopped.completeAsync(
              () -> {
                stopping.close();
                return null;
              });
          while (!list("/applications").get(0).get("connections").equals(0)) {
            Thread.onSpinWait();
          }
        });
    connect();
    deploy("p", WORK, WAIT);
    String instance = start("p");
    stopped.join();
    server = new Server(folder, "--no-auth");
    build(application());
    assertEquals("wait", task(instance).get("node"));
  }
}
