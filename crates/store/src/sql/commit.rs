//! One transaction for many writes.

use agendum_core::FamilyId;
use foldhash::{HashSet, HashSetExt};

use super::{Connection, Lock, admission, cells, erase, followers, journal, outbox, requests, serials};
use crate::{Consumed, DeliveryId, Error, Position, Receipt, Result, Write};

/// A database has room for only so many locks.
const MAX_WRITES: usize = 512;

/// What only one write of a transaction may use, since all conditions are read before any write is applied.
#[derive(PartialEq, Eq, Hash)]
enum Stake<'a> {
    Family(FamilyId),
    Request(&'a str),
    Delivery(DeliveryId),
}

/// How many of the first writes can share a transaction.
pub(super) fn compatible(writes: &[Write]) -> usize {
    if writes.len() <= 1 {
        return writes.len();
    }
    let mut taken = HashSet::with_capacity(writes.len());
    writes.iter().take(MAX_WRITES).take_while(|write| stakes(write).all(|stake| taken.insert(stake))).count()
}

fn stakes(write: &Write) -> impl Iterator<Item = Stake<'_>> {
    let request = write.request.as_ref().map(|request| Stake::Request(&request.key));
    let delivery = if let Some(Consumed::Delivery(id)) = write.consumes { Some(Stake::Delivery(id)) } else { None };
    [Some(Stake::Family(write.family)), request, delivery].into_iter().flatten()
}

/// Applies the writes whose conditions hold. An error of the whole means that the transaction must be rolled back.
pub(super) fn apply_all(connection: &dyn Connection, writes: &[Write]) -> Result<Vec<Result<Receipt>>> {
    let (standings, positions) = admission::survey(connection, writes)?;
    let mut outcomes = Vec::with_capacity(writes.len());
    let mut used = 0;
    let is_followed = writes.iter().any(|write| write.farewell.is_some()) && followers::exist(connection)?;
    for (write, mut standing) in writes.iter().zip(standings) {
        connection.turn_to(write.family);
        match standing.admit(connection, write) {
            Ok(()) => {
                outcomes.push(Ok(apply(connection, write, positions[used], standing.previous, is_followed)?));
                used += 1;
            }
            Err(rejected @ Error::Rejected(_)) => outcomes.push(Err(rejected)),
            Err(failure) => return Err(failure),
        }
    }
    // Each new request key clears out two expired ones, so they never pile up.
    let keyed = writes.iter().filter(|write| write.request.is_some());
    if let Some(now) = keyed.clone().map(|write| write.at).min() {
        connection.send(requests::FORGET, cells![now, 2 * keyed.count() as u32])?;
    }
    if used > 0 && writes.iter().any(|write| write.entry.is_none()) {
        connection.retire_positions(positions[used - 1])?;
    }
    Ok(outcomes)
}

fn apply(
    connection: &dyn Connection,
    write: &Write,
    position: Position,
    previous: Option<Position>,
    is_followed: bool,
) -> Result<Receipt> {
    let unnumbered = write.series.as_ref().zip(write.entry.as_ref());
    let (serial, numbered) =
        unnumbered.map(|(series, entry)| serials::number(connection, series, entry)).transpose()?.unzip();
    match numbered.as_ref().or(write.entry.as_ref()) {
        Some(entry) => journal::append(connection, write, entry, position, previous)?,
        None if let Some(entry) = write.farewell.as_ref().filter(|_| is_followed) => {
            journal::append(connection, write, entry, position, previous)?;
            followers::spare(connection, write.family)?;
            erase::family(connection, write.family)?;
        }
        None if previous.is_some() => erase::family(connection, write.family)?,
        None => {}
    }
    write.statements.run(connection, position)?;
    if let Some(serial) = serial {
        let sql = "UPDATE instances SET serial = ?2 WHERE family = ?1 AND local = 0";
        connection.send(sql, cells![write.family, serial])?;
    }
    requests::keep(connection, write.request.as_ref())?;
    let sender = outbox::Sender { position, family: Some(write.family), hops: write.hops };
    Ok(Receipt { position, deliveries: outbox::send(connection, sender, &write.broadcasts)? })
}

/// Holds the family's lock, and so asks after the transaction in doubt has ended one way or the other.
pub(super) fn has_landed(connection: &dyn Connection, write: &Write) -> Result<bool> {
    connection.lock([Lock::family(write.family)])?;
    if let Some(command) = journal::command(connection, write.family, write.head.revision)? {
        return Ok(command == write.command);
    }
    if journal::revision(connection, write.family)?.is_some() {
        return Ok(false);
    }
    // The family has yet to start, or it has been erased, by this write or by another.
    match &write.request {
        Some(request) => Ok(requests::find(connection, &request.key, write.at)?.as_ref() == Some(request)),
        // One that uses up work is safe to send again.
        None if write.head.revision == 1 && (write.keeps_history || write.consumes.is_some()) => Ok(false),
        None => Err(Error::UnknownOutcome("the instance has left no history, and the call has no request key".into())),
    }
}
