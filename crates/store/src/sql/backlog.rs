//! [`Backlog`] in SQL. A row's `ready` is when it can next be leased: when it is due, or when its lease ends.

use agendum_core::{Broadcast, FamilyId, Id, Moment};

use super::triggers::{read_timer, select_timers};
use super::{Columns, Connection, Database, SqlStore, cells, commit, outbox, requests};
use crate::{
    Backlog, Consumed, Delivery, Due, FetchOrder, JobOffer, JobQuery, Lease, Position, Request, Result, RunnerId,
    StartTimer,
};

impl<D: Database> Backlog for SqlStore<D> {
    fn lease(&self, now: Moment, lease: Lease, limit: u32) -> Result<Vec<Due>> {
        self.write(|connection| {
            let due = due(connection, now, limit)?;
            due.iter().try_for_each(|work| take(connection, work, lease))?;
            Ok(due)
        })
    }

    fn renew(&self, jobs: &[Id], lease: Lease) -> Result<()> {
        let sql = "UPDATE jobs SET ready = ?4 WHERE family = ?1 AND local = ?2 AND runner = ?3";
        self.write(|connection| {
            let renew = |job: &Id| connection.execute(sql, cells![job.family, job.local, lease.runner, lease.until]);
            jobs.iter().try_for_each(|job| renew(job).map(drop))
        })
    }

    fn release(&self, work: &[Due], runner: RunnerId) -> Result<()> {
        self.write(|connection| work.iter().try_for_each(|work| give_back(connection, work, runner)))
    }

    fn next_due(&self) -> Result<Option<Moment>> {
        let sql = "SELECT min(ready) FROM (
            SELECT min(ready) AS ready FROM jobs WHERE ready IS NOT NULL AND topic IS NULL
            UNION ALL SELECT min(ready) FROM start_timers WHERE ready IS NOT NULL) AS earliest";
        self.read(|connection| connection.one(sql, cells![], |row| row.take()))
    }

    fn worker_jobs(&self, query: &JobQuery, order: FetchOrder, now: Moment, limit: u32) -> Result<Vec<JobOffer>> {
        self.read(|connection| query.offers(connection, order, now, limit))
    }

    fn next_offer(&self, topic: &str) -> Result<Option<Moment>> {
        let sql = "SELECT ready FROM jobs WHERE topic = ?1 AND ready IS NOT NULL ORDER BY ready LIMIT 1";
        self.read(|connection| Ok(connection.all(sql, cells![topic], |row| row.take())?.pop()))
    }

    fn start_timers(&self) -> Result<Vec<StartTimer>> {
        let sql = select_timers!(
            "WHERE due IS NOT NULL AND definition IN (SELECT id FROM definitions WHERE latest = 1)
             ORDER BY due, definition, node"
        );
        self.read(|connection| connection.all(sql, cells![], read_timer))
    }

    fn broadcast(&self, broadcast: &Broadcast, request: Option<&Request>, now: Moment) -> Result<Vec<Delivery>> {
        self.write(|connection| {
            requests::require_free(connection, request, now)?;
            requests::keep(connection, request)?;
            let position = Position(connection.last_position()?.0 + 1);
            connection.retire_positions(position)?;
            let sender = outbox::Sender { position, family: None, hops: 0 };
            outbox::send(connection, sender, std::slice::from_ref(broadcast))
        })
    }

    fn outbox(&self, limit: u32) -> Result<Vec<Delivery>> {
        self.read(|connection| outbox::pending(connection, limit))
    }

    fn consume(&self, work: &Consumed) -> Result<()> {
        self.write(|connection| commit::consume(connection, work))
    }
}

fn due(connection: &dyn Connection, now: Moment, limit: u32) -> Result<Vec<Due>> {
    let mut due = connection.all(
        "SELECT due, family, local FROM jobs WHERE ready <= ?1 AND topic IS NULL
         ORDER BY ready, position, local LIMIT ?2",
        cells![now, limit],
        |row| Ok((row.take::<Moment>()?, Due::Job(read_id(row)?))),
    )?;
    let sql = select_timers!("WHERE ready <= ?1 ORDER BY ready, definition, node LIMIT ?2");
    let timers = connection.all(sql, cells![now, limit], read_timer)?;
    due.extend(timers.into_iter().map(|timer| (timer.schedule.due, Due::Start(timer))));
    due.sort_by_key(|(time, _)| *time);
    Ok(due.into_iter().take(limit as usize).map(|(_, work)| work).collect())
}

fn take(connection: &dyn Connection, work: &Due, Lease { runner, until }: Lease) -> Result<()> {
    match work {
        Due::Job(job) => connection.execute(
            "UPDATE jobs SET runner = ?3, ready = ?4 WHERE family = ?1 AND local = ?2",
            cells![job.family, job.local, runner, until],
        ),
        Due::Start(StartTimer { start, .. }) => connection.execute(
            "UPDATE start_timers SET runner = ?3, ready = ?4 WHERE definition = ?1 AND node = ?2",
            cells![start.definition, start.node, runner, until],
        ),
    }
    .map(drop)
}

fn give_back(connection: &dyn Connection, work: &Due, runner: RunnerId) -> Result<()> {
    match work {
        Due::Job(job) => connection.execute(
            "UPDATE jobs SET runner = NULL, ready = due WHERE family = ?1 AND local = ?2 AND runner = ?3",
            cells![job.family, job.local, runner],
        ),
        Due::Start(StartTimer { start, .. }) => connection.execute(
            "UPDATE start_timers SET runner = NULL, ready = due WHERE definition = ?1 AND node = ?2 AND runner = ?3",
            cells![start.definition, start.node, runner],
        ),
    }
    .map(drop)
}

fn read_id(row: &mut Columns<'_>) -> Result<Id> {
    Ok(row.take::<FamilyId>()?.id(row.take()?))
}
