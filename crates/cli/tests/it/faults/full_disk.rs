//! A file system that is really full. `AGENDUM_SMALL_DISK` names an empty one of about 150 MB.

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use agendum_test_postgres::Server;
use serde_json::{Value as Json, json};

use super::node::{Caller, Node};
use crate::support::*;

#[test]
#[ignore = "needs a file system to fill; `.ci/full disk` runs it"]
fn on_a_full_disk_commands_fail_clearly_and_go_on_once_there_is_room() {
    let disk = PathBuf::from(std::env::var_os("AGENDUM_SMALL_DISK").expect("AGENDUM_SMALL_DISK is set"));
    fill_and_free(disk.join("agendum.db").to_str().unwrap(), disk.join("ballast"));
    let postgres = Server::start_in(&disk, &[]).expect("PostgreSQL is installed");
    fill_and_free(&postgres.fresh_url(), disk.join("ballast"));
}

fn fill_and_free(database: &str, ballast: PathBuf) {
    let (desk, caller) = (Desk::new(), Caller::new(Duration::from_mins(1)));
    desk.write("processes/p.bpmn", &file(&process("p", &[TASK, ASYNC], "")));
    let node = Node::start(&desk, database, "node.log");
    let call = |path: &str, key: Option<&str>, body: &Json| caller.call(&node.url, path, key, body).unwrap();
    let open_tasks = || call("/tasks?limit=10000", None, &Json::Null).1["items"].take();
    let scan: String = std::iter::repeat_with(fastrand::alphanumeric).take(20_000).collect();
    let request = json!({ "process": "p", "variables": { "scan": scan } });
    let start = |number: usize| call("/instances", Some(&number.to_string()), &request);
    assert_eq!(start(0).0, 201);

    let mut a_gigabyte = std::io::Read::take(std::io::repeat(0), 1 << 30);
    let filling = std::io::copy(&mut a_gigabyte, &mut File::create(&ballast).unwrap());
    assert_eq!(filling.expect_err("the disk is small").kind(), std::io::ErrorKind::StorageFull);
    let (granted, (status, reply)) = (1..200).map(|it| (it, start(it))).find(|(_, reply)| reply.0 != 201).unwrap();

    assert_eq!(status, 507, "{database}: {reply}");
    ["storage-full", "out of space"].into_iter().for_each(|part| assert_has(&reply.to_string(), part));
    assert_eq!(start(granted).0, 507);
    assert_eq!(each(&open_tasks(), "id").len(), granted, "reads go on, and the failed command has left nothing");

    std::fs::remove_file(ballast).unwrap();

    assert_eq!(start(granted).0, 201);
    let tasks = open_tasks();
    assert_eq!(each(&tasks, "id").len(), granted + 1);
    for task in each(&tasks, "id") {
        assert_eq!(call(&format!("/tasks/{task}/complete"), None, &json!({})).0, 200);
    }
    let mut looks = (0..600).inspect(|_| std::thread::sleep(Duration::from_millis(100)));
    assert!(looks.any(|_| call("/instances", None, &Json::Null).1["items"] == json!([])), "jobs do not run");
}
