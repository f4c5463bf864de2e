//! Finding and reading the files that the user names.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::error::{Error, Result};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| unreadable(path, &error))
}

pub fn read_text(path: &Path) -> Result<String> {
    agendum::read_text(path).map_err(|error| Error::new("unreadable", error))
}

/// The paths that are files, and under those that are folders the files whose names are wanted, in order.
pub fn find(paths: &[PathBuf], is_wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if fs::metadata(path).map_err(|error| unreadable(path, &error))?.is_dir() {
            search(path, &is_wanted, &mut found)?;
        } else {
            found.push(path.clone());
        }
    }
    found.sort();
    found.dedup();
    Ok(found)
}

/// Hidden files are left out. Links to folders are not followed, since they can form a circle.
fn search(folder: &Path, is_wanted: &impl Fn(&str) -> bool, found: &mut Vec<PathBuf>) -> Result<()> {
    let entries: io::Result<Vec<_>> = fs::read_dir(folder).and_then(Iterator::collect);
    for entry in entries.map_err(|error| unreadable(folder, &error))? {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            search(&entry.path(), is_wanted, found)?;
        } else if is_wanted(&name) {
            found.push(entry.path());
        }
    }
    Ok(())
}

fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::new("unreadable", format_args!("cannot read {}: {error}", path.display()))
}
