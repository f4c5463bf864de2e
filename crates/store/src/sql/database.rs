//! What a back end supplies.

use agendum_core::FamilyId;

use super::{Cell, Claim, Columns, Grant, Horizon, Lock};
use crate::{Error, Position, Result, Watcher};

/// Work to do on a connection. It is called once.
pub type Session<'a> = &'a mut dyn FnMut(&dyn Connection) -> Result<()>;

/// Is shown each row that answers a [`Question`], with the index of that.
pub type Answers<'a> = &'a mut dyn FnMut(usize, &[Cell<'_>]) -> Result<()>;

/// A database that has the schema, and lends out connections to it.
///
/// The methods with defaults, here and in [`Connection`], are for back ends that let transactions write side by side
/// or that lie across a network.
pub trait Database: Send + Sync {
    /// Runs statements that only read. All of them see the same commits, which include every acknowledged one.
    fn read(&self, session: Session<'_>) -> Result<()>;

    /// Runs statements in a transaction that no other writer disturbs, and commits it durably unless they fail.
    fn write(&self, session: Session<'_>) -> Result<()>;

    /// As [`read`](Self::read), but a statement may see commits that the one before did not.
    fn peek(&self, session: Session<'_>) -> Result<()> {
        self.read(session)
    }

    /// As [`peek`](Self::peek), for queries that go by a key and find little. Other threads' may have to wait for them.
    fn glance(&self, session: Session<'_>) -> Result<()> {
        self.peek(session)
    }

    /// As [`write`](Self::write), but others of this kind may run meanwhile. Each statement sees what they have
    /// committed, so the session [claims](Connection::claim) locks on what it relies on.
    fn write_beside(&self, session: Session<'_>) -> Result<()> {
        self.write(session)
    }

    /// See [`Families::watch`](crate::Families::watch).
    fn watch(&self, _watcher: Watcher) {}
}

/// A query that is asked together with others.
#[derive(Clone, Debug)]
pub struct Question<'a> {
    pub sql: &'static str,
    pub params: Vec<Cell<'a>>,
}

impl<'a> Question<'a> {
    pub(super) fn new(sql: &'static str, params: &[Cell<'a>]) -> Self {
        Self { sql, params: params.into() }
    }
}

/// Runs SQL whose parameters are written `?1`, `?2` and so on. The same texts come again and again.
///
/// What stands in a comment that opens with `/*+` is SQL for PostgreSQL alone.
pub trait Connection {
    /// Runs a statement, and counts the rows that it changed.
    fn execute(&self, sql: &str, params: &[Cell<'_>]) -> Result<u64>;

    /// Runs a statement, and shows each row of its result to `visit`.
    fn query(&self, sql: &str, params: &[Cell<'_>], visit: &mut dyn FnMut(&[Cell<'_>]) -> Result<()>) -> Result<()>;

    /// The last position that has ever been used.
    fn last_position(&self) -> Result<Position>;

    /// Keeps the positions up to this one from being used again, though the journal may not hold them.
    fn retire_positions(&self, last: Position) -> Result<()>;

    /// Runs a statement no later than the next that has a result, or the commit, which then reports its failure.
    /// Those with the same text may be run as one, so they must not insert or update the same row.
    fn send(&self, sql: &str, params: &[Cell<'_>]) -> Result<()> {
        self.execute(sql, params).map(drop)
    }

    /// Says that the statements to be sent next are about this family, and need not wait for those sent so far.
    fn turn_to(&self, _family: FamilyId) {}

    /// Takes locks, draws positions, and then answers the questions.
    fn claim(&self, claim: &Claim, questions: &[Question<'_>], answers: Answers<'_>) -> Result<Grant> {
        for (index, Question { sql, params }) in questions.iter().enumerate() {
            self.query(sql, params, &mut |row| answers(index, row))?;
        }
        let last = if claim.positions > 0 { self.last_position()?.0 } else { 0 };
        Ok(Grant { refused: Vec::new(), positions: (last + 1..).take(claim.positions).map(Position).collect() })
    }

    /// `None` if transactions commit in the order of their positions.
    fn horizon(&self) -> Result<Option<Horizon>> {
        Ok(None)
    }
}

impl dyn Connection + '_ {
    pub(super) fn lock(&self, locks: impl IntoIterator<Item = Lock>) -> Result<()> {
        self.claim(&Claim::new(locks), &[], &mut |_, _| Ok(())).map(drop)
    }

    pub(crate) fn all<T>(
        &self,
        sql: &str,
        params: &[Cell<'_>],
        mut read: impl FnMut(&mut Columns<'_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut rows = Vec::new();
        self.query(sql, params, &mut |row| read(&mut Columns(row.iter())).map(|row| rows.push(row)))?;
        Ok(rows)
    }

    /// For a statement that yields one row at most.
    pub(crate) fn optional<T>(
        &self,
        sql: &str,
        params: &[Cell<'_>],
        mut read: impl FnMut(&mut Columns<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut found = None;
        self.query(sql, params, &mut |row| read(&mut Columns(row.iter())).map(|row| found = Some(row)))?;
        Ok(found)
    }

    pub(crate) fn one<T>(
        &self,
        sql: &str,
        params: &[Cell<'_>],
        read: impl FnMut(&mut Columns<'_>) -> Result<T>,
    ) -> Result<T> {
        self.optional(sql, params, read)?.ok_or_else(|| Error::Damaged(format!("no row answers `{sql}`")))
    }

    pub(crate) fn exists(&self, sql: &str, params: &[Cell<'_>]) -> Result<bool> {
        Ok(self.optional(sql, params, |_| Ok(()))?.is_some())
    }
}
