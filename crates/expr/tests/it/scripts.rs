use agendum_expr::{Error, Script, vars};

use crate::support::{check_scripts, sample};

#[test]
fn arithmetic_keeps_javas_types() {
    check_scripts(
        "
        days + 1 => : integer 6
        days * 2L => : long 10
        2147483647 + 1 => -2147483648
        3000000000 => : long 3000000000
        0.1 + 0.2 => : bigdecimal 0.3
        1.5d * 2 => : double 3.0
        1 / 2 => : bigdecimal 0.5
        6 / 3 => 2
        2 / 3 => 0.6666666667
        10.00 / 4 => 2.50
        1 / 0 => ! Division by zero
        [7.intdiv(2), -7 % 3, -2 ** 2, 2 ** 40, 5.5 % 2] => [3, -1, -4, 1099511627776, 1.5]
        [0xFF & 15, 1 << 4 | 1, 1_000, 010] => [15, 17, 1000, 8]
        1 + '2' + 3 + null => 123null
        1 + null => ! expected a number, found null
        def i = 1; [i++, ++i, i--, i += 10, i] => [1, 3, 3, 12, 12]
        ",
    );
}

#[test]
fn truth_equality_and_membership_are_groovys() {
    check_scripts(
        "
        [0, 0.0, '', [], [:], null, false].any() => false
        ['false', -1, [0], new Date()].every() => true
        [1 == 1.0, '1' == 1, [1, [2]] == [1L, [2]], [a: 1] == [a: 1], null < 0] => [true, false, true, true, true]
        nothing ?: '' ?: 'fallback' => fallback
        nothing?.size() => null
        nothing.size() => ! cannot call `size` on null
        [3 in 1..5, 5 in 1..<5, 'a' !in tags, days instanceof Number, name instanceof List] => [true, false, false, true, false]
        'b' <=> 'a' => 1
        def x; x ?= 4; x => 4
        ",
    );
}

#[test]
fn strings_interpolate_and_escape() {
    check_scripts(
        r#"
        "$name has ${days + 1} days, order $order.id." => Mei has 6 days, order 7.
        '$name' + "\$5 \u4e2d \uD83D\uDE00" => $name$5 中 😀
        "${tags.collect { "<$it>" }.join('')}" => <a><b>
        """a⏎"b" $days""".readLines() => [a, "b" 5]
        "${[a: [1, 2], b: [:]]}" => [a:[1, 2], b:[:]]
        /\d+\/$days$/ => \d+/5$
        "#,
    );
}

#[test]
fn typed_locals_and_casts_convert() {
    check_scripts(
        "
        def int sum; sum => : integer 0
        int half = 7 / 2; half += 0.9; half => : integer 3
        long a = 1, b = 2; a + b => : long 3
        String s = days; s => : string 5
        final Map<String, List<Long>> m = new HashMap<>(); m.k = []; m => {k=[]}
        String[] parts = 'a,b'.split(','); parts.length => 2
        (int) 3.9 + (double) 1 => 4.0
        ['12' as Integer, [1, 1] as Set, 1 as Boolean] => [12, [1], true]
        Integer n = tags => ! cannot convert a list to Integer
        def (a, b, c) = tags; [b, a, c] => [b, a, null]
        ",
    );
}

#[test]
fn control_flow_works_as_in_java() {
    check_scripts(
        "
        if (days > 9) 'long' else if (days > 3) 'medium' else 'short' => medium
        if (days > 9)⏎ return 1;⏎else⏎{⏎ return 2⏎}⏎3 => 2
        def s = 0; for (int i = 0; i < 9; i++) { if (i == 2) continue; if (i == 4) break; s += i }; s => 4
        def s = ''; for (String t : tags) s += t; for (e in [k: 1]) s += e.key; for (i in 3..1) s += i; s => abk321
        def n = 0; while (n < 3) n++; do { n++ } while (false); n => 4
        switch (days) { case String: 'text'; break; case 1..4: case [5, 6]: 'some'; break; default: 'many' } => some
        def s = ''; switch (name) {⏎case ~/M.*/: s += 1⏎case 'x': s += 2; break⏎default: s += 3 }⏎s => 12
        if (true) { def inner = 1 }; inner => ! unknown name `inner`
        def total = 1 +⏎ 2 // one⏎/* two */ total > 2⏎ && true⏎ ? tags⏎ .size()⏎ : 0 => 2
        ",
    );
}

#[test]
fn closures_and_aliases_share_what_they_refer_to() {
    check_scripts(
        "
        def a = []; def b = a; b << 1; a => [1]
        def m = [l: []]; def l = m.l; l.add(1); m => {l=[1]}
        def count = 0; 3.times { count += it }; count => 3
        def counter = { def n = 0; return { ++n } }; def c = counter(); c(); [c(), counter()()] => [2, 1]
        def add = (a, b) -> a + b; add(1, 2) => 3
        def r = fib(10); int fib(int n) { n < 2 ? n : fib(n - 1) + fib(n - 2) }; r => 55
        def greet(who, how = 'Hi') { \"$how $who\" }⏎greet name => Hi Mei
        def fill(list) { list << 1 }; def l = []; fill(l); l => [1]
        def f = { a, b -> a }; f(1, 2, 3) => ! expected 2 arguments, found 3
        ",
    );
}

#[test]
fn exceptions_are_caught_by_class() {
    check_scripts(
        "
        try { missing } catch (MissingPropertyException e) { 'absent' } => absent
        try { 'x'.toInteger() } catch (NullPointerException | IllegalArgumentException e) { e.class.simpleName } => NumberFormatException
        try { throw new BpmnError('E1', 'why') } catch (e) { e.errorCode + e.message } => E1why
        try { throw new Exception('checked') } catch (RuntimeException e) { 1 } => ! java.lang.Exception: checked
        def log = []; try { try { 1 / 0 } finally { log << 'f' } } catch (Exception e) { log << 'c' }; log => [f, c]
        assert days < 3 => ! AssertionError: days < 3
        throw 'text' => ! expected an exception
        ",
    );
}

#[test]
fn a_bpmn_error_is_known_under_every_vendors_package() {
    for vendor in ["activiti", "flowable", "camunda.bpm", "operaton.bpm"] {
        let class = format!("org.{vendor}.engine.delegate.BpmnError");
        for source in [format!("throw new {class}('E1');"), format!("import {class}\nthrow new BpmnError('E1')")] {
            assert_eq!(sample().run(&source), Err(Error::Bpmn { code: "E1".into(), message: None }));
        }
    }
}

#[test]
fn bare_assignments_are_reported_and_not_stored() {
    let mut instance = sample();
    let outcome = instance
        .run("def local = 1; days = days + local; helper = { it }; e = execution; seen = []; seen << days")
        .unwrap();
    assert_eq!(outcome.assigned, vars! { "days": 6, "seen": [6] });
    assert!(instance.writes.is_empty());
}

#[test]
fn printing_goes_to_the_context_a_line_at_a_time() {
    let mut instance = sample();
    instance.run("out:println 'a' + 1; print 'b'; System.out.println([1]); printf('%d%n', 2); print 'end'").unwrap();
    assert_eq!(instance.printed, ["a1", "b[1]", "2", "end"]);
}

#[test]
fn what_the_subset_lacks_is_refused_by_name_with_its_line() {
    for (source, named) in [
        ("import com.acme.scripts.*", "com.acme.scripts.*"),
        ("import com.acme.Date", "com.acme.Date"),
        ("new File('notes.txt').text", "File"),
        ("OrderUtil util = null", "OrderUtil"),
        ("com.acme.Util.run()", "com.acme.Util"),
        ("java.lang.Runtime.getRuntime()", "java.lang.Runtime"),
        ("System.exit(1)", "System.exit"),
        ("Math.ulp(1)", "ulp"),
        ("new Random().nextInt()", "Random"),
        ("sleep 1000", "sleep"),
        ("evaluate('1')", "evaluate"),
        ("class Order {}", "class"),
        ("while (true) { break outer }", "label"),
        ("[1].each { break }", "outside a loop"),
        ("def s = 'open", "closing quote"),
    ] {
        let error = Script::parse(&format!("// first\n\n{source}\n")).expect_err(source);
        assert!(error.message.contains(named) && error.line == 3, "{source}: {error:?}");
    }
}

#[test]
fn a_script_tells_which_names_may_be_beans() {
    let script = Script::parse("def list = []; list.add(Rates.today()); mailer.send 'x'; Math.abs(order.id)").unwrap();
    assert_eq!(script.receivers(), ["Rates", "mailer"]);
}
