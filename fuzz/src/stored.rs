//! The CBOR of journal entries, snapshots and values, as if its checksum had matched.

use agendum_core::{Entry, FamilyId, State};
use agendum_expr::Value;

/// Entries, one after another.
pub fn journal(bytes: &[u8]) {
    let (mut decoder, mut state) = (minicbor::Decoder::new(bytes), State::new(FamilyId(1)));
    while let Ok(entry) = decoder.decode::<Entry>() {
        if state.fold(&entry).is_err() {
            return;
        }
    }
    _ = minicbor::to_vec(&state);
}

/// A snapshot, and the entries after it.
pub fn state(bytes: &[u8]) {
    let mut decoder = minicbor::Decoder::new(bytes);
    let Ok(mut state) = decoder.decode::<State>() else { return };
    while decoder.decode::<Entry>().is_ok_and(|entry| state.fold(&entry).is_ok()) {}
}

/// What can be stored can be read back and shown.
pub fn value(value: &Value) {
    if let Ok(bytes) = minicbor::to_vec(value) {
        let read: Value = minicbor::decode(&bytes).expect("a stored value can be read");
        _ = (read.to_string(), read.to_json());
    }
}
