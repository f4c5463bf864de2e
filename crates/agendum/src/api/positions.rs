//! Where an instance stands, and what it waits for.

use std::sync::Arc;

use agendum_core::{Errand, Id, LocalId, State, Topic, Wait, Work};
use agendum_expr::Text;
use agendum_expr::Time;
use agendum_model::{Definition, NodeIx, NodeKind, ScopeKind};
use foldhash::HashMap;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::error::damaged;
use crate::view::View;
use crate::{Engine, Result};

/// A thread of control in a running instance.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Token {
    /// What [`Engine::trigger`] and the calls for variables take.
    pub id: Id,
    /// The instance that it belongs to.
    pub instance: Id,
    /// The token on the enclosing subprocess or repeated activity. An instance's own token has none.
    pub parent: Option<Id>,
    /// The id that the file gives the node it stands on.
    pub node: Text,
    /// That node's name.
    pub name: Option<Text>,
    /// What the file calls that kind of node, such as `userTask`.
    pub element: Text,
    /// In jPDL, the names of the branches that led to it, such as `/payment/check`. Otherwise `/`.
    pub path: Text,
    /// Whether it has ended, and is listed only for the tasks or jobs that it left.
    pub ended: bool,
    /// What can move it on, besides the tokens inside it.
    pub waits: Vec<Waiting>,
}

/// One thing that a token waits for. A `node` is the event that catches it, which may be on the token's boundary.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case", tag = "for")]
#[non_exhaustive]
pub enum Waiting {
    /// A person.
    Task { task: Id },
    /// [`Engine::trigger`].
    Trigger,
    /// A worker.
    Worker { job: Id, topic: Text },
    /// A time.
    Timer {
        job: Id,
        node: Text,
        #[schemars(with = "Time")]
        due: Timestamp,
    },
    /// The engine, to run an asynchronous step or to try a job again.
    Job {
        job: Id,
        #[schemars(with = "Time")]
        due: Timestamp,
    },
    /// An operator, since a job has used up its attempts.
    Incident { job: Id, node: Text, error: Option<Text> },
    /// A message.
    Message { subscription: Id, node: Text, name: Text },
    /// A signal.
    Signal { subscription: Id, node: Text, name: Text },
    /// A condition to become true.
    Condition { subscription: Id, node: Text },
    /// The end of an instance that it called.
    Called { instance: Id },
    /// Other tokens, at a gateway.
    Join,
    /// [`Engine::start_ad_hoc`] with one of these nodes.
    AdHoc { nodes: Vec<Text> },
}

/// Running state.
impl Engine {
    /// The tokens of a running instance, of those that called it and of those that they called, oldest first.
    pub fn tokens(&self, instance: Id) -> Result<Vec<Token>> {
        let view = self.view(instance.family)?;
        self.inspect(instance, |stage| {
            super::perform::instance_of(stage.state(), instance.local)?;
            Ok(tokens_in(stage.state(), &self.models_of(stage.state())?, &view))
        })
    }

    /// A copy of the whole state that [`tokens`](Self::tokens) describes, without the variables that are hidden from
    /// the acting user.
    pub fn state(&self, instance: Id) -> Result<State> {
        if self.view(instance.family)?.is_whole() {
            return self.whole_state(instance);
        }
        // It must be running, for whoever asks.
        self.inspect(instance, |_| Ok(()))?;
        let mut seen = State::new(instance.family);
        self.journal(instance)?.iter().try_for_each(|entry| seen.fold(entry).map_err(damaged))?;
        Ok(seen)
    }

    pub(crate) fn whole_state(&self, instance: Id) -> Result<State> {
        self.inspect(instance, |stage| Ok(stage.state().clone()))
    }

    /// The definition that a token runs, and its node there.
    pub(crate) fn place_of(&self, state: &State, token: LocalId) -> Result<(Arc<Definition>, NodeIx)> {
        let token = state.tables().tokens.get(&token);
        let place = token.and_then(|token| Some((state.tables().instances.get(&token.instance)?, token.node)));
        let (instance, node) = place.ok_or_else(|| damaged("the journal speaks of a token that is not there"))?;
        Ok((self.runtime.compiled(instance.definition)?.definition.clone(), node))
    }

    pub(crate) fn models_of(&self, state: &State) -> Result<Models> {
        let model = |id| self.runtime.compiled(id).map(|compiled| compiled.definition.clone());
        state.tables().instances.iter().map(|(&id, instance)| Ok((id, model(instance.definition)?))).collect()
    }
}

/// The definitions of a family's running instances, by instance.
pub(crate) type Models = HashMap<LocalId, Arc<Definition>>;

pub(crate) fn tokens_in(state: &State, models: &Models, view: &View) -> Vec<Token> {
    let mut waits = waits(state, models, view);
    let tokens = state.tables().tokens.iter();
    tokens.map(|(&id, token)| describe(state, &models[&token.instance], id, token, waits.remove(&id))).collect()
}

fn describe(
    state: &State,
    definition: &Definition,
    id: LocalId,
    token: &agendum_core::Token,
    waits: Option<Vec<Waiting>>,
) -> Token {
    let (family, node, mut waits) = (state.family(), &definition[token.node], waits.unwrap_or_default());
    match token.wait {
        Some(Wait::Trigger) => waits.push(Waiting::Trigger),
        Some(Wait::Join) => waits.push(Waiting::Join),
        Some(Wait::Rounds | Wait::Compensation | Wait::Over) | None => {}
    }
    if let NodeKind::Scope(scope) = &node.kind
        && let ScopeKind::AdHoc(ad_hoc) = &scope.kind
        && (token.visit.is_some() || token.parent.is_none())
        && token.wait != Some(Wait::Rounds)
    {
        waits
            .push(Waiting::AdHoc { nodes: ad_hoc.entries.iter().map(|&entry| definition[entry].id.clone()).collect() });
    }
    Token {
        id: family.id(id),
        instance: family.id(token.instance),
        parent: token.parent.map(|parent| family.id(parent)),
        node: node.id.clone(),
        name: node.name.clone(),
        element: node.element.clone(),
        path: state.path(id),
        ended: token.wait == Some(Wait::Over),
        waits,
    }
}

/// The tasks, calls, jobs and subscriptions, by token.
fn waits(state: &State, models: &Models, view: &View) -> HashMap<LocalId, Vec<Waiting>> {
    let (family, tables) = (state.family(), state.tables());
    let node_id = |instance, node: NodeIx| models[&instance][node].id.clone();
    let mut waits: HashMap<_, Vec<_>> = HashMap::default();
    let mut add = |token, waiting| waits.entry(token).or_default().push(waiting);
    for (&id, task) in tables.tasks.iter() {
        add(task.token, Waiting::Task { task: family.id(id) });
    }
    for (&id, caller) in tables.instances.iter().filter_map(|(id, instance)| Some((id, instance.caller?))) {
        add(caller.token, Waiting::Called { instance: family.id(id) });
    }
    for (&id, job) in tables.jobs.iter() {
        add(job.token, for_job(family.id(id), job, node_id(job.instance, job.node), view));
    }
    for (&id, subscription) in tables.subscriptions.iter() {
        let node = node_id(subscription.instance, subscription.node);
        add(subscription.token, for_topic(family.id(id), subscription.topic.clone(), node));
    }
    waits
}

fn for_job(id: Id, job: &agendum_core::Job, node: Text, view: &View) -> Waiting {
    let due = job.due.into();
    match &job.work {
        _ if job.is_incident() => Waiting::Incident { job: id, node, error: view.job_error(job) },
        Work::Worker(topic) => Waiting::Worker { job: id, topic: topic.clone() },
        Work::Timer(_) | Work::Timeout { .. } | Work::Alarm(..) | Work::Deadline { .. } => {
            Waiting::Timer { job: id, node, due }
        }
        Work::Errand(errand) if matches!(**errand, Errand::Ring(_)) => Waiting::Timer { job: id, node, due },
        Work::Enter | Work::Seat | Work::Leave(_) | Work::Deliver(..) | Work::Errand(_) => {
            Waiting::Job { job: id, due }
        }
    }
}

fn for_topic(subscription: Id, topic: Topic, node: Text) -> Waiting {
    match topic {
        Topic::Message(name) => Waiting::Message { subscription, node, name },
        Topic::Signal(name) | Topic::InstanceSignal(name) => Waiting::Signal { subscription, node, name },
        Topic::Condition => Waiting::Condition { subscription, node },
    }
}
