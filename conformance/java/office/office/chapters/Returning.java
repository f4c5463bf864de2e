package office.chapters;

import static office.Transcript.say;

import agendum.services.Approvals;
import org.springframework.beans.factory.annotation.Autowired;

/** Returns an imported instance to a step that it passed on the old engine. */
public class Returning extends Chapter {
  @Autowired private Approvals approvals;

  @Override
  public void run() {
    String task = task("M-4", "cashier").getId();
    say("targets", approvals.by("cashier").returnTargets(task));
    approvals.by("cashier").returnTo(task, "manager", "账号不对");
    sayWhere("M-4");
    desk.answer("chen", "M-4", "yes");
    desk.answer("cashier", "M-4", "paid");
    sayWhere("M-4");
  }
}
