//! Readers of process files: bytes in, [`Definition`](agendum_model::Definition)s and diagnostics out.
//!
//! A reader is the last place that knows which format or vendor a file came from. It reports everything that is
//! wrong with a file at once, and takes time in proportion to the file's size.

mod archive;
mod bpmn;
mod encoding;
mod lines;
mod reading;
mod report;
mod resource;
mod source;
mod xml;

pub use archive::{MAX_ARCHIVE_ENTRIES, MAX_UNPACKED_BYTES, is_archive, unpack};
pub use encoding::{DecodeError, decode};
pub use reading::{Check, Need, NeedKind, Options, Reading, Validation};
pub use resource::{Resource, is_process_file};
pub use source::{MAX_ATTRIBUTES, MAX_FILE_BYTES, MAX_NESTING, MAX_XML_NODES};

/// Compiles the executable processes of a file.
pub fn read(resource: &Resource, options: &Options) -> Reading {
    source::read(resource, options.validation, |root| bpmn::read(root, options)).unwrap_or_else(Reading::refused)
}
