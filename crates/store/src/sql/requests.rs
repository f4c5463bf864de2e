//! Request keys.

use agendum_core::Moment;

use super::{Connection, cells};
use crate::{Rejection, Request, Result};

pub(super) fn find(connection: &dyn Connection, key: &str, now: Moment) -> Result<Option<Request>> {
    let sql = "SELECT fingerprint, reply, expires FROM requests WHERE key = ?1 AND expires > ?2";
    connection.optional(sql, cells![key, now], |row| {
        let (fingerprint, reply) = (row.take::<&[u8]>()?.into(), row.take::<&[u8]>()?.into());
        Ok(Request { key: key.into(), fingerprint, reply, expires: row.take()? })
    })
}

pub(super) fn require_free(connection: &dyn Connection, request: Option<&Request>, now: Moment) -> Result<()> {
    let Some(request) = request else { return Ok(()) };
    find(connection, &request.key, now)?.map_or(Ok(()), |first| Err(Rejection::RequestTaken(first.into()).into()))
}

/// Replaces an expired use of the same key.
pub(super) fn keep(connection: &dyn Connection, request: Option<&Request>) -> Result<()> {
    let Some(Request { key, fingerprint, reply, expires }) = request else { return Ok(()) };
    let sql = "INSERT INTO requests (key, fingerprint, reply, expires) VALUES (?1, ?2, ?3, ?4) ON CONFLICT (key)
        DO UPDATE SET fingerprint = excluded.fingerprint, reply = excluded.reply, expires = excluded.expires";
    connection.execute(sql, cells![key, fingerprint[..], reply[..], expires]).map(drop)
}

pub(super) fn forget(connection: &dyn Connection, now: Moment, limit: u32) -> Result<u64> {
    let sql = "DELETE FROM requests WHERE key IN (SELECT key FROM requests WHERE expires <= ?1 LIMIT ?2)";
    connection.execute(sql, cells![now, limit])
}
