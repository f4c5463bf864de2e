//! Templates that a variable holds.

use agendum_expr::{Context, Error, Expression, Object, Value};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::fields::as_text;

pub fn fill(template: &Expression, context: &mut dyn Context) -> Result<String, Error> {
    Ok(as_text(&template.evaluate(&mut ReadOnly(context))?).into())
}

/// Whoever fills in a form may have written the template, so it can read variables and do nothing else.
struct ReadOnly<'a>(&'a mut dyn Context);

impl Context for ReadOnly<'_> {
    fn variable(&mut self, name: &str) -> Result<Option<Value>, Error> {
        self.0.variable(name)
    }

    fn set_variable(&mut self, name: &str, _value: Value) -> Result<(), Error> {
        Err(Error::failed(format_args!("a template in a variable cannot change `{name}`")))
    }

    fn implicit(&mut self, _name: &str) -> Option<Value> {
        None
    }

    fn bean(&mut self, _name: &str) -> Option<Value> {
        None
    }

    fn call(&mut self, _object: &Object, method: &str, _arguments: &[Value]) -> Result<Value, Error> {
        Err(Error::failed(format_args!("a template in a variable cannot call `{method}`")))
    }

    fn now(&self) -> Timestamp {
        self.0.now()
    }

    fn zone(&self) -> TimeZone {
        self.0.zone()
    }
}
