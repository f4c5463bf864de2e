//! An instance in brief, as a start leaves it.

use agendum_core::{Held, LocalId};
use jiff::Timestamp;

use super::unless_gone;
use crate::runtime::Stage;
use crate::{DefinitionId, Ending, Engine, Event, Id, Instance, Progress, Result, Start, Text, Variables};

/// What an instance is, and its own variables.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are those of an `Instance`")]
pub struct Outline {
    pub id: Id,
    pub definition: DefinitionId,
    pub process: Text,
    pub name: Option<Text>,
    pub business_key: Option<Text>,
    pub tenant: Option<Text>,
    pub parent: Option<Id>,
    pub starter: Option<Text>,
    pub started: Timestamp,
    pub suspended: bool,
    pub ending: Option<Ending>,
    pub variables: Variables,
}

impl Engine {
    /// Like [`start`](Self::start), and shows the instance as that command left it, though it may have ended.
    ///
    /// A repeat under a request key shows it as it is now, or not at all if it has ended and left no history.
    pub fn start_and_show(&self, start: impl Into<Start>) -> Result<(Progress, Option<Outline>)> {
        let mut fresh = None;
        let progress = self.start_then(start.into(), |stage| Outline::of_root(stage).map(|it| fresh = Some(it)))?;
        match fresh.filter(|outline| outline.id == progress.instance) {
            Some(outline) => Ok((progress, Some(outline))),
            None => Ok((progress, unless_gone(self.stored_outline(progress.instance))?)),
        }
    }

    fn stored_outline(&self, id: Id) -> Result<Outline> {
        let (instance, journal) = (self.instance(id)?, self.journal(id)?);
        let held = last_values(id.local, journal.iter().flat_map(|entry| &entry.events));
        let variables = held.into_iter().map(|(name, held)| Ok((name, self.load(id.family, &held)?)));
        Ok(Outline::of(&instance, variables.collect::<Result<_>>()?))
    }
}

impl Outline {
    /// That of an instance which a query has found.
    pub fn of(instance: &Instance, variables: Variables) -> Self {
        Self {
            id: instance.id,
            definition: instance.definition,
            process: instance.process.clone(),
            name: instance.name.clone(),
            business_key: instance.business_key.clone(),
            tenant: instance.tenant.clone(),
            parent: instance.parent,
            starter: instance.starter.clone(),
            started: instance.started,
            suspended: instance.suspended,
            ending: instance.ending.clone(),
            variables,
        }
    }

    /// The step must be the one that started the family.
    fn of_root(stage: &mut Stage) -> Result<Self> {
        let held = last_values(LocalId::ROOT, stage.events().iter());
        let variables = held.into_iter().map(|(name, held)| Ok((name, stage.load(held)?))).collect::<Result<_>>()?;
        let (last, compiled) = stage.last_of_instance(LocalId::ROOT)?;
        Ok(Self {
            id: stage.state().family().id(LocalId::ROOT),
            definition: last.definition,
            process: compiled.definition.key().into(),
            name: last.name.clone(),
            business_key: last.business_key.clone(),
            tenant: last.tenant.clone(),
            parent: None,
            starter: last.starter.clone(),
            started: last.started.into(),
            suspended: last.suspended,
            ending: stage.events().iter().rev().find_map(ending_of_root),
            variables,
        })
    }
}

fn ending_of_root(event: &Event) -> Option<Ending> {
    match event {
        Event::InstanceEnded { instance: LocalId::ROOT, ending, .. } => Some(ending.clone()),
        Event::Concluded { instance: LocalId::ROOT, .. } => Some(Ending::Completed),
        _ => None,
    }
}

/// The variables that these events leave an instance with. Its end does not count as removing them.
fn last_values<'e>(instance: LocalId, events: impl Iterator<Item = &'e Event>) -> Vec<(Text, Held)> {
    let mut values = std::collections::BTreeMap::new();
    for event in events {
        match event {
            Event::VariableSet { owner, name, value } if *owner == instance => _ = values.insert(name, value),
            Event::VariableRemoved { owner, name } if *owner == instance => _ = values.remove(name),
            _ => {}
        }
    }
    values.into_iter().map(|(name, held)| (name.clone(), held.clone())).collect()
}
