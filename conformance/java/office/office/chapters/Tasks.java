package office.chapters;

import static office.Transcript.refusal;
import static office.Transcript.say;

import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.Scanner;
import office.Claim;
import org.flowable.engine.task.Attachment;
import org.flowable.task.api.Task;

/** What controllers do with a task and its instance, short of completing it. */
public class Tasks extends Chapter {
  @Override
  public void run() {
    String instance =
        runtime.startProcessInstanceByKey("leave", "L-1", variables("days", 3L)).getId();
    String task = task("L-1", "review").getId();
    say("no starter", instance("L-1").getStartUserId());
    changeVariables(instance, task);
    handOver(task);
    attach(instance, task);

    runtime.suspendProcessInstanceById(instance);
    say(
        "suspended",
        task("L-1", "review").isSuspended(),
        tasks.createTaskQuery().active().taskId(task).count());
    refusal("complete while suspended", () -> tasks.complete(task));
    runtime.activateProcessInstanceById(instance);
    runtime.deleteProcessInstance(instance, "撤销");
    say(
        "deleted",
        instance("L-1").getDeleteReason(),
        runtime.createProcessInstanceQuery().processInstanceId(instance).singleResult());
    refusal("variable of what has ended", () -> runtime.getVariable(instance, "days"));
    history.deleteHistoricProcessInstance(instance);
    say("erased", instance("L-1"));

    Task errand = tasks.newTask();
    errand.setName("买咖啡");
    errand.setAssignee("bo");
    tasks.saveTask(errand);
    Task stored = tasks.createTaskQuery().taskId(errand.getId()).singleResult();
    say("standalone", stored.getName(), stored.getPriority(), stored.getProcessInstanceId());
    tasks.deleteTask(errand.getId(), true);
    say("left", history.createHistoricTaskInstanceQuery().taskName("买咖啡").count());
  }

  private void changeVariables(String instance, String task) {
    runtime.setVariables(
        instance,
        variables(
            "short",
            (short) 1,
            "int",
            2,
            "double",
            0.5,
            "date",
            new Date(86_400_123),
            "nothing",
            null,
            "bytes",
            new byte[] {1, 2},
            "decimal",
            new BigDecimal("8000.00"),
            "claim",
            new Claim(5),
            "list",
            new ArrayList<>(Arrays.asList("a", 3L))));
    tasks.setVariableLocal(task, "draft", "草稿");
    tasks.setVariable(task, "days", 4L);
    runtime.removeVariable(instance, "int");
    say("of the instance", typed(runtime.getVariables(instance)));
    say(
        "of the task",
        typed(tasks.getVariablesLocal(task)),
        typed(tasks.getVariables(task, Arrays.asList("days", "draft"))));
    say(
        "found by variables",
        tasks
            .createTaskQuery()
            .processVariableValueEquals("days", 4L)
            .taskVariableValueEquals("draft", "草稿")
            .count(),
        runtime.createProcessInstanceQuery().variableValueGreaterThan("date", new Date(0)).count(),
        runtime.createProcessInstanceQuery().variableValueLessThan("days", 4L).count());
  }

  private void handOver(String id) {
    tasks.addCandidateUser(id, "ana");
    tasks.addCandidateGroup(id, "auditors");
    tasks.deleteCandidateUser(id, "chen");
    say(
        "links",
        sorted(tasks.getIdentityLinksForTask(id), it -> it.getUserId() + "/" + it.getGroupId()));
    say(
        "either",
        tasks
            .createTaskQuery()
            .or()
            .taskAssignee("nobody")
            .taskCandidateGroup("auditors")
            .endOr()
            .count());
    tasks.claim(id, "ana");
    tasks.delegateTask(id, "bo");
    Task lent = task("L-1", "review");
    say("delegated", lent.getOwner(), lent.getAssignee(), lent.getDelegationState());
    tasks.resolveTask(id);
    Task back = task("L-1", "review");
    say("resolved", back.getAssignee(), back.getDelegationState());
    back.setDescription("加急");
    back.setDueDate(new Date(2_000_000_000_000L));
    tasks.saveTask(back);
    tasks.setPriority(id, 90);
    tasks.setAssignee(id, null);
    Task saved = task("L-1", "review");
    say(
        "saved",
        saved.getDescription(),
        saved.getDueDate().getTime(),
        saved.getPriority(),
        saved.getAssignee());
  }

  private void attach(String instance, String task) {
    ByteArrayInputStream content = new ByteArrayInputStream(new byte[] {'4', '2'});
    Attachment note =
        tasks.createAttachment("text/plain", task, instance, "病假条.txt", "note", content);
    tasks.createAttachment("link", task, instance, "rules", null, "https://example.com/rules");
    say(
        "attachments",
        sorted(
            tasks.getTaskAttachments(task),
            it -> it.getName() + " " + it.getType() + " " + it.getUrl()));
    say("content", new Scanner(tasks.getAttachmentContent(note.getId())).next());
    tasks.deleteAttachment(note.getId());
    say("left", each(tasks.getProcessInstanceAttachments(instance), Attachment::getName));
  }
}
