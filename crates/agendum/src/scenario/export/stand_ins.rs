//! What the host's code did at each node, call by call.

use std::collections::BTreeMap;

use agendum_core::{Fault, JobChange, Wait, Work};
use agendum_model::chart::{Body, Station};
use agendum_model::{Action, Code, Definition, Node, NodeIx, NodeKind};
use serde_json::{Map, Value as Json, json};

use crate::{Ending, Engine, Event, LocalId, Result, State, Text};

/// What an expression can call that is not the host's.
const BUILT_IN: [&str; 3] = ["execution", "task", "executionContext"];

#[derive(Default)]
pub(super) struct StandIns {
    /// By the name that binds a node.
    calls: BTreeMap<String, Vec<Map<String, Json>>>,
    /// The call whose effects are being read, with its token.
    current: Option<(String, LocalId)>,
    has_listeners: bool,
    /// Whether the file's own code is at work, which will write its variables again.
    is_in_script: bool,
}

impl StandIns {
    /// `state` is as it is before the event, and `rest` are the command's later events.
    pub fn note(&mut self, engine: &Engine, state: &State, event: &Event, rest: &[Event]) -> Result<()> {
        match event {
            Event::InstanceStarted { instance, .. } => {
                self.has_listeners |= has_host_listeners(&*engine.model(instance.definition)?)
            }
            Event::Entered { token, .. } => {
                let (model, node) = engine.place_of(state, *token)?;
                self.current = None;
                self.is_in_script = matches!(model[node].kind, NodeKind::Service(_));
                if calls_host(&model, &model[node]) {
                    let mut call = Map::new();
                    call.extend(way_taken(&model, *token, rest).map(|flow| ("take".into(), json!(flow))));
                    self.calls.entry(binding(&model, node)).or_default().push(call);
                    self.current = Some((binding(&model, node), *token));
                }
            }
            Event::Waits { token, wait: Some(Wait::Trigger) } => self.close(*token, "wait", json!(true)),
            Event::JobCreated { job, .. } if let Work::Worker(topic) = &job.work => {
                self.close(job.token, "topic", json!(topic))
            }
            Event::TokenEnded { token, ending: Ending::Failed(code), .. } => self.close(*token, "error", json!(code)),
            Event::Left { .. } | Event::Moved { .. } => (self.current, self.is_in_script) = (None, false),
            Event::JobChanged { job, change: JobChange::Failed { error, .. } } => {
                let Some(job) = state.tables().jobs.get(job).filter(|job| !matches!(job.work, Work::Worker(_))) else {
                    return Ok(());
                };
                let (model, _) = engine.place_of(state, job.token)?;
                let node = Fault::element_in(error).map_or(Some(job.node), |element| model.find(element));
                if let Some(node) = node.filter(|&node| calls_host(&model, &model[node])) {
                    let failure = Map::from_iter([("fail".into(), json!(error.lines().next()))]);
                    self.calls.entry(binding(&model, node)).or_default().push(failure);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Says whether a stand-in sets this variable.
    pub fn takes(&mut self, name: &str, value: &Json) -> bool {
        self.call().map(|call| call.entry("set").or_insert(json!({}))[name] = value.clone()).is_some()
    }

    pub fn listeners_may_write(&self) -> bool {
        self.has_listeners && !self.is_in_script
    }

    pub fn end_command(&mut self) {
        (self.current, self.is_in_script) = (None, false);
    }

    /// The last of a list of calls goes for all after it.
    pub fn written(self) -> Json {
        if self.calls.is_empty() {
            return json!("stub");
        }
        let shortest = |mut calls: Vec<Map<_, _>>| {
            while matches!(&calls[..], [.., a, b] if a == b) {
                calls.pop();
            }
            if let [only] = &calls[..] { json!(only) } else { json!(calls) }
        };
        self.calls.into_iter().map(|(name, calls)| (name, shortest(calls))).collect()
    }

    fn call(&mut self) -> Option<&mut Map<String, Json>> {
        self.calls.get_mut(&self.current.as_ref()?.0)?.last_mut()
    }

    fn close(&mut self, token: LocalId, key: &str, value: Json) {
        if self.current.as_ref().is_some_and(|(_, own)| *own == token) {
            self.call().map(|call| call.insert(key.into(), value));
            self.current = None;
        }
    }
}

fn binding(model: &Definition, node: NodeIx) -> String {
    format!("node:{}/{}", model.key(), model[node].id)
}

/// The flow by which a token next leaves its node, if someone chose that and the model would not have.
pub(super) fn way_taken(model: &Definition, token: LocalId, events: &[Event]) -> Option<Text> {
    let is_entry = |event: &&Event| matches!(event, Event::Entered { token: own, .. } if *own == token);
    let taken = events.iter().take_while(|event| !is_entry(event)).find_map(|event| match *event {
        Event::Moved { token: own, flow, .. } if own == token => flow,
        _ => None,
    })?;
    let (flow, node) = (&model[taken], &model[model[taken].source]);
    if model.chart().is_some() {
        return flow.name.clone();
    }
    let is_forked =
        events.iter().any(|event| matches!(event, Event::TokenCreated { node, .. } if *node == flow.source));
    let is_open_to_all =
        node.outgoing.iter().all(|&flow| model[flow].condition.is_none() && node.default_flow != Some(flow));
    let is_chosen =
        matches!(node.kind, NodeKind::Decision(_)) || node.outgoing.len() > 1 && is_open_to_all && !is_forked;
    is_chosen.then(|| flow.id.clone())
}

fn is_hosts(action: &Action) -> bool {
    let receivers = match action {
        Action::Handler(_) => return true,
        Action::Code { code: Code::Foreign(script), .. } => return script.language != "javascript",
        Action::Code { code: Code::Expression(expression), .. } => expression.receivers(),
        Action::Code { code: Code::Script(script), .. } => script.receivers(),
    };
    receivers.iter().any(|name| !BUILT_IN.contains(&name.as_str()))
}

fn calls_host(model: &Definition, node: &Node) -> bool {
    match (&node.kind, node.station()) {
        (NodeKind::Service(task), _) => is_hosts(&task.action),
        (NodeKind::Decision(decision), _) => decision.chooser.as_ref().is_some_and(is_hosts),
        (_, Some(Station::Decide(choice))) => choice.as_ref().is_some_and(is_hosts),
        (_, Some(Station::Custom(_) | Station::Mail(_))) => true,
        (_, Some(Station::Act(routine))) => model
            .chart()
            .and_then(|chart| chart.routines.get(routine))
            .is_some_and(|it| matches!(it.body, Body::Handler(_))),
        _ => false,
    }
}

fn has_host_listeners(model: &Definition) -> bool {
    let of_tasks =
        model.nodes.iter().filter_map(|node| if let NodeKind::User(task) = &node.kind { Some(task) } else { None });
    let of_nodes = model.nodes.iter().flat_map(|node| node.hooks.start.iter().chain(&node.hooks.end));
    let of_flows = model.flows.iter().flat_map(|flow| &flow.hooks).map(|(_, action)| action);
    let mut routines = model.chart().into_iter().flat_map(|chart| chart.routines.values());
    of_tasks.flat_map(|task| &task.hooks).map(|(_, action)| action).chain(of_nodes).chain(of_flows).any(is_hosts)
        || routines.any(|routine| matches!(routine.body, Body::Handler(_)))
}
