//! Tasks that no process asked for. Each is the only task of an instance of a built-in process.

use agendum_core::{Command, Id, LocalId, TaskAction, TaskChange};
use agendum_expr::Text;

use crate::error::damaged;
use crate::runtime::Target;
use crate::{Engine, Files, Operation, Page, Phase, Refusal, Result, Right, Start, Task, TaskQuery};

/// The key of the process behind standalone tasks, and the name of its deployment. The first such task deploys it.
pub const STANDALONE: &str = "agendum-standalone-task";

const MODEL: &str = r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" targetNamespace="agendum">
  <process id="agendum-standalone-task" name="Standalone task" isExecutable="true">
    <startEvent id="start"/>
    <sequenceFlow id="open" sourceRef="start" targetRef="task"/>
    <userTask id="task"/>
    <sequenceFlow id="close" sourceRef="task" targetRef="end"/>
    <endEvent id="end"/>
  </process>
</definitions>
"#;

/// A task to create outside any process.
#[derive(Clone, Debug, Default)]
pub struct StandaloneTask {
    /// The open task that it is a part of. Neither waits for the other.
    pub parent: Option<Id>,
    /// A subtask has its parent's.
    pub tenant: Option<Text>,
    /// Its name, assignee, due date and so on.
    pub details: Vec<TaskChange>,
}

/// Standalone tasks. They are listed and worked on like any other; [cancelling](Self::cancel) its instance deletes one.
impl Engine {
    /// Creates a task, and returns its id.
    pub fn create_task(&self, task: StandaloneTask) -> Result<Id> {
        self.require(Right::Drive)?;
        let tenant = self.tenant_for(task.tenant.as_deref())?.unwrap_or_default();
        let mut start = Start::key(STANDALONE).or_default_tenant().tenant(tenant);
        if let Some(id) = task.parent {
            let parent = self.tasks(TaskQuery::new().id(id))?.items.pop();
            let parent = parent.ok_or_else(|| Refusal::Missing(format!("open task {id}")))?;
            // As a business key, it is indexed.
            start = start.tenant(parent.tenant.unwrap_or_default()).business_key(id.to_string());
        }
        self.deploy_standalone()?;
        let (lookups, details) = (start.lookups(), task.details);
        let change = |task, change: &TaskChange| Command::Task(task, TaskAction::Change(change.clone()));
        let described: Vec<_> = details.iter().map(|detail| change(LocalId::ROOT, detail)).collect();
        self.perform(
            Operation { subject: Some(STANDALONE), ..Operation::needing(Right::Drive, "create-task") },
            |print| start.describe(print).commands(&described),
            |key| {
                self.runtime.execute(self.order(key, Target::New, |stage| {
                    let chosen = stage.choose(&lookups)?;
                    stage.run(start.command(chosen))?;
                    let opened = stage.state().tables().tasks.iter().map(|(id, _)| *id).next();
                    let task = opened.ok_or_else(|| damaged(format_args!("process `{STANDALONE}` opens no task")))?;
                    details.iter().try_for_each(|detail| stage.run(change(task, detail)))?;
                    Ok(stage.state().family().id(task))
                }))
            },
        )
    }

    /// The standalone tasks that were created as parts of a task.
    pub fn subtasks(&self, parent: Id, phase: Phase) -> Result<Page<Task>> {
        self.tasks(TaskQuery::new().phase(phase).process(STANDALONE).business_key(parent.to_string()))
    }

    /// The engine does this itself, whoever asks.
    pub(crate) fn deploy_standalone(&self) -> Result<()> {
        let engine = Self::lent(&self.runtime);
        if engine.latest_definition(STANDALONE, None).is_err() {
            engine.deploy(Files::new().name(STANDALONE).bytes("standalone-task.bpmn", MODEL).skip_duplicates())?;
        }
        Ok(())
    }
}
