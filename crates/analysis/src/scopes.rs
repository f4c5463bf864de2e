//! What the tokens of one scope can do to each other.

use agendum_model::{FlowIx, Join, NodeIx, NodeKind, ScopeKind, phrase};
use foldhash::{HashMap, HashSet};

use crate::budget::Budget;
use crate::finding::{DEADLOCK, DOUBLE_ARRIVAL, EARLY_END, ENDLESS_LOOP, Finding, Findings, RUNS_TWICE, listed, named};
use crate::flood::Flood;
use crate::graph::{Graph, Runs, is_join, is_work};
use crate::net::{Net, Site, Space, Status};
use crate::steps::report_unreachable;

pub fn check(graph: &Graph<'_>, runs: &Runs, budget: &Budget, findings: &mut Findings<'_>) {
    for scope in runs.nodes() {
        // The steps of an ad-hoc subprocess start on request, in any number.
        if graph.definition[scope].scope().is_some_and(|inside| !matches!(inside.kind, ScopeKind::AdHoc(_)))
            && check_scope(graph, runs, scope, budget, findings).is_none()
        {
            findings.not_proven(scope);
        }
    }
}

fn check_scope(
    graph: &Graph<'_>,
    runs: &Runs,
    scope: NodeIx,
    budget: &Budget,
    findings: &mut Findings<'_>,
) -> Option<()> {
    let starts = graph.starts(scope);
    let inside = graph.inside(scope);
    let sides = inside.iter().flat_map(|node| graph.exits(node).sides.iter().copied());
    let apart = sides_apart(graph, &starts, sides, budget)?;
    let (mut is_proven, mut fired, mut has_fault) = (true, HashSet::default(), false);
    for start in starts.into_iter().chain(inside.iter().filter(|node| apart.contains(node))) {
        let net = Net::new(graph, &[Site::At(start)], |side| !apart.contains(&side), budget)?;
        let game = Game { graph, runs, scope, start, net: &net, space: Space::explore(&net, budget) };
        is_proven &= game.report(findings);
        has_fault |= game.space.states().iter().any(|(_, status)| matches!(status, Status::Dead | Status::Crowded));
        fired.extend(game.space.fired.iter().copied().chain(net.closed_joins()));
    }
    if is_proven && !has_fault {
        report_behind_idle_joins(graph, scope, &fired, findings);
    }
    is_proven.then_some(())
}

/// A join that never fires is no deadlock if another branch always ends the scope, but nothing behind it runs.
fn report_behind_idle_joins(graph: &Graph<'_>, scope: NodeIx, fired: &HashSet<NodeIx>, findings: &mut Findings<'_>) {
    let is_passed = |node: NodeIx| {
        let join = &graph.definition[node];
        !is_join(join) || !matches!(join.kind, NodeKind::Parallel) || fired.contains(&node)
    };
    let inside = graph.inside(scope);
    if inside.iter().all(is_passed) {
        return;
    }
    let starts = graph.starts(scope).into_iter().chain(graph.event_subprocesses(scope));
    let reached = Flood::new(starts, |node| graph.next(node).filter(move |_| is_passed(node)));
    report_unreachable(graph.definition, |node| inside.contains(node) && !reached.contains(node), findings);
}

/// The side events whose tokens never meet those of the main flow. Such a path is meant to run many times at once,
/// so it is checked on its own, for one firing.
pub fn sides_apart(
    graph: &Graph<'_>,
    starts: &[NodeIx],
    sides: impl Iterator<Item = NodeIx>,
    budget: &Budget,
) -> Option<HashSet<NodeIx>> {
    let main = Flood::new(starts.iter().copied(), |node| graph.onward(node));
    let matters = |node: NodeIx| is_work(&graph.definition[node]) || is_join(&graph.definition[node]);
    let mut apart = HashSet::default();
    for side in sides {
        let path = Flood::new([side], |node| graph.next(node));
        budget.spend(path.len())?;
        if !path.iter().any(|node| main.contains(node) && matters(node)) {
            apart.insert(side);
        }
    }
    Some(apart)
}

/// All that follows from one token at one start.
struct Game<'g> {
    graph: &'g Graph<'g>,
    runs: &'g Runs,
    scope: NodeIx,
    start: NodeIx,
    net: &'g Net,
    space: Space<'g>,
}

impl Game<'_> {
    /// Says whether nothing can have been missed, but for what follows from a fault that was reported.
    fn report(&self, findings: &mut Findings<'_>) -> bool {
        let states = self.space.states();
        let mut causes = HashMap::default();
        for &(state, _) in states.iter().filter(|(_, status)| *status == Status::Dead) {
            self.report_deadlock(state, &mut causes, findings);
        }
        let mut doubled = HashSet::default();
        for &(state, _) in &states {
            let piles = self.space.marking(state).chunk_by(|a, b| a == b).filter(|pile| pile.len() > 1);
            for place in piles.map(|pile| pile[0]).filter(|&place| self.net.places[place].twice.is_some()) {
                if doubled.insert(place) {
                    self.report_double(state, place, findings);
                }
            }
            self.report_early_end(state, findings);
        }
        let loops = self.space.loops();
        if !loops.is_empty() && !self.graph.can_be_interrupted(self.scope) {
            loops.iter().for_each(|states| self.report_loop(states, findings));
        }
        self.space.is_complete && (!doubled.is_empty() || states.iter().all(|(_, status)| *status != Status::Crowded))
    }

    fn run(&self, parts: impl IntoIterator<Item = Vec<NodeIx>>) -> Vec<NodeIx> {
        self.runs.before(self.start).into_iter().chain(parts.into_iter().flatten()).collect()
    }

    /// A join that only waits for another which is stuck is not at fault. `causes` remembers which are.
    fn report_deadlock(
        &self,
        state: usize,
        causes: &mut HashMap<Vec<NodeIx>, Vec<NodeIx>>,
        findings: &mut Findings<'_>,
    ) {
        let definition = self.graph.definition;
        let places = || self.space.marking(state).iter().map(|&place| &self.net.places[place]);
        let mut joins: Vec<_> = places().map(|place| place.node).collect();
        joins.sort_by_key(|&join| self.runs.rank(join));
        joins.dedup();
        for &join in causes.entry(joins.clone()).or_insert_with(|| first_causes(self.graph, &joins)).iter() {
            findings.add(DEADLOCK, join, || {
                let run = self.run([self.space.run_to(state), vec![join]]);
                let arrived: Vec<_> = places().filter_map(|place| Some(place.arrival?.1)).collect();
                let missing: Vec<FlowIx> = self.net.flows_into(join).filter(|flow| !arrived.contains(flow)).collect();
                let others = joins.iter().copied().filter(|&other| other != join);
                let reason = match &definition[join].kind {
                    NodeKind::Inclusive(upstream) => {
                        let awaited = listed(definition, others.clone().filter(|&other| upstream.contains(other)));
                        phrase!("token-held", "a token that is itself held at {awaited}", awaited)
                    }
                    _ => {
                        let sources = listed(definition, missing.iter().map(|&flow| definition[flow].source));
                        phrase!("token-never-comes", "a token from {sources} that never comes", sources)
                    }
                };
                let message = phrase!(
                    "waits-for-ever",
                    "{name} can wait for ever, for {reason}",
                    name = named(definition, join),
                    reason
                );
                Finding { message, run, nodes: others.collect(), flows: missing, span: None }
            });
        }
    }

    fn report_double(&self, state: usize, place: usize, findings: &mut Findings<'_>) {
        let definition = self.graph.definition;
        let Some(spot) = self.net.places[place].twice else { return };
        let before = self.space.run_for(state, vec![place, place]);
        // Two tokens go on doing everything twice; only the first step is named.
        let mut passed = HashSet::default();
        if before.iter().any(|&node| findings.has(RUNS_TWICE, node) && !passed.insert(node)) {
            return;
        }
        let last = [self.net.way_to(spot), vec![spot.node]].concat();
        let (run, name) = (self.run([before, last.clone(), last]), named(definition, spot.node));
        let Some(flow) = spot.flow else {
            let message =
                phrase!("runs-twice", "{name} can run twice, because two branches lead to it without a join", name);
            let nodes = vec![self.net.places[place].node];
            return findings.add(RUNS_TWICE, spot.node, || Finding { message, run, nodes, ..Finding::default() });
        };
        let effect = match definition.rules.join {
            Join::CountArrivals => {
                phrase!("counts-arrivals", "it counts arrivals, so it can fire without its other branches")
            }
            Join::EachFlow if findings.has(DEADLOCK, spot.node) => return,
            Join::EachFlow => phrase!("second-waits", "the second waits for the join to fire again"),
        };
        let source = listed(definition, [definition[flow].source]);
        let message = phrase!(
            "arrives-twice",
            "two tokens can come to {name} by the one flow from {source}; {effect}",
            name,
            source,
            effect
        );
        findings.add(DOUBLE_ARRIVAL, spot.node, || Finding { message, run, flows: vec![flow], ..Finding::default() });
    }

    fn report_early_end(&self, state: usize, findings: &mut Findings<'_>) {
        let (definition, marking) = (self.graph.definition, self.space.marking(state));
        for (position, &ending) in marking.iter().enumerate() {
            let Some(end) = self.net.places[ending].conclusion() else { continue };
            let others = marking.iter().enumerate().filter(|&(other, _)| other != position);
            let Some((resting, open)) = others.into_iter().find_map(|(_, &it)| Some((it, self.net.places[it].rests?)))
            else {
                continue;
            };
            findings.add(EARLY_END, end.node, || {
                let before = self.space.run_for(state, vec![ending, resting]);
                let (end_name, open_name) = (named(definition, end.node), named(definition, open.node));
                Finding {
                    message: phrase!(
                        "ends-early",
                        "{end_name} can be reached while {open_name} is open, and the step that leads there then fails",
                        end_name,
                        open_name
                    ),
                    run: self.run([before, self.net.way_to(open), vec![open.node], self.net.way_to(end)]),
                    nodes: vec![open.node],
                    ..Finding::default()
                }
            });
        }
    }

    fn report_loop(&self, states: &[usize], findings: &mut Findings<'_>) {
        let mut seen = HashSet::default();
        let places = states.iter().flat_map(|&state| self.space.marking(state)).filter(|&&place| seen.insert(place));
        let nodes: Vec<_> = places.flat_map(|&place| self.net.nodes_in(place)).collect();
        report_loop(self.graph.definition, nodes, || self.run([self.space.run_to(states[0])]), findings);
    }
}

/// `nodes` begin with the one by which the loop is entered, and `run` leads up to that.
pub fn report_loop(
    definition: &agendum_model::Definition,
    mut nodes: Vec<NodeIx>,
    run: impl FnOnce() -> Vec<NodeIx>,
    findings: &mut Findings<'_>,
) {
    let mut seen = HashSet::default();
    nodes.retain(|&node| seen.insert(node));
    let Some(&first) = nodes.first() else { return };
    findings.add(ENDLESS_LOOP, first, || Finding {
        message: phrase!(
            "loops-for-ever",
            "no way leads out of the loop through {nodes}",
            nodes = listed(definition, nodes.iter().copied())
        ),
        run: [run(), nodes.clone(), vec![first]].concat(),
        nodes,
        ..Finding::default()
    });
}

/// Those of some stuck joins, earliest first, that do not lie behind an earlier one.
fn first_causes(graph: &Graph<'_>, joins: &[NodeIx]) -> Vec<NodeIx> {
    let mut behind = HashSet::default();
    let is_cause = |&join: &NodeIx| {
        let is_new = behind.insert(join);
        if is_new {
            Flood::new([join], |node| graph.next(node).filter(|&next| behind.insert(next)).collect::<Vec<_>>());
        }
        is_new
    };
    joins.iter().copied().filter(is_cause).collect()
}
