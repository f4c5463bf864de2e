use super::rig::*;

/// Three instances that wait for `paid`.
fn orders() -> (Engine, [Id; 3]) {
    let engine = with_process(manual(&clock()), &catch("wait", &event("message", "paid")), "start > wait > a > end");
    let order = |(key, n): (&str, i32)| engine.start(Start::key("p").business_key(key).variables(vars! { "n": n }));
    let instances = [("甲", 1), ("乙", 1), ("乙", 2)].map(|data| order(data).unwrap().instance);
    (engine, instances)
}

#[test]
fn a_message_finds_its_instance_by_business_key_and_variables() {
    let (engine, instances) = orders();

    let message = Message::named("paid").business_key("乙").matching("n", 1).variables(vars! { "amount": 9 });

    assert_eq!(engine.correlate(message).unwrap().instance, instances[1]);
    assert_eq!(engine.variable(instances[1], "amount").unwrap(), Some(9.into()));
}

#[test]
fn a_message_that_fits_several_or_none_is_refused() {
    let (engine, instances) = orders();
    engine.suspend(instances[0]).unwrap();

    assert_eq!(code(engine.correlate(Message::named("paid").business_key("乙"))), "ambiguous");
    assert_eq!(code(engine.correlate(Message::named("paid").business_key("甲"))), "suspended");
    assert_eq!(code(engine.correlate(Message::named("paid").business_key("丙"))), "not-found");
    assert_eq!(code(engine.correlate(Message::named("paid").tenant("acme"))), "not-found");
    assert!(engine.open_nodes().is_empty());
}

#[test]
fn messages_that_come_at_once_each_find_a_receiver() {
    let (engine, instances) = orders();

    let mut reached = at_once(3, |_| engine.correlate(Message::named("paid").oldest()).unwrap().instance);

    reached.sort();
    assert_eq!(reached, instances);
}

#[test]
fn a_message_that_nobody_waits_for_starts_its_process() {
    let engine = with_process(manual(&clock()), &start_on(&event("message", "ordered")), "start > a > end");

    let instance = engine.correlate(Message::named("ordered").business_key("A-1")).unwrap().instance;

    assert_eq!(engine.instance(instance).unwrap().business_key.unwrap(), "A-1");
}
