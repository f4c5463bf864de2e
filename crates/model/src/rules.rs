//! The ways in which engines run the same file differently, each under a name.

use crate::time::CronSyntax;

/// What a definition's files may depend on. Nothing past a reader asks for the dialect; it asks these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub branch_order: BranchOrder,
    pub join: Join,
    /// An inclusive join also fires once as many tokens wait as it has incoming flows.
    pub inclusive_join_counts: bool,
    /// Each token that a join takes in runs the gateway's end listeners, and not just the one that goes on.
    pub join_ends_each_arrival: bool,
    pub race: Race,
    /// A token ends quietly at an activity none of whose flows can be taken; otherwise that is a fault.
    pub dead_end_ends_token: bool,
    /// Conditions on an activity's flows are tested before its end listeners and outputs run.
    pub chooses_flows_early: bool,
    /// A skip expression counts even on a node's only flow.
    pub skips_only_flow: bool,
    /// Boundary events are armed after the activity has begun, so they see what it set.
    pub arms_boundaries_late: bool,
    /// While a flow is taken, it and not its source is the execution's current activity.
    pub stands_on_flows: bool,
    pub cancellation: Cancellation,
    /// Which execution listeners a repeated activity runs as a whole, beside those of each round.
    pub whole_listeners: WholeListeners,
    pub locals: Locals,
    pub stores_null_result: bool,

    pub task_listeners: TaskListeners,
    pub skipped_task_runs_create_listeners: bool,
    pub completes_delegated_tasks: bool,
    /// A failing expression in a task's name or description leaves its raw text.
    pub raw_text_on_failure: bool,
    pub links_starter: bool,
    /// A user who is neither a task's assignee nor, if it has none, among its candidates cannot act on it.
    pub checks_actors: bool,
    /// The variables that a called instance has set or changed come back to its caller.
    pub calls_return_changes: bool,

    /// A business error that nothing catches ends its token; otherwise it fails the command.
    pub uncaught_error_ends_token: bool,
    /// A catcher whose code is the class of a technical failure catches it.
    pub catches_failures_by_class: bool,
    /// A call's outputs are mapped even when an error or escalation ends it.
    pub maps_outputs_on_error: bool,
    pub compensation_waits: bool,
    /// Event subprocesses stay armed while only other event subprocesses keep their scope alive.
    pub event_starts_outlive_flow: bool,
    /// An interrupting event subprocess also drops the timers and subscriptions on its scope's boundary.
    pub event_subprocess_disarms_boundaries: bool,
    /// An interrupting event subprocess on a timer cycle stays armed, and interrupts itself.
    pub interrupting_cycle_repeats: bool,
    /// An error event subprocess catches an error from a process that it called itself.
    pub event_subprocess_catches_own_calls: bool,
    /// Beside the first test of a process's conditional event subprocesses, each start variable counts as a change.
    pub start_variables_are_changes: bool,
    /// Conditional events are tested when armed and as variables change; otherwise only on request.
    pub watches_conditions: bool,

    /// Seconds between the attempts of a job that has no retry cycle.
    pub retry_delay: u32,
    pub cron: CronSyntax,
}

/// How parallel branches share the one thread of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BranchOrder {
    /// They take one step each in turn.
    BreadthFirst,
    /// Each runs until it waits.
    DepthFirst,
}

/// When a parallel gateway fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    /// When a token has come by each incoming flow.
    EachFlow,
    /// When as many have come as there are incoming flows, by whichever.
    CountArrivals,
}

/// Where the events after an event-based gateway are waited for, which decides when their listeners run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Race {
    /// One token waits at the gateway, and goes through the winning event.
    AtGateway,
    /// A token goes to each event, and the losers are cancelled.
    AtEvents,
}

/// Whose end listeners run when work is cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cancellation {
    Silent,
    /// Everything's, innermost first.
    RunsEndListeners,
    /// The same, but a boundary event runs only its own activity's, after its own.
    SparesInnerListeners,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WholeListeners {
    None,
    StartAndEnd,
    /// Start always, and end unless there were no rounds.
    EndIfAnyRounds,
    /// Start always, and end unless the rounds are sequential.
    EndIfParallel,
}

/// Where a local variable goes that is set on a plain node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locals {
    /// On the token, which carries it along.
    OnToken,
    /// On the enclosing scope, unless the token is one of several there.
    OnScope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskListeners {
    /// `assignment` comes before `create`, and `delete` follows `complete`.
    AssignmentFirst,
    /// `create` comes before `assignment`, and `delete` is for cancelled tasks alone.
    CreateFirst,
}

impl Rules {
    pub const STANDARD: Self = Self {
        branch_order: BranchOrder::BreadthFirst,
        join: Join::EachFlow,
        inclusive_join_counts: false,
        join_ends_each_arrival: false,
        race: Race::AtGateway,
        dead_end_ends_token: false,
        chooses_flows_early: false,
        skips_only_flow: false,
        arms_boundaries_late: false,
        stands_on_flows: false,
        cancellation: Cancellation::Silent,
        whole_listeners: WholeListeners::None,
        locals: Locals::OnToken,
        stores_null_result: true,
        task_listeners: TaskListeners::CreateFirst,
        skipped_task_runs_create_listeners: false,
        completes_delegated_tasks: false,
        raw_text_on_failure: true,
        links_starter: true,
        checks_actors: false,
        calls_return_changes: false,
        uncaught_error_ends_token: false,
        catches_failures_by_class: false,
        maps_outputs_on_error: false,
        compensation_waits: true,
        event_starts_outlive_flow: true,
        event_subprocess_disarms_boundaries: false,
        interrupting_cycle_repeats: false,
        event_subprocess_catches_own_calls: false,
        start_variables_are_changes: false,
        watches_conditions: true,
        retry_delay: 10,
        cron: CronSyntax::Quartz,
    };

    pub const JPDL: Self = Self { branch_order: BranchOrder::DepthFirst, ..Self::STANDARD };

    pub const FLOWABLE: Self = Self {
        join: Join::CountArrivals,
        race: Race::AtEvents,
        arms_boundaries_late: true,
        stands_on_flows: true,
        whole_listeners: WholeListeners::EndIfAnyRounds,
        task_listeners: TaskListeners::AssignmentFirst,
        compensation_waits: false,
        event_starts_outlive_flow: false,
        event_subprocess_disarms_boundaries: true,
        interrupting_cycle_repeats: true,
        watches_conditions: false,
        ..Self::STANDARD
    };

    pub const ACTIVITI: Self = Self {
        arms_boundaries_late: false,
        whole_listeners: WholeListeners::StartAndEnd,
        skipped_task_runs_create_listeners: true,
        ..Self::FLOWABLE
    };

    pub const ACTIVITI_5: Self = Self {
        branch_order: BranchOrder::DepthFirst,
        race: Race::AtGateway,
        dead_end_ends_token: true,
        chooses_flows_early: true,
        skips_only_flow: true,
        stands_on_flows: false,
        cancellation: Cancellation::SparesInnerListeners,
        whole_listeners: WholeListeners::EndIfParallel,
        locals: Locals::OnScope,
        compensation_waits: true,
        ..Self::ACTIVITI
    };

    pub const SNAKER: Self = Self {
        branch_order: BranchOrder::DepthFirst,
        join: Join::CountArrivals,
        locals: Locals::OnScope,
        checks_actors: true,
        calls_return_changes: true,
        ..Self::STANDARD
    };

    pub const CAMUNDA_7: Self = Self {
        branch_order: BranchOrder::DepthFirst,
        join: Join::CountArrivals,
        inclusive_join_counts: true,
        join_ends_each_arrival: true,
        chooses_flows_early: true,
        cancellation: Cancellation::RunsEndListeners,
        locals: Locals::OnScope,
        stores_null_result: false,
        completes_delegated_tasks: true,
        raw_text_on_failure: false,
        links_starter: false,
        uncaught_error_ends_token: true,
        catches_failures_by_class: true,
        maps_outputs_on_error: true,
        event_subprocess_disarms_boundaries: true,
        event_subprocess_catches_own_calls: true,
        start_variables_are_changes: true,
        retry_delay: 0,
        cron: CronSyntax::Spring,
        ..Self::STANDARD
    };
}
