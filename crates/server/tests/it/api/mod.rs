//! Our own API.

mod accounts;
mod console;
mod deliveries;
mod events;
mod guards;
mod lists;
mod operations;
mod provider;
mod quotes;
mod remote;
mod requests;
mod trials;

use agendum::{Files, Organisation};
use serde_json::Value as Json;

use crate::rig::{Client, Rig};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");

const TASK: &str = r#"<userTask id="review" f:assignee="mei"/>"#;
const CLASS: &str = r#"<serviceTask id="price" f:class="com.example.Price"/>"#;

fn v1(client: Client) -> Client {
    client.at("/api/v1")
}

/// Deploys the process `p`, which goes through these elements, each with an id.
fn deploy(rig: &Rig, elements: &[&str]) {
    let ids = elements.iter().map(|element| element.split('"').nth(1).unwrap());
    let ids: Vec<_> = ["start"].into_iter().chain(ids).collect();
    let flow =
        |pair: &[&str]| format!(r#"<sequenceFlow id="to-{1}" sourceRef="{0}" targetRef="{1}"/>"#, pair[0], pair[1]);
    let file = format!(
        r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:f="http://flowable.org/bpmn"
           targetNamespace="t"><process id="p"><startEvent id="start"/>{}{}</process></definitions>"#,
        elements.concat(),
        ids.windows(2).map(flow).collect::<String>(),
    );
    rig.engine.deploy(Files::new().bytes("p.bpmn", file)).unwrap();
}

/// The example company, with its request for time off.
fn with_company(rig: &Rig) {
    let company = std::fs::read_to_string(format!("{EXAMPLES}/approvals/company.yaml")).unwrap();
    rig.engine.load_organisation(&Organisation::from_yaml(&company).unwrap()).unwrap();
    let [flow, policy] = ["timeoff.snaker", "timeoff.policy.yaml"].map(|name| format!("{EXAMPLES}/approvals/{name}"));
    rig.engine.deploy(Files::at(flow).path(policy)).unwrap();
}

/// One field of each item of a list.
fn each(list: &Json, field: &str) -> Vec<String> {
    let text = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    list.get("items").unwrap_or(list).as_array().unwrap().iter().map(|item| text(&item[field])).collect()
}

fn id(value: &Json) -> &str {
    value.as_str().unwrap()
}
