//! Compares lists whose order does not matter and whose expected entries name only some of their fields.

use std::collections::{BTreeSet, VecDeque};

use serde_json::Value as Json;

/// Whether each expected entry can be given an actual one of its own, with none left over.
///
/// Taking the first that fits is not enough: `{node: a}` could take the only entry that `{node: a, assignee: mei}` fits.
pub(super) fn fits_in_any_order(expected: &[Json], actual: &[Json]) -> bool {
    let mut pairing = Pairing { expected, actual, holders: vec![None; actual.len()] };
    expected.len() == actual.len() && (0..expected.len()).all(|entry| pairing.place(entry))
}

pub(super) fn fits(expected: &Json, actual: &Json) -> bool {
    match (expected, actual) {
        (Json::Object(fields), _) => fields.iter().all(|(name, field)| fits(field, &actual[name])),
        (Json::Array(expected), Json::Array(actual)) => fits_in_any_order(expected, actual),
        (Json::Null, Json::Array(actual)) => actual.is_empty(),
        _ => expected == actual,
    }
}

struct Pairing<'a> {
    expected: &'a [Json],
    actual: &'a [Json],
    /// For each actual entry, the expected one that has it.
    holders: Vec<Option<usize>>,
}

impl Pairing<'_> {
    /// Finds an expected entry a partner, and moves earlier entries on to other partners if that makes room.
    fn place(&mut self, entry: usize) -> bool {
        // For each actual entry: who wants it, and which one they would give up for it.
        let mut wanted: Vec<Option<(usize, Option<usize>)>> = vec![None; self.actual.len()];
        let mut seekers = VecDeque::from([(entry, None)]);
        while let Some((seeker, held)) = seekers.pop_front() {
            for (partner, actual) in self.actual.iter().enumerate() {
                if wanted[partner].is_some() || !fits(&self.expected[seeker], actual) {
                    continue;
                }
                wanted[partner] = Some((seeker, held));
                let Some(holder) = self.holders[partner] else {
                    self.hand_over(partner, &wanted);
                    return true;
                };
                seekers.push_back((holder, Some(partner)));
            }
        }
        false
    }

    fn hand_over(&mut self, free: usize, wanted: &[Option<(usize, Option<usize>)>]) {
        let mut next = Some(free);
        while let Some(partner) = next
            && let Some((seeker, given_up)) = wanted[partner]
        {
            self.holders[partner] = Some(seeker);
            next = given_up;
        }
    }
}

/// Leaves in the actual entries only their node and the fields that some expected entry names.
pub(super) fn only_fields_of(expected: &[Json], mut actual: Vec<Json>) -> Vec<Json> {
    let named: BTreeSet<_> = expected.iter().filter_map(Json::as_object).flat_map(|entry| entry.keys()).collect();
    for entry in actual.iter_mut().filter_map(Json::as_object_mut) {
        entry.retain(|name, value| name == "node" || named.contains(name) && !value.is_null());
    }
    actual
}
