use super::office::*;
use crate::elements::sketch::service;
use crate::library::rig::Counter;

const GATE: &str = r#"<exclusiveGateway id="gate"/>"#;

fn route(files: Files, variables: Variables) -> Vec<String> {
    outline(Office::with(files).as_user("employee").preview(Start::key("p").variables(variables)))
}

#[test]
fn a_preview_runs_no_host_code_and_uses_nothing_up() {
    let calls = Counter::default();
    let builder = Engine::builder().bind("price", calls.handler()).execution_listener(calls.handler());
    let paths = "start > price > a > gate > [${cost gt 5}] b > end; gate > [${cost <= 5}] end";
    let office = Office::open(
        builder,
        governed(&(service("price") + GATE), paths, &["a: {approvers: {manager: 1}}\nserial: '{00}'"]),
    );
    let employee = office.as_user("employee");
    assert_eq!(outline(employee.preview("p")), ["a:manager", "gate: ? `cost` is not known yet"]);
    assert_eq!(calls.get(), 0);

    let first = office.instance(employee.start("p").unwrap().instance).unwrap();
    assert_eq!((first.id.to_string().as_str(), first.serial.as_deref()), ("1", Some("01")));
    office.set_variables(first.id, vars! { "cost": 9 }).unwrap();
    let before = (calls.get(), office.journal(first.id).unwrap());
    assert_eq!(outline(employee.preview_instance(first.id)), ["a:manager Open", "b:"]);
    assert_eq!((calls.get(), office.journal(first.id).unwrap()), before);
}

#[test]
fn a_preview_names_people_skips_and_choices() {
    let steps = [
        "a: {approvers: {managers: 2}, mode: sequential, fields: {mark: required}}",
        "b: {approvers: {post: director}, duplicates: adjacent}",
        "c: {approvers: starter, ifStarter: skip}",
        "d: {approvers: {chosen: {field: picked, among: {role: finance}}}}",
        "e: {approvers: {role: empty}}",
    ];
    let files =
        || governed(r#"<userTask id="f" v:candidateGroups="hr"/>"#, "start > a > b > c > d > e > f > end", &steps);
    let expected =
        ["a:manager,director", "b: -duplicate Skipped", "c: -starter Skipped", "d: choose picked", "e: Nobody", "f:hr"];
    assert_eq!(route(files(), vars! {}), expected);
    assert_eq!(route(files(), vars! { "picked": "accountant2" })[3], "d:accountant2");
}

#[test]
fn an_undetermined_branch_leaves_the_others_and_hides_what_follows_the_join() {
    let nodes = format!(r#"{GATE}<parallelGateway id="fork"/><parallelGateway id="join"/>"#);
    let paths = "start > fork > gate > [${big}] a > join > last > end; gate > [${!big}] end; fork > b > c > join";
    assert_eq!(route(governed(&nodes, paths, &[]), vars! {}), ["gate: ? `big` is not known yet", "b:", "c:"]);
}

#[test]
fn a_missing_variable_is_not_taken_for_null_in_a_light_file() {
    let office = Office::with(Files::at(example("timeoff.snaker")));
    assert_eq!(outline(office.as_user("employee").preview("timeoff"))[2..], ["length: ? `days` is not known yet"]);
}

#[test]
fn a_loop_ends() {
    let files = governed(GATE, "start > a > b > gate > [${again}] a; gate > [${!again}] end", &[]);
    assert_eq!(route(files, vars! { "again": true }), ["a:", "b:", "a:", "a: ? the route comes back here"]);
}
