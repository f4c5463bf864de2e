//! Moving one instance to another version.

use agendum::repair::{Mapping, Passage};

use crate::elements::sketch::*;
use crate::elements::story::Story;
use crate::guide::office::*;
use crate::jpdl::rig::{Rig, TO_A};
use crate::light::desk::{Desk, xml};

const GATEWAYS: &str = r#"<parallelGateway id="fork"/><parallelGateway id="join"/>"#;

fn start(nodes: &str, paths: &str) -> Story {
    Story::start(Dialect::Standard, &graph(nodes, paths))
}

pub fn deploy(engine: &Engine, files: Files) -> Migration {
    Migration::to(engine.deploy(files).unwrap().definitions[0].id)
}

impl Story {
    fn version(&self, nodes: &str, paths: &str) -> Migration {
        deploy(
            &self.engine,
            Files::new().bytes("test.bpmn", file(&[("main", &graph(nodes, paths))])).dialect(Dialect::Standard),
        )
    }

    /// Also checks that the dry run foresees the result.
    #[track_caller]
    fn migrate(&self, migration: Migration) -> String {
        let plan = self.engine.plan_migration(vec![self.instance], &migration).unwrap();
        let result = self.engine.repair(self.instance, migration);
        assert_eq!(plan.obstacles.first().map(|it| it.error.clone()), result.as_ref().err().map(Error::to_string));
        result.map_or_else(|error| error.to_string(), |_| self.after(Ok(())))
    }
}

#[test]
fn a_renamed_step_keeps_its_task_timer_and_subscription_and_gets_the_new_events() {
    let late = |on| boundary("late", on, &timer("Duration", "PT1H"));
    let stop = |id, on| boundary(id, on, &event("message", "stop"));
    let story = start(
        &(late("a") + &stop("halt", "a") + &boundary("old", "a", &event("signal", "alarm"))),
        "start > a > end; late > chase > end; halt > end; old > end",
    );
    let (task, subscription) =
        (story.task("a").id, story.engine.subscriptions(SubscriptionQuery::new().node("halt")).unwrap()[0].id);
    story.wait_minutes(40);
    let nodes = aside("new", "b", &event("message", "note")) + &stop("quit", "b") + &late("b");
    let migration = story.version(&nodes, "start > first > b > end; late > chase > end; quit > end; new > noted > end");
    assert_eq!(story.migrate(migration.clone()), "the new version has no place for the work at `a`; map it");
    assert_eq!(story.migrate(migration.map("a", "b").map("halt", "quit")), "b");
    let waits = story.engine.subscriptions(SubscriptionQuery::new()).unwrap();
    assert_eq!((story.task("b").id, waits[0].id, waits[0].node.as_str(), waits.len()), (task, subscription, "quit", 2));
    assert_eq!(story.message("note"), "b noted");
    assert_eq!(story.wait_minutes(20), "chase noted");
}

#[test]
fn an_arrival_at_a_join_stays_with_its_branch_and_a_join_with_fewer_branches_fires() {
    let story = start(GATEWAYS, "start > fork > a > join > after > end; fork > b > join; fork > c > join");
    story.complete("a");
    let longer =
        story.version(GATEWAYS, "start > fork > c > join > after > end; fork > b > join; fork > a > a2 > join");
    assert_eq!(story.migrate(longer), "b c");
    assert_eq!(story.complete("b"), "c");
    let wider = story
        .version(GATEWAYS, "start > fork > c > join > after > end; fork > b > join; fork > a2 > join; fork > d > join");
    assert!(
        story.migrate(wider.clone()).ends_with("the join \"join\" would never fire, since nothing comes from \"d\"")
    );
    assert_eq!(story.migrate(wider.map_all(["c"], ["c", "d"])), "c d");
    assert_eq!(story.complete("c"), "d");
    story.engine.repair(story.instance, Move::nodes(["d"])).unwrap();
    let narrower = story.version(GATEWAYS, "start > fork > c > join > after > end; fork > b > join; fork > a2 > join");
    assert_eq!(story.migrate(narrower), "after");
}

#[test]
fn waiting_steps_are_put_into_a_subprocess_and_taken_out_again() {
    let flat = "start > fork > a > join > after > end; fork > b > join";
    let story = start(GATEWAYS, flat);
    let task = story.task("b").id;
    story.complete("a");
    let inner = sub("inner", &graph(GATEWAYS, "start2 > fork > a > join > end2; fork > b > join"));
    let nested =
        sub("outer", &graph(&inner, "start1 > inner > end1")) + &boundary("late", "outer", &timer("Duration", "PT1H"));
    let nested = story.version(&nested, "start > outer > after > end; late > end");
    assert_eq!(
        (story.migrate(nested.clone()), story.timers(), story.engine.tokens(story.instance).unwrap().len()),
        ("b".into(), 1, 5)
    );
    assert_eq!((story.migrate(story.version(GATEWAYS, flat)), story.timers()), ("b".into(), 0));
    story.migrate(nested);
    assert_eq!((story.task("b").id, story.complete("b")), (task, "after".into()));
}

#[test]
fn work_that_is_mapped_to_an_existing_step_or_another_kind_begins_anew() {
    let story = start(GATEWAYS, "start > fork > a > join > after > end; fork > b > join");
    let merged = story.version("", "start > both > after > end");
    let mapping = Mapping {
        from: vec!["a".into(), "b".into()],
        to: vec!["both".into()],
        assignee: Some("bo".into()),
        restart: false,
    };
    assert_eq!(story.migrate(Migration { mappings: vec![mapping], ..merged }), "both");
    let task = story.task("both");
    assert_eq!(task.assignee.unwrap(), "bo");
    let shorter = story.version("", "start > after > end").map("both", "after");
    let plan = story.engine.plan_migration(InstanceQuery::new(), &shorter).unwrap();
    assert!(plan.versions[0].steps.iter().any(|step| (step.passage, step.instances) == (Passage::Restarted, 1)));
    assert_eq!(story.migrate(shorter), "after");
    assert_eq!(story.engine.task(task.id).unwrap().ending, Some(Ending::Cancelled(None)));
    let received = story.version(r#"<receiveTask id="after"/>"#, "start > after > end");
    assert!(story.migrate(received.clone()).contains("no place"));
    assert_eq!(story.migrate(received.map("after", "after")), "");
}

#[test]
fn mappings_that_name_no_node_and_other_processes_are_refused() {
    let story = start("", "start > a > end");
    let next = story.version("", "start > b > end");
    let problem =
        |migration: Migration| story.engine.plan_migration(InstanceQuery::new(), &migration).unwrap_err().to_string();
    assert_eq!(problem(next.clone().map("x", "b")), "the old version has no node `x`");
    assert_eq!(problem(next.clone().map("a", "x")), "the new version has no node `x`");
    assert_eq!(problem(next.map("a", "b").map("a", "end")), "`a` is mapped twice");
    let files = Files::new().bytes("other.bpmn", file(&[("other", &graph("", "start > a > end"))]));
    let foreign = deploy(&story.engine, files.clone().tenant("east"));
    assert_eq!(
        story.migrate(Migration { across_processes: true, ..foreign }),
        "the new version belongs to another tenant"
    );
    let other = deploy(&story.engine, files);
    assert!(problem(other.clone()).contains("different processes"));
    story.migrate(Migration { across_processes: true, ..other });
    assert_eq!(story.task("a").process, "other");
}

#[test]
fn history_outlasts_the_deployment_that_an_instance_has_left() {
    let mut office = Office::with(governed("", "start > a > b > end", &["a: {}"]));
    let instance = office.start("p").unwrap().instance;
    let first = office.deployments(DeploymentQuery::new()).unwrap()[0].id;
    office.repair(instance, deploy(&office, governed("", "start > z > a > end", &["a: {}"]))).unwrap();
    office.delete_deployment(first, Cascade::Erase).unwrap();
    let history = office.restart().history(instance).unwrap();
    assert_eq!(
        (history.visits[0].version, history.instances),
        (Some(1), office.instances(InstanceQuery::new()).unwrap().items)
    );
}

#[test]
fn a_seat_sees_the_fields_of_its_own_step_after_a_migration() {
    let step = |id| format!("{id}: {{approvers: [{{users: [manager]}}], fields: {{account: hidden}}}}");
    let office = Office::with(governed("", "start > a > end", &[&step("a")]));
    let instance = office.start(Start::key("p").variables(vars! { "account": 1, "amount": 2 })).unwrap().instance;
    office.repair(instance, deploy(&office, governed("", "start > z > b > end", &[&step("b")])).map("a", "b")).unwrap();
    assert_eq!(office.as_user("manager").variables(instance).unwrap(), vars! { "amount": 2 });
}

#[test]
fn a_charts_tasks_and_timers_go_on_though_their_places_in_the_file_have_changed() {
    let body = |before: &str, name: &str, next: &str| {
        format!(
            r#"{before}{}<task-node name="{name}"><timer duedate="2 hours"><action class="ring.{next}"/></timer>
            <task name="sign">[[task-end signed.{next}]]</task><transition to="{next}"/></task-node><state name="{next}"/>"#,
            TO_A.replace("\"a\"", &format!("\"{name}\""))
        )
    };
    let rig = Rig::new(&body("", "a", "old"));
    let (task, timers) = (rig.signal("start").task("sign").id, rig.timers());
    rig.deploy("p", &body(r#"<task-node name="extra"><task name="other"/></task-node>"#, "b", "new"));
    let latest = rig.engine().definitions(DefinitionQuery::new().latest()).unwrap()[0].id;
    rig.engine().repair(rig.instance, Migration::to(latest).map("a", "b")).unwrap();
    assert_eq!((rig.task("sign").id, rig.timers()), (task, timers));
    rig.pass_hours(2).finish("sign");
    assert_eq!((rig.calls(), rig.waiting()), ("ring.new signed.new".into(), "new".into()));
}

#[test]
fn light_flows_are_migrated_in_the_same_way() {
    let desk = Desk::new(xml("start > fork > a > join > end; fork > b > join", &[]));
    let (instance, _) = (desk.start(vars! {}), desk.pass("a"));
    let task = desk.task("b");
    let migration =
        deploy(&desk.engine(), xml("start > fork > a > join > last > end; fork > c > join", &[])).map("b", "c");
    desk.engine().repair(instance, migration).unwrap();
    assert_eq!((desk.task("c"), desk.pass("c"), desk.pass("last")), (task, false, true));
}
