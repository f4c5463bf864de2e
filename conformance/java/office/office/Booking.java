package office;

import static office.Transcript.say;

import org.flowable.engine.ProcessEngine;
import org.flowable.engine.delegate.TaskListener;
import org.flowable.task.service.delegate.DelegateTask;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** A task listener that needs its controller's transaction, thread and uncommitted instance. */
@Component
public class Booking implements TaskListener {
  private static final long serialVersionUID = 1;

  private final transient Ledger ledger;
  private final transient ObjectProvider<ProcessEngine> engines;

  Booking(Ledger ledger, ObjectProvider<ProcessEngine> engines) {
    this.ledger = ledger;
    this.engines = engines;
  }

  @Override
  public void notify(DelegateTask task) {
    ProcessEngine engine = engines.getObject();
    String event = "listener at " + task.getEventName();
    say(event, task.getName(), task.getAssignee(), Vendor.user(engine), Desk.BRANCH.get());
    if (task.getEventName().equals("create")) {
      task.setPriority(70);
      engine.getRuntimeService().setVariable(task.getExecutionId(), "seen", true);
      return;
    }
    String key =
        engine
            .getRuntimeService()
            .createProcessInstanceQuery()
            .processInstanceId(task.getProcessInstanceId())
            .singleResult()
            .getBusinessKey();
    Object verdict = engine.getTaskService().getVariable(task.getId(), "verdict");
    say(event + " reads", key, verdict, ledger.lock(key));
    ledger.write(key, "booked");
    if (verdict.equals("maybe")) {
      throw new Undecided();
    }
  }

  /** The application's own exception, which its controllers catch. */
  public static class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
