//! Taking over the deployments and instances of another engine, and finding them by the ids that they had there.
//!
//! The crate `agendum-import` does this for the databases of Activiti, Flowable and Camunda 7.

use std::sync::Arc;
use std::time::{Duration, Instant};

use agendum_model::time::{Calendar, TimerKind};
use agendum_model::{Definition, Trigger};
use agendum_store::{FamilyId, NewDefinition, StartTrigger};
use jiff::Timestamp;

pub use agendum_core::adoption::*;
pub use agendum_store::{FormerKind, Successor};

use crate::catalogue::armed;
use crate::host::Outside;
use crate::runtime::{Runtime, Stage, Target};
use crate::{Availability, DefinitionId, Deployed, Engine, Files, Id, LocalId, Operation, Party, Result, Right, Text};

/// How long an engine goes on believing that nothing has been imported by another process.
const DOUBT_AFTER: Duration = Duration::from_secs(1);

/// What another engine knew of a deployment, beyond its files.
#[derive(Clone, Debug, Default)]
pub struct FormerDeployment {
    /// Its id there.
    pub id: Text,
    /// When it was made.
    pub deployed: Timestamp,
    /// Processes of its files that are not listed are not deployed.
    pub definitions: Vec<FormerDefinition>,
}

/// What another engine knew of a definition, beyond its file.
#[derive(Clone, Debug, Default)]
pub struct FormerDefinition {
    /// Its id there.
    pub id: Text,
    /// The id of its process.
    pub key: Text,
    /// It is kept, unless the key has such a version, or a later one, here already.
    pub version: u32,
    /// In place of the file's.
    pub category: Option<Text>,
    /// Whether starts are refused.
    pub suspended: bool,
    /// Beside those that the file names.
    pub starters: Vec<Party>,
    /// Those that have yet to fire. No others are armed.
    pub timers: Vec<FormerTimer>,
}

/// The pending firing of a start timer.
#[derive(Clone, Debug, Default)]
pub struct FormerTimer {
    /// The start event, if it is known.
    pub node: Option<Text>,
    /// When it fires.
    pub due: Timestamp,
    /// As in [`Toil`].
    pub cycle: Option<Text>,
}

/// What an engine knows of whether its database has former ids.
#[derive(Default)]
pub(crate) enum Imports {
    #[default]
    Unknown,
    NoneAt(Instant),
    Some,
}

/// Adoption.
impl Engine {
    /// Deploys files as another engine had them. Fails if that deployment has been adopted before.
    pub fn adopt_deployment(&self, files: &Files, former: &FormerDeployment) -> Result<Deployed> {
        self.adopting(|| self.store_files(files, Some(former)))
    }

    /// Gives each story a new family, whole or not at all, in shared commits. No listener or handler runs, and the
    /// [event feed](Self::events) does not tell of it. A story with a former id that is taken fails.
    pub fn adopt(&self, stories: &[Story]) -> Result<Vec<Result<Id>>> {
        let orders = || stories.iter().map(|story| self.order(None, Target::New, move |stage| tell(stage, story)));
        self.adopting(|| Ok(self.runtime.execute_all(orders())))
    }

    /// Fails as adopting the story would, and stores nothing.
    pub fn rehearse_adoption(&self, story: &Story) -> Result<()> {
        self.require_whole_database()?;
        self.runtime.inspect(self.order(None, Target::New, |stage| tell(stage, story).map(drop)))
    }

    /// The built-in process of [standalone tasks](Self::create_task), which this deploys if need be.
    pub fn standalone_definition(&self) -> Result<DefinitionId> {
        self.require_whole_database()?;
        self.deploy_standalone()?;
        Ok(self.latest_definition(crate::STANDALONE, None)?.id)
    }

    /// Numbers new instances above this, so that they are not mistaken for another engine's.
    pub fn number_instances_above(&self, last: u32) -> Result<()> {
        self.adopting(|| self.runtime.skip_families(last))
    }

    /// What has become of these ids of another engine, even if that has been erased since.
    pub fn successors(&self, kind: FormerKind, ids: &[Text]) -> Result<Vec<Option<Successor>>> {
        self.require_whole_database()?;
        Ok(self.runtime.store.successors(kind, ids)?)
    }

    /// The imported instance, token, task or job that had this id, unless an instance of this engine has it now.
    pub fn new_id(&self, former_id: &str) -> Result<Option<Id>> {
        self.require(Right::Enter)?;
        let own = former_id.parse::<Id>().ok();
        if own.is_some_and(|id| id.local != LocalId::ROOT) {
            return Ok(None);
        }
        let Some(found) = self.runtime.successor(FormerKind::InFamily, former_id)? else { return Ok(None) };
        let is_taken = own.map(|own| self.runtime.store.revision(own.family)).transpose()?.flatten().is_some();
        Ok((!is_taken).then(|| FamilyId(found.number).id(found.local)))
    }

    /// The imported definition that had this id, unless a definition of this engine has it now.
    pub fn new_definition_id(&self, former_id: &str) -> Result<Option<DefinitionId>> {
        self.require(Right::Enter)?;
        let Some(found) = self.runtime.successor(FormerKind::Definition, former_id)? else { return Ok(None) };
        let is_taken = former_id.parse().is_ok_and(|own| self.runtime.compiled(own).is_ok());
        Ok((!is_taken).then_some(DefinitionId(found.number)))
    }

    /// Whether the database has any former ids. An import by another process is noticed within a second.
    pub fn has_imports(&self) -> Result<bool> {
        self.runtime.has_imports()
    }

    fn adopting<T>(&self, work: impl FnMut() -> Result<T>) -> Result<T> {
        self.require_whole_database()?;
        let outcome = self.perform_unkeyed(Operation::new("adopt"), work);
        *self.runtime.imports.lock() = Imports::Unknown;
        outcome
    }

    /// An import has things of any tenant.
    fn require_whole_database(&self) -> Result<()> {
        self.require(Right::Administer)?;
        match self.permit().filter(|_| self.confinement().is_some()) {
            Some(permit) => Err(permit.refusal("works in one tenant, and so cannot import")),
            None => Ok(()),
        }
    }
}

fn tell(stage: &mut Stage, story: &Story) -> Result<Id> {
    stage.adopt(story).map(|()| stage.state().family().id(LocalId::ROOT))
}

impl Runtime {
    pub(crate) fn has_imports(&self) -> Result<bool> {
        match *self.imports.lock() {
            Imports::Some => return Ok(true),
            Imports::NoneAt(time) if time.elapsed() < DOUBT_AFTER => return Ok(false),
            _ => {}
        }
        let has_any = self.store.has_former_ids()?;
        *self.imports.lock() = if has_any { Imports::Some } else { Imports::NoneAt(Instant::now()) };
        Ok(has_any)
    }

    fn successor(&self, kind: FormerKind, id: &str) -> Result<Option<Successor>> {
        if id.contains('\0') || !self.has_imports()? {
            return Ok(None);
        }
        Ok(self.store.successors(kind, &[id.into()])?.pop().flatten())
    }
}

impl FormerDeployment {
    pub(crate) fn definition(&self, key: &str) -> Option<&FormerDefinition> {
        self.definitions.iter().find(|definition| definition.key == key)
    }
}

impl FormerDefinition {
    pub(crate) fn amend(&self, new: &mut NewDefinition, model: &Definition, runtime: &Arc<Runtime>) {
        (new.former_id, new.version) = (Some(self.id.clone()), self.version);
        new.availability = self.suspended.then_some(Availability::Suspended);
        new.category = self.category.clone().or(new.category.take());
        new.starters.extend(self.starters.iter().cloned());
        new.starters.sort();
        new.starters.dedup();
        new.triggers.retain(|(_, trigger)| !matches!(trigger, StartTrigger::Timer(_)));

        let calendar = Calendar { zone: runtime.settings.zone.clone(), cron: model.rules.cron };
        let mut pending: Vec<_> = self.timers.iter().collect();
        for (node, trigger) in model.start_triggers() {
            let Trigger::Timer(timer) = trigger else { continue };
            let is_its = |it: &&FormerTimer| it.node.as_ref().is_none_or(|id| *id == model[node].id);
            let Some(FormerTimer { due, cycle, .. }) = pending.iter().position(is_its).map(|at| pending.remove(at))
            else {
                continue;
            };
            let end = timer.end.as_ref().and_then(|end| end.evaluate(&mut Outside::new(runtime, None)).ok());
            let just_before = crate::Moment(due.as_millisecond() - 1).into();
            let first =
                |cycle: &Text| calendar.schedule(TimerKind::Cycle, &cycle.clone().into(), end.as_ref(), just_before);
            let recurrence = cycle.as_ref().and_then(|cycle| first(cycle).ok()??.recurrence);
            new.triggers
                .push((node, StartTrigger::Timer(armed(agendum_model::time::Schedule { due: *due, recurrence }))));
        }
    }
}
