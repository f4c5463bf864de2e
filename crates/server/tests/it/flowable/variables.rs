//! Variables: their types, their scopes, and filters on them.

use agendum::Files;
use serde_json::json;

use super::{BASE, LEAVE, Shorthand, deployed};

#[test]
fn each_type_comes_back_as_it_was_written() {
    let (_rig, api) = deployed();
    let values = json!({
        "string": "请假", "integer": 7, "short": 7, "long": 7, "double": 7.0, "boolean": true,
        "date": "2026-03-01T10:00:00.000Z", "localDate": "2026-03-01", "localDateTime": "2026-03-01T10:00",
        "bigDecimal": "1.50", "bigInteger": "123456789012345678901234567890", "json": { "lines": [1] },
        "uuid": "0192f0c1-0000-7000-8000-00000000abcd",
    });
    let own = format!("/runtime/process-instances/{}/variables", api.begin("leave", json!([])));

    for (kind, value) in values.as_object().unwrap() {
        let variable = json!({ "name": kind, "type": kind, "value": value, "scope": null });
        api.post(&own, json!([variable])).expect(201);
        assert_eq!(api.get(&format!("{own}/{kind}")).ok(), variable);
    }
    for (kind, value) in
        [("integer", json!("7")), ("colour", json!(1)), ("uuid", json!("1")), ("bigDecimal", json!("1e999999999"))]
    {
        api.put(&own, json!([{ "name": "wrong", "type": kind, "value": value }])).expect(400);
    }
}

#[test]
fn bytes_are_uploaded_and_fetched_apart_and_java_objects_are_refused() {
    let (_rig, api) = deployed();
    let own = format!("/runtime/process-instances/{}/variables", api.begin("leave", json!([])));
    let upload = |kind| api.upload(&own, &[("name", "a/b"), ("type", kind)], &[("scan", &[0, 255])]);
    let fetch = |variable: &serde_json::Value| {
        api.get(variable["valueUrl"].as_str().unwrap().split_once(BASE).unwrap().1).bytes
    };

    upload("serializable").expect(415);
    assert_eq!(fetch(&upload("binary").expect(201)), [0, 255]);
    assert_eq!(fetch(&api.column("/history/historic-variable-instances", "variable")[0]), [0, 255]);
}

#[test]
fn a_global_write_passes_a_local_variable_of_the_same_name() {
    let (_rig, api) = deployed();
    api.begin("leave", json!([{ "name": "days", "value": 1 }]));
    let own = format!("/runtime/tasks/{}/variables", api.only("/runtime/tasks"));
    api.post(&own, json!([{ "name": "days", "value": 2 }])).expect(201);

    api.put(&format!("{own}/days"), json!({ "name": "days", "value": 3, "scope": "global" })).ok();
    assert_eq!(api.get(&own).ok(), json!([{ "name": "days", "type": "integer", "value": 2, "scope": "local" }]));
    assert_eq!(api.get(&format!("{own}/days?scope=global")).ok()["value"], 3);
}

#[test]
fn a_hidden_field_can_be_neither_read_nor_found_by_its_value() {
    let (rig, api) = deployed();
    let policy = "process: leave\nsteps:\n  review:\n    fields: {salary: hidden}\n";
    rig.engine.deploy(Files::new().bytes("leave.bpmn", LEAVE).bytes("leave.policy.yaml", policy)).unwrap();
    api.begin("leave", json!([{ "name": "salary", "value": 90_210 }]));
    let omar = rig.user("omar").at(BASE);

    for list in [
        "runtime/tasks?includeProcessVariables=true",
        "history/historic-variable-instances",
        "runtime/variable-instances",
    ] {
        let shows = |client: &crate::rig::Client| client.get(&format!("/{list}")).ok().to_string().contains("90210");
        assert_eq!((shows(&api), shows(&omar)), (true, false), "{list}");
    }
    for name in [json!("salary"), json!(null)] {
        let query = json!({ "processInstanceVariables": [{ "name": name, "operation": "equals", "value": 90_210 }] });
        assert_eq!(
            [&api, &omar].map(|client| client.post("/query/tasks", query.clone()).ok()["total"].clone()),
            [1, 0]
        );
    }
}
