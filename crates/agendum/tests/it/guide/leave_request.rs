use super::office::*;
use crate::library::rig::Log;

#[test]
fn a_leave_request_on_a_snaker_file_goes_through_a_deputy_to_its_approval() {
    let urges = Log::default();
    let heard = urges.clone();
    let builder = Engine::builder().after_commit(move |notice, _, _| {
        if notice.kind.name() == "APPROVAL_URGED" {
            heard.note(notice.name.clone().unwrap_or_default());
        }
    });
    let model = || Files::new().bytes("timeoff.snaker", std::fs::read(example("timeoff.snaker")).unwrap());
    let mut office = Office::open(builder, model());

    let policy = std::fs::read_to_string(example("timeoff.policy.yaml")).unwrap();
    let misspelt = model().bytes("timeoff.policy.yaml", policy.replace("  apply:", "  aply:"));
    assert!(office.restart().deploy(misspelt).unwrap_err().to_string().contains("did you mean `apply`?"));
    office.restart().deploy(Files::at(example("timeoff.snaker"))).unwrap();

    let draft = |days: i32| Start::key("timeoff").variables(vars! { "days": days });
    let mut preview = |days| outline(office.by("employee", |engine| engine.preview(draft(days))));
    assert_eq!(preview(2), ["apply:employee", "manager:manager"]);
    assert_eq!(preview(5), ["apply:employee", "manager:manager", "director:director"]);
    assert_eq!(office.feed(Position::default(), 1).unwrap(), []);

    let mut submit = || office.by("employee", |engine| engine.with_request_key("k").start(draft(5).and_submit()));
    let leave = submit().unwrap().instance;
    assert_eq!(submit().unwrap().instance, leave);
    let serials: Vec<_> = office.instances(InstanceQuery::new()).unwrap().into_iter().map(|it| it.serial).collect();
    assert_eq!(serials, [Some("LV20260403-001".into())]);
    assert_eq!(office.seats(), ["manager:manager"]);

    office.by("manager", |engine| engine.add_proxy(NewProxy::new("manager", "deputy").with_open_tasks())).unwrap();
    let task = office.seat("manager");
    assert_eq!(office.seat("deputy"), task);
    assert_eq!(office.by("lead", |engine| engine.approve(task, ())).unwrap_err().code(), "forbidden");

    office.by("employee", |engine| engine.urge(leave, ())).unwrap();
    let too_soon = office.by("employee", |engine| engine.urge(leave, ())).unwrap_err();
    assert!(too_soon.to_string().contains("06:00"), "{too_soon}");
    assert_eq!(urges.take(), ["manager"]);

    office.approves("deputy");
    let first = office.seat("director");
    office.by("deputy", |engine| engine.withdraw(leave, ())).unwrap();
    assert_eq!(office.seats(), ["manager:manager"]);
    office.approves("deputy");
    assert_ne!(office.seat("director"), first);
    let by_deputy = ["~deputy for manager approved", "deputy for manager withdrawn", "deputy for manager approved"];
    assert_eq!(office.acts(leave)[1..], by_deputy);

    assert!(office.approves("director").ended);
    assert_eq!(office.outcome(leave), Some(Outcome::Approved));
    let unread = |engine: &Engine| engine.copied_to_me(CopyQuery::new().unread()).unwrap().len();
    assert_eq!(office.by("hr", unread), 1);
    office.by("hr", |engine| engine.mark_read(leave)).unwrap();
    assert_eq!(office.by("hr", unread), 0);
    assert!(office.by("deputy", |engine| engine.withdraw(leave, ())).is_err());
    assert_eq!(office.by("deputy", |engine| engine.offers(leave)).unwrap(), []);
}
