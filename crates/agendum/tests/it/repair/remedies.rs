//! Repairs among approvals: seats, the trail, and the record.

use agendum::approval::{Mode, Position};
use agendum::repair::Remedy;

use crate::guide::office::*;

const BY_MANAGER: &str = "a: {approvers: [{users: [manager]}], duplicates: anywhere}";

fn begun(files: Files) -> (Office, Id) {
    let office = Office::with(files);
    let instance = office.as_user("employee").start("p").unwrap().instance;
    (office, instance)
}

#[test]
fn a_leavers_queued_lent_and_borrowed_seats_are_handed_over() {
    let steps = ["a: {approvers: [{users: [lead, manager, director]}], mode: sequential}"];
    let (mut office, queued) = begun(governed("", "start > a > end", &steps));
    office.deploy(governed("", "start > a > end", &["a: {approvers: [{users: [manager]}]}"])).unwrap();
    office.start("p").unwrap();
    office.at_seat("manager", |engine, task| engine.delegate_seat(task, "cashier", ())).unwrap();
    office.deploy(governed("", "start > a > end", &["a: {approvers: [{users: [hr]}]}"])).unwrap();
    office.start("p").unwrap();
    office.at_seat("hr", |engine, task| engine.delegate_seat(task, "manager", ())).unwrap();

    let results = office.by("admin", |engine| engine.hand_over("manager", "director", Some("left".into()))).unwrap();
    let problems: Vec<_> =
        results.iter().map(|seat| seat.result.clone().err().map(|error| error.to_string())).collect();
    assert_eq!(problems, [None, None, Some("director already has a seat at \"a\"".into())]);
    assert_eq!(office.by("manager", |engine| engine.hand_over("manager", "deputy", None)).unwrap().len(), 1);
    assert!(office.by("manager", |engine| engine.hand_over("manager", "deputy", None)).unwrap().is_empty());

    office.approves("lead");
    for delegate in ["director", "cashier"] {
        office.at_seat(delegate, |engine, task| engine.resolve_seat(task, ())).unwrap();
    }
    assert_eq!(office.seats(), ["a:deputy", "a:director", "a:hr"]);
    let line = office.timeline(queued).unwrap().into_iter().find(|line| line.repair).unwrap();
    assert_eq!(
        (line.what.name(), line.on_behalf_of.unwrap(), line.people),
        ("reassigned", "manager".into(), vec!["deputy".into()])
    );
}

#[test]
fn a_person_added_to_a_sequential_repeated_task_is_part_of_the_sequence() {
    let task = r#"<userTask id="a" v:assignee="${who}"><multiInstanceLoopCharacteristics isSequential="true"
        v:collection="people" v:elementVariable="who"/></userTask>"#;
    let mut office = Office::with(governed(task, "start > a > end", &["a: {}"]));
    office.start(Start::key("p").variables(vars! { "people": vec!["lead", "manager"] })).unwrap();
    let hr = agendum::approval::Operation::AddSign {
        users: vec!["hr".into()],
        position: Position::Parallel,
        mode: Mode::All,
    };
    let task = office.seat("lead");
    office.by("admin", |engine| engine.act(task, Note::from("was left out").with(hr))).unwrap();
    let ended = ["lead", "hr", "manager"].map(|user| office.approves(user).ended);
    assert_eq!(ended, [false, false, true]);
}

#[test]
fn a_step_that_is_moved_back_to_is_asked_again_and_no_withdrawal_undoes_a_move() {
    let steps = [BY_MANAGER, "b: {approvers: [{users: [lead]}]}", "c: {approvers: [{users: [director]}]}"];
    let (mut office, instance) = begun(governed("", "start > a > b > c > end", &steps));
    office.approves("manager");
    office.repair(instance, Move::nodes(["b"]).to(["c"])).unwrap();
    assert_eq!(office.by("manager", |engine| engine.withdraw(instance, ())).unwrap_err().code(), "not-allowed");
    let offers = office.by("director", |engine| engine.offers(instance)).unwrap();
    assert!(offers.iter().any(|offer| offer.targets.contains(&"a".into())));

    office.repair(instance, Move::nodes(["c"]).to(["a"])).unwrap();
    assert_eq!((office.seats(), office.acts(instance)), (vec!["a:manager".into()], vec!["~manager approved".into()]));
}

#[test]
fn cancelling_the_detour_of_a_return_lets_the_paused_work_go_on() {
    let (mut office, instance) =
        begun(governed("", "start > a > b > end", &[BY_MANAGER, "b: {approvers: [{users: [lead]}]}"]));
    office.approves("manager");
    office.at_seat("lead", |engine, task| engine.return_to(task, Return::to("a").continuing(), ())).unwrap();
    office.repair(instance, Move::nodes(["a"])).unwrap();
    assert_eq!(office.seats(), ["b:lead"]);
}

#[test]
fn each_repair_is_in_the_timeline_and_the_log_with_its_actor_and_reason() {
    let (mut office, instance) = begun(governed("", "start > a > b > end", &[BY_MANAGER]));
    let task = office.seat("manager");
    let remove = Remedy::SetVariables { remove: vec!["n".into()], local: false };
    let repairs = [
        (instance, Repair::suspend()),
        (instance, Repair::set(vars! { "n": 1 })),
        (task, Repair::assign(["lead"])),
        (instance, Repair::resume()),
        (instance, remove.into()),
        (instance, Move::token(task).to(["b"]).into()),
        (instance, Repair::cancel()),
    ];
    for (target, repair) in repairs {
        assert_eq!(
            office.by("employee", |engine| engine.repair(target, repair.clone())).unwrap_err().code(),
            "forbidden"
        );
        let service = office.with_permit(Permit::new("shop", [AccountRole::Service]));
        assert_eq!(service.repair(target, repair.clone()).unwrap_err().code(), "forbidden");
        drop(service);
        office.by("admin", |engine| engine.repair(target, repair.because("ticket 7"))).unwrap();
    }
    let lines: Vec<_> = office.timeline(instance).unwrap().into_iter().filter(|line| line.repair).collect();
    let words: Vec<_> = lines.iter().map(|line| line.what.name()).collect();
    assert_eq!(words, ["suspended", "corrected", "reassigned", "resumed", "corrected", "moved", "cancelled"]);
    assert!(
        lines.iter().all(|line| line.by.as_deref() == Some("admin") && line.comment.as_deref() == Some("ticket 7"))
    );
    assert_eq!(
        (&lines[5].sources, &lines[5].targets, lines[5].opened.len()),
        (&vec!["a".into()], &vec!["b".into()], 1)
    );
    let is_repair = |entry: &LogEntry| matches!(&entry.what, Logged::Repaired { by: Some(_), reason: Some(_), .. });
    assert_eq!(office.log(instance).unwrap().into_iter().filter(is_repair).count(), 7);
}

#[test]
fn a_repair_is_plain_json_and_a_misspelt_key_is_refused() {
    let read = |json: &str| serde_json::from_str::<Repair>(json);
    let jump =
        read(r#"{"action": "move", "from": ["a"], "to": ["b"], "variables": {"n": 1}, "reason": "why"}"#).unwrap();
    assert_eq!(jump, Repair::from(Move::nodes(["a"]).to(["b"])).variables(vars! { "n": 1 }).because("why"));
    for repair in [jump, Repair::retry(), Repair::cancel(), Repair::hand_over("a", "b")] {
        assert_eq!(read(&serde_json::to_string(&repair).unwrap()).unwrap(), repair);
    }
    assert!(read(r#"{"action": "move", "form": ["a"], "to": ["b"]}"#).unwrap_err().to_string().contains("form"));
    assert!(read(r#"{"action": "cancel", "raeson": "why"}"#).is_err());
}
