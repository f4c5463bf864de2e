//! Whether tokens that stand at given nodes can still finish.

use agendum_core::{LocalId, Purpose, State, Token, Wait, Work};
use agendum_model::{Definition, FlowIx, NodeIx, NodeKind, Race, ScopeKind};
use foldhash::{HashMap, HashSet};

use crate::budget::Budget;
use crate::flood::Flood;
use crate::graph::{Graph, is_join};
use crate::net::{Net, Site, Space, Status};
use crate::scopes::sides_apart;

/// A token. One at a join waits there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// Where it is.
    pub node: NodeIx,
    /// The flow by which it came. At a join, a token that came by none stands in for any that is missing.
    pub via: Option<FlowIx>,
    /// Whether its join has fired, and it has yet to leave.
    pub has_joined: bool,
    /// The tokens in its subprocess, the rounds of its repeated activity, or the children that a chart's fork gave it.
    pub inside: Vec<Standing>,
}

/// What can become of an instance, if every task is done and every event comes. The later, the worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// Whichever way it goes, it can finish.
    #[default]
    Finishes,
    /// There are too many states to tell.
    NotProven,
    /// It can finish, but some ways lead to where it cannot.
    MayStick,
    /// No way leads to an end.
    Stuck,
}

/// The answer of [`outlook`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    /// Whether it can finish.
    pub fate: Fate,
    /// The joins at which a token can be left waiting.
    pub joins: Vec<StuckJoin>,
    /// The joins that fire in some run, of those at which tokens wait now.
    pub fired: Vec<NodeIx>,
    /// The nodes of the loops that have no way out, and those of a chart that no flow leaves.
    pub traps: Vec<NodeIx>,
}

/// A join at which a token can be left waiting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StuckJoin {
    /// The join.
    pub node: NodeIx,
    /// The flows by which nothing comes in the shortest such run.
    pub missing: Vec<FlowIx>,
    /// Whether it fires in no run at all.
    pub never_fires: bool,
}

/// Says whether an instance with these tokens directly in its process can finish, and what would hold it.
///
/// Conditions count as able to go either way, as in [`check`](crate::check).
pub fn outlook(definition: &Definition, tokens: &[Standing]) -> Outlook {
    let (mut outlook, budget) = (Outlook::default(), Budget::new());
    match definition.chart() {
        Some(chart) => crate::chart::foresee(definition, chart, tokens, &mut outlook),
        None => outlook.add_scope(&Graph::new(definition, &budget), NodeIx::PROCESS, tokens, &budget),
    }
    outlook
}

impl Standing {
    /// A token that has come to a node by no flow.
    pub fn at(node: NodeIx) -> Self {
        Self { node, ..Self::default() }
    }

    /// The tokens of a running instance. Those that only compensate, or answer a return, are left out.
    pub fn all_in(state: &State, instance: LocalId) -> Vec<Self> {
        Self::by_instance(state)
            .into_iter()
            .find(|(id, _)| *id == instance)
            .map(|(_, tokens)| tokens)
            .unwrap_or_default()
    }

    /// The same for each instance of a family.
    pub fn by_instance(state: &State) -> Vec<(LocalId, Vec<Self>)> {
        let tables = state.tables();
        let leaving: HashSet<_> = tables
            .jobs
            .iter()
            .filter(|(_, job)| matches!(job.work, Work::Leave(_)))
            .map(|(_, job)| job.token)
            .collect();
        let is_running = |token: &Token| {
            matches!(token.purpose, Purpose::Flow | Purpose::Round(_)) && token.wait != Some(Wait::Over)
        };
        let mut children = HashMap::<_, Vec<_>>::default();
        for (&id, token) in tables.tokens.iter().filter(|(_, token)| is_running(token)) {
            children.entry(token.parent).or_default().push((id, token));
        }
        tables.instances.iter().map(|(&id, _)| (id, Self::below(id, &children, &leaving))).collect()
    }

    fn below(
        parent: LocalId,
        children: &HashMap<Option<LocalId>, Vec<(LocalId, &Token)>>,
        leaving: &HashSet<LocalId>,
    ) -> Vec<Self> {
        let standing = |&(id, token): &(LocalId, &Token)| Self {
            node: token.node,
            via: token.via,
            has_joined: leaving.contains(&id),
            inside: Self::below(id, children, leaving),
        };
        children.get(&Some(parent)).into_iter().flatten().map(standing).collect()
    }
}

impl Outlook {
    /// Whether some way is known to lead to an end.
    pub fn can_finish(&self) -> bool {
        matches!(self.fate, Fate::Finishes | Fate::MayStick)
    }

    pub(crate) fn worsen(&mut self, fate: Fate) {
        self.fate = self.fate.max(fate);
    }

    fn add_scope(&mut self, graph: &Graph<'_>, scope: NodeIx, tokens: &[Standing], budget: &Budget) {
        for (position, token) in tokens.iter().enumerate() {
            if !token.inside.is_empty() && tokens[..position].last() != Some(token) {
                self.add_scope(graph, token.node, &token.inside, budget);
            }
        }
        let is_ad_hoc = graph.definition[scope].scope().is_some_and(|it| matches!(it.kind, ScopeKind::AdHoc(_)));
        let are_rounds = tokens.iter().all(|token| token.node == scope);
        if !is_ad_hoc && !are_rounds && self.play(graph, scope, tokens, budget).is_none() {
            self.worsen(Fate::NotProven);
        }
    }

    fn play(&mut self, graph: &Graph<'_>, scope: NodeIx, tokens: &[Standing], budget: &Budget) -> Option<()> {
        let nodes: Vec<_> = tokens.iter().map(|token| token.node).collect();
        let ahead = Flood::new(nodes.iter().copied(), |node| graph.next(node));
        let apart =
            sides_apart(graph, &nodes, ahead.iter().flat_map(|it| graph.exits(it).sides.iter().copied()), budget)?;
        let net = Net::new(graph, &sites(graph.definition, tokens), |side| !apart.contains(&side), budget)?;
        let space = Space::explore(&net, budget);
        let states = space.states();
        let having = |status| states.iter().filter(move |(_, own)| *own == status).map(|&(state, _)| state);
        let is_exact = space.is_complete && having(Status::Crowded).next().is_none();
        for marking in having(Status::Dead).map(|state| space.marking(state)) {
            let arrived: Vec<_> = marking.iter().filter_map(|&place| Some(net.places[place].arrival?.1)).collect();
            for node in marking.iter().map(|&place| net.places[place].node) {
                if self.joins.iter().all(|join| join.node != node) {
                    let missing = net.flows_into(node).filter(|flow| !arrived.contains(flow)).collect();
                    self.joins.push(StuckJoin { node, missing, never_fires: is_exact && !space.fired.contains(&node) });
                }
            }
        }
        self.fired.extend(nodes.iter().filter(|node| space.fired.contains(node)));
        let loops = space.loops();
        let places = loops.iter().flatten().flat_map(|&state| space.marking(state));
        let mut seen = HashSet::default();
        self.traps.extend(places.flat_map(|&place| net.nodes_in(place)).filter(|&node| seen.insert(node)));
        let can_stick = having(Status::Dead).next().is_some() || !loops.is_empty();
        let can_finish = having(Status::Finished).next().is_some() || can_stick && graph.can_be_interrupted(scope);
        self.worsen(match (can_stick, can_finish, is_exact) {
            (true, true, _) => Fate::MayStick,
            (_, _, false) => Fate::NotProven,
            (true, false, true) => Fate::Stuck,
            (false, _, true) => Fate::Finishes,
        });
        Some(())
    }
}

fn sites(definition: &Definition, tokens: &[Standing]) -> Vec<Site> {
    let came = |token: &Standing| token.via.filter(|&flow| definition[flow].target == token.node);
    let mut used: HashSet<_> = tokens.iter().filter_map(came).collect();
    let site = |token: &Standing| {
        let node = &definition[token.node];
        let is_raced = |&flow: &FlowIx| matches!(definition[definition[flow].source].kind, NodeKind::Race);
        if let Some(lane) = came(token).filter(is_raced).filter(|_| definition.rules.race == Race::AtEvents) {
            // While the tokens at all of a gateway's events still wait, they stand for one at the gateway.
            let gateway = definition[lane].source;
            let lanes = &definition[gateway].outgoing;
            if lanes.iter().all(|&lane| tokens.iter().any(|rival| rival.via == Some(lane))) {
                return (lanes[0] == lane).then_some(Site::At(gateway));
            }
        }
        if !is_join(node) || token.has_joined {
            return Some(Site::At(token.node));
        }
        let flow = came(token).or_else(|| node.incoming.iter().copied().find(|&flow| used.insert(flow)));
        Some(Site::Arrival(flow.unwrap_or(node.incoming[0])))
    };
    tokens.iter().filter_map(site).collect()
}

/// Tells from where a token can still come by a flow.
pub struct Feeders {
    previous: HashMap<NodeIx, Vec<NodeIx>>,
}

impl Feeders {
    /// For a process that is not a chart.
    pub fn new(definition: &Definition) -> Self {
        let (graph, mut previous) = (Graph::new(definition, &Budget::new()), HashMap::<_, Vec<_>>::default());
        for (node, _) in definition.indexed() {
            graph.next(node).for_each(|next| previous.entry(next).or_default().push(node));
        }
        Self { previous }
    }

    /// The nodes from which a token can come by this flow without passing its target first, nearest first.
    pub fn of(&self, definition: &Definition, flow: FlowIx) -> Vec<NodeIx> {
        let (source, target) = (definition[flow].source, definition[flow].target);
        let before = |node| self.previous.get(&node).into_iter().flatten().copied().filter(move |&it| it != target);
        Flood::new([source].into_iter().filter(|&source| source != target), before).iter().collect()
    }
}
