//! Flowable's and Activiti's REST APIs.

mod external;
mod process;
mod wire;

use crate::web::Protocol;

pub(crate) fn protocols() -> Vec<Protocol> {
    vec![process::protocol(), external::protocol()]
}
