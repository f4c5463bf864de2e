//! Repairs, migration, batches, erasure and export.

use crate::support::*;

fn three_waiting() -> Desk {
    let desk = Desk::with_process(&[r#"<userTask id="a"/>"#, r#"<userTask id="b"/>"#]);
    desk.text("deploy p.bpmn");
    (0..3).for_each(|_| drop(desk.text("start p")));
    desk
}

#[test]
fn a_move_is_planned_first_and_then_done_on_the_record() {
    let desk = three_waiting();
    let plan = desk.text("repair move 1 --from a --to b --dry-run");
    ["closes  a", "opens   b", "could still finish"].iter().for_each(|part| assert_has(&plan, part));
    assert_has(&desk.run("repair move 1 --from a --to b").expect(2).stderr, "--reason");
    desk.text("repair move 1 --from a --to b --reason stuck --as ops");
    assert_has(&desk.text("log 1"), "moved from a to b by ops: stuck");
    assert_has(
        &desk.run("repair move --process p --from a --to b --reason all").expect(1).stdout,
        "2 of 3 moved, 1 failed",
    );
    assert_eq!(desk.error("repair cancel --reason oops")["code"], "invalid-request");
    assert_eq!(desk.text("causes"), "No incidents.\n");
}

#[test]
fn a_migration_is_run_dry_stored_and_resumed() {
    let desk = three_waiting();
    desk.write("p.bpmn", &file(&process("p", &[r#"<userTask id="first"/>"#, r#"<userTask id="b"/>"#], "")));
    desk.text("deploy p.bpmn");
    assert_has(&desk.text("migrate p --from 1 --dry-run"), "3 (1, 2, 3) cannot move: the new version has no place");
    assert_has(&desk.text("migrate p --from 1 --map a=first --reason v2 --background"), "Batch 1 is running: 0 of 3");
    assert_has(&desk.text("batch resume 1"), "3 of 3 migrated");
    assert_eq!(each(&desk.json("batch show 1")["items"], "status"), ["done"; 3]);
    assert_eq!(each(&desk.json("batch list"), "reason"), ["v2"]);
    assert_eq!(desk.text("export tasks").matches(r#""node":"first""#).count(), 3);
}

#[test]
fn ended_instances_are_exported_and_erased() {
    let desk = three_waiting();
    desk.text("repair cancel 1 2 --reason done");
    assert_eq!(desk.text("export --format csv").lines().count(), 4);
    desk.run("erase").expect(2);
    assert_eq!(desk.error("erase --expired --tenant acme")["code"], "usage");
    assert_eq!(desk.error("erase 3")["code"], "still-running");
    assert_eq!(desk.text("erase --older-than 1"), "Erased 0 instances.\n");
    assert_eq!(desk.text("erase --process p --dry-run"), "Would erase 2 instances.\n");
    assert_eq!(desk.text("erase --process p"), "Erased 2 instances.\n");
    assert_eq!(desk.text("export").lines().count(), 1);
}
