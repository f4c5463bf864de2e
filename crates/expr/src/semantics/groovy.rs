//! Groovy's truth and arithmetic.

use crate::{
    Error, Value,
    eval::{Item, Machine},
    number::{self, Arithmetic, Width, decimal},
};

pub(super) fn truth(machine: &mut Machine<'_>, item: &Item) -> Result<bool, Error> {
    Ok(match item {
        Item::Plain(Value::Bool(truth)) => *truth,
        Item::Plain(value) if let Some(width) = Width::of(value) => width.compare(value, &Value::Int(0))?.is_ne(),
        Item::Matcher(matcher) => machine.heap[*matcher].has_match(),
        _ => !machine.is_empty(item),
    })
}

impl Machine<'_> {
    /// Numbers are promoted as in Java. For other types an operator is a method, as `+` is `plus`.
    pub fn java_arithmetic(&mut self, operator: Arithmetic, a: &Item, b: &Item) -> Result<Item, Error> {
        if let (Item::Plain(a), Item::Plain(b)) = (a, b)
            && let Some(width) = Width::common(a, b)
        {
            return self.number(match operator {
                Arithmetic::Divide if width != Width::Double => {
                    decimal::divide_as_groovy(&number::exact(a)?, &number::exact(b)?)?.into()
                }
                _ => width.apply(operator, a, b)?,
            });
        }
        if operator == Arithmetic::Add && b.as_str().is_some() && (a.is_null() || a.width().is_some()) {
            return self.join(&[a.clone(), b.clone()], "");
        }
        if a.width().is_some() {
            return Err(b.is_not("a number"));
        }
        let method = match operator {
            Arithmetic::Add => "plus",
            Arithmetic::Subtract => "minus",
            Arithmetic::Multiply => "multiply",
            Arithmetic::Divide => "div",
            Arithmetic::Remainder => "mod",
        };
        self.call(a, method, std::slice::from_ref(b))
    }
}
