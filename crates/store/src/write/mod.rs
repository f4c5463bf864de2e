//! All that one command commits. It is made on the command's thread, so that the writer only binds and runs.

mod approvals;
mod instances;
mod migration;
mod rows;
mod tasks;
mod variables;
mod waits;

use agendum_core::{Broadcast, Entry, Event, FamilyId, LocalId, Moment, State};
use agendum_expr::{Text, Value};
use agendum_model::{HistoryLevel, Series};

use crate::encoding::encode;
use crate::sql::{Param, ToCell, params};
use crate::{CatalogueRevision, Consumed, Definitions, Delivery, Head, Lease, Position, Result, RunnerId};
use rows::Rows;
pub(crate) use rows::Statements;

/// What a command did.
#[derive(Clone, Copy)]
pub struct Changes<'a> {
    /// With the entry's events applied, and not yet committed.
    pub state: &'a State,
    /// As it was before the command.
    pub head: Head,
    pub entry: &'a Entry,
    /// The values that the entry's events hold apart.
    pub large_values: &'a [(LocalId, Value)],
    pub definitions: &'a dyn Definitions,
    /// Given to the new jobs that are due at once, so that the engine can run them without asking the store.
    pub lease: Option<Lease>,
}

/// A request key, with what makes a repeat of the request harmless.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub key: Text,
    /// Tells a repeat from another request under the same key.
    pub fingerprint: Vec<u8>,
    pub reply: Vec<u8>,
    pub expires: Moment,
}

/// One command's changes, ready for [`Families::commit`](crate::Families::commit), and the conditions on them.
#[derive(Debug)]
pub struct Write {
    pub request: Option<Request>,
    pub consumes: Option<Consumed>,
    /// The revision at which the command chose a definition to start.
    pub catalogue: Option<CatalogueRevision>,
    /// How many deliveries led to the command.
    pub hops: u32,
    /// Gives the root instance that it starts the next serial number of these. Only the stored entry will have that.
    pub series: Option<Series>,
    /// The engine that makes it, which may [hold](crate::Families::hold) the family.
    pub runner: Option<RunnerId>,
    /// Whether to wait for another transaction that is changing the same things. If not, it meets
    /// [`Rejection::Busy`](crate::Rejection::Busy).
    pub waits: bool,

    pub(crate) family: FamilyId,
    pub(crate) head: Head,
    /// Tells this write from any other for the same revision.
    pub(crate) command: i64,
    pub(crate) at: Moment,
    /// Absent when the command ends a family that keeps no history.
    pub(crate) entry: Option<Vec<u8>>,
    /// The entry of such a command, for those who follow the feed.
    pub(crate) farewell: Option<Vec<u8>>,
    pub(crate) keeps_history: bool,
    pub(crate) statements: Statements,
    pub(crate) broadcasts: Vec<Broadcast>,
    leased_jobs: Vec<LocalId>,
    next_due: Option<Moment>,
    offers: Vec<(Text, Moment)>,
}

/// What a committed write led to.
#[derive(Clone, Debug, PartialEq)]
pub struct Receipt {
    pub position: Position,
    /// What its broadcasts left in the outbox.
    pub deliveries: Vec<Delivery>,
}

impl Write {
    /// Encodes the entry and works out the rows that change, at a cost that follows the change.
    pub fn of(changes: Changes<'_>) -> Result<Self> {
        let Changes { state, head, entry, .. } = changes;
        let mut rows = Rows::new(changes);
        rows.push_former_ids();
        let (head, encoded) = if rows.erases_family()? {
            (head.after_entry(0), None)
        } else {
            let encoded = encode(entry)?;
            rows.push_changes()?;
            (push_state(&mut rows.statements, changes, encoded.len())?, Some(encoded))
        };
        Ok(Self {
            request: None,
            consumes: None,
            catalogue: None,
            hops: 0,
            series: None,
            runner: None,
            waits: true,
            family: state.family(),
            head,
            command: fastrand::i32(..).into(),
            at: entry.at,
            farewell: encoded.is_none().then(|| encode(entry)).transpose()?,
            entry: encoded,
            keeps_history: rows.keeps(LocalId::ROOT, HistoryLevel::Instance)?,
            statements: rows.statements,
            broadcasts: entry.events.iter().filter_map(broadcast).collect(),
            leased_jobs: rows.leased_jobs,
            next_due: rows.next_due,
            offers: rows.offers,
        })
    }

    /// The family that it changes.
    pub fn family(&self) -> FamilyId {
        self.family
    }

    /// The family's head once this is committed.
    pub fn head(&self) -> Head {
        self.head
    }

    /// The jobs that are written under [`Changes::lease`], oldest first.
    pub fn leased_jobs(&self) -> &[LocalId] {
        &self.leased_jobs
    }

    /// The earliest time at which a job that this leaves for [`Backlog::lease`](crate::Backlog::lease) is due.
    pub fn next_due(&self) -> Option<Moment> {
        self.next_due
    }

    /// For each worker's job that it makes or changes: the topic, and when the job can next be leased.
    pub fn offers(&self) -> &[(Text, Moment)] {
        &self.offers
    }
}

fn broadcast(event: &Event) -> Option<Broadcast> {
    if let Event::Broadcast(broadcast) = event { Some((**broadcast).clone()) } else { None }
}

/// Adds what loading the family needs beside its journal, and returns the new head.
fn push_state(statements: &mut Statements, changes: Changes<'_>, entry_bytes: usize) -> Result<Head> {
    let family = changes.state.family();
    for (id, value) in changes.large_values {
        let row = [family.param(), id.param(), Param::Bytes(encode(value)?)];
        statements.push("INSERT INTO large_values (family, local, value) VALUES (?1, ?2, ?3)", row);
    }
    let head = changes.head.after_entry(entry_bytes);
    if !changes.state.is_running() {
        // Another engine may have taken a snapshot, but only of a journal that this one also finds long.
        if changes.head.snapshot_bytes > 0 || changes.head.wants_snapshot() {
            statements.push("DELETE FROM snapshots WHERE family = ?1", params![family]);
        }
        return Ok(head);
    }
    // A first entry is no slower to fold than its snapshot would be to read.
    if head.revision == 1 || !head.wants_snapshot() {
        return Ok(head);
    }
    let snapshot = encode(changes.state)?;
    let head = Head::at_snapshot(head.revision, snapshot.len());
    statements.push(
        "INSERT INTO snapshots (family, revision, state) VALUES (?1, ?2, ?3)
         ON CONFLICT (family) DO UPDATE SET revision = excluded.revision, state = excluded.state",
        [family.param(), head.revision.param(), Param::Bytes(snapshot)],
    );
    Ok(head)
}
