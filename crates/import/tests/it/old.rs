//! An old engine's database, and a new engine to bring it into.

use agendum::jiff::Timestamp;
use agendum::jiff::tz::TimeZone;
use agendum::{Builder, Clock, Dialect, Engine, Id, Jobs, TaskQuery};
use agendum_import::{Import, Report};
use agendum_test_postgres::Server;

pub const ENGINES: [Dialect; 3] = [Dialect::Flowable, Dialect::Activiti5, Dialect::Camunda7];

pub const FILE: &str = include_str!("../fixtures/expense.bpmn");

pub struct Old {
    pub server: &'static Server,
    pub schema: String,
}

impl Old {
    /// `None` on a machine without PostgreSQL.
    pub fn of(engine: Dialect) -> Option<Self> {
        let server = agendum_test_postgres::shared()?;
        let old = Self { server, schema: server.fresh_schema() };
        let own = match engine {
            Dialect::Flowable => include_str!("../fixtures/flowable.sql"),
            Dialect::Activiti5 => include_str!("../fixtures/compact.sql"),
            _ => concat!(include_str!("../fixtures/compact.sql"), include_str!("../fixtures/camunda.sql")),
        };
        let common = include_str!("../fixtures/common.sql")
            .replace(" :file", &format!("convert_to('{FILE}', 'UTF8')"))
            .replace(" :names", &format!("'\\x{}'", serialised("names")));
        old.sql(&format!("CREATE SCHEMA {};\n{common}{own}", old.schema));
        Some(old)
    }

    pub fn sql(&self, sql: &str) -> String {
        self.server.sql(&format!("SET search_path = {}; {sql}", self.schema))
    }

    pub fn import(&self) -> Import {
        Import::new(format!("{}?schema={}", self.server.url(), self.schema))
            .zone(TimeZone::get("Asia/Shanghai").unwrap())
    }

    pub fn import_into(&self, engine: &Engine) -> Report {
        self.import().run(engine, |_| ()).unwrap()
    }
}

/// Runs a test on what has come over from each engine.
pub fn after_each_import(test: impl Fn(&Engine, &Clock)) {
    for old in ENGINES.into_iter().filter_map(Old::of) {
        let clock = Clock::fake(time("2026-03-03T04:00:00Z"));
        let engine = builder().clock(clock.clone()).bind("office.Announce", |_| Ok(())).in_memory().unwrap();
        let report = old.import_into(&engine);
        println!("from {}", report.engine);
        assert_eq!((&report.problems[..], &report.notes[..]), (&[][..], &[][..]));
        test(&engine, &clock);
    }
}

pub fn builder() -> Builder {
    Engine::builder().jobs(Jobs::Manual).zone(TimeZone::UTC)
}

/// In hexadecimal, as Java's `ObjectOutputStream` wrote it.
pub fn serialised(name: &str) -> &'static str {
    let mut lines = include_str!("../fixtures/serialised.txt").lines().filter_map(|line| line.split_once(' '));
    lines.find(|line| line.0 == name).unwrap().1
}

pub fn time(text: &str) -> Timestamp {
    text.parse().unwrap()
}

pub fn new(engine: &Engine, old: &str) -> Id {
    engine.new_id(old).unwrap().unwrap_or_else(|| panic!("`{old}` leads nowhere"))
}

/// Each as `node` or `node:assignee`.
pub fn open_tasks(engine: &Engine, instance: Id) -> Vec<String> {
    let tasks = engine.tasks(TaskQuery::new().instance(instance)).unwrap().items.into_iter();
    tasks.map(|task| task.assignee.map_or(task.node.to_string(), |user| format!("{}:{user}", task.node))).collect()
}
