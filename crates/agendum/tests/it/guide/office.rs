//! An engine on a file, with the people of the examples.

pub use agendum::jiff::SignedDuration;
pub use agendum::*;
use tempfile::TempDir;

use crate::elements::sketch::{file, graph};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub fn example(name: &str) -> String {
    format!("{ROOT}/examples/approvals/{name}")
}

/// The process `p` with a policy for its steps, each on a line.
pub fn governed(nodes: &str, paths: &str, steps: &[&str]) -> Files {
    let policy = format!("process: p\nsteps:\n  {}", steps.join("\n  "));
    Files::new().bytes("p.bpmn", file(&[("p", &graph(nodes, paths))])).bytes("p.policy.yaml", policy)
}

pub struct Office {
    engine: Option<Engine>,
    builder: Builder,
    pub clock: Clock,
    folder: TempDir,
}

impl Office {
    /// On Friday, 3 April 2026, at ten in Shanghai. Monday is a holiday.
    pub fn open(builder: Builder, files: Files) -> Self {
        let clock = Clock::fake("2026-04-03T02:00:00Z".parse().unwrap());
        let builder = builder.clock(clock.clone()).jobs(Jobs::Manual);
        let mut office = Self { engine: None, builder, clock, folder: TempDir::new().unwrap() };
        let company = std::fs::read_to_string(example("company.yaml")).unwrap();
        office.restart().load_organisation(&Organisation::from_yaml(&company).unwrap()).unwrap();
        office.deploy(files).unwrap();
        office
    }

    pub fn with(files: Files) -> Self {
        Self::open(Engine::builder(), files)
    }

    pub fn restart(&mut self) -> &Engine {
        self.engine = None;
        self.engine.insert(self.builder.clone().open_file(self.folder.path().join("office.db")).unwrap())
    }

    /// Takes a step as a user, on an engine that has just been started.
    pub fn by<T>(&mut self, user: &str, step: impl FnOnce(&Engine) -> T) -> T {
        step(&self.restart().as_user(user))
    }

    /// The same, at the user's only task.
    #[track_caller]
    pub fn at_seat<T>(&mut self, user: &str, step: impl FnOnce(&Engine, Id) -> T) -> T {
        let task = self.seat(user);
        self.by(user, |engine| step(engine, task))
    }

    #[track_caller]
    pub fn approves(&mut self, user: &str) -> Progress {
        self.at_seat(user, |engine, task| engine.approve(task, ())).unwrap()
    }

    #[track_caller]
    pub fn seat(&self, user: &str) -> Id {
        let tasks = self.as_user(user).to_do(TaskQuery::new()).unwrap();
        assert_eq!(tasks.len(), 1, "the tasks of {user}, among {:?}", self.seats());
        tasks[0].id
    }

    /// Each open task as `node:holder`, and `(hold)`, in the order of the alphabet.
    pub fn seats(&self) -> Vec<String> {
        let describe = |task: Task| {
            let hold = task.hold.map(|hold| format!(" ({hold:?})")).unwrap_or_default();
            format!("{}:{}{hold}", task.node, task.assignee.unwrap_or_default())
        };
        let mut seats: Vec<_> = self.tasks(TaskQuery::new()).unwrap().into_iter().map(describe).collect();
        seats.sort();
        seats
    }

    /// The approval operations of the timeline, as `who what`, with a `~` before those that are superseded.
    pub fn acts(&self, instance: Id) -> Vec<String> {
        let describe = |entry: TimelineEntry| {
            let principal = entry.on_behalf_of.map(|user| format!(" for {user}")).unwrap_or_default();
            let who = entry.rule.or(entry.by).unwrap_or_default();
            format!("{}{who}{principal} {}", if entry.superseded { "~" } else { "" }, entry.what.name())
        };
        let timeline = self.timeline(instance).unwrap().into_iter();
        timeline.filter(|entry| matches!(entry.what, Happening::Act(_))).map(describe).collect()
    }

    pub fn outcome(&self, instance: Id) -> Option<Outcome> {
        self.instance(instance).unwrap().outcome
    }
}

impl std::ops::Deref for Office {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        self.engine.as_ref().unwrap()
    }
}

/// Each step as `node:people`, with what else is known of it.
pub fn outline(route: Result<Vec<RouteStep>>) -> Vec<String> {
    let describe = |step: RouteStep| {
        let people: Vec<_> = step.people.iter().chain(&step.groups).map(Text::as_str).collect();
        let skips: String = step.skips.iter().map(|skip| format!(" -{}", skip.rule)).collect();
        let prospect = match step.prospect {
            Prospect::Ahead => String::new(),
            Prospect::Choice { field } => format!(" choose {field}"),
            Prospect::Undetermined { reason } => format!(" ? {reason}"),
            Prospect::Nobody { .. } => " Nobody".into(),
            other => format!(" {other:?}"),
        };
        format!("{}:{}{skips}{prospect}", step.node, people.join(","))
    };
    route.unwrap().into_iter().map(describe).collect()
}
