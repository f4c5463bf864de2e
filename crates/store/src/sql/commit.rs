//! One transaction for many writes.

use super::{Connection, catalogue, cells, erase, journal, outbox, requests, serials, triggers};
use crate::{CatalogueRevision, Consumed, Error, Position, Receipt, Rejection, Result, Write};

/// Applies the writes whose conditions hold. An error of the whole means that the transaction must be rolled back.
pub(super) fn apply_all(connection: &dyn Connection, writes: &[Write]) -> Result<Vec<Result<Receipt>>> {
    let catalogue = writes.iter().any(|write| write.catalogue.is_some()).then(|| catalogue::revision(connection));
    let mut batch = Batch { connection, catalogue: catalogue.transpose()?, last: connection.last_position()? };
    let mut outcomes = Vec::with_capacity(writes.len());
    for write in writes {
        match batch.admit(write) {
            Ok(previous) => outcomes.push(Ok(batch.apply(write, previous)?)),
            Err(rejected @ Error::Rejected(_)) => outcomes.push(Err(rejected)),
            Err(failure) => return Err(failure),
        }
    }
    // Each new request key clears out two expired ones, so they never pile up.
    let keyed = writes.iter().filter(|write| write.request.is_some());
    if let Some(now) = keyed.clone().map(|write| write.at).min() {
        requests::forget(connection, now, 2 * keyed.count() as u32)?;
    }
    if writes.iter().any(|write| write.entry.is_none()) {
        connection.retire_positions(batch.last)?;
    }
    Ok(outcomes)
}

struct Batch<'a> {
    connection: &'a dyn Connection,
    catalogue: Option<CatalogueRevision>,
    last: Position,
}

impl Batch<'_> {
    /// Tests a write's conditions, and returns the position of its family's last entry. Only the last test changes
    /// anything, and only if it passes, so a rejected write needs no savepoint.
    fn admit(&self, write: &Write) -> Result<Option<Position>> {
        requests::require_free(self.connection, write.request.as_ref(), write.at)?;
        if write.catalogue.is_some() && write.catalogue != self.catalogue {
            return Err(Rejection::Catalogue.into());
        }
        let (revision, previous) = journal::end(self.connection, write.family)?.unzip();
        if revision.unwrap_or(0) + 1 != write.head.revision {
            return Err(Rejection::Revision.into());
        }
        write.consumes.iter().try_for_each(|work| consume(self.connection, work))?;
        Ok(previous)
    }

    fn apply(&mut self, write: &Write, previous: Option<Position>) -> Result<Receipt> {
        self.last.0 += 1;
        let (connection, position) = (self.connection, self.last);
        let unnumbered = write.series.as_ref().zip(write.entry.as_ref());
        let (serial, numbered) =
            unnumbered.map(|(series, entry)| serials::number(connection, series, entry)).transpose()?.unzip();
        match numbered.as_ref().or(write.entry.as_ref()) {
            Some(entry) => journal::append(connection, write, entry, position, previous)?,
            None if previous.is_some() => erase::family(connection, write.family)?,
            None => {}
        }
        write.statements.run(connection, position)?;
        if let Some(serial) = serial {
            let sql = "UPDATE instances SET serial = ?2 WHERE family = ?1 AND local = 0";
            connection.execute(sql, cells![write.family, serial])?;
        }
        requests::keep(connection, write.request.as_ref())?;
        let sender = outbox::Sender { position, family: Some(write.family), hops: write.hops };
        Ok(Receipt { position, deliveries: outbox::send(connection, sender, &write.broadcasts)? })
    }
}

pub(super) fn consume(connection: &dyn Connection, work: &Consumed) -> Result<()> {
    let was_there = match work {
        Consumed::Delivery(id) => outbox::remove(connection, *id)?,
        Consumed::Firing { start, turn, next } => triggers::advance(connection, *start, *turn, next.as_ref())?,
        Consumed::Job(id, runner) => connection.exists(
            "SELECT 1 FROM jobs WHERE family = ?1 AND local = ?2 AND coalesce(runner, ?3) = ?3",
            cells![id.family, id.local, runner],
        )?,
    };
    if was_there { Ok(()) } else { Err(Rejection::Taken.into()) }
}

pub(super) fn has_landed(connection: &dyn Connection, write: &Write) -> Result<bool> {
    match (&write.entry, write.head.revision, &write.request) {
        (Some(_), revision, _) => Ok(journal::command(connection, write.family, revision)? == Some(write.command)),
        // A family that ran within one command and kept no history leaves only its request key.
        (None, 1, Some(request)) => Ok(requests::find(connection, &request.key, write.at)?.as_ref() == Some(request)),
        (None, 1, None) => Ok(false),
        (None, ..) => Ok(journal::end(connection, write.family)?.is_none()),
    }
}
