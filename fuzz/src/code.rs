//! Expressions and scripts that parse are also run.

use agendum_expr::{Detached, Expression, Markup, Script, Value, vars};

use crate::timers::{now, zone};

pub fn expression(expression: Expression) {
    _ = (expression.logic(), expression.names(), expression.receivers(), expression.comparands("days"));
    expression.evaluate(&mut context()).iter().for_each(crate::stored::value);
    _ = expression.assign(&mut context(), Value::Null);
    for markup in [Markup::Url, Markup::Html] {
        _ = expression.clone().written_in(markup).evaluate(&mut context());
    }
}

pub fn script(script: Script) {
    script.receivers();
    script.run(&mut context()).iter().for_each(|outcome| crate::stored::value(&outcome.value));
}

fn context() -> Detached {
    let typed = |json| Value::as_typed(json).expect("it is JSON");
    let variables = vars! {
        "days": 5, "big": i64::MAX, "price": 2.5, "name": "小梅 Mei", "approved": true, "nothing": Value::Null,
        "when": now(), "tags": typed(r#"["a", "b"]"#), "order": typed(r#"{"id": 7, "lines": [{"amount": 1.5}]}"#),
    };
    Detached { variables, now: now(), zone: zone() }
}
