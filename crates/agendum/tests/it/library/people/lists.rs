//! The four lists, copies and outcomes.

use agendum::approval::Verdict;

use super::*;

const TWO_STEPS: &str = "a: {approvers: {post: lead}}, b: {approvers: {users: [ceo]}, copy: {users: [zhao]}}";

fn two_steps(clock: &Clock) -> Engine {
    office(manual(clock), "start > a > b > end", TWO_STEPS)
}

fn done(engine: &Engine, user: &str) -> Vec<Id> {
    engine.as_user(user).done(TaskQuery::new().descending()).unwrap().iter().map(|task| task.instance).collect()
}

fn copies(engine: &Engine, query: CopyQuery) -> Vec<Id> {
    engine.as_user("zhao").copied_to_me(query).unwrap().iter().map(|copy| copy.instance.id).collect()
}

#[test]
fn to_do_leaves_out_held_and_suspended_tasks() {
    let engine = two_steps(&clock());
    let request = engine.as_user("mei").begin();
    let task = seat(&engine, "li");
    engine.as_user("li").add_sign(task, Signers::before(["yan"]), ()).unwrap();
    assert_eq!((to_do(&engine, "li"), engine.task(task).unwrap().hold), (vec![], Some(Hold::Waiting)));

    approve(&engine, "yan");
    assert_eq!(to_do(&engine, "li"), [task]);
    engine.suspend(request).unwrap();
    assert_eq!(to_do(&engine, "li"), []);
}

#[test]
fn lists_are_paged_and_need_an_acting_user() {
    let engine = two_steps(&clock());
    let requests = [(); 5].map(|()| engine.as_user("mei").begin());
    let page = engine.as_user("li").to_do(TaskQuery::new().descending().offset(1).limit(2).counted()).unwrap();
    assert_eq!((page[0].instance, page[1].instance, page.len(), page.total), (requests[3], requests[2], 2, Some(5)));
    assert_eq!(code(engine.to_do(TaskQuery::new())), "invalid-request");
}

#[test]
fn done_has_what_a_user_answered_or_returned_in_that_order() {
    let clock = clock();
    let engine = two_steps(&clock);
    let [older, newer] = [(); 2].map(|()| engine.as_user("mei").begin());
    let (li, tasks) = (engine.as_user("li"), to_do(&engine, "li"));
    li.approve(tasks[1], ()).unwrap();
    clock.advance(SignedDuration::from_mins(1));
    li.return_to(tasks[0], "starter", ()).unwrap();

    assert_eq!((done(&engine, "li"), done(&engine, "wang")), (vec![older, newer], vec![]));
    let verdicts: Vec<_> = li.done(TaskQuery::new()).unwrap().iter().map(|task| task.verdict).collect();
    assert_eq!(verdicts, [Some(Verdict::Approved), None]);
}

#[test]
fn started_by_me_shows_what_each_request_came_to() {
    let engine = two_steps(&clock());
    let mei = engine.as_user("mei");
    mei.begin();
    ["li", "ceo"].into_iter().for_each(|user| approve(&engine, user));
    let rejected = mei.begin();
    engine.as_user("li").reject(seat(&engine, "li"), ()).unwrap();
    mei.cancel_request(mei.begin(), ()).unwrap();
    mei.begin();
    ["li", "ceo"].into_iter().for_each(|user| _ = engine.complete(seat(&engine, user), vars! {}).unwrap());
    mei.begin();
    engine.as_user("yan").begin();

    let mine = mei.started_by_me(InstanceQuery::new()).unwrap();
    let outcomes: Vec<_> = mine.iter().map(|request| request.outcome.map_or("running", Outcome::name)).collect();
    assert_eq!(outcomes, ["approved", "rejected", "cancelled", "completed", "running"]);
    for request in mine {
        assert_eq!(engine.history(request.id).unwrap().instances, [request]);
    }
    assert_eq!(mei.started_by_me(InstanceQuery::new().outcome(Outcome::Rejected)).unwrap()[0].id, rejected);
    assert_eq!(mei.started_by_me(InstanceQuery::new().phase(Phase::Open)).unwrap().len(), 1);
}

#[test]
fn a_copy_is_one_entry_that_is_unread_again_when_it_is_sent_again() {
    let engine = two_steps(&clock());
    let (request, zhao) = (engine.as_user("mei").begin(), engine.as_user("zhao"));
    assert_eq!(code(zhao.mark_read(request)), "not-found");
    engine.as_user("mei").copy(request, ["zhao"], ()).unwrap();
    assert_eq!(zhao.copied_to_me(CopyQuery::new().unread()).unwrap()[0].by.as_deref(), Some("mei"));
    zhao.mark_read(request).unwrap();
    zhao.mark_read(request).unwrap();
    assert_eq!(copies(&engine, CopyQuery::new().unread()), []);

    ["li", "ceo"].into_iter().for_each(|user| approve(&engine, user));
    assert_eq!([CopyQuery::new(), CopyQuery::new().unread()].map(|query| copies(&engine, query)), [[request]; 2]);
    zhao.mark_read(request).unwrap();
    let story: Vec<_> = engine.timeline(request).unwrap().iter().map(|entry| entry.what.name()).collect();
    assert_eq!(story, ["started", "copied", "read", "approved", "approved", "copied", "read"]);
}
