//! How commands run: in turn on their family, on the caller's thread, and committed in groups.

mod alarm;
mod awaiting;
mod cache;
mod commit;
mod contention;
mod enlisted;
mod execute;
mod family;
mod fingerprint;
mod hand;
mod inside;
mod jobs;
mod offers;
mod outbox;
mod pool;
mod queues;
mod requests;
mod retention;
mod run;
mod runner;
mod stage;
mod within;
mod writer;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use agendum_core::FamilyId;
use jiff::Timestamp;
use parking_lot::Mutex;

pub(crate) use alarm::Alarm;
pub(crate) use awaiting::Awaiting;
pub(crate) use cache::Cache;
pub(crate) use enlisted::Enlisted;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use inside::Inside;
pub use offers::WorkOffered;
pub(crate) use queues::Turn;
pub(crate) use requests::Keyed;
pub(crate) use stage::{Order, Setback, Stage, Target};
pub(crate) use within::Within;

use crate::builder::Settings;
use crate::catalogue::Catalogue;
use crate::host::Extensions;
use crate::{Builder, Interceptor, Operation, Refusal, Result, Store};

/// How many calls made with [`Engine::spawn`](crate::Engine::spawn) run at once.
const MAX_CALLER_THREADS: usize = 256;

/// Blocks of family ids start at one id and double up to this, so that a short-lived engine leaves few gaps.
const MAX_ID_BLOCK: u32 = 4096;

/// All that the handles of one engine share.
pub(crate) struct Runtime {
    pub store: Arc<dyn Store>,
    pub settings: Settings,
    pub extensions: Extensions,
    pub catalogue: Catalogue,
    pub organisation: Mutex<Arc<crate::directory::Loaded>>,
    pub queues: queues::Queues,
    /// Taken before a turn in `queues`, and kept while a slow handler has given that up, so that the jobs of one
    /// family do not overlap.
    job_queues: queues::Queues,
    pub runner: runner::Runner,
    pub offers: Arc<offers::Offers>,
    /// The workers' jobs that fetches are about to lease, by topic.
    pub claims: crate::api::Claims,
    /// Rung by every commit.
    pub bell: event_listener::Event,
    pub batch_shift: Mutex<crate::repair::Shift>,
    pub imports: Mutex<crate::adoption::Imports>,
    pub callers: Arc<pool::Pool>,
    #[cfg(feature = "outbound")]
    pub outbound: Arc<agendum_outbound::Outbound>,
    writer: writer::Writer,
    patient_writer: writer::Writer,
    outbox: outbox::Outbox,
    ids: Mutex<IdBlock>,
    next_erasure: Mutex<Timestamp>,
    waiters: awaiting::Waiters,
}

#[derive(Default)]
struct IdBlock {
    unused: Range<i64>,
    size: u32,
}

impl Runtime {
    pub fn new(Builder { settings, mut extensions }: Builder, store: Arc<dyn Store>) -> Result<Arc<Self>> {
        extensions.validate()?;
        extensions.applications = Arc::default();
        extensions.applications.recall(&store)?;
        settings.indexed_variables.iter().try_for_each(|name| store.index_variable(name))?;
        #[cfg(feature = "outbound")]
        let (outbound, extensions) = crate::host::way_out(&settings.outbound, extensions)?;
        Ok(Arc::new(Self {
            catalogue: Catalogue::default(),
            organisation: Mutex::default(),
            queues: queues::Queues::new(settings.cache_bytes, settings.patience),
            job_queues: queues::Queues::new(0, Duration::MAX),
            runner: runner::Runner::new(&settings),
            offers: offers::Offers::new(&settings.clock),
            claims: Default::default(),
            bell: event_listener::Event::new(),
            batch_shift: Mutex::default(),
            imports: Mutex::default(),
            callers: pool::Pool::new("agendum-call", MAX_CALLER_THREADS),
            #[cfg(feature = "outbound")]
            outbound,
            writer: writer::Writer::new(store.clone()),
            patient_writer: writer::Writer::patient(store.clone()),
            outbox: outbox::Outbox::default(),
            ids: Mutex::default(),
            next_erasure: Mutex::new(Timestamp::MIN),
            waiters: Default::default(),
            store,
            settings,
            extensions,
        }))
    }

    /// Wakes all who wait for what other processes commit. Each of them also looks for itself now and then.
    pub fn watch_store(self: &Arc<Self>) {
        let runtime = Arc::downgrade(self);
        self.store.watch(Box::new(move || runtime.upgrade().inspect(|runtime| runtime.wake_all()).is_some()));
    }

    fn wake_all(&self) {
        self.runner.alarm.ring();
        self.offers.look_again();
        self.bell.notify(usize::MAX);
    }

    pub fn shut_down(&self) {
        self.stop_runner();
        self.offers.close();
        self.callers.close();
    }

    pub fn now(&self) -> Timestamp {
        self.settings.clock.now()
    }

    /// Runs a change inside a tracing span and the host's interceptors.
    pub fn intercept<T>(&self, operation: &Operation, mut change: impl FnMut() -> Result<T>) -> Result<T> {
        let Operation { name, target, subject, actor, .. } = *operation;
        Inside::forbid(name)?;
        let _span = tracing::debug_span!("command", name, id = target.map(display), subject, actor).entered();
        let mut reply = None;
        let mut innermost = || change().map(|value| reply = Some(value));
        through(&self.extensions.interceptors, operation, &mut innermost)
            .inspect_err(|error| tracing::debug!(code = error.code(), %error, "failed"))?;
        reply.ok_or_else(|| Refusal::Denied(format!("an interceptor kept `{name}` from succeeding")).into())
    }

    /// Gives out no more ids up to `last`.
    pub fn skip_families(&self, last: u32) -> Result<()> {
        let mut block = self.ids.lock();
        *block = IdBlock::default();
        let FamilyId(next) = self.store.reserve_families(0)?;
        if let Ok(count) = u32::try_from(i64::from(last) + 1 - next) {
            self.store.reserve_families(count)?;
        }
        Ok(())
    }

    fn new_family(&self) -> Result<FamilyId> {
        let mut block = self.ids.lock();
        if let Some(id) = block.unused.next() {
            return Ok(FamilyId(id));
        }
        let size = (block.size * 2).clamp(1, MAX_ID_BLOCK);
        let first = Enlisted::apart(|| self.store.reserve_families(size))?;
        *block = IdBlock { unused: first.0 + 1..first.0 + i64::from(size), size };
        Ok(first)
    }
}

fn through(
    chain: &[Arc<dyn Interceptor>],
    operation: &Operation,
    change: &mut dyn FnMut() -> Result<()>,
) -> Result<()> {
    match chain {
        [] => change(),
        [outer, inner @ ..] => outer.around(operation, &mut || through(inner, operation, change)),
    }
}
