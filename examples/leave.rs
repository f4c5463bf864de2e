//! The leave request of `leave.bpmn`, written with the builder.

use std::time::Duration;

use agendum::graph::{Decision, End, Process, Task, When};

pub fn leave() -> Process {
    let mut leave = Process::new("leave").name("Leave request 请假申请");
    let granted = leave.add(End::new("granted").name("Granted 已批准"));
    let refused = leave.add(End::new("refused").name("Refused 已驳回"));

    let manager = Task::any_sign("managerReview").name("Manager's review 经理审批").groups(["managers"]);
    let manager = leave.then(leave.start(), manager.remind(When::After(Duration::from_hours(48))));
    let director = leave.add(Task::any_sign("directorReview").name("Director's review 总监审批").groups(["directors"]));

    let decision = leave.then(manager, Decision::new("managerDecision"));
    leave.when(decision, "!#approved", refused);
    leave.when(decision, "#approved and #days > 3", director);
    leave.otherwise(decision, granted);

    let decision = leave.then(director, Decision::new("directorDecision"));
    leave.when(decision, "#confirmed", granted);
    leave.otherwise(decision, refused);
    leave
}
