//! Flowable's and Activiti's REST APIs.

use crate::web::Protocol;

pub(crate) fn protocols() -> Vec<Protocol> {
    Vec::new()
}
