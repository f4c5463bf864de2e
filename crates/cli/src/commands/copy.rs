//! Moving a whole database from SQLite to PostgreSQL.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use agendum::postgres::{self, Progress};
use clap::Args;
use serde_json::json;

use crate::error::{Error, Result};
use crate::output::{self, counted};
use crate::setup::Setup;

const REPORT_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Transfer {
    /// The SQLite file, which no engine may be using
    #[arg(value_name = "FILE")]
    source: PathBuf,
    /// A postgres:// URL whose schema is new or empty
    #[arg(value_name = "URL")]
    target: String,
}

impl Transfer {
    pub fn run(self, setup: &Setup) -> Result<()> {
        // Neither is quoted unless it is a file, since they may have been swapped.
        if !postgres::is_url(&self.target) {
            return Err(Error::new("usage", "the target must be a `postgres://` URL").help("agendum copy FILE URL"));
        }
        if !self.source.is_file() {
            return Err(Error::new("no-database", "the source must be a SQLite file, and there is no such file"));
        }
        let tables = self.copy().map_err(agendum::Error::from)?;
        let rows: u64 = tables.values().sum();
        setup.output.result(&json!({ "rows": rows, "tables": tables }), || {
            format!("Copied and verified {} in {}.", counted(rows as usize, "row"), counted(tables.len(), "table"))
        })
    }

    fn copy(&self) -> agendum::store::Result<BTreeMap<String, u64>> {
        let (source, target) = (agendum_sqlite::open(&self.source)?, postgres::open(&self.target)?);
        let mut reported = Instant::now();
        let tables = postgres::copy(source.database(), target.database(), &mut |progress| {
            let Progress { table, is_verifying, rows, total } = progress;
            if reported.elapsed() > REPORT_INTERVAL || is_verifying && rows == total {
                reported = Instant::now();
                output::note(format_args!(
                    "{table}: {rows} of {total} {}",
                    if is_verifying { "verified" } else { "copied" }
                ));
            }
        })?;
        Ok(tables.into_iter().collect())
    }
}
