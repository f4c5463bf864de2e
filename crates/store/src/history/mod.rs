//! The story of one family, read from its journal.

mod acts;
mod fold;
mod records;
mod runs;
mod timeline;
mod variables;
mod visits;

use std::collections::{BTreeSet, HashMap};

use agendum_core::{Entry, FamilyId, Id, LocalId};
use agendum_expr::Value;
use schemars::JsonSchema;
use serde::Serialize;

pub use records::*;
pub use timeline::*;

use crate::{Definitions, Instance, Reading, Result, Store, Task};

/// All that has happened in a family, as far as each instance's history level keeps it. Every list is oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct History {
    pub instances: Vec<Instance>,
    pub tasks: Vec<Task>,
    /// In the order in which they began.
    pub visits: Vec<Visit>,
    pub flows: Vec<FlowTaken>,
    /// The latest value of each, unless it was removed.
    pub variables: Vec<Variable>,
    pub variable_writes: Vec<VariableWrite>,
    pub forms: Vec<SubmittedForm>,
    /// Those that were not taken away again.
    pub links: Vec<IdentityLink>,
    pub comments: Vec<Comment>,
    /// The files that came with an act are in the timeline instead.
    pub attachments: Vec<Enclosed>,
    /// What people and rules did, with what came of it.
    pub timeline: Vec<TimelineEntry>,
}

impl History {
    /// Reads a family's history; `None` if it never started or has been erased.
    pub fn read(store: &dyn Store, family: FamilyId, definitions: &dyn Definitions) -> Result<Option<Self>> {
        let (readings, journal) = (store.readings(family)?, store.journal(family, 0)?);
        let fold = || Self::tell(family, &journal, &readings, definitions, &|id| store.large_value(family, id));
        (!journal.is_empty()).then(fold).transpose()
    }

    /// The visits of some instances, in their order. This reads the journal of each of their families.
    pub fn visits_of(store: &dyn Store, instances: &[Instance], definitions: &dyn Definitions) -> Result<Vec<Visit>> {
        let mut visits: HashMap<_, _> = instances.iter().map(|instance| (instance.id, Vec::new())).collect();
        for family in instances.iter().map(|instance| instance.id.family).collect::<BTreeSet<_>>() {
            let fold = |journal: Vec<Entry>| Self::fold(family, &journal, definitions, &|_| Ok(Value::Null));
            let Some(history) = crate::error::unless_damaged(store.journal(family, 0).and_then(fold))? else {
                continue;
            };
            for visit in history.visits {
                visits.entry(visit.instance).and_modify(|own| own.push(visit));
            }
        }
        Ok(instances.iter().filter_map(|instance| visits.remove(&instance.id)).flatten().collect())
    }

    /// Only what belongs to the instances that pass a test.
    pub fn of_instances(mut self, wanted: impl Fn(Id) -> bool) -> Self {
        self.instances.retain(|it| wanted(it.id));
        self.tasks.retain(|it| wanted(it.instance));
        self.visits.retain(|it| wanted(it.instance));
        self.flows.retain(|it| wanted(it.instance));
        self.variables.retain(|it| wanted(it.instance));
        self.variable_writes.retain(|it| wanted(it.instance));
        self.forms.retain(|it| wanted(it.instance));
        self.links.retain(|it| wanted(it.instance));
        self.comments.retain(|it| wanted(it.instance));
        self.attachments.retain(|it| wanted(it.instance));
        self.timeline.retain(|it| wanted(it.instance));
        self
    }

    /// The history that a journal, or the beginning of one, tells.
    pub fn fold(
        family: FamilyId,
        journal: &[Entry],
        definitions: &dyn Definitions,
        large_value: &dyn Fn(LocalId) -> Result<Value>,
    ) -> Result<Self> {
        Self::tell(family, journal, &[], definitions, large_value)
    }

    fn tell(
        family: FamilyId,
        journal: &[Entry],
        readings: &[Reading],
        definitions: &dyn Definitions,
        large_value: &dyn Fn(LocalId) -> Result<Value>,
    ) -> Result<Self> {
        let mut fold = fold::Fold::new(family, definitions, large_value);
        let mut readings = readings.iter().peekable();
        for (revision, entry) in (1..).zip(journal) {
            fold.entry(entry)?;
            while let Some(reading) = readings.next_if(|reading| reading.revision <= revision) {
                fold.note_reading(reading);
            }
        }
        fold.finish()
    }
}
