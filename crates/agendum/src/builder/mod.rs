//! Settings and host code, from which engines are opened.

mod charts;
mod host_code;
mod settings;

use std::path::Path;
use std::sync::Arc;

pub use self::settings::Jobs;
pub(crate) use self::settings::Settings;
use crate::host::Extensions;
use crate::{Engine, Refusal, Result, Store};

/// Sets up an engine. It can be cloned, to open several alike.
#[derive(Clone, Default)]
#[must_use]
pub struct Builder {
    pub(crate) settings: Settings,
    pub(crate) extensions: Extensions,
}

/// Opening.
impl Builder {
    /// Opens a database by its path or as `sqlite:PATH`, and creates it if need be. `sqlite::memory:` is in memory.
    /// With the feature `postgres`, it can also be a `postgres://` URL.
    pub fn open(self, database: &str) -> Result<Engine> {
        #[cfg(feature = "postgres")]
        if agendum_postgres::is_url(database) {
            return self.open_store(Arc::new(agendum_postgres::open(database)?));
        }
        // The text itself is never quoted, since it may hold a password.
        match (Self::file_of(database), database.split_once("://")) {
            (Some(file), _) if file.as_os_str().is_empty() => Err(unusable("its path is empty")),
            (Some(file), _) => self.open_file(file),
            (None, _) if database.ends_with(":memory:") => self.in_memory(),
            (None, Some((scheme, _))) => Err(unusable(format_args!("`{scheme}://` is not supported"))),
            (None, None) => Err(unusable("write PostgreSQL's settings as a URL, such as postgres://USER@HOST/NAME")),
        }
    }

    /// The SQLite file that [`open`](Self::open) would take this for, if any.
    pub fn file_of(database: &str) -> Option<&Path> {
        let is_elsewhere = ["://", "host=", "dbname=", "password="].iter().any(|mark| database.contains(mark));
        let path = database.strip_prefix("sqlite:").map(|rest| rest.strip_prefix("//").unwrap_or(rest));
        path.or((!is_elsewhere).then_some(database)).filter(|path| *path != ":memory:").map(Path::new)
    }

    /// Opens a SQLite file, and creates it if need be.
    pub fn open_file(self, path: impl AsRef<Path>) -> Result<Engine> {
        self.open_store(Arc::new(agendum_sqlite::open(path.as_ref())?))
    }

    /// Opens an empty database that lasts as long as the engine, or as its [store](Engine::store) is kept.
    pub fn in_memory(self) -> Result<Engine> {
        self.open_store(Arc::new(agendum_sqlite::memory()?))
    }

    /// Opens an engine on any store.
    pub fn open_store(self, store: Arc<dyn Store>) -> Result<Engine> {
        Engine::launch(self, store)
    }
}

fn unusable(reason: impl std::fmt::Display) -> crate::Error {
    let postgres = if cfg!(feature = "postgres") { "" } else { ", with the feature `postgres`," };
    let advice = format!("give a file's path, `sqlite:PATH` or{postgres} a `postgres://` URL");
    Refusal::Invalid(format!("cannot open the database: {reason}; {advice}")).into()
}
