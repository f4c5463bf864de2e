//! A context with an execution and a bean, and ways to check a table of cases.

use std::sync::Arc;

use agendum_expr::{Context, Error, Expression, Object, Outcome, Script, Value, Variables, vars};
use jiff::{Timestamp, tz::TimeZone};

/// Saturday, 14:30:05 in Shanghai.
pub const NOW: &str = "2027-01-02T06:30:05.250Z";

#[derive(Default)]
pub struct Instance {
    pub variables: Variables,
    pub locals: Variables,
    /// Each variable that was set, in order.
    pub writes: Vec<String>,
    pub printed: Vec<String>,
}

impl Instance {
    pub fn with(variables: Variables) -> Self {
        Self { variables, ..Self::default() }
    }

    pub fn evaluate(&mut self, source: &str) -> Result<Value, Error> {
        Expression::parse(source).unwrap_or_else(|error| panic!("{source}: {error}")).evaluate(self)
    }

    pub fn run(&mut self, source: &str) -> Result<Outcome, Error> {
        Script::parse(source).unwrap_or_else(|error| panic!("{source}: {error}")).run(self)
    }
}

impl Context for Instance {
    fn variable(&mut self, name: &str) -> Result<Option<Value>, Error> {
        Ok(self.locals.get(name).or(self.variables.get(name)).cloned())
    }

    fn set_variable(&mut self, name: &str, value: Value) -> Result<(), Error> {
        value.storable()?;
        self.writes.push(name.to_owned());
        self.variables.insert(name, value);
        Ok(())
    }

    fn implicit(&mut self, name: &str) -> Option<Value> {
        match name {
            "execution" => Some(Object::Execution(1).into()),
            "authenticatedUserId" => Some("mei".into()),
            _ => None,
        }
    }

    fn bean(&mut self, name: &str) -> Option<Value> {
        (name == "audit").then(|| Object::Bean(name.into()).into())
    }

    fn call(&mut self, _object: &Object, method: &str, arguments: &[Value]) -> Result<Value, Error> {
        match (method, arguments) {
            ("getVariable", [Value::Text(name)]) | ("peek", [_, Value::Text(name)]) => Ok(self.variable(name)?.into()),
            ("getVariableLocal", [Value::Text(name)]) => Ok(self.locals.get(name).into()),
            ("setVariable", [Value::Text(name), value]) => self.set_variable(name, value.clone()).map(|()| Value::Null),
            ("replace", [Value::Text(name), value]) => Ok(self.variables.insert(name, value).into()),
            ("setVariableLocal", [Value::Text(name), value]) => Ok(self.locals.insert(name, value).into()),
            ("getEventName", []) => Ok("start".into()),
            ("setOwner", [owner]) => Ok(self.variables.insert("owner", owner).into()),
            ("abort", []) => Err(Error::Aborted),
            _ => Err(Error::failed(format_args!("no method {method}"))),
        }
    }

    fn now(&self) -> Timestamp {
        NOW.parse().unwrap()
    }

    fn zone(&self) -> TimeZone {
        TimeZone::get("Asia/Shanghai").unwrap()
    }

    fn print(&mut self, line: &str) {
        self.printed.push(line.to_owned());
    }
}

pub fn json(document: serde_json::Value) -> Value {
    Value::Json(Arc::new(document))
}

pub fn sample() -> Instance {
    Instance::with(vars! {
        "days": 5,
        "name": "Mei",
        "金额": 900,
        "nothing": Value::Null,
        "price": "19.90".parse::<agendum_expr::BigDecimal>().unwrap(),
        "due": "2027-01-31T16:00:00Z".parse::<Timestamp>().unwrap(),
        "tags": ["a", "b"],
        "numbers": [3, 1, 2],
        "order": vars! { "id": 7, "lines": [vars! { "sku": "x", "count": 2 }, vars! { "sku": "y", "count": 3 }] },
        "doc": json(serde_json::json!({ "customer": { "name": "Li", "vip": true }, "scores": [1, 2.5] })),
    })
}

/// Checks lines of `source  =>  expected`: the result as text, `type text` after a colon, or `! part of an error`.
fn check(table: &str, compute: impl Fn(&str) -> Result<Value, Error>) {
    let mut wrong = Vec::new();
    for line in table.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (source, expected) = line.rsplit_once(" => ").unwrap_or_else(|| panic!("no `=>` in {line}"));
        let result = compute(source.trim());
        let holds = match (&result, expected.split_at_checked(2)) {
            (Err(error), Some(("! ", part))) => error.to_string().contains(part),
            (Ok(value), Some((": ", typed))) => format!("{} {value}", value.type_name()) == typed,
            (Ok(value), _) => value.to_string() == expected,
            (Err(_), _) => false,
        };
        if !holds {
            wrong.push(format!("{line}\n    gave {result:?}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

pub fn check_expressions(table: &str) {
    check(table, |source| Expression::parse(source).map_err(Error::failed)?.evaluate(&mut sample()));
}

/// `⏎` in a source stands for a line break.
pub fn check_scripts(table: &str) {
    check(table, |source| {
        Ok(Script::parse(&source.replace('⏎', "\n")).map_err(Error::failed)?.run(&mut sample())?.value)
    });
}
