//! Flowable's process API. `conformance/flowable` compares it with the original, request by request.

mod conventions;
mod people;
mod repository;
mod running;
mod variables;

use agendum::Files;
use serde_json::{Value as Json, json};

use crate::rig::{Client, Rig};

const BASE: &str = "/process-api";
const LEAVE: &str = include_str!("../../../../../conformance/flowable/models/leave.bpmn20.xml");
const WAITS: &str = include_str!("../../../../../conformance/flowable/models/waits.bpmn");

/// A server with both models, and its administrator.
fn deployed() -> (Rig, Client) {
    let rig = Rig::new();
    rig.engine.deploy(Files::new().bytes("leave.bpmn", LEAVE).bytes("waits.bpmn", WAITS)).unwrap();
    let api = rig.admin().at(BASE);
    (rig, api)
}

trait Shorthand {
    /// Starts a process, and returns the instance's id.
    fn begin(&self, key: &str, variables: Json) -> String;
    /// One field of each record of a page.
    fn column(&self, path: &str, field: &str) -> Vec<Json>;
    /// The id of a page's only record.
    fn only(&self, path: &str) -> String;
}

impl Shorthand for Client {
    #[track_caller]
    fn begin(&self, key: &str, variables: Json) -> String {
        let start = json!({ "processDefinitionKey": key, "variables": variables });
        id_of(&self.post("/runtime/process-instances", start).expect(201))
    }

    #[track_caller]
    fn column(&self, path: &str, field: &str) -> Vec<Json> {
        self.get(path).ok()["data"].as_array().unwrap().iter().map(|record| record[field].clone()).collect()
    }

    #[track_caller]
    fn only(&self, path: &str) -> String {
        let page = self.get(path).ok();
        assert_eq!(page["total"], 1, "{page}");
        id_of(&page["data"][0])
    }
}

fn id_of(record: &Json) -> String {
    record["id"].as_str().unwrap().into()
}
