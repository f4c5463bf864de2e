//! Engine events: the journal's events as listeners know them from Activiti and Flowable.

use agendum_expr::Text;
use agendum_model::{EventListener, FlowIx, Node, NodeIx, OperationKind, Trigger};
use smallvec::SmallVec;

use crate::{Ending, Event, InstanceChange, JobChange, LocalId, State, TaskChange, Topic, Wait, Work};

/// Something has happened, or is about to end.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub kind: NoticeKind,
    /// `process-instance`, `execution`, `task`, `job`, `variable`, `identity-link` or `comment`.
    pub entity: &'static str,
    /// The instance, token, task or job that it is about; for a variable or a link, the owner.
    pub subject: LocalId,
    pub instance: LocalId,
    pub token: LocalId,
    pub node: NodeIx,
    pub task: Option<LocalId>,
    pub flow: Option<FlowIx>,
    /// The variable's, message's or signal's name.
    pub name: Option<Text>,
}

macro_rules! notice_kinds {
    ($($kind:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum NoticeKind { $($kind,)* }

        impl NoticeKind {
            /// As files name it, such as `TASK_CREATED`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }
        }
    };
}

notice_kinds! {
    EntityCreated "ENTITY_CREATED"
    EntityInitialized "ENTITY_INITIALIZED"
    EntityUpdated "ENTITY_UPDATED"
    EntityDeleted "ENTITY_DELETED"
    EntitySuspended "ENTITY_SUSPENDED"
    EntityActivated "ENTITY_ACTIVATED"
    ProcessCreated "PROCESS_CREATED"
    ProcessStarted "PROCESS_STARTED"
    ProcessCompleted "PROCESS_COMPLETED"
    ProcessCancelled "PROCESS_CANCELLED"
    ProcessTerminated "PROCESS_COMPLETED_WITH_TERMINATE_END_EVENT"
    ProcessFailed "PROCESS_COMPLETED_WITH_ERROR_END_EVENT"
    HistoricProcessCreated "HISTORIC_PROCESS_INSTANCE_CREATED"
    HistoricProcessEnded "HISTORIC_PROCESS_INSTANCE_ENDED"
    ActivityStarted "ACTIVITY_STARTED"
    ActivityCompleted "ACTIVITY_COMPLETED"
    ActivityCancelled "ACTIVITY_CANCELLED"
    ActivityCompensate "ACTIVITY_COMPENSATE"
    HistoricActivityCreated "HISTORIC_ACTIVITY_INSTANCE_CREATED"
    HistoricActivityEnded "HISTORIC_ACTIVITY_INSTANCE_ENDED"
    SignalWaiting "ACTIVITY_SIGNAL_WAITING"
    SignalReceived "ACTIVITY_SIGNALED"
    MessageWaiting "ACTIVITY_MESSAGE_WAITING"
    MessageReceived "ACTIVITY_MESSAGE_RECEIVED"
    ErrorReceived "ACTIVITY_ERROR_RECEIVED"
    EscalationReceived "ACTIVITY_ESCALATION_RECEIVED"
    ConditionWaiting "ACTIVITY_CONDITIONAL_WAITING"
    ConditionReceived "ACTIVITY_CONDITIONAL_RECEIVED"
    RoundsStarted "MULTI_INSTANCE_ACTIVITY_STARTED"
    RoundsCompleted "MULTI_INSTANCE_ACTIVITY_COMPLETED"
    RoundsCancelled "MULTI_INSTANCE_ACTIVITY_CANCELLED"
    FlowTaken "SEQUENCEFLOW_TAKEN"
    TaskCreated "TASK_CREATED"
    TaskAssigned "TASK_ASSIGNED"
    TaskCompleted "TASK_COMPLETED"
    TaskOwnerChanged "TASK_OWNER_CHANGED"
    TaskPriorityChanged "TASK_PRIORITY_CHANGED"
    TaskDueDateChanged "TASK_DUEDATE_CHANGED"
    TaskNameChanged "TASK_NAME_CHANGED"
    VariableCreated "VARIABLE_CREATED"
    VariableUpdated "VARIABLE_UPDATED"
    VariableDeleted "VARIABLE_DELETED"
    JobSucceeded "JOB_EXECUTION_SUCCESS"
    JobFailed "JOB_EXECUTION_FAILURE"
    JobRetriesDecremented "JOB_RETRIES_DECREMENTED"
    JobBecameIncident "JOB_MOVED_TO_DEADLETTER"
    JobCancelled "JOB_CANCELED"
    JobRescheduled "JOB_RESCHEDULED"
    TimerScheduled "TIMER_SCHEDULED"
    TimerFired "TIMER_FIRED"
    Acted "APPROVAL_ACTED"
    Urged "APPROVAL_URGED"
    Reminded "APPROVAL_REMINDED"
    Copied "APPROVAL_COPIED"
}

use NoticeKind as K;

impl NoticeKind {
    /// The journal says only that something was caught; the node says what.
    pub(crate) fn concerns(self, node: &Node) -> bool {
        match self {
            K::SignalReceived => matches!(node.trigger(), Some(Trigger::Signal(_))),
            K::MessageReceived => matches!(node.trigger(), Some(Trigger::Message(_))),
            K::ErrorReceived => matches!(node.trigger(), Some(Trigger::Error(_))),
            K::EscalationReceived => matches!(node.trigger(), Some(Trigger::Escalation(_))),
            K::ConditionReceived => matches!(node.trigger(), Some(Trigger::Condition(_))),
            _ => true,
        }
    }
}

impl Notice {
    pub(crate) fn is_for(&self, listener: &EventListener) -> bool {
        let is_instance_as_execution = |entity: &Text| entity == "execution" && self.entity == "process-instance";
        (listener.events.is_empty() || listener.events.iter().any(|name| name == self.kind.name()))
            && listener.entity.as_ref().is_none_or(|entity| entity == self.entity || is_instance_as_execution(entity))
    }
}

pub(crate) fn is_an_end(event: &Event) -> bool {
    matches!(
        event,
        Event::InstanceEnded { .. } | Event::TokenEnded { .. } | Event::Lifted { .. } | Event::TaskEnded { .. }
    )
}

/// The notices for an event that has not been applied yet.
pub(crate) fn describe(event: &Event, state: &State) -> SmallVec<[Notice; 4]> {
    if let Event::Acted(act) = event {
        return of_act(act, state);
    }
    let Some(notice) = subject(event, state) else { return SmallVec::new() };
    kinds(event, state).iter().map(|&kind| Notice { kind, ..notice.clone() }).collect()
}

/// One for the act, and one for each person who is to be told of it.
fn of_act(act: &crate::approval::Act, state: &State) -> SmallVec<[Notice; 4]> {
    let task = act.task.filter(|task| state.tables().tasks.contains(task));
    let (instance, node) = (act.instance, act.node.unwrap_or(NodeIx::PROCESS));
    let notice = Notice { task, ..about("approval", act.task.unwrap_or(instance), instance, instance, node) };
    let telling = match act.operation {
        OperationKind::Urge => Some(K::Urged),
        OperationKind::Remind => Some(K::Reminded),
        OperationKind::Copy => Some(K::Copied),
        _ => None,
    };
    let told = act
        .people
        .iter()
        .filter_map(|user| Some(Notice { kind: telling?, name: Some(user.clone()), ..notice.clone() }));
    [Notice { kind: K::Acted, name: Some(act.operation.name().into()), ..notice.clone() }]
        .into_iter()
        .chain(told)
        .collect()
}

pub(crate) fn task_created(id: LocalId, state: &State) -> Option<Notice> {
    let task = state.tables().tasks.get(&id)?;
    Some(Notice { kind: K::TaskCreated, task: Some(id), ..about("task", id, task.instance, task.token, task.node) })
}

fn about(entity: &'static str, subject: LocalId, instance: LocalId, token: LocalId, node: NodeIx) -> Notice {
    Notice { kind: K::EntityUpdated, entity, subject, instance, token, node, task: None, flow: None, name: None }
}

/// A notice with everything but its kind.
fn subject(event: &Event, state: &State) -> Option<Notice> {
    let tables = state.tables();
    let owned_by = |entity, owner: &LocalId| match tables.tasks.get(owner) {
        Some(task) => {
            Some(Notice { task: Some(*owner), ..about(entity, *owner, task.instance, task.token, task.node) })
        }
        None => tables.tokens.get(owner).map(|token| about(entity, *owner, token.instance, *owner, token.node)),
    };
    Some(match event {
        Event::InstanceStarted { id, .. }
        | Event::InstanceChanged { instance: id, .. }
        | Event::InstanceEnded { instance: id, .. } => about("process-instance", *id, *id, *id, NodeIx::PROCESS),
        Event::TokenCreated { id, parent, node, .. } => match tables.tokens.get(parent)? {
            root if root.parent.is_none() && tables.instances.get(parent)?.start_node == *node => {
                about("process-instance", *parent, *parent, *parent, NodeIx::PROCESS)
            }
            above => about("execution", *id, above.instance, *id, *node),
        },
        Event::Moved { token, flow, .. } => Notice { flow: *flow, ..owned_by("execution", token)? },
        Event::Caught { token, node } => Notice { node: *node, ..owned_by("execution", token)? },
        Event::Entered { token, .. }
        | Event::RoundsBegan { token, .. }
        | Event::Left { token }
        | Event::Lifted { token, .. }
        | Event::TokenEnded { token, .. } => owned_by("execution", token)?,
        Event::VariableSet { owner, name, .. } | Event::VariableRemoved { owner, name } => {
            Notice { name: Some(name.clone()), ..owned_by("variable", owner)? }
        }
        Event::TaskCreated { id, task } => {
            Notice { task: Some(*id), ..about("task", *id, task.instance, task.token, task.node) }
        }
        Event::TaskChanged { task, .. } | Event::TaskEnded { task, .. } => owned_by("task", task)?,
        Event::Linked { owner, .. } | Event::Unlinked { owner, .. } => owned_by("identity-link", owner)?,
        Event::Commented { on, .. } => owned_by("comment", on)?,
        Event::JobCreated { id, job } => about("job", *id, job.instance, job.token, job.node),
        Event::JobChanged { job: id, .. } | Event::JobEnded { job: id, .. } => {
            let job = tables.jobs.get(id)?;
            about("job", *id, job.instance, job.token, job.node)
        }
        Event::Subscribed { id, subscription: waiting } => {
            let name = match &waiting.topic {
                Topic::Message(name) | Topic::Signal(name) | Topic::InstanceSignal(name) => Some(name.clone()),
                Topic::Condition => None,
            };
            Notice { name, ..about("execution", *id, waiting.instance, waiting.token, waiting.node) }
        }
        _ => return None,
    })
}

fn kinds(event: &Event, state: &State) -> &'static [NoticeKind] {
    let tables = state.tables();
    let is_timer = |work: &Work| matches!(work, Work::Timer(_) | Work::Timeout { .. } | Work::Alarm(..));
    match event {
        Event::InstanceStarted { .. } => &[K::EntityCreated, K::HistoricProcessCreated, K::ProcessCreated],
        Event::InstanceChanged { change: InstanceChange::Suspended(true), .. } => &[K::EntitySuspended],
        Event::InstanceChanged { change: InstanceChange::Suspended(false), .. } => &[K::EntityActivated],
        Event::InstanceChanged { .. } => &[K::EntityUpdated],
        Event::InstanceEnded { ending, .. } => match ending {
            Ending::Completed => &[K::ProcessCompleted, K::HistoricProcessEnded, K::EntityDeleted],
            Ending::Terminated => &[K::ProcessTerminated, K::HistoricProcessEnded, K::EntityDeleted],
            Ending::Failed(_) => &[K::ProcessFailed, K::HistoricProcessEnded, K::EntityDeleted],
            Ending::Interrupted | Ending::Cancelled(_) | Ending::Rejected | Ending::Unneeded | Ending::Returned => {
                &[K::ProcessCancelled, K::HistoricProcessEnded, K::EntityDeleted]
            }
        },
        // An instance gets its first token once it has its variables.
        Event::TokenCreated { parent, node, .. }
            if tables.instances.get(parent).is_some_and(|i| i.start_node == *node) =>
        {
            &[K::EntityInitialized, K::ProcessStarted]
        }
        Event::TokenCreated { purpose: crate::Purpose::Compensate, .. } => &[K::ActivityCompensate],
        Event::Moved { flow: Some(_), .. } => &[K::FlowTaken],
        Event::Entered { .. } => &[K::HistoricActivityCreated, K::ActivityStarted],
        Event::RoundsBegan { .. } => &[K::RoundsStarted],
        Event::Left { token } => match tables.tokens.get(token).and_then(|token| token.wait) {
            Some(Wait::Rounds) => &[K::RoundsCompleted],
            _ => &[K::HistoricActivityEnded, K::ActivityCompleted],
        },
        Event::TokenEnded { token, .. } | Event::Lifted { token, .. } => {
            match tables.tokens.get(token).filter(|token| token.visit.is_some()) {
                Some(token) if token.wait == Some(Wait::Rounds) => &[K::RoundsCancelled],
                Some(_) => &[K::HistoricActivityEnded, K::ActivityCancelled],
                None => &[],
            }
        }
        Event::Caught { .. } => {
            &[K::SignalReceived, K::MessageReceived, K::ErrorReceived, K::EscalationReceived, K::ConditionReceived]
        }
        Event::Subscribed { subscription, .. } => match subscription.topic {
            Topic::Message(_) => &[K::MessageWaiting],
            Topic::Signal(_) | Topic::InstanceSignal(_) => &[K::SignalWaiting],
            Topic::Condition => &[K::ConditionWaiting],
        },
        Event::VariableSet { owner, name, .. } if tables.variables.contains(&(*owner, name.clone())) => {
            &[K::VariableUpdated]
        }
        Event::VariableSet { .. } => &[K::VariableCreated],
        Event::VariableRemoved { .. } => &[K::VariableDeleted],
        Event::TaskCreated { task, .. } if task.assignee.is_some() => {
            &[K::EntityCreated, K::EntityInitialized, K::TaskAssigned]
        }
        Event::TaskCreated { .. } => &[K::EntityCreated, K::EntityInitialized],
        Event::TaskChanged { change, .. } => match change {
            TaskChange::Assignee(_) => &[K::TaskAssigned, K::EntityUpdated],
            TaskChange::Owner(_) => &[K::TaskOwnerChanged, K::EntityUpdated],
            TaskChange::Priority(_) => &[K::TaskPriorityChanged, K::EntityUpdated],
            TaskChange::Due(_) => &[K::TaskDueDateChanged, K::EntityUpdated],
            TaskChange::Name(_) => &[K::TaskNameChanged, K::EntityUpdated],
            _ => &[K::EntityUpdated],
        },
        Event::TaskEnded { ending: Ending::Completed, .. } => &[K::TaskCompleted, K::EntityDeleted],
        Event::JobCreated { job, .. } if is_timer(&job.work) => &[K::EntityCreated, K::TimerScheduled],
        Event::JobCreated { .. } | Event::Linked { .. } | Event::Commented { .. } => &[K::EntityCreated],
        Event::TaskEnded { .. } | Event::Unlinked { .. } => &[K::EntityDeleted],
        Event::JobChanged { change, .. } => match change {
            JobChange::Failed { attempts_left: 0, .. } => {
                &[K::JobFailed, K::JobRetriesDecremented, K::JobBecameIncident]
            }
            JobChange::Failed { .. } => &[K::JobFailed, K::JobRetriesDecremented],
            JobChange::Rescheduled { .. } => &[K::JobRescheduled],
            JobChange::Attempts(0) => &[K::EntityUpdated, K::JobBecameIncident],
            JobChange::Attempts(_) | JobChange::Priority(_) => &[K::EntityUpdated],
            JobChange::Leased { .. } | JobChange::Explained(_) => &[],
        },
        Event::JobEnded { job, ending: Ending::Completed } => {
            match tables.jobs.get(job).is_some_and(|job| is_timer(&job.work)) {
                true => &[K::TimerFired, K::JobSucceeded, K::EntityDeleted],
                false => &[K::JobSucceeded, K::EntityDeleted],
            }
        }
        Event::JobEnded { .. } => &[K::JobCancelled, K::EntityDeleted],
        _ => &[],
    }
}
