//! Lists and maps that a script has from variables, and may change in place.

use std::sync::Arc;

use agendum_expr::{Value, Variables};
use rquickjs::{Object, Result};

use crate::session::{JsValue, Session};

/// A variable's value and the script's copy of it.
#[derive(Clone)]
pub struct Loan<'js> {
    original: Value,
    copy: JsValue<'js>,
}

impl<'js> Session<'js> {
    /// The script's copy of a variable: the same one each time, while the variable stays as it is.
    pub fn lend(&self, name: &str, value: Value) -> Result<JsValue<'js>> {
        if !is_container(&value) {
            return self.import(&value);
        }
        if let Some(loan) = self.loans.borrow().get(name).filter(|loan| loan.is_of(&value)) {
            return Ok(loan.copy.clone());
        }
        let copy = self.import(&value)?;
        self.loans.borrow_mut().insert(name.into(), Loan { original: value, copy: copy.clone() });
        Ok(copy)
    }

    /// Ties `given`, which the script has just stored as `value`, to its variable.
    pub fn adopt(&self, name: &str, value: Value, given: &JsValue<'js>) -> Result<()> {
        let Some(object) = given.as_object().filter(|object| is_container(&value) && !object.is_proxy()) else {
            return Ok(());
        };
        let prototype = object.get_prototype();
        if prototype == self.builtins.object_prototype {
            self.give_map_methods(object);
        } else if !object.is_array()
            && !matches!(value, Value::Json(_))
            && prototype.as_ref() != Some(&self.prototypes.map)
        {
            return Ok(());
        }
        self.loans.borrow_mut().insert(name.into(), Loan { original: value, copy: given.clone() });
        Ok(())
    }

    fn give_map_methods(&self, object: &Object<'js>) {
        // A frozen object refuses, and does without.
        if object.set_prototype(Some(&self.prototypes.map)).is_err() {
            self.ctx.catch();
        }
    }

    /// Exports what is to be the value of the variable `name`.
    pub fn export_variable(&self, name: &str, given: &JsValue<'js>) -> Result<Value> {
        let value = self.export(given)?;
        Ok(match self.loans.borrow().get(name) {
            Some(loan) if loan.copy == *given => with_types_of(&loan.original, &value),
            _ => value,
        })
    }

    /// Stores what the script changed in place, unless the variable has been given another value meanwhile.
    pub fn write_back_changes(&self) -> Result<()> {
        let mut loans = Vec::from_iter(self.loans.take());
        loans.sort_unstable_by(|(one, _), (other, _)| one.as_str().cmp(other));
        for (name, loan) in loans {
            let value = with_types_of(&loan.original, &self.export(&loan.copy)?);
            if value != loan.original
                && self.ask(|context| context.variable(&name))?.is_some_and(|now| loan.is_of(&now))
            {
                self.ask(|context| context.set_variable(&name, value))?;
            }
        }
        Ok(())
    }
}

impl Loan<'_> {
    /// Compares addresses first, so that a loop which names a long list in each round does not walk it each time.
    fn is_of(&self, value: &Value) -> bool {
        match (&self.original, value) {
            (Value::List(one), Value::List(other)) if Arc::ptr_eq(one, other) => true,
            (Value::Map(one), Value::Map(other)) if Arc::ptr_eq(one, other) => true,
            (Value::Json(one), Value::Json(other)) if Arc::ptr_eq(one, other) => true,
            (one, other) => one == other,
        }
    }
}

fn is_container(value: &Value) -> bool {
    matches!(value, Value::List(_) | Value::Map(_) | Value::Json(_))
}

/// `changed`, with the parts that the script left alone as they were: JavaScript has no long, decimal or UUID.
fn with_types_of(original: &Value, changed: &Value) -> Value {
    let restore = |original: Option<&Value>, changed: &Value| match original {
        Some(original) => with_types_of(original, changed),
        None => changed.clone(),
    };
    match (original, changed) {
        (Value::List(before), Value::List(after)) => {
            after.iter().enumerate().map(|(position, item)| restore(before.get(position), item)).collect()
        }
        (Value::Map(before), Value::Map(after)) => {
            after.iter().map(|(key, value)| (key, restore(before.get(key), value))).collect::<Variables>().into()
        }
        _ if looks_unchanged(original, changed) => original.clone(),
        _ => changed.clone(),
    }
}

fn looks_unchanged(original: &Value, changed: &Value) -> bool {
    match (original, changed) {
        (Value::Date(before), Value::Date(after)) => before.as_millisecond() == after.as_millisecond(),
        (Value::LocalDate(_) | Value::LocalDateTime(_) | Value::Uuid(_), Value::Text(text)) => {
            **text == original.to_string()
        }
        (Value::Decimal(_), _) => original.as_f64() == changed.as_f64(),
        _ => original.same_as(changed),
    }
}
