//! Reading another program's database, with the URL settings that the store knows.

use agendum_store::{Error, Result};
use tokio_postgres::SimpleQueryMessage;
use tokio_postgres::config::TargetSessionAttrs;

use crate::address::Address;
use crate::error::translate;
use crate::socket::Socket;

const BEGIN: &str = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL datestyle = ISO;
    SET LOCAL bytea_output = hex; SET LOCAL standard_conforming_strings = on; SET LOCAL extra_float_digits = 3;
    SET LOCAL jit = off";

/// A database as it was at one moment. The server refuses any write.
pub struct Snapshot(Socket);

/// A query's column names and rows, as text.
pub type TextRows = (Vec<String>, Vec<Vec<Option<String>>>);

impl Snapshot {
    /// A standby will do.
    pub fn take(url: &str) -> Result<Self> {
        let mut address = Address::parse(url)?;
        address.config.target_session_attrs(TargetSessionAttrs::Any);
        let socket = Socket::connect(&address.config, address.tls.connector()?, |_| ());
        let snapshot = Self(socket.map_err(|failure| Error::Unreachable(format!("{address}: {}", failure.reason)))?);
        snapshot.query(BEGIN).map(|_| snapshot)
    }

    /// Runs SQL that has no parameters.
    pub fn query(&self, sql: &str) -> Result<TextRows> {
        let (mut names, mut rows) = TextRows::default();
        for message in self.0.reactor.block_on(self.0.client.simple_query(sql)).map_err(translate)? {
            match message {
                SimpleQueryMessage::RowDescription(columns) => {
                    names = columns.iter().map(|column| column.name().into()).collect();
                }
                SimpleQueryMessage::Row(row) => {
                    rows.push((0..row.len()).map(|at| row.get(at).map(Into::into)).collect())
                }
                _ => {}
            }
        }
        Ok((names, rows))
    }
}
