//! Building, reading and changing lists, maps and sets within the budget.

use std::mem;

use super::{Id, Item, List, Machine, Map, Notation, Set, Table};
use crate::{Error, Text, Value};

/// The room that an entry of a map or a set takes, in items.
const ENTRY_ITEMS: usize = 4;

impl Machine<'_> {
    pub fn list(&mut self, items: Vec<Item>) -> Result<Item, Error> {
        self.budget.build_items(items.len())?;
        self.allocate(List { items, ..List::default() }).map(Item::List)
    }

    pub fn map(&mut self, entries: impl IntoIterator<Item = (Item, Item)>) -> Result<Item, Error> {
        let map = self.allocate(Map::default())?;
        for (key, value) in entries {
            self.put(map, key, value)?;
        }
        Ok(Item::Map(map))
    }

    pub fn set(&mut self, members: Vec<Item>) -> Result<Item, Error> {
        let set = self.allocate(Set::default())?;
        for member in members {
            self.include(set, member)?;
        }
        Ok(Item::Set(set))
    }

    /// `None` for what has no size.
    pub fn size(&self, item: &Item) -> Option<usize> {
        Some(match item {
            Item::List(list) => self.heap[*list].closed.as_ref().map_or(self.heap[*list].items.len(), closed_size),
            Item::Map(map) => self.heap[*map].closed.as_ref().map_or(self.heap[*map].entries.len(), closed_size),
            Item::Set(set) => self.heap[*set].len(),
            Item::Range(range) => range.len(),
            Item::Plain(Value::Bytes(bytes)) => bytes.len(),
            Item::Missing => 0,
            _ => return None,
        })
    }

    /// True for null and for strings and containers with nothing in them.
    pub fn is_empty(&self, item: &Item) -> bool {
        match item {
            Item::Builder(builder) => self.heap[*builder].is_empty(),
            _ => item.is_null() || item.as_str() == Some("") || self.size(item) == Some(0),
        }
    }

    /// What a loop over `item` visits: items, entries, characters or matches, or else the item itself.
    pub fn items(&mut self, item: &Item) -> Result<Vec<Item>, Error> {
        let count = self.size(item).unwrap_or(item.length());
        self.budget.spend(count)?;
        self.budget.check_room(count * size_of::<Item>())?;
        Ok(match item {
            Item::List(list) => self.open_list(*list)?.clone(),
            Item::Set(set) => self.heap[*set].values().cloned().collect(),
            Item::Range(range) => (0..count).filter_map(|position| range.get(position)).collect(),
            Item::Map(map) => {
                let entries = self.entries(*map)?.into_iter();
                entries.map(|entry| self.allocate(entry).map(Item::Entry)).collect::<Result<_, _>>()?
            }
            Item::Matcher(matcher) => self.all_matches(*matcher)?,
            Item::Plain(Value::Text(text)) => text.split_inclusive(|_| true).map(Item::from).collect(),
            Item::Plain(Value::Bytes(bytes)) => bytes.iter().map(|byte| i32::from(*byte as i8).into()).collect(),
            Item::Plain(Value::Null) | Item::Missing => Vec::new(),
            _ => vec![item.clone()],
        })
    }

    pub fn item_at(&mut self, list: Id<List>, position: usize) -> Result<Option<Item>, Error> {
        let List { closed, lent, items, .. } = &self.heap[list];
        let Some(closed) = closed else { return Ok(items.get(position).cloned()) };
        if let Some(item) = lent.get(&position) {
            return Ok(Some(item.clone()));
        }
        let Some(value) = closed_item(closed, position) else { return Ok(None) };
        let item = self.import_part(value)?;
        if !matches!(item, Item::Plain(_)) {
            self.heap[list].lent.insert(position, item.clone());
        }
        Ok(Some(item))
    }

    pub fn open_list(&mut self, list: Id<List>) -> Result<&Vec<Item>, Error> {
        if let Some(count) = self.heap[list].closed.as_ref().map(closed_size) {
            self.budget.build_items(count)?;
            let items = (0..count).filter_map(|position| self.item_at(list, position).transpose());
            let items = items.collect::<Result<_, _>>()?;
            self.heap[list] = List { items, notation: self.heap[list].notation, ..List::default() };
        }
        Ok(&self.heap[list].items)
    }

    /// The items, for a change that adds up to `growth` of them.
    pub fn change_list(&mut self, list: Id<List>, growth: usize) -> Result<&mut Vec<Item>, Error> {
        self.open_list(list)?;
        self.budget.build_items(growth)?;
        self.heap.changed = true;
        Ok(&mut self.heap[list].items)
    }

    pub fn get(&mut self, map: Id<Map>, key: &Item) -> Result<Option<Item>, Error> {
        let name = self.text(key)?;
        let Map { closed, entries, .. } = &self.heap[map];
        if let Some((_, item)) = entries.get(&name) {
            return Ok(Some(item.clone()));
        }
        let Some(value) = closed.as_ref().and_then(|closed| closed_field(closed, &name)) else { return Ok(None) };
        let item = self.import_part(value)?;
        if !matches!(item, Item::Plain(_)) {
            self.heap[map].entries.insert(name.clone(), (name.into(), item.clone()));
        }
        Ok(Some(item))
    }

    /// Returns the value that was replaced.
    pub fn put(&mut self, map: Id<Map>, key: Item, value: Item) -> Result<Option<Item>, Error> {
        let name = self.text(&key)?;
        let former = self.change_map(map)?.insert(name, (key, value));
        if former.is_none() {
            self.budget.build_items(ENTRY_ITEMS)?;
        }
        Ok(former.map(|(_, value)| value))
    }

    pub fn entries(&mut self, map: Id<Map>) -> Result<Vec<(Item, Item)>, Error> {
        self.open_map(map)?;
        self.budget.spend(self.heap[map].entries.len())?;
        Ok(self.heap[map].entries.values().cloned().collect())
    }

    pub fn change_map(&mut self, map: Id<Map>) -> Result<&mut Table<(Item, Item)>, Error> {
        self.open_map(map)?;
        self.heap.changed = true;
        Ok(&mut self.heap[map].entries)
    }

    fn open_map(&mut self, map: Id<Map>) -> Result<(), Error> {
        let Some(closed) = &self.heap[map].closed else { return Ok(()) };
        let names = closed_names(closed);
        self.budget.build_items(ENTRY_ITEMS * names.len())?;
        let mut entries = Table::default();
        for name in names {
            let key = Item::from(&name);
            let value = self.get(map, &key)?.unwrap_or(Item::NULL);
            entries.insert(name, (key, value));
        }
        self.heap[map] = Map { entries, closed: None, notation: mem::take(&mut self.heap[map].notation) };
        Ok(())
    }

    /// Adds `member` to a set, and tells whether it was new.
    pub fn include(&mut self, set: Id<Set>, member: Item) -> Result<bool, Error> {
        let fingerprint = self.fingerprint(&member)?;
        if self.heap[set].contains_key(&fingerprint) {
            return Ok(false);
        }
        self.budget.build_items(ENTRY_ITEMS)?;
        self.change_set(set).insert(fingerprint, member);
        Ok(true)
    }

    pub fn change_set(&mut self, set: Id<Set>) -> &mut Set {
        self.heap.changed = true;
        &mut self.heap[set]
    }

    pub fn notation(&self, item: &Item) -> Notation {
        match item {
            Item::List(list) => self.heap[*list].notation,
            Item::Map(map) => self.heap[*map].notation,
            _ => Notation::Java,
        }
    }

    /// Imports a part of a closed container. A part of a JSON document is a copy, which is paid for.
    fn import_part(&mut self, part: Value) -> Result<Item, Error> {
        if matches!(part, Value::Json(_)) {
            self.budget.build(part.weight())?;
        }
        self.import(part)
    }
}

fn closed_size(closed: &Value) -> usize {
    match closed {
        Value::List(items) => items.len(),
        Value::Map(map) => map.len(),
        Value::Json(json) => json.as_array().map(Vec::len).or(json.as_object().map(|fields| fields.len())).unwrap_or(0),
        _ => 0,
    }
}

fn closed_item(closed: &Value, position: usize) -> Option<Value> {
    match closed {
        Value::Json(json) => json.get(position).map(Value::from_json_node),
        _ => closed.as_list()?.get(position).cloned(),
    }
}

fn closed_field(closed: &Value, name: &str) -> Option<Value> {
    match closed {
        Value::Json(json) => json.get(name).map(Value::from_json_node),
        Value::Map(map) => map.get(name).cloned(),
        _ => None,
    }
}

fn closed_names(closed: &Value) -> Vec<Text> {
    match closed {
        Value::Json(json) => json.as_object().into_iter().flat_map(|fields| fields.keys()).map(Text::from).collect(),
        Value::Map(map) => map.keys().cloned().collect(),
        _ => Vec::new(),
    }
}
