//! Follows the tokens and jobs of one family through its events. It holds no data of the users, so it can be stored.

use std::collections::BTreeMap;

use agendum_core::{Ending, Entry, Event, JobChange, LocalId, Purpose, Wait};
use agendum_model::NodeIx;
use serde::{Deserialize, Serialize};

/// All by local id.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tracker {
    instances: BTreeMap<u32, Run>,
    tokens: BTreeMap<u32, Stay>,
    jobs: BTreeMap<u32, Work>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Run {
    definition: i64,
    /// It has ended, and is kept for the work that it left open.
    is_over: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Stay {
    instance: u32,
    node: u32,
    /// When its visit began, in milliseconds.
    entered: Option<i64>,
    /// It has ended, or its rounds or branches stand for it.
    is_idle: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Work {
    instance: u32,
    node: u32,
    is_incident: bool,
}

/// Something that an instance did, or where it stands.
#[derive(Clone, Copy)]
pub(crate) struct Fact {
    pub instance: u32,
    /// The definition that the indexes refer to.
    pub definition: i64,
    pub what: What,
}

#[derive(Clone, Copy)]
pub(crate) enum What {
    Entered { node: u32 },
    Left { node: u32, milliseconds: u64, is_complete: bool },
    Took { flow: u32 },
    Runs,
    Token { node: u32 },
    Incident { node: u32 },
}

impl Tracker {
    pub fn is_empty(&self) -> bool {
        self.instances.is_empty()
    }

    /// Tells `note` what happened in a command.
    pub fn follow(&mut self, entry: &Entry, mut note: impl FnMut(Fact)) {
        for (event, at, _) in entry.dated() {
            self.apply(event, at.0, &mut note);
        }
    }

    /// What is so now.
    pub fn standing(&self) -> impl Iterator<Item = Fact> {
        let runs = self.instances.iter().filter(|(_, run)| !run.is_over).map(|(&instance, _)| (instance, What::Runs));
        let stays = self.tokens.values().filter(|stay| !stay.is_idle && stay.node != NodeIx::PROCESS.0);
        let tokens = stays.map(|stay| (stay.instance, What::Token { node: stay.node }));
        let failed = self.jobs.values().filter(|work| work.is_incident);
        let incidents = failed.map(|work| (work.instance, What::Incident { node: work.node }));
        runs.chain(tokens).chain(incidents).filter_map(|(instance, what)| self.fact(instance, what))
    }

    /// An event about something unknown is passed over: the family may have been erased while the feed was read.
    fn apply(&mut self, event: &Event, now: i64, note: &mut impl FnMut(Fact)) -> Option<()> {
        match *event {
            Event::InstanceStarted { id, ref instance } => {
                self.instances.insert(id.0, Run { definition: instance.definition.0, is_over: false });
                self.tokens.insert(id.0, Stay { instance: id.0, ..Stay::default() });
            }
            Event::Concluded { instance, .. } => self.instances.get_mut(&instance.0)?.is_over = true,
            Event::InstanceEnded { instance, ref ending, .. } => {
                self.end_visit(instance, ending, now, note);
                self.tokens.remove(&instance.0);
                self.instances.remove(&instance.0);
            }
            Event::TokenCreated { id, parent, node, purpose, .. } => {
                let above = self.tokens.get_mut(&parent.0)?;
                let instance = above.instance;
                // In a chart, a token stays at a fork while its children go on from there.
                if above.node == node.0 && purpose == Purpose::Flow {
                    above.is_idle = true;
                    self.end_visit(parent, &Ending::Completed, now, note);
                }
                self.tokens.insert(id.0, Stay { instance, node: node.0, ..Stay::default() });
            }
            Event::Moved { token, to, flow } => {
                self.end_visit(token, &Ending::Interrupted, now, note);
                let stay = self.tokens.get_mut(&token.0)?;
                (stay.node, stay.is_idle) = (to.0, false);
                let instance = stay.instance;
                note(self.fact(instance, What::Took { flow: flow?.0 })?);
            }
            Event::Entered { token, .. } => {
                let stay = self.tokens.get_mut(&token.0)?;
                stay.entered = Some(now);
                let Stay { instance, node, .. } = *stay;
                note(self.fact(instance, What::Entered { node })?);
            }
            Event::RoundsBegan { token, .. } => self.tokens.get_mut(&token.0)?.is_idle = true,
            Event::Waits { token, wait } => {
                self.tokens.get_mut(&token.0)?.is_idle = matches!(wait, Some(Wait::Rounds | Wait::Over));
            }
            Event::Left { token } | Event::Lifted { token, .. } => {
                let ending = if let Event::Lifted { ending, .. } = event { ending } else { &Ending::Completed };
                self.end_visit(token, ending, now, note);
                self.tokens.get_mut(&token.0)?.is_idle = false;
            }
            Event::Migrated(ref migrated) => {
                self.instances.get_mut(&migrated.instance.0)?.definition = migrated.to.0;
                for (id, node) in &migrated.nodes {
                    self.tokens.entry(id.0).and_modify(|stay| stay.node = node.0);
                    self.jobs.entry(id.0).and_modify(|work| work.node = node.0);
                }
            }
            Event::TokenEnded { token, ref ending, .. } => {
                self.end_visit(token, ending, now, note);
                self.tokens.remove(&token.0);
            }
            Event::JobCreated { id, ref job } => {
                self.jobs
                    .insert(id.0, Work { instance: job.instance.0, node: job.node.0, is_incident: job.is_incident() });
            }
            Event::JobChanged { job, ref change } => {
                self.jobs.get_mut(&job.0)?.is_incident = attempts_left(change)? == 0
            }
            Event::JobEnded { job, .. } => _ = self.jobs.remove(&job.0),
            _ => {}
        }
        Some(())
    }

    fn end_visit(&mut self, token: LocalId, ending: &Ending, now: i64, note: &mut impl FnMut(Fact)) -> Option<()> {
        let stay = self.tokens.get_mut(&token.0)?;
        let milliseconds = (now - stay.entered.take()?).try_into().unwrap_or(0);
        let Stay { instance, node, .. } = *stay;
        note(self.fact(instance, What::Left { node, milliseconds, is_complete: *ending == Ending::Completed })?);
        Some(())
    }

    fn fact(&self, instance: u32, what: What) -> Option<Fact> {
        Some(Fact { instance, definition: self.instances.get(&instance)?.definition, what })
    }
}

fn attempts_left(change: &JobChange) -> Option<u32> {
    match *change {
        JobChange::Failed { attempts_left, .. } | JobChange::Rescheduled { attempts_left, .. } => Some(attempts_left),
        JobChange::Attempts(attempts) => Some(attempts),
        _ => None,
    }
}
