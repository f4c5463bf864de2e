//! Equality and order without coercion, as the methods of collections use them.

use std::cmp::Ordering;

use super::{Id, Item, Machine, Map};
use crate::{
    Error, MAX_VALUE_DEPTH, Text, Value,
    number::{self, Width},
    value::too_deep,
};

impl Machine<'_> {
    /// Numbers are equal by value, and containers by content.
    pub fn equal(&mut self, a: &Item, b: &Item) -> Result<bool, Error> {
        self.equal_within(a, b, MAX_VALUE_DEPTH)
    }

    fn equal_within(&mut self, a: &Item, b: &Item, levels: usize) -> Result<bool, Error> {
        self.budget.spend(1)?;
        self.budget.scan(a.length().min(b.length()))?;
        Ok(match (a, b) {
            (Item::Plain(a), Item::Plain(b)) => a.same_as(b),
            _ if self.size(a) != self.size(b) => false,
            _ if levels == 0 => return Err(too_deep()),
            (Item::Map(a), Item::Map(b)) => a == b || self.maps_equal(*a, *b, levels - 1)?,
            (Item::Set(a), Item::Set(b)) => {
                self.budget.spend(self.heap[*a].len())?;
                self.heap[*a].keys().all(|member| self.heap[*b].contains_key(member))
            }
            _ if a.is_collection() && b.is_collection() => self.sequences_equal(a, b, levels - 1)?,
            (Item::Builder(a), Item::Builder(b)) => a == b,
            (Item::Closure(a), Item::Closure(b)) => a == b,
            (Item::Entry(a), Item::Entry(b)) => a == b,
            (Item::Calendar(a), Item::Calendar(b)) => self.heap[*a] == self.heap[*b],
            (Item::Class(a), Item::Class(b)) => a.name == b.name,
            (Item::Exception(a), Item::Exception(b)) => a == b,
            _ => a.as_instant().is_some_and(|instant| b.as_instant() == Some(instant)),
        })
    }

    fn sequences_equal(&mut self, a: &Item, b: &Item, levels: usize) -> Result<bool, Error> {
        for (a, b) in self.items(a)?.iter().zip(&self.items(b)?) {
            if !self.equal_within(a, b, levels)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn maps_equal(&mut self, a: Id<Map>, b: Id<Map>, levels: usize) -> Result<bool, Error> {
        for (key, value) in self.entries(a)? {
            match self.get(b, &key)? {
                Some(other) if self.equal_within(&value, &other, levels)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Null comes before everything else.
    pub fn compare(&mut self, a: &Item, b: &Item) -> Result<Ordering, Error> {
        self.budget.scan(a.length().min(b.length()))?;
        Ok(match (a, b) {
            (Item::Plain(a), Item::Plain(b)) if let Some(width) = Width::common(a, b) => width.compare(a, b)?,
            _ if a.is_null() || b.is_null() => b.is_null().cmp(&a.is_null()),
            _ if let (Some(a), Some(b)) = (a.as_instant(), b.as_instant()) => a.cmp(&b),
            (Item::Plain(Value::Text(a)), Item::Plain(Value::Text(b))) => a.cmp(b),
            (Item::Plain(Value::Bool(a)), Item::Plain(Value::Bool(b))) => a.cmp(b),
            (Item::Plain(Value::LocalDate(a)), Item::Plain(Value::LocalDate(b))) => a.cmp(b),
            (Item::Plain(Value::LocalDateTime(a)), Item::Plain(Value::LocalDateTime(b))) => a.cmp(b),
            (Item::Plain(Value::Uuid(a)), Item::Plain(Value::Uuid(b))) => a.cmp(b),
            (Item::Calendar(a), Item::Calendar(b)) => self.heap[*a].cmp(&self.heap[*b]),
            _ => return Err(Error::failed(format_args!("cannot compare {} with {}", a.described(), b.described()))),
        })
    }

    /// A text that equal items share, so that sets need no search.
    pub fn fingerprint(&mut self, item: &Item) -> Result<Text, Error> {
        let fingerprint = match item {
            Item::Plain(Value::Text(text)) => format!("'{text}"),
            Item::Plain(value) if let Some(n) = value.as_i64() => n.to_string(),
            Item::Plain(value) if let Ok(n) = number::exact(value) => n.normalized().to_plain_string(),
            _ => format!("#{}", self.export(item)?.to_json()),
        };
        self.budget.build_text(&fingerprint)
    }
}
