//! The checks around a migration, and its dry run.

use std::collections::BTreeSet;
use std::collections::btree_map::{BTreeMap, Entry};

use agendum_analysis::Standing;
use agendum_core::migration::Atlas;
use agendum_core::{Command, Id, LocalId, State, Wait};
use agendum_model::{Definition, NodeIx, NodeSet, phrase};

use super::{
    AddedStep, Finish, Headcount, Items, Migration, MigrationPlan, Obstacle, Passage, Remedy, Repair, StepPlan,
    VersionPlan,
};
use crate::api::{instance_of, unless_gone};
use crate::catalogue::Lookup;
use crate::runtime::Stage;
use crate::{DefinitionId, Engine, Error, Progress, Result, Right, StateRefusal, Text};

/// How many ids are read at once.
const PAGE: u64 = 1_000;

/// What is known of one of the versions that instances are to leave.
struct Version {
    plan: VersionPlan,
    /// For each added step, the nodes after it and those before it.
    surroundings: Vec<(NodeSet, NodeSet)>,
}

/// Migration. To migrate is to [`repair`](Engine::repair) with a [`Migration`], alone or in a batch.
impl Engine {
    /// Tries a migration on a copy of each instance, and tells how the steps map and what stands in the way. It changes
    /// nothing, and calls no handler, bean or listener.
    pub fn plan_migration(&self, instances: impl Into<Items>, migration: impl Into<Repair>) -> Result<MigrationPlan> {
        self.admit_operator(Right::Operate)?;
        let repair = migration.into();
        let Remedy::Migrate(migration) = &repair.remedy else {
            return Err(crate::Refusal::Invalid("this repair is no migration".into()).into());
        };
        let target = self.definition(migration.definition)?;
        let (mut plan, mut versions, mut obstacles) = (MigrationPlan::default(), BTreeMap::new(), BTreeMap::new());
        let mut consider = |id: Id| {
            let Some(state) = unless_gone(self.whole_state(id))? else { return Ok(()) };
            let Ok(instance) = instance_of(&state, id.local) else { return Ok(()) };
            let from = definition_of(&state, instance);
            plan.instances += 1;
            if from == target.id {
                plan.already += 1;
                return Ok(());
            }
            let version = match versions.entry(from) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => slot.insert(self.compare(from, migration)?),
            };
            occupied(&state, instance).iter().for_each(|node| version.plan.steps[node.0 as usize - 1].instances += 1);
            match self.try_migration(state, instance, (&repair, migration), &target.tenant) {
                Ok(after) => {
                    plan.movable += 1;
                    version.note_passed(id, &occupied(&after, instance));
                }
                Err(error @ Error::Storage(_)) => return Err(error),
                Err(error) => note_obstacle(&mut obstacles, id, &error),
            }
            Ok(())
        };
        self.go_through(instances.into(), PAGE, |ids| ids.into_iter().try_for_each(&mut consider))?;
        let mut obstacles: Vec<_> = obstacles.into_values().collect();
        obstacles.sort_by_key(|obstacle| std::cmp::Reverse(obstacle.instances.count));
        Ok(MigrationPlan { versions: versions.into_values().map(|version| version.plan).collect(), obstacles, ..plan })
    }

    /// Refuses a migration whose mappings fit none of the versions that the items are to leave.
    pub(super) fn require_fitting(&self, items: Items, migration: &Migration) -> Result<()> {
        let (mut tried, mut fits, mut misfit) = (BTreeSet::from([migration.definition]), false, None);
        self.go_through(items, PAGE, |ids| {
            for id in ids {
                if fits {
                    break;
                }
                // Trouble with one instance is for its own item to report.
                let Ok(state) = self.whole_state(id) else { continue };
                let Ok(from) = instance_of(&state, id.local).map(|it| definition_of(&state, it)) else { continue };
                if tried.insert(from) {
                    misfit = self.compare(from, migration).err();
                    fits = misfit.is_none();
                }
            }
            Ok(())
        })?;
        misfit.map_or(Ok(()), Err)
    }

    /// Runs a repair, with the checks of a migration that the core cannot make.
    pub(super) fn carry_out(&self, stage: &mut Stage, target: LocalId, repair: &Repair) -> Result<Progress> {
        let instance = instance_of(stage.state(), target).unwrap_or(LocalId::ROOT);
        let command = Command::Repair(target, Box::new(repair.clone()));
        match &repair.remedy {
            Remedy::Migrate(migration) => {
                // The commit fails if the definition is deleted meanwhile.
                admit_destination(stage.state(), instance, &stage.choose(&[Lookup::Id(migration.definition)])?.tenant)?;
                let before = (definition_of(stage.state(), instance), Standing::all_in(stage.state(), instance));
                stage.run(command)?;
                self.require_way_to_end(before, stage.state(), instance, migration)?;
            }
            Remedy::Retry { .. } => self.note_set_aside(stage, target).and_then(|()| stage.run(command))?,
            _ => stage.run(command)?,
        }
        Ok(Progress::of(instance, stage.state()))
    }

    fn try_migration(
        &self,
        state: State,
        instance: LocalId,
        (repair, migration): (&Repair, &Migration),
        tenant: &Option<Text>,
    ) -> Result<State> {
        admit_destination(&state, instance, tenant)?;
        let before = (definition_of(&state, instance), Standing::all_in(&state, instance));
        let after = self.rehearse_step(state, |step| step.begin_repair(instance, repair.clone()))?;
        self.require_way_to_end(before, &after, instance, migration).map(|()| after)
    }

    /// An instance that was stuck before may move all the same.
    fn require_way_to_end(
        &self,
        (old, tokens): (DefinitionId, Vec<Standing>),
        after: &State,
        instance: LocalId,
        migration: &Migration,
    ) -> Result<()> {
        let Finish::Impossible { phrase, .. } = self.finish_of(after, instance)? else { return Ok(()) };
        match Finish::of(&self.runtime.compiled(old)?.definition, &tokens) {
            Finish::Impossible { .. } => Ok(()),
            _ if migration.force => Ok(()),
            _ => Err(crate::Refusal::WouldStick(phrase.into()).into()),
        }
    }

    fn compare(&self, from: DefinitionId, migration: &Migration) -> Result<Version> {
        let (old, new) = (self.runtime.compiled(from)?, self.runtime.compiled(migration.definition)?);
        let atlas = Atlas::new(&old.definition, &new.definition, migration)?;
        let steps = nodes_of(atlas.old).map(|node| step_plan(&atlas, node)).collect();
        let known: BTreeSet<_> = nodes_of(atlas.old).filter_map(|node| atlas.node(node)).collect();
        let new_nodes = || nodes_of(atlas.new).filter(|node| !known.contains(node));
        let added = new_nodes().map(|index| &atlas.new[index]).map(|node| AddedStep {
            node: node.id.clone(),
            name: node.name.clone(),
            element: node.element.clone(),
            passed: Headcount::default(),
        });
        let (process, version) = (atlas.old.key().clone(), old.version);
        Ok(Version {
            plan: VersionPlan { definition: from, process, version, steps, added: added.collect() },
            surroundings: new_nodes()
                .map(|node| (atlas.new_terrain.from(node), atlas.new_terrain.up_to(node)))
                .collect(),
        })
    }
}

impl Version {
    fn note_passed(&mut self, instance: Id, nodes: &BTreeSet<NodeIx>) {
        for (step, (after, before)) in self.plan.added.iter_mut().zip(&self.surroundings) {
            if nodes.iter().any(|&it| after.contains(it)) && !nodes.iter().any(|&it| before.contains(it)) {
                step.passed.add(instance);
            }
        }
    }
}

fn nodes_of(definition: &Definition) -> impl Iterator<Item = NodeIx> {
    definition.indexed().skip(1).map(|(index, _)| index)
}

fn step_plan(atlas: &Atlas<'_>, index: NodeIx) -> StepPlan {
    let node = &atlas.old[index];
    let restart = atlas.restarts.iter().find(|mapping| mapping.from.contains(&node.id));
    let (passage, to) = match (restart, atlas.node(index).map(|new| atlas.new[new].id.clone())) {
        (Some(mapping), _) => (Passage::Restarted, mapping.to.clone()),
        (None, Some(id)) => (if id == node.id { Passage::Same } else { Passage::Renamed }, vec![id]),
        (None, None) => (Passage::Unmapped, Vec::new()),
    };
    StepPlan {
        node: node.id.clone(),
        name: node.name.clone(),
        element: node.element.clone(),
        passage,
        to,
        instances: 0,
    }
}

fn definition_of(state: &State, instance: LocalId) -> DefinitionId {
    state.tables().instances.get(&instance).map(|record| record.definition).unwrap_or_default()
}

/// The nodes at which an instance has a token or an open task.
fn occupied(state: &State, instance: LocalId) -> BTreeSet<NodeIx> {
    let tokens = state.tables().tokens.iter().filter(|(_, it)| it.instance == instance && it.wait != Some(Wait::Over));
    let tasks = state.tables().tasks.iter().filter(|(_, task)| task.instance == instance).map(|(_, task)| task.node);
    tokens.map(|(_, token)| token.node).chain(tasks).filter(|&node| node != NodeIx::PROCESS).collect()
}

/// A definition without a tenant serves all.
fn admit_destination(state: &State, instance: LocalId, tenant: &Option<Text>) -> Result<()> {
    match state.tables().instances.get(&instance) {
        Some(record) if tenant.is_some() && record.tenant != *tenant => {
            Err(StateRefusal::Repair(phrase!("other-tenant", "the new version belongs to another tenant").into())
                .into())
        }
        _ => Ok(()),
    }
}

/// Errors that differ only in ids are one obstacle.
fn note_obstacle(obstacles: &mut BTreeMap<String, Obstacle>, instance: Id, error: &Error) {
    let text = error.to_string();
    let is_id = |word: &&str| word.parse::<Id>().is_ok();
    let obstacle = || Obstacle {
        code: error.code().into(),
        error: text.clone(),
        phrase: error.phrase(),
        instances: Headcount::default(),
    };
    obstacles
        .entry(text.split(' ').filter(|word| !is_id(word)).collect())
        .or_insert_with(obstacle)
        .instances
        .add(instance);
}
