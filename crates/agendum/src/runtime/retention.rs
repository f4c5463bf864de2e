//! Forgetting what has been kept for long enough.

use std::time::Duration;

use jiff::Timestamp;

use super::Runtime;
use crate::clock::later;
use crate::{DefinitionId, DefinitionQuery, InstanceQuery, Result, StorageError};

const INTERVAL: Duration = Duration::from_hours(1);
const PAGE: u64 = 1_000;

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

    pub fn erase_expired(&self) -> Result<u64> {
        let (mut erased, mut longest) = (0, self.settings.retention);
        for definition in self.store.definitions(&DefinitionQuery::new())? {
            let days = self.compiled(definition.id)?.definition.history_days;
            let own = days.map(|days| Duration::from_hours(u64::from(days) * 24));
            if let Some(period) = own.or(self.settings.retention) {
                erased += self.erase_instances(definition.id, self.ago(period))?;
                longest = longest.map(|longest| longest.max(period));
            }
        }
        // The instances of deleted definitions are all that can still be older than that.
        let orphans = longest.map(|period| self.store.erase_ended(self.ago(period).into())).transpose()?;
        Ok(erased + orphans.unwrap_or(0))
    }

    fn erase_instances(&self, definition: DefinitionId, ended_before: Timestamp) -> Result<u64> {
        let expired = InstanceQuery::new().definition(definition).roots().ended_before(ended_before).limit(PAGE);
        let (mut erased, mut kept) = (0, 0);
        loop {
            let page = self.store.instances(&expired.clone().offset(kept))?;
            for instance in page.iter() {
                match self.store.erase(instance.id.family) {
                    Ok(()) => erased += 1,
                    // It has left work open.
                    Err(StorageError::StillRunning(_)) => kept += 1,
                    Err(StorageError::NotFound { .. }) => {}
                    Err(error) => return Err(error.into()),
                }
            }
            if (page.len() as u64) < PAGE {
                return Ok(erased);
            }
        }
    }

    fn ago(&self, period: Duration) -> Timestamp {
        self.now().checked_sub(period).unwrap_or(Timestamp::MIN)
    }
}
