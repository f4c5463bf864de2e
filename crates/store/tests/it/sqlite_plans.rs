//! How SQLite means to run the common queries, which decides what they cost in a large database.

use std::sync::{Arc, Mutex};

use agendum_core::{Id, Moment};
use agendum_sqlite::SqliteStore;
use agendum_store::sql::{Cell, Connection, Database, Session, SqlStore};
use agendum_store::*;

/// Answers every query with no rows, and notes its plan.
struct Planner {
    store: SqliteStore,
    plan: Arc<Mutex<String>>,
}

impl Database for Planner {
    fn read(&self, session: Session<'_>) -> Result<()> {
        session(self)
    }

    fn write(&self, session: Session<'_>) -> Result<()> {
        self.store.database().write(session)
    }
}

impl Connection for Planner {
    fn query(&self, sql: &str, params: &[Cell<'_>], _: &mut dyn FnMut(&[Cell<'_>]) -> Result<()>) -> Result<()> {
        let mut note = |step: &[Cell<'_>]| {
            self.plan.lock().unwrap().push_str(&format!("{step:?}\n"));
            Ok(())
        };
        let explain = format!("EXPLAIN QUERY PLAN {sql}");
        self.store.database().read(&mut |connection| connection.query(&explain, params, &mut note))
    }

    fn execute(&self, _: &str, _: &[Cell<'_>]) -> Result<u64> {
        unreachable!("queries only read")
    }

    fn last_position(&self) -> Result<Position> {
        unreachable!("queries only read")
    }

    fn retire_positions(&self, _: Position) -> Result<()> {
        unreachable!("queries only read")
    }
}

fn plan<T>(ask: impl FnOnce(&dyn Store) -> Result<T>) -> String {
    let plan = Arc::new(Mutex::default());
    ask(&SqlStore::new(Planner { store: agendum_sqlite::memory().unwrap(), plan: plan.clone() })).unwrap();
    plan.lock().unwrap().clone()
}

fn tasks(query: TaskQuery) -> String {
    plan(|store| store.tasks(&query))
}

fn instances(query: InstanceQuery) -> String {
    plan(|store| store.instances(&query))
}

#[test]
fn a_page_of_a_long_list_is_read_in_order_from_an_index() {
    for (plan, index) in [
        (tasks(TaskQuery::new()), "tasks_by_age"),
        (tasks(TaskQuery::new().instance(Id::default())), "PRIMARY KEY (family=? AND open=?)"),
        (tasks(TaskQuery::new().assignee("li").phase(Phase::Any).descending()), "tasks_by_assignee"),
        (instances(InstanceQuery::new().phase(Phase::Any)), "instances_by_age"),
        (instances(InstanceQuery::new().process("leave").ended()), "instances_by_process"),
        (instances(InstanceQuery::new().starter("mei")), "instances_by_starter"),
        (instances(InstanceQuery::new().ended().order_by(InstanceOrder::Ended).descending()), "instances_by_end"),
        (tasks(TaskQuery::new().done_by("li").descending()), "tasks_by_doer"),
        (tasks(TaskQuery::new().done_by("li")), "tasks_by_doer"),
        (instances(InstanceQuery::new().started_by("mei").descending()), "instances_by_starter"),
        (plan(|store| store.copies(&CopyQuery::new().user("hr").descending())), "copies_by_reader"),
        (plan(|store| store.copies(&CopyQuery::new().user("hr").unread())), "copies_unread"),
        (plan(|store| store.jobs(&JobQuery::new())), "jobs_by_age"),
        (plan(|store| store.subscriptions(&SubscriptionQuery::new())), "subscriptions_by_age"),
        (plan(|store| store.jobs(&JobQuery::new().incidents())), "jobs_that_failed"),
        (
            plan(|store| store.worker_jobs(&JobQuery::new().topic("t"), FetchOrder::Priority, Moment(0), 9)),
            "jobs_by_topic",
        ),
        (plan(|store| store.jobs(&JobQuery::new().order_by(JobOrder::Due))), "jobs_by_due"),
        (instances(InstanceQuery::new().suspended().descending()), "instances_suspended"),
        (tasks(TaskQuery::new().candidate_groups(["hr"]).descending()), "links_by_offer"),
        (plan(|store| store.next_offer("t")), "jobs_by_topic"),
        (plan(|store| store.subscriptions(&SubscriptionQuery::new().message("paid"))), "subscriptions_by_name"),
    ] {
        assert!(plan.contains(index) && !plan.contains("TEMP B-TREE"), "{index}:\n{plan}");
    }
}

#[test]
fn an_inbox_is_merged_from_lists_that_are_in_order_already() {
    let to_do = || TaskQuery::new().to_do(&"li".into(), &["hr".into(), "it".into()], &[]);
    for plan in [tasks(to_do()), tasks(to_do().descending()), tasks(TaskQuery::new().inbox("li", ["hr"]))] {
        assert!(plan.contains("MERGE") && !plan.contains("TEMP B-TREE FOR ORDER BY"), "{plan}");
    }
    assert!(!tasks(to_do().instance(Id::default())).contains("links_by_offer"));
}

#[test]
fn a_narrow_search_does_not_walk_the_whole_list() {
    let away = Mandate { principal: "wang".into(), processes: vec!["leave".into()], since: None, tenant: None };
    for plan in [
        tasks(TaskQuery::new().to_do(&"li".into(), &[], &[])),
        tasks(TaskQuery::new().to_do(&"li".into(), &["hr".into()], &[(away, vec!["it".into()])])),
        instances(InstanceQuery::new().serial("LV-1")),
        tasks(TaskQuery::new().inbox("li", ["hr"])),
        tasks(TaskQuery::new().candidate_groups(["hr"])),
        tasks(TaskQuery::new().business_key("A-1")),
        instances(InstanceQuery::new().business_key("A-1").ended()),
        plan(|store| store.subscriptions(&SubscriptionQuery::new().message("paid").business_key("A-1"))),
    ] {
        assert!(
            !["SCAN r", "SCAN tasks", "SCAN l", "SCAN own", "_by_age", "_by_end", "_by_name"]
                .iter()
                .any(|walk| plan.contains(walk)),
            "{plan}"
        );
    }
}
