//! [`Backlog`] in SQL. A row's `ready` is when it can next be leased: when it is due, or when its lease ends.
//!
//! Leases are taken and changed without the family's lock, and pass over the rows that another transaction is changing.

use agendum_core::{Broadcast, FamilyId, Id, Moment};

use super::triggers::{read_timer, select_timers};
use super::{Claim, Columns, Connection, Database, Lock, SqlStore, admission, cells, outbox, requests};
use crate::{
    Backlog, Consumed, Delivery, Due, Error, FetchOrder, JobOffer, JobQuery, Lease, Request, Result, RunnerId,
    StartTimer,
};

/// The end of a statement about job `?2` of family `?1`, if runner `?3` has it.
macro_rules! if_leased {
    () => {
        " WHERE family = ?1 AND local = ?2 AND runner = ?3
         /*+ AND EXISTS (SELECT 1 FROM jobs j WHERE j.family = ?1 AND j.local = ?2 FOR UPDATE SKIP LOCKED) */"
    };
}

impl<D: Database> Backlog for SqlStore<D> {
    fn lease(&self, now: Moment, lease: Lease, limit: u32) -> Result<Vec<Due>> {
        self.write_beside(|connection| {
            let due = due(connection, now, limit)?;
            due.iter().try_for_each(|work| take(connection, work, lease))?;
            Ok(due)
        })
    }

    fn renew(&self, jobs: &[Id], lease: Lease) -> Result<()> {
        let sql = concat!("UPDATE jobs SET ready = ?4", if_leased!());
        self.write_beside(|connection| {
            let renew = |job: &Id| connection.send(sql, cells![job.family, job.local, lease.runner, lease.until]);
            jobs.iter().try_for_each(renew)
        })
    }

    fn is_leased_elsewhere(&self, job: Id, runner: RunnerId, now: Moment) -> Result<bool> {
        let sql = "SELECT 1 FROM jobs WHERE family = ?1 AND local = ?2 AND runner <> ?3 AND ready > ?4";
        self.peek(|connection| connection.exists(sql, cells![job.family, job.local, runner, now]))
    }

    fn release(&self, work: &[Due], runner: RunnerId) -> Result<()> {
        self.write_beside(|connection| work.iter().try_for_each(|work| give_back(connection, work, runner)))
    }

    fn set_aside(&self, job: Id, error: &Error, now: Moment) -> Result<()> {
        let sql = "UPDATE jobs SET attempts_left = 0, ready = NULL, runner = NULL, cause = ?3, error = ?4, changed = ?5
            WHERE family = ?1 AND local = ?2";
        self.write_beside(|connection| {
            connection.lock([Lock::family(job.family)])?;
            connection.send(sql, cells![job.family, job.local, *error.code(), *error.to_string(), now])
        })
    }

    fn next_due(&self) -> Result<Option<Moment>> {
        let sql = "SELECT min(ready) FROM (
            SELECT min(ready) AS ready FROM jobs WHERE ready IS NOT NULL AND topic IS NULL
            UNION ALL SELECT min(ready) FROM start_timers WHERE ready IS NOT NULL) AS earliest";
        self.peek(|connection| connection.one(sql, cells![], |row| row.take()))
    }

    fn worker_jobs(&self, query: &JobQuery, order: FetchOrder, now: Moment, limit: u32) -> Result<Vec<JobOffer>> {
        self.peek(|connection| query.offers(connection, order, now, limit))
    }

    fn next_offer(&self, topic: &str) -> Result<Option<Moment>> {
        let sql = "SELECT ready FROM jobs WHERE topic = ?1 AND ready IS NOT NULL ORDER BY ready LIMIT 1";
        self.peek(|connection| Ok(connection.all(sql, cells![topic], |row| row.take())?.pop()))
    }

    fn start_timers(&self) -> Result<Vec<StartTimer>> {
        let sql = select_timers!(
            "WHERE due IS NOT NULL AND definition IN (SELECT id FROM definitions WHERE latest = 1)
             ORDER BY due, definition, node"
        );
        self.peek(|connection| connection.all(sql, cells![], read_timer))
    }

    fn broadcast(&self, broadcast: &Broadcast, request: Option<&Request>, now: Moment) -> Result<Vec<Delivery>> {
        self.write_beside(|connection| {
            let locks = request.map(|request| Lock::request(&request.key)).into_iter().chain([Lock::SIGNALS]);
            let claim = Claim { positions: 1, ..Claim::new(locks) };
            let position = connection.claim(&claim, &[], &mut |_, _| Ok(()))?.positions[0];
            requests::require_free(connection, request, now)?;
            requests::keep(connection, request)?;
            connection.retire_positions(position)?;
            let sender = outbox::Sender { position, family: None, hops: 0 };
            outbox::send(connection, sender, std::slice::from_ref(broadcast))
        })
    }

    fn outbox(&self, limit: u32) -> Result<Vec<Delivery>> {
        self.read(|connection| outbox::pending(connection, limit))
    }

    fn consume(&self, work: &Consumed) -> Result<()> {
        self.write_beside(|connection| admission::consume(connection, work))
    }
}

fn due(connection: &dyn Connection, now: Moment, limit: u32) -> Result<Vec<Due>> {
    let mut due = connection.all(
        "SELECT due, family, local FROM jobs WHERE ready <= ?1 AND topic IS NULL
         ORDER BY ready, position, local LIMIT ?2 /*+ FOR UPDATE SKIP LOCKED */",
        cells![now, limit],
        |row| Ok((row.take::<Moment>()?, Due::Job(read_id(row)?))),
    )?;
    let sql =
        select_timers!("WHERE ready <= ?1 ORDER BY ready, definition, node LIMIT ?2 /*+ FOR UPDATE SKIP LOCKED */");
    let timers = connection.all(sql, cells![now, limit], read_timer)?;
    due.extend(timers.into_iter().map(|timer| (timer.schedule.due, Due::Start(timer))));
    due.sort_by_key(|(time, _)| *time);
    Ok(due.into_iter().take(limit as usize).map(|(_, work)| work).collect())
}

fn take(connection: &dyn Connection, work: &Due, Lease { runner, until }: Lease) -> Result<()> {
    match work {
        Due::Job(job) => connection.send(
            "UPDATE jobs SET runner = ?3, ready = ?4 WHERE family = ?1 AND local = ?2",
            cells![job.family, job.local, runner, until],
        ),
        Due::Start(StartTimer { start, .. }) => connection.send(
            "UPDATE start_timers SET runner = ?3, ready = ?4 WHERE definition = ?1 AND node = ?2",
            cells![start.definition, start.node, runner, until],
        ),
    }
}

fn give_back(connection: &dyn Connection, work: &Due, runner: RunnerId) -> Result<()> {
    match work {
        Due::Job(job) => connection.send(
            concat!("UPDATE jobs SET runner = NULL, ready = due", if_leased!()),
            cells![job.family, job.local, runner],
        ),
        Due::Start(StartTimer { start, .. }) => connection.send(
            "UPDATE start_timers SET runner = NULL, ready = due WHERE definition = ?1 AND node = ?2 AND runner = ?3",
            cells![start.definition, start.node, runner],
        ),
    }
}

fn read_id(row: &mut Columns<'_>) -> Result<Id> {
    Ok(row.take::<FamilyId>()?.id(row.take()?))
}
