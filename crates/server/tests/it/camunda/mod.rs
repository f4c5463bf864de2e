//! Camunda 7's REST API.

mod deploying;
mod external_tasks;
mod history;
mod instances;
mod tasks;
mod variables;

use serde_json::{Value as Json, json};

use crate::rig::{Client, Rig};

const ORDER: &str = include_str!("order.bpmn");

/// A server on which the process `order` is deployed.
struct Shop {
    rig: Rig,
    api: Client,
}

impl Shop {
    fn new() -> Self {
        let rig = Rig::new();
        let api = rig.admin().at("/engine-rest");
        let files: [(_, &[u8]); 2] = [("order.bpmn", ORDER.as_bytes()), ("order.html", b"<p>${hi}</p>")];
        api.upload("/deployment/create", &[("deployment-name", "shop")], &files).ok();
        Self { rig, api }
    }

    /// Starts an order, which waits for a worker, and gives its id.
    fn order(&self, key: &str, variables: Json) -> String {
        id(&self
            .api
            .post("/process-definition/key/order/start", json!({ "businessKey": key, "variables": variables }))
            .ok())
    }

    /// Starts an order at its user task, and gives the path of that.
    fn approval(&self, key: &str, variables: Json) -> String {
        let message = json!({ "messageName": "ordered", "businessKey": key, "processVariables": variables });
        self.api.post("/message", message).expect(204);
        format!("/task/{}", id(&self.api.get(&format!("/task?processInstanceBusinessKey={key}")).ok()[0]))
    }

    /// What worker `w` gets for a minute, with more terms for the topic.
    fn fetch(&self, terms: Json) -> Json {
        self.api.post("/external-task/fetchAndLock", fetching(terms)).ok()
    }

    /// One field of each record in a list.
    fn column(&self, path: &str, field: &str) -> Json {
        column(&self.api.get(path).ok(), field)
    }

    fn count(&self, list: &str, query: &str) -> u64 {
        self.api.get(&format!("{list}/count?{query}")).ok()["count"].as_u64().unwrap()
    }
}

fn fetching(mut terms: Json) -> Json {
    (terms["topicName"], terms["lockDuration"]) = (json!("stock"), json!(60_000));
    json!({ "workerId": "w", "maxTasks": 9, "sorting": null, "topics": [terms] })
}

fn id(record: &Json) -> String {
    record["id"].as_str().unwrap().into()
}

fn column(list: &Json, field: &str) -> Json {
    list.as_array().unwrap().iter().map(|record| record[field].clone()).collect()
}

/// Only these fields of a record, in this order.
fn fields(record: &Json, names: &str) -> Json {
    names.split(' ').map(|name| record.get(name).unwrap_or_else(|| panic!("no {name} in {record}")).clone()).collect()
}
