//! Turns the changes to a family's tables into statements.

use std::collections::BTreeMap;

use agendum_core::approval::{Act, Verdict};
use agendum_core::{Ending, Event, FamilyId, Instance, LocalId, Moment, Tables, Task};
use agendum_expr::Text;
use agendum_model::{HistoryLevel, NodeIx};

use super::Changes;
use crate::sql::{Connection, KEEP_FORMER_ID, Param, params};
use crate::{Error, FormerKind, Model, Position, Result};

/// Statements with their parameters, in order.
#[derive(Debug, Default)]
pub(crate) struct Statements {
    /// Each with the number of its parameters.
    texts: Vec<(&'static str, usize)>,
    params: Vec<Param>,
}

impl Statements {
    pub(super) fn push(&mut self, sql: &'static str, params: impl IntoIterator<Item = Param>) {
        let earlier = self.params.len();
        self.params.extend(params);
        self.texts.push((sql, self.params.len() - earlier));
    }

    pub fn run(&self, connection: &dyn Connection, position: Position) -> Result<()> {
        let cells: Vec<_> = self.params.iter().map(|param| param.cell(position)).collect();
        let mut rest = cells.as_slice();
        for &(sql, count) in &self.texts {
            let (own, later) = rest.split_at(count);
            connection.send(sql, own)?;
            rest = later;
        }
        Ok(())
    }
}

/// An instance or task that the command ended, as it was last.
pub(super) struct Ended<'a, T> {
    pub last: &'a T,
    pub ending: &'a Ending,
    pub node: Option<NodeIx>,
    pub by: Option<&'a Text>,
    pub verdict: Option<Verdict>,
    /// The command's last act on the task.
    pub act: Option<&'a Act>,
    pub at: Moment,
    pub actor: Option<&'a Text>,
}

pub(super) struct Rows<'a> {
    pub changes: Changes<'a>,
    pub family: FamilyId,
    pub tables: &'a Tables,
    pub ended_instances: BTreeMap<LocalId, Ended<'a, Instance>>,
    pub ended_tasks: BTreeMap<LocalId, Ended<'a, Task>>,
    /// That of the instance last asked about, which is nearly always the next too.
    recent: Option<(LocalId, Model)>,
    pub statements: Statements,
    pub leased_jobs: Vec<LocalId>,
    pub next_due: Option<Moment>,
    pub offers: Vec<(Text, Moment)>,
}

impl<'a> Rows<'a> {
    pub fn new(changes: Changes<'a>) -> Self {
        let tables = changes.state.tables();
        let (mut ended_instances, mut ended_tasks) = (BTreeMap::new(), BTreeMap::new());
        // Rows are removed in the order of the events that end them.
        let (mut instances, mut tasks) = (tables.instances.removed().iter(), tables.tasks.removed().iter());
        let mut acts = BTreeMap::new();
        for (event, at, actor) in changes.entry.dated() {
            match event {
                Event::InstanceEnded { ending, node, .. } => {
                    ended_instances.extend(instances.next().map(|(id, last)| {
                        (
                            *id,
                            Ended { last, ending, node: *node, by: None, verdict: last.verdict, act: None, at, actor },
                        )
                    }))
                }
                Event::TaskEnded { ending, by, verdict, .. } => ended_tasks.extend(tasks.next().map(|(id, last)| {
                    (
                        *id,
                        Ended {
                            last,
                            ending,
                            node: None,
                            by: by.as_ref(),
                            verdict: *verdict,
                            act: acts.get(id).copied(),
                            at,
                            actor,
                        },
                    )
                })),
                Event::Acted(act) => acts.extend(act.task.map(|task| (task, &**act))),
                _ => {}
            }
        }
        Self {
            changes,
            family: changes.state.family(),
            tables,
            ended_instances,
            ended_tasks,
            recent: None,
            statements: Statements::default(),
            leased_jobs: Vec::new(),
            next_due: None,
            offers: Vec::new(),
        }
    }

    pub fn erases_family(&mut self) -> Result<bool> {
        Ok(!self.changes.state.is_running() && !self.keeps(LocalId::ROOT, HistoryLevel::Instance)?)
    }

    pub fn push_changes(&mut self) -> Result<()> {
        self.push_instances()?;
        self.push_migrations()?;
        self.push_tasks()?;
        self.push_links()?;
        self.push_copies();
        self.push_queued_seats();
        self.push_variables()?;
        self.push_jobs()?;
        self.push_subscriptions()
    }

    pub fn push_former_ids(&mut self) {
        let Some(Event::Adopted(adopted)) = self.changes.entry.events.last() else { return };
        for (id, local) in &adopted.former_ids {
            let row = params![FormerKind::InFamily as i64, id, self.family, local, adopted.started];
            self.statements.push(KEEP_FORMER_ID, row);
        }
    }

    /// An instance that runs, or that the command ended.
    pub fn instance(&self, id: LocalId) -> Result<&'a Instance> {
        let found = self.tables.instances.get(&id).or_else(|| Some(self.ended_instances.get(&id)?.last));
        found.ok_or_else(|| Error::Damaged(format!("instance {} is missing", self.family.id(id))))
    }

    /// The id that the file gives one of an instance's nodes.
    pub fn node_id(&mut self, instance: LocalId, node: NodeIx) -> Result<Text> {
        Ok(self.model(instance)?.node(node)?.id.clone())
    }

    /// Whether an instance keeps the history that this level adds.
    pub fn keeps(&mut self, instance: LocalId, level: HistoryLevel) -> Result<bool> {
        Ok(self.model(instance)?.level >= level)
    }

    /// The instance of the instance or task with this id, if the command ended that.
    pub fn instance_of_ended(&self, owner: LocalId) -> Option<LocalId> {
        let task = || Some(self.ended_tasks.get(&owner)?.last.instance);
        self.ended_instances.contains_key(&owner).then_some(owner).or_else(task)
    }

    pub fn model(&mut self, instance: LocalId) -> Result<&Model> {
        let model = match self.recent.take() {
            Some((id, model)) if id == instance => model,
            _ => Model::find(self.instance(instance)?.definition, self.changes.definitions)?,
        };
        Ok(&self.recent.insert((instance, model)).1)
    }
}
