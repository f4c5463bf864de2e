//! Work that is cheaper in batches. Whoever finds the way free does all that is ready, and nobody waits for a batch to
//! fill.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::{self, Thread};

use parking_lot::Mutex;

/// Each item comes back with its result, which is missing if the work panicked.
type Share<T, R> = Vec<(T, Option<R>)>;

/// A line of items from many threads, which take turns at working through it.
pub struct Relay<T, R> {
    line: Mutex<Line<T, R>>,
    /// How many of a batch's owners are woken at once. Each of them wakes another, so that they do not all stand
    /// between the next batch and a core.
    woken_at_once: usize,
}

struct Line<T, R> {
    is_busy: bool,
    items: Vec<T>,
    /// Whose items those are, in order, and how many each has.
    owners: Vec<(Arc<Owner<T, R>>, usize)>,
}

struct Owner<T, R> {
    thread: Thread,
    news: Mutex<Option<News<T, R>>>,
}

enum News<T, R> {
    /// Your items are the first in line: do all that are there.
    YourTurn,
    /// With whom to wake next.
    Done(Share<T, R>, Option<Thread>),
}

impl<T, R> Default for Relay<T, R> {
    fn default() -> Self {
        let line = Line { is_busy: false, items: Vec::new(), owners: Vec::new() };
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        Self { line: line.into(), woken_at_once: 2 * cores }
    }
}

impl<T, R> Relay<T, R> {
    /// Returns once the items are done, by this caller's `work` or by another's. That gives a result for each, in order.
    pub fn run(&self, items: Vec<T>, work: impl FnOnce(&[T]) -> Vec<R>) -> Share<T, R> {
        let me = Arc::new(Owner { thread: thread::current(), news: Mutex::default() });
        let mut line = self.line.lock();
        line.owners.push((me.clone(), items.len()));
        line.items.extend(items);
        let must_wait = std::mem::replace(&mut line.is_busy, true);
        drop(line);
        match must_wait.then(|| me.wait()) {
            Some(News::Done(share, next)) => {
                next.inspect(Thread::unpark);
                share
            }
            Some(News::YourTurn) | None => self.lead(work),
        }
    }

    fn lead(&self, work: impl FnOnce(&[T]) -> Vec<R>) -> Share<T, R> {
        let mut line = self.line.lock();
        let (items, owners) = (std::mem::take(&mut line.items), std::mem::take(&mut line.owners));
        drop(line);
        let results = catch_unwind(AssertUnwindSafe(|| work(&items))).unwrap_or_default();
        self.hand_over();

        let mut done = items.into_iter().zip(results.into_iter().map(Some).chain(std::iter::repeat_with(|| None)));
        let mut shares: Vec<Share<T, R>> =
            owners.iter().map(|(_, count)| done.by_ref().take(*count).collect()).collect();
        // Last first, since nobody may be woken before their news is there.
        for (index, share) in shares.drain(1..).enumerate().rev() {
            let next = owners.get(1 + index + self.woken_at_once).map(|(owner, _)| owner.thread.clone());
            *owners[1 + index].0.news.lock() = Some(News::Done(share, next));
        }
        owners.iter().skip(1).take(self.woken_at_once).for_each(|(owner, _)| owner.thread.unpark());
        shares.swap_remove(0)
    }

    /// Comes before waking the others, so that the way is idle as briefly as can be.
    fn hand_over(&self) {
        let mut line = self.line.lock();
        let next = line.owners.first().map(|(owner, _)| owner.clone());
        line.is_busy = next.is_some();
        drop(line);
        if let Some(next) = next {
            *next.news.lock() = Some(News::YourTurn);
            next.thread.unpark();
        }
    }
}

impl<T, R> Owner<T, R> {
    fn wait(&self) -> News<T, R> {
        loop {
            if let Some(news) = self.news.lock().take() {
                return news;
            }
            thread::park();
        }
    }
}
