//! Deadlines, reminders and automatic completion.

use agendum::jiff::Timestamp;
use agendum::{Engine, JobQuery, TaskQuery, Value, vars};
use serde_json::json;

use super::desk::{Calls, Desk, logic_flow, xml};

const TWO: &str = "start > a > b > end";

#[test]
fn a_deadline_is_a_date_milliseconds_a_short_period_or_a_local_time() {
    let noon: Timestamp = "2026-03-02T12:00:00Z".parse().unwrap();
    let given = [Value::Date(noon), noon.as_millisecond().into(), "180m".into()];
    let cases = given.map(|value| ("when", value)).into_iter();
    for (written, value) in cases.chain(["3h", "10800s", "2026-03-02 12:00:00"].map(|text| (text, Value::Null))) {
        let desk = Desk::new(logic_flow(TWO, json!({ "a": { "expireTime": written } })));
        desk.start(vars! { "when": value });
        assert_eq!(desk.engine().tasks(TaskQuery::new()).unwrap()[0].due, Some(noon), "{written}");
    }
}

#[test]
fn at_expiry_the_callback_runs_and_the_task_completes_itself() {
    let calls = Calls::default();
    let attributes = [("a", "assignee='mei' expireTime='due' autoExecute='Y' callback='late'")];
    let desk = Desk::with(Engine::builder().bind("late", calls.handler()), xml(TWO, &attributes));
    let instance = desk.start(vars! { "due": "1h" });
    desk.advance(59);
    assert_eq!(desk.open(), ["a:mei"]);
    desk.advance(1);
    assert_eq!(desk.open(), ["b"]);
    assert_eq!(calls.take(), ["late@a"]);
    let journal = desk.engine().journal(instance).unwrap();
    let is_automatic =
        |event: &_| matches!(event, agendum::Event::TaskEnded { by: Some(by), .. } if by == "snaker.auto");
    assert!(journal.iter().flat_map(|entry| &entry.events).any(is_automatic));
}

#[test]
fn automatic_completion_is_inert_without_a_deadline_and_no_user_is_magic() {
    let desk = Desk::new(xml(TWO, &[("a", "assignee='mei' expireTime='due' autoExecute='Y'")]));
    desk.start(vars! {});
    assert!(desk.engine().jobs(JobQuery::new()).unwrap().is_empty());
    for user in ["snaker.auto", "snaker.admin"] {
        assert!(desk.engine().as_user(user).complete(desk.task("a:mei"), vars! {}).is_err());
    }
}

#[test]
fn reminders_repeat_until_the_task_is_closed() {
    let calls = Calls::default();
    let files = xml(TWO, &[("a", "reminderTime='1h' reminderRepeat='10'")]);
    let desk = Desk::with(Engine::builder().bind("reminder", calls.handler()), files);
    desk.start(vars! {});
    for (minutes, reminders) in [(59, 0), (1, 1), (9, 0), (1, 1), (600, 1)] {
        desk.advance(minutes);
        assert_eq!(calls.take().len(), reminders);
    }
    desk.pass("a");
    assert!(desk.engine().jobs(JobQuery::new()).unwrap().is_empty());
}

#[test]
fn a_reminder_that_nothing_is_bound_to_is_no_failure() {
    let desk = Desk::new(xml(TWO, &[("a", "reminderTime='1h'")]));
    desk.start(vars! {});
    desk.advance(60);
    assert!(desk.engine().jobs(JobQuery::new()).unwrap().is_empty());
}
