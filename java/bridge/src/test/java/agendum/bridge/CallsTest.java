package agendum.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.flowable.common.engine.api.delegate.event.AbstractFlowableEventListener;
import org.flowable.common.engine.api.delegate.event.FlowableEntityEvent;
import org.flowable.common.engine.api.delegate.event.FlowableEvent;
import org.flowable.common.engine.impl.identity.Authentication;
import org.flowable.engine.delegate.ExecutionListener;
import org.flowable.engine.delegate.TaskListener;
import org.flowable.engine.delegate.TransactionDependentExecutionListener;
import org.flowable.engine.delegate.event.BaseEntityEventListener;
import org.flowable.engine.delegate.event.FlowableActivityEvent;
import org.flowable.task.api.Task;
import org.flowable.variable.api.event.FlowableVariableEvent;
import org.junit.jupiter.api.Test;

/** Where code runs, and what it can ask of the engine meanwhile. */
class CallsTest extends Rig {
  @Test
  void codeRunsOnTheThreadThatCalledTheEngine() {
    String note = step("note", it -> it.setVariable("thread", Thread.currentThread().getName()));
    connect();
    deploy("p", note, WAIT);
    var threads = Executors.newFixedThreadPool(16);
    Runnable call =
        () -> assertEquals(Thread.currentThread().getName(), variables(start("p")).get("thread"));
    var calls = IntStream.range(0, 64).mapToObj(n -> CompletableFuture.runAsync(call, threads));
    calls.toList().forEach(CompletableFuture::join);
    threads.shutdown();
  }

  @Test
  void theCallerCatchesTheVeryExceptionAndNothingIsLeft() {
    var thrown = new IllegalStateException("余额不足");
    String inner =
        step(
            "inner",
            execution -> {
              throw thrown;
            });
    String outer = step("outer", execution -> start("nested"));
    connect();
    deploy("nested", inner);
    deploy("p", outer, WAIT);
    assertSame(thrown, assertThrows(IllegalStateException.class, () -> start("p")));
    assertEquals(List.of(), list("/instances?state=any"));
  }

  @Test
  void theUserIsInTheVendorsThreadLocalOnEveryThread() {
    String note = step("note", it -> it.setVariable("by", Authentication.getAuthenticatedUserId()));
    connect();
    deploy("p", note, WAIT);
    assertNull(variables(start("p")).get("initiator"));
    Authentication.setAuthenticatedUserId("mei");
    var variables = variables(start("p"));
    assertEquals(List.of("mei", "mei"), List.of(variables.get("by"), variables.get("initiator")));
    var reply = Json.map(Json.parse(server.post("/instances", Json.object("process", "p")).body()));
    assertEquals("admin", variables((String) reply.get("instance")).get("by"));
  }

  @Test
  void requestsFromWithinSeeTheCommandAndBecomePartOfIt() {
    List<Object> seen = new ArrayList<>();
    String look =
        step(
            "look",
            execution -> {
              String own = execution.getProcessInstanceId();
              execution.setVariable("mine", 1L);
              seen.add(get("/instances/" + own).get("business_key"));
              seen.add(variables(own).get("mine"));
              var query = Json.object("processInstanceId", own);
              Object found = bridge.request("POST", "/process-api/query/process-instances", query);
              seen.add(Json.map(found).get("total"));
              seen.add(list("/tasks?state=any&instance=" + own).size());
              var patch = Json.object("set", Json.object("mine", 2));
              bridge.request("PATCH", "/instances/" + own + "/variables", patch);
              seen.add(execution.getVariable("mine"));
              if (execution.hasVariable("fails")) {
                throw new IllegalStateException("no");
              }
            });
    connect();
    deploy("p", look, WAIT);
    assertEquals(2, variables(start("p")).get("mine"));
    assertEquals(List.of("K-1", 1L, 1, 0, 2), seen);

    seen.clear();
    deploy("later", WAIT, look);
    String failing = start("later", "fails", "x".repeat(100_000));
    assertThrows(IllegalStateException.class, () -> complete(failing));
    assertEquals(List.of("K-1", 1L, 1, 1, 2), seen);
    assertNull(variables(failing).get("mine"));
  }

  @Test
  void aListenerCanCompleteItsOwnTask() {
    TaskListener finish =
        task -> bridge.request("POST", "/tasks/" + task.getId() + "/complete", null);
    beans.put("finish", finish);
    connect();
    deploy(
        "p",
        """
        <userTask id='first'><extensionElements>
          <x:taskListener event='create' delegateExpression='${finish}'/>
        </extensionElements></userTask>""",
        WAIT);
    assertEquals("wait", task(start("p")).get("node"));
  }

  @Test
  void aRetriedCallStartsAnotherInstanceOnlyOnce() {
    AtomicInteger attempts = new AtomicInteger();
    String spawn =
        step(
            "spawn",
            execution -> {
              start("other");
              if (attempts.incrementAndGet() == 1) {
                throw new IllegalStateException("not yet");
              }
            });
    connect();
    deploy("other", WAIT);
    deploy("p", WAIT, spawn);
    String instance = start("p");
    assertThrows(IllegalStateException.class, () -> complete(instance));
    complete(instance);
    assertEquals(1, list("/instances?process=other").size());
  }

  @Test
  void writingToAnInstanceFurtherOutIsRefusedAtOnce() {
    String back =
        step(
            "back",
            it ->
                bridge.request("POST", "/instances/" + it.getVariable("outer") + "/suspend", null));
    String out = step("out", it -> start("inner", "outer", it.getProcessInstanceId()));
    connect();
    deploy("inner", back);
    deploy("p", WAIT, out);
    String instance = start("p");
    assertEquals("busy", assertThrows(ApiException.class, () -> complete(instance)).code());
  }

  @Test
  void listenersThatNoFileNamesHearOfEveryProcess() {
    List<String> heard = new ArrayList<>();
    TaskListener assign = task -> task.setAssignee("boss of " + task.getTaskDefinitionKey());
    TaskListener tasks = task -> heard.add(task.getEventName());
    ExecutionListener starts = it -> heard.add(it.getEventName() + " " + it.getCurrentActivityId());
    var events =
        new BaseEntityEventListener(true) {
          @Override
          protected void onEntityEvent(FlowableEvent event) {
            heard.add(
                event.getType()
                    + " "
                    + ((Task) ((FlowableEntityEvent) event).getEntity()).getAssignee());
          }
        };
    build(
            application()
                .taskListener("create", assign)
                .taskListener("assignment", tasks)
                .taskListener("complete", tasks)
                .executionListener("start", starts)
                .eventListener(events, "TASK_CREATED"))
        .start();
    deploy("p", WAIT);
    complete(start("p"));
    assertEquals(
        List.of(
            "start p",
            "start start",
            "start wait",
            "assignment",
            "TASK_CREATED boss of wait",
            "complete"),
        heard);
  }

  @Test
  void anEventListenerInTheFileGetsEventsOfTheirKind() {
    List<Object> heard = new ArrayList<>();
    beans.put(
        "events",
        new AbstractFlowableEventListener() {
          @Override
          public void onEvent(FlowableEvent event) {
            heard.add(
                event instanceof FlowableVariableEvent variable
                    ? variable.getVariableName() + "=" + variable.getVariableValue()
                    : ((FlowableActivityEvent) event).getActivityType());
            throw new IllegalStateException("this one does not fail the command");
          }

          @Override
          public boolean isFailOnException() {
            return false;
          }
        });
    run(
        Map.of(),
        """
        <extensionElements>
          <x:eventListener events='ACTIVITY_STARTED,VARIABLE_UPDATED' delegateExpression='${events}'/>
        </extensionElements>""",
        step("a", it -> List.of(1, 2).forEach(n -> it.setVariable("n", n))));
    assertEquals(List.of("startEvent", "serviceTask", "n=2", "userTask"), heard);
  }

  @Test
  void aListenerForTheCommitSeesWhatIsCommitted() {
    List<Object> seen = new ArrayList<>();
    TransactionDependentExecutionListener after =
        (instance, execution, element, variables, properties) ->
            seen.addAll(List.of(variables.get("n"), task(instance).get("node")));
    beans.put("after", after);
    run(
        Map.of("n", 5L),
        """
        <manualTask id='m'><extensionElements>
          <x:executionListener event='start' onTransaction='committed' delegateExpression='${after}'/>
        </extensionElements></manualTask>""");
    assertEquals(List.of(5L, "wait"), seen);
  }
}
