//! Moves a state on, one wait at a time, until nothing more is known.

use std::collections::VecDeque;

use agendum_core::{Cause, Command, DefinitionId, Error, Event, Held, Host, LocalId, Occasion, Purpose, State, Step};
use agendum_expr::Text;
use agendum_model::{Definition, NodeIx, NodeKind, OperationKind};
use foldhash::{HashMap, HashSet};

use super::amend::{Amendment, lacking, unknown_people, unknown_way};
use super::host::Rehearsal;
use super::moves::Move;
use super::route::Route;
use super::{Prospect, RouteStep, Skip};
use crate::Result;
use crate::host::Liaison;
use crate::view::View;

/// How many answers, jobs and events a preview plays through.
const MAX_MOVES: usize = 20_000;

/// A node of some definition.
type Spot = (DefinitionId, NodeIx);

pub(super) struct Walk<'a> {
    host: Rehearsal<'a>,
    view: &'a View,
    state: State,
    occasion: Occasion,
    route: Route,
    /// The tasks, jobs, tokens and subscriptions that may be waiting, oldest first.
    waits: VecDeque<LocalId>,
    amendments: HashMap<Spot, (Amendment, Prospect)>,
    /// The variables that have had a value.
    known: HashSet<Text>,
    /// The visit that was moved on from each place, which is the same in every pass of a loop.
    passed: HashMap<Vec<(NodeIx, Option<u32>)>, Option<LocalId>>,
    /// The tokens from which the way is not known.
    stuck: HashSet<LocalId>,
}

impl<'a> Walk<'a> {
    pub fn new(liaison: &'a Liaison<'a>, state: State, occasion: Occasion, view: &'a View) -> Result<Self> {
        let tables = state.tables();
        let known = tables.variables.iter().filter(|(_, held)| has_value(held)).map(|((_, name), _)| name.clone());
        let mut waits = Vec::from_iter(tables.tokens.iter().map(|(&id, _)| id));
        waits.extend(tables.tasks.iter().map(|(&id, _)| id).chain(tables.jobs.iter().map(|(&id, _)| id)));
        waits.extend(tables.subscriptions.iter().map(|(&id, _)| id));
        waits.sort();
        let mut walk = Self {
            host: Rehearsal { liaison, amended: HashMap::default(), large: HashMap::default() },
            known: known.collect(),
            waits: waits.into(),
            route: Route::default(),
            amendments: HashMap::default(),
            passed: HashMap::default(),
            stuck: HashSet::default(),
            view,
            state,
            occasion,
        };
        for (&id, task) in walk.state.tables().tasks.iter() {
            let Some((definition, _)) = walk.spot(task.token) else { continue };
            walk.route.enter(task.visit, Host::definition(liaison, definition)?, task.node, Prospect::Open);
            walk.route.seat(id, task, &walk.state);
        }
        Ok(walk)
    }

    pub fn through(mut self, start: Option<Command>) -> Result<Vec<RouteStep>> {
        if let Some(start) = start {
            let actor = self.occasion.actor.clone();
            self.make(&Move { token: LocalId::ROOT, actor, commands: vec![start] })??;
        }
        let mut moves = 0;
        while let Some(wait) = self.waits.pop_front() {
            let Some(next) = Move::ending(wait, &self.state) else {
                if let Some(((definition, node), prospect)) = self.vacancy(wait) {
                    self.route.add(Host::definition(self.host.liaison, definition)?, node, prospect);
                }
                continue;
            };
            if self.stuck.contains(&next.token) {
                continue;
            }
            moves += 1;
            if moves > MAX_MOVES {
                return self.give_up(next.token, undetermined("the route is too long")).map(|()| self.route.finish());
            } else if self.is_repeated(next.token) {
                self.give_up(next.token, undetermined("the route comes back here"))?;
            } else if let Err(error) = self.make(&next)? {
                self.give_up(next.token, prospect_of(&error, self.view))?;
            }
        }
        Ok(self.route.finish())
    }

    /// Makes a move, amending the model until it goes through. The inner error is what no amendment helps against.
    fn make(&mut self, next: &Move) -> Result<Result<(), Error>> {
        if let Some(spot) = self.spot(next.token) {
            self.amend(spot, Amendment::Relax, Prospect::Ahead)?;
        }
        loop {
            let mut step =
                Step::new(&mut self.state, &self.host, Occasion { actor: next.actor.clone(), ..self.occasion.clone() });
            let outcome = next.commands.iter().try_for_each(|command| step.run(command.clone()));
            let effects = step.finish();
            self.state.roll_back();
            let doubt = self.doubt(&effects.entry.events, outcome.as_ref().err())?;
            self.state.roll_back();
            let Some((spot, amendment, prospect)) = doubt else {
                if outcome.is_ok() {
                    self.host.large.extend(effects.large);
                    self.keep(&effects.entry.events)?;
                }
                return Ok(outcome);
            };
            // The node that a token is leaving cannot be changed under it.
            if self.spot(next.token).is_some_and(|from| from == spot && self.is_inside(next.token)) {
                return self.give_up(next.token, prospect).map(Ok);
            }
            if !self.amend(spot, amendment, prospect.clone())? && !self.amend(spot, Amendment::Park, prospect)? {
                return Ok(outcome);
            }
        }
    }

    /// The first thing in a move that rests on what is not known. This applies the events.
    fn doubt(&mut self, events: &[Event], error: Option<&Error>) -> Result<Option<(Spot, Amendment, Prospect)>> {
        let (mut fresh, mut last) = (HashSet::default(), None);
        for event in events {
            if let Event::VariableSet { name, value, .. } = event {
                fresh.extend(has_value(value).then_some(name.as_str()));
            }
            self.state.apply(event).map_err(Error::from)?;
            let is_known = |name: &str| self.known.contains(name) || fresh.contains(name);
            let doubt = match *event {
                Event::Entered { token, .. } | Event::RoundsBegan { token, .. }
                    if let Some(spot) = self.spot(token) =>
                {
                    last = Some(spot);
                    let node = &self.host.definition(spot.0)?[spot.1];
                    let race =
                        matches!(node.kind, NodeKind::Race).then(|| undetermined("one of several events comes first"));
                    let people = unknown_people(node, is_known).map(|prospect| (spot, Amendment::Unstaff, prospect));
                    people.or(race.map(|prospect| (spot, Amendment::Park, prospect)))
                }
                Event::Moved { token, flow: Some(flow), .. } if let Some((definition, _)) = self.spot(token) => {
                    let model = self.host.definition(definition)?;
                    let source = model[flow].source;
                    unknown_way(model, source, is_known)
                        .map(|prospect| ((definition, source), Amendment::Park, prospect))
                }
                Event::JobChanged { job, .. } => {
                    self.vacancy(job).map(|(spot, prospect)| (spot, Amendment::Unstaff, prospect))
                }
                _ => None,
            };
            if doubt.is_some() {
                return Ok(doubt);
            }
        }
        let (Some(error @ Error::Fault(fault)), Some((definition, last))) = (error, last) else { return Ok(None) };
        let model = self.host.definition(definition)?;
        let node = fault.place.as_ref().and_then(|place| node_of(model, &place.element)).unwrap_or(last);
        let way = unknown_way(model, node, |name| self.known.contains(name) || fresh.contains(name));
        let amendment =
            if matches!(model[node].kind, NodeKind::User(_)) { Amendment::Unstaff } else { Amendment::Park };
        Ok(Some(((definition, node), amendment, way.unwrap_or_else(|| prospect_of(error, self.view)))))
    }

    /// Applies a move for good, and notes the steps that it came to.
    fn keep(&mut self, events: &[Event]) -> Result<()> {
        for event in events {
            self.state.apply(event).map_err(Error::from)?;
            match event {
                Event::Entered { token, visit } | Event::RoundsBegan { token, visit } => self.enter(*token, *visit)?,
                Event::VariableSet { name, value, .. } if has_value(value) => drop(self.known.insert(name.clone())),
                Event::TaskCreated { id, .. } | Event::JobCreated { id, .. } | Event::Subscribed { id, .. } => {
                    self.waits.push_back(*id);
                }
                Event::TaskChanged { task: id, .. } | Event::Waits { token: id, .. } => self.waits.push_back(*id),
                Event::Acted(act) if act.operation != OperationKind::Copy => {
                    if let Some((visit, rule)) = act.visit.zip(act.rule.clone()) {
                        self.route
                            .skip(visit, Skip { user: act.on_behalf_of.clone().or(act.people.first().cloned()), rule });
                    }
                }
                _ => {}
            }
        }
        self.state.commit();
        for event in events {
            if let Event::TaskCreated { id, .. } = event
                && let Some(task) = self.state.tables().tasks.get(id)
            {
                self.route.seat(*id, task, &self.state);
            }
        }
        Ok(())
    }

    fn enter(&mut self, token: LocalId, visit: LocalId) -> Result<()> {
        let Some(spot @ (definition, node)) = self.spot(token) else { return Ok(()) };
        let model = Host::definition(self.host.liaison, definition)?;
        let is_round = self.state.tables().tokens.get(&token).is_some_and(|it| matches!(it.purpose, Purpose::Round(_)));
        match self.amendments.get(&spot) {
            Some((amendment @ (Amendment::Unstaff | Amendment::Park), prospect)) => {
                self.stuck.extend((*amendment == Amendment::Park).then_some(token));
                self.route.enter(visit, model, node, prospect.clone());
            }
            _ if model[node].is_human() && !is_round => {
                self.route.enter(visit, model, node, Prospect::Skipped);
            }
            _ => {}
        }
        Ok(())
    }

    /// False if as much has been given up already.
    fn amend(&mut self, spot @ (definition, node): Spot, amendment: Amendment, prospect: Prospect) -> Result<bool> {
        if self.amendments.get(&spot).is_some_and(|(made, _)| *made >= amendment) {
            return Ok(false);
        }
        let original = Host::definition(self.host.liaison, definition)?;
        let model = self.host.amended.entry(definition).or_insert_with(|| original.clone());
        amendment.apply(&mut model.nodes[node.0 as usize]);
        self.amendments.insert(spot, (amendment, prospect));
        Ok(true)
    }

    fn give_up(&mut self, token: LocalId, prospect: Prospect) -> Result<()> {
        self.stuck.insert(token);
        if let Some((definition, node)) = self.spot(token) {
            self.route.add(Host::definition(self.host.liaison, definition)?, node, prospect);
        }
        Ok(())
    }

    fn is_repeated(&mut self, id: LocalId) -> bool {
        let tables = self.state.tables();
        let Some(token) = tables.tokens.get(&id).filter(|token| token.visit.is_some()) else { return false };
        let outward = std::iter::successors(Some(token), |token| {
            let caller = || Some(tables.instances.get(&token.instance)?.caller?.token);
            tables.tokens.get(&token.parent.or_else(caller)?)
        });
        let place =
            outward.map(|it| (it.node, if let Purpose::Round(round) = it.purpose { Some(round) } else { None }));
        *self.passed.entry(place.collect()).or_insert(token.visit) != token.visit
    }

    /// The human step that an incident holds up.
    fn vacancy(&self, job: LocalId) -> Option<(Spot, Prospect)> {
        let job = self
            .state
            .tables()
            .jobs
            .get(&job)
            .filter(|job| job.is_incident() && job.work == agendum_core::Work::Seat)?;
        Some((self.spot(job.token)?, Prospect::Nobody { reason: self.view.job_error(job).unwrap_or_default() }))
    }

    fn is_inside(&self, token: LocalId) -> bool {
        self.state.tables().tokens.get(&token).is_some_and(|token| token.visit.is_some())
    }

    fn spot(&self, token: LocalId) -> Option<Spot> {
        let tables = self.state.tables();
        let token = tables.tokens.get(&token)?;
        Some((tables.instances.get(&token.instance)?.definition, token.node))
    }
}

fn has_value(held: &Held) -> bool {
    !matches!(held, Held::Here(value) if value.is_null())
}

/// The node with this id, or the one that the flow with this id leaves.
fn node_of(model: &Definition, id: &str) -> Option<NodeIx> {
    model.find(id).or_else(|| model.flows.iter().find(|flow| flow.id == id).map(|flow| flow.source))
}

fn undetermined(reason: &str) -> Prospect {
    Prospect::Undetermined { reason: reason.into() }
}

/// A failure's text may quote values, which the viewer need not be allowed to see.
fn prospect_of(error: &Error, view: &View) -> Prospect {
    match error {
        Error::Fault(fault) => match &fault.cause {
            Cause::UnknownName { name, .. } => lacking(name),
            Cause::Model(reason) if view.shows_failures() => undetermined(reason),
            Cause::Model(_) => undetermined("it cannot be worked out ahead"),
            // The console reads the code and the cause out of these two.
            cause if view.shows_failures() => undetermined(&format!("it would fail with `{}`: {cause}", cause.code())),
            cause => undetermined(&format!("it would fail with `{}`", cause.code())),
        },
        other => undetermined(&other.to_string()),
    }
}
