use std::io::{Cursor, Write};

use agendum_formats::{MAX_ARCHIVE_ENTRIES, MAX_UNPACKED_BYTES, Resource, is_archive, is_process_file, unpack};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Each file holds its own name.
fn pack<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_directory("processes", SimpleFileOptions::default()).unwrap();
    for name in names {
        zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        zip.write_all(name.as_ref().as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn refusal(bytes: Vec<u8>) -> &'static str {
    unpack(&Resource::new("app.bar", bytes)).unwrap_err().code
}

#[test]
fn names_tell_what_a_file_is_in_any_case() {
    assert!(["a.bpmn", "请假.BPMN20.xml", "x/y.bpmn2"].into_iter().all(is_process_file));
    assert!(!["a.xml", "a.bpmn.png", "bpmn"].into_iter().any(is_process_file));
    assert!(is_archive("app.BAR") && is_archive("app.zip") && !is_archive("foobar"));
}

#[test]
fn an_archive_yields_its_files_without_folders_or_litter() {
    let bytes = pack(["processes/请假.bpmn", "__MACOSX/processes/a.bpmn", "processes/._b.bpmn", "form.html"]);

    let files = unpack(&Resource::new("app.zip", bytes)).unwrap();

    assert_eq!(files, ["processes/请假.bpmn", "form.html"].map(|name| Resource::new(name, name.as_bytes())));
}

#[test]
fn a_broken_archive_is_refused() {
    assert_eq!(refusal(b"not a zip".to_vec()), "bad-archive");
}

#[test]
fn an_archive_with_too_many_files_is_refused() {
    assert_eq!(refusal(pack((0..MAX_ARCHIVE_ENTRIES).map(|number| number.to_string()))), "too-large");
}

#[test]
fn an_archive_that_would_unpack_too_large_is_refused() {
    let mut bytes = pack(["big.bpmn"]);
    let directory_entry = bytes.windows(4).rposition(|signature| signature == b"PK\x01\x02").unwrap();
    let unpacked_size = directory_entry + 24..directory_entry + 28;
    bytes[unpacked_size].copy_from_slice(&(MAX_UNPACKED_BYTES as u32 + 1).to_le_bytes());

    assert_eq!(refusal(bytes), "too-large");
}
