package office.chapters;

import static office.Transcript.refusal;
import static office.Transcript.say;

import agendum.services.Approvals;
import org.springframework.beans.factory.annotation.Autowired;

/** What the application's own jump code did, on an unchanged model. Only Agendum has it. */
public class Approving extends Chapter {
  @Autowired private Approvals approvals;

  @Override
  public void run() {
    desk.submit("mei", "A-1", 6000);
    desk.answer("chen", "A-1", "yes");
    approvals.by("chen").withdraw(id("A-1"), "再看看");
    sayWhere("A-1");
    desk.answer("chen", "A-1", "yes");

    approvals.by("ana").addSigners(seat("ana"), Approvals.Position.PARALLEL, "请一起看", "zhao");
    sayWhere("A-1");
    refusal("for another", () -> approvals.by("mei").returnTo(seat("bo"), "manager", null));
    say("targets", approvals.by("bo").returnTargets(seat("bo")));
    approvals.by("bo").returnTo(seat("bo"), "manager", "缺发票");
    sayWhere("A-1");
    refusal("what is not supported", () -> runtime.createNativeExecutionQuery());
  }

  private String seat(String user) {
    return tasks
        .createTaskQuery()
        .processInstanceBusinessKey("A-1")
        .taskAssignee(user)
        .singleResult()
        .getId();
  }
}
