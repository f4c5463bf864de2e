//! The methods that change a list or a set.

use std::slice;

use super::{Answer, position, sequence, span, statics};
use crate::{
    Error,
    eval::{Id, Item, List, Machine},
    number::Width,
};

/// How many items can be moved along a list in the time of one step.
const MOVES_PER_STEP: usize = 16;

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let (&Item::List(list), Some(size)) = (receiver, machine.size(receiver)) else { return Ok(None) };
    let is_index = |item: &Item| item.width().is_some_and(|width| width <= Width::Long);
    Ok(Some(match (method, arguments) {
        ("add", [_]) => insert(machine, list, size, arguments).map(|()| true.into())?,
        ("leftShift", [_]) => insert(machine, list, size, arguments).map(|()| receiver.clone())?,
        ("push", [_]) => insert(machine, list, 0, arguments).map(|()| true.into())?,
        ("add", [at, item]) => insert(machine, list, span(at.long()?, at.long()?, size)?.start, slice::from_ref(item))
            .map(|()| Item::NULL)?,
        ("addAll", _) => {
            let items = statics::spread(machine, arguments)?;
            insert(machine, list, size, &items).map(|()| (!items.is_empty()).into())?
        }
        ("set", [at, item]) => {
            std::mem::replace(&mut machine.change_list(list, 0)?[position(at.long()?, size)?], item.clone())
        }
        ("pop" | "removeFirst" | "removeLast", []) if size == 0 => return Err(sequence::no_items(method)),
        ("pop" | "removeFirst", []) => remove(machine, list, 0)?,
        ("removeLast", []) => remove(machine, list, size - 1)?,
        ("remove" | "removeAt", [at]) if is_index(at) => remove(machine, list, position(at.long()?, size)?)?,
        ("remove" | "removeElement", [item]) => {
            machine.position_of(receiver, item)?.map(|at| remove(machine, list, at)).transpose()?.is_some().into()
        }
        ("reverse", [in_place]) if machine.truth(in_place)? => {
            machine.budget.spend(size)?;
            machine.change_list(list, 0)?.reverse();
            receiver.clone()
        }
        _ => return thin_out(machine, receiver, method, arguments),
    }))
}

pub(super) fn on_set(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let &Item::Set(set) = receiver else { return Ok(None) };
    Ok(Some(match (method, arguments) {
        ("add", [item]) => machine.include(set, item.clone())?.into(),
        ("leftShift", [item]) => machine.include(set, item.clone()).map(|_| receiver.clone())?,
        ("addAll", _) => {
            let mut items = statics::spread(machine, arguments)?.into_iter();
            items.try_fold(false, |grew, item| machine.include(set, item).map(|is_new| grew || is_new))?.into()
        }
        ("remove", [item]) => {
            let fingerprint = machine.fingerprint(item)?;
            machine.pay_for_moving(machine.heap[set].len())?;
            machine.change_set(set).shift_remove(&fingerprint).is_some().into()
        }
        _ => return thin_out(machine, receiver, method, arguments),
    }))
}

fn thin_out(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let kept = match (method, arguments) {
        ("clear", []) => Vec::new(),
        ("removeAll", [other]) => machine.items(receiver).and_then(|all| sequence::sift(machine, all, other))?.1,
        ("retainAll", [other]) => machine.items(receiver).and_then(|all| sequence::sift(machine, all, other))?.0,
        _ => return Ok(None),
    };
    machine.replace_items(receiver, kept).map(|shrank| Some(shrank.into()))
}

fn insert(machine: &mut Machine<'_>, list: Id<List>, at: usize, new: &[Item]) -> Result<(), Error> {
    let items = machine.change_list(list, new.len())?;
    let moved = items.len() - at;
    items.splice(at..at, new.iter().cloned());
    machine.pay_for_moving(moved)
}

fn remove(machine: &mut Machine<'_>, list: Id<List>, at: usize) -> Result<Item, Error> {
    let items = machine.change_list(list, 0)?;
    let (moved, item) = (items.len() - at, items.remove(at));
    machine.pay_for_moving(moved).map(|()| item)
}

impl Machine<'_> {
    pub(super) fn pay_for_moving(&mut self, items: usize) -> Result<(), Error> {
        self.budget.spend(items / MOVES_PER_STEP)
    }

    /// Leaves a list, a set or a map with just these of its items, and tells whether its size changed.
    pub(super) fn replace_items(&mut self, collection: &Item, items: Vec<Item>) -> Result<bool, Error> {
        let changed = self.size(collection) != Some(items.len());
        match collection {
            Item::List(list) => *self.change_list(*list, 0)? = items,
            Item::Set(set) => {
                self.change_set(*set).clear();
                items.into_iter().try_for_each(|item| self.include(*set, item).map(drop))?;
            }
            Item::Map(map) => {
                self.change_map(*map)?.clear();
                items.iter().try_for_each(|entry| self.put_all(*map, entry))?;
            }
            _ => return Err(collection.is_not("a list, a set or a map")),
        }
        Ok(changed)
    }
}
