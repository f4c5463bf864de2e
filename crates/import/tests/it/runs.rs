//! Dry runs, repeats, refusals and addresses.

use agendum::{Dialect, Engine, InstanceQuery, Phase};
use agendum_import::{Import, Tally};
use agendum_test_postgres::PASSWORD;

use crate::old::{ENGINES, Old, builder, new};

const ASTRAY: &str = "INSERT INTO act_ru_execution VALUES ('500', '500', NULL, NULL, true, true), ('501', '500', '500', 'gone', true, false)";

fn instances(engine: &Engine) -> usize {
    engine.instances(InstanceQuery::new().phase(Phase::Any)).unwrap().len()
}

#[test]
fn the_dialect_is_the_databases_and_no_listener_runs() {
    for (dialect, old) in ENGINES.into_iter().filter_map(|dialect| Some((dialect, Old::of(dialect)?))) {
        let engine = builder().bind("office.Announce", |_| panic!("a listener ran")).in_memory().unwrap();
        let report = old.import_into(&engine);
        assert_eq!((report.engine, report.running.imported), (dialect, 3));
        assert_eq!(engine.latest_definition("expense", None).unwrap().dialect, dialect);
    }
}

#[test]
fn a_dry_run_names_what_cannot_be_placed_and_stores_nothing() {
    let Some(old) = Old::of(Dialect::Flowable) else { return };
    old.sql(&format!("{ASTRAY}; DELETE FROM act_ru_task WHERE id_ = '108'"));
    let engine = builder().in_memory().unwrap();

    let dry = old.import().dry_run().run(&engine, |_| ()).unwrap();
    let mut reasons: Vec<_> = dry.problems.iter().map(|it| format!("{}: {}", it.id, it.reason)).collect();
    reasons.sort();
    let expected = [
        "100: a token is at `finance`, which has no open task",
        "500: it waits at `gone`, which its definition does not have",
    ];
    assert_eq!(reasons, expected);
    assert_eq!((instances(&engine), engine.organisation().unwrap().users.len()), (0, 0));
    assert!(engine.latest_definition("expense", None).is_err());

    let real = old.import_into(&engine);
    assert_eq!((real.problems, real.running, real.users), (dry.problems, dry.running, dry.users));
}

#[test]
fn a_second_run_brings_only_what_the_first_could_not_also_into_postgres() {
    let Some(old) = Old::of(Dialect::Flowable) else { return };
    old.sql(ASTRAY);
    let engine = builder().open(&old.server.fresh_url()).unwrap();
    assert_eq!(old.import_into(&engine).running, Tally { imported: 3, present: 0, failed: 1 });
    engine.erase(new(&engine, "400")).unwrap();
    let before = instances(&engine);

    old.sql("UPDATE act_ru_execution SET act_id_ = 'join' WHERE id_ = '501'");
    let second = old.import_into(&engine);
    let all_there = |present| Tally { present, ..Tally::default() };
    assert_eq!(second.running, Tally { imported: 1, present: 3, failed: 0 });
    assert_eq!([second.deployments, second.users, second.ended, second.standalone_tasks], [1, 2, 1, 1].map(all_there));
    assert_eq!(instances(&engine), before + 1);
}

#[test]
fn work_that_has_no_place_is_never_dropped_in_silence() {
    let Some(old) = Old::of(Dialect::Flowable) else { return };
    old.sql("UPDATE act_ru_execution SET act_id_ = NULL WHERE id_ = '203'");
    let problems = old.import_into(&builder().in_memory().unwrap()).problems;
    let reasons: Vec<_> = problems.iter().map(|problem| (problem.id.as_str(), problem.reason.as_str())).collect();
    assert_eq!(reasons, [("200", "execution `203` has work, but no place in the process")]);
}

#[test]
fn a_refused_file_keeps_out_only_its_own_processes() {
    let Some(old) = Old::of(Dialect::Flowable) else { return };
    old.sql(
        "ALTER TABLE act_re_procdef ADD resource_name_ text DEFAULT 'expense.bpmn';
         INSERT INTO act_re_deployment VALUES ('20', 'rules', '2026-01-06');
         INSERT INTO act_ge_bytearray VALUES ('3', 'odd.bpmn', '1', '<definitions'), ('21', 'rates.dmn', '20', '<a/>');
         INSERT INTO act_re_procdef VALUES ('odd:1:8', 'odd', 1, '1', 1, 'odd.bpmn')",
    );
    let engine = builder().in_memory().unwrap();
    let report = old.import_into(&engine);
    let [problem] = &report.problems[..] else { panic!("{:?}", report.problems) };
    assert_eq!((problem.id.as_str(), report.deployments.imported, report.running.imported), ("odd:1:8", 2, 3));
    assert!(problem.reason.starts_with("odd.bpmn:1: "), "{problem:?}");
    assert!(!old.import_into(&engine).is_complete(), "a second run still tells of it");
}

#[test]
fn another_databases_instance_with_the_same_id_is_not_taken_for_imported() {
    let Some((first, second)) = Old::of(Dialect::Activiti5).zip(Old::of(Dialect::Activiti5)) else { return };
    second.sql("UPDATE act_hi_procinst SET start_time_ = '2025-01-01' WHERE id_ = '100'");
    let engine = builder().in_memory().unwrap();
    first.import_into(&engine);
    let problems = second.import_into(&engine).problems;
    assert_eq!(problems.iter().map(|problem| problem.id.as_str()).collect::<Vec<_>>(), ["100"]);
}

#[test]
fn pages_leave_nobody_out_and_progress_counts_them() {
    let Some(old) = Old::of(Dialect::Flowable) else { return };
    old.sql("INSERT INTO act_hi_procinst SELECT n, '2026-03-03' FROM generate_series(1000, 1449) n");
    let (engine, mut seen) = (builder().in_memory().unwrap(), Vec::new());
    assert_eq!(old.import().running_only().run(&engine, |_| ()).unwrap().ended, Tally::default());
    let report = old.import().run(&engine, |it| seen.extend((it.part == "instances").then_some((it.done, it.total))));
    assert_eq!((report.unwrap().ended.imported, seen), (451, [200, 400, 454].map(|done| (done, Some(454))).to_vec()));
}

#[test]
fn instances_are_listed_in_the_order_in_which_they_began_whatever_their_ids() {
    for old in ENGINES.into_iter().filter_map(Old::of) {
        old.sql(
            "INSERT INTO act_hi_procinst (id_, end_time_, start_time_, business_key_)
             SELECT md5(n::text), '2026-03-03', timestamp '2026-03-02 08:00' + n * interval '20 s', n
             FROM generate_series(1, 250) n",
        );
        let engine = builder().in_memory().unwrap();
        old.import_into(&engine);
        let listed = engine.instances(InstanceQuery::new().process("expense").phase(Phase::Any).limit(300)).unwrap();
        assert_eq!(listed.len(), 254);
        assert!(listed.is_sorted_by_key(|instance| instance.started));
    }
}

#[test]
fn a_jdbc_url_serves_with_a_user_who_can_only_read() {
    let Some(old) = Old::of(Dialect::Camunda7) else { return };
    let (user, port) = (&old.schema, old.server.port());
    old.sql(&format!(
        "CREATE USER {user} PASSWORD 'a@b/c'; ALTER USER {user} SET default_transaction_read_only = on;
         GRANT USAGE ON SCHEMA {user} TO {user}; GRANT SELECT ON ALL TABLES IN SCHEMA {user} TO {user}"
    ));
    let database = old.sql("SELECT current_database()");
    let settings = format!("currentSchema={user}&user={user}&password=a@b/c&reWriteBatchedInserts=true");
    let import = Import::new(format!("jdbc:postgresql://127.0.0.1:{port}/{}?{settings}", database.trim()));
    let engine = builder().in_memory().unwrap();
    assert_eq!(import.run(&engine, |_| ()).unwrap_err().code(), "no-source-zone");
    assert_eq!(import.zone(agendum::jiff::tz::TimeZone::UTC).run(&engine, |_| ()).unwrap().running.imported, 3);
}

#[test]
fn no_error_shows_a_password() {
    let Some(server) = agendum_test_postgres::shared() else { return };
    let (engine, port) = (builder().in_memory().unwrap(), server.port());
    for (url, code) in [
        (server.fresh_url(), "no-source-zone"),
        (server.fresh_url() + "&serverTimezone=UTC", "source-unreadable"),
        (server.url().replace(PASSWORD, "hunter2"), "source-unreadable"),
        (format!("jdbc:oracle:thin:scott/hunter2@127.0.0.1:{port}"), "invalid-url"),
        (format!("mysql://root:hunter2@x@127.0.0.1:{port}/oa"), "invalid-url"),
        (format!("mysql://root:hunter2?x@127.0.0.1:{port}/oa"), "invalid-url"),
        (format!("mysql://root:hunter2@127.0.0.1:{port}"), "invalid-url"),
        (format!("jdbc:mysql://127.0.0.1:{port}/oa?password=hunter2&serverTimezone=Mars"), "invalid-url"),
    ] {
        let error = Import::new(&url).run(&engine, |_| ()).unwrap_err();
        assert_eq!(error.code(), code, "{error}");
        assert!(!format!("{error} {error:?}").contains("hunter2") && !error.to_string().contains(PASSWORD), "{error}");
    }
}
