use agendum::approval::Access;

use super::office::*;

const PAGE: &str = "${amount}|${account}|${execution.getVariable('account')}|${execution.getVariables().size()}";

/// The manager must not see `account`, nor the cashier `note`.
fn claimed() -> (Office, Id) {
    let nodes = r#"<userTask id="review" v:assignee="manager" v:formKey="page.html"><extensionElements>
          <v:formProperty id="amount"/><v:formProperty id="iban" variable="account"/></extensionElements></userTask>
        <userTask id="pay" v:candidateGroups="finance"/>"#;
    let steps = ["review: {fields: {account: hidden, amount: read}}", "pay: {fields: {note: hidden, account: edit}}"];
    let files = governed(nodes, "start > review > pay > end", &steps).bytes("page.html", PAGE);
    let mut office = Office::open(Engine::builder().history(HistoryLevel::Full), files);
    let start = Start::key("p").variables(vars! { "amount": 5, "note": "taxi" }).form([("account", "SECRET")]);
    let claim = office.by("employee", |engine| engine.start(start)).unwrap().instance;
    (office, claim)
}

fn names(engine: &Engine, of: Id) -> String {
    let mut names: Vec<_> = engine.variables(of).unwrap().keys().map(Text::to_string).collect();
    names.sort();
    names.join(" ")
}

fn records(engine: &Engine, claim: Id) -> String {
    let feed = (engine.feed(Position::default(), 99), engine.events(Position::default()).unwrap().read(99));
    format!("{:?}", (engine.history(claim), engine.timeline(claim), engine.journal(claim), feed))
}

#[test]
fn each_person_sees_what_their_part_allows() {
    let (mut office, claim) = claimed();
    office.by("employee", |engine| engine.copy(claim, ["hr"], ())).unwrap();
    let all = "account amount note";
    assert_eq!(names(&office, claim), all);
    for (user, seen) in
        [("employee", all), ("admin", all), ("manager", "amount note"), ("hr", "amount"), ("accountant1", "")]
    {
        assert_eq!(names(&office.as_user(user), claim), seen, "{user}");
    }
    office.approves("manager");
    assert_eq!(names(&office.as_user("manager"), claim), "amount note");
    assert_eq!(names(&office.as_user("accountant1"), claim), "account amount");
}

#[test]
fn the_state_has_no_hidden_value() {
    let (office, claim) = claimed();
    let shown = |user: &str| format!("{:?}", office.as_user(user).state(claim).unwrap());
    assert!(shown("employee").contains("SECRET"));
    assert!(shown("manager").contains("taxi") && !shown("manager").contains("SECRET"));
}

#[test]
fn a_hidden_value_is_in_no_read() {
    let (mut office, claim) = claimed();
    let task = office.seat("manager");
    assert_eq!(office.render_task_form(task).unwrap(), "5|SECRET|SECRET|3");
    office.by("manager", |engine| {
        assert_eq!(engine.variable(task, "account").unwrap(), None);
        assert_eq!(engine.render_task_form(task).unwrap(), "5|||2");
        let form = engine.task_form(task).unwrap();
        assert_eq!(
            Vec::from_iter(form.fields.iter().map(|field| (field.id.as_str(), field.writable))),
            [("amount", false)]
        );
        assert_eq!(form.access["amount"], Access::Read);
        engine.atomically(claim, |unit| unit.variable(task, "account").map(|value| assert_eq!(value, None))).unwrap();
        engine.complete(task, Input::default()).unwrap();
    });
    office.at_seat("accountant1", |engine, task| engine.complete(task, vars! { "account": "SECRET 2" })).unwrap();
    let deployment = office.latest_definition("p", None).unwrap().deployment;
    office.delete_deployment(deployment, Cascade::Keep).unwrap();
    let seen = office.by("manager", |engine| records(engine, claim));
    assert!(!seen.contains("SECRET") && seen.contains("taxi"));
    assert!(office.by("employee", |engine| records(engine, claim)).contains("SECRET 2"));
}

#[test]
fn a_filter_cannot_probe_a_hidden_value() {
    let (office, _) = claimed();
    let own = Start::key("p").variables(vars! { "account": "SECRET" });
    let own = office.as_user("manager").start(own).unwrap().instance;
    let probe = || InstanceQuery::new().variable("account", Is::Like("S%".into()));
    assert_eq!(office.instances(probe()).unwrap().len(), 2);

    let manager = office.as_user("manager");
    let found = manager.instances(probe().limit(1).counted()).unwrap();
    assert_eq!((found[0].id, found.total), (own, Some(1)));
    assert!(manager.visits(probe()).unwrap().iter().all(|visit| visit.instance == own));
    assert_eq!(manager.to_do(TaskQuery::new().variable("account", Is::Set)).unwrap().len(), 1);
    assert_eq!(manager.tasks(TaskQuery::new().variable("amount", Is::equal(5))).unwrap().len(), 1);
}

#[test]
fn other_peoples_comments_and_files_are_hidden_as_fields_are() {
    let nodes = r#"<userTask id="review" v:assignee="manager"/><userTask id="pay" v:assignee="accountant1"/>"#;
    for (fields, sees_comments, sees_files) in [
        ("amount: read", true, true),
        ("'@attachments': hidden", true, false),
        ("'*': hidden", false, false),
        ("'*': hidden, '@comments': read", true, false),
    ] {
        let pay = format!("pay: {{fields: {{{fields}}}}}");
        let mut office = Office::with(governed(nodes, "start > review > pay > end", &[&pay]));
        let claim = office.by("employee", |engine| engine.start("p")).unwrap().instance;
        office.as_user("employee").comment(claim, "REMARK").unwrap();
        let note = Note::new().comment("REMARK").attach("SCAN", None, [1]);
        office.at_seat("manager", |engine, task| engine.approve(task, note)).unwrap();
        let scan = office.timeline(claim).unwrap().iter().find_map(|entry| entry.attachments.first()).unwrap().id;

        let cashier = office.as_user("accountant1");
        cashier.comment(claim, "OWN").unwrap();
        let seen = records(&cashier, claim);
        assert_eq!(
            ["REMARK", "SCAN", "OWN"].map(|it| seen.contains(it)),
            [sees_comments, sees_files, true],
            "{fields}"
        );
        assert_eq!(cashier.attachment(scan).is_ok(), sees_files);
        assert!(!records(&office.as_user("hr"), claim).contains("REMARK"));
    }
}
