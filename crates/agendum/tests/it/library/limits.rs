//! What one command may use: up to the limit it works, and past it the error names the limit.

use super::rig::*;

fn start(limits: Limits, nodes: &str, paths: &str, variables: Variables) -> Result<Progress> {
    with_process(manual(&clock()).limits(limits), nodes, paths).start(Start::key("p").variables(variables))
}

#[track_caller]
fn assert_refused(result: Result<Progress>, cause: &str) {
    let error = result.unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn rounds_inside_rounds_cannot_multiply_past_the_limit_on_tokens() {
    let nested = |count: usize| {
        let inner = graph(&format!(r#"<userTask id="a">{}</userTask>"#, rounds("", count)), "innerStart > a");
        let nodes = sub("outer", &(rounds("", count) + &inner));
        start(Limits { tokens: 200, ..Limits::default() }, &nodes, "start > outer", vars! {})
    };
    nested(12).unwrap();
    assert_refused(nested(100), "more than 200 tokens");
}

#[test]
fn a_loop_cannot_write_more_than_the_limit_in_all() {
    let script = r#"<scriptTask id="s" scriptFormat="groovy">
        <script>times.times { execution.setVariable('text', 'x' * size) }</script></scriptTask>"#;
    let limits = Limits { written_bytes: 1_000_000, ..Limits::default() };
    let write = |times: i32, size: i32| start(limits, script, "start > s", vars! { "times": times, "size": size });
    for size in [10_000, 100_000] {
        write(900_000 / size, size).unwrap();
        assert_refused(write(1_100_000 / size, size), "1000000 bytes in all");
    }
}

#[test]
fn a_value_has_a_largest_size_and_depth() {
    let limits = Limits { value_bytes: 50_000, ..Limits::default() };
    let with = |value: Value| start(limits, "", "start > a", vars! { "v": value });
    let nested = |depth: usize| Value::as_typed(&("[".repeat(depth) + &"]".repeat(depth)));

    with("x".repeat(49_000).into()).unwrap();
    assert_refused(with("x".repeat(50_001).into()), "the limit is 50000");
    with(nested(100).unwrap()).unwrap();
    assert_refused(with(nested(101).unwrap()), "more than 100 levels");
    assert!(nested(1000).unwrap_err().contains("more than 100 levels"));
}

#[test]
fn a_process_may_call_itself_two_hundred_deep() {
    let call = r#"<callActivity id="call" calledElement="p">
        <extensionElements><v:in sourceExpression="${n - 1}" target="n"/></extensionElements></callActivity>"#;
    let paths = "start > [${n == 0}] a; start > [${n != 0}] call";
    let calls = |n: i32| start(Limits::default(), call, paths, vars! { "n": n });

    calls(200).unwrap();
    assert_refused(calls(201), "more than 200 deep");
}
