//! What happens to the cluster. Each blow falls while commands are being acknowledged.

use std::sync::atomic::Ordering::SeqCst;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::cluster::{Cluster, NODES};

/// Longer than a job's lease, and than the database lets a transaction stand idle.
const LONG_PAUSE: Duration = Duration::from_secs(12);

pub fn torment(cluster: &Cluster, rounds: usize) {
    for round in 0..rounds {
        let [killed, paused] = [(); 2].map(|()| fastrand::usize(..NODES));
        await_progress(cluster);
        kill(cluster, killed);
        await_progress(cluster);
        cluster.start_node(killed);

        await_progress(cluster);
        let signal = |name| cluster.node(paused).as_ref().unwrap().signal(name);
        signal("STOP");
        sleep(if round % 4 == 3 { LONG_PAUSE } else { Duration::from_millis(fastrand::u64(2000..4000)) });
        if round % 3 == 2 {
            crash_database(cluster);
        }
        signal("CONT");

        crash_database_under_load(cluster);
        if round % 5 == 4 {
            await_progress(cluster);
            (0..NODES).for_each(|number| kill(cluster, number));
            crash_database(cluster);
            std::thread::scope(|scope| {
                (0..NODES).for_each(|number| _ = scope.spawn(move || cluster.start_node(number)))
            });
        }
    }
    await_progress(cluster);
}

fn kill(cluster: &Cluster, number: usize) {
    let mut node = cluster.node(number).take().unwrap();
    assert!(node.is_running(), "node {number} has ended by itself\n{}", cluster.logs());
}

pub fn crash_database_under_load(cluster: &Cluster) {
    await_progress(cluster);
    crash_database(cluster);
}

fn crash_database(cluster: &Cluster) {
    cluster.database.crash();
    sleep(Duration::from_millis(fastrand::u64(..1000)));
    cluster.database.restart();
}

fn await_progress(cluster: &Cluster) {
    let (began, wanted) = (Instant::now(), cluster.progress.load(SeqCst) + fastrand::u64(30..90));
    while cluster.progress.load(SeqCst) < wanted {
        assert!(began.elapsed() < Duration::from_mins(3), "the cluster does not recover\n{}", cluster.logs());
        sleep(Duration::from_millis(5));
    }
}
