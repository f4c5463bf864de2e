//! How far an instance has got.

use std::collections::BTreeMap;

use super::{Drawing, Marks, Stage};
use crate::error::not_found;
use crate::figures::{Tally, Tracker};
use crate::{Definition, DefinitionId, Engine, Id, Refusal, Result};

impl Engine {
    /// Draws an instance: its live, failed and finished steps, and the flows that it took. With a `revision`, it is
    /// shown as it was after that many commands of its family.
    pub fn draw_instance(&self, instance: Id, revision: Option<u64>) -> Result<Drawing> {
        self.admit_reader(instance)?;
        let journal = self.runtime.store.journal(instance.family, 0)?;
        let (latest, revision) = (journal.len() as u64, revision.unwrap_or(journal.len() as u64));
        let (mut tracker, mut facts) = (Tracker::default(), Vec::new());
        for entry in journal.iter().take(revision as usize) {
            tracker.follow(entry, |fact| facts.push(fact));
        }
        facts.extend(tracker.standing());
        facts.retain(|fact| fact.instance == instance.local.0);
        let Some(current) = facts.last().map(|fact| fact.definition).filter(|_| revision <= latest) else {
            return Err(match revision == latest || latest == 0 {
                true => not_found("instance", instance),
                false => {
                    Refusal::Missing(format!("revision {revision} of instance {instance}; the latest is {latest}"))
                        .into()
                }
            });
        };

        // An instance that was migrated did some of its steps in other versions, which have them by the same ids.
        let mut tallies = BTreeMap::<_, Tally>::new();
        facts
            .iter()
            .for_each(|fact| tallies.entry((fact.definition == current, fact.definition)).or_default().add(fact.what));
        let mut marks = Marks::default();
        for ((_, definition), tally) in tallies {
            mark(&mut marks, &tally, &self.runtime.compiled(DefinitionId(definition))?.definition);
        }
        Ok(self.drawing_of(DefinitionId(current))?.marked(marks))
    }
}

fn mark(marks: &mut Marks, tally: &Tally, definition: &Definition) {
    for (index, node) in definition.indexed().skip(1) {
        let Some(counts) = tally.nodes.get(&index.0) else { continue };
        let mark = marks.nodes.entry(node.id.to_string()).or_default();
        mark.stage = Some(match counts {
            counts if counts.incidents > 0 => Stage::Failed,
            counts if counts.live > 0 => Stage::Live,
            counts if counts.completed > 0 => Stage::Finished,
            _ => Stage::Interrupted,
        });
        // The colour already says that there is one.
        (mark.live, mark.incidents) = (if counts.live > 1 { counts.live } else { 0 }, counts.incidents);
    }
    for flow in tally.flows.keys().filter_map(|&index| definition.flows.get(index as usize)) {
        let key = (definition[flow.source].id.to_string(), flow.id.to_string());
        marks.flows.entry(key).or_default().stage = Some(Stage::Finished);
    }
}
