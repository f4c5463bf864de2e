//! What only PostgreSQL can show.

use std::collections::BTreeSet;
use std::sync::Arc;

use agendum_core::{Event, Moment, Party, Topic, Work};
use agendum_expr::Value;
use agendum_postgres::{PostgresStore, Scratch};
use agendum_store::sql::{Cell, Database};
use agendum_store::*;
use agendum_test_postgres::{Bouncer, PASSWORD, Server, shared};

use crate::world::*;

fn open(url: &str) -> (Arc<PostgresStore>, World) {
    let store = Arc::new(agendum_postgres::open(url).unwrap());
    (store.clone(), World::new(store))
}

fn refusal(url: &str) -> String {
    agendum_postgres::open(url).unwrap_err().to_string()
}

fn texts(database: &dyn Database, sql: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let mut note = |row: &[Cell<'_>]| Ok(_ = found.insert(format!("{row:?}")));
    database.read(&mut |connection| connection.query(sql, &[], &mut note)).unwrap();
    found
}

#[test]
fn both_schemas_have_the_same_columns_and_indexes() {
    let Some(server) = shared() else { return };
    let (sqlite, (postgres, _)) = (agendum_sqlite::memory().unwrap(), open(&format!("{}?schema=twin", server.url())));
    let same = |of_sqlite, of_postgres| {
        let (first, second) = (texts(sqlite.database(), of_sqlite), texts(postgres.database(), of_postgres));
        assert!(!first.is_empty());
        assert_eq!(Vec::from_iter(&first ^ &second), [""; 0]);
    };

    same(
        "SELECT t.name, c.name, c.\"notnull\" OR c.pk, c.type = 'TEXT' FROM sqlite_schema t, pragma_table_info(t.name) c
         WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*'",
        "SELECT table_name, column_name, is_nullable = 'NO', coalesce(collation_name = 'C', FALSE)
         FROM information_schema.columns WHERE table_schema = 'twin' AND table_name <> 'agendum_migrations'",
    );
    same(
        "SELECT name FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL",
        "SELECT indexname FROM pg_indexes WHERE schemaname = 'twin' AND indexname NOT LIKE '%pkey'",
    );
}

#[test]
fn nodes_that_start_together_migrate_once_and_the_feed_skips_none_of_their_commits() {
    let Some(server) = shared() else { return };
    let url = server.fresh_url();
    let mut seen = Vec::new();

    std::thread::scope(|scope| {
        let node = || {
            let (_, world) = open(&url);
            (0..40).for_each(|_| _ = world.start([]));
        };
        let nodes: Vec<_> = (0..6).map(|_| scope.spawn(node)).collect();
        let (reader, mut cursor, mut is_last) = (open(&url).0, Position::default(), false);
        while !is_last {
            is_last = nodes.iter().all(|node| node.is_finished());
            for entry in reader.feed(cursor, 1000).unwrap() {
                cursor = entry.position;
                seen.push(entry.family.0);
            }
        }
    });

    seen.sort_unstable();
    assert_eq!(seen, Vec::from_iter(1..=240));
}

#[test]
fn a_schema_of_a_later_release_or_of_another_program_is_refused() {
    let Some(server) = shared() else { return };
    let url = |schema| format!("{}?schema={schema}", server.url());
    open(&url("later"));
    server.sql("INSERT INTO later.agendum_migrations VALUES (2); CREATE SCHEMA shop CREATE TABLE tasks (id int)");

    assert!(matches!(agendum_postgres::open(&url("later")), Err(Error::TooNew { found: 2, known: 1 })));
    assert!(matches!(agendum_postgres::open(&url("shop")), Err(Error::Foreign(_))));
}

#[test]
fn a_user_who_owns_nothing_but_an_empty_schema_can_run_it() {
    let Some(server) = shared() else { return };
    server.sql("CREATE USER clerk PASSWORD 'p@ss'; CREATE SCHEMA \"Desk\" AUTHORIZATION clerk");

    let (_, world) = open(&format!("postgres://clerk:p%40ss@127.0.0.1:{}/postgres?schema=Desk", server.port()));
    world.start([]);

    assert_eq!(world.store.feed(Position::default(), 10).unwrap().len(), 1);
}

#[test]
fn no_message_shows_a_password() {
    let Some(server) = shared() else { return };
    let url = server.url();
    let cases = [
        (url.replace(PASSWORD, "wrong-word"), "password authentication failed"),
        (url.replace(PASSWORD, "one@wrong-word"), "write `@` as `%40`"),
        (url.replace(PASSWORD, "one?wrong-word=1"), "`?` as `%3F`"),
        (format!("{url}-absent"), "does not exist"),
        (format!("{url}?schema=a;b"), "`schema` must be"),
        (format!("{url}?sslmode=always"), "`sslmode` must be"),
        (format!("{url}?colour=red"), "unknown option `colour`"),
    ];

    for (url, expected) in cases {
        let message = refusal(&url);
        assert!(message.contains(expected) && !message.contains("-word"), "{message}");
    }
    assert!(!format!("{:?}", open(&server.fresh_url()).0).contains(PASSWORD));
}

#[test]
fn each_sslmode_checks_what_it_says() {
    let Some(server) = Server::start(&["fsync=off"]) else { return };
    let mode = |host: &str, settings: &str| format!("{}?sslmode={settings}", server.url().replace("127.0.0.1", host));
    assert!(refusal(&mode("127.0.0.1", "require")).contains("does not support TLS"));
    let [own, other] = [(); 2].map(|()| rcgen::generate_simple_self_signed(["localhost".into()]).unwrap());
    let (root, wrong_root) = (server.write("own.crt", &own.cert.pem()), server.write("other.crt", &other.cert.pem()));
    let key = server.write("own.key", &own.signing_key.serialize_pem());
    let rules = server.write("hba.conf", "hostssl all all 127.0.0.1/32 scram-sha-256");
    let files = [("ssl_cert_file", &root), ("ssl_key_file", &key), ("hba_file", &rules)];
    server.configure(&["ssl=on", &files.map(|(name, file)| format!("{name}='{}'", file.display())).join("\n")]);
    server.restart();
    let with_root = |mode: &str, root: &std::path::Path| format!("{mode}&sslrootcert={}", root.display());

    for settings in ["prefer", "require", &with_root("verify-ca", &root)] {
        open(&mode("127.0.0.1", settings)).1.start([]);
    }
    open(&mode("localhost", &with_root("verify-full", &root)));
    assert!(refusal(&mode("127.0.0.1", "disable")).contains("no encryption"));
    assert!(refusal(&mode("127.0.0.1", &with_root("verify-full", &root))).contains("not valid for name"));
    for settings in ["verify-full", &with_root("verify-ca", &wrong_root), &with_root("require", &wrong_root)] {
        assert!(refusal(&mode("localhost", settings)).contains("invalid peer certificate"), "{settings}");
    }
}

#[test]
fn what_was_acknowledged_outlasts_a_crash_and_the_store_goes_on_by_itself() {
    // Left to itself, this server would acknowledge a commit ten seconds before it writes it.
    let Some(server) = Server::start(&["fsync=off", "synchronous_commit=off", "wal_writer_delay=10s"]) else { return };
    let (store, world) = open(&format!("{}?reconnect_timeout=0", server.url()));
    let mut family = world.start([]);
    let write = [world.write(&mut family, [set(0, "a", 1)])];

    server.crash();
    assert!(matches!(store.commit(&write)[..], [Err(Error::Unreachable(_))]));
    server.restart();

    assert_eq!(store.revision(family.state.family()).unwrap(), Some(1));
    assert!(matches!(store.commit(&write)[..], [Ok(_)]));
}

#[test]
fn a_pooler_that_drops_our_settings_is_recognised_too() {
    let Some(server) = shared() else { return };
    let Some(bouncer) = Bouncer::start(server, &["ignore_startup_parameters=options"]) else { return };
    let (_, world) = open(&format!("{}?schema={}", bouncer.url(), server.fresh_schema()));

    std::thread::scope(|scope| (0..8).for_each(|_| _ = scope.spawn(|| (0..5).for_each(|_| _ = world.start([])))));

    assert_eq!(world.instances(InstanceQuery::new()).len(), 40);
}

#[test]
fn the_threads_of_a_hosts_runtime_can_open_use_and_drop_a_store() {
    let Some(server) = shared() else { return };
    let work = || async { open(&server.fresh_url()).1.start([]).head.revision };
    let (one, many) = (tokio::runtime::Builder::new_current_thread().build(), tokio::runtime::Runtime::new().unwrap());

    assert_eq!((one.unwrap().block_on(work()), many.block_on(many.spawn(work())).unwrap()), (1, 1));
}

#[test]
fn a_batch_of_any_size_is_one_statement_a_table() {
    let Some(server) = shared() else { return };
    let schema = server.fresh_schema();
    let (store, world) = open(&format!("{}?schema={schema}", server.url()));
    let events = || world.beginning().into_iter().chain([world.task(2, None), set(0, "a", 1), set(0, "b", "x")]);
    let writes: Vec<_> = (0..50).map(|_| world.write(&mut world.unstarted(), events())).collect();

    assert!(store.commit(&writes).iter().all(Result::is_ok));

    for table in ["journal", "families", "instances", "tasks", "variables"] {
        let statements = format!("SELECT count(DISTINCT (xmin::text, cmin::text)) FROM {schema}.{table}");
        assert_eq!(server.sql(&statements), "1", "{table}");
    }
}

#[test]
fn a_batch_reads_only_its_own_tasks_even_while_there_are_few() {
    let Some(server) = shared() else { return };
    let schema = server.fresh_schema();
    let (store, world) = open(&format!("{}?schema={schema}", server.url()));
    server.sql(&format!(
        "SET search_path = {schema}; CREATE TABLE scanned (entries bigint);
         CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql SET search_path = {schema} AS $$ BEGIN
            INSERT INTO scanned VALUES (pg_stat_get_xact_tuples_returned('tasks_pkey'::regclass)); RETURN NULL; END $$;
         CREATE TRIGGER note AFTER UPDATE ON tasks EXECUTE FUNCTION note()"
    ));
    let mut families: Vec<_> = (0..50).map(|_| world.start([world.task(2, None)])).collect();
    let writes: Vec<_> = families[..5].iter_mut().map(|family| world.write(family, [completed(2)])).collect();

    assert!(store.commit(&writes).iter().all(Result::is_ok));

    assert_eq!(server.sql(&format!("SELECT entries FROM {schema}.scanned")), "5");
}

#[test]
fn a_copy_holds_everything_and_goes_on_where_its_source_stopped() {
    let Some(server) = shared() else { return };
    let source = Arc::new(agendum_sqlite::memory().unwrap());
    let mut world = World::new(source.clone());
    let waits = [world.job(3, Work::Enter, 0), world.subscription(4, Topic::Condition), world.task(5, Some("a\0b"))];
    let numbers = [0.1, -2.0, 1e300, f64::INFINITY].map(Value::Double).into_iter().chain([i64::MIN.into()]);
    let numbers = numbers.enumerate().map(|(index, number)| set(0, &format!("n{index}"), number));
    let events: Vec<Event> =
        waits.into_iter().chain(numbers).chain([offered(5, Party::Group("财务".into()))]).collect();
    let mut family = world.start(events);
    let large = [(agendum_core::LocalId(6), "x".repeat(5 << 20).into())];
    let last = world.commit(world.write_with(&mut family, [], &large)).unwrap().position;
    let history = world.history(&family);
    let target = Scratch::new(&server.url()).unwrap();
    let copy = || agendum_postgres::copy(source.database(), target.store().database(), &mut |_| ());

    assert!(copy().unwrap().contains(&("variables".into(), 5)));

    world.store = target.store();
    assert_eq!((world.history(&family), world.store.next_due().unwrap()), (history, Some(Moment(0))));
    assert!(world.run(&mut family, [completed(5)]).position > last);
    assert!(world.unstarted().state.family() > family.state.family());
    assert!(copy().unwrap_err().to_string().contains("the target is not empty"));
}

#[test]
fn a_copy_that_reads_back_differently_leaves_nothing() {
    let Some(server) = shared() else { return };
    let source = Arc::new(agendum_sqlite::memory().unwrap());
    World::new(source.clone()).start([set(0, "a", 0.25)]);
    let target = agendum_postgres::open(&format!("{}?schema=rounding", server.url())).unwrap();
    server.sql("ALTER TABLE rounding.variables ALTER number TYPE numeric(9, 1)");

    let failure = agendum_postgres::copy(source.database(), target.database(), &mut |_| ()).unwrap_err();

    assert!(failure.to_string().contains("`variables` does not read back"), "{failure}");
    assert!(target.instances(&InstanceQuery::new()).unwrap().is_empty());
}
