//! Reading the files that people write.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use agendum_formats::{DecodeError, decode};

use crate::{Refusal, Result};

/// This is room for a directory of some 200,000 users.
const MAX_BYTES: u64 = 32 << 20;

/// The text of a scenario, a directory or a like file: UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text(path: impl AsRef<Path>) -> Result<String> {
    let (path, mut bytes) = (path.as_ref(), Vec::new());
    let unreadable = |reason: String| Refusal::Invalid(format!("cannot read {}: {reason}", path.display())).into();
    match File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Err(error) => Err(unreadable(error.to_string())),
        Ok(size) if size as u64 > MAX_BYTES => Err(unreadable(format!("it is larger than {} MiB", MAX_BYTES >> 20))),
        Ok(_) => decode(&bytes).map_err(|error| match error {
            DecodeError::Malformed { encoding, line } => {
                unreadable(format!("line {line} is not valid {encoding}; save the file as UTF-8"))
            }
            error => unreadable(error.to_string()),
        }),
    }
}
