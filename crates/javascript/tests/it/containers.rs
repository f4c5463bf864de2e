use agendum_expr::{Error, Value};

use crate::{Engine, expect, json, map};

fn engine() -> Engine {
    Engine::with([
        ("names", ["ann", "bo"].into()),
        ("order", map([("id", Value::Long(7)), ("key", Value::Uuid(1)), ("lines", [Value::Long(1)].into())])),
        ("customer", json(r#"{"name":"mei","age":30,"boss":null,"tags":["a"]}"#)),
    ])
}

#[test]
fn lists_maps_and_strings_answer_both_languages() {
    let mut engine = engine();
    let cases = [
        ("names.size() + names.length + names.get(0) + names[1]", "4annbo"),
        ("names.contains('bo') && names.equals(['ann', 'bo']) && !names.isEmpty()", "true"),
        ("names.map(name => name.length()).join('+')", "3+2"),
        ("'to ' + names", "to [ann, bo]"),
        ("[order.id, order.get('id'), order.get('none'), order.containsKey('lines')]", "[7, 7, null, true]"),
        ("var keys = []; for (var key in order) keys.push(key); keys.equals(order.keySet())", "true"),
        ("var all = ''; for each (var name in names) for each (n in (order.lines)) all += name + n; all", "ann1bo1"),
        ("'Yes'.equalsIgnoreCase('yes') && 'a'.equals('a') && !'1'.equals(1) && 'abc'.contains('b')", "true"),
        ("'a1b22'.replaceAll('[0-9]+', '-')", "a-b-"),
        ("'.length()' + /for each (x in y)/.source // it's", ".length()for each (x in y)"),
    ];
    expect(&mut engine, cases);
    assert!(engine.writes.is_empty(), "{:?}", engine.writes);
    assert!(matches!(engine.run("names.get(2)"), Err(Error::Thrown { class, .. }) if class.contains("OutOfBounds")));
}

#[test]
fn changes_in_place_are_stored_once() {
    let mut engine = engine();
    engine.value("names.add('cy'); execution.getVariable('names').push('di'); names.remove('ann')");
    assert_eq!((engine.get("names"), engine.writes), (["bo", "cy", "di"].into(), vec!["names".into()]));
}

#[test]
fn what_a_script_leaves_alone_keeps_its_type() {
    for script in ["order.lines.add(2)", "order.lines.add(2); execution.setVariable('order', order)"] {
        let mut engine = engine();
        engine.value(script);
        let lines = [Value::Long(1), Value::Int(2)].into();
        assert_eq!(engine.get("order"), map([("id", Value::Long(7)), ("key", Value::Uuid(1)), ("lines", lines)]));
    }
}

#[test]
fn a_new_value_wins_over_changes_to_the_old_one() {
    let mut engine = engine();
    engine.value("names.add('cy'); execution.setVariable('names', 'nobody')");
    assert_eq!(engine.get("names"), "nobody".into());
}

#[test]
fn a_container_can_be_filled_after_it_is_stored() {
    let mut engine = Engine::default();
    engine.value("var list = new java.util.ArrayList(); execution.setVariable('list', list); list.add(1)");
    engine.value("execution.setVariable('votes', {}); execution.getVariable('votes').put('__proto__', true)");
    assert_eq!((engine.get("list"), engine.get("votes")), ([1].into(), map([("__proto__", true.into())])));
}

#[test]
fn changes_outlast_a_bpmn_error_but_not_a_failure() {
    let mut engine = engine();
    engine.run("names.add('lost'); missing").unwrap_err();
    engine.run("names.add('kept'); tools.decline()").unwrap_err();
    assert_eq!(engine.get("names"), ["ann", "bo", "kept"].into());
}

#[test]
fn json_answers_spin_and_jackson_and_stays_json() {
    let mut engine = engine();
    let cases = [
        ("customer.name + customer.prop('name').stringValue() + customer.get('age').asInt()", "meimei30"),
        ("[customer.hasProp('x'), customer.prop('boss').isNull(), customer.prop('boss')]", "[false, true, null]"),
        ("S(customer).prop('tags').elements().get(0).value()", "a"),
        ("JSON.parse(customer).age + JSON.stringify(customer.tags)", r#"30["a"]"#),
    ];
    expect(&mut engine, cases);
    assert_eq!(engine.value(r#"S('{"a":1}').prop('b', [{ c: true }])"#), json(r#"{"a":1,"b":[{"c":true}]}"#));
    assert!(engine.writes.is_empty());

    engine.value("customer.deleteProp('boss').prop('tags').append('b'); customer.put('age', 31)");
    assert_eq!(engine.get("customer"), json(r#"{"name":"mei","age":31,"tags":["a","b"]}"#));
}
