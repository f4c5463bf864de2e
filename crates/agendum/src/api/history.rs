//! What has happened, and forgetting it.

use jiff::Timestamp;

use crate::error::not_found;
use crate::view::Views;
use crate::{Engine, Entry, FeedEntry, History, Id, InstanceQuery, Operation, Position, Result, Right, Visit};

/// History.
impl Engine {
    /// All that has happened in an instance, in those that called it and in those that they called.
    pub fn history(&self, instance: Id) -> Result<History> {
        self.admit_reader(instance)?;
        let history = History::read(&*self.runtime.store_of(Some(instance.family))?, instance.family, &*self.runtime)?;
        let history = history.ok_or_else(|| not_found("instance", instance))?;
        Ok(self.view(instance.family)?.history(history))
    }

    /// The visits to nodes of all the instances that a query finds.
    pub fn visits(&self, instances: InstanceQuery) -> Result<Vec<Visit>> {
        let store = self.runtime.store_of(instances.only_family())?;
        let mut visits = History::visits_of(&*store, &self.instances(instances)?, &*self.runtime)?;
        self.veil_endings(visits.iter_mut().map(|visit| (visit.instance, &mut visit.ending))).map(|()| visits)
    }

    /// The events behind [`history`](Self::history), one entry a command.
    pub fn journal(&self, instance: Id) -> Result<Vec<Entry>> {
        self.admit_reader(instance)?;
        let mut journal = self.runtime.store_of(Some(instance.family))?.journal(instance.family, 0)?;
        let view = self.view(instance.family)?;
        journal.iter_mut().for_each(|entry| view.entry(entry));
        Ok(journal)
    }

    /// The entries of all journals in commit order, from just after a cursor. Keep the last position to go on from it.
    pub fn feed(&self, after: Position, limit: u32) -> Result<Vec<FeedEntry>> {
        self.require(Right::Administer)?;
        let (mut feed, mut views) = (self.runtime.store.feed(after, limit)?, Views::new(self));
        for fed in &mut feed {
            views.of(fed.family)?.entry(&mut fed.entry);
        }
        Ok(feed)
    }

    /// Deletes all trace of an ended instance, of those that called it and of those that they called. One that is too
    /// damaged to be cancelled need not have ended.
    pub fn erase(&self, instance: Id) -> Result<()> {
        self.perform_unkeyed(
            Operation { target: Some(instance), ..Operation::needing(Right::Operate, "erase") },
            || {
                self.admit_to_tenant(instance)?;
                self.runtime.store.revision(instance.family)?.ok_or_else(|| not_found("instance", instance))?;
                self.runtime.erasing(|| Ok(self.runtime.store.erase(instance.family)?))
            },
        )
    }

    /// Erases the ended root instances that a query finds, with those that they called, and counts them. It works in
    /// short transactions. If it is cut short, calling it again erases the rest.
    pub fn erase_all(&self, instances: InstanceQuery) -> Result<u64> {
        self.admit_operator(Right::Operate)?;
        self.perform_unkeyed(Operation::needing(Right::Operate, "erase-all"), || {
            self.runtime.erasing(|| self.runtime.erase_found(instances.clone(), |query| self.instances(query)))
        })
    }

    /// Erases the root instances that ended before a time, and counts them.
    pub fn erase_ended(&self, before: Timestamp) -> Result<u64> {
        self.perform_unkeyed(Operation::new("erase-ended"), || {
            self.runtime.erasing(|| Ok(self.runtime.store.erase_ended(before.into())?))
        })
    }

    /// Erases the root instances that have outlived their process's `historyTimeToLive`, or else the engine's
    /// [retention](crate::Builder::retention), and counts them. An engine with a retention does this every hour.
    pub fn erase_expired(&self) -> Result<u64> {
        self.perform_unkeyed(Operation::new("erase-expired"), || self.runtime.erase_expired())
    }
}
