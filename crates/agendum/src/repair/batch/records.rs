//! What there is to know of a batch.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use agendum_expr::{Text, Time};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::repair::RepairKind;
use crate::{Error, Id, Refusal};

/// A batch's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct BatchId(pub u64);

/// One repair on many items, and how far it has come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Batch {
    /// The timeline of each repaired instance names it.
    pub id: BatchId,
    /// What it does.
    pub action: RepairKind,
    /// Why.
    pub reason: Option<Text>,
    /// Who started it. Each item is repaired in their name.
    pub by: Option<Text>,
    /// The tenant that their account is confined to, which is the empty text for none.
    pub tenant: Option<Text>,
    /// When it was started.
    #[schemars(with = "Time")]
    pub created: Timestamp,
    /// When it was finished or cancelled.
    #[schemars(with = "Option<Time>")]
    pub ended: Option<Timestamp>,
    /// Where it stands.
    pub status: BatchStatus,
    /// How many items it has.
    pub total: u64,
    /// How many have been repaired.
    pub done: u64,
    /// How many were refused or failed, and are as they were.
    pub failed: u64,
    /// How many had ended when their turn came.
    pub gone: u64,
}

/// Where a batch stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BatchStatus {
    /// Its items are being chosen, and none is touched yet.
    Choosing,
    /// Items are left.
    Running,
    /// Every item has its result.
    Finished,
    /// It was stopped, or its engine died while choosing.
    Cancelled,
}

/// One instance, task or job of a batch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BatchItem {
    /// Its place in the batch, from 1.
    pub number: u64,
    /// What the repair is addressed to.
    pub id: Id,
    /// What came of it.
    pub status: ItemStatus,
    /// The code of its error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<Text>,
    /// Why it failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Text>,
}

/// What came of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ItemStatus {
    /// Its turn has not come.
    Pending,
    /// It has been repaired.
    Done,
    /// It is as it was.
    Failed,
    /// It had ended.
    Gone,
}

impl Batch {
    /// How many items have a result.
    pub fn settled(&self) -> u64 {
        self.done + self.failed + self.gone
    }
}

impl BatchItem {
    pub(super) fn pending(number: u64, id: Id) -> Self {
        Self { number, id, status: ItemStatus::Pending, code: None, error: None }
    }
}

impl BatchId {
    pub(super) fn missing(self) -> Error {
        Refusal::Missing(format!("batch {self}")).into()
    }
}

impl fmt::Display for BatchId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl FromStr for BatchId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}
