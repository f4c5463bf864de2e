use agendum_model::time::RetryCycle;
use jiff::Timestamp;
use jiff::tz::TimeZone;

fn minutes_waited(cycle: &str, failures: u32, now: &str) -> i64 {
    let now: Timestamp = now.parse().unwrap();
    let berlin = TimeZone::get("Europe/Berlin").unwrap();
    RetryCycle::parse(cycle).unwrap().next_attempt(failures, now, &berlin).duration_since(now).as_mins()
}

#[test]
fn attempts_include_the_first() {
    for (cycle, attempts) in [("R5/PT7M", 5), ("R0/PT5M", 1), ("R/PT1M", u32::MAX), ("PT1M", 2), (" PT1M, PT5M ", 3)] {
        assert_eq!(RetryCycle::parse(cycle).unwrap().attempts(), attempts, "{cycle}");
    }
}

#[test]
fn a_list_gives_each_failure_its_wait_and_repeats_the_last() {
    let waits = [1, 2, 3, 9].map(|failures| minutes_waited("PT1M,PT5M,PT1H", failures, "2026-03-02T09:00:00Z"));
    assert_eq!(waits, [1, 5, 60, 60]);
}

#[test]
fn a_retry_waits_real_minutes_when_clocks_go_back() {
    assert_eq!(minutes_waited("R3/PT5M", 1, "2026-10-25T02:58:00+02:00"), 5);
}

#[test]
fn a_malformed_cycle_is_refused_by_name() {
    for cycle in ["", "Rx/PT5M", "R5", "R5/soon", "PT1M,,PT2M", "-PT1M"] {
        let message = RetryCycle::parse(cycle).unwrap_err().to_string();
        assert!(message.contains(&format!("\"{cycle}\" as a retry cycle")), "{message}");
    }
}
