//! The world as an expression or a script sees it.

use std::sync::Arc;

use jiff::{Timestamp, tz::TimeZone};

use crate::{Error, Object, Opaque, Value, Variables};

/// Everything outside the evaluator. A name is looked up as an implicit object, then a variable, then a bean.
pub trait Context {
    /// The variable called `name`, or `None` if there is none. Null is a value.
    fn variable(&mut self, name: &str) -> Result<Option<Value>, Error>;

    /// Sets a variable. Also called for a list, map or JSON variable that was changed in place.
    fn set_variable(&mut self, name: &str, value: Value) -> Result<(), Error>;

    /// An object that is always there, such as `execution`, `task` or `authenticatedUserId`.
    fn implicit(&mut self, name: &str) -> Option<Value>;

    /// The host's bean called `name`.
    fn bean(&mut self, name: &str) -> Option<Value>;

    /// Calls a method. Reading `a.b` calls `getB`, and `a.b = v` calls `setB`.
    fn call(&mut self, object: &Object, method: &str, arguments: &[Value]) -> Result<Value, Error>;

    /// Calls a method of a host's object that is held in a variable.
    fn call_opaque(&mut self, object: &Arc<Opaque>, method: &str, _arguments: &[Value]) -> Result<Value, Error> {
        Err(Error::failed(format_args!("cannot call `{method}`: only its host can run a {}", object.class)))
    }

    /// Runs a function that needs the engine: `task:get` with a task id, or `currentUserGroups`.
    fn function(&mut self, name: &str, _arguments: &[Value]) -> Result<Value, Error> {
        Err(Error::failed(format_args!("the function `{name}` is not available here")))
    }

    /// The current time.
    fn now(&self) -> Timestamp;

    /// The zone in which dates are read and shown.
    fn zone(&self) -> TimeZone;

    /// Draws 128 random bits.
    fn random(&mut self) -> Result<u128, Error> {
        Err(Error::failed("random numbers are not available here"))
    }

    /// Receives a line that a script printed.
    fn print(&mut self, _line: &str) {}
}

/// A [`Context`] with variables and a time, and no process instance behind it.
#[derive(Clone, Debug)]
pub struct Detached {
    /// What names refer to.
    pub variables: Variables,
    /// The current time.
    pub now: Timestamp,
    /// The zone in which dates are read and shown.
    pub zone: TimeZone,
}

impl Context for Detached {
    fn variable(&mut self, name: &str) -> Result<Option<Value>, Error> {
        Ok(self.variables.get(name).cloned())
    }

    fn set_variable(&mut self, name: &str, value: Value) -> Result<(), Error> {
        self.variables.insert(name, value);
        Ok(())
    }

    fn implicit(&mut self, _name: &str) -> Option<Value> {
        None
    }

    fn bean(&mut self, _name: &str) -> Option<Value> {
        None
    }

    fn call(&mut self, object: &Object, method: &str, _arguments: &[Value]) -> Result<Value, Error> {
        Err(Error::failed(format_args!("cannot call `{method}` on {object} outside a process instance")))
    }

    fn now(&self) -> Timestamp {
        self.now
    }

    fn zone(&self) -> TimeZone {
        self.zone.clone()
    }
}
