package office.chapters;

import static office.Transcript.refusal;
import static office.Transcript.say;

import java.util.List;
import org.flowable.engine.history.HistoricActivityInstance;
import org.flowable.engine.runtime.ProcessInstance;
import org.flowable.task.api.Task;

/** The recorded cases, with their delegates, listeners, beans, objects and Groovy. */
public class Claims extends Chapter {
  @Override
  public void run() {
    say("an empty claim ends at once", desk.submit("mei", "E-0", 0).isEnded());
    sayWhere("E-0");

    ProcessInstance small = desk.submit("mei", "E-1", 300);
    say(
        "started",
        small.getBusinessKey(),
        small.isEnded(),
        small.getProcessDefinitionId().startsWith("expense:1:"));
    say("variables", typed(runtime.getVariables(small.getId())));
    say("at", runtime.getActiveActivityIds(small.getId()), instance("E-1").getStartUserId());
    Task review = task("E-1", "manager");
    say(
        "task",
        review.getName(),
        review.getAssignee(),
        review.getPriority(),
        forms.getTaskFormData(review.getId()).getFormKey());
    desk.answer("chen", "E-1", "yes");
    sayWhere("E-1");
    say("ledger", ledger.lock("E-1"));
    desk.answer("cashier", "E-1", "paid");
    sayWhere("E-1");
    sayPast("E-1");
    List<String> steps =
        sorted(
            history
                .createHistoricActivityInstanceQuery()
                .processInstanceId(small.getId())
                .finished()
                .list(),
            it -> it.getActivityId() + " " + it.getActivityType());
    say("a boundary event that has not fired is a step", steps.remove("empty boundaryEvent"));
    say("steps", steps);

    desk.submit("mei", "E-2", 8000);
    desk.answer("chen", "E-2", "yes");
    sayWhere("E-2");
    Task audit = tasks.createTaskQuery().taskCandidateUser("lin").singleResult();
    say(
        "offered",
        audit.getName(),
        sorted(
            tasks.getIdentityLinksForTask(audit.getId()),
            it -> it.getType() + " " + it.getGroupId()));
    tasks.claim(audit.getId(), "lin");
    refusal("claimed twice", () -> tasks.claim(audit.getId(), "bo"));
    for (String user : "lin bo ana cashier".split(" ")) {
      desk.answer(user, "E-2", "yes");
      sayWhere("E-2");
    }
    refusal("completed twice", () -> tasks.complete(audit.getId()));
    sayPast("E-2");
    say(
        "approvers in order",
        each(
            history
                .createHistoricActivityInstanceQuery()
                .processInstanceId(id("E-2"))
                .activityType("userTask")
                .orderByHistoricActivityInstanceEndTime()
                .asc()
                .list(),
            HistoricActivityInstance::getActivityId));

    desk.submit("li", "E-3", 100);
    refusal("a listener's own exception", () -> desk.answer("omar", "E-3", "maybe"));
    sayWhere("E-3");
    say("rolled back", ledger.lock("E-3"), runtime.getVariable(id("E-3"), "verdict"));
    desk.answer("omar", "E-3", "no");
    sayWhere("E-3");
  }
}
