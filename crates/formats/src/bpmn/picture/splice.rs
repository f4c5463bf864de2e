//! Changing parts of a file without decoding and encoding the rest.

use std::ops::Range;

use crate::xml::Element;

/// Replaces a range of the decoded text. Each end lies before a `<` or a `/>`, or after a `>`.
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

/// Adds children at the end of an element.
pub fn append_to(element: Element, children: String) -> Edit {
    let (markup, range) = (element.markup(), element.place().1);
    if markup.ends_with("/>") {
        let name = markup[1..].split(|letter: char| letter.is_whitespace() || letter == '/').next().unwrap_or_default();
        return Edit { range: range.end - 2..range.end, text: format!(">\n{children}</{name}>") };
    }
    let closing_tag = range.start + markup.rfind('<').unwrap_or_default();
    Edit { range: closing_tag..closing_tag, text: children }
}

/// Applies edits of `text` to the `bytes` that it was decoded from.
pub fn splice(bytes: &[u8], text: &str, mut edits: Vec<Edit>) -> Vec<u8> {
    let encode: fn(&str) -> Vec<u8> = match bytes {
        [0xff, 0xfe, ..] | [b'<', 0, ..] => |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] | [0, b'<', ..] => |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => |text| text.into(),
    };
    // No other character has these among its code units, so the nth of the text is the nth of the bytes.
    let landmarks = ["<", "/", ">"].map(encode);
    let unit = landmarks[0].len();
    let in_text: Vec<_> = text.match_indices(['<', '/', '>']).map(|(at, _)| at).collect();
    let is_landmark = |&at: &usize| landmarks.iter().any(|landmark| bytes[at..].starts_with(landmark));
    let in_bytes: Vec<_> = (0..bytes.len()).step_by(unit).filter(is_landmark).collect();
    let offset = |at: usize| match in_text.binary_search(&at) {
        Ok(nth) => in_bytes[nth],
        Err(next) => in_bytes[next - 1] + unit,
    };

    edits.sort_by_key(|edit| edit.range.start);
    let (mut spliced, mut done) = (Vec::with_capacity(bytes.len()), 0);
    for edit in edits {
        spliced.extend(&bytes[done..offset(edit.range.start)]);
        spliced.extend(encode(&edit.text));
        done = offset(edit.range.end);
    }
    spliced.extend(&bytes[done..]);
    spliced
}
