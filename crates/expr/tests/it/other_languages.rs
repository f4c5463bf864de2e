//! JSP's EL, BeanShell and SpEL.

use agendum_expr::{Detached, Error, Expression, Outcome, Script, Value, vars};
use jiff::{Timestamp, tz::TimeZone};

fn context() -> Detached {
    let variables = vars! {
        "day": 3, "price": 0.1, "typed": "1000.50", "blank": "", "名称": "梅",
        "names": Value::from(vec![Value::from("a"), Value::from("b")]),
        "order": Value::Map(vars! { "total": 7 }.into()),
    };
    Detached { variables, now: Timestamp::UNIX_EPOCH, zone: TimeZone::UTC }
}

fn jsp(text: &str) -> String {
    Expression::parse_jsp(text).unwrap().evaluate(&mut context()).unwrap().to_string()
}

fn spel(text: &str) -> Result<String, Error> {
    Expression::parse_spel(text).unwrap().evaluate(&mut context()).map(|value| value.to_string())
}

fn java(text: &str) -> Result<Outcome, Error> {
    Script::parse_java(text).unwrap().run(&mut context())
}

#[test]
fn in_jsp_an_unknown_name_is_null_and_a_property_may_be_a_method() {
    assert_eq!(jsp("#{nobody}"), "null");
    assert_eq!(jsp("#{nobody.name == void}"), "true");
    assert_eq!(jsp("#{day != void}"), "true");
    assert_eq!(jsp("#{names.size} of ${order.total}#{nobody}"), "2 of 7");
}

#[test]
fn beanshell_computes_as_java_does() {
    for (script, value) in [
        ("7 / 2", "3"),
        ("7 / 2.0", "3.5"),
        ("0.1 + 0.2", "0.30000000000000004"),
        ("Integer.MAX_VALUE + 1", "-2147483648"),
        ("x = \"$day \"\n + true\n + null;\n x", "$day truenull"),
        ("day != void && nobody == void", "true"),
        ("order.get(order.keySet().toArray()[0])", "7"),
        ("List l = new ArrayList(); for (int i = 0; i < day; i++) { l.add(new Integer(i)); } l.size()", "3"),
        ("int[] a = {1, 2}; int n = 0; for (int i : a) n += i; return n;", "3"),
        ("if (day < 2) r = 1;\nelse if (day < 4) r = Math.pow(2, 3);\nelse r = 3;\nr", "8.0"),
        ("System.out.println(\"a\"); // done", "null"),
    ] {
        assert_eq!(java(script).unwrap().value.to_string(), value, "{script}");
    }
    assert!(java("if (day) x = 1;").is_err());
    assert!(java("x = null; x + 1").is_err());
}

#[test]
fn beanshell_hands_back_its_outermost_variables_and_refuses_groovy() {
    assert_eq!(
        java("int a = 1; b = null; if (true) { int c = 2; }").unwrap().assigned,
        vars! { "b": Value::Null, "a": 1 }
    );
    for script in ["x = [1]", "names.each { it }", "println \"a\"", "import com.acme.Thing; new Thing();"] {
        assert!(Script::parse_java(script).is_err(), "{script}");
    }
}

#[test]
fn approval_expressions_are_read_in_all_three_forms() {
    for text in [
        "#day > 2",
        "day > 2",
        "${day > 2}",
        "#{#day gt 2}",
        "#day>=3 AND NOT (#day % 2 eq 0) || FALSE",
        "(#day > 2 ? 'line3' : 'line4').equals('line3')",
        "#order.total == 7 and #order['total'] le 7 and #names[1] == 'b'",
        "#nobody?.name == null and (#nobody ?: 1) == 1 and (#blank ?: 'it''s') == \"it's\" and (0 ?: 1) == 0",
        "#names.size() == 2 && !#names.isEmpty() && #names.contains('a') && #名称 + 1 == '梅1'",
        "#day / 2 == 1",
        "day / 2 == 1.5",
        "#名称 != 1",
    ] {
        assert_eq!(spel(text).as_deref(), Ok("true"), "{text}");
    }
}

#[test]
fn money_compares_exactly() {
    for text in ["#price * 3 == 0.3", "price + 0.2 == 0.3", "#typed > 1000", "#typed == 1000.5"] {
        assert_eq!(spel(text).as_deref(), Ok("true"), "{text}");
    }
}

#[test]
fn what_cannot_be_evaluated_is_an_error_and_not_false() {
    for text in ["#nobody > 2", "nobody == 2", "#nobody.name == 1", "#名称 < 2", "#day / 0 > 1", "#nobody + 1 == 1"] {
        assert!(spel(text).is_err(), "{text}");
    }
}

#[test]
fn spel_refuses_types_construction_beans_and_assignment() {
    for (text, reason) in [
        ("T(java.lang.Math).abs(1)", "`T(...)`"),
        ("new java.util.Date()", "`new`"),
        ("@rules.check(#day)", "bean"),
        ("#day = 2", "assign"),
    ] {
        assert!(Expression::parse_spel(text).unwrap_err().message.contains(reason), "{text}");
    }
}

#[test]
fn spel_names_the_unset_variable_that_an_operator_refuses() {
    for text in ["#nobody > 2 ? 'long' : 'short'", "#day > 1 and 2 * #nobody > 1"] {
        assert_eq!(spel(text), Err(Error::UnknownName("nobody".into())), "{text}");
    }
}
