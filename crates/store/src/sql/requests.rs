//! Request keys.

use agendum_core::Moment;

use super::{Columns, Connection, cells};
use crate::{Rejection, Request, Result};

pub(super) const FIND: &str = "SELECT fingerprint, reply, expires FROM requests WHERE key = ?1 AND expires > ?2";

pub(super) const FORGET: &str = "DELETE FROM requests
    WHERE key IN (SELECT key FROM requests WHERE expires <= ?1 ORDER BY expires LIMIT ?2 /*+ FOR UPDATE SKIP LOCKED */)";

pub(super) fn find(connection: &dyn Connection, key: &str, now: Moment) -> Result<Option<Request>> {
    connection.optional(FIND, cells![key, now], |row| read(key, row))
}

pub(super) fn read(key: &str, row: &mut Columns<'_>) -> Result<Request> {
    let (fingerprint, reply) = (row.take::<&[u8]>()?.into(), row.take::<&[u8]>()?.into());
    Ok(Request { key: key.into(), fingerprint, reply, expires: row.take()? })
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
    connection.send(sql, cells![key, fingerprint[..], reply[..], expires])
}
