//! Group commit. Whoever finds the writer idle commits all that is ready, and nobody waits for a batch to fill.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::{self, Thread};

use agendum_store::{Error, Receipt, Result, Write};
use parking_lot::Mutex;

use super::Enlisted;
use crate::Store;

/// Each write comes back with what became of it.
type Written = Vec<(Write, Result<Receipt>)>;

pub(super) struct Writer {
    store: Arc<dyn Store>,
    /// Whether its writes [wait](Write::waits) for other transactions, and all that are in line with them.
    waits: bool,
    line: Mutex<Line>,
}

#[derive(Default)]
struct Line {
    is_writing: bool,
    writes: Vec<Write>,
    /// Whose writes those are, in order, and how many each has.
    owners: Vec<(Arc<Owner>, usize)>,
}

struct Owner {
    thread: Thread,
    news: Mutex<Option<News>>,
}

enum News {
    /// Your writes are the first in line: commit all that are there.
    YourTurn,
    Done(Written),
}

impl Writer {
    pub fn new(store: Arc<dyn Store>) -> Self {
        Self { store, waits: false, line: Mutex::default() }
    }

    /// For the writes that another transaction is in the way of, so that they do not hold up the rest.
    pub fn patient(store: Arc<dyn Store>) -> Self {
        Self { waits: true, ..Self::new(store) }
    }

    /// Returns once the writes are on disk or have failed.
    pub fn commit(&self, mut writes: Vec<Write>) -> Written {
        if writes.is_empty() {
            return Vec::new();
        }
        if Enlisted::is_set() {
            let results = self.store.commit(&writes);
            return writes.into_iter().zip(results).collect();
        }
        writes.iter_mut().for_each(|write| write.waits = self.waits);
        let me = Arc::new(Owner { thread: thread::current(), news: Mutex::default() });
        let mut line = self.line.lock();
        line.owners.push((me.clone(), writes.len()));
        line.writes.extend(writes);
        let must_wait = std::mem::replace(&mut line.is_writing, true);
        drop(line);
        match must_wait.then(|| me.wait()) {
            Some(News::Done(written)) => written,
            Some(News::YourTurn) | None => self.lead(),
        }
    }

    pub fn commit_one(&self, write: Write) -> (Write, Result<Receipt>) {
        self.commit(vec![write]).swap_remove(0)
    }

    fn lead(&self) -> Written {
        let Line { writes, owners, .. } =
            std::mem::replace(&mut *self.line.lock(), Line { is_writing: true, ..Line::default() });
        let results = catch_unwind(AssertUnwindSafe(|| self.store.commit(&writes))).unwrap_or_default();
        self.hand_over();
        let unanswered = std::iter::repeat_with(|| Err(Error::UnknownOutcome("the store gave no answer".into())));
        let mut written = writes.into_iter().zip(results.into_iter().chain(unanswered));
        let mut shares = owners.into_iter().map(|(owner, count)| (owner, written.by_ref().take(count).collect()));
        let own = shares.next().map(|(_, share)| share).unwrap_or_default();
        shares.for_each(|(owner, share)| owner.tell(News::Done(share)));
        own
    }

    /// Comes before waking the others, so that the disk is idle as briefly as can be.
    fn hand_over(&self) {
        let mut line = self.line.lock();
        let next = line.owners.first().map(|(owner, _)| owner.clone());
        line.is_writing = next.is_some();
        drop(line);
        next.into_iter().for_each(|owner| owner.tell(News::YourTurn));
    }
}

impl Owner {
    fn tell(&self, news: News) {
        *self.news.lock() = Some(news);
        self.thread.unpark();
    }

    fn wait(&self) -> News {
        loop {
            if let Some(news) = self.news.lock().take() {
                return news;
            }
            thread::park();
        }
    }
}
