//! Charts. A fork's children never wait for each other, so it is enough to know where each of them can go.

use std::collections::BTreeSet;

use agendum_model::chart::{Chart, JoinMode, Station};
use agendum_model::{Definition, FlowIx, NodeIx, phrase};
use foldhash::{HashMap, HashSet};

use crate::budget::Budget;
use crate::conditions::{Conditions, logic_of};
use crate::finding::{DEAD_END, DEADLOCK, Finding, Findings, RUNS_TWICE, SKIPPED_JOIN, listed, named};
use crate::flood::{Flood, traps};
use crate::outlook::{Fate, Outlook, Standing};
use crate::{scopes, steps};

struct Map<'d> {
    definition: &'d Definition,
    chart: &'d Chart,
    /// By node: where a token that has entered it can go. For a fork, where its children begin.
    next: Vec<Vec<NodeIx>>,
    /// By fork: the joins at which its children can end, and from which the forking token then goes on.
    joins: HashMap<NodeIx, BTreeSet<NodeIx>>,
}

pub fn check(definition: &Definition, chart: &Chart, budget: &Budget, findings: &mut Findings<'_>) {
    let Some(start) = definition.initial() else { return };
    let mut map = Map::new(definition, chart);
    let reached = map.reach([start]);
    // A group is in use if a node inside it is.
    let used: HashSet<_> = reached.iter().flat_map(|node| definition.outward(node)).collect();
    let is_missed = |node| !used.contains(&node) && definition[node].parent.is_some_and(|it| used.contains(&it));
    steps::report_unreachable(definition, is_missed, findings);
    for node in reached.iter() {
        map.check_node(node, &reached, budget, findings);
    }
    for nodes in map.loops(&reached) {
        let mut run = reached.path_to(nodes[0]);
        run.pop();
        scopes::report_loop(definition, nodes, || run, findings);
    }
    let forks: Vec<_> = reached.iter().filter(|&node| map.is_fork(node)).collect();
    let checked = map
        .pair_forks_with_joins(&forks, budget)
        .and_then(|()| forks.iter().try_for_each(|&fork| map.check_fork(fork, &reached, budget, findings)));
    if checked.is_none() {
        findings.not_proven(NodeIx::PROCESS);
    }
}

pub fn foresee(definition: &Definition, chart: &Chart, tokens: &[Standing], outlook: &mut Outlook) {
    let map = Map::new(definition, chart);
    let mut pending: Vec<_> = tokens.iter().collect();
    let mut leaves = Vec::new();
    while let Some(token) = pending.pop() {
        leaves.extend(token.inside.is_empty().then_some(token.node));
        pending.extend(&token.inside);
    }
    let ahead = map.reach(leaves.iter().copied());
    outlook.traps = ahead.iter().filter(|&node| map.is_dead_end(node)).chain(map.loops(&ahead).concat()).collect();
    let ending = map.leading_to(&ahead, |node| map.next(node).is_empty() && !map.is_dead_end(node));
    let can_end_all = ahead.iter().any(|node| matches!(definition[node].station(), Some(Station::EndInstance)));
    outlook.worsen(match outlook.traps.is_empty() {
        true => Fate::Finishes,
        false if can_end_all || leaves.iter().all(|&leaf| ending.contains(leaf)) => Fate::MayStick,
        false => Fate::Stuck,
    });
}

impl<'d> Map<'d> {
    fn new(definition: &'d Definition, chart: &'d Chart) -> Self {
        let mut map = Self { definition, chart, next: Vec::new(), joins: HashMap::default() };
        map.next = definition.indexed().map(|(node, _)| map.find_next(node)).collect();
        map
    }

    /// The node's flows, and then those of each group outward.
    fn ways_out(&self, node: NodeIx) -> impl Iterator<Item = FlowIx> {
        self.definition.outward(node).flat_map(|node| &self.definition[node].outgoing).copied()
    }

    fn find_next(&self, index: NodeIx) -> Vec<NodeIx> {
        let (definition, node) = (self.definition, &self.definition[index]);
        let default = definition.outward(index).find_map(|node| definition[node].default_flow);
        // An action or a timer can send a token by any flow.
        let is_steered = self.chart.nodes.get(index.0 as usize).is_some_and(|it| !it.listeners.is_empty());
        let flows: Vec<_> = match node.station() {
            None | Some(Station::EndToken | Station::EndInstance) => Vec::new(),
            Some(Station::Group(first)) => return first.iter().copied().collect(),
            Some(Station::Fork(_)) => {
                let mut names = HashSet::default();
                node.outgoing.iter().copied().filter(|&flow| names.insert(&definition[flow].name)).collect()
            }
            Some(Station::Call(..)) => default.into_iter().collect(),
            Some(Station::Pass | Station::Mail(_) | Station::Join(_)) if !is_steered => default.into_iter().collect(),
            Some(Station::Decide(None)) if !is_steered => node
                .outgoing
                .iter()
                .copied()
                .filter(|&flow| definition[flow].condition.is_some())
                .chain(default)
                .collect(),
            Some(_) => self.ways_out(index).collect(),
        };
        let leads_somewhere = |&flow: &FlowIx| self.chart.passage(flow).is_none_or(|it| it.missing_target.is_none());
        flows.into_iter().filter(leads_somewhere).map(|flow| definition[flow].target).collect()
    }

    fn next(&self, node: NodeIx) -> &[NodeIx] {
        &self.next[node.0 as usize]
    }

    fn reach(&self, starts: impl IntoIterator<Item = NodeIx>) -> Flood<NodeIx> {
        Flood::new(starts, |node| self.next(node).iter().copied())
    }

    fn is_fork(&self, node: NodeIx) -> bool {
        matches!(self.definition[node].station(), Some(Station::Fork(_)))
    }

    fn is_join(&self, node: NodeIx) -> bool {
        matches!(self.definition[node].station(), Some(Station::Join(_)))
    }

    /// Host code may end the token at its own nodes.
    fn is_dead_end(&self, node: NodeIx) -> bool {
        let can_end = match self.definition[node].station() {
            Some(Station::Wait | Station::Tasks(_) | Station::Milestone) => self.chart.ends_implicitly,
            Some(Station::Pass | Station::Mail(_) | Station::Join(_) | Station::Call(..) | Station::Decide(_)) => false,
            _ => true,
        };
        !can_end && self.ways_out(node).next().is_none()
    }

    fn previous(&self, among: &Flood<NodeIx>) -> HashMap<NodeIx, Vec<NodeIx>> {
        let mut previous = HashMap::<_, Vec<_>>::default();
        among.iter().for_each(|node| self.next(node).iter().for_each(|&to| previous.entry(to).or_default().push(node)));
        previous
    }

    fn leading_to(&self, among: &Flood<NodeIx>, is_goal: impl Fn(NodeIx) -> bool) -> Flood<NodeIx> {
        let previous = self.previous(among);
        Flood::new(among.iter().filter(|&node| is_goal(node)), |node| {
            previous.get(&node).into_iter().flatten().copied()
        })
    }

    /// The loops that nothing leads out of, each from the node by which it is entered.
    fn loops(&self, among: &Flood<NodeIx>) -> Vec<Vec<NodeIx>> {
        let (previous, ending) = (self.previous(among), self.leading_to(among, |node| self.next(node).is_empty()));
        let endless: Vec<_> = among.iter().filter(|&node| !ending.contains(node)).collect();
        let members = |trap| {
            let members = self.reach([trap]);
            self.reach(endless.iter().copied().find(|&node| members.contains(node))).iter().collect()
        };
        traps(&endless, |node| previous.get(&node).into_iter().flatten().copied()).into_iter().map(members).collect()
    }

    fn check_node(&self, index: NodeIx, reached: &Flood<NodeIx>, budget: &Budget, findings: &mut Findings<'_>) {
        let (definition, node) = (self.definition, &self.definition[index]);
        if self.is_dead_end(index) {
            let message = phrase!(
                "dead-end",
                "no transition leaves {name}, so a token that comes there never ends",
                name = named(definition, index)
            );
            findings.add(DEAD_END, index, || Finding { message, run: reached.path_to(index), ..Finding::default() });
        }
        if matches!(node.station(), Some(Station::Decide(None))) && !node.outgoing.is_empty() {
            let logics: Vec<_> = node.outgoing.iter().map(|&flow| logic_of(&definition[flow])).collect();
            if let Some(gap) = Conditions::new(&logics, budget).gap() {
                steps::report_gap(definition, index, &gap, || reached.path_to(index), findings);
            }
        }
    }

    /// Where a child can go itself, past the forks that it meets, until it ends at a join.
    fn own_way(&self, start: NodeIx) -> Flood<NodeIx> {
        Flood::new([start], |node| match self.joins.get(&node) {
            Some(joins) => joins.iter().flat_map(|&join| self.next(join)).copied().collect(),
            None if self.is_join(node) => Vec::new(),
            None => self.next(node).to_vec(),
        })
    }

    fn pair_forks_with_joins(&mut self, forks: &[NodeIx], budget: &Budget) -> Option<()> {
        self.joins = forks.iter().map(|&fork| (fork, BTreeSet::new())).collect();
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &fork in forks.iter().rev() {
                let mut joins = BTreeSet::new();
                for way in self.next(fork).iter().map(|&first| self.own_way(first)) {
                    budget.spend(way.len())?;
                    joins.extend(way.iter().filter(|&node| self.is_join(node)));
                }
                has_grown |= self.joins.insert(fork, joins.clone()) != Some(joins);
            }
        }
        Some(())
    }

    /// Where a child and its own children can go.
    fn branch(&self, start: NodeIx) -> Flood<NodeIx> {
        Flood::new([start], |node| {
            let after_joins = self.joins.get(&node).into_iter().flatten().flat_map(|&join| self.next(join));
            let own = self.next(node).iter().filter(move |_| !self.is_join(node));
            own.chain(after_joins).copied()
        })
    }

    fn check_fork(
        &self,
        fork: NodeIx,
        reached: &Flood<NodeIx>,
        budget: &Budget,
        findings: &mut Findings<'_>,
    ) -> Option<()> {
        let definition = self.definition;
        let branch = |&first: &NodeIx| Some(self.branch(first)).filter(|branch| budget.spend(branch.len()).is_some());
        let branches: Vec<_> = self.next(fork).iter().map(branch).collect::<Option<_>>()?;
        let run = |ways: [(&Flood<NodeIx>, NodeIx); 2]| {
            [reached.path_to(fork), ways[0].0.path_to(ways[0].1), ways[1].0.path_to(ways[1].1)].concat()
        };
        let shared = self.first_shared_step(&branches);
        if let Some((step, a, b)) = shared {
            findings.add(RUNS_TWICE, step, || Finding {
                message: phrase!(
                    "forked-twice",
                    "{name} can run twice, because two branches of {fork} lead to it without a join",
                    name = named(definition, step),
                    fork = named(definition, fork)
                ),
                run: run([(a, step), (b, step)]),
                nodes: vec![fork],
                ..Finding::default()
            });
        }
        let ways: Vec<_> = self.next(fork).iter().map(|&first| self.own_way(first)).collect();
        for &join in &self.joins[&fork] {
            let (coming, name) = (ways.iter().filter(|way| way.contains(join)), named(definition, join));
            match definition[join].station() {
                Some(&Station::Join(JoinMode::Quorum(needed))) if coming.clone().count() < needed as usize => {
                    let message = phrase!(
                        "too-few-tokens",
                        "{name} waits for {needed} tokens, and only {count} can come",
                        name,
                        needed,
                        count = coming.clone().count()
                    );
                    let run =
                        reached.path_to(fork).into_iter().chain(coming.flat_map(|way| way.path_to(join))).collect();
                    let kind = DEADLOCK.advising("lower the count, or add branches");
                    findings.add(kind, join, || Finding { message, run, nodes: vec![fork], ..Finding::default() });
                }
                Some(Station::Join(JoinMode::All)) if shared.is_none() => {
                    let Some((comer, leaver, end)) = self.last_word_elsewhere(join, &ways) else { continue };
                    findings.add(SKIPPED_JOIN, join, || Finding {
                        message: phrase!(
                            "join-skipped",
                            "nothing goes on from {name} if the last branch to end does so at {end}",
                            name,
                            end = listed(definition, [end])
                        ),
                        run: run([(comer, join), (leaver, end)]),
                        nodes: vec![end, fork],
                        ..Finding::default()
                    });
                }
                _ => {}
            }
        }
        Some(())
    }

    /// The step nearest to the fork that two of its branches can both come to.
    fn first_shared_step<'b>(
        &self,
        branches: &'b [Flood<NodeIx>],
    ) -> Option<(NodeIx, &'b Flood<NodeIx>, &'b Flood<NodeIx>)> {
        let is_step = |node: NodeIx| {
            use Station::*;
            !matches!(
                self.definition[node].station(),
                Some(Join(_) | Fork(_) | Decide(_) | Group(_) | EndToken | EndInstance)
            )
        };
        let (mut first_comers, mut shared) = (HashMap::default(), Vec::new());
        for branch in branches {
            for (nearness, step) in branch.iter().enumerate().filter(|&(_, node)| is_step(node)) {
                let &mut (earlier, its_nearness) = first_comers.entry(step).or_insert((branch, nearness));
                shared.extend(
                    (!std::ptr::eq(earlier, branch)).then_some((nearness + its_nearness, (step, earlier, branch))),
                );
            }
        }
        shared.into_iter().min_by_key(|(distance, _)| *distance).map(|(_, found)| found)
    }

    /// A child that can come to the join, and another that can end somewhere else. The last to end decides.
    fn last_word_elsewhere<'w>(
        &self,
        join: NodeIx,
        ways: &'w [Flood<NodeIx>],
    ) -> Option<(&'w Flood<NodeIx>, &'w Flood<NodeIx>, NodeIx)> {
        let ends_there = |&node: &NodeIx| {
            node != join && matches!(self.definition[node].station(), Some(Station::EndToken | Station::Join(_)))
        };
        ways.iter().find_map(|leaver| {
            let end = leaver.iter().find(ends_there)?;
            let comer = ways.iter().find(|&way| way.contains(join) && !std::ptr::eq(way, leaver))?;
            Some((comer, leaver, end))
        })
    }
}
