//! The methods of maps and their entries.

use super::{Answer, statics};
use crate::{
    Error,
    eval::{Id, Item, Machine, Map},
};

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let &Item::Map(map) = receiver else { return Ok(None) };
    Ok(Some(match (method, arguments) {
        ("size", []) => machine.size(receiver).into(),
        ("isEmpty", []) => machine.is_empty(receiver).into(),
        ("get" | "getAt", [key]) => machine.get(map, key)?.unwrap_or(Item::NULL),
        ("getOrDefault", [key, default]) => machine.get(map, key)?.unwrap_or_else(|| default.clone()),
        ("containsKey", [key]) => machine.get(map, key)?.is_some().into(),
        ("containsValue", [value]) => {
            machine.call(receiver, "values", &[]).and_then(|values| machine.contains(&values, value))?.into()
        }
        ("keySet", []) => {
            machine.entries(map).and_then(|all| machine.set(all.into_iter().map(|(key, _)| key).collect()))?
        }
        ("values", []) => {
            machine.entries(map).and_then(|all| machine.list(all.into_iter().map(|(_, it)| it).collect()))?
        }
        ("entrySet", []) => machine.items(receiver).and_then(|entries| machine.list(entries))?,
        ("clone" | "asImmutable", []) => machine.map_of(std::slice::from_ref(receiver))?,
        ("plus", [other @ Item::Map(_)]) => machine.map_of(&[receiver.clone(), other.clone()])?,
        ("subMap", _) => {
            let mut entries = Vec::new();
            for key in statics::spread(machine, arguments)? {
                entries.extend(machine.get(map, &key)?.map(|value| (key, value)));
            }
            machine.map(entries)?
        }
        _ => return change(machine, map, method, arguments),
    }))
}

fn change(machine: &mut Machine<'_>, map: Id<Map>, method: &str, arguments: &[Item]) -> Answer {
    let former = match (method, arguments) {
        ("put" | "putAt", [key, value]) => machine.put(map, key.clone(), value.clone())?,
        ("putIfAbsent" | "get", [key, value]) => match machine.get(map, key)?.filter(|present| !present.is_null()) {
            Some(present) => Some(present),
            None => machine.put(map, key.clone(), value.clone()).map(|_| (method == "get").then(|| value.clone()))?,
        },
        ("computeIfAbsent", [key, closure]) => {
            if machine.get(map, key)?.is_none_or(|present| present.is_null()) {
                let value = machine.apply(closure, std::slice::from_ref(key))?;
                machine.put(map, key.clone(), value)?;
            }
            machine.get(map, key)?
        }
        ("putAll" | "leftShift", [other]) => machine.put_all(map, other).map(|()| Some(Item::Map(map)))?,
        ("remove", [key]) => {
            let name = machine.text(key)?;
            machine.pay_for_moving(machine.size(&Item::Map(map)).unwrap_or(0))?;
            machine.change_map(map)?.shift_remove(&name).map(|(_, value)| value)
        }
        ("clear", []) => machine.replace_items(&Item::Map(map), Vec::new()).map(|_| None)?,
        _ => return Ok(None),
    };
    Ok(Some(former.unwrap_or(Item::NULL)))
}

pub(super) fn on_entry(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    Ok(match (receiver, method, arguments) {
        (Item::Entry(entry), "getKey", []) => Some(machine.heap[*entry].0.clone()),
        (Item::Entry(entry), "getValue", []) => Some(machine.heap[*entry].1.clone()),
        _ => None,
    })
}

impl Machine<'_> {
    /// A new map with all that [`Self::put_all`] finds in `sources`.
    pub(super) fn map_of(&mut self, sources: &[Item]) -> Result<Item, Error> {
        let map = self.allocate(Map::default())?;
        sources.iter().try_for_each(|source| self.put_all(map, source))?;
        Ok(Item::Map(map))
    }

    /// Adds the entries of a map, one entry, or a list of a key and a value.
    pub(super) fn put_all(&mut self, map: Id<Map>, source: &Item) -> Result<(), Error> {
        let entries = match source {
            Item::Map(other) => self.entries(*other)?,
            Item::Entry(entry) => vec![self.heap[*entry].clone()],
            Item::List(list) if let [key, value] = &self.open_list(*list)?[..] => vec![(key.clone(), value.clone())],
            _ => return Err(source.is_not("a map, an entry, or a list of a key and a value")),
        };
        entries.into_iter().try_for_each(|(key, value)| self.put(map, key, value).map(drop))
    }
}
