//! All that the program prints passes through here.

mod plain;
mod table;

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

pub use plain::one_line;
pub use table::{Table, cell};

use crate::error::{Error, Result};

/// Whom the output is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Text,
    /// Standard output holds one JSON document, and what is meant for people goes to standard error.
    Json,
}

impl Output {
    /// Prints a command's result: `data` for programs, or else `text` for people.
    pub fn result<T: Display>(self, data: &impl Serialize, text: impl FnOnce() -> T) -> Result<()> {
        let shown = match self {
            Self::Text => plain::lines(&text().to_string()),
            Self::Json => {
                plain::json(&serde_json::to_string_pretty(data).map_err(|error| Error::new("output", error))?)
            }
        };
        write(io::stdout(), &(shown + "\n"))
    }

    /// Prints a line that comes before the result, such as a step of a dialogue.
    pub fn say(self, text: impl Display) -> Result<()> {
        self.prompt(format_args!("{text}\n"))
    }

    /// The same, without ending the line.
    pub fn prompt(self, text: impl Display) -> Result<()> {
        let text = plain::lines(&text.to_string());
        match self {
            Self::Text => write(io::stdout(), &text),
            Self::Json => write(io::stderr(), &text),
        }
    }

    /// Reports why the command failed.
    pub fn error(self, error: &Error) {
        match self {
            Self::Text => note(error),
            // If this cannot be written either, the exit status still tells.
            Self::Json => drop(self.result(&json!({ "error": error }), || error)),
        }
    }
}

/// Tells of something beside the result, on standard error.
pub fn note(text: impl Display) {
    // A command does not fail because a remark could not be made.
    drop(write(io::stderr(), &plain::lines(&format!("{text}\n"))));
}

/// A reader that has gone away, as `head` does, wants no more. The command still finishes its work.
fn write(mut stream: impl Write, text: &str) -> Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new("output", format_args!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// The word that JSON has for a variant.
pub fn word(variant: &impl Serialize) -> String {
    json!(variant).as_str().unwrap_or_default().into()
}

/// `1 task` or `2 tasks`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
