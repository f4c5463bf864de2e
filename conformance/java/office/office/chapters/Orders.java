package office.chapters;

import static office.Transcript.say;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import office.Vendor;
import org.flowable.engine.runtime.Execution;

/** A trigger, a message, a signal, and a bean that a job calls. */
public class Orders extends Chapter {
  @Override
  public void run() {
    String id = runtime.startProcessInstanceByMessage("ordered", "O-1").getId();
    say("executions", runtime.createExecutionQuery().processInstanceId(id).count());
    Execution waiting =
        runtime.createExecutionQuery().processInstanceId(id).activityId("check").singleResult();
    Vendor.trigger(engine, waiting.getId(), variables("stock", 3L));
    say("triggered", runtime.getActiveActivityIds(id));
    Vendor.message(engine, "paid", id, variables("price", 9L));
    say(
        "paid",
        runtime.getActiveActivityIds(id),
        runtime.createExecutionQuery().signalEventSubscriptionName("open").count());
    runtime.signalEventReceived("open", variables("employee", "mei"));

    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
    while (instance("O-1").getEndTime() == null && System.nanoTime() < deadline) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
    }
    sayWhere("O-1");
    sayPast("O-1");
  }
}
