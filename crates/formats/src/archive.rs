//! Zip archives of resources.

use std::io::{Cursor, Read};

use agendum_model::Diagnostic;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::report::{Problem, TOO_LARGE};
use crate::resource::{Resource, has_suffix};

/// How many files and folders an archive may hold.
pub const MAX_ARCHIVE_ENTRIES: usize = 10_000;

/// How large the files of an archive may be together, once unpacked.
pub const MAX_UNPACKED_BYTES: u64 = 256 << 20;

/// The process file of a `.par` archive.
const PAR_PROCESS: &str = "processdefinition.xml";

const BAD_ARCHIVE: Problem = Problem::fatal("bad-archive", "pack the files again, as a zip archive without a password");

/// Whether a file of this name is meant for [`unpack`].
pub fn is_archive(name: &str) -> bool {
    has_suffix(name, &[".zip", ".bar", ".par"])
}

/// The files in an archive, each named by its path there.
pub fn unpack(archive: &Resource) -> Result<Vec<Resource>, Diagnostic> {
    let broken = |error: ZipError| BAD_ARCHIVE.of(archive, format_args!("the archive cannot be read: {error}"));
    let too_heavy = || TOO_LARGE.of(archive, format!("the archive unpacks to over {} MiB", MAX_UNPACKED_BYTES >> 20));

    let mut zip = ZipArchive::new(Cursor::new(&archive.bytes)).map_err(broken)?;
    if zip.len() > MAX_ARCHIVE_ENTRIES {
        return Err(TOO_LARGE.of(archive, format_args!("the archive has over {MAX_ARCHIVE_ENTRIES} entries")));
    }
    let mut room = MAX_UNPACKED_BYTES;
    let mut resources = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(broken)?;
        let name = entry.name().map_err(broken)?.into_owned();
        if entry.is_dir() || is_macos_litter(&name) {
            continue;
        }
        if entry.size() > room {
            return Err(too_heavy());
        }
        // The declared size may be untrue, so the reading is capped as well.
        let mut bytes = Vec::new();
        entry.take(room + 1).read_to_end(&mut bytes).map_err(|error| broken(error.into()))?;
        room = room.checked_sub(bytes.len() as u64).ok_or_else(too_heavy)?;
        resources.push(Resource::new(name, bytes));
    }
    if has_suffix(&archive.name, &[".par"]) && resources.iter().all(|resource| resource.name != PAR_PROCESS) {
        let problem = BAD_ARCHIVE.advising("put the process at the top of the archive, under that name");
        return Err(problem.of(archive, format_args!("the archive has no {PAR_PROCESS}")));
    }
    Ok(resources)
}

fn is_macos_litter(path: &str) -> bool {
    path.split('/').any(|part| part == "__MACOSX" || part == ".DS_Store" || part.starts_with("._"))
}
