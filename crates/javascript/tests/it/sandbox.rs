use std::time::{Duration, Instant};

use agendum_expr::{Error, Outcome, Value};
use agendum_javascript::{Limits, run};

use crate::{Engine, error, value};

fn limit_reached(script: &str, limits: &Limits) -> String {
    match run(script, &mut Engine::default(), limits) {
        Err(Error::Limit(message)) => message.into(),
        other => panic!("{script}: {other:?}"),
    }
}

#[test]
fn an_endless_script_is_stopped_whatever_it_catches() {
    let limits = Limits { time: Duration::from_millis(50), ..Limits::default() };
    for script in [
        "while (true) {}",
        "for (;;) try { for (;;) execution.getVariable('x') } catch (e) {} finally { continue }",
        "/(a+)+$/.test('a'.repeat(60) + 'b')",
        "({ get slow() { for (;;) {} } })",
    ] {
        let started = Instant::now();
        assert!(limit_reached(script, &limits).contains("longer than 50ms"), "{script}");
        assert!(started.elapsed() < Duration::from_secs(5), "{script}");
    }
}

#[test]
fn slow_built_ins_do_not_carry_a_script_past_its_time() {
    let limits = Limits { time: Duration::from_millis(100), ..Limits::default() };
    for script in [
        "new Array(4e9).join('')",
        "'' + new Array(4e9)",
        "new Array(6e7)['rev' + 'erse']()",
        "new Array(4e9).sort()",
        "[new Array(4e9)].flat()",
        "[].concat(new Array(4e9))",
        "JSON.stringify(new Array(4e9))",
        "String.raw({ raw: new Array(4e9) })",
        "[].copyWithin.call({ length: 2 ** 50 }, 0, 1)",
        "[].includes.call({ length: 2 ** 50 }, 1)",
        "'a'.repeat(2e6).indexOf('a'.repeat(1e6) + 'b')",
        "let text = 'a'.repeat(1e6); for (;;) text.toUpperCase()",
        "let text = 'a'.repeat(1e7); for (;;) try { text.indexOf('b') } finally { continue }",
        "let all = 'a'.repeat(5e5).split(''); for (;;) [...all]",
        "let big = 3n ** 200000n; do big * big; while (true)",
        "let all = 'a'.repeat(2e5).split(''); all.forEach(() => all.slice().sort())",
        "let big = 3n ** 200000n; 'a'.repeat(9000).split('').map(() => big * big > 0)",
        "let big = 3n ** 200000n; 'a'.repeat(9000).split('').forEach(function () { 'use strict'; big * big })",
        "let big = 3n ** 200000n; function walk(n) { big * big; return n && walk(n - 1) + walk(n - 1) } walk(40)",
        "let asked = 0; [].reverse.call({ get length() { return asked++ && 2 ** 50 } })",
    ] {
        let started = Instant::now();
        limit_reached(script, &limits);
        assert!(started.elapsed() < Duration::from_secs(5), "{script}");
    }
}

#[test]
fn no_text_is_run_as_code() {
    for means in [
        "eval",
        "(0, eval)",
        "globalThis['ev' + 'al']",
        "Function",
        "new Function",
        "(() => 1).constructor",
        "[].map.constructor",
        "Date.constructor",
        "(function* () {}).constructor",
        "(function* () {})().constructor.constructor",
        "(async () => 1).constructor",
        "(async function* () {}).constructor",
        "Object.getPrototypeOf(Object).constructor",
    ] {
        let refusal = Engine::with([("text", "1 + 1".into())]).run(&format!("{means}(text)")).expect_err(means);
        assert!(refusal.to_string().contains("`eval` and `Function` are not available"), "{means}: {refusal}");
    }
}

#[test]
fn a_stack_trace_hands_out_no_unguarded_built_in() {
    let script = "let asked = false; Error.prepareStackTrace = () => asked = true; new Error().stack; asked";
    assert_eq!(value(script), Value::Bool(false));
}

#[test]
fn a_watched_loop_or_function_means_what_it_did() {
    for script in [
        "let n = 0; if (false) for (;;) n++; else n = 3; n",
        "let n = 0; outer: for (const a of [1, 2, 3]) for (const b in [1, 2]) { n++; continue outer } n",
        "let n = 0; for (; n < 3; n++); n",
        "for (const n of [1, 2, 3]) n",
        "Symbol.for('abc').description.length",
        "(a => b => a ?? b)(null)(3)",
        "(function () { 'use strict'; return this === undefined ? 3 : 0 })()",
        "const mix = (base) => class extends base {}; class A extends mix(Object) { get n() { return 3 } } new A().n",
        "switch (Number('1')) { case 1: 3 }",
        "(() => 1) instanceof Function && Function.prototype.call.call(() => 3)",
        "const like = { 0: 1, 1: 3, length: 2 }; [].reverse.call(like) === like && like[0]",
        "(function () { return [].slice.call(arguments, 1)[0] })(1, 3)",
    ] {
        assert_eq!(value(script), Value::Int(3), "{script}");
    }
}

#[test]
fn a_script_cannot_catch_the_end_of_its_memory() {
    let limits = Limits { memory: 2 << 20, ..Limits::default() };
    for script in ["try { 'x'.repeat(1e8) } catch (e) {} 1", "try { let all = []; for (;;) all = [all] } catch { } 1"] {
        assert!(limit_reached(script, &limits).contains("bytes of memory"), "{script}");
    }
    assert_eq!(value("try { null.a } catch ({ name }) { try { throw name } catch (e) { e } }"), "TypeError".into());
}

#[test]
fn memory_is_limited_inside_the_script_and_on_the_way_out() {
    let limits = Limits { memory: 2 << 20, ..Limits::default() };
    for script in [
        "var all = []; for (;;) all.push({ text: 'x'.repeat(100) })",
        "'x'.repeat(1e8)",
        "var shared = [1]; for (var i = 0; i < 60; i++) shared = [shared, shared]; shared",
        "new Array(4e9)",
        "var text = 'x'.repeat(1e6); for (var i = 0; ; i++) execution.setVariable('v' + i, text)",
    ] {
        assert!(limit_reached(script, &limits).contains("bytes of memory"), "{script}");
    }
}

#[test]
fn every_memory_limit_gives_the_result_or_a_limit_error() {
    let script = "var list = new java.util.ArrayList(); list.add(S('[1]')); execution.setVariable('a', list); 1";
    for memory in (0..600_000).step_by(1777) {
        let result = run(script, &mut Engine::default(), &Limits { memory, ..Limits::default() });
        assert!(
            matches!(result, Ok(Outcome { value: Value::Int(1), .. }) | Err(Error::Limit(_))),
            "{memory}: {result:?}"
        );
    }
}

#[test]
fn runs_do_not_add_up_against_the_memory_limit() {
    let limits = Limits { memory: 2 << 20, ..Limits::default() };
    for _ in 0..50 {
        let script = "const cycle = { text: 'x'.repeat(5e5), execution }; cycle.self = cycle; cycle.text.length";
        assert_eq!(run(script, &mut Engine::default(), &limits).unwrap().value, Value::Int(500_000));
    }
}

#[test]
fn endless_recursion_is_stopped_even_through_the_context() {
    for script in [
        "function f() { return f() + 1 } f()",
        "function f() { execution.setVariable('x', { get a() { return f() } }) } f()",
        "execution.setVariable('again', 'tools.run(again)'); tools.run(again)",
    ] {
        assert!(limit_reached(script, &Limits::default()).contains("nested too deeply"), "{script}");
    }
    assert_eq!(value("function depth(n) { return n && depth(n - 1) + 1 } depth(300)"), Value::Int(300));
    assert!(error("var a = []; a.push(a, a); a").to_string().contains("contains itself"));
}

#[test]
fn a_script_cannot_catch_an_abort() {
    let mut engine = Engine::default();
    let result = engine.run("try { tools.abort() } catch (e) {} try { execution.setVariable('a', 1) } catch (e) {}");
    assert_eq!((result.unwrap_err(), engine.writes.len()), (Error::Aborted, 0));
}

#[test]
fn nothing_is_left_for_the_next_run_or_a_nested_one() {
    value("secret = 1; Object.prototype.stain = 1; Math.max = null; Promise.resolve().then(() => tools.abort()); 0");
    value("secret = 1; Object.prototype.stain = 1; Math.max = null");
    assert_eq!(value("[typeof secret, typeof {}.stain, Math.max(1, 2)]").to_string(), "[undefined, undefined, 2]");
    assert_eq!(value("var secret = 1; tools.run('typeof secret') + secret"), "undefined1".into());
}

#[test]
fn there_is_no_way_to_files_the_network_or_the_host() {
    let ways =
        "[typeof require, typeof std, typeof os, typeof process, typeof fetch, typeof Atomics, typeof setTimeout]";
    assert_eq!(value(ways), ["undefined"; 7].into());
    assert!(error("new java.io.File('notes')").to_string().contains("java.io.File is not available"));
    assert!(error("load('other.js')").to_string().contains("cannot load"));
}
