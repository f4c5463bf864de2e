//! The states of a net, nearest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use agendum_model::NodeIx;
use foldhash::HashSet;

use super::{Join, JoinIx, Marking, Move, Net, PlaceIx, Rule, Trace};
use crate::budget::Budget;
use crate::flood::{Flood, OrderedMap, traps};

/// How many tokens may be added to a place where a second one is a finding, and to any other.
const MAX_WHERE_WATCHED: usize = 2;
const MAX_ELSEWHERE: usize = 32;

/// What it costs to make a state, beside its tokens.
const STATE_WORK: usize = 20;

pub type StateIx = usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    /// Not looked into, for want of budget.
    Unexplored,
    /// Not looked into, since tokens pile up.
    Crowded,
    /// Only the moves of one free token were tried.
    Sampled,
    Explored,
    Finished,
    /// Tokens are left, and none can move.
    Dead,
}

/// One token's move, or a join's firing.
struct Firing {
    consumed: Vec<PlaceIx>,
    produced: Vec<PlaceIx>,
    trace: Trace,
    echo: Trace,
}

struct State {
    status: Status,
    /// How many nodes the shortest run to here passes.
    distance: usize,
    /// The last part of that run.
    came: (Option<StateIx>, Vec<Firing>),
    previous: Vec<StateIx>,
}

pub struct Space<'n> {
    net: &'n Net,
    states: OrderedMap<Marking, State>,
    queue: BinaryHeap<Reverse<(usize, StateIx)>>,
    /// The joins that fire in some run.
    pub fired: HashSet<NodeIx>,
    /// Whether the budget lasted.
    pub is_complete: bool,
}

impl<'n> Space<'n> {
    pub fn explore(net: &'n Net, budget: &Budget) -> Self {
        let (states, queue, fired) = Default::default();
        let mut space = Self { net, states, queue, fired, is_complete: false };
        space.arrive(None, net.start.clone(), Vec::new());
        space.is_complete = space.exhaust(budget).is_some() && !net.is_partial;
        space
    }

    pub fn marking(&self, state: StateIx) -> &Marking {
        self.states.get_index(state).map_or(&self.net.start, |(marking, _)| marking)
    }

    /// Nearest first.
    pub fn states(&self) -> Vec<(StateIx, Status)> {
        let mut states: Vec<_> = self.states.values().map(|state| state.status).enumerate().collect();
        states.sort_by_key(|&(index, _)| self.states[index].distance);
        states
    }

    /// Each group of states that a run can enter and then never leave, nearest first in each.
    pub fn loops(&self) -> Vec<Vec<StateIx>> {
        let previous = |state: StateIx| self.states[state].previous.iter().copied();
        let endless = self.endless();
        let mut next = vec![Vec::new(); self.states.len()];
        endless.iter().for_each(|&state| previous(state).for_each(|earlier| next[earlier].push(state)));
        let members = |trap| {
            let mut states: Vec<_> = Flood::new([trap], |state: StateIx| next[state].iter().copied()).iter().collect();
            states.sort_by_key(|&state| self.states[state].distance);
            states
        };
        traps(&endless, previous).into_iter().map(members).collect()
    }

    /// The nodes that the shortest run to a state passes.
    pub fn run_to(&self, state: StateIx) -> Vec<NodeIx> {
        let traces: Vec<_> = self.firings_back_from(state).flat_map(|firing| [firing.echo, firing.trace]).collect();
        traces.into_iter().rev().flat_map(|trace| self.net.traces.nodes(trace)).collect()
    }

    /// The part of that run that it takes to put these tokens there.
    pub fn run_for(&self, state: StateIx, mut tokens: Vec<PlaceIx>) -> Vec<NodeIx> {
        let mut traces = Vec::new();
        for firing in self.firings_back_from(state) {
            let needed: Vec<_> = firing.produced.iter().filter(|&&place| remove(&mut tokens, place)).collect();
            if needed.iter().any(|&&place| self.net.places[place].arrival.is_some()) {
                traces.push(firing.echo);
            }
            if !needed.is_empty() {
                traces.push(firing.trace);
                tokens.extend(&firing.consumed);
            }
        }
        traces.into_iter().rev().flat_map(|trace| self.net.traces.nodes(trace)).collect()
    }

    fn firings_back_from(&self, state: StateIx) -> impl Iterator<Item = &Firing> {
        let states = std::iter::successors(Some(state), |&state| self.states[state].came.0);
        states.flat_map(|state| self.states[state].came.1.iter().rev())
    }

    /// The states from which no run comes to an end.
    fn endless(&self) -> Vec<StateIx> {
        let is_last = |&state: &StateIx| !matches!(self.states[state].status, Status::Sampled | Status::Explored);
        let all = || 0..self.states.len();
        let ending = Flood::new(all().filter(is_last), |state| self.states[state].previous.iter().copied());
        all().filter(|&state| !ending.contains(state)).collect()
    }

    fn exhaust(&mut self, budget: &Budget) -> Option<()> {
        loop {
            while let Some(Reverse((_, state))) = self.queue.pop() {
                if self.states[state].status == Status::Unexplored {
                    self.states[state].status = self.expand(state, budget)?;
                }
            }
            // A free token that goes round for ever must not keep the others from their turn.
            budget.spend(self.states.len())?;
            let mut neglected = self.endless();
            neglected.retain(|&state| self.states[state].status == Status::Sampled);
            if neglected.is_empty() {
                return Some(());
            }
            for state in neglected {
                self.move_each(state, self.marking(state).clone(), budget)?;
                self.states[state].status = Status::Explored;
            }
        }
    }

    fn expand(&mut self, state: StateIx, budget: &Budget) -> Option<Status> {
        let (net, marking) = (self.net, self.marking(state));
        let movable: Vec<_> = marking.iter().copied().filter(|&place| net.places[place].arrival.is_none()).collect();
        match movable[..] {
            [] if marking.is_empty() => Some(Status::Finished),
            [] => Some(Status::Dead),
            _ if self.is_crowded(marking) => Some(Status::Crowded),
            [_] => self.move_each(state, movable, budget).map(|()| Status::Explored),
            _ => match net.free_token(marking, budget) {
                Some(free) => self.move_each(state, vec![free], budget).map(|()| Status::Sampled),
                None => self.move_each(state, movable, budget).map(|()| Status::Explored),
            },
        }
    }

    fn is_crowded(&self, marking: &Marking) -> bool {
        marking.chunk_by(|a, b| a == b).filter(|pile| pile.len() > 1).any(|pile| {
            let room = match self.net.places[pile[0]].twice {
                Some(_) if self.net.has_dropped_twins => 1,
                Some(_) => MAX_WHERE_WATCHED,
                None => MAX_ELSEWHERE,
            };
            pile.len() > room + self.net.start.iter().filter(|&&place| place == pile[0]).count().saturating_sub(1)
        })
    }

    fn move_each(&mut self, state: StateIx, mut tokens: Vec<PlaceIx>, budget: &Budget) -> Option<()> {
        tokens.dedup();
        for token in tokens {
            for next in &self.net.places[token].moves {
                let choices = 1_u64.checked_shl(next.optional.len() as u32).unwrap_or(u64::MAX);
                let first = u64::from(next.to.is_empty() && !next.optional.is_empty());
                for choice in first..choices {
                    budget.spend(STATE_WORK + self.marking(state).len() + next.outputs().count())?;
                    self.make(state, token, next, choice);
                }
            }
        }
        Some(())
    }

    /// `choice` has a bit for each optional place.
    fn make(&mut self, state: StateIx, token: PlaceIx, next: &Move, choice: u64) {
        let chosen =
            (0..u64::BITS).zip(&next.optional).filter(|(bit, _)| choice >> bit & 1 == 1).map(|(_, place)| place);
        let produced = next.to.iter().chain(chosen).copied().collect();
        let firing = Firing { consumed: vec![token], produced, trace: next.trace, echo: next.echo };
        let mut marking = if next.end.is_some() { Marking::new() } else { self.marking(state).clone() };
        firing.apply(&mut marking);
        self.arrive(Some(state), marking, vec![firing]);
    }

    /// Joins fire as soon as they can, as they do in the engine.
    fn arrive(&mut self, from: Option<StateIx>, mut marking: Marking, mut firings: Vec<Firing>) {
        while let Some((join, consumed)) = self.ready_join(&marking) {
            let firing =
                Firing { consumed, produced: vec![join.output], trace: Trace::default(), echo: Trace::default() };
            firing.apply(&mut marking);
            self.fired.insert(join.node);
            firings.push(firing);
        }
        // An inclusive join takes in all that wait, so how many came by one flow is no matter.
        let is_merged = |(join, _): (JoinIx, _)| self.net.joins[join].rule == Rule::Inclusive;
        marking.dedup_by(|a, b| a == b && self.net.places[*a].arrival.is_some_and(is_merged));
        let passed: usize = firings.iter().map(|firing| firing.trace.length + firing.echo.length).sum();
        let distance = from.map_or(0, |from| self.states[from].distance) + passed;
        let entry = self.states.entry(marking);
        let index = entry.index();
        let unknown =
            State { status: Status::Unexplored, distance: usize::MAX, came: (None, Vec::new()), previous: Vec::new() };
        let state = entry.or_insert(unknown);
        state.previous.extend(from);
        if distance < state.distance && state.status == Status::Unexplored {
            (state.distance, state.came) = (distance, (from, firings));
            self.queue.push(Reverse((distance, index)));
        }
    }

    /// A join that can fire, and the tokens that it takes.
    fn ready_join(&self, marking: &Marking) -> Option<(&'n Join, Vec<PlaceIx>)> {
        let net = self.net;
        let mut waiting: Vec<(JoinIx, PlaceIx)> =
            marking.iter().filter_map(|&place| Some((net.places[place].arrival?.0, place))).collect();
        waiting.sort_unstable();
        waiting.chunk_by(|a, b| a.0 == b.0).find_map(|arrivals| {
            let (index, join) = (arrivals[0].0, &net.joins[arrivals[0].0]);
            let mut tokens: Vec<_> = arrivals.iter().map(|&(_, place)| place).collect();
            match join.rule {
                Rule::EachFlow => tokens.dedup(),
                Rule::Count => tokens.truncate(join.inputs.len()),
                Rule::Inclusive | Rule::InclusiveOrCount => {}
            }
            let is_full = tokens.len() >= join.inputs.len() && join.rule != Rule::Inclusive;
            let awaits_none =
                || marking.iter().all(|&place| net.places[place].awaited_by.binary_search(&index).is_err());
            (is_full || join.rule.is_inclusive() && awaits_none()).then_some((join, tokens))
        })
    }
}

impl Firing {
    fn apply(&self, marking: &mut Marking) {
        self.consumed.iter().for_each(|&place| _ = remove(marking, place));
        marking.extend(&self.produced);
        marking.sort_unstable();
    }
}

/// Takes one token off a place, and says whether there was one.
fn remove(tokens: &mut Vec<PlaceIx>, place: PlaceIx) -> bool {
    tokens.iter().position(|&token| token == place).map(|position| tokens.remove(position)).is_some()
}
