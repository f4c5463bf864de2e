use std::thread;

use agendum_expr::{Error, Expression, Script, Value, limits::MAX_SYNTAX_DEPTH, vars};

use crate::support::{Instance, check_scripts, sample};

/// Runs `work` with three quarters of the 2 MB that a Rust thread has by default, leaving the rest to a caller.
fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(1536 << 10).spawn(work).unwrap().join().unwrap();
}

fn assert_stopped(source: &str, by: &str) {
    match sample().run(&format!("try {{ {source} }} catch (Throwable t) {{ }}")) {
        Err(Error::Limit(message)) if message.contains(by) => {}
        other => panic!("{source} gave {other:?}"),
    }
}

#[test]
fn an_endless_loop_is_stopped() {
    assert_stopped("while (true) { }", "steps");
    assert_stopped("(1..9000000000).sum()", "steps");
}

#[test]
fn runaway_memory_is_stopped() {
    assert_stopped("def s = 'x'; while (true) s += s", "MiB");
    assert_stopped("'x' * 9000000000", "MiB");
    assert_stopped("[1] * 9000000000", "MiB");
    assert_stopped("[][9000000000] = 1", "MiB");
    assert_stopped("String.format('%9000000000d', 1)", "MiB");
    assert_stopped("def s = 'x' * 100000; s.replace('x', s)", "MiB");
    assert_stopped("def l = ['x' * 100000]; 40.times { l = [l, l] }; execution.setVariable('l', l)", "MiB");
    assert_stopped("def n = 7G; while (true) n *= n", "digits");
    assert_stopped("9 ** 999999999", "digits");
    assert_stopped("new BigDecimal('1e999999999')", "digits");
}

#[test]
fn recursion_and_cycles_end_before_the_stack_does() {
    on_small_stack(|| {
        for call in [
            "f(n)",
            "[1].each { f(n) }",
            "[a: 1].collectEntries { k, v -> [(k): \"${f(n)}\"] }",
            "[1, 2].sort { a, b -> f(n) }",
            "[1, 2].inject { a, b -> f(n) }",
            "[1].groupBy { f(n) }",
            "1.times { f(n) }",
            "'a'.replaceAll('a') { f(n) }",
            "[:].computeIfAbsent(1) { f(n) }",
            "Collections.sort([1, 2]) { f(n) }",
            "[[1]]*.collect { f(n) }",
            "switch (1) { case { f(n) }: 1 }",
            "for (i in 1..2) { try { def x = [a: 1]; x.a += f(n) } finally { } }",
        ] {
            assert_stopped(&format!("def f(n) {{ {call} }}; f(1)"), "nested");
        }
        for misuse in ["\"$l\"", "l == [l]", "l.flatten()", "l.name", "[l] as Set", "execution.setVariable('l', l)"] {
            let at_depth = format!("def f(l, n) {{ n ? f(l, n - 1) : ({misuse}) }}");
            assert_stopped(&format!("{at_depth}; def l = []; l << l; f(l, 100)"), "nested");
        }
    });
}

#[test]
fn nesting_is_run_or_refused_at_every_depth() {
    on_small_stack(|| {
        for depth in (1..=MAX_SYNTAX_DEPTH).chain([50_000]) {
            let nest = |(open, close): (&str, &str)| format!("{}1{}", open.repeat(depth), close.repeat(depth));
            let shapes = [("(", ")"), ("-", ""), ("name.concat(", ")"), ("tags[", "]"), ("x -> ", ""), ("S(", ")")];
            for source in shapes.map(nest) {
                let outcome = Expression::parse(&format!("${{{source}}}")).map(|it| it.evaluate(&mut sample()));
                assert!(outcome.is_ok() || depth > 40, "{source}");
            }
            let more = [("[a:", "]"), ("{", "}"), ("if (1) ", ""), ("\"${", "}\""), ("x = ", ""), ("tags.each {", "}")];
            let most =
                [("for (;;) { try {", "} finally { return } }"), ("switch (1) { case 1: ", "}"), ("def f() {", "}")];
            for source in shapes.into_iter().skip(2).chain(more).chain(most).chain([("(", ")"), ("!", "")]).map(nest) {
                let outcome = Script::parse(&source.replace("tags.", "[1].")).map(|it| it.run(&mut sample()));
                assert!(outcome.is_ok() || depth > 20, "{source}");
            }
        }
    });
}

#[test]
fn long_flat_code_is_not_nesting() {
    let mut instance = sample();
    assert_eq!(instance.evaluate(&format!("${{{}0}}", "1 + ".repeat(5000))), Ok(Value::Long(5000)));
    assert_eq!(instance.evaluate(&format!("${{{}days}}", "false ? 0 : ".repeat(5000))), Ok(Value::Int(5)));
    assert_eq!(instance.run(&format!("{}name", "if (false) 0 else ".repeat(5000))).unwrap().value, "Mei".into());
    assert_eq!(instance.run(&format!("name{}", ".trim()".repeat(5000))).unwrap().value, "Mei".into());
}

#[test]
fn ordinary_large_jobs_fit() {
    check_scripts(
        "
        for (i in 1..50000) { execution.getVariable('tags').add(i); numbers << i }; tags.size() => 50002
        def m = [:]; 20000.times { m[\"k$it\"] = it }; m.size() => 20000
        def b = new StringBuilder(); 50000.times { b << 'line' }; b.length() => 200000
        def s = ''; 5000.times { s += 'x' * 50 }; s.size() => 250000
        def depth(n) { n == 0 ? 0 : 1 + depth(n - 1) }; depth(60) => 60
        ",
    );
}

#[test]
fn reading_one_item_does_not_copy_the_list() {
    // Copying four million items would exceed the memory limit.
    let mut instance = Instance::with(vars! { "rows": vec![Value::Null; 4_200_000] });
    assert_eq!(instance.evaluate("${rows[7] == null ? rows.size() : 0}"), Ok(Value::Int(4_200_000)));
}

#[test]
fn random_text_never_panics() {
    let tokens = "( ) [ ] { } ${ \" ' / \\ . .. ?. , ; : ? -> = == + - * ** << % ! in as def if else for try catch new \n \
        tags order name doc due price days 0 1 -1 2.5 9223372036854775807 null 中 String int .size() .take( .sort";
    let tokens: Vec<_> = tokens.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut ran = 0;
    for _ in 0..30_000 {
        let source =
            (0..random.usize(1..8)).map(|_| tokens[random.usize(..tokens.len())]).collect::<Vec<_>>().join(" ");
        ran += usize::from(Script::parse(&source).map(|script| script.run(&mut sample())).is_ok());
        ran += usize::from(Expression::parse(&format!("${{{source}}}")).map(|it| it.evaluate(&mut sample())).is_ok());
    }
    assert!(ran > 1000, "only {ran} sources parsed");
}
