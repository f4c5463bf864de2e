//! The history of instances and their tasks.

use agendum_core::approval::Verdict;
use agendum_core::{DefinitionId, Ending, Id, InstanceChange, LocalId};
use agendum_expr::Text;
use agendum_model::{HistoryLevel, NodeIx};
use jiff::Timestamp;

use super::fold::Fold;
use crate::{Instance, Model, Outcome, Result, Task};

/// What is known of an instance, from its start on.
pub(super) struct Run {
    pub model: Model,
    pub version: Option<u32>,
    pub latest_visit: Option<Id>,
    record: Instance,
}

impl Run {
    pub fn into_kept(self) -> Option<Instance> {
        (self.model.level >= HistoryLevel::Instance).then_some(self.record)
    }
}

impl Fold<'_> {
    pub fn run(&self, instance: LocalId) -> Result<&Run> {
        self.runs.get(&instance).ok_or_else(|| self.missing(instance))
    }

    pub fn start_instance(&mut self, id: LocalId, instance: &agendum_core::Instance) -> Result<()> {
        let model = Model::find(instance.definition, self.definitions)?;
        let record = Instance {
            id: self.id(id),
            definition: instance.definition,
            process: model.definition.key().clone(),
            name: instance.name.clone(),
            business_key: instance.business_key.clone(),
            tenant: instance.tenant.clone(),
            parent: instance.caller.map(|caller| self.id(caller.instance)),
            starter: instance.starter.clone(),
            started: instance.started.into(),
            start_node: model.node(instance.start_node)?.id.clone(),
            suspended: instance.suspended,
            ended: None,
            ending: None,
            end_node: None,
            outcome: None,
            serial: instance.serial.clone(),
        };
        if let Some(caller) = instance.caller {
            self.with_visit(caller.token, |visit| visit.called = Some(record.id))?;
        }
        let version = self.definitions.version(instance.definition);
        self.runs.insert(id, Run { model, version, latest_visit: None, record });
        Ok(())
    }

    pub fn migrate_instance(&mut self, id: LocalId, definition: DefinitionId) -> Result<()> {
        let (model, version) = (Model::find(definition, self.definitions)?, self.definitions.version(definition));
        self.runs.entry(id).and_modify(|run| {
            (run.record.definition, run.record.process) = (definition, model.definition.key().clone());
            (run.model, run.version) = (model, version);
        });
        Ok(())
    }

    pub fn change_instance(&mut self, id: LocalId, change: &InstanceChange) {
        self.runs.entry(id).and_modify(|Run { record, .. }| match change.clone() {
            InstanceChange::Suspended(suspended) => record.suspended = suspended,
            InstanceChange::Name(name) => record.name = name,
            InstanceChange::BusinessKey(key) => record.business_key = key,
            InstanceChange::Verdict(_)
            | InstanceChange::Urged(_)
            | InstanceChange::Material(_)
            | InstanceChange::Irreversible => {}
        });
    }

    pub fn end_instance(&mut self, id: LocalId, ending: &Ending, node: Option<NodeIx>) -> Result<()> {
        let Some(Run { model, record, .. }) = self.runs.get_mut(&id) else { return Err(self.missing(id)) };
        // It may have ended earlier, with tasks still open.
        if record.ended.is_some() {
            return Ok(());
        }
        record.end_node = node.map(|node| model.node(node)).transpose()?.map(|node| node.id.clone());
        (record.ended, record.ending, record.suspended) = (Some(self.now), Some(ending.clone()), false);
        record.outcome = Some(Outcome::of(ending, self.state.tables().instances.get(&id).and_then(|it| it.verdict)));
        Ok(())
    }

    pub fn end_task(
        &mut self,
        id: LocalId,
        ending: &Ending,
        ended_by: Option<Text>,
        verdict: Option<Verdict>,
    ) -> Result<()> {
        let task = self.state.tables().tasks.get(&id).ok_or_else(|| self.missing(id))?;
        let (ended, ending) = (Some(self.now), Some(ending.clone()));
        let record = Task { ended, ending, ended_by, verdict, hold: None, ..self.task(id, task)? };
        // A jPDL task may outlive its token's stay at the node.
        let stays = self.state.tables().tokens.get(&task.token).is_some_and(|token| token.node == task.node);
        let token = task.token;
        self.ended_tasks.insert(id, record);
        if stays && verdict.is_some() {
            // A visit with several seats is told by the last that was answered, not the last that was opened.
            self.with_visit(token, |visit| visit.task = Some(visit.id.family.id(id)))?;
        }
        Ok(())
    }

    /// Adds the open tasks to the ended ones, and gives all of them what their instances are like by now.
    pub fn finish_tasks(&mut self) -> Result<()> {
        let mut tasks = std::mem::take(&mut self.ended_tasks);
        for (&id, task) in self.state.tables().tasks.iter() {
            tasks.insert(id, self.task(id, task)?);
        }
        for mut task in tasks.into_values() {
            let Run { model, record, .. } = self.run(task.instance.local)?;
            if model.level >= HistoryLevel::Task {
                task.business_key.clone_from(&record.business_key);
                task.suspended = record.suspended && task.ended.is_none();
                self.history.tasks.push(task);
            }
        }
        Ok(())
    }

    fn task(&self, id: LocalId, task: &agendum_core::Task) -> Result<Task> {
        let Run { model, record, .. } = self.run(task.instance)?;
        Ok(Task {
            id: self.id(id),
            instance: record.id,
            token: self.id(task.token),
            definition: record.definition,
            process: record.process.clone(),
            business_key: None,
            tenant: record.tenant.clone(),
            suspended: false,
            node: model.node(task.node)?.id.clone(),
            created: task.created.into(),
            name: task.name.clone(),
            description: task.description.clone(),
            category: task.category.clone(),
            form_key: task.form_key.clone(),
            priority: task.priority,
            assignee: task.assignee.clone(),
            owner: task.owner.clone(),
            delegation: task.delegation,
            claimed: task.claimed.map(Timestamp::from),
            due: task.due.map(Timestamp::from),
            follow_up: task.follow_up.map(Timestamp::from),
            ended: None,
            ending: None,
            ended_by: None,
            hold: task.hold,
            verdict: None,
        })
    }
}
