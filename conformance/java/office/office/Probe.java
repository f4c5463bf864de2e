package office;

import static office.Transcript.say;

import java.util.Collections;
import java.util.Date;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.RuntimeService;
import org.flowable.engine.TaskService;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.ExecutionListener;
import org.flowable.engine.delegate.JavaDelegate;
import org.flowable.engine.delegate.TaskListener;
import org.flowable.task.service.delegate.DelegateTask;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/**
 * Looks at all that a callback is given, and does what callbacks do with it and with the services.
 */
@Component
public class Probe implements JavaDelegate, ExecutionListener, TaskListener {
  private static final long serialVersionUID = 1;

  private final transient ObjectProvider<ProcessEngine> engines;

  Probe(ObjectProvider<ProcessEngine> engines) {
    this.engines = engines;
  }

  @Override
  public void execute(DelegateExecution execution) {
    Getters.sayAll("Delegate", DelegateExecution.class, execution);
    execution.removeVariable("draft");
    say(
        "removed",
        execution.hasVariable("draft"),
        execution.getVariable("draft"),
        execution.hasVariable("days"));
    say("in the model", Vendor.currentName(execution));

    ProcessEngine engine = engines.getObject();
    RuntimeService runtime = engine.getRuntimeService();
    say(
        "own definition",
        engine
            .getRepositoryService()
            .getProcessDefinition(execution.getProcessDefinitionId())
            .getName());
    say("another instance", runtime.startProcessInstanceByKey("leave", "P-2").getBusinessKey());
    String order =
        runtime
            .createProcessInstanceQuery()
            .processInstanceBusinessKey("P-3")
            .singleResult()
            .getId();
    Vendor.message(engine, "paid", order, Collections.singletonMap("price", 5L));
  }

  @Override
  public void notify(DelegateExecution execution) {
    if (execution.getEventName().equals("take")) {
      say("taking", execution.getVariable("days"));
    } else {
      Getters.sayAll("Listener." + execution.getEventName(), DelegateExecution.class, execution);
    }
  }

  @Override
  public void notify(DelegateTask task) {
    Getters.sayAll("TaskListener." + task.getEventName(), DelegateTask.class, task);
    if (task.getEventName().equals("create")) {
      task.setAssignee("ana");
      task.setOwner("chen");
      task.setName("再看");
      task.setDescription("加急");
      task.setDueDate(new Date(2_000_000_000_000L));
      task.addCandidateUser("bo");
      task.setVariableLocal("note", "mine");
    } else if (task.getEventName().equals("complete")) {
      TaskService tasks = engines.getObject().getTaskService();
      tasks.setVariable(task.getId(), "days", 6L);
      tasks.addComment(task.getId(), task.getProcessInstanceId(), "from a listener");
      say(
          "through the services",
          task.getVariable("days"),
          tasks.getVariableLocal(task.getId(), "note"));
    }
  }
}
