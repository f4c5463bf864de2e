use super::*;

#[test]
fn a_task_is_claimed_delegated_resolved_and_completed() {
    let shop = Shop::new();
    let (api, task) = (&shop.api, shop.approval("A", json!({})));
    let send = |action: &str, user: &str| api.post(&format!("{task}/{action}"), json!({ "userId": user }));
    let holders = || fields(&api.get(&task).ok(), "assignee owner delegationState");

    send("claim", "mei").expect(204);
    assert_eq!(send("claim", "li").expect(409)["type"], "TaskAlreadyClaimedException");
    send("delegate", "li").expect(204);
    assert_eq!(holders(), json!(["li", "mei", "PENDING"]));
    assert_eq!(shop.column(&format!("{task}/identity-links"), "type"), json!(["candidate", "assignee", "owner"]));
    send("resolve", "").expect(204);
    assert_eq!(holders(), json!(["mei", "mei", "RESOLVED"]));

    let result = json!({ "variables": { "fine": { "value": true } }, "withVariablesInReturn": true });
    assert_eq!(api.post(&format!("{task}/complete"), result).ok()["fine"]["type"], "Boolean");
    api.get(&task).expect(404);
}

#[test]
fn tasks_are_found_by_each_kind_of_filter_in_the_url_and_in_a_body() {
    let shop = Shop::new();
    let people = json!({ "users": [{ "id": "li", "groups": ["sales"] }] });
    shop.rig.engine.load_organisation(&serde_json::from_value(people).unwrap()).unwrap();
    let first = shop.approval("A", json!({ "unit_price": { "value": "Low" }, "size": { "value": 1 } }));
    shop.approval("B", json!({ "size": { "value": 5 } }));
    let details = json!({ "name": "Check", "assignee": "mei", "priority": 80, "due": "2026-03-05T00:00:00.000+0100" });
    shop.api.put(&first, details).expect(204);

    for (query, expected) in [
        ("candidateUser=li", 1),
        ("candidateGroups=sales,it&includeAssignedTasks=true", 2),
        ("withCandidateGroups=true", 1),
        ("assigneeLike=m%25&minPriority=80&name=check", 1),
        ("assigned=false&active=true&cacheBuster=1", 2),
        ("dueBefore=2026-03-04T23:30:00.000+0000", 1),
        ("followUpBeforeOrNotExistent=2026-03-01T00:00:00.000%2B0000", 2),
        ("processVariables=unit_price_eq_low&variableValuesIgnoreCase=true", 1),
        ("processInstanceId=nonsense", 0),
        ("processDefinitionName=Order&taskDefinitionKeyIn=approve,x", 2),
    ] {
        assert_eq!(shop.count("/task", query), expected, "{query}");
    }
    let large = json!({ "processVariables": [{ "name": "size", "operator": "gt", "value": 2 }], "assignee": null });
    assert_eq!(column(&shop.api.post("/task", large).ok(), "name"), json!(["Approve"]));
    let by_priority = json!({ "sorting": [{ "sortBy": "priority", "sortOrder": "desc" }] });
    assert_eq!(column(&shop.api.post("/task?firstResult=1&maxResults=1", by_priority).ok(), "priority"), json!([50]));
}

#[test]
fn a_filter_that_cannot_be_applied_is_refused() {
    let api = Shop::new().api;
    for query in [
        "assigneeExpression=x",
        "caseInstanceId=1",
        "updatedAfter=x",
        "priority=high",
        "sortBy=name",
        "sortBy=x&sortOrder=asc",
    ] {
        api.get(&format!("/task?{query}")).expect(400);
    }
    assert_eq!(api.post("/task", json!({ "orQueries": [{}] })).expect(400)["message"], "`orQueries` is not supported");
    api.post("/task", json!({ "orQueries": [], "withCandidateUsers": false })).ok();
}

#[test]
fn a_form_shows_its_defaults_and_checks_what_is_submitted() {
    let shop = Shop::new();
    let (api, task) = (&shop.api, shop.approval("A", json!({})));
    let submit = |discount| {
        let variables = json!({ "discount": { "value": discount }, "extra": { "value": 1 } });
        api.post(&format!("{task}/submit-form"), json!({ "variables": variables, "withVariablesInReturn": true }))
    };

    assert_eq!(fields(&api.get(&format!("{task}/form-variables")).ok()["discount"], "type value"), json!(["Long", 5]));
    assert_eq!(api.get(&format!("{task}/deployed-form")).text(), "<p>${hi}</p>");
    submit(99).expect(400);
    let stored = submit(9).ok();
    assert_eq!([&stored["discount"]["type"], &stored["extra"]["type"]], ["Long", "Integer"]);

    let started = api.post("/process-definition/key/order/submit-form", json!({ "withVariablesInReturn": true })).ok();
    assert_eq!(started["variables"]["copies"]["value"], 1);
}

#[test]
fn links_and_comments_are_added_and_taken_away() {
    let shop = Shop::new();
    let (api, task) = (&shop.api, shop.approval("A", json!({})));
    let (links, comments) = (format!("{task}/identity-links"), format!("{task}/comment"));

    api.post(&links, json!({ "userId": "li", "type": "candidate" })).expect(204);
    api.post(&format!("{links}/delete"), json!({ "groupId": "sales", "type": "candidate" })).expect(204);
    api.post(&links, json!({ "groupId": "sales", "type": "assignee" })).expect(400);
    assert_eq!(api.get(&links).ok(), json!([{ "userId": "li", "groupId": null, "type": "candidate" }]));

    let [first, _] =
        ["one", "two"].map(|text| api.post(&format!("{comments}/create"), json!({ "message": text })).ok());
    assert_eq!(shop.column(&comments, "message"), json!(["two", "one"]));
    api.delete(&format!("{comments}/{}", id(&first))).expect(204);
    assert_eq!(shop.column(&comments, "userId"), json!(["admin"]));
}

#[test]
fn a_form_key_from_a_variable_opens_only_forms_to_a_user() {
    let Shop { rig, api } = Shop::new();
    let status = |client: &crate::rig::Client, key: &str, file: &str| {
        let model = super::ORDER.replace(
            r#"camunda:candidateGroups="sales" camunda:formKey="embedded:deployment:order.html""#,
            &format!(r#"camunda:assignee="mei" camunda:formKey="embedded:deployment:{key}""#),
        );
        let files = agendum::Files::new().bytes("order.bpmn", model).bytes("order.html", "a").bytes("notes.txt", "b");
        rig.engine.deploy(files).unwrap();
        let start = agendum::Start::message("ordered").variables(agendum::vars! { "file": file });
        let instance = rig.engine.start(start).unwrap().instance;
        let task = id(&api.get(&format!("/task?processInstanceId={instance}")).ok()[0]);
        [format!("/engine-rest/task/{task}/deployed-form"), format!("/api/v1/tasks/{task}/form/page")]
            .map(|path| client.get(&path).status)
    };
    let (mei, admin) = (rig.user("mei"), rig.admin());
    assert_eq!(status(&mei, "${file}", "order.html"), [200; 2]);
    assert_eq!(status(&mei, "${file}", "order.bpmn"), [404; 2]);
    assert_eq!(status(&mei, "${file}", "notes.txt"), [404; 2]);
    assert_eq!(status(&mei, "notes.txt", ""), [200; 2]);
    assert_eq!(status(&admin, "${file}", "notes.txt"), [200; 2]);
}

#[test]
fn a_filter_finds_nothing_by_an_id_whose_key_or_version_is_another() {
    let shop = Shop::new();
    shop.approval("A", json!({}));
    for (list, name) in [
        ("/task", "processDefinitionId"),
        ("/process-instance", "processDefinitionId"),
        ("/history/process-instance", "processDefinitionIdIn"),
        ("/process-definition", "processDefinitionIdIn"),
    ] {
        let counts =
            ["order:1:1", "other:1:1", "order:2:1", "order:1:9"].map(|id| shop.count(list, &format!("{name}={id}")));
        assert_eq!(counts, [1, 0, 0, 0], "{list}");
    }
    shop.order("B", json!({}));
    let fetched = |id: &str| shop.fetch(json!({ "processDefinitionId": id })).as_array().unwrap().len();
    assert_eq!(["other:1:1", "order:1:1"].map(fetched), [0, 1]);
}
