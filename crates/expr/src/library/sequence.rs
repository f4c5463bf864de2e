//! The methods of lists, sets and ranges that change nothing and take no closure.

use super::{Answer, exception, found_at, position, span, statics, variable_function};
use crate::{
    Error, MAX_VALUE_DEPTH, Value,
    eval::{Item, Machine},
    value::too_deep,
};

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let size = machine.size(receiver).unwrap_or(0);
    Ok(Some(match (method, arguments) {
        ("size" | "count", []) => size.into(),
        ("isEmpty", []) => (size == 0).into(),
        ("get" | "getAt", [index]) => machine.member(receiver, &position(index.long()?, size)?.into())?,
        ("first" | "head" | "last" | "getFirst" | "getLast", []) if size == 0 => return Err(no_items(method)),
        ("first" | "head" | "getFirst", []) => machine.member(receiver, &0.into())?,
        ("last" | "getLast", []) => machine.member(receiver, &(size - 1).into())?,
        ("contains", [item]) => machine.contains(receiver, item)?.into(),
        ("indexOf", [item]) => found_at(machine.position_of(receiver, item)?),
        ("containsAll", _) => {
            statics::spread(machine, arguments).and_then(|all| sift(machine, all, receiver))?.1.is_empty().into()
        }
        ("disjoint", [other]) => machine.items(receiver).and_then(|all| sift(machine, all, other))?.0.is_empty().into(),
        ("count", [item]) => machine.items(receiver).and_then(|all| sift(machine, all, item))?.0.len().into(),
        ("join", [] | [_]) => {
            let separator = machine.text(arguments.first().unwrap_or(&"".into()))?;
            machine.items(receiver).and_then(|items| machine.join(&items, &separator))?
        }
        ("toSet", []) => machine.items(receiver).and_then(|items| machine.set(items))?,
        ("toList" | "asList" | "toArray" | "stream", []) => {
            machine.items(receiver).and_then(|items| machine.list(items))?
        }
        ("collect", [collector @ Item::List(_)]) => match machine.items(collector)?.split_first() {
            Some((method, arguments)) => {
                machine.text(method).and_then(|name| machine.call(receiver, &name, arguments))?
            }
            None => return Ok(None),
        },
        ("encodeBase64", []) if matches!(receiver, Item::Plain(Value::Bytes(_))) => {
            variable_function::base64(machine, receiver)?
        }
        _ => return derive(machine, receiver, method, arguments),
    }))
}

/// The methods that give a new collection of the same kind.
fn derive(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let size = machine.size(receiver).unwrap_or(0);
    let items = match (method, arguments) {
        ("clone" | "asImmutable", []) => machine.items(receiver)?,
        ("reverse" | "reversed", []) => machine.items(receiver)?.into_iter().rev().collect(),
        ("subList", [from, to]) => machine.items(receiver)?[span(from.long()?, to.long()?, size)?].to_vec(),
        ("take" | "limit", [count]) => machine.items(receiver)?.into_iter().take(count.count()?).collect(),
        ("drop" | "skip", [count]) => machine.items(receiver)?.into_iter().skip(count.count()?).collect(),
        ("tail", []) => machine.items(receiver)?.into_iter().skip(1).collect(),
        ("plus", [_]) => [machine.items(receiver)?, statics::spread(machine, arguments)?].concat(),
        ("minus", [other]) => machine.items(receiver).and_then(|all| sift(machine, all, other))?.1,
        ("intersect", [other]) => machine.items(receiver).and_then(|all| sift(machine, all, other))?.0,
        ("multiply", [count]) => {
            let total = size.saturating_mul(count.count()?);
            machine.budget.check_room(total.saturating_mul(size_of::<Item>()))?;
            machine.items(receiver)?.into_iter().cycle().take(total).collect()
        }
        ("flatten", []) => {
            let mut flat = Vec::new();
            flatten(machine, receiver, &mut flat, MAX_VALUE_DEPTH)?;
            flat
        }
        ("step", [stride]) if stride.count()? > 0 => {
            machine.items(receiver)?.into_iter().step_by(stride.count()?).collect()
        }
        ("collate", [length]) if length.count()? > 0 => machine
            .items(receiver)?
            .chunks(length.count()?)
            .map(|chunk| machine.list(chunk.to_vec()))
            .collect::<Result<_, _>>()?,
        _ => return Ok(None),
    };
    machine.collect_like(receiver, items).map(Some)
}

pub(super) fn no_items(method: &str) -> Error {
    Error::thrown(exception::NO_SUCH_ELEMENT, format_args!("cannot call `{method}` on an empty list"))
}

/// The `items` that are in `other`, or equal to it if it is no collection, and then the rest.
pub(super) fn sift(machine: &mut Machine<'_>, items: Vec<Item>, other: &Item) -> Result<(Vec<Item>, Vec<Item>), Error> {
    let members = statics::spread(machine, std::slice::from_ref(other))?;
    let set = machine.set(members)?;
    let (mut inside, mut outside) = (Vec::new(), Vec::new());
    for item in items {
        if machine.contains(&set, &item)? { &mut inside } else { &mut outside }.push(item);
    }
    Ok((inside, outside))
}

fn flatten(machine: &mut Machine<'_>, item: &Item, flat: &mut Vec<Item>, levels: usize) -> Result<(), Error> {
    if !item.is_collection() {
        flat.push(item.clone());
        return machine.budget.check_room(flat.len() * size_of::<Item>());
    }
    let levels = levels.checked_sub(1).ok_or_else(too_deep)?;
    machine.items(item)?.iter().try_for_each(|item| flatten(machine, item, flat, levels))
}

impl Machine<'_> {
    pub(super) fn contains(&mut self, collection: &Item, item: &Item) -> Result<bool, Error> {
        match (collection, item) {
            (Item::Set(set), _) => self.fingerprint(item).map(|fingerprint| self.heap[*set].contains_key(&fingerprint)),
            (Item::Range(range), Item::Plain(value)) => {
                Ok(item.long().is_ok_and(|n| range.contains(n) && value.same_as(&n.into())))
            }
            _ => self.position_of(collection, item).map(|position| position.is_some()),
        }
    }

    pub(super) fn position_of(&mut self, collection: &Item, wanted: &Item) -> Result<Option<usize>, Error> {
        let list =
            if let Item::List(_) = collection { collection.clone() } else { self.call(collection, "toList", &[])? };
        for position in 0..self.size(&list).unwrap_or(0) {
            if self.member(&list, &position.into()).and_then(|item| self.equal(&item, wanted))? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// A set or a map if `original` is one, and otherwise a list.
    pub(super) fn collect_like(&mut self, original: &Item, items: Vec<Item>) -> Result<Item, Error> {
        match original {
            Item::Set(_) => self.set(items),
            Item::Map(_) => self.map_of(&items),
            _ => self.list(items),
        }
    }
}
