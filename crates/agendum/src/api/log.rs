//! A family's journal as a nested log: each signal, transition and action holds what happened during it.

use std::collections::BTreeMap;
use std::sync::Arc;

use agendum_core::repair::{RepairKind, Repaired};
use agendum_core::{Entry, Event, Held, Id, LocalId, Mark, State, Stretch, TaskChange};
use agendum_expr::Time;
use agendum_expr::{Text, Value};
use agendum_model::chart::Body;
use agendum_model::{Definition, FlowIx};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::error::{damaged, not_found};
use crate::{Engine, Result};

/// One line of a log.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct LogEntry {
    /// When its command ran.
    #[schemars(with = "Time")]
    pub at: Timestamp,
    /// The token that it is about; for an instance as a whole, the instance.
    pub token: Id,
    /// That token's [path](crate::Token::path).
    pub path: Text,
    /// How many earlier entries the token has.
    pub index: u32,
    /// The place in the log of the signal, transition or action that it is part of.
    pub parent: Option<usize>,
    /// How many of those are around it.
    pub depth: usize,
    /// What happened.
    #[serde(flatten)]
    pub what: Logged,
}

/// What a log tells of. Nodes are given by their ids.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case", tag = "what")]
pub enum Logged {
    /// An instance began.
    InstanceCreated { process: Text },
    /// It ended.
    InstanceEnded,
    /// A token began.
    TokenCreated,
    /// It ended.
    TokenEnded,
    /// Holds all that the signal set off.
    Signal { transition: Option<Text> },
    /// Holds what happened between leaving one node and entering the next.
    Transition { name: Option<Text>, from: Text, to: Text },
    /// Holds what the action did. `name` is its own, or else its class or its kind.
    Action { name: Text, failure: Option<Text> },
    /// A token left a node.
    Node {
        node: Text,
        #[schemars(with = "Time")]
        entered: Timestamp,
    },
    /// A token started another process.
    Called { instance: Id },
    /// A task was created.
    TaskCreated { task: Id, name: Option<Text> },
    /// It got another actor.
    TaskAssigned { task: Id, old: Option<Text>, new: Option<Text> },
    /// It ended.
    TaskEnded { task: Id },
    /// A variable was created.
    VariableCreated { name: Text, value: Value },
    /// It was changed.
    VariableUpdated { name: Text, old: Value, new: Value },
    /// It was removed.
    VariableDeleted { name: Text },
    /// A comment was made.
    Message { text: Text },
    /// An operator stepped in. `from` and `to` are the nodes of a move, or the users of a reassignment.
    Repaired { action: RepairKind, by: Option<Text>, reason: Option<Text>, from: Vec<Text>, to: Vec<Text> },
}

impl Engine {
    /// The log of an instance, of those that called it and of those that they called, in order.
    pub fn log(&self, instance: Id) -> Result<Vec<LogEntry>> {
        let journal = Some(self.journal(instance)?).filter(|journal| !journal.is_empty());
        let state = State::new(instance.family);
        let mut log = Log { engine: self, state, entries: Vec::new(), open: Vec::new(), tokens: BTreeMap::new() };
        journal.ok_or_else(|| not_found("instance", instance))?.iter().try_for_each(|entry| log.read(entry))?;
        Ok(log.entries)
    }
}

struct Log<'e> {
    engine: &'e Engine,
    /// As it is before the event at hand.
    state: State,
    entries: Vec<LogEntry>,
    /// The places of the entries that adopt new ones, outermost first.
    open: Vec<usize>,
    tokens: BTreeMap<LocalId, Tally>,
}

#[derive(Default)]
struct Tally {
    entries: u32,
    entered: Timestamp,
    has_ended: bool,
}

impl Log<'_> {
    fn read(&mut self, entry: &Entry) -> Result<()> {
        self.open.clear();
        for (event, at, _) in entry.dated() {
            if let Some((token, what)) = self.describe(event, entry)? {
                self.add(token, what, at.into());
            }
            self.state.apply(event).map_err(damaged)?;
            self.follow(event);
        }
        self.state.commit();
        Ok(())
    }

    fn add(&mut self, token: LocalId, what: Logged, at: Timestamp) {
        let tally = self.tokens.entry(token).or_default();
        let is_end = matches!(what, Logged::TokenEnded | Logged::InstanceEnded);
        // What has ended is cleared away later, which is no second end.
        if is_end && std::mem::replace(&mut tally.has_ended, true) {
            return;
        }
        let (path, parent, depth) = (self.state.path(token), self.open.last().copied(), self.open.len());
        self.entries.push(LogEntry {
            at,
            token: self.state.family().id(token),
            path,
            index: tally.entries,
            parent,
            depth,
            what,
        });
        tally.entries += 1;
    }

    /// Keeps the nesting, and names a new token once it has its name.
    fn follow(&mut self, event: &Event) {
        match event {
            Event::Opened { .. } => self.open.push(self.entries.len() - 1),
            Event::Closed { depth, failure } => {
                let closed = self.open.get(*depth as usize).map(|&place| &mut self.entries[place].what);
                if let Some(Logged::Action { failure: noted, .. }) = closed {
                    noted.clone_from(failure);
                }
                self.open.truncate(*depth as usize);
            }
            Event::Marked { owner, mark: Mark::Name, .. } => {
                let created = self.entries.iter_mut().rfind(|entry| entry.token.local == *owner);
                created.into_iter().for_each(|entry| entry.path = self.state.path(*owner));
            }
            _ => {}
        }
    }

    /// The token that an event is about, and what the log says of it.
    fn describe(&mut self, event: &Event, entry: &Entry) -> Result<Option<(LocalId, Logged)>> {
        let now = Timestamp::from(entry.at);
        let (tables, family) = (self.state.tables(), self.state.family());
        let token_of = |owner: &LocalId| tables.tasks.get(owner).map_or(*owner, |task| task.token);
        let ended =
            |id: &LocalId| if tables.instances.contains(id) { Logged::InstanceEnded } else { Logged::TokenEnded };
        Ok(Some(match event {
            Event::InstanceStarted { id, instance } => {
                let process = self.engine.runtime.compiled(instance.definition)?.definition.key().clone();
                if let Some(caller) = instance.caller {
                    self.add(caller.token, Logged::Called { instance: family.id(*id) }, now);
                }
                (*id, Logged::InstanceCreated { process })
            }
            Event::TokenCreated { id, .. } => (*id, Logged::TokenCreated),
            Event::Waits { token, wait: Some(agendum_core::Wait::Over) }
            | Event::TokenEnded { token, .. }
            | Event::InstanceEnded { instance: token, .. } => (*token, ended(token)),
            Event::Opened { token, stretch } => (*token, opened(&*self.model(*token)?, stretch)),
            Event::Entered { token, .. } => {
                self.tokens.entry(*token).or_default().entered = now;
                return Ok(None);
            }
            Event::Left { token } => (*token, self.visit(*token)?),
            Event::TaskCreated { id, task } => {
                (task.token, Logged::TaskCreated { task: family.id(*id), name: task.name.clone() })
            }
            Event::TaskChanged { task, change: TaskChange::Assignee(new) } => {
                let old = tables.tasks.get(task).and_then(|task| task.assignee.clone());
                (token_of(task), Logged::TaskAssigned { task: family.id(*task), old, new: new.clone() })
            }
            Event::TaskEnded { task, .. } => (token_of(task), Logged::TaskEnded { task: family.id(*task) }),
            Event::VariableSet { owner, name, value } => (token_of(owner), self.write(*owner, name, value)?),
            Event::VariableRemoved { owner, name } => (token_of(owner), Logged::VariableDeleted { name: name.clone() }),
            Event::Repaired(repair) => {
                let Repaired { kind: action, instance, reason, from, to, .. } = (**repair).clone();
                (instance, Logged::Repaired { action, by: entry.actor.clone(), reason, from, to })
            }
            Event::Commented { on, text, .. } => (token_of(on), Logged::Message { text: text.clone() }),
            _ => return Ok(None),
        }))
    }

    fn token(&self, id: LocalId) -> Result<&agendum_core::Token> {
        self.state.tables().tokens.get(&id).ok_or_else(|| damaged("the journal speaks of a token that is not there"))
    }

    fn model(&self, token: LocalId) -> Result<Arc<Definition>> {
        let instance = self.state.tables().instances.get(&self.token(token)?.instance);
        let definition = instance.map(|instance| instance.definition).unwrap_or_default();
        Ok(self.engine.runtime.compiled(definition)?.definition.clone())
    }

    fn visit(&self, token: LocalId) -> Result<Logged> {
        let node = self.model(token)?[self.token(token)?.node].id.clone();
        Ok(Logged::Node { node, entered: self.tokens.get(&token).map(|tally| tally.entered).unwrap_or_default() })
    }

    fn write(&self, owner: LocalId, name: &Text, held: &Held) -> Result<Logged> {
        let load = |held| self.engine.load(self.state.family(), held);
        Ok(match self.state.tables().variables.get(&(owner, name.clone())) {
            Some(old) => Logged::VariableUpdated { name: name.clone(), old: load(old)?, new: load(held)? },
            None => Logged::VariableCreated { name: name.clone(), value: load(held)? },
        })
    }
}

fn opened(model: &Definition, stretch: &Stretch) -> Logged {
    let name = |flow: FlowIx| model[flow].name.clone();
    match stretch {
        &Stretch::Signal(flow) => Logged::Signal { transition: name(flow) },
        &Stretch::Transition(flow) => {
            let [from, to] = [model[flow].source, model[flow].target].map(|node| model[node].id.clone());
            Logged::Transition { name: name(flow), from, to }
        }
        Stretch::Handler(name) => Logged::Action { name: name.clone(), failure: None },
        Stretch::Routine(mention) => Logged::Action { name: action_name(model, *mention), failure: None },
    }
}

fn action_name(model: &Definition, mention: agendum_model::chart::Mention) -> Text {
    let Some(routine) = model.chart().and_then(|chart| chart.routines.get(&mention)) else { return "action".into() };
    routine.name.clone().unwrap_or_else(|| match &routine.body {
        Body::Handler(handler) => handler.name.clone(),
        Body::Expression(expression) => expression.source().into(),
        Body::Shared(shared) => action_name(model, *shared),
        Body::Script(_) => "script".into(),
        Body::SetTimer(_) => "create-timer".into(),
        Body::CancelTimers(_) => "cancel-timer".into(),
        Body::Mail(_) => "mail".into(),
        Body::Nothing => "action".into(),
    })
}
