//! Readers of process files: bytes in, [`Definition`](agendum_model::Definition)s and diagnostics out.
//!
//! A reader is the last place that knows which format or vendor a file came from. It reports everything that is
//! wrong with a file at once, and takes time in proportion to the file's size.

mod archive;
mod bpmn;
mod encoding;
mod format;
mod jpdl;
mod light;
mod lines;
mod lookalikes;
mod picture;
mod policy;
mod reading;
mod report;
mod resource;
mod source;
mod xml;
mod yaml;

pub use archive::{MAX_ARCHIVE_ENTRIES, MAX_UNPACKED_BYTES, is_archive, unpack};
pub use encoding::{DecodeError, decode};
pub use format::{Format, is_process_file, may_be_process_file};
pub use jpdl::read_mail_templates;
pub use light::free_flow;
pub use lookalikes::hint as lookalike_hint;
pub use picture::{add_layout, layout_file_of, picture, picture_of};
pub use policy::{Mention, apply_policies, is_policy_file, locate_mentions, policy_files_of, restore_policy};
pub use reading::{Check, Need, NeedKind, Options, Reading, Strictness, Validation, element_binding};
pub use resource::Resource;
pub use source::{MAX_ATTRIBUTES, MAX_FILE_BYTES, MAX_NESTING, MAX_XML_NODES};
pub use yaml::{YamlError, read_yaml};

/// Compiles the executable processes of a file.
pub fn read(resource: &Resource, options: &Options) -> Reading {
    let reading = match Format::of(resource).unwrap_or(Format::Bpmn) {
        Format::Bpmn => source::read(resource, options.validation, |root| bpmn::read(root, options)),

        Format::Jpdl => source::read(resource, options.validation, |root| jpdl::read(root, options)),
        Format::Snaker => source::read(resource, options.validation, |root| light::read_xml(root, options)),
        Format::LogicFlow => light::read_json(resource, options),
    };
    reading.unwrap_or_else(Reading::refused)
}
