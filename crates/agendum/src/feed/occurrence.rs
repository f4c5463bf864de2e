//! One event of the feed.

use agendum_core::approval::Verdict;
use agendum_core::{DefinitionId, Ending, Event, Held, Id, InstanceChange, JobChange, LocalId, State, TaskChange};
use agendum_expr::{Text, Value};
use agendum_model::{NodeIx, OperationKind};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Result;
use crate::runtime::Runtime;

/// Something that happened, and where.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Occurrence {
    /// What.
    #[serde(flatten)]
    pub what: Occurred,
    /// The root instance, or one that it called.
    pub instance: Id,
    /// The id that the file gives the node, if it is about one.
    pub node: Option<Text>,
}

/// The kinds of event.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case", tag = "type")]
#[non_exhaustive]
pub enum Occurred {
    /// An instance began.
    InstanceStarted { process: Text, definition: DefinitionId },
    /// It was suspended.
    InstanceSuspended,
    /// It was resumed.
    InstanceResumed,
    /// It ended.
    InstanceEnded {
        #[serde(flatten)]
        ending: Ending,
        /// That of the step that was last decided.
        verdict: Option<Verdict>,
    },
    /// A token entered a node.
    NodeEntered,
    /// It left the node, having done its work.
    NodeLeft,
    /// A variable got a value. One that is large enough to be stored apart is left out.
    VariableSet {
        name: Text,
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<Value>,
    },
    /// A variable was removed.
    VariableRemoved { name: Text },
    /// A task opened.
    TaskCreated { task: Id, name: Option<Text>, assignee: Option<Text> },
    /// It got another holder, or none.
    TaskAssigned { task: Id, assignee: Option<Text> },
    /// It closed.
    TaskEnded {
        task: Id,
        #[serde(flatten)]
        ending: Ending,
        by: Option<Text>,
        verdict: Option<Verdict>,
    },
    /// The starter nudged these people.
    Urged { people: Vec<Text>, comment: Option<Text> },
    /// A timeout reminds these people of a task.
    Reminded { task: Option<Id>, people: Vec<Text> },
    /// Any other approval operation.
    Acted {
        operation: OperationKind,
        task: Option<Id>,
        on_behalf_of: Option<Text>,
        people: Vec<Text>,
        comment: Option<Text>,
    },
    /// A comment was made.
    Commented { text: Text },
    /// A job failed, and will be tried again.
    JobFailed { job: Id, error: Text },
    /// A job has used up its attempts.
    Incident { job: Id, error: Text },
}

impl Occurred {
    /// The words for the kinds.
    pub const TYPES: [&str; 17] = [
        "instance-started",
        "instance-suspended",
        "instance-resumed",
        "instance-ended",
        "node-entered",
        "node-left",
        "variable-set",
        "variable-removed",
        "task-created",
        "task-assigned",
        "task-ended",
        "urged",
        "reminded",
        "acted",
        "commented",
        "job-failed",
        "incident",
    ];

    /// Needs no state, so that a reader can pass over what it does not want.
    pub(super) fn type_of(event: &Event) -> Option<&'static str> {
        Some(match event {
            Event::InstanceStarted { .. } => "instance-started",
            Event::InstanceChanged { change: InstanceChange::Suspended(true), .. } => "instance-suspended",
            Event::InstanceChanged { change: InstanceChange::Suspended(false), .. } => "instance-resumed",
            Event::InstanceEnded { .. } | Event::Concluded { .. } => "instance-ended",
            Event::Entered { .. } => "node-entered",
            Event::Left { .. } => "node-left",
            Event::VariableSet { .. } => "variable-set",
            Event::VariableRemoved { .. } => "variable-removed",
            Event::TaskCreated { .. } => "task-created",
            Event::TaskChanged { change: TaskChange::Assignee(_), .. } => "task-assigned",
            Event::TaskEnded { .. } => "task-ended",
            Event::Acted(act) if act.operation == OperationKind::Urge => "urged",
            Event::Acted(act) if act.operation == OperationKind::Remind => "reminded",
            Event::Acted(_) => "acted",
            Event::Commented { .. } => "commented",
            Event::JobChanged { change: JobChange::Failed { attempts_left: 0, .. }, .. } => "incident",
            Event::JobChanged { change: JobChange::Failed { .. }, .. } => "job-failed",
            _ => return None,
        })
    }
}

impl Occurrence {
    /// The state is as the event found it.
    pub(super) fn of(event: &Event, state: &State, runtime: &Runtime) -> Result<Option<Self>> {
        if let Event::InstanceStarted { id, instance } = event {
            let process = runtime.compiled(instance.definition)?.definition.key().clone();
            let what = Occurred::InstanceStarted { process, definition: instance.definition };
            return Ok(Some(Self { what, instance: state.family().id(*id), node: None }));
        }
        let Some((what, (instance, node))) = describe(event, state) else { return Ok(None) };
        let named = |(node, instance): (NodeIx, &agendum_core::Instance)| {
            runtime.compiled(instance.definition).map(|compiled| compiled.definition[node].id.clone())
        };
        let node = node.zip(state.tables().instances.get(&instance)).map(named).transpose()?;
        Ok(Some(Self { what, instance: state.family().id(instance), node }))
    }
}

/// What happened, in which instance, and at which node.
fn describe(event: &Event, state: &State) -> Option<(Occurred, (LocalId, Option<NodeIx>))> {
    let (tables, id) = (state.tables(), |local: &LocalId| state.family().id(*local));
    let at_token = |token| tables.tokens.get(token).map(|it| (it.instance, it.parent.map(|_| it.node)));
    let at_task = |task| tables.tasks.get(task).map(|task| (task.instance, Some(task.node)));
    let at_owner = |owner| at_task(owner).or_else(|| at_token(owner));
    let at_node = |token| tables.tokens.get(token).map(|token| (token.instance, Some(token.node)));
    // A chart's instance that has concluded is cleared away later, which is no second end.
    let ended = |instance: &LocalId, ending: &Ending, node| {
        let verdict = tables.instances.get(instance).filter(|it| it.conclusion.is_none())?.verdict;
        Some((Occurred::InstanceEnded { ending: ending.clone(), verdict }, (*instance, node)))
    };
    Some(match event {
        Event::InstanceChanged { instance, change: InstanceChange::Suspended(is_suspended) } => {
            (if *is_suspended { Occurred::InstanceSuspended } else { Occurred::InstanceResumed }, (*instance, None))
        }
        Event::InstanceEnded { instance, ending, node } => ended(instance, ending, *node)?,
        Event::Concluded { instance, conclusion } => ended(instance, &Ending::Completed, conclusion.node)?,
        Event::Entered { token, .. } => (Occurred::NodeEntered, at_node(token)?),
        Event::Left { token } => (Occurred::NodeLeft, at_node(token)?),
        Event::VariableSet { owner, name, value } => {
            let value = if let Held::Here(value) = value { Some(value.clone()) } else { None };
            (Occurred::VariableSet { name: name.clone(), value }, at_owner(owner)?)
        }
        Event::VariableRemoved { owner, name } => (Occurred::VariableRemoved { name: name.clone() }, at_owner(owner)?),
        Event::TaskCreated { id: own, task } => {
            let (name, assignee) = (task.name.clone(), task.assignee.clone());
            (Occurred::TaskCreated { task: id(own), name, assignee }, (task.instance, Some(task.node)))
        }
        Event::TaskChanged { task, change: TaskChange::Assignee(assignee) } => {
            (Occurred::TaskAssigned { task: id(task), assignee: assignee.clone() }, at_task(task)?)
        }
        Event::TaskEnded { task, ending, by, verdict } => {
            let (ending, by, verdict) = (ending.clone(), by.clone(), *verdict);
            (Occurred::TaskEnded { task: id(task), ending, by, verdict }, at_task(task)?)
        }
        Event::Acted(act) => {
            let (task, people, comment) = (act.task.as_ref().map(id), act.people.clone(), act.comment.clone());
            let what = match act.operation {
                OperationKind::Urge => Occurred::Urged { people, comment },
                OperationKind::Remind => Occurred::Reminded { task, people },
                operation => {
                    Occurred::Acted { operation, task, on_behalf_of: act.on_behalf_of.clone(), people, comment }
                }
            };
            (what, (act.instance, act.node))
        }
        Event::Commented { on, text, .. } => (Occurred::Commented { text: text.clone() }, at_owner(on)?),
        Event::JobChanged { job: own, change: JobChange::Failed { error, attempts_left, .. } } => {
            let (job, error, record) = (id(own), error.clone(), tables.jobs.get(own)?);
            let what = if *attempts_left == 0 {
                Occurred::Incident { job, error }
            } else {
                Occurred::JobFailed { job, error }
            };
            (what, (record.instance, Some(record.node)))
        }
        _ => return None,
    })
}
