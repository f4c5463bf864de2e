package office.chapters;

import java.util.Date;

/** Leaves work in flight: a task that is due, a join that is half reached, and one to return. */
public class Open extends Chapter {
  @Override
  public void run() {
    desk.submit("mei", "M-1", 200);
    tasks.setDueDate(task("M-1", "manager").getId(), new Date(2_000_000_000_000L));

    desk.submit("mei", "M-2", 9000);
    desk.answer("chen", "M-2", "yes");
    desk.answer("ana", "M-2", "yes");
    desk.answer("bo", "M-2", "yes");

    desk.submit("mei", "M-3", 7000);
    desk.answer("chen", "M-3", "yes");
    desk.answer("ana", "M-3", "yes");

    desk.submit("mei", "M-4", 400);
    desk.answer("chen", "M-4", "yes");

    // Applications keep the engine's ids in their own tables.
    ledger.write("ids of M-1", id("M-1"));
    ledger.write("ids of M-1", task("M-1", "manager").getId());
    for (String key : "M-1 M-2 M-3 M-4".split(" ")) {
      sayWhere(key);
    }
  }
}
