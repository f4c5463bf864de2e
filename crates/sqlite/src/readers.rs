//! The connections that read a file. They never wait for the writer.

use std::num::NonZero;
use std::path::PathBuf;

use agendum_store::Result;
use agendum_store::sql::Session;
use parking_lot::{Condvar, Mutex};
use rusqlite::OpenFlags;

use crate::link::Link;

/// Enough that a few long searches do not hold up short ones.
const READERS_PER_CORE: usize = 4;

#[derive(Debug)]
pub(crate) struct Readers {
    path: PathBuf,
    /// The free places. The last is taken first, so a place gets a connection only when all earlier ones are busy.
    free: Mutex<Vec<Option<Link>>>,
    returned: Condvar,
}

impl Readers {
    pub fn new(path: PathBuf) -> Self {
        let places = READERS_PER_CORE * std::thread::available_parallelism().map_or(1, NonZero::get);
        Self { path, free: Mutex::new((0..places).map(|_| None).collect()), returned: Condvar::new() }
    }

    pub fn read(&self, session: Session<'_>) -> Result<()> {
        let mut loan = self.borrow();
        let link = match &mut loan.link {
            Some(link) => &*link,
            vacant => vacant.insert(Link::open(&self.path, OpenFlags::empty())?),
        };
        link.transaction("BEGIN", || session(link))
    }

    fn borrow(&self) -> Loan<'_> {
        let mut free = self.free.lock();
        self.returned.wait_while(&mut free, |free| free.is_empty());
        Loan { link: free.pop().flatten(), readers: self }
    }
}

struct Loan<'a> {
    link: Option<Link>,
    readers: &'a Readers,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.readers.free.lock().push(self.link.take());
        self.readers.returned.notify_one();
    }
}
