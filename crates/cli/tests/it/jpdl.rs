use serde_json::json;

use crate::support::*;

const SALE: &str = r##"<process-definition name="sale">
  <swimlane name="seller"/>
  <start-state name="start"><task name="offer" swimlane="seller"/><transition to="review"/></start-state>
  <state name="review"><timer duedate="#{ordered} + 2 business hours"/>
    <transition name="accept" to="size"/><transition name="refuse" to="refused"/></state>
  <decision name="size" expression="#{large}"><transition name="true" to="sold"/><transition name="false" to="sold"/></decision>
  <end-state name="sold"/><end-state name="refused"/>
</process-definition>"##;

const ORDERED: &str = r#"--var ordered={"$date":"2099-03-02T09:00:00Z"}"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("sale.jpdl.xml", SALE);
    desk
}

#[test]
fn a_shell_user_steers_an_instance_and_reads_its_log() {
    let desk = desk();
    desk.write(
        "c.toml",
        "jpdl = {working_hours = {monday = ['08:00..10:00'], friday = ['08:00..10:00']}, holidays = ['2099-03-06']}",
    );
    desk.text("deploy sale.jpdl.xml");
    let started = desk.json(&format!("start sale --start-task --as mei {ORDERED}"));
    assert_eq!(started["tasks"][0]["assignee"], "mei");
    let waiting = desk.json(&format!("complete {} --config c.toml", id(&started["tasks"][0]["id"])));
    assert_eq!(waiting["jobs"][0]["due"], "2099-03-09T09:00:00Z");
    assert_eq!(desk.error("trigger 1 --transition maybe")["code"], "no-such-flow");
    assert_eq!(desk.json("trigger 1 --transition refuse")["ended"], true);
    assert_has(&desk.text("log 1"), ". transition review -> refused");
}

#[test]
fn a_person_chooses_transitions_and_is_asked_for_what_decides() {
    let ended = desk().typing(&format!("run sale.jpdl.xml --json {ORDERED}"), "\n1\n1\ntrue\n").expect(0).json();
    assert_eq!(ended["path"], json!(["start", "review", "size", "sold"]));
}
