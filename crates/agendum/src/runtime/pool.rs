//! Threads that start when there is work for them and end when there is none.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};

/// Scripts and expressions recurse, as deep as on a program's main thread.
const STACK_BYTES: usize = 8 << 20;
const IDLE_LIFE: Duration = Duration::from_secs(30);

type Work = Box<dyn FnOnce() + Send>;

/// Runs work in the order given, on a new thread whenever all are busy, up to a limit.
pub(crate) struct Pool {
    name: &'static str,
    limit: usize,
    crew: Mutex<Crew>,
    work_came: Condvar,
}

#[derive(Default)]
struct Crew {
    backlog: VecDeque<Work>,
    threads: Vec<JoinHandle<()>>,
    idle: usize,
    is_closed: bool,
}

impl Pool {
    pub fn new(name: &'static str, limit: usize) -> Arc<Self> {
        Arc::new(Self { name, limit: limit.max(1), crew: Mutex::default(), work_came: Condvar::new() })
    }

    /// Fails only if the pool has no thread and cannot start one.
    pub fn run(self: &Arc<Self>, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
        let mut crew = self.crew.lock();
        if crew.is_closed {
            return Ok(());
        }
        if crew.backlog.len() >= crew.idle && crew.threads.len() < self.limit {
            let pool = self.clone();
            match spawn(self.name, move || pool.serve()) {
                Ok(thread) => crew.threads.push(thread),
                Err(error) if crew.threads.is_empty() => return Err(error),
                Err(_) => {}
            }
        }
        crew.backlog.push_back(Box::new(work));
        drop(crew);
        self.work_came.notify_one();
        Ok(())
    }

    /// Drops the work that has not begun, and waits for the rest.
    pub fn close(&self) {
        let Crew { threads, .. } =
            std::mem::replace(&mut *self.crew.lock(), Crew { is_closed: true, ..Crew::default() });
        self.work_came.notify_all();
        threads.into_iter().for_each(join);
    }

    fn serve(&self) {
        let mut crew = self.crew.lock();
        while !crew.is_closed {
            if let Some(work) = crew.backlog.pop_front() {
                MutexGuard::unlocked(&mut crew, work);
                continue;
            }
            crew.idle += 1;
            let timed_out = self.work_came.wait_for(&mut crew, IDLE_LIFE).timed_out();
            crew.idle = crew.idle.saturating_sub(1);
            if timed_out && crew.backlog.is_empty() {
                crew.threads.retain(|handle| handle.thread().id() != thread::current().id());
                return;
            }
        }
    }
}

pub(crate) fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(work)
}

/// Waits for a thread, unless this is that thread: the last handle of an engine may be dropped on one of its own.
pub(crate) fn join(handle: JoinHandle<()>) {
    if handle.thread().id() != thread::current().id() && handle.join().is_err() {
        tracing::error!("one of the engine's threads panicked");
    }
}
