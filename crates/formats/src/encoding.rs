//! From bytes to text.

use std::io::{BufRead, Read};

use quick_xml::Reader;
use quick_xml::encoding::DecodingReader;
use quick_xml::events::Event;

/// Why the bytes of a file are no text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// The XML declaration names an encoding that does not exist.
    #[error("the file declares the unknown encoding `{0}`")]
    UnknownEncoding(String),
    /// The bytes do not follow the encoding that the file declares, or UTF-8 if it declares none.
    #[error("the file is not valid {encoding}")]
    Malformed {
        encoding: &'static str,
        /// The line on which decoding stopped.
        line: u32,
    },
}

/// Decodes a file by its byte-order mark and its XML declaration, if it has them. Spans refer to this text.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    let mut decoder = DecodingReader::new(bytes);
    let mut declaration = Vec::new();
    if decoder.fill_buf().is_ok_and(|start| start.starts_with(b"<?xml")) {
        decoder.read_until(b'>', &mut declaration).map_err(|_| malformed(bytes, &decoder))?;
    }
    // A declaration that was read as UTF-16 has nothing to add.
    if decoder.encoding().is_ascii_compatible()
        && let Ok(Event::Decl(declaration)) = Reader::from_reader(declaration.as_slice()).read_event()
        && let Some(Ok(label)) = declaration.encoding()
    {
        decoder.set_encoding(declaration.encoder().ok_or_else(|| DecodeError::UnknownEncoding(label.to_string()))?);
    }
    let mut text = String::with_capacity(bytes.len());
    let outcome = declaration.as_slice().chain(&mut decoder).read_to_string(&mut text);
    outcome.map(|_| text).map_err(|_| malformed(bytes, &decoder))
}

fn malformed(bytes: &[u8], decoder: &DecodingReader<&[u8]>) -> DecodeError {
    let (before, ..) = decoder.encoding().decode(&bytes[..bytes.len() - decoder.get_ref().len()]);
    DecodeError::Malformed { encoding: decoder.encoding().name(), line: before.lines().count() as u32 }
}
