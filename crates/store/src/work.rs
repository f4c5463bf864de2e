//! Work that waits in the store: leased jobs, start timers and the outbox.

use std::sync::Arc;

use agendum_core::{Broadcast, FamilyId, Id, LocalId, Moment};
use agendum_expr::Text;
use agendum_model::time::Recurrence;

use crate::{Position, StartPoint};

/// One run of one engine. A random number will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RunnerId(pub i64);

/// Keeps other runners off a job for a while. Any change to the job ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lease {
    pub runner: RunnerId,
    pub until: Moment,
}

impl Lease {
    /// The longest that a family may be [held](crate::Families::hold) at a time.
    pub const LONGEST_HOLD: std::time::Duration = std::time::Duration::from_mins(2);
}

/// Something whose time has come.
#[derive(Clone, Debug, PartialEq)]
pub enum Due {
    Job(Id),
    Start(StartTimer),
}

/// A timer that starts instances.
#[derive(Clone, Debug, PartialEq)]
pub struct StartTimer {
    pub start: StartPoint,
    /// Counts the changes of its schedule, so that each firing is applied once.
    pub turn: i64,
    pub schedule: Schedule,
}

impl StartTimer {
    /// Uses up this turn. Without a next schedule, the timer is finished.
    pub fn followed_by(&self, next: Option<Schedule>) -> Consumed {
        Consumed::Firing { start: self.start, turn: self.turn, next }
    }
}

/// When a start timer fires next.
#[derive(Clone, Debug, PartialEq)]
pub struct Schedule {
    pub due: Moment,
    pub recurrence: Option<Recurrence>,
    /// With none left, it is an incident.
    pub attempts_left: u32,
    /// Of the last failure.
    pub error: Option<Text>,
}

/// A signal on its way to one receiver.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    pub id: DeliveryId,
    pub broadcast: Arc<Broadcast>,
    /// How many deliveries led to the command that sent it.
    pub hops: u32,
    pub receiver: Receiver,
}

/// Names a delivery, and orders it among the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeliveryId {
    pub(crate) position: Position,
    pub(crate) broadcast: u32,
    pub(crate) receiver: u32,
}

impl std::fmt::Display for DeliveryId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}-{}-{}", self.position, self.broadcast, self.receiver)
    }
}

impl std::str::FromStr for DeliveryId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.splitn(3, '-');
        let mut part = || parts.next().unwrap_or_default();
        Ok(Self { position: part().parse()?, broadcast: part().parse()?, receiver: part().parse()? })
    }
}

/// Who listened when a signal was sent.
#[derive(Clone, Debug, PartialEq)]
pub enum Receiver {
    /// These subscriptions of one family, oldest first.
    Family(FamilyId, Vec<LocalId>),
    Start(StartPoint),
}

/// Work that a command uses up. If it is no longer there, the write fails with
/// [`Rejection::Taken`](crate::Rejection::Taken).
#[derive(Clone, Debug, PartialEq)]
pub enum Consumed {
    Delivery(DeliveryId),
    /// Made by [`StartTimer::followed_by`].
    Firing {
        start: StartPoint,
        turn: i64,
        next: Option<Schedule>,
    },
    /// A job that no other runner has leased since this one did.
    Job(Id, RunnerId),
}
