use agendum_expr::{Error, MAX_VALUE_DEPTH, Value};

use crate::{Engine, error, expect, map, value};

#[test]
fn the_last_statement_gives_the_value() {
    for (script, expected) in [
        ("var result = '通过'; result; // done", "通过".into()),
        ("6 / 2", Value::Int(3)),
        ("7 / 2", Value::Double(3.5)),
        ("2 ** 40", Value::Long(1 << 40)),
        ("1e300", Value::Double(1e300)),
        ("if (twice(1) > 1) true; else false; function twice(n) { return 2 * n }", Value::Bool(true)),
        ("var unused = 1", Value::Null),
        ("", Value::Null),
        ("({ days: [1, null], skipped() {} })", map([("days", [Value::Int(1), Value::Null].into())])),
        ("new Map([['seen', new Set([1, 1])]])", map([("seen", [1].into())])),
    ] {
        assert_eq!(value(script), expected, "{script}");
    }
}

#[test]
fn only_the_names_that_a_script_reaches_are_looked_up() {
    let mut engine = Engine::with([("small", 1.into()), ("large", 2.into())]);
    assert_eq!(engine.value("Math.max(small, 0) || large"), Value::Int(1));
    engine.reads.dedup();
    assert_eq!(engine.reads, ["small"]);
}

#[test]
fn an_unknown_name_is_an_error_except_to_typeof() {
    assert_eq!(error("missing + 1"), Error::UnknownName("missing".into()));
    assert_eq!(value("typeof missing"), "undefined".into());
    assert_eq!(Engine::with([("nothing", Value::Null)]).value("nothing === null"), true.into());
}

#[test]
fn assignments_are_reported_and_not_stored() {
    let mut engine = Engine::with([("count", 1.into()), ("total", 10.into())]);
    let script = "count += 1; var total = total + count; fresh = 'x'; let local = 1; var unset, self = execution;
                  function helper() {} var loop = {}; loop.next = loop; total";
    let outcome = engine.run(script).unwrap();
    assert!(Value::from(outcome.assigned).same_as(&map([
        ("count", 2.into()),
        ("total", 12.into()),
        ("fresh", "x".into())
    ])));
    assert_eq!((outcome.value, engine.writes.len()), (Value::Int(12), 0));
}

#[test]
fn methods_and_properties_reach_the_context() {
    let cases = [
        ("task.execution.setVariable('step', 1); execution.setVariable('step', step + 1); step", "2"),
        ("task.assignee = 'mei'; task.assignee + task.getAssignee()", "meimei"),
        ("task.execution === execution", "true"),
        ("tools.length() + [1].length", "43"),
        ("var form = { assignee() { return '!' } }; task.assignee + form.assignee()", "mei!"),
        ("var form = { run: '1' }; tools.run(form.run)", "1"),
        ("`${task.getAssignee()} in ${execution}`", "mei in an execution"),
    ];
    expect(&mut Engine::default(), cases);
    assert_eq!(error("tools.fly()"), Error::failed("bean `tools` has no method `fly`"));
}

#[test]
fn a_variable_hides_a_name_of_the_library() {
    assert_eq!(Engine::with([("org", map([("name", "总部".into())]))]).value("org.name"), "总部".into());
}

#[test]
fn long_ids_and_bytes_pass_through_exactly() {
    let (id, file) = (Value::Long(1_234_567_890_123_456_789), Value::Bytes([0, 255].into()));
    let mut engine = Engine::with([("id", id.clone()), ("file", file.clone())]);
    assert_eq!(engine.value("[id, 'No. ' + id, file]"), [id, "No. 1234567890123456789".into(), file].into());
}

#[test]
fn dates_follow_the_engines_clock() {
    let date = |text: &str| Value::Date(text.parse().unwrap());
    let (now, due) = (date("2026-03-02T09:00:00Z"), date("2026-03-03T09:00:00Z"));
    let mut engine = Engine::with([("due", due.clone())]);
    for (script, expected) in [
        ("new Date()", now.clone()),
        ("new java.util.Date(java.lang.System.currentTimeMillis() + 1000)", date("2026-03-02T09:00:01Z")),
        ("(due.getTime() - Date.now()) / 3600000", 24.into()),
        ("due instanceof Date && due.after(new Date(Date.UTC(2026, 0)))", true.into()),
        ("var Date = Java.type('java.util.Date'); [new Date(), due]", [now, due].into()),
    ] {
        assert_eq!(engine.value(script), expected, "{script}");
    }
    assert!(error("new Date('soon')").to_string().contains("a date is invalid"));
}

#[test]
fn a_failure_names_its_line() {
    let message = error("var order = null;\n\norder.total").to_string();
    assert!(message.starts_with("TypeError") && message.ends_with("(line 3 of the script)"), "{message}");
    assert_eq!(error("throw { reason: '缺货' }").to_string(), r#"the script threw {"reason":"缺货"}"#);
}

#[test]
fn a_value_may_be_as_deep_as_can_be_stored() {
    let nested =
        |levels: usize| format!("var value = 1; for (let i = 0; i < {levels}; i++) value = {{ value }}; value");
    assert_eq!(value(&nested(MAX_VALUE_DEPTH)).storable(), Ok(()));
    assert!(error(&nested(MAX_VALUE_DEPTH + 1)).to_string().contains("levels deep"));
}

#[test]
fn dates_are_read_and_written_in_the_zone_of_the_engine() {
    let mut engine = Engine { zone: jiff::tz::TimeZone::get("Asia/Shanghai").ok(), ..Engine::default() };
    crate::expect(
        &mut engine,
        [
            ("[new Date().getHours(), new Date().getTimezoneOffset()]", "[17, -480]"),
            ("new Date(2026, 0, 1).toISOString()", "2025-12-31T16:00:00.000Z"),
            ("new Date('2026-01-01T08:30').toISOString()", "2026-01-01T00:30:00.000Z"),
            ("new Date('2026-01-01 08:30:00').toISOString()", "2026-01-01T00:30:00.000Z"),
            ("new Date('2026/1/2').toISOString()", "2026-01-01T16:00:00.000Z"),
            ("var day = new Date(); day.setHours(0); day.toISOString()", "2026-03-01T16:00:00.000Z"),
            ("isNaN(new Date('never').getDay())", "true"),
        ],
    );
}

#[test]
fn chance_comes_from_the_engine() {
    crate::expect(
        &mut Engine::default(),
        [
            ("[Math.random(), java.lang.Math.random()]", "[0.5, 0.5]"),
            ("java.util.UUID.randomUUID().toString()", "80000000-0000-4000-8000-000000000000"),
        ],
    );
}
