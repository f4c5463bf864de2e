use agendum::{Start, vars};
use serde_json::json;

use super::*;

fn all_pages(client: &Client, list: &str) -> Vec<String> {
    let (mut ids, mut after) = (Vec::new(), String::new());
    loop {
        let page = client.get(&format!("{list}&limit=2{after}")).ok();
        ids.extend(each(&page, "id"));
        let Some(next) = page["next"].as_str() else { return ids };
        after = format!("&after={next}");
    }
}

fn with_orders() -> Rig {
    let rig = Rig::new();
    deploy(&rig, &[TASK]);
    for (number, name) in [Some("b"), None, Some("a"), Some("b"), None, Some("丙"), Some("b")].into_iter().enumerate()
    {
        let start = Start::key("p").variables(vars! { "amount": number as i32 * 10, "code": format!("c{number}") });
        rig.engine.as_user("mei").start(name.into_iter().fold(start, Start::name)).unwrap();
    }
    rig.engine.cancel("4".parse().unwrap(), None).unwrap();
    rig
}

#[test]
fn pages_add_up_to_the_whole_list_in_every_order() {
    let rig = with_orders();
    let orders = ["", "&sort=name", "&sort=ended", "&sort=duration", "&variable=amount>=10"];
    for client in [v1(rig.admin()), v1(rig.user("mei"))] {
        for (order, descending) in orders.iter().flat_map(|order| [(order, false), (order, true)]) {
            let list = format!("/instances?state=any&descending={descending}{}", order.replace('>', "%3E"));
            let whole = each(&client.get(&list).ok(), "id");
            assert!(whole.len() >= 6);
            assert_eq!(all_pages(&client, &list), whole, "{list}");
        }
        assert_eq!(all_pages(&client, "/me/to-do?sort=due"), each(&client.get("/me/to-do").ok(), "id"));
    }
}

#[test]
fn a_page_neither_repeats_nor_skips_when_earlier_records_go() {
    let rig = with_orders();
    let admin = v1(rig.admin());
    let first = admin.get("/instances?limit=2&total=true").ok();
    assert_eq!((each(&first, "id"), &first["total"]), (vec!["1".into(), "2".into()], &json!(6)));
    admin.post("/instances/2/cancel", json!({})).expect(204);
    admin.delete("/instances/2").expect(204);

    let after = id(&first["next"]);
    assert_eq!(each(&admin.get(&format!("/instances?limit=2&after={after}")).ok(), "id"), ["3", "5"]);
    admin.get(&format!("/instances?sort=name&after={after}")).expect(400);
    admin.get("/instances?after=x").expect(400);
}

#[test]
fn variables_are_tested_by_value_and_by_pattern() {
    let admin = v1(with_orders().admin());
    let found = |tests: &str| each(&admin.get(&format!("/instances?{tests}")).ok(), "id");
    assert_eq!(found("variable=amount%3E10&variable=amount%3C=40"), ["3", "5"]);
    assert_eq!(found("variable=code=c5"), ["6"]);
    assert_eq!(found("variable=code~c_&id=1&id=7"), ["1", "7"]);
    admin.get("/instances?variable=amount").expect(400);
}

#[test]
#[ignore = "slow; `.ci/full api` runs it"]
fn each_api_gives_a_page_of_ten_thousand_and_no_more() {
    let rig = Rig::new();
    let rounds =
        "<multiInstanceLoopCharacteristics><loopCardinality>10001</loopCardinality></multiInstanceLoopCharacteristics>";
    deploy(&rig, &[&format!(r#"<userTask id="sign">{rounds}</userTask>"#)]);
    rig.engine.start("p").unwrap();
    let (admin, length) = (rig.admin(), |list: &Json| list.as_array().unwrap().len());
    for size in [10_000, 10_001] {
        let ours = admin.get(&format!("/api/v1/tasks?limit={size}")).ok();
        assert_eq!(length(&ours["items"]), 10_000);
        assert_eq!(length(&admin.get(&format!("/api/v1/tasks?after={}", id(&ours["next"]))).ok()["items"]), 1);
        let theirs = admin.get(&format!("/flowable-rest/service/runtime/tasks?size={size}")).ok();
        assert_eq!((length(&theirs["data"]), &theirs["total"]), (10_000, &json!(10_001)));
    }
    assert_eq!(length(&admin.get("/engine-rest/task?maxResults=10000").ok()), 10_000);
    assert!(admin.get("/engine-rest/task?maxResults=10001").expect(400).to_string().contains("more than 10000"));
}

#[test]
fn a_page_of_events_has_a_thousand_commits_and_no_more() {
    let rig = Rig::new();
    deploy(&rig, &[TASK]);
    let instance = rig.engine.start("p").unwrap().instance;
    (0..1000).for_each(|_| _ = rig.engine.comment(instance, "x").unwrap());
    for size in [1000, 1001] {
        assert_eq!(each(&v1(rig.admin()).get(&format!("/events?limit={size}")).ok(), "position").len(), 1000);
    }
}

#[test]
fn a_switch_that_is_false_finds_the_others() {
    let rig = Rig::new();
    let admin = v1(rig.admin());
    let failing = r#"<serviceTask id="price" f:async="true" f:expression="${missing.price}"/>"#;
    for element in [TASK, r#"<userTask id="review"/>"#, failing] {
        deploy(&rig, &[element]);
        rig.engine.start("p").unwrap();
    }
    let job = &each(&admin.get("/jobs").ok(), "id")[0];
    admin.patch(&format!("/jobs/{job}"), json!({ "attempts_left": 0 })).expect(204);
    let split =
        |list: &str, field| [true, false].map(|is| each(&admin.get(&format!("{list}={is}")).ok(), field).join(" "));
    assert_eq!(split("/tasks?unassigned", "instance"), ["2", "1"]);
    assert_eq!(split("/instances?with_incident", "id"), ["3", "1 2"]);
    assert_eq!(split("/instances?roots", "id"), ["1 2 3", ""]);
    assert_eq!(split("/definitions?latest", "version"), ["3", "1 2"]);
}
