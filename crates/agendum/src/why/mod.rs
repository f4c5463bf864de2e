//! Why an instance stands where it does, in plain words.

mod joins;
mod people;
mod readings;
mod reply;
mod waits;

use std::cell::RefCell;
use std::cmp::Reverse;

use agendum_analysis::{Fate, Feeders, Outlook, Standing, outlook};
use agendum_core::{LocalId, State, Wait};
use agendum_model::{Definition, NodeIx, Phrase, phrase};
use foldhash::HashMap;

pub use reply::*;

use crate::api::{Models, instance_of, tokens_in};
use crate::directory::Staff;
use crate::view::View;
use crate::{Engine, Id, Result, Token};

/// How many items of a list a sentence names.
const NAMED: usize = 8;

/// Diagnosis.
impl Engine {
    /// What each token of an instance waits for, and whether that can come. Like [`tokens`](Self::tokens), it covers
    /// the instances that called this one and those that they called. A token, a task or a job stands for its instance.
    pub fn why(&self, instance: Id) -> Result<Why> {
        self.admit_reader(instance)?;
        let state = match self.inspect(instance, |stage| Ok(stage.state().clone())) {
            Err(error) if error.code() == "not-found" => State::new(instance.family),
            state => state?,
        };
        let instance = match instance_of(&state, instance.local) {
            Ok(own) => instance.family.id(own),
            Err(_) => {
                self.task(instance).map(|task| task.instance).or_else(|_| self.instance(instance).map(|it| it.id))?
            }
        };
        let record = state.tables().instances.get(&instance.local);
        let (reasons, forecast) = Inquiry::new(self, &state)?.answer()?;
        let ended = record.is_none_or(|record| record.conclusion.is_some());
        Ok(Why { instance, ended, summary: summary(instance, ended, forecast, &reasons), forecast, reasons })
    }
}

fn summary(instance: Id, ended: bool, forecast: Forecast, reasons: &[Reason]) -> String {
    let needs_operator = reasons.iter().any(|reason| reason.chance == Chance::NeedsOperator);
    let verdict = match forecast {
        _ if ended => "has ended",
        Forecast::Stuck => "can never finish as it stands; move its tokens, or cancel it",
        _ if needs_operator => "needs an operator before it can finish",
        Forecast::MayStick => "can finish, but some of the ways ahead lead to where it cannot",
        Forecast::NotProven => "is waiting; whether it can finish is not proven",
        Forecast::Finishes => "is waiting, and can finish",
    };
    format!("Instance {instance} {verdict}.")
}

struct Inquiry<'a> {
    engine: &'a Engine,
    staff: Staff<'a>,
    view: View,
    state: &'a State,
    models: Models,
    /// By instance.
    outlooks: HashMap<LocalId, Outlook>,
    feeders: RefCell<HashMap<LocalId, Feeders>>,
    /// The tokens that have not ended, by the token that they are inside.
    children: HashMap<LocalId, Vec<LocalId>>,
    /// What has been found so far, by token.
    findings: HashMap<LocalId, Vec<Finding>>,
}

/// A reason, with the words by which others refer to it.
struct Finding {
    reason: Reason,
    /// Follows a node's name, such as `has no active approver`.
    predicate: Phrase,
    /// Whether it is the token's own work, and not an event that may cut that short.
    is_own: bool,
}

/// A token, with what it takes to speak of it.
#[derive(Clone, Copy)]
struct Here<'h> {
    id: LocalId,
    token: &'h agendum_core::Token,
    model: &'h Definition,
}

impl<'a> Inquiry<'a> {
    fn new(engine: &'a Engine, state: &'a State) -> Result<Self> {
        let models = engine.models_of(state)?;
        let mut children = HashMap::<_, Vec<_>>::default();
        for (&id, token) in state.tables().tokens.iter().filter(|(_, token)| token.wait != Some(Wait::Over)) {
            token.parent.into_iter().for_each(|parent| children.entry(parent).or_default().push(id));
        }
        let outlooks =
            Standing::by_instance(state).into_iter().map(|(id, tokens)| (id, outlook(&models[&id], &tokens)));
        let (staff, view, outlooks) = (engine.staff(), engine.view(state.family())?, outlooks.collect());
        Ok(Self {
            engine,
            staff,
            view,
            state,
            models,
            outlooks,
            children,
            feeders: RefCell::default(),
            findings: HashMap::default(),
        })
    }

    fn answer(mut self) -> Result<(Vec<Reason>, Forecast)> {
        let tokens = tokens_in(self.state, &self.models, &self.view);
        // A called instance is younger than its caller, and so is explained before it is asked for.
        let mut youngest_first: Vec<_> = tokens.iter().collect();
        youngest_first.sort_by_key(|token| Reverse((token.instance.local, token.id.local)));
        for of_one_instance in youngest_first.chunk_by(|a, b| a.instance == b.instance) {
            for token in of_one_instance {
                let findings = self.of_token(token)?;
                self.findings.insert(token.id.local, findings);
            }
            self.explain_joins(of_one_instance.iter().map(|token| token.id.local));
        }
        let findings = tokens.iter().filter_map(|token| self.findings.remove(&token.id.local)).flatten();
        let reasons: Vec<_> = findings.map(|finding| finding.reason).collect();
        let forecast = match self.outlooks.values().map(|outlook| outlook.fate).max().unwrap_or_default() {
            _ if reasons.iter().any(|reason| reason.kind == ReasonKind::Nothing) => Forecast::Stuck,
            Fate::Finishes => Forecast::Finishes,
            Fate::NotProven => Forecast::NotProven,
            Fate::MayStick => Forecast::MayStick,
            Fate::Stuck => Forecast::Stuck,
        };
        Ok((reasons, forecast))
    }

    fn of_token(&self, token: &Token) -> Result<Vec<Finding>> {
        let Some(here) = self.here(token.id.local) else { return Ok(Vec::new()) };
        let mut findings = Vec::new();
        if self.state.tables().instances.get(&here.id).is_some_and(|instance| instance.suspended) {
            let suspension = self.finding(
                here,
                ReasonKind::Suspended,
                phrase!("is-suspended", "is suspended, so nothing in it moves"),
            );
            findings.push(suspension.needing_operator("resume the instance"));
        }
        for wait in &token.waits {
            findings.extend(self.of_wait(here, wait)?);
        }
        let is_busy = token.ended || here.token.wait == Some(Wait::Join) || self.children.contains_key(&here.id);
        if findings.is_empty() && !is_busy && here.token.parent.is_some() {
            let stranded = self.finding(
                here,
                ReasonKind::Nothing,
                phrase!("stranded", "has no task, job or event left that could move it"),
            );
            findings.push(stranded.hopeless());
        }
        if self.outlooks.get(&here.token.instance).is_some_and(|outlook| outlook.traps.contains(&here.token.node)) {
            let trapped =
                self.finding(here, ReasonKind::NoWayOut, phrase!("no-way-out", "is where no flow leads on to an end"));
            findings.push(Finding { is_own: false, ..trapped.hopeless() });
        }
        Ok(findings)
    }

    fn here(&self, id: LocalId) -> Option<Here<'_>> {
        let token = self.state.tables().tokens.get(&id)?;
        Some(Here { id, token, model: self.models.get(&token.instance)? })
    }

    fn finding(&self, here: Here<'_>, kind: ReasonKind, predicate: Phrase) -> Finding {
        let (node, family) = (&here.model[here.token.node], self.state.family());
        let phrase = phrase!("stands", "{node} {predicate}", node = here.name_of(here.token.node), predicate);
        let reason = Reason {
            token: family.id(here.id),
            instance: family.id(here.token.instance),
            node: node.id.clone(),
            name: node.name.clone(),
            kind,
            chance: Chance::CanCome,
            text: format!("{}.", phrase.text),
            phrase,
            elements: Vec::from_iter(node.parent.map(|_| node.id.clone())),
            advice: None,
            id: None,
            subject: None,
            due: None,
            people: Vec::new(),
            error: None,
            readings: Vec::new(),
            arrived: Vec::new(),
            awaited: Vec::new(),
        };
        Finding { reason, predicate, is_own: true }
    }

    /// The finding that says most about why a token has not moved: its own best hope or, for one with others inside,
    /// the worst among theirs.
    fn main_finding(&self, token: LocalId) -> Option<&Finding> {
        let findings = || self.findings.get(&token).into_iter().flatten();
        let suspension = findings().find(|finding| finding.reason.kind == ReasonKind::Suspended);
        // An incident holds the token whatever else it has, and all seats of a step must usually answer.
        let own = findings().filter(|it| it.is_own).rev().max_by_key(|it| it.reason.chance);
        let inner = || {
            let children =
                self.children.get(&token).into_iter().flatten().filter_map(|&child| self.main_finding(child));
            children.rev().max_by_key(|it| (it.reason.chance, it.reason.kind != ReasonKind::Join))
        };
        suspension.or(own).or_else(inner).or_else(|| findings().next())
    }
}

impl Here<'_> {
    fn name_of(&self, node: NodeIx) -> Phrase {
        Phrase::quoted(self.model[node].label())
    }
}

impl Finding {
    fn with(mut self, change: impl FnOnce(&mut Reason)) -> Self {
        change(&mut self.reason);
        self
    }

    fn needing_operator(self, advice: impl ToString) -> Self {
        self.with(|reason| (reason.chance, reason.advice) = (Chance::NeedsOperator, Some(advice.to_string())))
    }

    fn hopeless(self) -> Self {
        self.needing_operator("move the token, or cancel the instance").with(|reason| reason.chance = Chance::Never)
    }
}
