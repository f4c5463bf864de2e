//! The timeline.

use agendum::store::sql::Database;

use super::*;

const STEPS: &str = "a: {approvers: {post: lead}}, b: {approvers: {users: [ceo]}}";

/// One line an entry, such as `li approved a -li:Completed +ceo`.
fn story(engine: &Engine, instance: Id) -> Vec<String> {
    let name = |name: &Option<Text>| name.as_deref().unwrap_or("_").to_owned();
    let line = |entry: &TimelineEntry| {
        let mut words = vec![name(&entry.by), entry.what.name().into(), name(&entry.node)];
        words.extend(entry.rule.iter().map(|rule| format!("({rule})")));
        words.extend(
            entry.closed.iter().map(|seat| format!("-{}:{:?}", name(&seat.user), seat.ending.as_ref().unwrap())),
        );
        words.extend(entry.opened.iter().map(|seat| format!("+{}", name(&seat.user))));
        words.extend(entry.superseded.then(|| "superseded".into()));
        words.join(" ")
    };
    engine.timeline(instance).unwrap().iter().map(line).collect()
}

#[test]
fn every_pass_is_told_in_order_and_undone_answers_are_superseded() {
    let engine = office(manual(&clock()), "start > a > b > end", STEPS);
    let request = engine.as_user("mei").begin();
    approve(&engine, "li");
    engine.as_user("li").withdraw(request, ()).unwrap();
    approve(&engine, "wang");
    engine.as_user("ceo").return_to(seat(&engine, "ceo"), "a", ()).unwrap();
    approve(&engine, "wang");
    engine.as_user("ceo").reject(seat(&engine, "ceo"), ()).unwrap();
    let expected = [
        "mei started start +li +wang",
        "li approved a -li:Completed -wang:Unneeded +ceo superseded",
        "li withdrawn a -ceo:Returned +li +wang",
        "wang approved a -wang:Completed -li:Unneeded +ceo superseded",
        "ceo returned b -ceo:Returned +wang",
        "wang approved a -wang:Completed +ceo",
        "ceo rejected b -ceo:Completed",
    ];
    assert_eq!(story(&engine, request), expected);

    let closed = engine.timeline(request).unwrap().into_iter().flat_map(|entry| entry.closed);
    assert!(closed.into_iter().all(|seat| seat.verdict.is_some() == (seat.ending == Some(Ending::Completed))));
}

#[test]
fn a_rule_acts_under_its_own_name() {
    let steps = "a: {approvers: {users: [li]}}, b: {approvers: {users: [li]}, duplicates: adjacent}";
    let engine = office(manual(&clock()), "start > a > b > end", steps);
    let request = engine.as_user("mei").begin();
    approve(&engine, "li");
    assert!(story(&engine, request)[2].starts_with("_ approved b (duplicate)"), "{:?}", story(&engine, request));
    assert_eq!(engine.as_user("li").done(TaskQuery::new()).unwrap().len(), 1);
}

#[test]
fn plain_work_shows_with_no_verdict_and_only_the_fields_that_its_actor_changed() {
    let builder = manual(&clock()).bind("work", |call| call.set("total", 9));
    let engine = with_process(builder, &service("work"), "start > a > work > b > end");
    let request =
        engine.as_user("mei").start(Start::key("p").variables(vars! { "days": 2, "why": "flu" })).unwrap().instance;
    engine.as_user("li").complete(engine.task_at("a"), vars! { "days": 3, "why": "flu" }).unwrap();
    engine.as_user("root").set_variables(request, vars! { "why": "cold" }).unwrap();
    engine.as_user("root").cancel(request, Some("duplicate")).unwrap();
    let expected = [
        "mei started start +_",
        "li completed a -_:Completed +_",
        "root edited _",
        r#"root cancelled _ -_:Cancelled(Some("duplicate"))"#,
    ];
    assert_eq!(story(&engine, request), expected);

    let timeline = engine.timeline(request).unwrap();
    assert_eq!(timeline[0].changes.len(), 2);
    assert_eq!(timeline[1].changes, [FieldChange { name: "days".into(), old: Some(2.into()), new: Some(3.into()) }]);
    assert_eq!(timeline[1].closed[0].verdict, None);
}

#[test]
fn an_answer_keeps_its_comment_fields_and_files() {
    let engine = office(manual(&clock()), "start > a > b > end", STEPS);
    let request = engine.as_user("mei").begin();
    let essay = "长".repeat(100_000);
    let note = Note::new().comment("同意").variables(vars! { "essay": essay.as_str() });
    engine.as_user("li").approve(seat(&engine, "li"), note.attach("发票.pdf", None, b"%PDF")).unwrap();

    let answer = engine.timeline(request).unwrap().remove(1);
    assert_eq!(answer.comment.as_deref(), Some("同意"));
    assert_eq!(answer.changes, [FieldChange { name: "essay".into(), old: None, new: Some(essay.as_str().into()) }]);
    let file = engine.attachment(answer.attachments[0].id).unwrap();
    assert_eq!((&*file.name, &*file.bytes, answer.attachments[0].size), ("发票.pdf", &b"%PDF"[..], 4));
    let readable = (0..100).filter(|&local| engine.attachment(request.family.id(LocalId(local))).is_ok());
    assert_eq!(readable.count(), 1);
}

#[test]
fn erasure_leaves_no_copy_reading_or_attachment() {
    let store = probed();
    let engine = manual(&clock()).open_store(store.clone()).unwrap();
    engine.deploy(governed("p", "", "start > a > end", "copyAtEnd: {users: [hr]}")).unwrap();
    let request = engine.as_user("mei").begin();
    engine.as_user("li").approve(engine.task_at("a"), Note::new().attach("scan", None, b"x")).unwrap();
    engine.as_user("hr").mark_read(request).unwrap();

    let rows = |table: &str| {
        let (sql, rows) = (format!("SELECT 1 FROM {table}"), Counter::default());
        store.database().read(&mut |connection| connection.query(&sql, &[], &mut |_| Ok(_ = rows.add()))).unwrap();
        rows.get()
    };
    let tables = ["copies", "readings", "large_values", "tasks"];
    assert_eq!(tables.map(rows), [1; 4]);
    engine.erase(request).unwrap();
    assert_eq!(tables.map(rows), [0; 4]);
    assert_eq!(code(engine.timeline(request)), "not-found");
}
