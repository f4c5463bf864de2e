//! Handlers, interceptors and the host's own language.

use agendum::{Engine, Value, vars};

use super::desk::{Calls, Desk, xml};

#[test]
fn a_custom_node_hands_over_its_arguments_and_keeps_the_result() {
    let builder = Engine::builder().bind("com.acme.Greeter", |call| {
        let (method, arguments) = (call.field("methodName")?.unwrap(), call.field("args")?.unwrap());
        call.set_result(format!("{method}{arguments}"));
        Ok(())
    });
    let custom = "clazz='com.acme.Greeter' methodName='greet' args='who, unset' var='greeting'";
    let desk = Desk::with(builder, xml("start > custom > a > end", &[("custom", custom)]));
    let instance = desk.start(vars! { "who": "mei" });
    assert_eq!(desk.engine().variable(instance, "greeting").unwrap(), Some("greet[mei, null]".into()));
}

#[test]
fn a_custom_node_can_wait_for_a_worker() {
    let desk = Desk::with(
        Engine::builder().bind_worker("Pay", "pay"),
        xml("start > custom > end", &[("custom", "clazz='Pay'")]),
    );
    desk.start(vars! {});
    let worker = desk.engine().worker("w");
    let job = worker.fetch(agendum::Fetch::topic("pay")).unwrap()[0].id;
    assert!(worker.complete(job, vars! {}).unwrap().ended);
}

#[test]
fn handlers_give_the_number_the_actors_and_the_choice() {
    let answering = |builder: agendum::Builder, (name, answer): (&str, &'static str)| {
        builder.bind(name, move |call| {
            call.set_result(answer);
            Ok(())
        })
    };
    let builder = [("Number", "A-1"), ("Who", "mei"), ("Route", "b")].into_iter().fold(Engine::builder(), answering);
    let attributes =
        [("p", "instanceNoClass='Number'"), ("decision", "handleClass='Route'"), ("b", "assignmentHandler='Who'")];
    let desk = Desk::with(builder, xml("start > decision > a > end; decision > b > end", &attributes));
    let instance = desk.start(vars! {});
    assert_eq!(desk.open(), ["b:mei"]);
    assert_eq!(desk.engine().instance(instance).unwrap().business_key.as_deref(), Some("A-1"));
}

#[test]
fn a_tasks_interceptors_run_at_each_completion_and_others_on_the_way_through() {
    let calls = Calls::default();
    let both = "preInterceptors='x, y' postInterceptors='z'";
    let attributes = [("start", both), ("a", &format!("{both} assignee='ann,bo' performType='ALL'"))];
    let desk = Desk::with(Engine::builder().fallback(calls.handler()), xml("start > a > end", &attributes));
    desk.start(vars! {});
    assert_eq!(calls.take(), ["x@start", "y@start", "z@start"]);
    for task in ["a:ann", "a:bo"] {
        desk.pass(task);
        assert_eq!(calls.take(), ["x@a", "y@a", "z@a"]);
    }
}

#[test]
fn a_host_can_decide_in_its_own_language() {
    let builder = Engine::builder().language("plain", |source, call| {
        let name = source.strip_suffix(" is set").unwrap_or(source);
        Ok(Value::from(call.find(name)?.is_some()))
    });
    let flow = |language| {
        let attributes = [("p", language), ("decision-a", "expr='x is set'"), ("decision-b", "expr='y is set'")];
        xml("start > decision > a > end; decision > b > end", &attributes)
    };
    assert!(builder.check(&flow("")).has_errors());
    assert_eq!(Engine::builder().check(&flow("exprLanguage='plain'")).unbound.len(), 2);
    for (builder, files) in
        [(builder.clone(), flow("exprLanguage='Plain'")), (builder.decision_language("plain"), flow(""))]
    {
        assert!(builder.check(&files).unbound.is_empty());
        let desk = Desk::with(builder, files);
        desk.start(vars! { "y": 1 });
        assert_eq!(desk.open(), ["b"]);
    }
}
