//! From a resource to an XML tree, within limits.

use agendum_model::{Definition, Diagnostic, Span};
use quick_xml::events::{BytesStart, Event};
use roxmltree::{Document, Error, ParsingOptions};

use crate::lines::Lines;
use crate::report::{Problem, Report, TOO_LARGE};
use crate::xml::{Element, File};
use crate::{DecodeError, Reading, Resource, Validation, decode};

/// How large a process file may be.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// How many elements, comments and runs of text a file may have.
pub const MAX_XML_NODES: u32 = 4_000_000;

/// How many XML elements may lie inside one another.
pub const MAX_NESTING: usize = 256;

/// How many attributes an element may have, counting the namespace declarations that it inherits.
pub const MAX_ATTRIBUTES: usize = 256;

/// How long the name of a namespace may be, in bytes.
const MAX_NAMESPACE_BYTES: usize = 1024;

const BAD_ENCODING: Problem =
    Problem::fatal("bad-encoding", "save the file as UTF-8; XML may instead name its encoding in its declaration");
const BAD_XML: Problem =
    Problem::fatal("bad-xml", "mend the XML; in text and attributes, write & as &amp; and < as &lt;");

/// Parses a file and lets `compile` work on its root element.
pub fn read(
    resource: &Resource,
    validation: Validation,
    compile: impl FnOnce(Element) -> Vec<Definition>,
) -> Result<Reading, Diagnostic> {
    let text = text_of(resource)?;
    let lines = Lines::new(&text);
    check_limits(resource, &text, &lines)?;
    let options = ParsingOptions { nodes_limit: MAX_XML_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, options).map_err(|error| explain(resource, &error, &lines))?;
    let file = File::new(lines, Report::new(resource.name.clone(), validation));
    let definitions = compile(file.root(&document));
    Ok(file.report.finish(definitions))
}

pub fn text_of(resource: &Resource) -> Result<String, Diagnostic> {
    if resource.bytes.len() > MAX_FILE_BYTES {
        return Err(TOO_LARGE.of(resource, format_args!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20)));
    }
    decode(&resource.bytes).map_err(|error| {
        let line = if let DecodeError::Malformed { line, .. } = error { line } else { 1 };
        BAD_ENCODING.at(&resource.name, Span { line, column: 1, ..Span::default() }, error)
    })
}

/// The tree builder recurses into elements and compares attributes in pairs, so a flat scan goes first.
fn check_limits(resource: &Resource, text: &str, lines: &Lines) -> Result<(), Diagnostic> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut namespaces_by_level = Vec::new();
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Start(tag)) => {
                let span = || lines.span(start..reader.buffer_position() as usize);
                let namespaces = namespaces_within(&tag, &namespaces_by_level);
                namespaces_by_level.push(namespaces.map_err(|excess| TOO_LARGE.at(&resource.name, span(), excess))?);
            }
            Ok(Event::End(_)) => {
                namespaces_by_level.pop();
            }
            Ok(Event::Eof) => return Ok(()),
            Ok(_) => {}
            Err(error) => {
                let at = text.floor_char_boundary(reader.error_position() as usize);
                let detail = std::error::Error::source(&error).unwrap_or(&error);
                return Err(BAD_XML.at(&resource.name, lines.span(at..text.ceil_char_boundary(at + 1)), detail));
            }
        }
    }
}

/// How many namespace declarations are in force inside `tag`, or else the limit that it breaks.
fn namespaces_within(tag: &BytesStart, namespaces_by_level: &[usize]) -> Result<usize, String> {
    if namespaces_by_level.len() >= MAX_NESTING {
        return Err(format!("elements are nested more than {MAX_NESTING} deep"));
    }
    let inherited = namespaces_by_level.last().copied().unwrap_or(0);
    let mut namespaces = inherited;
    for (count, attribute) in tag.attributes().with_checks(false).flatten().enumerate() {
        if inherited + count >= MAX_ATTRIBUTES {
            return Err(format!("an element has more than {MAX_ATTRIBUTES} attributes and namespaces"));
        }
        if attribute.key.as_namespace_binding().is_some() {
            if attribute.value.len() > MAX_NAMESPACE_BYTES {
                return Err(format!("a namespace is longer than {MAX_NAMESPACE_BYTES} bytes"));
            }
            namespaces += 1;
        }
    }
    Ok(namespaces)
}

fn explain(resource: &Resource, error: &Error, lines: &Lines) -> Diagnostic {
    match error {
        Error::NodesLimitReached => TOO_LARGE.of(resource, format_args!("the file has over {MAX_XML_NODES} XML nodes")),
        Error::DtdDetected => BAD_XML.advising("remove the DOCTYPE").of(resource, "a process file cannot have a DTD"),
        Error::NoRootNode | Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
            BAD_XML.advising("see that the file is complete").at(&resource.name, lines.at(u32::MAX, 1), error)
        }
        _ => BAD_XML.at(&resource.name, lines.at(error.pos().row, error.pos().col), error),
    }
}
