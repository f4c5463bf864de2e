//! Which vendor a file was written for, and how that vendor reads it.

use agendum_model::Dialect;

use super::vocabulary::{VENDORS, vendor_rank};
use crate::xml::{Attribute, Element};

/// Goes by the namespaces that the file uses, or else by those that it declares: some modellers declare several.
pub fn guess(root: Element) -> Dialect {
    let used = root
        .descendants()
        .flat_map(|element| element.attributes().map(Attribute::namespace).chain([element.namespace()]));
    let rank = used.filter_map(vendor_rank).min().or_else(|| root.declared_namespaces().filter_map(vendor_rank).min());
    rank.map_or(Dialect::Standard, |rank| VENDORS[rank].1)
}

/// The differences between dialects that are settled while reading. Those that show only while running are
/// [`Rules`](agendum_model::Rules).
#[derive(Clone, Copy)]
pub struct Habits {
    /// A process without `isExecutable` is deployed.
    pub executable_by_default: bool,
    /// A file without a `targetNamespace`, and a service task that names nothing to run, are only warned of.
    pub accepts_sketches: bool,
    /// The `language` of a condition counts.
    pub script_conditions: bool,
    /// A flow's listeners run by their event; otherwise all run in file order, as `take`.
    pub flow_listeners_by_event: bool,
    /// Start listeners run on boundary events and on the start event of an event subprocess.
    pub catcher_start_listeners: bool,
    pub event_subprocess_start_listeners: bool,
    pub event_subprocess_end_listeners: bool,
    /// End listeners run on exclusive gateways and terminate events.
    pub abrupt_end_listeners: bool,
    /// Listeners run on the flows that leave an event-based gateway.
    pub race_flow_listeners: bool,
    /// An event subprocess can run beside its scope, without interrupting it.
    pub concurrent_event_subprocesses: bool,
    pub event_subprocess_boundaries: bool,
    pub data_objects: bool,
    pub standard_loops: bool,
    /// Signal and compensation end events throw.
    pub throwing_ends: bool,
    /// A compensation boundary event on a subprocess counts.
    pub subprocess_compensation: bool,
    /// A retry cycle counts on any node, not only on service tasks.
    pub retries_anywhere: bool,
    /// A receive task waits for its `messageRef`.
    pub receives_messages: bool,
    /// The `async` of a repeated activity is about each round.
    pub async_rounds: bool,
    /// A potential owner's `resourceRef` names a group.
    pub resources_are_groups: bool,
    /// An inclusive join waits for an activity whose boundary event leads to it.
    pub joins_await_boundaries: bool,
}

impl Habits {
    pub fn of(dialect: Dialect) -> Self {
        use Dialect::*;
        Self {
            executable_by_default: dialect != Camunda7,
            accepts_sketches: dialect == Standard,
            script_conditions: !matches!(dialect, Activiti5 | Activiti),
            flow_listeners_by_event: !matches!(dialect, Activiti5 | Camunda7),
            catcher_start_listeners: !matches!(dialect, Activiti5 | Activiti),
            event_subprocess_start_listeners: matches!(dialect, Standard | Camunda7),
            event_subprocess_end_listeners: dialect != Flowable,
            abrupt_end_listeners: !matches!(dialect, Activiti | Flowable),
            race_flow_listeners: !matches!(dialect, Activiti5 | Camunda7),
            concurrent_event_subprocesses: !matches!(dialect, Activiti5 | Activiti),
            event_subprocess_boundaries: dialect != Flowable,
            data_objects: dialect != Camunda7,
            standard_loops: dialect == Standard,
            throwing_ends: matches!(dialect, Standard | Camunda7),
            subprocess_compensation: matches!(dialect, Standard | Camunda7),
            retries_anywhere: dialect != Flowable,
            receives_messages: matches!(dialect, Standard | Camunda7),
            async_rounds: matches!(dialect, Activiti | Flowable),
            resources_are_groups: dialect != Camunda7,
            joins_await_boundaries: dialect == Standard,
        }
    }
}
