//! Which code the engine that runs a database's jobs has, so that a program without it can leave them alone.

use std::collections::BTreeSet;
use std::sync::Arc;

use agendum_store::Shelf;

use crate::{Builder, Engine, Jobs, Result, StorageError, Store};

type Inventory = BTreeSet<String>;

const KEY: &str = "runner";

fn shelf(store: Arc<dyn Store>) -> Shelf<Inventory> {
    Shelf::new(store, "inventories")
}

impl Builder {
    /// The handlers, beans and other code that this builder lacks, of the last engine that had any and ran the jobs of
    /// `engine`'s database [in the background](Jobs::Background). Without them, a job may fail or do less than it should.
    pub fn missing_code(&self, engine: &Engine) -> Result<Vec<String>> {
        let theirs = shelf(engine.store()).get(KEY)?.unwrap_or_default();
        Ok(theirs.difference(&self.inventory()).cloned().collect())
    }

    /// An engine opens also where nothing can be written, as on a full disk.
    pub(crate) fn record_code(&self, store: &Arc<dyn Store>) {
        let own = if self.settings.jobs == Jobs::Background { self.inventory() } else { return };
        if !own.is_empty()
            && let Err(error) = shelf(store.clone()).update(KEY, |it| Ok::<_, StorageError>(it.replace(own.clone())))
        {
            tracing::warn!(%error, "cannot record which code runs the jobs");
        }
    }

    fn inventory(&self) -> Inventory {
        let code = &self.extensions;
        let names = code.bindings.keys().chain(code.beans.keys()).chain(code.constants.keys());
        let names = names.chain(code.languages.keys()).chain(code.calendars.keys());
        let unnamed = [
            ("a fallback", code.fallback.is_some()),
            ("a directory", code.directory.is_some() || code.groups.is_some() || code.members.is_some()),
            ("listeners", !code.listeners.is_empty() || !code.late_listeners.is_empty()),
            ("`await_application`", code.awaiting == crate::runtime::Awaiting::Always),
            ("transforms", !code.transforms.is_empty()),
            #[cfg(feature = "outbound")]
            ("a remote directory", code.remote_directory.is_some()),
            #[cfg(feature = "outbound")]
            ("allowed hosts", !self.settings.outbound.allowed_hosts.is_empty()),
            #[cfg(feature = "outbound")]
            ("a mail server", self.settings.outbound.smtp.is_some()),
        ];
        let unnamed = unnamed.into_iter().filter(|(_, has)| *has).map(|(what, _)| what.into());
        names.map(|name| format!("`{name}`")).chain(unnamed).collect()
    }
}
