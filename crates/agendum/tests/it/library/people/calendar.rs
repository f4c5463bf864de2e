//! The working calendar.

use super::*;

const SPRING_FESTIVAL: &str = r#"
calendar:
  zone: Asia/Shanghai
  week:
    mon-fri: ["09:00-12:00", "13:00-18:00"]
  holidays: [2026-01-01, 2026-02-15..2026-02-23]
  workdays: [2026-02-14]
"#;

fn after(calendar: &str, from: &str, period: &str) -> String {
    let engine = manual(&clock()).in_memory().unwrap();
    engine.load_organisation(&Organisation::from_yaml(calendar).unwrap()).unwrap();
    engine.after_working(from.parse().unwrap(), period).unwrap().to_string()
}

#[test]
fn working_time_passes_over_holidays_and_counts_make_up_days() {
    let friday = "2026-02-13T10:00:00+08:00";
    assert_eq!(after(SPRING_FESTIVAL, friday, "PT3H"), "2026-02-13T06:00:00Z");
    assert_eq!(after(SPRING_FESTIVAL, friday, "P1D"), "2026-02-14T02:00:00Z");
    assert_eq!(after(SPRING_FESTIVAL, friday, "P2DT30M"), "2026-02-24T02:30:00Z");
}

#[test]
fn without_a_calendar_weekends_are_free() {
    assert_eq!(after("users: []", "2026-03-06T10:00:00Z", "P1D"), "2026-03-09T10:00:00Z");
}

#[test]
fn a_day_may_be_worked_around_the_clock() {
    let always = r#"calendar: {week: {mon-fri: ["00:00-24:00"]}}"#;
    assert!(after(always, "2026-03-06T10:00:00Z", "P1D").starts_with("2026-03-09T10:00:00"));
}

#[test]
fn a_calendar_that_cannot_be_counted_on_is_refused_with_its_line() {
    for (entry, problem) in [
        ("zone: Asia/Shangai", "Asia/Shangai"),
        ("week: {fri-mon: ['09:00-17:00']}", "no weekdays"),
        ("week: {mon: ['17:00-09:00']}", "no hours"),
        ("week: {mon-fri: ['09:00-17:00'], fri: ['16:00-18:00']}", "`fri` overlap"),
        ("week: {mon: []}", "no working hours"),
        ("holidays: [2026-02-30]", "no dates"),
        ("holidays: [2026-02-23..2026-02-15]", "no dates"),
    ] {
        let error = Organisation::from_yaml(&format!("calendar:\n  workdays: []\n  {entry}")).unwrap_err().to_string();
        assert!(error.contains(problem) && error.contains("line 3"), "{error}");
    }
}

#[test]
fn a_timeout_in_working_time_is_due_by_the_stored_calendar() {
    let clock = Clock::fake("2026-02-13T10:00:00+08:00".parse().unwrap());
    let steps = "a: {approvers: {users: [li]}, timeouts: [{after: P2D, working: true, action: approve}]}";
    let engine = office(manual(&clock), "start > a > end", steps);
    engine.load_organisation(&Organisation::from_yaml(SPRING_FESTIVAL).unwrap()).unwrap();
    engine.as_user("mei").begin();
    assert_eq!(engine.jobs(JobQuery::new()).unwrap()[0].due.to_string(), "2026-02-24T02:00:00Z");
}
