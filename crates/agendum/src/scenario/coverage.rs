//! The nodes and flows that scenarios reach.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::error::damaged;
use crate::model::{FlowIx, NodeIx, Trigger};
use crate::{Definition, DefinitionQuery, Engine, Event, InstanceQuery, LocalId, Phase, Result, State, Text};

/// What some scenarios have reached of the processes that they deploy. Pass one to [`Scenario::cover`].
///
/// [`Scenario::cover`]: super::Scenario::cover
#[derive(Clone, Debug, Default)]
pub struct Coverage(BTreeMap<Process, Reached>);

/// A process is the same in every scenario that deploys the same nodes and flows under its name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Process {
    file: Text,
    key: Text,
    nodes: Vec<(NodeIx, Text)>,
    flows: Vec<Text>,
}

#[derive(Clone, Debug, Default)]
struct Reached {
    nodes: BTreeSet<NodeIx>,
    flows: BTreeSet<FlowIx>,
}

/// How much of one process was reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Covered {
    /// Its key.
    pub process: Text,
    /// The name of its file.
    pub file: Text,
    /// How many nodes it has.
    pub nodes: usize,
    /// How many flows it has.
    pub flows: usize,
    /// The ids of the nodes that no token entered.
    pub missed_nodes: Vec<Text>,
    /// The ids of the flows that no token took.
    pub missed_flows: Vec<Text>,
}

impl Coverage {
    /// Adds what other scenarios have reached.
    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(process, reached)| self.add(process, reached));
    }

    /// By file and key.
    pub fn processes(&self) -> Vec<Covered> {
        let covered = |(process, reached): (&Process, &Reached)| {
            let missed_nodes = process.nodes.iter().filter(|(node, _)| !reached.nodes.contains(node));
            let missed_flows = (0..).zip(&process.flows).filter(|&(flow, _)| !reached.flows.contains(&FlowIx(flow)));
            Covered {
                process: process.key.clone(),
                file: process.file.clone(),
                nodes: process.nodes.len(),
                flows: process.flows.len(),
                missed_nodes: missed_nodes.map(|(_, id)| id.clone()).collect(),
                missed_flows: missed_flows.map(|(_, id)| id.clone()).collect(),
            }
        };
        self.0.iter().map(covered).collect()
    }

    /// Takes in all that has happened in an engine.
    pub(super) fn observe(&mut self, engine: &Engine) -> Result<()> {
        let deployed = engine.definitions(DefinitionQuery::new())?;
        let mut reached: BTreeMap<_, _> = deployed.iter().map(|it| (it.id, Reached::default())).collect();
        let instances = engine.instances(InstanceQuery::new().phase(Phase::Any))?;
        for root in instances.iter().map(|instance| instance.id).filter(|id| id.local == LocalId::ROOT) {
            let mut state = State::new(root.family);
            for event in engine.journal(root)?.iter().flat_map(|entry| &entry.events) {
                state.apply(event).map_err(damaged)?;
                let (token, flow) = match *event {
                    Event::Entered { token, .. } | Event::RoundsBegan { token, .. } => (token, None),
                    Event::Moved { token, flow: Some(flow), .. } => (token, Some(flow)),
                    _ => continue,
                };
                let Some(token) = state.tables().tokens.get(&token) else { continue };
                let Some(instance) = state.tables().instances.get(&token.instance) else { continue };
                let reached = reached.entry(instance.definition).or_default();
                match flow {
                    Some(flow) => reached.flows.insert(flow),
                    None => reached.nodes.insert(token.node),
                };
            }
        }
        for (definition, mut reached) in reached {
            let model = engine.model(definition)?;
            // A transition can lead straight to a node inside a super-state.
            reached.nodes = reached.nodes.iter().flat_map(|&node| model.outward(node)).collect();
            self.add(Process::of(&model), reached);
        }
        Ok(())
    }

    fn add(&mut self, process: Process, reached: Reached) {
        let all = self.0.entry(process).or_default();
        all.nodes.extend(reached.nodes);
        all.flows.extend(reached.flows);
    }
}

impl Process {
    /// A compensation event only marks its handler, and is left out.
    fn of(model: &Definition) -> Self {
        let nodes = model.indexed().skip(1).filter(|(_, node)| !matches!(node.trigger(), Some(Trigger::Compensation)));
        Self {
            file: model.resource.clone(),
            key: model.key().clone(),
            nodes: nodes.map(|(index, node)| (index, node.id.clone())).collect(),
            flows: model.flows.iter().map(|flow| flow.id.clone()).collect(),
        }
    }
}
