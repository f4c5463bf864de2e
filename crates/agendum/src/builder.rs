//! Settings and host code, from which engines are opened.

mod charts;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use agendum_core::{Limits, Notice};
use agendum_expr::{Text, Value};
use agendum_model::{Definition, HistoryLevel};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::host::{Binding, Extensions};
use crate::{Behaviour, Call, Clock, Engine, Failure, Interceptor, Refusal, Result, Site, Store};

/// Sets up an engine. It can be cloned, to open several alike.
#[derive(Clone, Default)]
#[must_use]
pub struct Builder {
    pub(crate) settings: Settings,
    pub(crate) extensions: Extensions,
}

/// Who runs timers and asynchronous steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Jobs {
    /// The engine's own threads, as soon as a job is due.
    #[default]
    Background,
    /// Whoever calls [`Engine::run_due_jobs`]. The engine starts no threads.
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

/// Opening.
impl Builder {
    /// Opens a database by its path or as `sqlite:PATH`, and creates it if need be. `sqlite::memory:` is in memory.
    /// With the feature `postgres`, it can also be a `postgres://` URL.
    pub fn open(self, database: &str) -> Result<Engine> {
        #[cfg(feature = "postgres")]
        if agendum_postgres::is_url(database) {
            return self.open_store(Arc::new(agendum_postgres::open(database)?));
        }
        // The text itself is never quoted, since it may hold a password.
        match (Self::file_of(database), database.split_once("://")) {
            (Some(file), _) if file.as_os_str().is_empty() => Err(unusable("its path is empty")),
            (Some(file), _) => self.open_file(file),
            (None, _) if database.ends_with(":memory:") => self.in_memory(),
            (None, Some((scheme, _))) => Err(unusable(format_args!("`{scheme}://` is not supported"))),
            (None, None) => Err(unusable("write PostgreSQL's settings as a URL, such as postgres://USER@HOST/NAME")),
        }
    }

    /// The SQLite file that [`open`](Self::open) would take this for, if any.
    pub fn file_of(database: &str) -> Option<&Path> {
        let is_elsewhere = ["://", "host=", "dbname=", "password="].iter().any(|mark| database.contains(mark));
        let path = database.strip_prefix("sqlite:").map(|rest| rest.strip_prefix("//").unwrap_or(rest));
        path.or((!is_elsewhere).then_some(database)).filter(|path| *path != ":memory:").map(Path::new)
    }

    /// Opens a SQLite file, and creates it if need be.
    pub fn open_file(self, path: impl AsRef<Path>) -> Result<Engine> {
        self.open_store(Arc::new(agendum_sqlite::open(path.as_ref())?))
    }

    /// Opens an empty database that lasts as long as the engine, or as its [store](Engine::store) is kept.
    pub fn in_memory(self) -> Result<Engine> {
        self.open_store(Arc::new(agendum_sqlite::memory()?))
    }

    /// Opens an engine on any store.
    pub fn open_store(self, store: Arc<dyn Store>) -> Result<Engine> {
        Engine::launch(self, store)
    }
}

fn unusable(reason: impl std::fmt::Display) -> crate::Error {
    let postgres = if cfg!(feature = "postgres") { "" } else { ", with the feature `postgres`," };
    let advice = format!("give a file's path, `sqlite:PATH` or{postgres} a `postgres://` URL");
    Refusal::Invalid(format!("cannot open the database: {reason}; {advice}")).into()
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

/// Host code.
///
/// A name to bind is one of these:
///
/// | Name | Stands for |
/// |---|---|
/// | `com.example.Notify` | a class |
/// | `${notify}` or `notify` | a delegate expression, as written or by the bean that it yields |
/// | `mail` | a type of task |
/// | `script:PROCESS/ELEMENT` | a script that the engine cannot run itself |
/// | `node:PROCESS/ELEMENT` | a node, whose own behaviour is replaced |
impl Builder {
    /// Binds a name to a closure, for service tasks and listeners alike.
    pub fn bind<F>(self, name: impl Into<Text>, handler: F) -> Self
    where
        F: Fn(&mut Call) -> Result<(), Failure> + Send + Sync + 'static,
    {
        self.bind_behaviour(name, crate::host::Plain(handler))
    }

    /// Binds a name to code that can also wait, resume and choose the flow.
    pub fn bind_behaviour(mut self, name: impl Into<Text>, behaviour: impl Behaviour) -> Self {
        self.extensions.bindings.insert(name.into(), Binding::Code(Arc::new(behaviour)));
        self
    }

    /// Binds a name to a script in `groovy`, `juel` or `javascript`. One that cannot be run fails the opening.
    pub fn bind_script(mut self, name: impl Into<Text>, language: &str, source: impl Into<Text>) -> Self {
        let name = name.into();
        let binding = Binding::script(&name, language, source.into());
        self.extensions.bindings.insert(name, binding);
        self
    }

    /// Makes the service tasks that use a name wait for a [worker](Engine::worker) on a topic.
    pub fn bind_worker(mut self, name: impl Into<Text>, topic: impl Into<Text>) -> Self {
        self.extensions.bindings.insert(name.into(), Binding::Worker(topic.into()));
        self
    }

    /// Handles every class, delegate expression, task type and script that nothing else does.
    pub fn fallback<F>(mut self, handler: F) -> Self
    where
        F: Fn(&mut Call) -> Result<(), Failure> + Send + Sync + 'static,
    {
        self.extensions.fallback = Some(Binding::Code(Arc::new(crate::host::Plain(handler))));
        self
    }

    /// Lets expressions and scripts call `name.method(arguments)`. Reading `name.size` calls `getSize`.
    pub fn bean<F>(mut self, name: impl Into<Text>, methods: F) -> Self
    where
        F: Fn(&mut Call, &str, &[Value]) -> Result<Value, Failure> + Send + Sync + 'static,
    {
        self.extensions.beans.insert(name.into(), Arc::new(methods));
        self
    }

    /// Gives `${name}` a value in every instance that has no variable of that name.
    pub fn constant(mut self, name: impl Into<Text>, value: impl Into<Value>) -> Self {
        self.extensions.constants.insert(name.into(), value.into());
        self
    }

    /// Tells `currentUserGroups()` the groups of a user.
    pub fn groups(mut self, of_user: impl Fn(&str) -> Result<Vec<Text>, Failure> + Send + Sync + 'static) -> Self {
        self.extensions.groups = Some(Arc::new(of_user));
        self
    }

    /// Listens to the `start` and `end` of every node, and the `take` of every flow.
    pub fn execution_listener<F>(self, listener: F) -> Self
    where
        F: Fn(&mut Call) -> Result<(), Failure> + Send + Sync + 'static,
    {
        let name = self.extensions.unused_name();
        self.bind(&name, listener).transform(move |process| crate::catalogue::listen_to_executions(process, &name))
    }

    /// Listens to all events of every user task.
    pub fn task_listener<F>(self, listener: F) -> Self
    where
        F: Fn(&mut Call) -> Result<(), Failure> + Send + Sync + 'static,
    {
        let name = self.extensions.unused_name();
        self.bind(&name, listener).transform(move |process| crate::catalogue::listen_to_tasks(process, &name))
    }

    /// Changes each definition whenever it is compiled. History refers to nodes and flows by their indexes, so a
    /// transform must leave those where they are.
    pub fn transform(mut self, transform: impl Fn(&mut Definition) + Send + Sync + 'static) -> Self {
        self.extensions.transforms.push(Arc::new(transform));
        self
    }

    /// Listens to engine events inside their command, which fails if the listener does.
    pub fn on_event<F>(mut self, listener: F) -> Self
    where
        F: Fn(&Notice, &mut Call) -> Result<(), Failure> + Send + Sync + 'static,
    {
        self.extensions.listeners.push(Arc::new(listener));
        self
    }

    /// Listens to engine events once their command is on disk. A crash can lose these; the [feed](Engine::feed)
    /// loses nothing.
    pub fn after_commit(mut self, listener: impl Fn(&Notice, &Site, &Engine) + Send + Sync + 'static) -> Self {
        self.extensions.late_listeners.push(Arc::new(listener));
        self
    }

    /// Adds a type of form field. The closure converts the submitted text, or says what is wrong with it.
    pub fn form_type<F>(mut self, name: impl Into<Text>, convert: F) -> Self
    where
        F: Fn(&str) -> Result<Value, String> + Send + Sync + 'static,
    {
        self.extensions.form_types.insert(name.into(), Arc::new(convert));
        self
    }

    /// Adds a calendar for `businessCalendarName`. From a timer's value and the time now, it says when that is due.
    pub fn calendar<F>(mut self, name: impl Into<Text>, due: F) -> Self
    where
        F: Fn(&Value, Timestamp) -> Result<Timestamp, String> + Send + Sync + 'static,
    {
        self.extensions.calendars.insert(name.into(), Arc::new(due));
        self
    }

    /// Finds approvers, groups and administrators here, and not in the built-in directory. Proxies and the working
    /// calendar are still kept in the database.
    pub fn directory(mut self, directory: impl crate::Directory) -> Self {
        self.extensions.directory = Some(Arc::new(directory));
        self
    }

    /// Tells light flows which of their actors are groups. The closure gives a group's members, and `None` for a user.
    /// By default the [directory](Self::directory) is asked.
    pub fn members<F>(mut self, members: F) -> Self
    where
        F: Fn(&str) -> Result<Option<Vec<Text>>, Failure> + Send + Sync + 'static,
    {
        self.extensions.members = Some(Arc::new(members));
        self
    }

    /// Adds a language, which a light flow names in `exprLanguage`. The closure evaluates a text in it.
    pub fn language<F>(mut self, name: &str, evaluate: F) -> Self
    where
        F: Fn(&str, &mut Call) -> Result<Value, Failure> + Send + Sync + 'static,
    {
        self.extensions.languages.insert(name.to_lowercase().into(), Arc::new(evaluate));
        self
    }

    /// Reads the decisions of all light flows that name no language in this [one](Self::language).
    pub fn decision_language(mut self, name: impl Into<Text>) -> Self {
        self.extensions.decision_language = Some(name.into());
        self
    }

    /// Wraps every call that changes something, and every job. The first one added is the outermost.
    pub fn interceptor(mut self, interceptor: impl Interceptor) -> Self {
        self.extensions.interceptors.push(Arc::new(interceptor));
        self
    }
}
