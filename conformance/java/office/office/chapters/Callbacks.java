package office.chapters;

import static office.Transcript.say;

import office.Vendor;
import org.flowable.task.api.Task;

/**
 * What callbacks see and do, and the vendor's own way to move a token. It leaves nothing behind.
 */
public class Callbacks extends Chapter {
  @Override
  public void run() {
    String deployment =
        repository.createDeployment().addClasspathResource("probed.bpmn").deploy().getId();
    String order = runtime.startProcessInstanceByMessage("ordered", "P-3").getId();
    Vendor.trigger(
        engine,
        runtime
            .createExecutionQuery()
            .processInstanceId(order)
            .activityId("check")
            .singleResult()
            .getId(),
        variables());

    String id =
        runtime
            .startProcessInstanceByKey("probed", "P-1", variables("days", 5L, "draft", "草稿"))
            .getId();
    Task task = task("P-1", "look");
    say(
        "as the listener left it",
        task.getName(),
        task.getDescription(),
        task.getAssignee(),
        task.getOwner(),
        task.getDueDate().getTime());
    say(
        "its links",
        sorted(
            tasks.getIdentityLinksForTask(task.getId()),
            it -> it.getType() + " " + it.getUserId() + " " + it.getGroupId()));
    tasks.complete(task.getId());
    say(
        "afterwards",
        runtime.getVariable(id, "days"),
        runtime.getVariables(id).containsKey("draft"));
    say("comments", each(tasks.getTaskComments(task.getId()), it -> it.getFullMessage()));
    say("the order", runtime.getActiveActivityIds(order), runtime.getVariable(order, "price"));
    sayWhere("P-1");
    sayWhere("P-2");
    Vendor.steer(engine, id, "first", "second");
    sayWhere("P-1");

    for (String other : new String[] {order, id("P-2")}) {
      runtime.deleteProcessInstance(other, "done");
      history.deleteHistoricProcessInstance(other);
    }
    repository.deleteDeployment(deployment, true);
  }
}
