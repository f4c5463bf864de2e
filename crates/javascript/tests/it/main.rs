//! Scripts run against a small stand-in for the engine.

mod checking;
mod containers;
mod java;
mod sandbox;
mod values;

use std::sync::Arc;

use agendum_expr::{Context, Error, Object, Outcome, Value, Variables};
use agendum_javascript::Limits;
use jiff::Timestamp;
use jiff::tz::TimeZone;

#[derive(Default)]
struct Engine {
    variables: Variables,
    assignee: Value,
    reads: Vec<String>,
    writes: Vec<String>,
    printed: Vec<String>,
    zone: Option<TimeZone>,
}

impl Engine {
    fn with<const N: usize>(variables: [(&str, Value); N]) -> Self {
        Self { variables: variables.into_iter().collect(), ..Self::default() }
    }

    fn run(&mut self, script: &str) -> Result<Outcome, Error> {
        agendum_javascript::run(script, self, &Limits::default())
    }

    fn value(&mut self, script: &str) -> Value {
        self.run(script).unwrap_or_else(|error| panic!("{script}: {error}")).value
    }

    fn get(&self, name: &str) -> Value {
        self.variables.get(name).cloned().unwrap_or_default()
    }
}

impl Context for Engine {
    fn variable(&mut self, name: &str) -> Result<Option<Value>, Error> {
        self.reads.push(name.into());
        Ok(self.variables.get(name).cloned())
    }

    fn set_variable(&mut self, name: &str, value: Value) -> Result<(), Error> {
        self.writes.push(name.into());
        self.variables.insert(name, value);
        Ok(())
    }

    fn implicit(&mut self, name: &str) -> Option<Value> {
        match name {
            "execution" => Some(Value::Object(Object::Execution(1))),
            "task" => Some(Value::Object(Object::Task(1))),
            _ => None,
        }
    }

    fn bean(&mut self, name: &str) -> Option<Value> {
        (name == "tools").then(|| Value::Object(Object::Bean(name.into())))
    }

    fn call(&mut self, object: &Object, method: &str, arguments: &[Value]) -> Result<Value, Error> {
        match (method, arguments) {
            ("getVariable", [Value::Text(name)]) => Ok(self.get(name)),
            ("setVariable", [Value::Text(name), value]) => self.set_variable(name, value.clone()).map(|()| Value::Null),
            ("getExecution", []) => Ok(Value::Object(Object::Execution(1))),
            ("getAssignee", []) => Ok(self.assignee.clone()),
            ("setAssignee", [assignee]) => Ok(std::mem::replace(&mut self.assignee, assignee.clone())),
            ("length", []) => Ok(Value::Int(42)),
            ("run", [Value::Text(script)]) => Ok(self.run(script)?.value),
            ("decline", []) => Err(Error::Bpmn { code: "DECLINED".into(), message: Some("no funds".into()) }),
            ("abort", []) => Err(Error::Aborted),
            _ => Err(Error::failed(format_args!("{object} has no method `{method}`"))),
        }
    }

    fn now(&self) -> Timestamp {
        "2026-03-02T09:00:00Z".parse().unwrap()
    }

    fn zone(&self) -> TimeZone {
        self.zone.clone().unwrap_or(TimeZone::UTC)
    }

    fn random(&mut self) -> Result<u128, Error> {
        Ok(1 << 127)
    }

    fn print(&mut self, line: &str) {
        self.printed.push(line.into());
    }
}

fn value(script: &str) -> Value {
    Engine::default().value(script)
}

fn error(script: &str) -> Error {
    Engine::default().run(script).expect_err(script)
}

/// Checks that each script's value prints as expected.
fn expect<const N: usize>(engine: &mut Engine, cases: [(&str, &str); N]) {
    for (script, expected) in cases {
        assert_eq!(engine.value(script).to_string(), expected, "{script}");
    }
}

fn map<const N: usize>(entries: [(&str, Value); N]) -> Value {
    entries.into_iter().collect::<Variables>().into()
}

fn json(text: &str) -> Value {
    Value::Json(Arc::new(text.parse().unwrap()))
}
