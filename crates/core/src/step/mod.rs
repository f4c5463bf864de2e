//! One command at work on one family.

mod agenda;
mod at;
mod cancel;
mod code;
mod commands;
mod flows;
mod instance;
mod jobs;
mod lifecycle;
mod listeners;
mod raise;
mod triggers;
mod variables;

use std::collections::BTreeMap;

use agendum_expr::{Text, Value};
use agendum_model::NodeIx;
use agendum_model::time::Calendar;

pub(crate) use agenda::Op;
pub(crate) use at::At;
pub(crate) use cancel::Manner;
pub(crate) use code::to_text;
pub(crate) use flows::{Exit, Flows};
pub(crate) use jobs::ATTEMPTS;
pub(crate) use lifecycle::Then;

use crate::chart;
use crate::element::condition::VariableEvent;
use crate::{
    Cause, Command, Entry, Event, Execution, Host, Id, Instance, Kind, LocalId, Moment, Occasion, Purpose, Refusal,
    Result, State, Task, Token,
};
use agenda::Agenda;

/// Runs commands against a state, which it changes as it goes. After any error, roll the state back.
pub struct Step<'a> {
    pub(crate) state: &'a mut State,
    pub(crate) host: &'a dyn Host,
    pub(crate) occasion: Occasion,
    events: Vec<Event>,
    agenda: Agenda,
    transient: BTreeMap<(LocalId, Text), Value>,
    /// The large values that this command stored, and those that it loaded.
    large: BTreeMap<LocalId, Value>,
    first_new_id: LocalId,
    written_bytes: usize,
    /// Variable changes that conditional events have yet to hear of.
    pub(crate) unheard: Vec<VariableEvent>,
    resumed: Option<LocalId>,
    /// The token whose asynchronous job this command runs.
    pub(crate) job_token: Option<LocalId>,
    invocations: u32,
    /// What the last handler gave as its result.
    pub(crate) answer: Value,
    /// How deep listeners are in listeners.
    nesting: u32,
    pub(crate) steering: chart::Scratch,
    listening: bool,
}

/// What there is to commit.
#[derive(Debug)]
pub struct Effects {
    pub entry: Entry,
    /// Values to store apart.
    pub large: Vec<(LocalId, Value)>,
}

impl<'a> Step<'a> {
    pub fn new(state: &'a mut State, host: &'a dyn Host, occasion: Occasion) -> Self {
        Self {
            first_new_id: state.next_id(),
            state,
            host,
            occasion,
            events: Vec::with_capacity(48),
            agenda: Agenda::default(),
            transient: BTreeMap::new(),
            large: BTreeMap::new(),
            written_bytes: 0,
            unheard: Vec::new(),
            resumed: None,
            job_token: None,
            invocations: 0,
            answer: Value::Null,
            steering: chart::Scratch::default(),
            nesting: 0,
            listening: host.is_listening(),
        }
    }

    /// Runs a command until every token waits. Several in a row make one atomic command.
    pub fn run(&mut self, command: Command) -> Result<()> {
        self.resumed = self.resumed.or(command.target());
        self.attend_to_family()?;
        crate::approval::guard(self, &command)?;
        self.dispatch(command)?;
        self.drain()
    }

    pub fn state(&self) -> &State {
        self.state
    }

    /// What has happened so far.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The view that a handler would have from a task or a token.
    pub fn execution(&mut self, id: LocalId) -> Result<Execution<'_, 'a>> {
        let at = self.at_owner(id)?;
        Ok(Execution::new(self, at))
    }

    /// What there would be to commit now.
    pub fn so_far(&self) -> Effects {
        let (at, actor) = (self.now(), self.occasion.actor.clone());
        Effects {
            large: self.large.range(self.first_new_id..).map(|(id, value)| (*id, value.clone())).collect(),
            entry: Entry { at, events: self.events.clone(), actor, via: None },
        }
    }

    pub fn finish(mut self) -> Effects {
        Effects {
            large: self.large.split_off(&self.first_new_id).into_iter().collect(),
            entry: Entry { at: self.occasion.now.into(), events: self.events, actor: self.occasion.actor, via: None },
        }
    }

    /// Changes the state, and tells those who listen.
    pub(crate) fn emit(&mut self, event: Event) -> Result<()> {
        if self.listening {
            return self.emit_and_tell(event);
        }
        self.record(event)
    }

    pub(crate) fn fall_silent(&mut self) {
        self.listening = false;
    }

    fn record(&mut self, event: Event) -> Result<()> {
        self.state.apply(&event)?;
        self.events.push(event);
        Ok(())
    }

    /// Creates a token in `parent` that continues the trail of `after`.
    pub(crate) fn spawn(&mut self, parent: LocalId, node: NodeIx, purpose: Purpose, after: LocalId) -> Result<At<'a>> {
        let id = self.state.next_id();
        let trail = self.token(after)?.trail;
        self.emit(Event::TokenCreated { id, parent, node, purpose, trail })?;
        let (at, limit) = (self.at(id)?, self.occasion.limits.tokens);
        if self.state.tables().tokens.len() > limit as usize {
            return Err(at.fault(Cause::Limit(format!("the instance would have more than {limit} tokens"))));
        }
        Ok(at)
    }

    pub(crate) fn token(&self, id: LocalId) -> Result<Token> {
        self.state.tables().tokens.get(&id).copied().ok_or_else(|| self.not_found("token", id))
    }

    pub(crate) fn instance(&self, id: LocalId) -> Result<&Instance> {
        self.state.tables().instances.get(&id).ok_or_else(|| self.not_found("running instance", id))
    }

    pub(crate) fn task(&self, id: LocalId) -> Result<&Task> {
        self.state.tables().tasks.get(&id).ok_or_else(|| self.not_found("open task", id))
    }

    pub(crate) fn is_alive(&self, token: LocalId) -> bool {
        self.state.tables().tokens.contains(&token)
    }

    /// What belongs to a token now, so that the caller may change it while going through.
    pub(crate) fn owned(&self, token: LocalId, kind: Kind) -> Vec<LocalId> {
        self.state.owned(token, kind).collect()
    }

    pub(crate) fn has_children(&self, token: LocalId) -> bool {
        self.state.owned(token, Kind::Child).next().is_some()
    }

    pub fn now(&self) -> Moment {
        self.occasion.now.into()
    }

    pub(crate) fn calendar(&self, at: At<'_>) -> Calendar {
        Calendar { zone: self.occasion.zone.clone(), cron: at.rules().cron }
    }

    pub(crate) fn id(&self, local: LocalId) -> Id {
        self.state.family().id(local)
    }

    pub(crate) fn not_found(&self, what: &'static str, id: LocalId) -> crate::Error {
        self.state.not_found(what, id).into()
    }

    pub(crate) fn wrong_state(&self, id: LocalId, reason: &'static str) -> crate::Error {
        Refusal::WrongState { id: self.id(id), reason }.into()
    }
}
