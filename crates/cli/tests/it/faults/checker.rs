//! Holds the clients' logs against the database.

use std::collections::HashMap;

use agendum::core::Held;
use agendum::{Engine, Event, FamilyId, FeedEntry, Instance, InstanceQuery, JobQuery, LocalId, Phase, Position};

use super::cluster::{BRANCHES, Cluster, TICKS};
use super::diary::{self, Line, Place};

pub const LOST: &str = "was acknowledged, and is not there";

#[derive(Default)]
pub struct Findings {
    pub complaints: Vec<String>,
    /// How many acknowledged commands took more than one try.
    pub retried: usize,
    pub figures: String,
}

pub fn is_at_rest(engine: &Engine) -> bool {
    engine.instances(InstanceQuery::new().limit(1)).unwrap().is_empty()
        && engine.next_due().unwrap().is_none()
        && engine.undelivered_signals(1).unwrap().is_empty()
}

pub fn check(cluster: &Cluster) -> Findings {
    let (engine, lines, mut findings) = (cluster.engine(), diary::read_all(&cluster.desk), Findings::default());
    let feed = engine.feed(Position::default(), u32::MAX).unwrap();
    let instances = engine.instances(InstanceQuery::new().phase(Phase::Any)).unwrap().items;
    let signals = findings.commands(&lines, &feed);
    findings.instances(&engine, &instances, signals);
    findings.feed(&engine, &lines, &feed);
    let commands = lines.iter().filter(|line| matches!(line, Line::Acknowledged { .. })).count();
    let (retried, instances, commits) = (findings.retried, instances.len(), feed.len());
    findings.figures =
        format!("{commands} commands, {retried} of them retried; {instances} instances; {commits} commits");
    findings
}

impl Findings {
    fn complain(&mut self, complaint: String) {
        self.complaints.push(complaint);
    }

    /// Returns the number of acknowledged signals.
    fn commands(&mut self, lines: &[Line], feed: &[FeedEntry]) -> usize {
        let (mut effects, mut signals) = (HashMap::<_, Vec<_>>::new(), 0);
        for fed in feed {
            let instance = fed.family.id(LocalId::ROOT).to_string();
            fed.entry
                .events
                .iter()
                .filter_map(key_in)
                .for_each(|key| effects.entry(key).or_default().push(instance.clone()));
        }
        for line in lines {
            match line {
                Line::Acknowledged { key, instance, tries } => {
                    self.retried += usize::from(*tries > 1);
                    signals += usize::from(instance.is_empty());
                    match &effects.remove(key).unwrap_or_default()[..] {
                        [] => self.complain(format!("{key} {LOST}")),
                        [found] if found == instance || instance.is_empty() => {}
                        [found] => self.complain(format!("{key} was for {instance}, and took effect in {found}")),
                        found => self.complain(format!("{key} took effect {} times", found.len())),
                    }
                }
                // A worker that was too slow has lost its job to the other.
                Line::Refused { key, status: 404 | 409, .. } if key.starts_with("worker") => {}
                Line::Refused { key, status, reply } => self.complain(format!("{key} was refused: {status} {reply}")),
                Line::Anomaly(anomaly) => self.complain(anomaly.clone()),
                Line::Read(_) => {}
            }
        }
        effects.keys().for_each(|key| self.complain(format!("{key} took effect, and was never acknowledged")));
        signals
    }

    fn instances(&mut self, engine: &Engine, instances: &[Instance], signals: usize) {
        let of = |process: &'static str| instances.iter().filter(move |instance| instance.process == process);
        for instance in instances.iter().filter(|instance| instance.ended.is_none()) {
            self.complain(format!("instance {} has not ended", instance.id));
        }
        for order in of("order") {
            let visits = engine.history(order.id).map(|history| history.visits).unwrap_or_default();
            for node in BRANCHES.into_iter().chain(["tell"]) {
                let count = visits.iter().filter(|visit| visit.node == node && visit.ended.is_some()).count();
                if count != 1 {
                    self.complain(format!("order {} went through `{node}` {count} times", order.id));
                }
            }
        }
        let counts = [
            ("firings of the start timer", of("tick").count(), TICKS),
            ("instances that signals started", of("receipt").count(), of("order").count() + signals),
            ("jobs left", engine.jobs(JobQuery::new()).unwrap().len(), 0),
        ];
        for (what, found, wanted) in counts.into_iter().filter(|(_, found, wanted)| found != wanted) {
            self.complain(format!("there are {found} {what}, and not {wanted}"));
        }
    }

    fn feed(&mut self, engine: &Engine, lines: &[Line], feed: &[FeedEntry]) {
        let mut revisions = HashMap::<FamilyId, u64>::new();
        for FeedEntry { family, revision, .. } in feed {
            if revisions.insert(*family, *revision).unwrap_or(0) + 1 != *revision {
                self.complain(format!("the journal of {family:?} has a gap before revision {revision}"));
            }
        }
        let stored = match engine.events(Position::default()).unwrap().read(u32::MAX) {
            Ok(commits) => serde_json::from_value::<Vec<Place>>(serde_json::to_value(commits).unwrap()).unwrap(),
            Err(error) => return self.complain(format!("the feed cannot be read: {error}")),
        };
        let read: Vec<_> =
            lines.iter().filter_map(|line| if let Line::Read(it) = line { Some(it) } else { None }).collect();
        let mut pairs = (0..stored.len().max(read.len())).map(|index| (read.get(index).copied(), stored.get(index)));
        if let Some((read, stored)) = pairs.find(|(read, stored)| read != stored) {
            self.complain(format!("the reader got {read:?} where the feed has {stored:?}"));
        }
    }
}

fn key_in(event: &Event) -> Option<String> {
    match event {
        Event::VariableSet { name, value: Held::Here(key), .. } if name == "key" => Some(key.to_string()),
        Event::Commented { text, .. } => Some(text.to_string()),
        _ => None,
    }
}
