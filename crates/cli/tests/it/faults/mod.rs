//! Three real nodes on one PostgreSQL, under load, while nodes are killed and paused and the database is crashed.
//!
//! `AGENDUM_FAULT_ROUNDS` sets how often each of these happens.
#![cfg(unix)]

mod checker;
mod clients;
mod cluster;
mod diary;
mod doctoring;
mod full_disk;
mod nemesis;
mod node;

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use cluster::Cluster;

const CUSTOMERS: usize = 4;
const WORKERS: usize = 2;

/// Tells threads to finish, also if the one that owns it panics.
struct Stop<'a>(&'a AtomicBool);

impl Drop for Stop<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}

/// Runs the clients for as long as `trouble` lasts, and then gives the cluster this long to finish its work.
fn exercise(cluster: &Cluster, patience: Duration, trouble: impl FnOnce()) {
    let (is_closed, is_over) = (&AtomicBool::new(false), &AtomicBool::new(false));
    thread::scope(|scope| {
        let (closing, _ending) = (Stop(is_closed), Stop(is_over));
        let customer = |number| scope.spawn(move || clients::customer(cluster, number, is_closed));
        let customers: Vec<_> = (0..CUSTOMERS).map(customer).collect();
        (0..WORKERS).for_each(|number| _ = scope.spawn(move || clients::worker(cluster, number, is_over)));
        scope.spawn(|| clients::reader(cluster, is_over));
        trouble();
        drop(closing);
        customers.into_iter().for_each(|customer| customer.join().unwrap());
        let (began, engine) = (Instant::now(), cluster.engine());
        while !checker::is_at_rest(&engine) && began.elapsed() < patience {
            thread::sleep(Duration::from_millis(200));
        }
    });
}

#[test]
fn killed_and_paused_nodes_and_a_crashed_database_lose_nothing_and_repeat_nothing() {
    let Some(cluster) = Cluster::start() else { return };
    let rounds = std::env::var("AGENDUM_FAULT_ROUNDS").map_or(1, |count| count.parse().unwrap());

    exercise(&cluster, Duration::from_mins(5), || nemesis::torment(&cluster, rounds));

    let findings = checker::check(&cluster);
    assert!(findings.complaints.is_empty(), "{:#?}\n{}", findings.complaints, cluster.logs());
    println!("{}", findings.figures);
    assert!(findings.retried > 0, "no client noticed any trouble");
    doctoring::each_forgery_is_found(&cluster);
}

#[test]
#[ignore = "slow; `.ci/full faults` runs it"]
fn the_checker_finds_what_a_database_loses_that_acknowledges_too_early() {
    let Some(cluster) = Cluster::start() else { return };
    // The nodes turn this setting on for themselves, so it takes a trigger to turn it off again.
    cluster.sql(
        "CREATE FUNCTION haste() RETURNS trigger LANGUAGE plpgsql
             AS 'BEGIN SET LOCAL synchronous_commit = off; RETURN NULL; END';
         CREATE TRIGGER haste AFTER INSERT ON journal EXECUTE FUNCTION haste()",
    );

    exercise(&cluster, Duration::ZERO, || (0..8).for_each(|_| nemesis::crash_database_under_load(&cluster)));

    let complaints = checker::check(&cluster).complaints;
    assert!(complaints.iter().any(|it| it.contains(checker::LOST)), "{complaints:#?}");
    println!("{} complaints, such as: {}", complaints.len(), complaints[0]);
}
