//! What goes into the catalogue of deployments, and what comes out.

use std::sync::Arc;

use agendum_core::{DefinitionId, Moment, Party};
use agendum_expr::Text;
use agendum_expr::Time;
use agendum_model::{Dialect, IdTable, NodeIx};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Deployment, ProcessDefinition, Schedule};

/// A set of resources that were deployed together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeploymentId(pub i64);

agendum_core::shown_as_text!(DeploymentId);

/// Tells whether anything remembered about definitions may be out of date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CatalogueRevision(pub i64);

/// A deployment to store.
#[derive(Clone, Debug, Default)]
pub struct NewDeployment {
    pub name: Option<Text>,
    pub category: Option<Text>,
    pub tenant: Option<Text>,
    pub at: Moment,
    /// By name. Names are distinct.
    pub resources: Vec<(Text, Arc<[u8]>)>,
    /// Keys are distinct.
    pub definitions: Vec<NewDefinition>,
    pub availability: Availability,
    pub duplicates: Duplicates,
    /// Its id in the engine that it is imported from.
    pub former_id: Option<Text>,
}

/// What to do when the newest deployment of the same name and tenant already has every resource, byte for byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Duplicates {
    #[default]
    Deploy,
    Skip,
}

/// A definition to store.
#[derive(Clone, Debug, Default)]
pub struct NewDefinition {
    pub key: Text,
    pub name: Option<Text>,
    pub description: Option<Text>,
    pub category: Option<Text>,
    pub version_tag: Option<Text>,
    pub dialect: Dialect,
    /// The name of the resource that it is read from.
    pub resource: Text,
    pub ids: IdTable,
    /// The users and groups that it is offered to.
    pub starters: Vec<Party>,
    /// Each with its start event.
    pub triggers: Vec<(NodeIx, StartTrigger)>,
    /// Its id in the engine that it is imported from.
    pub former_id: Option<Text>,
    /// The least that it is to have.
    pub version: u32,
    /// In place of its deployment's.
    pub availability: Option<Availability>,
}

/// What makes a start event start an instance.
#[derive(Clone, Debug, PartialEq)]
pub enum StartTrigger {
    Message(Text),
    Signal(Text),
    Timer(Schedule),
}

/// A start event of a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StartPoint {
    pub definition: DefinitionId,
    pub node: NodeIx,
}

/// Whether a definition can be started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Availability {
    #[default]
    Active,
    Suspended,
    SuspendedUntil(#[schemars(with = "Time")] Timestamp),
    ActiveUntil(#[schemars(with = "Time")] Timestamp),
}

impl Availability {
    /// Whether starts are refused at that time.
    pub fn is_suspended_at(self, now: Timestamp) -> bool {
        match self {
            Self::Active => false,
            Self::Suspended => true,
            Self::SuspendedUntil(activation) => now < activation,
            Self::ActiveUntil(suspension) => now >= suspension,
        }
    }

    /// As it is stored: the time from which starts are allowed, and the time from which they no longer are.
    pub(crate) fn bounds(self) -> (Moment, Option<Moment>) {
        match self {
            Self::Active => (Moment(i64::MIN), None),
            Self::Suspended => (Moment(i64::MAX), None),
            Self::SuspendedUntil(time) => (time.into(), None),
            Self::ActiveUntil(time) => (Moment(i64::MIN), Some(time.into())),
        }
    }

    pub(crate) fn between(from: Moment, to: Option<Moment>) -> Self {
        match (from, to) {
            (_, Some(time)) => Self::ActiveUntil(time.into()),
            (Moment(i64::MIN), _) => Self::Active,
            (Moment(i64::MAX), _) => Self::Suspended,
            (time, _) => Self::SuspendedUntil(time.into()),
        }
    }
}

/// What can be changed about a definition after it has been deployed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DefinitionChange {
    Availability(Availability),
    Category(Option<Text>),
    AddStarter(Party),
    RemoveStarter(Party),
}

/// What deploying led to.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Deployed {
    pub deployment: Deployment,
    pub definitions: Vec<ProcessDefinition>,
    /// Nothing was stored, and these are the earlier deployment and its definitions.
    pub duplicate: bool,
}

/// All that is needed to compile a stored definition again.
#[derive(Clone, Debug)]
pub struct Source {
    pub definition: ProcessDefinition,
    /// Of its resource.
    pub bytes: Vec<u8>,
    pub ids: IdTable,
    /// The `*.policy.yaml` files of its deployment, by name.
    pub policies: Vec<(Text, Vec<u8>)>,
}

/// A deployment to delete.
#[derive(Clone, Debug, Default)]
pub struct Removal {
    pub deployment: DeploymentId,
    pub instances: Cascade,
    /// Fresh schedules for the start timers that come back. One that is not here goes on where it stopped.
    pub timers: Vec<(StartPoint, Schedule)>,
}

/// What becomes of a deleted deployment's instances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cascade {
    /// A running one refuses the deletion, and ended ones stay in history.
    #[default]
    Keep,
    /// Their families are erased. One that another deployment's instance called is treated as by [`Cascade::Keep`].
    Erase,
}
