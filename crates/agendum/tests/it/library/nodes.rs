//! Engines that share one PostgreSQL, and hosts that share a transaction with them.

use agendum::postgres::tokio_postgres::{self, Client, IsolationLevel, NoTls};
use agendum_test_postgres::Server;
use tokio::runtime::Runtime;

use super::rig::*;

/// An engine with the process `p`, and the host's own connection with its own table, `orders`.
fn shop(builder: Builder, nodes: &str, paths: &str, story: impl AsyncFnOnce(&Engine, &mut Client)) {
    let Some(server) = agendum_test_postgres::shared() else { return };
    let engine = builder.open(&server.fresh_url()).unwrap();
    engine.deploy(process("p", nodes, paths)).unwrap();
    // With one thread, a call that blocked it would starve the host's connection.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let mut client = connect(&runtime, server);
    runtime.block_on(story(&engine, &mut client));
}

fn connect(runtime: &Runtime, server: &Server) -> Client {
    runtime.block_on(async {
        let (client, connection) = tokio_postgres::connect(&server.url(), NoTls).await.unwrap();
        tokio::spawn(connection);
        client.batch_execute("CREATE TEMPORARY TABLE orders (instance text)").await.unwrap();
        client
    })
}

async fn orders(client: &Client) -> Vec<String> {
    client.query_scalar("SELECT instance FROM orders", &[]).await.unwrap()
}

async fn order<'t>(engine: &Engine, client: &'t mut Client) -> (SharedTransaction<'t>, Id) {
    let mut shared = engine.enlist(client.transaction().await.unwrap()).await.unwrap();
    let instance = shared.run(|engine| engine.start("p")).await.unwrap().instance;
    shared.execute("INSERT INTO orders VALUES ($1)", &[&instance.to_string()]).await.unwrap();
    (shared, instance)
}

#[test]
fn a_hosts_row_and_the_process_commit_or_roll_back_together() {
    let heard = Counter::default();
    let listener = heard.clone();
    let builder = manual(&clock()).after_commit(move |_, _, _| _ = listener.add());
    shop(builder, "", "start > a > end", async |engine, client| {
        let (shared, abandoned) = order(engine, client).await;
        shared.rollback().await.unwrap();
        assert_eq!((orders(client).await.len(), engine.running(), heard.get()), (0, 0, 0));

        let (shared, instance) = order(engine, client).await;
        assert_eq!((engine.running(), heard.get()), (0, 0));
        shared.commit().await.unwrap();

        assert_eq!((orders(client).await, engine.running()), (vec![instance.to_string()], 1));
        assert!(heard.get() > 0 && instance != abandoned);
    });
}

#[test]
fn calls_in_a_hosts_transaction_see_each_other_and_a_rollback_leaves_no_trace_in_memory() {
    shop(manual(&clock()), "", "start > a > b > c > end", async |engine, client| {
        let instance = engine.begin();
        let mut shared = engine.enlist(client.transaction().await.unwrap()).await.unwrap();

        let advance = |node| move |engine: &Engine| engine.complete(engine.task_at(node), vars! { "last": node });
        shared.run(advance("a")).await.unwrap();
        assert_eq!(code(shared.run(|engine| engine.start("absent")).await), "not-found");
        assert_eq!(code(shared.run(|engine| engine.deploy(process("q", "", "start > end"))).await), "storage");
        shared.run(advance("b")).await.unwrap();
        shared.rollback().await.unwrap();

        assert_eq!((engine.open_nodes(), engine.variables(instance).unwrap()), (vec!["a".into()], vars! {}));
        advance("a")(engine).unwrap();
    });
}

#[test]
fn signals_and_jobs_follow_the_hosts_commit() {
    let nodes = throw("call", &event("signal", "go")) + &job("x");
    let builder = Engine::builder().clock(clock()).bind("x", |_| Ok(()));
    shop(builder, &nodes, "start > call > x > a > end", async |engine, client| {
        engine.deploy(process("q", &start_on(&event("signal", "go")), "start > b > end")).unwrap();
        let (shared, _) = order(engine, client).await;
        assert_eq!(engine.running(), 0);

        shared.commit().await.unwrap();

        assert_eq!(engine.running(), 2);
        eventually(|| engine.open_nodes().contains(&"a".into()));
    });
}

#[test]
fn an_open_transaction_holds_up_only_its_own_instances_and_the_feed_does_not_pass_it() {
    shop(manual(&clock()), "", "start > a > b > end", async |engine, client| {
        let (instance, task) = (engine.begin(), engine.task_at("a"));
        let feed = |after| engine.store().feed(after, 10).unwrap();
        let cursor = feed(Position::default())[0].position;
        let mut shared = engine.enlist(client.transaction().await.unwrap()).await.unwrap();
        shared.run(move |engine| engine.complete(task, vars! {})).await.unwrap();

        let rival = engine.spawn(move |engine| engine.set_variables(instance, vars! { "n": 1 }));
        let bystander = engine.begin();
        assert_eq!((feed(cursor), engine.feed_end().unwrap()), (vec![], cursor));
        shared.commit().await.unwrap();
        rival.await.unwrap();

        let entries: Vec<_> = feed(cursor).iter().map(|entry| (entry.family, entry.revision)).collect();
        assert_eq!(entries, [(instance.family, 2), (bystander.family, 1), (instance.family, 3)]);
    });
}

#[test]
fn a_transaction_that_has_failed_or_cannot_see_others_commits_is_refused() {
    shop(manual(&clock()), "", "start > a > end", async |engine, client| {
        let strict = client.build_transaction().isolation_level(IsolationLevel::Serializable).start().await.unwrap();
        assert!(engine.enlist(strict).await.err().unwrap().to_string().contains("not read committed"));

        let (shared, _) = order(engine, client).await;
        shared.batch_execute("SELECT 1 / 0").await.unwrap_err();

        assert_eq!((code(shared.commit().await), engine.running()), ("storage", 0));
    });
}

#[test]
fn a_worker_and_a_feed_reader_at_one_node_hear_of_a_commit_at_another() {
    let Some(server) = agendum_test_postgres::shared() else { return };
    let (builder, url) = (manual(&clock()).bind_worker("x", "print"), server.fresh_url());
    let [one, two] = [(); 2].map(|()| builder.clone().open(&url).unwrap());
    one.deploy(process("p", &service("x"), "start > x > end")).unwrap();
    let (mut offered, mut committed) = (two.work_offered(["print"]).unwrap(), two.next_commit());

    one.begin();

    // The clock stands still, so no periodic look can be the cause.
    eventually(|| has_resolved(&mut offered));
    eventually(|| has_resolved(&mut committed));
}
