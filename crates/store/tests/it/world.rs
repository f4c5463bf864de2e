//! Plays the engine's part: makes up events and commits them.

use std::sync::Arc;

use agendum_core as core;
use agendum_core::{
    DefinitionId, Ending, Entry, Event, Held, Id, Link, LocalId, Moment, Party, Purpose, Role, Topic, Work,
};
use agendum_expr::Value;
use agendum_formats::{Options, Resource};
use agendum_model::{Definition, HistoryLevel, NodeIx};
use agendum_store::*;

pub const ROOT: LocalId = LocalId::ROOT;
pub const TOKEN: LocalId = LocalId(1);
const LEAVE: &[u8] = include_bytes!("leave.bpmn");

pub struct World {
    pub store: Arc<dyn Store>,
    pub now: Moment,
    pub level: HistoryLevel,
    pub lease: Option<Lease>,
    /// What new instances run.
    pub deployed: ProcessDefinition,
    model: Definition,
}

impl Definitions for World {
    /// Every definition is the same model under its own key.
    fn definition(&self, id: DefinitionId) -> Option<Arc<Definition>> {
        let mut model = self.model.clone();
        model.nodes[0].id = self.store.source(id).unwrap()?.definition.key;
        Some(model.into())
    }

    fn version(&self, id: DefinitionId) -> Option<u32> {
        Some(self.store.source(id).unwrap()?.definition.version)
    }

    fn history_level(&self) -> HistoryLevel {
        self.level
    }
}

/// A deployment of one process with these triggers, each on a start event of its own.
pub fn deployment(key: &str, triggers: impl IntoIterator<Item = StartTrigger>) -> NewDeployment {
    let triggers = (1..).map(NodeIx).zip(triggers).collect();
    NewDeployment {
        name: Some(key.into()),
        resources: vec![("leave.bpmn".into(), LEAVE.into())],
        definitions: vec![NewDefinition {
            key: key.into(),
            resource: "leave.bpmn".into(),
            triggers,
            ..Default::default()
        }],
        ..Default::default()
    }
}

impl World {
    pub fn new(store: Arc<dyn Store>) -> Self {
        let model =
            agendum_formats::read(&Resource::new("leave.bpmn", LEAVE), &Options::default()).definitions.remove(0);
        let deployed = store.deploy(&deployment("leave", [])).unwrap().definitions.remove(0);
        Self { store, now: Moment(1000), level: HistoryLevel::Audit, lease: None, deployed, model }
    }

    pub fn deploy(&self, deployment: &NewDeployment) -> ProcessDefinition {
        self.store.deploy(deployment).unwrap().definitions.remove(0)
    }

    pub fn node(&self, id: &str) -> NodeIx {
        self.model.find(id).unwrap()
    }

    pub fn unstarted(&self) -> Family {
        Family::new(self.store.reserve_families(1).unwrap())
    }

    /// Applies the events to the family as if the write were sure to succeed.
    pub fn write(&self, family: &mut Family, events: impl IntoIterator<Item = Event>) -> Write {
        self.write_with(family, events, &[])
    }

    pub fn write_with(
        &self,
        family: &mut Family,
        events: impl IntoIterator<Item = Event>,
        large_values: &[(LocalId, Value)],
    ) -> Write {
        let entry = Entry { at: self.now, events: events.into_iter().collect(), actor: Some("mei".into()), via: None };
        entry.events.iter().for_each(|event| family.state.apply(event).unwrap());
        let (state, head, lease) = (&family.state, family.head, self.lease);
        let write = Write::of(Changes { state, head, entry: &entry, large_values, definitions: self, lease }).unwrap();
        family.state.commit();
        family.head = write.head();
        write
    }

    pub fn commit(&self, write: Write) -> Result<Receipt> {
        self.store.commit(&[write]).remove(0)
    }

    pub fn run(&self, family: &mut Family, events: impl IntoIterator<Item = Event>) -> Receipt {
        self.commit(self.write(family, events)).unwrap()
    }

    /// Starts a family whose one token stands at `review`, and applies more events in the same command.
    pub fn start(&self, more: impl IntoIterator<Item = Event>) -> Family {
        let mut family = self.unstarted();
        self.run(&mut family, self.beginning().into_iter().chain(more));
        family
    }

    pub fn beginning(&self) -> [Event; 2] {
        let node = self.node("review");
        [
            self.started(ROOT, None),
            Event::TokenCreated { id: TOKEN, parent: ROOT, node, purpose: Purpose::Flow, trail: None },
        ]
    }

    pub fn started(&self, id: LocalId, caller: Option<core::Caller>) -> Event {
        let instance = core::Instance {
            material_change: None,
            is_irreversible: false,
            former_caller: None,
            conclusion: None,
            definition: self.deployed.id,
            started: self.now,
            start_node: self.node("asked"),
            suspended: false,
            starter: Some("mei".into()),
            business_key: None,
            name: None,
            tenant: self.deployed.tenant.clone(),
            caller,
            serial: None,
            department: None,
            verdict: None,
            urged: None,
        };
        Event::InstanceStarted { id, instance: instance.into() }
    }

    pub fn end(&self) -> [Event; 2] {
        [
            Event::TokenEnded { token: TOKEN, ending: Ending::Completed, into: None },
            Event::InstanceEnded { instance: ROOT, ending: Ending::Completed, node: Some(self.node("done")) },
        ]
    }

    pub fn task(&self, id: u32, assignee: Option<&str>) -> Event {
        let (node, assignee) = (self.node("review"), assignee.map(Into::into));
        let task = core::Task { token: TOKEN, node, created: self.now, priority: 50, assignee, ..Default::default() };
        Event::TaskCreated { id: LocalId(id), task: task.into() }
    }

    pub fn job(&self, id: u32, work: Work, due: i64) -> Event {
        let job = core::Job {
            cause: None,
            instance: ROOT,
            token: TOKEN,
            node: self.node("review"),
            work,
            due: Moment(due),
            priority: id.into(),
            attempts_left: 3,
            failures: 0,
            error: None,
            holder: None,
            account: None,
            details: None,
            has_own_attempts: false,
        };
        Event::JobCreated { id: LocalId(id), job: job.into() }
    }

    pub fn subscription(&self, id: u32, topic: Topic) -> Event {
        let subscription = core::Subscription { instance: ROOT, token: TOKEN, node: self.node("review"), topic };
        Event::Subscribed { id: LocalId(id), subscription: subscription.into() }
    }

    pub fn instances(&self, query: InstanceQuery) -> Vec<Id> {
        self.store.instances(&query).unwrap().iter().map(|instance| instance.id).collect()
    }

    pub fn tasks(&self, query: TaskQuery) -> Vec<Id> {
        self.store.tasks(&query).unwrap().iter().map(|task| task.id).collect()
    }

    pub fn history(&self, family: &Family) -> Option<History> {
        History::read(&*self.store, family.state.family(), self).unwrap()
    }
}

pub fn id(family: &Family, local: u32) -> Id {
    family.state.family().id(LocalId(local))
}

pub fn set(owner: u32, name: &str, value: impl Into<Value>) -> Event {
    Event::VariableSet { owner: LocalId(owner), name: name.into(), value: Held::Here(value.into()) }
}

pub fn completed(task: u32) -> Event {
    Event::TaskEnded { task: LocalId(task), ending: Ending::Completed, by: Some("mei".into()), verdict: None }
}

pub fn offered(task: u32, party: Party) -> Event {
    Event::Linked { owner: LocalId(task), link: Link { role: Role::Candidate, party } }
}

pub fn rejection<T: std::fmt::Debug>(outcome: Result<T>) -> Rejection {
    match outcome {
        Err(Error::Rejected(rejection)) => rejection,
        other => panic!("expected a rejection, got {other:?}"),
    }
}
