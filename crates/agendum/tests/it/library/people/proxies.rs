//! Standing proxies.

use super::*;

const DAY: SignedDuration = SignedDuration::from_hours(24);

fn with_li_approving(clock: &Clock) -> Engine {
    office(manual(clock), "start > a > end", "a: {approvers: {users: [li]}}")
}

/// Set by an administrator.
fn add(engine: &Engine, proxy: NewProxy) -> Result<Proxy> {
    engine.as_user("root").add_proxy(proxy)
}

#[test]
fn a_deputy_sees_and_answers_the_tasks_created_in_the_period() {
    let clock = clock();
    let engine = with_li_approving(&clock);
    add(&engine, NewProxy::new("li", "wang").from(clock.now() + DAY).until(clock.now() + DAY * 2)).unwrap();
    engine.as_user("mei").begin();
    let earlier = seat(&engine, "li");
    clock.advance(DAY);
    let request = engine.as_user("mei").begin();
    assert_eq!(code(engine.as_user("wang").approve(earlier, ())), "forbidden");

    approve(&engine, "wang");
    let answer = engine.timeline(request).unwrap().pop().unwrap();
    assert_eq!((answer.by.as_deref(), answer.on_behalf_of.as_deref()), (Some("wang"), Some("li")));
    assert_eq!(engine.as_user("wang").done(TaskQuery::new()).unwrap().len(), 1);

    engine.as_user("mei").begin();
    let last = seat(&engine, "wang");
    clock.advance(DAY);
    assert_eq!(to_do(&engine, "wang"), []);
    assert_eq!(code(engine.as_user("wang").approve(last, ())), "forbidden");
}

#[test]
fn a_chain_allows_what_all_its_links_allow() {
    let clock = clock();
    let engine = with_li_approving(&clock);
    engine.as_user("mei").begin();
    clock.advance(DAY);
    add(&engine, NewProxy::new("li", "wang").processes(["p", "q"]).with_open_tasks()).unwrap();
    add(&engine, NewProxy::new("wang", "zhao").with_open_tasks()).unwrap();
    add(&engine, NewProxy::new("wang", "yan").processes(["q"]).with_open_tasks()).unwrap();
    add(&engine, NewProxy::new("wang", "ceo").processes(["r"]).with_open_tasks()).unwrap();
    add(&engine, NewProxy::new("wang", "bo")).unwrap();

    let task = seat(&engine, "zhao");
    for user in ["yan", "ceo", "bo"] {
        assert_eq!((to_do(&engine, user), code(engine.as_user(user).approve(task, ()))), (vec![], "forbidden"));
    }
    assert!(engine.as_user("zhao").approve(task, ()).unwrap().ended);
}

#[test]
fn a_cycle_is_refused_only_if_period_and_process_meet() {
    let clock = clock();
    let (engine, tomorrow) = (with_li_approving(&clock), clock.now() + DAY);
    add(&engine, NewProxy::new("li", "wang").until(tomorrow)).unwrap();
    add(&engine, NewProxy::new("wang", "zhao").processes(["p"])).unwrap();

    assert_eq!(code(add(&engine, NewProxy::new("wang", "li"))), "proxy-cycle");
    assert_eq!(code(add(&engine, NewProxy::new("zhao", "li"))), "proxy-cycle");
    add(&engine, NewProxy::new("zhao", "li").from(tomorrow)).unwrap();
    add(&engine, NewProxy::new("zhao", "li").processes(["q"])).unwrap();
    assert_eq!(engine.proxies("li").unwrap().len(), 3);
}

#[test]
fn only_the_principal_or_an_administrator_sets_and_removes_a_proxy() {
    let engine = with_li_approving(&clock());
    for user in ["wang", "gone"] {
        assert_eq!(code(engine.as_user(user).add_proxy(NewProxy::new("li", "wang"))), "forbidden");
    }
    for unusable in
        [NewProxy::new("li", "li"), NewProxy::new("li", "gone"), NewProxy::new("li", "bo").until(engine.now())]
    {
        assert_eq!(code(add(&engine, unusable)), "invalid-request");
    }
    let proxy = engine.as_user("li").add_proxy(NewProxy::new("li", "wang")).unwrap();
    assert_eq!(engine.proxies("wang").unwrap(), std::slice::from_ref(&proxy));
    assert_eq!(code(engine.as_user("wang").remove_proxy(proxy.id)), "forbidden");
    engine.as_user("li").remove_proxy(proxy.id).unwrap();
    assert_eq!(code(engine.as_user("li").remove_proxy(proxy.id)), "not-found");
}

#[test]
fn a_deputy_is_not_shown_their_own_request_or_a_second_seat() {
    let engine = office(manual(&clock()), "start > a > end", "a: {mode: all, approvers: {post: lead}}");
    add(&engine, NewProxy::new("li", "mei")).unwrap();
    add(&engine, NewProxy::new("li", "wang")).unwrap();
    engine.as_user("mei").begin();
    approve(&engine, "wang");
    assert_eq!((to_do(&engine, "mei"), to_do(&engine, "wang")), (vec![], vec![]));
}

#[test]
fn a_deputy_sees_the_pooled_tasks_of_the_principal() {
    let engine = with_li_approving(&clock());
    engine.deploy(process("q", r#"<userTask id="a" v:candidateGroups="finance"/>"#, "start > a > end")).unwrap();
    add(&engine, NewProxy::new("zhao", "yan")).unwrap();
    engine.start("q").unwrap();
    let task = seat(&engine, "yan");
    engine.claim(task, "wang").unwrap();
    assert_eq!(to_do(&engine, "yan"), []);
    engine.unclaim(task).unwrap();
    approve(&engine, "yan");
}

#[test]
fn a_proxy_holds_and_shows_only_in_the_tenant_of_the_account_that_set_it() {
    let engine = with_li_approving(&clock());
    engine
        .deploy(governed("p", "", "start > a > end", "steps: {a: {approvers: {users: [li]}}}").tenant("acme"))
        .unwrap();
    let service = Permit::new("erp", [AccountRole::Service]);
    let (tenantless, of_acme) = (engine.with_permit(service.clone()), engine.with_permit(service.in_tenant("acme")));
    let proxy = tenantless.add_proxy(NewProxy::new("li", "wang")).unwrap();
    engine.as_user("mei").start(Start::key("p").tenant("acme")).unwrap();
    let task = seat(&engine, "li");

    assert_eq!(to_do(&engine, "wang"), []);
    assert_eq!(code(engine.as_user("wang").approve(task, ())), "forbidden");
    assert_eq!((of_acme.proxies("li").unwrap(), code(of_acme.remove_proxy(proxy.id))), (vec![], "not-found"));

    of_acme.add_proxy(NewProxy::new("li", "wang").with_open_tasks()).unwrap();
    approve(&engine, "wang");
}
