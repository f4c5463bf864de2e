//! One session of the store's. It sends nothing until it needs an answer, and then all that it has at once.

use std::cell::{Cell as Flag, RefCell};
use std::sync::Arc;

use agendum_store::sql::{Answers, Cell, Claim, Connection, Grant, Horizon, Lock, Question};
use agendum_store::{Error, FamilyId, Position, Result};
use tokio_postgres::Row;
use tokio_postgres::types::Type;

use crate::errand::{Answer, Call, Errand, Wire};
use crate::error::{causes, in_doubt};
use crate::inquiry::{Found, Inquiry};
use crate::pending::{Group, Pending};
use crate::statements::{Forms, Statement, Statements};
use crate::value::{Array, Encoded, with_cells};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Peek,
    Read,
    WriteBeside,
    WriteAlone,
    /// Writes without the schema's locks, which may not exist.
    Maintain,
}

impl Kind {
    pub fn writes(self) -> bool {
        !matches!(self, Self::Peek | Self::Read)
    }
}

/// What a session's statements stand between.
pub(crate) struct Brackets {
    pub begin: String,
    pub commit: &'static str,
    pub rollback: &'static str,
}

impl Brackets {
    pub fn transaction(kind: Kind, settings: &str) -> Self {
        let level = if kind.writes() { "READ COMMITTED" } else { "REPEATABLE READ READ ONLY" };
        Self { begin: ["BEGIN ISOLATION LEVEL ", level, settings].concat(), commit: "COMMIT", rollback: "ROLLBACK" }
    }
}

pub(crate) struct Link<'a> {
    wire: &'a dyn Wire,
    statements: &'a Statements,
    kind: Kind,
    brackets: Brackets,
    /// Whether the server may have a transaction of ours.
    has_begun: Flag<bool>,
    pending: RefCell<Pending>,
}

impl<'a> Link<'a> {
    pub fn new(wire: &'a dyn Wire, statements: &'a Statements, kind: Kind, brackets: Brackets) -> Self {
        Self { wire, statements, kind, brackets, has_begun: Flag::new(false), pending: RefCell::default() }
    }

    /// Commits what `work` does. If that fails or panics, the transaction is rolled back.
    pub fn run<T>(self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let outcome = work(&self)?;
        if self.kind.writes() && !self.has_begun.get() {
            // A stale connection then fails before there is a commit to be in doubt about.
            self.trip([])?;
        }
        if self.has_begun.get() {
            let committed = self.script(self.brackets.commit.into());
            committed.map_err(|error| if self.kind.writes() { in_doubt(error) } else { error })?;
            self.has_begun.set(false);
        }
        Ok(outcome)
    }

    /// Runs statements that are PostgreSQL's already, and have no parameters.
    pub fn script(&self, script: String) -> Result<()> {
        self.trip([Call::Script(script)]).map(drop)
    }

    /// Sends what is pending and then these calls, and returns the answers to these.
    fn trip(&self, calls: impl IntoIterator<Item = Call>) -> Result<Vec<Answer>> {
        let mut all = self.opening()?;
        all.extend(self.pending.borrow_mut().take());
        let earlier = all.len();
        all.extend(calls);
        self.exchange(all).map(|mut answers| answers.split_off(earlier))
    }

    fn exchange(&self, calls: Vec<Call>) -> Result<Vec<Answer>> {
        self.wire.run(Errand { calls, is_in_transaction: self.has_begun.replace(self.kind != Kind::Peek) })
    }

    /// Begins the transaction, and lets it in among the other writers or keeps them out.
    fn opening(&self) -> Result<Vec<Call>> {
        let gate = match self.kind {
            _ if self.has_begun.get() => None,
            Kind::WriteBeside => Some(self.claiming(&Claim::default())?),
            Kind::WriteAlone => Some(self.function("exclude_writers", Vec::new())),
            _ => None,
        };
        Ok(self.begin().into_iter().chain(gate).collect())
    }

    fn begin(&self) -> Option<Call> {
        (self.kind != Kind::Peek && !self.has_begun.get()).then(|| Call::Script(self.brackets.begin.clone()))
    }

    /// Calls one of the schema's functions.
    fn function(&self, name: &str, arguments: Vec<(Encoded, Type)>) -> Call {
        let schema = &self.statements.schema;
        let places: String = (1..=arguments.len()).map(|number| format!(", ${number}")).collect();
        let sql = format!("SELECT \"{schema}\".{name}('\"{schema}\".positions'{places})").into();
        let (params, types) = arguments.into_iter().unzip();
        Call::Run(Arc::new(Statement { sql, types }), params)
    }

    fn claiming(&self, Claim { locks, waits, positions }: &Claim) -> Result<Call> {
        let mut keys = Array::of(&Type::INT8);
        locks.iter().try_for_each(|lock| keys.push(Cell::Integer(lock.0), &Type::INT8, false))?;
        let plain = |number, kind| Encoded::new(Cell::Integer(number), &kind).map(|encoded| (encoded, kind));
        let (waits, positions) = (plain((*waits).into(), Type::BOOL)?, plain(*positions as i64, Type::INT4)?);
        Ok(self.function("claim", vec![(keys.whole(locks.len()), Type::INT8_ARRAY), waits, positions]))
    }

    fn forms(&self, sql: &str) -> Result<Arc<Forms>> {
        self.statements.get(sql, |sql| self.describe(sql))
    }

    /// The types of a statement's parameters.
    pub fn describe(&self, sql: &str) -> Result<Vec<Type>> {
        let run = |call, is_in_transaction| self.wire.run(Errand { calls: vec![call], is_in_transaction });
        // Only within a transaction does a pooler send both the statement and its removal to the same session.
        let needs_own = !self.has_begun.get();
        needs_own.then(|| run(Call::Script(self.brackets.begin.clone()), false)).transpose()?;
        let described = run(Call::Describe(sql.into()), true);
        needs_own.then(|| run(Call::Script(self.brackets.rollback.into()), true));
        Ok(described?.swap_remove(0).types)
    }

    fn ask(&self, sql: &str, params: &[Cell<'_>]) -> Result<Answer> {
        Ok(self.trip([Group::of(self.forms(sql)?, params)?.into_call()])?.swap_remove(0))
    }

    /// Answers many queries at once.
    pub fn inquire(&self, queries: &[Group]) -> Result<Vec<Found>> {
        let (calls, routes) = Inquiry::of(queries).into_calls();
        routes.sort(&mut self.trip(calls)?)
    }
}

impl Drop for Link<'_> {
    fn drop(&mut self) {
        if self.has_begun.get() {
            _ = self.exchange(vec![Call::Script(self.brackets.rollback.into())]);
        }
    }
}

impl Connection for Link<'_> {
    fn execute(&self, sql: &str, params: &[Cell<'_>]) -> Result<u64> {
        Ok(self.ask(sql, params)?.changed)
    }

    fn query(&self, sql: &str, params: &[Cell<'_>], visit: &mut dyn FnMut(&[Cell<'_>]) -> Result<()>) -> Result<()> {
        self.ask(sql, params)?.rows.iter().try_for_each(|row| with_cells(row, &mut *visit))
    }

    fn last_position(&self) -> Result<Position> {
        Ok(self.horizon()?.map(|horizon| horizon.drawn).unwrap_or_default())
    }

    /// A sequence gives no number twice.
    fn retire_positions(&self, _last: Position) -> Result<()> {
        Ok(())
    }

    fn send(&self, sql: &str, params: &[Cell<'_>]) -> Result<()> {
        self.pending.borrow_mut().push(self.forms(sql)?, params)?;
        let is_full = self.pending.borrow().is_full();
        if is_full { self.trip([]).map(drop) } else { Ok(()) }
    }

    fn turn_to(&self, _family: FamilyId) {
        self.pending.borrow_mut().turn_to_another_family();
    }

    fn claim(&self, claim: &Claim, questions: &[Question<'_>], answers: Answers<'_>) -> Result<Grant> {
        let queries = questions.iter().map(|Question { sql, params }| Group::of(self.forms(sql)?, params));
        let (inquiries, routes) = Inquiry::of(&queries.collect::<Result<Vec<_>>>()?).into_calls();
        // A claim passes the gate by itself.
        let mut calls = if self.kind == Kind::WriteBeside { Vec::from_iter(self.begin()) } else { self.opening()? };
        let own = calls.len();
        calls.push(self.claiming(claim)?);
        calls.extend(self.pending.borrow_mut().take().chain(inquiries));
        let mut replies = self.exchange(calls)?;
        for (index, found) in routes.sort(&mut replies)?.iter().enumerate() {
            found.show(&mut |cells| answers(index, cells))?;
        }
        let mut numbers = numbers(&replies[own].rows)?;
        let refused = numbers.split_off(claim.positions).into_iter().map(Lock).collect();
        Ok(Grant { refused, positions: numbers.into_iter().map(Position).collect() })
    }

    fn horizon(&self) -> Result<Option<Horizon>> {
        let found = numbers(&self.trip([self.function("horizon", Vec::new())])?[0].rows)?;
        Ok(Some(Horizon { settled: Position(found[0]), drawn: Position(found[1]) }))
    }
}

/// What one of the schema's functions returned.
fn numbers(rows: &[Row]) -> Result<Vec<i64>> {
    rows[0].try_get(0).map_err(|error| Error::Damaged(causes(&error)))
}
