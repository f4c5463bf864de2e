//! Stored bytes: one byte for the version of the format, then CBOR.

use minicbor::{Decode, Encode};

use crate::{Error, Result};

const FORMAT: u8 = 1;

/// Enough for the entries of most commands.
const USUAL_BYTES: usize = 512;

pub(crate) fn encode(value: &impl Encode<()>) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    bytes.push(FORMAT);
    minicbor::encode(value, &mut bytes).map_err(|error| Error::Database(format!("cannot encode a value: {error}")))?;
    Ok(bytes)
}

pub(crate) fn decode<T: for<'b> Decode<'b, ()>>(bytes: &[u8]) -> Result<T> {
    match bytes {
        [FORMAT, body @ ..] => minicbor::decode(body).map_err(|error| Error::Damaged(error.to_string())),
        [format, ..] => Err(Error::Damaged(format!("format {format} is not one that this release knows"))),
        [] => Err(Error::Damaged("a value is empty".into())),
    }
}
