//! A snapshot of a PostgreSQL database.

use agendum::postgres;

use super::address::Address;
use super::{Answer, Snapshot, quoted};
use crate::Result;
use crate::error::unreadable;

/// Their bytes come as `\x` and hexadecimal digits.
const BINARY_COLUMNS: [&str; 2] = ["bytes_", "full_msg_"];

pub(super) fn take(address: &Address) -> Result<postgres::Snapshot> {
    let snapshot = postgres::Snapshot::take(&address.for_postgres()).map_err(explain)?;
    if let Some(schema) = address.setting(&["schema", "currentSchema"]) {
        snapshot.ask(&format!("SELECT set_config('search_path', {}, true)", quoted(schema)))?;
    }
    Ok(snapshot)
}

impl Snapshot for postgres::Snapshot {
    fn ask(&self, sql: &str) -> Result<Answer> {
        let (names, rows) = self.query(sql).map_err(explain)?;
        let cell = |(text, name): (Option<String>, &String)| match text?.into_bytes() {
            bytes if BINARY_COLUMNS.contains(&name.as_str()) => Some(from_hex(&bytes)),
            bytes => Some(bytes),
        };
        let rows = rows.into_iter().map(|row| row.into_iter().zip(&names).map(cell).collect()).collect();
        Ok((names, rows))
    }
}

fn from_hex(text: &[u8]) -> Vec<u8> {
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0) as u8;
    text.chunks_exact(2).skip(1).map(|pair| digit(pair[0]) << 4 | digit(pair[1])).collect()
}

fn explain(error: agendum::StorageError) -> crate::Error {
    match error {
        agendum::StorageError::Database(reason) | agendum::StorageError::Unreachable(reason) => unreadable(reason),
        error => unreadable(error),
    }
}
