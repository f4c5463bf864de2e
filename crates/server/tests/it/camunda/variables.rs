use agendum::Value;

use super::*;

fn object(class: &str, text: &str) -> Json {
    json!({ "type": "Object", "value": text, "valueInfo": { "objectTypeName": class, "serializationDataFormat": "application/json" } })
}

#[test]
fn every_type_comes_back_as_it_was_sent() {
    let shop = Shop::new();
    let path = format!("/process-instance/{}/variables/x", shop.order("A", json!({})));
    let plain = [
        ("String", json!("文")),
        ("Boolean", json!(true)),
        ("Short", json!(1)),
        ("Integer", json!(1)),
        ("Long", json!(9_007_199_254_740_993_i64)),
        ("Double", json!(1.5)),
        ("Date", json!("2026-03-01T10:00:00.120+0000")),
        ("Null", json!(null)),
        ("Bytes", json!("aGk=")),
        ("Json", json!(r#"{"a":[1]}"#)),
        ("Xml", json!("<a/>")),
    ];
    let plain = plain.map(|(kind, value)| json!({ "type": kind, "value": value, "valueInfo": {} }));
    let objects = [object("shop.Item", r#"{"size":2}"#), object("java.util.ArrayList<shop.Item>", r#"[{"size":2}]"#)];
    for sent in plain.into_iter().chain(objects) {
        shop.api.put(&path, sent.clone()).expect(204);
        assert_eq!(shop.api.get(&format!("{path}?deserializeValue=false")).ok(), sent);
    }
    assert_eq!(shop.api.get(&path).ok()["value"], json!([{ "size": 2 }]));
    assert!(matches!(shop.rig.engine.variable("1".parse().unwrap(), "x").unwrap(), Some(Value::List(_))));
}

#[test]
fn types_may_be_in_lower_case_or_absent_and_numbers_quoted() {
    let shop = Shop::new();
    let sent = json!({
        "a": { "type": "long", "value": "7" },
        "b": { "value": 1.5 },
        "c": { "type": "string", "value": null, "valueInfo": null },
        "d": { "value": 1, "valueInfo": { "transient": true } },
    });
    let stored = shop.api.get(&format!("/process-instance/{}/variables", shop.order("A", sent))).ok();
    let kinds: Json = stored.as_object().unwrap().iter().map(|(name, it)| (name, it["type"].clone())).collect();
    assert_eq!(kinds, json!({ "a": "Long", "b": "Double", "c": "Null" }));
}

#[test]
fn a_value_that_does_not_fit_its_type_is_refused_and_java_objects_are_never_read() {
    let shop = Shop::new();
    let path = format!("/process-instance/{}/variables/x", shop.order("A", json!({})));
    for (kind, value) in [
        ("Integer", json!(1.5)),
        ("Short", json!(70_000)),
        ("Boolean", json!("yes")),
        ("Json", json!("{")),
        ("Odd", json!(1)),
    ] {
        assert!(
            shop.api.put(&path, json!({ "type": kind, "value": value })).expect(400)["message"]
                .as_str()
                .unwrap()
                .contains("`x`")
        );
    }
    let java = json!({ "serializationDataFormat": "application/x-java-serialized-object" });
    shop.api.put(&path, json!({ "type": "Object", "value": "rO0A", "valueInfo": java })).expect(415);
    shop.api.get(&path).expect(404);
}

#[test]
fn a_file_is_uploaded_listed_without_its_content_and_downloaded() {
    let shop = Shop::new();
    let path = format!("/process-instance/{}/variables/scan", shop.order("A", json!({})));

    shop.api.upload(&format!("{path}/data"), &[("valueType", "File")], &[("a.txt", b"hi")]).expect(204);

    assert_eq!(
        shop.api.get(&path).ok(),
        json!({ "type": "File", "value": null, "valueInfo": { "filename": "a.txt" } })
    );
    assert_eq!(shop.api.get(&format!("{path}/data")).text(), "hi");
    let kept = id(&shop.api.get("/history/variable-instance?variableName=scan").ok()[0]);
    assert_eq!(shop.api.get(&format!("/history/variable-instance/{kept}/data")).text(), "hi");
}

#[test]
fn a_task_has_variables_of_its_own_beside_those_of_its_instance() {
    let shop = Shop::new();
    let task = shop.approval("A", json!({ "old": { "value": 1 } }));
    let names = |path: &str| shop.api.get(path).ok().as_object().unwrap().keys().cloned().collect::<Vec<_>>();

    shop.api.put(&format!("{task}/localVariables/draft"), json!({ "value": 1 })).expect(204);
    let patch = json!({ "modifications": { "new": { "value": 2 } }, "deletions": ["old"] });
    shop.api.post(&format!("{task}/variables"), patch).expect(204);

    assert_eq!(names(&format!("{task}/variables")), ["new", "draft"]);
    assert_eq!(names("/process-instance/1/variables"), ["new"]);
}
