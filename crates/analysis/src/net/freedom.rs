//! Tokens whose moves can be tried before all others', since no other order would show anything more.

use foldhash::HashMap;

use super::{Marking, Move, Net, PlaceIx, Rule};
use crate::budget::Budget;
use crate::flood::Flood;

impl Net {
    /// A token disturbs others if it can conclude the process, or come into the view of an inclusive join that may
    /// already have fired without it.
    pub(super) fn note_who_disturbs(&mut self) {
        for index in 0..self.places.len() {
            let place = &self.places[index];
            let intrudes = place.moves.iter().flat_map(Move::outputs).any(|to| {
                let there = &self.places[to];
                let entered = there.arrival.map(|(join, _)| join).filter(|&join| self.joins[join].rule.is_inclusive());
                let is_new =
                    |join: usize| self.joins[join].output != index && place.awaited_by.binary_search(&join).is_err();
                there.awaited_by.iter().copied().chain(entered).any(is_new)
            });
            self.places[index].disturbs = intrudes || place.conclusion().is_some();
        }
    }

    /// A token that no other can catch up with or disturb while it stays where it is.
    pub(super) fn free_token(&self, marking: &Marking, budget: &Budget) -> Option<PlaceIx> {
        marking.iter().copied().find(|&candidate| {
            let place = &self.places[candidate];
            // One that can only end the scope would hide all that the others do.
            !place.disturbs
                && place.moves.iter().any(|next| next.end.is_none())
                && self.is_left_alone(candidate, marking, budget)
        })
    }

    fn is_left_alone(&self, token: PlaceIx, marking: &Marking, budget: &Budget) -> bool {
        let mut fed = HashMap::<_, usize>::default();
        let reach = Flood::new(marking.iter().copied().filter(|&other| other != token), |index| {
            let place = &self.places[index];
            let fired = place.arrival.and_then(|(index, _)| {
                let (join, count) = (&self.joins[index], fed.entry(index).or_default());
                *count += 1;
                let is_full = *count == join.inputs.len() && join.rule != Rule::Inclusive;
                let goes_without = join.rule.is_inclusive() && !self.places[token].awaited_by.contains(&index);
                (is_full || goes_without).then_some(join.output)
            });
            place.moves.iter().flat_map(Move::outputs).chain(fired)
        });
        budget.spend(reach.len()).is_some() && reach.iter().all(|place| place != token && !self.places[place].disturbs)
    }
}
