//! The conditions on writes, looked up for a whole batch at once.

use agendum_core::Moment;

use super::{Claim, Columns, Connection, Lock, Question, catalogue, cells, outbox, requests, triggers};
use crate::{CatalogueRevision, Consumed, Position, Rejection, Request, Result, RunnerId, Write};

const FAMILY: &str = "SELECT revision, head, holder, held_until FROM families WHERE family = ?1";
const JOB: &str = "SELECT 1 FROM jobs WHERE family = ?1 AND local = ?2 AND coalesce(runner, ?3) = ?3";

/// What the database holds of the things that one write relies on.
#[derive(Clone, Default)]
pub(super) struct Standing {
    /// Of the family's last entry.
    pub previous: Option<Position>,
    revision: u64,
    holder: Option<RunnerId>,
    held_until: Option<Moment>,
    catalogue: Option<CatalogueRevision>,
    request: Option<Request>,
    has_work: bool,
    is_busy: bool,
}

/// What a question is about, and for which write.
enum Subject<'a> {
    Catalogue,
    Family(usize),
    Request(usize, &'a str),
    Work(usize),
}

/// Locks what the writes change and reads their standings. Also draws a position for each.
pub(super) fn survey(connection: &dyn Connection, writes: &[Write]) -> Result<(Vec<Standing>, Vec<Position>)> {
    let (subjects, questions): (Vec<_>, Vec<_>) = questions(writes).unzip();
    let (mut standings, mut catalogue) = (vec![Standing::default(); writes.len()], None);
    let waits = writes.iter().all(|write| write.waits);
    let claim = Claim { waits, positions: writes.len(), ..Claim::new(writes.iter().flat_map(Lock::for_write)) };
    let grant = connection.claim(&claim, &questions, &mut |question, row| {
        let row = &mut Columns(row.iter());
        match subjects[question] {
            Subject::Catalogue => catalogue = row.take()?,
            Subject::Family(write) => standings[write].read_family(row)?,
            Subject::Request(write, key) => standings[write].request = Some(requests::read(key, row)?),
            Subject::Work(write) => standings[write].has_work = true,
        }
        Ok(())
    })?;
    for (standing, write) in standings.iter_mut().zip(writes) {
        standing.catalogue = catalogue;
        standing.is_busy = Lock::for_write(write).any(|lock| grant.refused.binary_search(&lock).is_ok());
    }
    Ok((standings, grant.positions))
}

fn questions(writes: &[Write]) -> impl Iterator<Item = (Subject<'_>, Question<'_>)> {
    let has_chosen = writes.iter().any(|write| write.catalogue.is_some());
    let catalogue = has_chosen.then(|| (Subject::Catalogue, Question::new(catalogue::REVISION, cells![])));
    let own = writes.iter().enumerate().flat_map(|(index, write)| {
        let family = (Subject::Family(index), Question::new(FAMILY, cells![write.family]));
        let request = write.request.as_ref().map(|Request { key, .. }| {
            (Subject::Request(index, key), Question::new(requests::FIND, cells![*key, write.at]))
        });
        let work = write.consumes.as_ref().and_then(question_about).map(|work| (Subject::Work(index), work));
        [Some(family), request, work].into_iter().flatten()
    });
    catalogue.into_iter().chain(own)
}

/// Has a row if the work is still there. A firing is tested by making it.
fn question_about(work: &Consumed) -> Option<Question<'_>> {
    match work {
        Consumed::Delivery(id) => Some(Question::new(outbox::FIND, cells![id.position, id.broadcast, id.receiver])),
        Consumed::Job(id, runner) => Some(Question::new(JOB, cells![id.family, id.local, *runner])),
        Consumed::Firing { .. } => None,
    }
}

impl Standing {
    fn read_family(&mut self, row: &mut Columns<'_>) -> Result<()> {
        (self.revision, self.previous) = (row.take()?, row.take()?);
        (self.holder, self.held_until) = (row.take()?, row.take()?);
        Ok(())
    }

    /// Tests a write's conditions. Only the last test changes anything, and only if it passes, so a rejected write
    /// needs no savepoint.
    pub fn admit(&mut self, connection: &dyn Connection, write: &Write) -> Result<()> {
        let rejection = if self.is_busy {
            Rejection::Busy
        } else if let Some(first) = self.request.take() {
            Rejection::RequestTaken(first.into())
        } else if write.catalogue.is_some() && write.catalogue != self.catalogue {
            Rejection::Catalogue
        } else if self.holder != write.runner && self.held_until > Some(write.at) {
            Rejection::Held
        } else if self.revision + 1 != write.head.revision {
            Rejection::Revision
        } else {
            return write.consumes.iter().try_for_each(|work| use_up(connection, work, self.has_work));
        };
        Err(rejection.into())
    }
}

/// For work that led to no write.
pub(super) fn consume(connection: &dyn Connection, work: &Consumed) -> Result<()> {
    connection.lock([Lock::work(work)])?;
    let is_there = question_about(work).map(|question| connection.exists(question.sql, &question.params));
    use_up(connection, work, is_there.transpose()?.unwrap_or_default())
}

fn use_up(connection: &dyn Connection, work: &Consumed, is_there: bool) -> Result<()> {
    match work {
        Consumed::Firing { start, turn, next } if triggers::advance(connection, *start, *turn, next.as_ref())? => {
            Ok(())
        }
        Consumed::Delivery(id) if is_there => outbox::remove(connection, *id),
        Consumed::Job(..) if is_there => Ok(()),
        _ => Err(Rejection::Taken.into()),
    }
}
