//! Branches of one fork that can do just the same. Two of them show all that twenty would.

use std::mem::take;

use foldhash::HashSet;

use super::reduce::Source;
use super::{JoinIx, Move, Net, PlaceIx};
use crate::flood::OrderedMap;
use crate::graph::End;

const KEPT: usize = 2;

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Target {
    Shared(PlaceIx),
    /// The branch's own `nth` flow into a join.
    Own {
        join: JoinIx,
        nth: usize,
    },
}

type Effect = (Vec<Target>, Vec<Target>, Option<End>);

/// All that tells one branch from another.
#[derive(PartialEq, Eq, Hash)]
struct Likeness {
    /// The moves of the fork that start it, and whether they always do.
    started_by: Vec<(usize, bool)>,
    awaited_by: Vec<JoinIx>,
    effects: Vec<Effect>,
    has_work: bool,
    rests: bool,
}

impl Net {
    pub(super) fn drop_twins(&mut self, fork: PlaceIx, sources: &[Source]) -> bool {
        let moves = &self.places[fork].moves;
        if moves.iter().all(|next| next.outputs().nth(KEPT).is_none()) {
            return false;
        }
        let mut branches = OrderedMap::<PlaceIx, Vec<_>>::default();
        for (position, next) in moves.iter().enumerate() {
            next.to.iter().for_each(|&to| branches.entry(to).or_default().push((position, true)));
            next.optional.iter().for_each(|&to| branches.entry(to).or_default().push((position, false)));
        }
        let mut families = OrderedMap::<Likeness, Vec<PlaceIx>>::default();
        for (branch, started_by) in branches {
            let place = &self.places[branch];
            if sources[branch] == Source::Only(fork) && place.arrival.is_none() {
                let mut effects = self.effects(branch, sources);
                effects.sort();
                let (awaited_by, has_work, rests) =
                    (place.awaited_by.clone(), place.twice.is_some(), place.rests.is_some());
                families.entry(Likeness { started_by, awaited_by, effects, has_work, rests }).or_default().push(branch);
            }
        }
        let mut dropped = HashSet::default();
        for (likeness, mut twins) in families.into_iter().filter(|(_, twins)| twins.len() > KEPT) {
            twins.sort_by_key(|&twin| self.places[twin].moves.iter().map(|next| next.trace.length).min());
            for &twin in &twins[KEPT..] {
                if likeness.started_by.iter().all(|&(_, always)| always) {
                    self.imitate(twins[KEPT - 1], twin, sources);
                }
                let moves = take(&mut self.places[twin]).moves;
                dropped.extend(
                    moves.iter().flat_map(Move::outputs).filter(|&to| self.own_join(twin, to, sources).is_some()),
                );
                dropped.insert(twin);
            }
        }
        if dropped.is_empty() {
            return false;
        }
        let moves = self.places[fork].moves.iter_mut().flat_map(|next| [&mut next.to, &mut next.optional]);
        let inputs = self.joins.iter_mut().map(|join| &mut join.inputs);
        moves.chain(inputs).for_each(|places| places.retain(|place| !dropped.contains(place)));
        self.has_dropped_twins = true;
        true
    }

    fn own_join(&self, branch: PlaceIx, to: PlaceIx, sources: &[Source]) -> Option<JoinIx> {
        Some(self.places[to].arrival.filter(|_| sources[to] == Source::Only(branch))?.0)
    }

    /// One for each of the branch's moves.
    fn effects(&self, branch: PlaceIx, sources: &[Source]) -> Vec<Effect> {
        let mut own = OrderedMap::default();
        let mut targets = |places: &[PlaceIx]| {
            let target = |&to: &PlaceIx| match self.own_join(branch, to, sources) {
                Some(join) => Target::Own { join, nth: own.insert_full(to, ()).0 },
                None => Target::Shared(to),
            };
            places.iter().map(target).collect()
        };
        self.places[branch].moves.iter().map(|next| (targets(&next.to), targets(&next.optional), next.end)).collect()
    }

    /// So that runs stay true, a dropped branch is shown as doing whatever a kept one does.
    fn imitate(&mut self, kept: PlaceIx, dropped: PlaceIx, sources: &[Source]) {
        let theirs = self.effects(dropped, sources);
        for (position, effect) in self.effects(kept, sources).into_iter().enumerate() {
            if let Some(same) = theirs.iter().position(|other| *other == effect) {
                let Move { trace, echo, .. } = self.places[dropped].moves[same];
                let (added, own) = (self.traces.join(trace, echo), &mut self.places[kept].moves[position].echo);
                *own = self.traces.join(*own, added);
            }
        }
    }
}
