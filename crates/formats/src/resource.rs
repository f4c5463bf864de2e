//! The files of a deployment.

use std::sync::Arc;

use agendum_expr::Text;

/// A named file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resource {
    pub name: Text,
    pub bytes: Arc<[u8]>,
}

impl Resource {
    /// A file called `name` that holds `bytes`.
    pub fn new(name: impl Into<Text>, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

pub(crate) fn has_suffix(name: &str, suffixes: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    suffixes.iter().any(|suffix| name.ends_with(suffix))
}
