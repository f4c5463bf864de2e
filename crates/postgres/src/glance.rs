//! Quick reads. A round trip costs far more than they do, so those of many threads share one.

use agendum_store::sql::{Cell, Connection, Pool};
use agendum_store::{Error, Position, Relay, Result};

use crate::Postgres;
use crate::dialler::Role;
use crate::inquiry::Found;
use crate::link::Kind;
use crate::pending::Group;
use crate::socket::Socket;

pub(crate) struct Glances {
    /// Its plans are made once, for any key.
    pub connection: Pool<Socket>,
    relay: Relay<Group, Result<Found>>,
}

impl Glances {
    pub fn new() -> Self {
        Self { connection: Pool::new(1), relay: Relay::default() }
    }
}

/// A session whose queries join the line.
pub(crate) struct Glance<'a>(pub &'a Postgres);

impl Glance<'_> {
    /// One query that cannot be answered must not fail the others.
    fn ask(&self, queries: &[Group]) -> Vec<Result<Found>> {
        match self.0.session_as(Role::Glancer, Kind::Peek, |link| link.inquire(queries)) {
            Ok(found) => found.into_iter().map(Ok).collect(),
            Err(error) if queries.len() == 1 || matches!(error, Error::Unreachable(_)) => {
                vec![Err(error); queries.len()]
            }
            Err(_) => queries.chunks(1).flat_map(|query| self.ask(query)).collect(),
        }
    }
}

impl Connection for Glance<'_> {
    fn query(&self, sql: &str, params: &[Cell<'_>], visit: &mut dyn FnMut(&[Cell<'_>]) -> Result<()>) -> Result<()> {
        let Postgres { statements, glances, .. } = self.0;
        let forms = statements.get(sql, |sql| self.0.session(Kind::Peek, |link| link.describe(sql)))?;
        let (_, found) = glances.relay.run(vec![Group::of(forms, params)?], |queries| self.ask(queries)).swap_remove(0);
        found.ok_or_else(|| Error::Database("a query got no answer".into()))??.show(visit)
    }

    fn execute(&self, _sql: &str, _params: &[Cell<'_>]) -> Result<u64> {
        Err(only_reads())
    }

    fn last_position(&self) -> Result<Position> {
        Err(only_reads())
    }

    fn retire_positions(&self, _last: Position) -> Result<()> {
        Err(only_reads())
    }
}

fn only_reads() -> Error {
    Error::Database("a glance can only run queries".into())
}
