//! The methods that run a closure over a list, a set, a range or a map, under Groovy's names and the streams'.

use std::{cmp::Ordering, slice};

use super::{Answer, found_at};
use crate::{
    Error,
    eval::{Item, Machine, Range, Set, Table},
    number::Arithmetic,
};

/// A method's receiver, what it visits, and its closure if it was given one.
struct Walk<'a> {
    receiver: &'a Item,
    items: Vec<Item>,
    closure: Option<&'a Item>,
    /// The argument before the closure.
    initial: Option<&'a Item>,
}

type Method = fn(Walk<'_>, &mut Machine<'_>) -> Result<Item, Error>;

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let (initial, closure) = match arguments {
        [] => (None, None),
        [closure @ Item::Closure(_)] => (None, Some(closure)),
        [initial, closure @ Item::Closure(_)] if matches!(method, "inject" | "reduce" | "sum") => {
            (Some(initial), Some(closure))
        }
        [initial] if method == "sum" => (Some(initial), None),
        [in_place, closure @ ..] if method == "sort" && closure.len() <= 1 => {
            let method = if machine.truth(in_place)? { "sort" } else { "toSorted" };
            return if let [] | [Item::Closure(_)] = closure {
                call(machine, receiver, method, closure)
            } else {
                Ok(None)
            };
        }
        _ => return Ok(None),
    };
    let Some(method) = with_optional_closure(method).or(closure.and(with_closure(method))) else { return Ok(None) };
    method(Walk { receiver, items: machine.items(receiver)?, closure, initial }, machine).map(Some)
}

/// `times`, `upto` and `downto` of a number.
pub(super) fn count(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let (range, closure) = match (method, arguments) {
        ("times", [closure]) => (Range { from: 0, to: receiver.long()?.max(0), includes_end: false }, closure),
        ("upto" | "downto", [to, closure]) => {
            (Range { from: receiver.long()?, to: to.long()?, includes_end: true }, closure)
        }
        _ => return Ok(None),
    };
    for n in (0..).map_while(|position| range.get(position)) {
        machine.budget.spend(1)?;
        machine.apply(closure, &[n])?;
    }
    Ok(Some(Item::NULL))
}

fn with_closure(method: &str) -> Option<Method> {
    Some(match method {
        "each" | "forEach" => |walk, machine| walk.results(machine).map(|_| walk.receiver.clone()),
        "eachWithIndex" => |walk, machine| walk.each_with_index(machine),
        "collectMany" | "flatMap" => |walk, machine| walk.collect_many(machine),
        "findResults" => |walk, machine| {
            let results = walk.results(machine)?;
            machine.list(results.into_iter().filter(|result| !result.is_null()).collect())
        },
        "findIndexOf" => |walk, machine| walk.first_where(machine, true).map(found_at),
        "noneMatch" => |walk, machine| Ok(walk.first_where(machine, true)?.is_none().into()),
        "count" => |walk, machine| Ok(walk.partition(machine)?.0.len().into()),
        "removeAll" | "removeIf" => |walk, machine| {
            walk.partition(machine).and_then(|(_, rest)| machine.replace_items(walk.receiver, rest)).map(Item::from)
        },
        "retainAll" => |walk, machine| {
            walk.partition(machine).and_then(|(kept, _)| machine.replace_items(walk.receiver, kept)).map(Item::from)
        },
        "inject" | "reduce" => |walk, machine| walk.inject(machine),
        "groupBy" => {
            |walk, machine| walk.group(machine, |machine, receiver, group| machine.collect_like(receiver, group))
        }
        "countBy" => |walk, machine| walk.group(machine, |_, _, group| Ok(group.len().into())),
        _ => return None,
    })
}

/// Without a closure, each item stands for itself.
fn with_optional_closure(method: &str) -> Option<Method> {
    Some(match method {
        "collect" | "map" => |walk, machine| walk.results(machine).and_then(|results| machine.list(results)),
        "collectEntries" => |walk, machine| walk.results(machine).and_then(|results| machine.map_of(&results)),
        "find" => |walk, machine| Ok(walk.first_where(machine, true)?.map_or(Item::NULL, |at| walk.items[at].clone())),
        "findAll" | "filter" | "grep" => {
            |walk, machine| walk.partition(machine).and_then(|(kept, _)| machine.collect_like(walk.receiver, kept))
        }
        "any" | "anyMatch" => |walk, machine| Ok(walk.first_where(machine, true)?.is_some().into()),
        "every" | "allMatch" => |walk, machine| Ok(walk.first_where(machine, false)?.is_none().into()),
        "sum" => |walk, machine| walk.sum(machine),
        "min" => |walk, machine| walk.extreme(machine, Ordering::Less),
        "max" => |walk, machine| walk.extreme(machine, Ordering::Greater),
        "sort" => |walk, machine| walk.sorted(machine).and_then(|sorted| walk.in_place(machine, sorted)),
        "toSorted" | "sorted" => {
            |walk, machine| walk.sorted(machine).and_then(|sorted| walk.ordered_copy(machine, sorted))
        }
        "unique" => |walk, machine| walk.distinct(machine).and_then(|distinct| walk.in_place(machine, distinct)),
        "toUnique" | "distinct" => {
            |walk, machine| walk.distinct(machine).and_then(|all| walk.ordered_copy(machine, all))
        }
        _ => return None,
    })
}

impl Walk<'_> {
    fn result(&self, machine: &mut Machine<'_>, item: &Item) -> Result<Item, Error> {
        match self.closure {
            Some(closure) => machine.apply(closure, slice::from_ref(item)),
            None => Ok(item.clone()),
        }
    }

    fn results(&self, machine: &mut Machine<'_>) -> Result<Vec<Item>, Error> {
        let mut results = Vec::with_capacity(self.items.len());
        for item in &self.items {
            results.push(self.result(machine, item)?);
        }
        Ok(results)
    }

    /// Calls the closure with `item` among other arguments. A map entry is taken apart if there is room.
    fn apply_among(
        &self,
        machine: &mut Machine<'_>,
        before: &[Item],
        item: &Item,
        after: &[Item],
    ) -> Result<Item, Error> {
        let closure = self.closure.unwrap_or(&Item::NULL);
        let parts = match item {
            Item::Entry(entry) if machine.arity(closure) == 3 => {
                <[Item; 2]>::from(machine.heap[*entry].clone()).to_vec()
            }
            _ => vec![item.clone()],
        };
        machine.apply(closure, &[before, &parts, after].concat())
    }

    fn each_with_index(&self, machine: &mut Machine<'_>) -> Result<Item, Error> {
        for (index, item) in self.items.iter().enumerate() {
            self.apply_among(machine, &[], item, &[index.into()])?;
        }
        Ok(self.receiver.clone())
    }

    fn inject(&self, machine: &mut Machine<'_>) -> Result<Item, Error> {
        let mut items = self.initial.into_iter().chain(&self.items);
        let first = items.next().cloned().unwrap_or(Item::NULL);
        items.try_fold(first, |so_far, item| self.apply_among(machine, &[so_far], item, &[]))
    }

    fn collect_many(&self, machine: &mut Machine<'_>) -> Result<Item, Error> {
        let all = machine.list(Vec::new())?;
        for part in self.results(machine)? {
            machine.call(&all, "addAll", &[part])?;
        }
        Ok(all)
    }

    /// The position of the first item whose result has this `truth`.
    fn first_where(&self, machine: &mut Machine<'_>, truth: bool) -> Result<Option<usize>, Error> {
        for (position, item) in self.items.iter().enumerate() {
            if self.result(machine, item).and_then(|result| machine.truth(&result))? == truth {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// The items whose result is true, and the rest.
    fn partition(&self, machine: &mut Machine<'_>) -> Result<(Vec<Item>, Vec<Item>), Error> {
        let (mut accepted, mut rest) = (Vec::new(), Vec::new());
        for (item, result) in self.items.iter().zip(self.results(machine)?) {
            if machine.truth(&result)? { &mut accepted } else { &mut rest }.push(item.clone());
        }
        Ok((accepted, rest))
    }

    fn sum(&self, machine: &mut Machine<'_>) -> Result<Item, Error> {
        let mut terms = self.initial.cloned().into_iter().chain(self.results(machine)?);
        let first = terms.next().unwrap_or(Item::NULL);
        terms.try_fold(first, |sum, term| machine.arithmetic(Arithmetic::Add, &sum, &term))
    }

    fn group(
        &self,
        machine: &mut Machine<'_>,
        summarize: fn(&mut Machine<'_>, &Item, Vec<Item>) -> Result<Item, Error>,
    ) -> Result<Item, Error> {
        let mut groups = Table::<(Item, Vec<Item>)>::default();
        for (item, key) in self.items.iter().zip(self.results(machine)?) {
            groups.entry(machine.text(&key)?).or_insert((key, Vec::new())).1.push(item.clone());
        }
        let entries = groups.into_values().map(|(key, group)| Ok((key, summarize(machine, self.receiver, group)?)));
        entries.collect::<Result<Vec<_>, _>>().and_then(|entries| machine.map(entries))
    }

    fn distinct(&self, machine: &mut Machine<'_>) -> Result<Vec<Item>, Error> {
        let mut seen = Set::default();
        for (item, key) in self.items.iter().zip(self.results(machine)?) {
            seen.entry(machine.fingerprint(&key)?).or_insert_with(|| item.clone());
        }
        Ok(seen.into_values().collect())
    }

    /// The closure, if it compares two items. Otherwise it gives each item a key to compare by.
    fn comparator(&self, machine: &Machine<'_>) -> Option<&Item> {
        self.closure.filter(|closure| machine.arity(closure) == 2)
    }

    fn keys(&self, machine: &mut Machine<'_>) -> Result<Vec<Item>, Error> {
        match (self.comparator(machine), self.closure, self.receiver) {
            (Some(_), ..) => Ok(self.items.clone()),
            (_, None, Item::Map(map)) => Ok(machine.entries(*map)?.into_iter().map(|(key, _)| key).collect()),
            _ => self.results(machine),
        }
    }

    fn order(&self, machine: &mut Machine<'_>, a: &Item, b: &Item) -> Result<Ordering, Error> {
        machine.budget.spend(1)?;
        match self.comparator(machine) {
            Some(closure) => {
                machine.apply(closure, &[a.clone(), b.clone()]).and_then(|it| machine.compare(&it, &0.into()))
            }
            None => machine.compare(a, b),
        }
    }

    fn extreme(&self, machine: &mut Machine<'_>, direction: Ordering) -> Result<Item, Error> {
        let keys = self.keys(machine)?;
        let mut best = 0;
        for (position, key) in keys.iter().enumerate().filter(|(_, key)| !key.is_null()) {
            if keys[best].is_null() || self.order(machine, key, &keys[best])? == direction {
                best = position;
            }
        }
        Ok(self.items.get(best).cloned().unwrap_or(Item::NULL))
    }

    fn sorted(&self, machine: &mut Machine<'_>) -> Result<Vec<Item>, Error> {
        let keys = self.keys(machine)?;
        let positions = merge_sort(keys.len(), |a, b| Ok(self.order(machine, &keys[a], &keys[b])?.is_le()))?;
        Ok(positions.into_iter().map(|position| self.items[position].clone()).collect())
    }

    /// Only a list is changed; any other receiver gives a copy.
    fn in_place(&self, machine: &mut Machine<'_>, items: Vec<Item>) -> Result<Item, Error> {
        match self.receiver {
            Item::List(_) => machine.replace_items(self.receiver, items).map(|_| self.receiver.clone()),
            _ => self.ordered_copy(machine, items),
        }
    }

    fn ordered_copy(&self, machine: &mut Machine<'_>, items: Vec<Item>) -> Result<Item, Error> {
        if let Item::Map(_) = self.receiver { machine.map_of(&items) } else { machine.list(items) }
    }
}

/// Sorts the positions `0..count` stably. The standard sort may panic when a script's comparator is inconsistent.
fn merge_sort(
    count: usize,
    mut in_order: impl FnMut(usize, usize) -> Result<bool, Error>,
) -> Result<Vec<usize>, Error> {
    let mut sorted: Vec<usize> = (0..count).collect();
    let mut run = 1;
    while run < count {
        let mut merged = Vec::with_capacity(count);
        for pair in sorted.chunks(2 * run) {
            let (mut left, mut right) = pair.split_at(run.min(pair.len()));
            while let ([a, ..], [b, ..]) = (left, right) {
                let side = if in_order(*a, *b)? { &mut left } else { &mut right };
                merged.extend(side.split_off_first());
            }
            merged.extend([left, right].concat());
        }
        (sorted, run) = (merged, 2 * run);
    }
    Ok(sorted)
}
