//! Backing up and restoring a SQLite database.

use std::path::PathBuf;

use agendum_sqlite::BackupError;
use clap::Subcommand;
use serde_json::json;

use crate::error::{Error, Result};
use crate::setup::Setup;

#[derive(Subcommand)]
pub enum BackupCommand {
    /// Copy the database to a new file, even while it is being served
    Backup { file: PathBuf },
    /// Put a backup in the database's place, and keep what was there under another name
    Restore { file: PathBuf },
}

impl BackupCommand {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let named = setup.database();
        let no_file =
            || Error::new("usage", "the database is no SQLite file").help("use pg_dump and pg_restore for PostgreSQL");
        let database = agendum::Builder::file_of(&named).ok_or_else(no_file)?;
        match self {
            Self::Backup { file } => {
                agendum_sqlite::back_up(database, &file).map_err(plainly)?;
                setup.output.result(&json!({ "backup": file }), || format!("Wrote {}.", file.display()))
            }
            Self::Restore { file } => {
                let kept = agendum_sqlite::restore(&file, database).map_err(plainly)?;
                let before = kept.as_ref().map(|kept| format!(" What was there is now {}.", kept.display()));
                let said = format!("Restored {}.{}", database.display(), before.unwrap_or_default());
                setup.output.result(&json!({ "restored": database, "replaced": kept }), || said)
            }
        }
    }
}

fn plainly(error: BackupError) -> Error {
    let code = match &error {
        BackupError::Unreadable(..) => "unreadable",
        BackupError::Unwritable(..) => "unwritable",
        BackupError::Storage(error) => error.code(),
    };
    Error::new(code, error)
}
