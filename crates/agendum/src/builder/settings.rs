//! What can be set, and the defaults.

use std::time::Duration;

use agendum_core::Limits;
use agendum_expr::Text;
use agendum_model::HistoryLevel;
use jiff::tz::TimeZone;

use super::Builder;
use crate::Clock;

/// Who runs timers and asynchronous steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Jobs {
    /// The engine's own threads, as soon as a job is due.
    #[default]
    Background,
    /// Whoever calls [`run_due_jobs`](crate::Engine::run_due_jobs). The engine starts no threads.
    Manual,
}

#[derive(Clone)]
pub(crate) struct Settings {
    pub clock: Clock,
    pub zone: TimeZone,
    pub history: HistoryLevel,
    pub retention: Option<Duration>,
    pub limits: Limits,
    pub indexed_variables: Vec<Text>,
    pub jobs: Jobs,
    pub job_threads: usize,
    pub job_lease: Duration,
    pub request_key_life: Duration,
    pub patience: Duration,
    pub cache_bytes: usize,
    #[cfg(feature = "javascript")]
    pub javascript: agendum_javascript::Limits,
    #[cfg(feature = "outbound")]
    pub outbound: agendum_outbound::Settings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            clock: Clock::system(),
            zone: TimeZone::UTC,
            history: HistoryLevel::default(),
            retention: None,
            limits: Limits::default(),
            indexed_variables: Vec::new(),
            jobs: Jobs::default(),
            job_threads: 64,
            job_lease: Duration::from_secs(30),
            request_key_life: Duration::from_hours(7 * 24),
            patience: Duration::from_mins(5),
            cache_bytes: 64 << 20,
            #[cfg(feature = "javascript")]
            javascript: Default::default(),
            #[cfg(feature = "outbound")]
            outbound: Default::default(),
        }
    }
}

/// Settings.
impl Builder {
    /// The source of time. By default the system's.
    pub fn clock(mut self, clock: Clock) -> Self {
        self.settings.clock = clock;
        self
    }

    /// The zone of days, cron patterns and dates without an offset. By default UTC.
    pub fn zone(mut self, zone: TimeZone) -> Self {
        self.settings.zone = zone;
        self
    }

    /// How much history is kept of processes that name no level. By default [`HistoryLevel::Audit`].
    pub fn history(mut self, level: HistoryLevel) -> Self {
        self.settings.history = level;
        self
    }

    /// Erases instances this long after their end, or as their process says. By default they are kept.
    pub fn retention(mut self, period: Duration) -> Self {
        self.settings.retention = Some(period);
        self
    }

    /// What one command may use.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.settings.limits = limits;
        self
    }

    /// Keeps an index of the variables with this name, which makes searching by them fast and writing them slower.
    pub fn index_variable(mut self, name: impl Into<Text>) -> Self {
        self.settings.indexed_variables.push(name.into());
        self
    }

    /// Who runs jobs. By default the engine does, in the background.
    pub fn jobs(mut self, jobs: Jobs) -> Self {
        self.settings.jobs = jobs;
        self
    }

    /// How many jobs run at once at most. By default 64; jobs that run together share their commits.
    pub fn job_threads(mut self, count: usize) -> Self {
        self.settings.job_threads = count.max(1);
        self
    }

    /// How long the jobs of an engine that died wait before another takes them. By default 30 seconds.
    pub fn job_lease(mut self, period: Duration) -> Self {
        self.settings.job_lease = period.max(Duration::from_millis(30));
        self
    }

    /// How long a request key is remembered. By default 7 days.
    pub fn request_key_life(mut self, period: Duration) -> Self {
        self.settings.request_key_life = period;
        self
    }

    /// How long a call waits behind one command on the same instance before it is refused. By default 5 minutes.
    pub fn patience(mut self, period: Duration) -> Self {
        self.settings.patience = period;
        self
    }

    /// About how much memory the states of recently used instances may take. By default 64 MiB.
    pub fn cache_bytes(mut self, bytes: usize) -> Self {
        self.settings.cache_bytes = bytes;
        self
    }

    /// What one run of a JavaScript script may use.
    #[cfg(feature = "javascript")]
    pub fn javascript(mut self, limits: agendum_javascript::Limits) -> Self {
        self.settings.javascript = limits;
        self
    }

    /// Where HTTP and mail tasks may connect. By default nowhere.
    #[cfg(feature = "outbound")]
    pub fn outbound(mut self, settings: agendum_outbound::Settings) -> Self {
        self.settings.outbound = settings;
        self
    }
}
