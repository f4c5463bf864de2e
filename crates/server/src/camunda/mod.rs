//! Camunda 7's REST API.

use crate::web::Protocol;

pub(crate) fn protocols() -> Vec<Protocol> {
    Vec::new()
}
