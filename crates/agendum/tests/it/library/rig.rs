//! What these tests have in common.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::task::{Context, Waker};
use std::time::{Duration, Instant};

pub use agendum::jiff::SignedDuration;
use agendum::store::sql::{Database, Session, SqlStore};
pub use agendum::*;
use agendum_sqlite::SqliteStore;
pub use parking_lot::Mutex;

pub use crate::elements::sketch::*;

/// How long a test waits for another thread before it fails.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn clock() -> Clock {
    Clock::fake("2026-03-02T09:00:00Z".parse().unwrap())
}

/// An engine that runs jobs only when told to.
pub fn manual(clock: &Clock) -> Builder {
    Engine::builder().clock(clock.clone()).jobs(Jobs::Manual)
}

/// A file with one process.
pub fn process(key: &str, nodes: &str, paths: &str) -> Files {
    Files::new().bytes(format!("{key}.bpmn"), file(&[(key, &graph(nodes, paths))]))
}

/// An engine in memory that has the process `p`.
pub fn with_process(builder: Builder, nodes: &str, paths: &str) -> Engine {
    let engine = builder.in_memory().unwrap();
    engine.deploy(process("p", nodes, paths)).unwrap();
    engine
}

/// An asynchronous service task whose class is its id.
pub fn job(id: &str) -> String {
    format!(r#"<serviceTask id="{id}" v:class="{id}" v:async="true"/>"#)
}

pub fn start_on(trigger: &str) -> String {
    format!(r#"<startEvent id="start">{trigger}</startEvent>"#)
}

pub const FORK: &str = r#"<parallelGateway id="fork"/>"#;

pub trait Shorthand {
    /// Starts the process `p`.
    fn begin(&self) -> Id;
    /// The nodes of all open tasks, oldest first.
    fn open_nodes(&self) -> Vec<String>;
    fn task_at(&self, node: &str) -> Id;
    fn running(&self) -> usize;
    fn incidents(&self) -> Vec<Job>;
}

impl Shorthand for Engine {
    fn begin(&self) -> Id {
        self.start("p").unwrap().instance
    }

    fn open_nodes(&self) -> Vec<String> {
        self.tasks(TaskQuery::new()).unwrap().iter().map(|task| task.node.to_string()).collect()
    }

    fn task_at(&self, node: &str) -> Id {
        self.tasks(TaskQuery::new().node(node)).unwrap()[0].id
    }

    fn running(&self) -> usize {
        self.instances(InstanceQuery::new()).unwrap().len()
    }

    fn incidents(&self) -> Vec<Job> {
        self.jobs(JobQuery::new().incidents()).unwrap().items
    }
}

#[track_caller]
pub fn code<T: std::fmt::Debug>(result: Result<T>) -> &'static str {
    result.unwrap_err().code()
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "it never came to pass");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub fn has_resolved(news: &mut (impl Future + Unpin)) -> bool {
    std::pin::Pin::new(news).poll(&mut Context::from_waker(Waker::noop())).is_ready()
}

/// Runs `work` for each of `0..count` on threads that all start at once.
pub fn at_once<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (barrier, work) = (&std::sync::Barrier::new(count), &work);
    std::thread::scope(|scope| {
        let run = |index| {
            scope.spawn(move || {
                barrier.wait();
                work(index)
            })
        };
        let threads: Vec<_> = (0..count).map(run).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[derive(Clone, Default)]
pub struct Counter(Arc<AtomicUsize>);

impl Counter {
    /// Returns the count before.
    pub fn add(&self) -> usize {
        self.0.fetch_add(1, SeqCst)
    }

    pub fn get(&self) -> usize {
        self.0.load(SeqCst)
    }

    /// A handler that counts its calls.
    pub fn handler(&self) -> impl Fn(&mut Call) -> Result<(), Failure> + use<> {
        let counter = self.clone();
        move |_| Ok(_ = counter.add())
    }
}

/// Holds up those who come to it until it is opened.
#[derive(Clone, Default)]
pub struct Gate {
    pub arrivals: Counter,
    openings: Counter,
}

impl Gate {
    pub fn pass(&self) {
        self.arrivals.add();
        eventually(|| self.openings.get() > 0);
    }

    pub fn await_arrival(&self) {
        eventually(|| self.arrivals.get() > 0);
    }

    pub fn open(&self) {
        self.openings.add();
    }

    pub fn handler(&self) -> impl Fn(&mut Call) -> Result<(), Failure> + use<> {
        let gate = self.clone();
        move |_| {
            gate.pass();
            Ok(())
        }
    }
}

/// Collects what handlers and listeners have to tell.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Vec<String>>>);

impl Log {
    pub fn note(&self, line: impl ToString) {
        self.0.lock().push(line.to_string());
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock())
    }

    /// A handler that notes what `describe` says of each call.
    pub fn handler<F>(&self, describe: F) -> impl Fn(&mut Call) -> Result<(), Failure> + use<F>
    where
        F: Fn(&mut Call) -> String,
    {
        let log = self.clone();
        move |call| {
            log.note(describe(call));
            Ok(())
        }
    }
}

/// What becomes of one write transaction.
#[derive(Clone)]
pub enum Fate {
    Commits,
    Fails,
    CommitsUnconfirmed,
    VanishesUnconfirmed,
    WaitsAt(Gate),
}

/// A real database whose write transactions are counted, and meet the fates that a test lines up.
pub struct Probe {
    inner: SqliteStore,
    pub writes: Counter,
    /// The last one stays.
    fates: Mutex<Vec<Fate>>,
}

pub fn probed() -> Arc<SqlStore<Probe>> {
    let fates = Mutex::new(vec![Fate::Commits]);
    Arc::new(SqlStore::new(Probe { inner: agendum_sqlite::memory().unwrap(), writes: Counter::default(), fates }))
}

impl Probe {
    pub fn line_up(&self, fates: &[Fate]) {
        *self.fates.lock() = fates.to_vec();
    }

    pub fn writes_during(&self, work: impl FnOnce()) -> usize {
        let before = self.writes.get();
        work();
        self.writes.get() - before
    }
}

impl Database for Probe {
    fn read(&self, session: Session<'_>) -> store::Result<()> {
        self.inner.database().read(session)
    }

    fn write(&self, session: Session<'_>) -> store::Result<()> {
        self.writes.add();
        let mut fates = self.fates.lock();
        let fate = if fates.len() > 1 { fates.remove(0) } else { fates[0].clone() };
        drop(fates);
        let unconfirmed = Err(StorageError::UnknownOutcome("the line went dead".into()));
        match fate {
            Fate::Commits => self.inner.database().write(session),
            Fate::Fails => Err(StorageError::Full),
            Fate::CommitsUnconfirmed => self.inner.database().write(session).and(unconfirmed),
            Fate::VanishesUnconfirmed => unconfirmed,
            Fate::WaitsAt(gate) => {
                gate.pass();
                self.inner.database().write(session)
            }
        }
    }
}
