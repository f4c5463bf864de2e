//! Which reader a file is meant for.

use quick_xml::Reader;
use quick_xml::events::Event;

use crate::resource::has_suffix;
use crate::{Resource, decode};

/// A kind of process file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Bpmn,
    Jpdl,
    Snaker,
    LogicFlow,
}

impl Format {
    /// Goes by the file's name or, for `.xml` and `.json`, by what is in it. `None` for a file that is no process.
    pub fn of(resource: &Resource) -> Option<Self> {
        match Self::named(&resource.name) {
            None if has_suffix(&resource.name, &[".xml"]) => Self::of_xml(&resource.bytes),
            None if has_suffix(&resource.name, &[".json"]) => is_graph(&resource.bytes).then_some(Self::LogicFlow),
            format => format,
        }
    }

    fn named(name: &str) -> Option<Self> {
        if has_suffix(name, &[".bpmn", ".bpmn20.xml", ".bpmn2"]) {
            Some(Self::Bpmn)
        } else if has_suffix(name, &[".jpdl.xml", ".jpdl", "processdefinition.xml"]) {
            Some(Self::Jpdl)
        } else {
            has_suffix(name, &[".snaker"]).then_some(Self::Snaker)
        }
    }

    /// Only the root counts, so that a process with a fault further on is refused and not passed over.
    fn of_xml(bytes: &[u8]) -> Option<Self> {
        let text = legible(bytes);
        let mut reader = Reader::from_str(&text);
        let root = loop {
            match reader.read_event().ok()? {
                Event::Start(root) | Event::Empty(root) => break root,
                Event::Eof => return None,
                _ => {}
            }
        };
        let tag = &text[..reader.buffer_position() as usize];
        let name = root.local_name();
        match name.as_ref() {
            "definitions" if tag.contains("/spec/BPMN/") => Some(Self::Bpmn),
            "process-definition" => Some(Self::Jpdl),
            "process" if !tag.contains("xmlns=") && root.name().prefix().is_none() => Some(Self::Snaker),
            _ => None,
        }
    }
}

/// Whether a file of this name holds a process, whatever is in it.
pub fn is_process_file(name: &str) -> bool {
    Format::named(name).is_some()
}

/// Whether it takes [`Format::of`] to tell if a file of this name holds a process.
pub fn may_be_process_file(name: &str) -> bool {
    has_suffix(name, &[".xml", ".json"])
}

/// A graph is known by its node types even if it is malformed, and an empty one by its name and lists.
fn is_graph(bytes: &[u8]) -> bool {
    let text = legible(bytes);
    let is_empty_graph = |json: serde_json::Value| {
        json["name"].is_string()
            && ["nodes", "edges"].iter().all(|list| json[list].as_array().is_some_and(Vec::is_empty))
    };
    text.contains("\"nodes\"") && (text.contains("\"snaker:") || serde_json::from_str(&text).is_ok_and(is_empty_graph))
}

/// A file in the wrong encoding is still known for what it is, and then refused.
fn legible(bytes: &[u8]) -> String {
    decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned())
}
