//! The connections that read a file. They never wait for the writer.

use std::num::NonZero;
use std::path::PathBuf;

use agendum_store::Result;
use agendum_store::sql::{Pool, Session};
use rusqlite::OpenFlags;

use crate::link::Link;

/// Enough that a few long searches do not hold up short ones.
const READERS_PER_CORE: usize = 4;

#[derive(Debug)]
pub(crate) struct Readers {
    path: PathBuf,
    links: Pool<Link>,
}

impl Readers {
    pub fn new(path: PathBuf) -> Self {
        Self { path, links: Pool::new(READERS_PER_CORE * std::thread::available_parallelism().map_or(1, NonZero::get)) }
    }

    pub fn read(&self, session: Session<'_>) -> Result<()> {
        let mut loan = self.links.borrow();
        let link = match &mut *loan {
            Some(link) => &*link,
            vacant => vacant.insert(Link::open(&self.path, OpenFlags::empty())?),
        };
        link.transaction("BEGIN", || session(link))
    }
}
