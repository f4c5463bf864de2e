//! The steps of a recorded scenario: actions, the time between them, and what is expected after each.

use agendum_core::{Entry, FamilyId, Moment, Work};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Map, Value as Json, json};

use super::actions::{self, Told};
use super::stand_ins::StandIns;
use super::written;
use crate::error::damaged;
use crate::{Engine, Event, LocalId, Result, State, Text};

pub(super) struct Script {
    pub began: Timestamp,
    pub steps: Vec<Json>,
    pub handlers: Json,
    pub needs_people: bool,
    pub caveats: Vec<String>,
}

struct Writer<'e> {
    engine: &'e Engine,
    state: State,
    /// Where the scenario's clock stands.
    clock: Moment,
    steps: Vec<Map<String, Json>>,
    stand_ins: StandIns,
    needs_people: bool,
    /// Whether no job was due after the last command, so that the scenario, which runs jobs at once, is in step.
    is_at_rest: bool,
}

impl Script {
    pub fn of(engine: &Engine, family: FamilyId, journal: &[Entry]) -> Result<Self> {
        let began = journal.first().map(|entry| entry.at).unwrap_or_default();
        let (state, (steps, stand_ins)) = (State::new(family), Default::default());
        let mut writer =
            Writer { engine, state, clock: began, steps, stand_ins, needs_people: false, is_at_rest: true };
        let mut caveats = Vec::new();
        for (revision, entry) in (1..).zip(journal) {
            match actions::tell(engine, &writer.state, entry)? {
                Told::Unknown(what) => {
                    caveats.push(format!(
                        "The scenario stops before revision {revision}, {what}, for which it has no step."
                    ));
                    break;
                }
                told => writer.add(entry, told)?,
            }
        }
        if writer.steps.is_empty() {
            return Err(crate::Refusal::Invalid(caveats.concat()).into());
        }
        let Writer { steps, stand_ins, needs_people, .. } = writer;
        let steps = steps.into_iter().map(Json::from).collect();
        Ok(Self { began: began.into(), steps, handlers: stand_ins.written(), needs_people, caveats })
    }
}

impl Writer<'_> {
    fn add(&mut self, entry: &Entry, told: Told) -> Result<()> {
        if matches!(told, Told::Aside) {
            return self.state.fold(entry).map_err(damaged);
        }
        self.advance_to(entry.at);
        let (inputs, path) = self.follow(entry)?;
        let was_at_rest = self.is_at_rest;
        self.is_at_rest = !self.has_due_job(entry.at);
        let mut expected = self.expectations()?;
        if let Told::Steps(mut steps) = told {
            if let Some(step) = steps.last_mut().filter(|_| !inputs.is_empty()) {
                // `set` has its variables as its value.
                let key = if step.contains_key("set") { "set" } else { "variables" };
                step.insert(key.into(), inputs.into());
            }
            self.steps.extend(steps);
            if was_at_rest && !path.is_empty() {
                expected.insert("path".into(), json!(path));
            }
        }
        if let Some(step) = self.steps.last_mut() {
            step.shift_remove("expect");
            step.extend(self.is_at_rest.then(|| ("expect".into(), expected.into())));
        }
        Ok(())
    }

    /// Less than a second is passed over, unless something falls due in it.
    fn advance_to(&mut self, time: Moment) {
        let falls_due = self.jobs().any(|due| self.clock < due && due <= time);
        let gap = time.0 - self.clock.0;
        let gap = if falls_due { gap } else { gap - gap % 1000 };
        if gap > 0 {
            self.clock = Moment(self.clock.0 + gap);
            self.steps.push(Map::from_iter([("advance".into(), json!(SignedDuration::from_millis(gap).to_string()))]));
        }
    }

    /// When the jobs that the engine runs by itself are due.
    fn jobs(&self) -> impl Iterator<Item = Moment> {
        let tables = self.state.tables();
        let is_active = |instance| tables.instances.get(instance).is_some_and(|instance| !instance.suspended);
        let jobs = tables.jobs.iter().map(|(_, job)| job).filter(move |job| is_active(&job.instance));
        jobs.filter(|job| !job.is_incident() && !matches!(job.work, Work::Worker(_))).map(|job| job.due)
    }

    fn has_due_job(&self, time: Moment) -> bool {
        self.jobs().any(|due| due <= time)
    }

    /// Applies an entry, and gives the variables that came from outside with it, and the nodes that it entered.
    fn follow(&mut self, entry: &Entry) -> Result<(Map<String, Json>, Vec<Text>)> {
        let (mut inputs, mut path, mut has_moved) = (Map::new(), Vec::new(), false);
        for (position, event) in entry.events.iter().enumerate() {
            self.stand_ins.note(self.engine, &self.state, event, &entry.events[position + 1..])?;
            match event {
                Event::VariableSet { owner, name, value } => {
                    let value = written(&self.engine.load(self.state.family(), value)?);
                    // A listener cannot be stood in for, so what it may have set comes with the command.
                    let may_be_listeners =
                        self.stand_ins.listeners_may_write() && self.state.tables().instances.contains(owner);
                    if !self.stand_ins.takes(name, &value) && (!has_moved || may_be_listeners) && name != "decisions" {
                        inputs.entry(name.as_str()).or_insert(value);
                    }
                }
                Event::Entered { token, .. } => {
                    let (model, node) = self.engine.place_of(&self.state, *token)?;
                    self.needs_people |= model[node].is_human();
                    path.extend((model[node].element != "start-state").then(|| model[node].id.clone()));
                    has_moved = true;
                }
                Event::Left { .. } | Event::TaskEnded { .. } | Event::RoundsBegan { .. } | Event::Opened { .. } => {
                    has_moved = true
                }
                _ => {}
            }
            self.state.apply(event).map_err(damaged)?;
        }
        self.stand_ins.end_command();
        self.state.commit();
        Ok((inputs, path))
    }

    fn expectations(&self) -> Result<Map<String, Json>> {
        let (tables, models) = (self.state.tables(), self.engine.models_of(&self.state)?);
        let tasks = tables.tasks.iter().map(|(_, task)| match (&models[&task.instance][task.node].id, task.seat) {
            (node, Some(_)) => json!({ "node": node, "assignee": task.assignee }),
            // A listener of the host may have chosen its assignee.
            (node, None) => json!({ "node": node }),
        });
        let incidents = tables.jobs.iter().map(|(_, job)| job).filter(|job| job.is_incident());
        let incidents: Vec<_> = incidents.map(|job| &models[&job.instance][job.node].id).collect();
        let mut expected = Map::from_iter([("tasks".into(), tasks.collect())]);
        expected.extend((!incidents.is_empty()).then(|| ("incidents".into(), json!(incidents))));
        let has_ended = tables.instances.get(&LocalId::ROOT).is_none_or(|root| root.conclusion.is_some());
        expected.insert("ended".into(), has_ended.into());
        Ok(expected)
    }
}
