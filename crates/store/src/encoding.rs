//! Stored bytes: one byte for the version of the format, then CBOR, then a CRC-32 of both.
//!
//! Without the checksum, a flipped bit could give another amount or a token that is its own parent.

use agendum_core::FamilyId;
use minicbor::{Decode, Encode};

use crate::{Error, Result};

const FORMAT: u8 = 1;

/// Enough for the entries of most commands.
const USUAL_BYTES: usize = 512;

pub(crate) fn encode(value: &impl Encode<()>) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    bytes.push(FORMAT);
    minicbor::encode(value, &mut bytes).map_err(|error| Error::Database(format!("cannot encode a value: {error}")))?;
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    Ok(bytes)
}

pub(crate) fn decode<T: for<'b> Decode<'b, ()>>(bytes: &[u8]) -> Result<T> {
    match bytes {
        [FORMAT, body @ .., a, b, c, d] if crc32fast::hash(&bytes[..=body.len()]).to_be_bytes() == [*a, *b, *c, *d] => {
            minicbor::decode(body).map_err(|error| Error::Damaged(error.to_string()))
        }
        [FORMAT, ..] | [] => Err(Error::Damaged("a checksum does not match".into())),
        [format, ..] => Err(Error::Damaged(format!("format {format} is not one that this release knows"))),
    }
}

/// Like [`decode`], for what belongs to a family.
pub(crate) fn decode_in<T: for<'b> Decode<'b, ()>>(family: FamilyId, bytes: &[u8]) -> Result<T> {
    decode(bytes).map_err(|error| error.in_family(family))
}
