//! Forgetting what has been kept for long enough.

use std::time::Duration;

use jiff::Timestamp;

use super::Runtime;
use crate::clock::later;
use crate::{DefinitionQuery, Instance, InstanceQuery, Page, Result};

const INTERVAL: Duration = Duration::from_hours(1);

/// How many families one transaction erases, so that commands get their turn in between.
const PAGE: u64 = 100;

impl Runtime {
    /// Whether the retention is to be applied now. It then will not be for a while.
    pub(super) fn is_time_to_erase(&self) -> bool {
        let (now, mut next) = (self.now(), self.next_erasure.lock());
        let is_time = self.settings.retention.is_some() && *next <= now;
        if is_time {
            *next = later(now, INTERVAL);
        }
        is_time
    }

    /// Drops the journals of erased families that the feed's followers have had.
    pub fn tidy_feed(&self) -> Result<()> {
        if self.store.has_departed()? {
            crate::figures::keep_up(&self.store)?;
            self.store.drop_departed(self.now().into())?;
        }
        Ok(())
    }

    /// Every erasure goes through here: the figures count what is to go, and the feed then lets go of it.
    pub fn erasing<T>(&self, erase: impl FnOnce() -> Result<T>) -> Result<T> {
        crate::figures::keep_up(&self.store)?;
        let erased = erase()?;
        self.tidy_feed().map(|()| erased)
    }

    pub fn erase_expired(&self) -> Result<u64> {
        self.erasing(|| self.apply_retention())
    }

    fn apply_retention(&self) -> Result<u64> {
        let (mut erased, mut longest) = (0, self.settings.retention);
        for definition in self.store.definitions(&DefinitionQuery::new())? {
            let days = match self.compiled(definition.id) {
                // Its own period is not known, so none may be applied to it. The others need not wait for that.
                Err(error) if error.code() == "damaged" => {
                    tracing::error!(definition = definition.id.0, %error, "retention passes over a definition");
                    longest = None;
                    continue;
                }
                compiled => compiled?.definition.history_days,
            };
            let own = days.map(|days| Duration::from_hours(u64::from(days) * 24));
            if let Some(period) = own.or(self.settings.retention) {
                let expired = InstanceQuery::new().definition(definition.id).ended_before(self.ago(period));
                erased += self.erase_found(expired, |query| Ok(self.store.instances(&query)?))?;
                longest = longest.map(|longest| longest.max(period));
            }
        }
        // The instances of deleted definitions are all that can still be older than that.
        let orphans = longest.map(|period| self.store.erase_ended(self.ago(period).into())).transpose()?;
        self.settings.retention.map_or(Ok(()), |period| self.forget_batches(self.ago(period)))?;
        Ok(erased + orphans.unwrap_or(0))
    }

    /// Erases the families of the ended root instances that a query finds, but for those that have left work open.
    pub fn erase_found(
        &self,
        query: InstanceQuery,
        find: impl Fn(InstanceQuery) -> Result<Page<Instance>>,
    ) -> Result<u64> {
        let mut erased = 0;
        query.roots().ended().in_pages(PAGE, find, |page| {
            erased += self.store.erase_all(&page.iter().map(|root| root.id.family).collect::<Vec<_>>())?;
            Ok(())
        })?;
        Ok(erased)
    }

    fn ago(&self, period: Duration) -> Timestamp {
        self.now().checked_sub(period).unwrap_or(Timestamp::MIN)
    }
}
