//! What the expressions of a form see.

use std::sync::Arc;

use agendum_expr::{Context, Error, Object, Opaque, Value};
use jiff::Timestamp;
use jiff::tz::TimeZone;

/// A context in which hidden variables are null.
pub(crate) struct Veiled<'a> {
    pub inner: &'a mut dyn Context,
    pub shows: &'a dyn Fn(&str) -> bool,
}

impl Context for Veiled<'_> {
    fn variable(&mut self, name: &str) -> Result<Option<Value>, Error> {
        if (self.shows)(name) {
            return self.inner.variable(name);
        }
        // Whether it is set must not show, but a bean is no variable.
        Ok(self.inner.bean(name).is_none().then_some(Value::Null))
    }

    fn set_variable(&mut self, name: &str, value: Value) -> Result<(), Error> {
        self.inner.set_variable(name, value)
    }

    fn implicit(&mut self, name: &str) -> Option<Value> {
        self.inner.implicit(name)
    }

    fn bean(&mut self, name: &str) -> Option<Value> {
        self.inner.bean(name)
    }

    fn call(&mut self, object: &Object, method: &str, arguments: &[Value]) -> Result<Value, Error> {
        let mut value = self.inner.call(object, method, arguments)?;
        if !matches!(object, Object::Bean(_)) && method.contains("Variable") {
            match (arguments.first(), &mut value) {
                (Some(Value::Text(name)), _) if !(self.shows)(name) => value = Value::Null,
                (Some(Value::Text(_)), _) => {}
                (_, Value::Map(variables)) => Arc::make_mut(variables).retain(|name, _| (self.shows)(name)),
                _ => {}
            }
        }
        Ok(value)
    }

    fn call_opaque(&mut self, object: &Arc<Opaque>, method: &str, arguments: &[Value]) -> Result<Value, Error> {
        self.inner.call_opaque(object, method, arguments)
    }

    fn function(&mut self, name: &str, arguments: &[Value]) -> Result<Value, Error> {
        self.inner.function(name, arguments)
    }

    fn now(&self) -> Timestamp {
        self.inner.now()
    }

    fn zone(&self) -> TimeZone {
        self.inner.zone()
    }
}
