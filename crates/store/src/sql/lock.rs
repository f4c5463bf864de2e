//! What keeps apart the transactions that write side by side.

use agendum_core::{DefinitionId, FamilyId};

use crate::{Consumed, Position, Write};

/// Held by one transaction at a time, until it ends. Releases that share a database must agree on these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lock(pub i64);

impl Lock {
    /// One for all series, since two of them can spell the same number.
    const SERIALS: Self = Self::of(1, 1);
    /// Of two families that signal each other at once, the second then sees what the first has subscribed to.
    pub(super) const SIGNALS: Self = Self::of(1, 2);
    /// Whoever erases the last instance of a deleted deployment must be able to tell.
    pub(super) const ERASURE: Self = Self::of(1, 3);

    /// Kind 0 is left to the back end.
    const fn of(kind: i64, id: i64) -> Self {
        Self(id << 3 | kind)
    }

    pub(super) fn family(family: FamilyId) -> Self {
        Self::of(2, family.0)
    }

    /// Keys with the same FNV-1a hash merely take turns.
    pub(super) fn request(key: &str) -> Self {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self::of(3, key.bytes().fold(0xcbf2_9ce4_8422_2325, mix).cast_signed())
    }

    /// A job belongs to its family. The last delivery of a broadcast removes that too.
    pub(super) fn work(work: &Consumed) -> Self {
        match work {
            Consumed::Job(job, _) => Self::family(job.family),
            Consumed::Delivery(id) => Self::broadcasts(id.position),
            Consumed::Firing { start, .. } => Self::start_timers(start.definition),
        }
    }

    fn broadcasts(position: Position) -> Self {
        Self::of(4, position.0)
    }

    fn start_timers(definition: DefinitionId) -> Self {
        Self::of(5, definition.0)
    }

    /// All that a write needs.
    pub(super) fn for_write(write: &Write) -> impl Iterator<Item = Self> {
        let others = [
            write.request.as_ref().map(|request| Self::request(&request.key)),
            write.consumes.as_ref().map(Self::work),
            write.series.is_some().then_some(Self::SERIALS),
            (!write.broadcasts.is_empty()).then_some(Self::SIGNALS),
        ];
        others.into_iter().flatten().chain([Self::family(write.family)])
    }
}

/// What a transaction needs before it reads what it is going to change.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    /// In ascending order, so that two transactions never wait for each other.
    pub locks: Vec<Lock>,
    /// Whether to wait for the locks that others hold.
    pub waits: bool,
    /// How many positions it may use.
    pub positions: usize,
}

impl Claim {
    pub(super) fn new(locks: impl IntoIterator<Item = Lock>) -> Self {
        let mut locks: Vec<_> = locks.into_iter().collect();
        locks.sort_unstable();
        locks.dedup();
        Self { locks, waits: true, positions: 0 }
    }
}

/// The answer to a [`Claim`].
#[derive(Clone, Debug, Default)]
pub struct Grant {
    /// The locks that were not waited for, in ascending order.
    pub refused: Vec<Lock>,
    /// In ascending order, and later than those of all who held the locks before.
    pub positions: Vec<Position>,
}

/// How far the journal is complete.
#[derive(Clone, Copy, Debug)]
pub struct Horizon {
    /// No transaction will add an entry at this position or before it.
    pub settled: Position,
    /// No acknowledged entry lies beyond this.
    pub drawn: Position,
}
