//! What starts instances. Every version keeps its triggers, and those of the latest are in force.

use agendum_core::DefinitionId;
use agendum_expr::Text;

use super::{Columns, Connection, cells};
use crate::encoding::{decode, encode};
use crate::error::unless_damaged;
use crate::{Error, Result, Schedule, StartPoint, StartTimer, StartTrigger, SubscriptionKind};

/// Makes a statement that yields what [`read_timer`] reads.
macro_rules! select_timers {
    ($rest:literal) => {
        concat!("SELECT definition, node, turn, due, recurrence, attempts_left, error FROM start_timers ", $rest)
    };
}
pub(super) use select_timers;

pub(super) fn read_timer(row: &mut Columns<'_>) -> Result<StartTimer> {
    Ok(StartTimer {
        start: StartPoint { definition: row.take()?, node: row.take()? },
        turn: row.take()?,
        schedule: Schedule {
            due: row.take()?,
            recurrence: unless_damaged(row.take::<Option<&[u8]>>()?.map(decode).transpose())?.flatten(),
            attempts_left: row.take()?,
            error: row.take()?,
        },
    })
}

pub(super) fn insert(connection: &dyn Connection, start: StartPoint, trigger: &StartTrigger) -> Result<()> {
    let (kind, name) = match trigger {
        StartTrigger::Message(name) => (SubscriptionKind::Message, name),
        StartTrigger::Signal(name) => (SubscriptionKind::Signal, name),
        StartTrigger::Timer(schedule) => {
            let sql = "INSERT INTO start_timers (definition, node, turn, attempts_left) VALUES (?1, ?2, 0, 0)";
            connection.execute(sql, cells![start.definition, start.node])?;
            return advance(connection, start, 0, Some(schedule)).map(drop);
        }
    };
    let sql = "INSERT INTO start_triggers (definition, node, kind, name) VALUES (?1, ?2, ?3, ?4)";
    connection.execute(sql, cells![start.definition, start.node, kind, name]).map(drop)
}

/// Gives a timer its next schedule, if it is still at that turn.
pub(super) fn advance(
    connection: &dyn Connection,
    start: StartPoint,
    turn: i64,
    next: Option<&Schedule>,
) -> Result<bool> {
    let recurrence = next.and_then(|next| next.recurrence.as_ref()).map(encode).transpose()?;
    let (due, attempts_left) = (next.map(|next| next.due), next.map_or(0, |next| next.attempts_left));
    let (ready, error) = (due.filter(|_| attempts_left > 0), next.and_then(|next| next.error.as_ref()));
    let changed = connection.execute(
        "UPDATE start_timers SET turn = turn + 1, due = ?4, recurrence = ?5, attempts_left = ?6, error = ?7, ready = ?8,
         runner = NULL WHERE definition = ?1 AND node = ?2 AND turn = ?3",
        cells![start.definition, start.node, turn, due, recurrence.as_deref(), attempts_left, error, ready],
    )?;
    Ok(changed > 0)
}

/// Replaces a timer's schedule, whatever its turn.
pub(super) fn reschedule(connection: &dyn Connection, start: StartPoint, schedule: &Schedule) -> Result<()> {
    let sql = "SELECT turn FROM start_timers WHERE definition = ?1 AND node = ?2";
    let turn = connection.optional(sql, cells![start.definition, start.node], |row| row.take())?;
    turn.map_or(Ok(()), |turn| advance(connection, start, turn, Some(schedule)).map(drop))
}

/// Takes a definition's triggers out of force. A firing that is under way is refused.
pub(super) fn supersede(connection: &dyn Connection, definition: DefinitionId) -> Result<()> {
    connection.execute("UPDATE definitions SET latest = 0 WHERE id = ?1", cells![definition])?;
    let sql = "UPDATE start_timers SET turn = turn + 1, ready = NULL, runner = NULL WHERE definition = ?1";
    connection.execute(sql, cells![definition]).map(drop)
}

/// Puts a superseded definition's triggers back in force.
pub(super) fn restore(connection: &dyn Connection, definition: DefinitionId) -> Result<()> {
    connection.execute("UPDATE definitions SET latest = 1 WHERE id = ?1", cells![definition])?;
    let sql = "UPDATE start_timers SET ready = due WHERE definition = ?1 AND attempts_left > 0";
    connection.execute(sql, cells![definition]).map(drop)
}

/// Fails if another start event in the tenant waits for one of this definition's start messages.
pub(super) fn require_own_messages(connection: &dyn Connection, definition: DefinitionId) -> Result<()> {
    let clash: Option<(Text, Text)> = connection.optional(
        "SELECT ours.name, other.key FROM start_triggers ours, definitions own, start_triggers theirs, definitions other
         WHERE ours.definition = ?1 AND ours.kind = ?2 AND own.id = ?1
         AND theirs.kind = ?2 AND theirs.name = ours.name AND (theirs.definition <> ?1 OR theirs.node <> ours.node)
         AND other.id = theirs.definition AND other.latest = 1 AND other.tenant = own.tenant LIMIT 1",
        cells![definition, SubscriptionKind::Message],
        |row| Ok((row.take()?, row.take()?)),
    )?;
    clash.map_or(Ok(()), |(message, key)| Err(Error::MessageTaken { message, key }))
}

pub(super) fn starts(
    connection: &dyn Connection,
    kind: SubscriptionKind,
    name: &str,
    tenant: Option<&str>,
) -> Result<Vec<StartPoint>> {
    connection.all(
        "SELECT t.definition, t.node FROM start_triggers t, definitions d
         WHERE t.name = ?1 AND t.kind = ?2 AND d.id = t.definition AND d.latest = 1 AND d.tenant = ?3
         ORDER BY t.definition, t.node",
        cells![name, kind, tenant.unwrap_or_default()],
        |row| Ok(StartPoint { definition: row.take()?, node: row.take()? }),
    )
}
