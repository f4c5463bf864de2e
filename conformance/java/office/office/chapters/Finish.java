package office.chapters;

import static office.Transcript.say;

import java.util.List;
import org.flowable.task.api.Task;

/** Finishes what {@link Open} left, on the same engine or after an import. */
public class Finish extends Chapter {
  @Override
  public void run() {
    say(
        "definitions",
        sorted(
            repository.createProcessDefinitionQuery().list(),
            it -> it.getKey() + " " + it.getVersion()));
    for (String user : "chen ana bo cashier".split(" ")) {
      say(
          "to do for " + user,
          sorted(tasks.createTaskQuery().taskAssignee(user).list(), Task::getName));
    }
    say(
        "offered to lin",
        sorted(tasks.createTaskQuery().taskCandidateUser("lin").list(), Task::getName));

    List<String> kept = ledger.lock("ids of M-1");
    say("by the kept id", typed(runtime.getVariables(kept.get(0))));
    say("due", tasks.createTaskQuery().taskId(kept.get(1)).singleResult().getDueDate().getTime());
    say(
        "its tasks",
        each(tasks.createTaskQuery().processInstanceId(kept.get(0)).list(), Task::getName));
    tasks.complete(kept.get(1), variables("verdict", "no"));
    sayWhere("M-1");

    desk.answer("bo", "M-3", "yes");
    for (String key : "M-2 M-3".split(" ")) {
      sayWhere(key);
      tasks.claim(task(key, "compliance").getId(), "lin");
      desk.answer("lin", key, "yes");
      sayWhere(key);
      desk.answer("cashier", key, "paid");
      sayWhere(key);
      sayPast(key);
    }
    sayPast("E-2");
  }
}
