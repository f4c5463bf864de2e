//! Shrinking a net without changing what can go wrong in it. A well-nested process comes down to one place.

use std::mem::take;

use super::{Move, Net, PlaceIx, Spot};
use crate::budget::Budget;

/// Where the tokens of a place come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Nowhere,
    Only(PlaceIx),
    /// From several places, from a join, or from the start.
    Shared,
}

impl Net {
    pub(super) fn reduce(&mut self, budget: &Budget) -> Option<()> {
        loop {
            let (mut sources, mut has_changed) = (self.sources(), false);
            budget.spend(self.places.len())?;
            for place in 0..self.places.len() {
                if !self.places[place].moves.is_empty() {
                    has_changed |= self.drop_idle_tokens(place)
                        | self.close_blocks(place, &mut sources)
                        | self.drop_twins(place, &sources);
                    has_changed |=
                        self.absorb_successors(place, &mut sources, budget)? | self.drop_needless_moves(place);
                }
            }
            if !has_changed {
                return Some(());
            }
        }
    }

    fn sources(&self) -> Vec<Source> {
        let mut sources = vec![Source::Nowhere; self.places.len()];
        for (from, place) in self.places.iter().enumerate() {
            for to in place.moves.iter().flat_map(Move::outputs) {
                let is_first = sources[to] == Source::Nowhere || sources[to] == Source::Only(from);
                sources[to] = if is_first { Source::Only(from) } else { Source::Shared };
            }
            // Two flows from one fork to one node bring it two tokens.
            for next in place.moves.iter().filter(|next| next.only_output().is_none()) {
                let mut outputs: Vec<_> = next.outputs().collect();
                outputs.sort_unstable();
                outputs.windows(2).filter(|pair| pair[0] == pair[1]).for_each(|pair| sources[pair[0]] = Source::Shared);
            }
        }
        let outputs = self.joins.iter().filter(|join| !join.inputs.is_empty()).map(|join| &join.output);
        self.start.iter().chain(outputs).for_each(|&place| sources[place] = Source::Shared);
        sources
    }

    /// Whether all that a token here can do is to end, unnoticed.
    fn is_idle(&self, place: PlaceIx) -> bool {
        let place = &self.places[place];
        matches!(&place.moves[..], [only] if only.outputs().next().is_none() && only.end.is_none())
            && place.twice.is_none()
            && place.awaited_by.is_empty()
    }

    fn drop_idle_tokens(&mut self, place: PlaceIx) -> bool {
        let (mut moves, mut has_changed) = (take(&mut self.places[place].moves), false);
        for next in moves.iter_mut().filter(|next| next.optional.is_empty()) {
            for idle in next.to.extract_if(.., |&mut to| self.is_idle(to)).collect::<Vec<_>>() {
                next.echo = self.traces.join(next.echo, self.places[idle].moves[0].trace);
                has_changed = true;
            }
        }
        self.places[place].moves = moves;
        has_changed
    }

    /// A place that only this one leads to, and never together with another, becomes a part of it.
    fn absorb_successors(&mut self, place: PlaceIx, sources: &mut [Source], budget: &Budget) -> Option<bool> {
        let mut has_changed = false;
        while let Some(successor) = self.absorbable(place, sources) {
            let absorbed = take(&mut self.places[successor]);
            let (leading, mut moves): (Vec<_>, Vec<_>) =
                take(&mut self.places[place].moves).into_iter().partition(|next| next.only_output() == Some(successor));
            budget.spend(1 + moves.len() + absorbed.moves.len())?;
            let lead = leading.into_iter().min_by_key(|next| next.trace.length)?;
            for next in absorbed.moves {
                next.outputs().for_each(|to| inherit(sources, to, successor, place));
                let (trace, echo) = (self.traces.join(lead.trace, next.trace), self.traces.join(lead.echo, next.echo));
                moves.push(Move { trace, echo, ..next });
            }
            let mut later = |spot: Spot| Spot { trace: self.traces.join(lead.trace, spot.trace), ..spot };
            let merged = &mut self.places[place];
            merged.twice = merged.twice.or_else(|| absorbed.twice.map(&mut later));
            merged.rests = merged.rests.or_else(|| absorbed.rests.map(&mut later));
            merged.moves = moves;
            has_changed = true;
        }
        Some(has_changed)
    }

    fn absorbable(&self, place: PlaceIx, sources: &[Source]) -> Option<PlaceIx> {
        let here = &self.places[place];
        here.moves.iter().filter_map(Move::only_output).find(|&successor| {
            let there = &self.places[successor];
            sources[successor] == Source::Only(place)
                && successor != place
                && there.arrival.is_none()
                && there.awaited_by == here.awaited_by
                && here
                    .moves
                    .iter()
                    .all(|next| next.only_output().is_some() || next.outputs().all(|to| to != successor))
        })
    }

    /// Of the moves with one effect the shortest stays. One that changes nothing stays only if there is no other.
    fn drop_needless_moves(&mut self, place: PlaceIx) -> bool {
        let moves = &mut self.places[place].moves;
        let before = moves.len();
        moves.iter_mut().for_each(|next| next.to.sort_unstable());
        moves.sort_by(|a, b| {
            (&a.to, &a.optional, a.end, a.trace.length).cmp(&(&b.to, &b.optional, b.end, b.trace.length))
        });
        moves.dedup_by(|a, b| (&a.to, &a.optional, a.end) == (&b.to, &b.optional, b.end));
        if moves.iter().any(|next| next.only_output() != Some(place)) {
            moves.retain(|next| next.only_output() != Some(place));
        }
        moves.len() < before
    }

    /// A fork whose branches all run straight into one parallel join, which has no others, is a single move.
    fn close_blocks(&mut self, place: PlaceIx, sources: &mut [Source]) -> bool {
        let [fork] =
            &self.places[place].moves.iter().filter(|it| it.outputs().nth(1).is_some()).collect::<Vec<_>>()[..]
        else {
            return false;
        };
        let here = &self.places[place];
        let is_own = |to: PlaceIx, from: PlaceIx| sources[to] == Source::Only(from);
        let join_of = |&branch: &PlaceIx| {
            let there = &self.places[branch];
            let arrival = match &there.moves[..] {
                [] => Some(branch),
                [only] => only.only_output().filter(|&to| is_own(to, branch) && there.awaited_by == here.awaited_by),
                _ => None,
            };
            let is_apart = here.moves.iter().all(|next| next.only_output() != Some(branch));
            Some(self.places[arrival.filter(|_| is_own(branch, place) && is_apart)?].arrival?.0)
        };
        let Some(index) = fork.to.first().and_then(join_of) else { return false };
        let join = &self.joins[index];
        if join.rule.is_inclusive()
            || !fork.optional.is_empty()
            || fork.to.len() != join.inputs.len()
            || self.places[join.output].awaited_by != here.awaited_by
            || fork.to.iter().any(|branch| join_of(branch) != Some(index))
        {
            return false;
        }
        let (output, mut moves) = (join.output, take(&mut self.places[place].moves));
        for fork in moves.iter_mut().filter(|next| next.to.len() > 1) {
            for branch in std::mem::replace(&mut fork.to, vec![output]) {
                let branch = take(&mut self.places[branch]);
                let mut later = |spot: Spot| Spot { trace: self.traces.join(fork.trace, spot.trace), ..spot };
                let merged = &mut self.places[place];
                merged.twice = merged.twice.or_else(|| branch.twice.filter(|spot| spot.flow.is_none()).map(&mut later));
                merged.rests = merged.rests.or_else(|| branch.rests.map(&mut later));
                for next in branch.moves {
                    fork.trace = self.traces.join(fork.trace, next.trace);
                    fork.echo = self.traces.join(fork.echo, next.echo);
                }
            }
        }
        self.places[place].moves = moves;
        self.joins[index].inputs.clear();
        if !self.start.contains(&output) {
            sources[output] = Source::Only(place);
        }
        true
    }
}

fn inherit(sources: &mut [Source], place: PlaceIx, former: PlaceIx, heir: PlaceIx) {
    if sources[place] == Source::Only(former) {
        sources[place] = Source::Only(heir);
    }
}
