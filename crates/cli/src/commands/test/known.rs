//! The list of scenarios that are expected to fail.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files;

#[derive(Default)]
pub struct KnownFailures(Vec<Known>);

/// One line of the list: `path/suffix.scenario.yaml#N  reason`.
pub struct Known {
    suffix: PathBuf,
    /// Counts a file's documents from 1.
    pub number: usize,
    pub reason: String,
}

impl KnownFailures {
    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path)?;
        let lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let entries = lines.map(|(number, line)| {
            Known::parse(line).ok_or_else(|| {
                let place = format!("{}:{number}", path.display());
                Error::new("invalid-known-list", format_args!("{place}: expected `FILE.scenario.yaml#N  reason`"))
            })
        });
        entries.collect::<Result<_>>().map(Self)
    }

    /// The entries about one file.
    pub fn of<'a>(&'a self, file: &Path) -> Vec<&'a Known> {
        // The list must hold from whichever folder the file is named.
        let file = file.canonicalize().unwrap_or_else(|_| file.into());
        self.0.iter().filter(|known| file.ends_with(&known.suffix)).collect()
    }
}

impl Known {
    fn parse(line: &str) -> Option<Self> {
        let (suffix, rest) = line.split_once('#')?;
        let (number, reason) = rest.split_once(char::is_whitespace)?;
        Some(Self { suffix: suffix.into(), number: number.parse().ok()?, reason: reason.trim().into() })
    }
}

impl fmt::Display for Known {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}#{}  {}", self.suffix.display(), self.number, self.reason)
    }
}
