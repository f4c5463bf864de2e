//! The checker can fail: it finds each of these forgeries in the logs and the database of a run that passed.

use agendum::{Signal, Start, vars};

use super::checker::{LOST, check};
use super::cluster::{Cluster, NODES};
use super::diary::{self, Line};

pub fn each_forgery_is_found(cluster: &Cluster) {
    (0..NODES).for_each(|number| *cluster.node(number) = None);
    let (desk, engine) = (&cluster.desk, cluster.engine());
    let is_found = |complaints: &[&str]| {
        let found = check(cluster).complaints;
        for complaint in complaints {
            assert!(found.iter().any(|it| it.contains(complaint)), "`{complaint}` is not among {found:#?}");
        }
    };

    let read = std::fs::read_to_string(desk.path("reader.diary")).unwrap();
    let mut lines: Vec<_> = read.split_inclusive('\n').collect();
    lines.remove(lines.len() / 2);
    desk.write("reader.diary", &lines.concat());
    diary::write(desk, "forger", &Line::Acknowledged { key: "invented".into(), instance: "1-0".into(), tries: 1 });
    is_found(&["the reader got", &format!("invented {LOST}")]);

    engine.start(Start::key("order").variables(vars! { "key": "customer0-1" })).unwrap();
    engine.signal(Signal::named("go").variables(vars! { "key": "unasked" })).unwrap();
    engine.signal("go").unwrap();
    engine.start("tick").unwrap();
    cluster.sql("DELETE FROM journal WHERE position = (SELECT min(position) FROM journal WHERE revision = 2)");
    is_found(&[
        "customer0-1 took effect 2 times",
        "unasked took effect, and was never acknowledged",
        "has not ended",
        "through `pause` 0 times",
        "firings of the start timer",
        "instances that signals started",
        "has a gap before revision 3",
    ]);
}
