//! Keeping the values in a template from being read as part of its syntax.

use std::fmt::Write;

use crate::{Error, Text};

/// The language that a template is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    /// A value fills one place in the host, path, query or fragment. One that begins the template is the base URL.
    Url,
    /// A value is text, between tags or in a quoted attribute.
    Html,
}

/// A piece of an evaluated template.
pub(crate) enum Piece {
    Written(Text),
    Computed(Text),
}

impl Markup {
    pub(crate) fn join(self, pieces: &[Piece]) -> Result<String, Error> {
        let mut out = String::new();
        for (at, piece) in pieces.iter().enumerate() {
            match (self, piece) {
                (Self::Html, Piece::Computed(value)) => push_html(&mut out, value),
                (Self::Url, Piece::Computed(value)) if at > 0 => push_url(&mut out, value, &pieces[at + 1..])?,
                (_, Piece::Written(text) | Piece::Computed(text)) => out += text,
            }
        }
        Ok(out)
    }
}

fn push_html(out: &mut String, value: &str) {
    for character in value.chars() {
        match character {
            '&' | '<' | '>' | '"' | '\'' => _ = write!(out, "&#{};", u32::from(character)),
            _ => out.push(character),
        }
    }
}

fn push_url(url: &mut String, value: &str, rest: &[Piece]) -> Result<(), Error> {
    let next = match rest.first() {
        Some(Piece::Written(text)) => text.as_str(),
        _ => "",
    };
    let after_scheme = url.split_once("://").map_or(url.as_str(), |(_, after)| after);
    let is_host = after_scheme.is_empty() && url.ends_with("://");
    if !after_scheme.contains(['/', '?', '#']) {
        // Text added to the end of a host's name or port makes it another host.
        let ends_name = next.is_empty() || next.starts_with(['/', '?', '#', ':']);
        if !value.is_empty() && ends_name && !is_host && !url.ends_with([':', '.']) {
            return Err(Error::failed("a value would be added to the URL's host: write `/` or `?` before it"));
        }
    } else if !url.contains(['?', '#']) {
        // Encoding does not help here: a URL's reader takes `%2E%2E` for `..` too.
        let (before, after) = (url.rsplit('/').next(), next.split(['/', '?', '#']).next());
        let segment = [before.unwrap_or_default(), value, after.unwrap_or_default()].concat();
        if !value.is_empty() && matches!(segment.as_str(), "." | "..") {
            return Err(Error::failed(format_args!("the value `{value}` would lead to another path of the URL")));
        }
    }
    for byte in value.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) || (is_host && byte == b':') {
            url.push(byte.into());
        } else {
            _ = write!(url, "%{byte:02X}");
        }
    }
    Ok(())
}
