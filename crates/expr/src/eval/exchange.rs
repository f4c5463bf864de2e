//! Turning stored values into items and back.

use std::sync::Arc;

use super::{Item, List, Machine, Map, Notation};
use crate::{Error, MAX_VALUE_DEPTH, Value, Variables, value::too_deep};

impl Machine<'_> {
    pub fn import(&mut self, value: Value) -> Result<Item, Error> {
        let (notation, is_list) = match &value {
            Value::List(_) => (Notation::Java, true),
            Value::Map(_) => (Notation::Java, false),
            Value::Json(json) if json.is_array() || json.is_object() => (Notation::Json, json.is_array()),
            // An enum stays what it is, since it has methods of its own.
            Value::Opaque(object) if let Some(plain) = object.plain().filter(|it| it.as_str().is_none()) => {
                return self.import(plain);
            }
            Value::Json(leaf) => return Ok(Item::Plain(Value::from(&**leaf))),
            _ => return Ok(Item::Plain(value)),
        };
        if is_list {
            self.allocate(List { notation, closed: Some(value), ..List::default() }).map(Item::List)
        } else {
            self.allocate(Map { notation, closed: Some(value), ..Map::default() }).map(Item::Map)
        }
    }

    pub fn export(&mut self, item: &Item) -> Result<Value, Error> {
        let untouched = match item {
            Item::Plain(value) => Some(value),
            Item::List(list) if self.heap[*list].lent.is_empty() => self.heap[*list].closed.as_ref(),
            Item::Map(map) if self.heap[*map].entries.is_empty() => self.heap[*map].closed.as_ref(),
            _ => None,
        };
        untouched.cloned().map_or_else(|| self.copy_out(item, MAX_VALUE_DEPTH), Ok)
    }

    pub fn export_all(&mut self, items: &[Item]) -> Result<Vec<Value>, Error> {
        items.iter().map(|item| self.export(item)).collect()
    }

    /// `None` for a tool of the script, such as a closure or a date format, or a container that holds one.
    pub fn export_if_data(&mut self, item: &Item) -> Result<Option<Value>, Error> {
        match self.export(item) {
            Err(Error::Failed(_)) => Ok(None),
            exported => exported.map(Some),
        }
    }

    /// Pays for every part each time it occurs, because storing the value will.
    fn copy_out(&mut self, item: &Item, levels: usize) -> Result<Value, Error> {
        self.budget.build(size_of::<Value>() + item.length())?;
        let value = match item {
            Item::Plain(value) => value.clone(),
            Item::Instant(instant) => Value::Date(*instant),
            Item::Calendar(calendar) => Value::Date(self.heap[*calendar]),
            Item::Builder(_) | Item::Exception(_) => self.text(item)?.into(),
            Item::Missing => Value::Null,
            _ if levels == 0 => return Err(too_deep()),
            Item::Map(map) => self.entries(*map).and_then(|entries| self.copy_entries(&entries, levels - 1))?,
            Item::Entry(entry) => self.copy_entries(&[self.heap[*entry].clone()], levels - 1)?,
            _ if item.is_collection() => {
                self.items(item)?.iter().map(|item| self.copy_out(item, levels - 1)).collect::<Result<_, _>>()?
            }
            _ => return Err(Error::failed(format_args!("{} cannot leave the script", item.described()))),
        };
        Ok(match self.notation(item) {
            Notation::Java => value,
            Notation::Json => Value::Json(Arc::new(value.to_json())),
        })
    }

    fn copy_entries(&mut self, entries: &[(Item, Item)], levels: usize) -> Result<Value, Error> {
        let mut map = Variables::new();
        for (key, value) in entries {
            let name = self.text(key)?;
            self.budget.build(size_of::<Value>() + name.len())?;
            map.insert(name, self.copy_out(value, levels)?);
        }
        Ok(map.into())
    }
}
