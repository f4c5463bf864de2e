//! The methods that every object has, and those that belong to the host.

use std::slice;

use super::{Answer, convert};
use crate::{
    Error, Value,
    eval::{Item, Machine},
};

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    match (receiver, method, arguments) {
        (_, "asType", [Item::Class(class)]) => machine.convert(receiver, class),
        (Item::Plain(Value::Object(object)), ..) => machine.call_object(object, method, arguments),
        (Item::Plain(Value::Opaque(object)), ..) => {
            let values = machine.export_all(arguments)?;
            machine.context.call_opaque(object, method, &values).and_then(|result| machine.import(result))
        }
        (Item::Closure(_), "call" | "apply", _) => machine.apply(receiver, arguments),
        (_, "toString", []) => machine.text(receiver).map(Item::from),
        (_, "equals", [other]) => machine.equal(receiver, other).map(Item::from),
        (_, "asBoolean", []) => machine.truth(receiver).map(Item::from),
        (Item::Plain(Value::Null), ..) => return Ok(None),
        (_, "compareTo", [other]) => machine.compare(receiver, other).map(|ordering| (ordering as i32).into()),
        (_, "getClass", []) => return Ok(convert::class_of(receiver).map(Item::Class)),
        _ => return Ok(on_boolean(receiver, method, arguments)),
    }
    .map(Some)
}

fn on_boolean(receiver: &Item, method: &str, arguments: &[Item]) -> Option<Item> {
    let Item::Plain(Value::Bool(a)) = receiver else { return None };
    Some(Item::from(match (method, arguments) {
        ("toBoolean", []) => *a,
        ("and", [Item::Plain(Value::Bool(b))]) => a & b,
        ("or", [Item::Plain(Value::Bool(b))]) => a | b,
        ("xor", [Item::Plain(Value::Bool(b))]) => a ^ b,
        _ => return None,
    }))
}

impl Machine<'_> {
    /// Whether `subject` falls under `label`, in a `switch` or with the `in` operator.
    pub fn is_case(&mut self, label: &Item, subject: &Item) -> Result<bool, Error> {
        match label {
            Item::Class(class) => Ok(convert::is_instance(subject, class)),
            Item::Pattern(_) => self.matches_whole(subject, label),
            Item::Closure(_) => self.accepts(label, subject),
            Item::Map(map) => self.get(*map, subject)?.map_or(Ok(false), |value| self.truth(&value)),
            _ if label.is_collection() => self.contains(label, subject),
            _ => self.equal(label, subject),
        }
    }

    /// Whether `closure` gives something true for `item`.
    pub(super) fn accepts(&mut self, closure: &Item, item: &Item) -> Result<bool, Error> {
        let verdict = self.apply(closure, slice::from_ref(item))?;
        self.truth(&verdict)
    }
}
