use crate::support::*;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("leave.snaker", include_str!("../../../../examples/leave.snaker"));
    desk.write("leave.json", include_str!("../../../../examples/leave.json"));
    desk.write("package.json", "{}");
    desk
}

#[test]
fn a_person_walks_a_light_flow_and_is_asked_what_its_decisions_read() {
    for file in ["leave.snaker", "leave.json"] {
        let said = desk().typing(&format!("run {file}"), "1\ntrue\n5\nfalse\n").expect(0).stdout;
        ["approved (JSON or text): true", "-> Director's review", "-> Refused"]
            .iter()
            .for_each(|it| assert_has(&said, it));
    }
}

#[test]
fn a_folder_is_checked_for_its_processes_and_a_named_file_must_be_one() {
    assert_eq!(desk().json("check .")["files"], 2);
    assert_eq!(desk().error("check package.json")["code"], "no-process");
}

#[test]
fn a_scenario_can_drive_a_free_flow() {
    let desk = Desk::new();
    desk.write("free.snaker", "<process name='free'/>");
    let steps = "[{start: free, expect: {tasks: [], ended: false}},
        {addTask: Check, assignee: 'ann, bo', expect: {tasks: [{name: Check, candidateUsers: [ann, bo]}]}},
        {complete: task, as: eve, expect: {fails: not-an-actor}},
        {complete: task, as: bo, expect: {completed: {task: 1}}},
        {finish: free, expect: {ended: true}}]";
    desk.write("free.scenario.yaml", &format!("deploy: [free.snaker]\nsteps: {steps}"));
    assert_has(&desk.text("test --restart ."), "1 passed, 0 failed");
}
