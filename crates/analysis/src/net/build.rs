//! From the graph to the places that some tokens can come to.

use agendum_model::{FlowIx, NodeIx, NodeKind, Trigger};
use foldhash::HashMap;

use super::{Join, JoinIx, Move, Net, Place, PlaceIx, Rule, Spot, Trace};
use crate::budget::Budget;
use crate::flood::OrderedMap;
use crate::graph::{Graph, Hop, is_join, is_work};

/// Where a token is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Site {
    /// At a node whose side events may yet fire. For a join: past the waiting.
    At(NodeIx),
    /// At a node whose side events have fired or not.
    Leaving(NodeIx),
    /// At a join, having come by this flow.
    Arrival(FlowIx),
}

struct Builder<'b, F> {
    graph: &'b Graph<'b>,
    plays_along: F,
    sites: OrderedMap<Site, ()>,
    joins: HashMap<NodeIx, JoinIx>,
    net: Net,
}

impl Net {
    /// A side event is taken to fire at most once in a visit, and only if it `plays_along`.
    pub fn new(
        graph: &Graph<'_>,
        start: &[Site],
        plays_along: impl Fn(NodeIx) -> bool,
        budget: &Budget,
    ) -> Option<Self> {
        let (sites, joins, net) = Default::default();
        let mut builder = Builder { graph, plays_along, sites, joins, net };
        builder.net.start = start.iter().map(|&site| builder.place(site)).collect();
        builder.net.start.sort_unstable();
        while let Some((&site, ())) = builder.sites.get_index(builder.net.places.len()) {
            let place = builder.describe(site);
            budget.spend(10 + place.moves.iter().map(|next| next.outputs().count()).sum::<usize>())?;
            builder.net.places.push(place);
        }
        let mut net = builder.net;
        net.note_who_awaits(graph, budget)?;
        net.reduce(budget)?;
        net.note_who_disturbs();
        Some(net)
    }

    fn note_who_awaits(&mut self, graph: &Graph<'_>, budget: &Budget) -> Option<()> {
        for (index, join) in self.joins.iter().enumerate() {
            if let NodeKind::Inclusive(upstream) = &graph.definition[join.node].kind {
                budget.spend(self.places.len())?;
                let is_awaited = |place: &&mut Place| place.node != join.node && upstream.contains(place.node);
                self.places.iter_mut().filter(is_awaited).for_each(|place| place.awaited_by.push(index));
            }
        }
        Some(())
    }
}

impl<F: Fn(NodeIx) -> bool> Builder<'_, F> {
    fn place(&mut self, site: Site) -> PlaceIx {
        self.sites.insert_full(site, ()).0
    }

    fn place_after(&mut self, hop: &Hop) -> PlaceIx {
        let arrival = hop.flow.filter(|_| is_join(&self.graph.definition[hop.node]));
        self.place(arrival.map_or(Site::At(hop.node), Site::Arrival))
    }

    fn describe(&mut self, site: Site) -> Place {
        let (graph, definition) = (self.graph, self.graph.definition);
        let index = match site {
            Site::Arrival(flow) => return self.arrival(flow),
            Site::At(node) | Site::Leaving(node) => node,
        };
        let (node, exits) = (&definition[index], graph.exits(index));
        let here = Spot { node: index, flow: None, trace: Trace::default() };
        let is_first = site == Site::At(index);
        let trace = if is_first { self.net.traces.of(index) } else { Trace::default() };
        let sides: Vec<_> = exits.sides.iter().filter(|&&side| is_first && (self.plays_along)(side)).collect();
        let moves = if sides.is_empty() {
            let mut places = |hops: &[Hop]| hops.iter().map(|hop| self.place_after(hop)).collect();
            let moves = exits.ways.iter().map(|way| (places(&way.to), places(&way.optional), way.end));
            moves.map(|(to, optional, end)| Move { to, optional, end, trace, ..Move::default() }).collect()
        } else {
            let optional = sides.into_iter().map(|&side| self.place(Site::At(side))).collect();
            vec![Move { to: vec![self.place(Site::Leaving(index))], optional, trace, ..Move::default() }]
        };
        self.net.is_partial |= exits.is_partial;
        let mut hops = exits.ways.iter().flat_map(|way| way.to.iter().chain(&way.optional));
        let join = hops.find(|hop| is_parallel_join(graph, hop.node)).map(|hop| Spot {
            node: hop.node,
            flow: hop.flow,
            trace,
        });
        Place {
            node: index,
            moves,
            twice: if is_work(node) { Some(here) } else { join },
            rests: Some(here).filter(|_| holds_up_the_end(&node.kind)),
            ..Place::default()
        }
    }

    fn arrival(&mut self, flow: FlowIx) -> Place {
        let node = self.graph.definition[flow].target;
        let twice =
            is_parallel_join(self.graph, node).then_some(Spot { node, flow: Some(flow), trace: Trace::default() });
        Place { node, arrival: Some((self.join(node), flow)), twice, ..Place::default() }
    }

    fn join(&mut self, node: NodeIx) -> JoinIx {
        if let Some(&known) = self.joins.get(&node) {
            return known;
        }
        let definition = self.graph.definition;
        let rule = match (&definition[node].kind, definition.rules.join) {
            (NodeKind::Inclusive(_), _) if definition.rules.inclusive_join_counts => Rule::InclusiveOrCount,
            (NodeKind::Inclusive(_), _) => Rule::Inclusive,
            (_, agendum_model::Join::EachFlow) => Rule::EachFlow,
            (_, agendum_model::Join::CountArrivals) => Rule::Count,
        };
        let inputs = definition[node].incoming.iter().map(|&flow| self.place(Site::Arrival(flow))).collect();
        let output = self.place(Site::At(node));
        self.net.joins.push(Join { node, rule, inputs, output });
        *self.joins.entry(node).or_insert(self.net.joins.len() - 1)
    }
}

fn is_parallel_join(graph: &Graph<'_>, node: NodeIx) -> bool {
    matches!(graph.definition[node].kind, NodeKind::Parallel) && is_join(&graph.definition[node])
}

/// Whether an end that [concludes](agendum_model::Throw::Conclusion) fails while a token waits at such a node.
fn holds_up_the_end(kind: &NodeKind) -> bool {
    match kind {
        NodeKind::User(task) => !task.advisory,
        NodeKind::Catch(trigger) => !matches!(trigger, Trigger::Link),
        NodeKind::Call(_) | NodeKind::Worker(_) | NodeKind::Receive(_) => true,
        _ => false,
    }
}
