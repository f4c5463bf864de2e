//! Agendum's own API.

use crate::web::Protocol;

pub(crate) fn protocols() -> Vec<Protocol> {
    Vec::new()
}
