use agendum_expr::Value;
use agendum_model::time::TimerKind::{Cycle, Date, Duration};
use agendum_model::time::{Calendar, CronSyntax, Recurrence, Schedule, TimerKind};
use jiff::Timestamp;
use jiff::tz::TimeZone;

/// A Monday.
const NOW: &str = "2026-03-02T09:00:00Z";

fn calendar(zone: &str) -> Calendar {
    Calendar { zone: TimeZone::get(zone).unwrap(), cron: CronSyntax::Quartz }
}

fn at(time: &str) -> Timestamp {
    time.parse().unwrap()
}

fn text(text: &str) -> Value {
    Value::Text(text.into())
}

fn arm(calendar: &Calendar, kind: TimerKind, value: &str, now: &str) -> Option<Schedule> {
    calendar.schedule(kind, &text(value), None, at(now)).unwrap()
}

/// Up to four punctual firings in local time, with the recurrence stored and read back between them.
fn firings_from(calendar: &Calendar, first: Option<Schedule>) -> String {
    let firings = std::iter::successors(first, |fired| {
        let stored = minicbor::to_vec(&fired.recurrence).unwrap();
        calendar.following(&Schedule { due: fired.due, recurrence: minicbor::decode(&stored).unwrap() }, fired.due)
    });
    let local = |firing: Schedule| firing.due.to_zoned_datetime(calendar.zone.clone()).strftime("%m-%d %R").to_string();
    firings.take(4).map(local).collect::<Vec<_>>().join(", ")
}

fn firings(calendar: &Calendar, cycle: &str, now: &str) -> String {
    firings_from(calendar, arm(calendar, Cycle, cycle, now))
}

#[test]
fn dates_are_local_unless_they_say_otherwise() {
    for (date, due) in [
        ("2030-01-31T09:00:00", "2030-01-31T01:00:00Z"),
        (" 2030-01-31 09:00:00\n", "2030-01-31T01:00:00Z"),
        ("2030-01-31T09", "2030-01-31T01:00:00Z"),
        ("2030-01-31", "2030-01-30T16:00:00Z"),
        ("2030-02", "2030-01-31T16:00:00Z"),
        ("2030", "2029-12-31T16:00:00Z"),
        ("2030-01-31T09:00:00.250Z", "2030-01-31T09:00:00.25Z"),
        ("2030-01-31T09:00:00-0500", "2030-01-31T14:00:00Z"),
        ("2030-01-31T09:00[Europe/Berlin]", "2030-01-31T08:00:00Z"),
        ("2012-09-03T12:00:00Z", "2012-09-03T12:00:00Z"),
    ] {
        let schedule = arm(&calendar("Asia/Shanghai"), Date, date, NOW);
        assert_eq!(schedule, Some(Schedule { due: at(due), recurrence: None }), "{date}");
    }
}

#[test]
fn durations_count_from_now_and_fire_once() {
    for (duration, due) in [
        ("PT0S", NOW),
        ("PT1000S", "2026-03-02T09:16:40Z"),
        ("PT1.5S", "2026-03-02T09:00:01.5Z"),
        ("P2W", "2026-03-16T09:00:00Z"),
        ("P1Y2M3DT4H5M6S", "2027-05-05T13:05:06Z"),
        ("-PT1H", "2026-03-02T08:00:00Z"),
        ("2026-04-01T00:00/P1D", "2026-04-02T00:00:00Z"),
        ("P1D/2026-04-01", "2026-04-01T00:00:00Z"),
        ("2026-04-01", "2026-04-01T00:00:00Z"),
        ("R3/PT1H", "2026-03-02T10:00:00Z"),
    ] {
        let schedule = arm(&calendar("UTC"), Duration, duration, NOW);
        assert_eq!(schedule, Some(Schedule { due: at(due), recurrence: None }), "{duration}");
    }
}

#[test]
fn a_due_date_is_a_date_value_a_date_or_a_period() {
    let day = jiff::civil::date(2026, 3, 4);
    for (value, due) in [
        (Value::Date(at("2026-03-06T12:00:00Z")), "2026-03-06T12:00:00Z"),
        (Value::LocalDate(day), "2026-03-03T16:00:00Z"),
        (Value::LocalDateTime(day.at(18, 0, 0, 0)), "2026-03-04T10:00:00Z"),
        (text("2026-03-04"), "2026-03-03T16:00:00Z"),
        (text("P2D"), "2026-03-04T09:00:00Z"),
    ] {
        assert_eq!(calendar("Asia/Shanghai").due_date(&value, at(NOW)), Ok(at(due)));
    }
}

#[test]
fn repeating_intervals_fire_as_often_as_they_say() {
    for (cycle, expected) in [
        ("R3/P1D", "03-03 09:00, 03-04 09:00, 03-05 09:00"),
        ("R/PT1H", "03-02 10:00, 03-02 11:00, 03-02 12:00, 03-02 13:00"),
        ("R0/PT1H", ""),
        ("R2/2026-04-01T08:00/PT1H", "04-01 08:00, 04-01 09:00"),
        ("R2/2026-04-01T08:00[Asia/Shanghai]/PT1H", "04-01 00:00, 04-01 01:00"),
        ("R2/0001-01-01T00:10/PT20M", "03-02 09:10, 03-02 09:30"),
        ("R2/2026-03-02T09:00/PT1H", "03-02 10:00, 03-02 11:00"),
        ("R/PT1H/2026-03-02T11:00", "03-02 10:00, 03-02 11:00"),
        ("R/PT1H/2020-01-01", ""),
        ("R3/2026-04-01T08:00/2026-04-01T08:30", "04-01 08:00, 04-01 08:30, 04-01 09:00"),
        ("R/2026-04-01/P1D/2026-04-02", "04-01 00:00, 04-02 00:00"),
        ("R/2026-01-31/P1M", "03-31 00:00, 04-30 00:00, 05-31 00:00, 06-30 00:00"),
        ("R/P5000Y", "03-02 09:00"),
    ] {
        assert_eq!(firings(&calendar("UTC"), cycle, NOW), expected, "{cycle}");
    }
}

#[test]
fn cron_patterns_follow_quartz() {
    for (cycle, expected) in [
        ("0 0/5 * * * ?", "03-02 09:05, 03-02 09:10, 03-02 09:15, 03-02 09:20"),
        ("0 30 8 ? * FRI-MON", "03-06 08:30, 03-07 08:30, 03-08 08:30, 03-09 08:30"),
        ("0 0 22-2/2 * * ?", "03-02 22:00, 03-03 00:00, 03-03 02:00, 03-03 22:00"),
        ("0 0 12 L * ?", "03-31 12:00, 04-30 12:00, 05-31 12:00, 06-30 12:00"),
        ("0 0 12 L-2 * ?", "03-29 12:00, 04-28 12:00, 05-29 12:00, 06-28 12:00"),
        ("0 0 12 LW * ?", "03-31 12:00, 04-30 12:00, 05-29 12:00, 06-30 12:00"),
        ("0 0 12 15W * ?", "03-16 12:00, 04-15 12:00, 05-15 12:00, 06-15 12:00"),
        ("0 0 12 ? * 6#3", "03-20 12:00, 04-17 12:00, 05-15 12:00, 06-19 12:00"),
        ("0 0 12 ? * 6L", "03-27 12:00, 04-24 12:00, 05-29 12:00, 06-26 12:00"),
        ("0 0 12 ? * L", "03-07 12:00, 03-14 12:00, 03-21 12:00, 03-28 12:00"),
        ("0 0 0 1 JUN,DEC ? 2026", "06-01 00:00, 12-01 00:00"),
        ("0 0 0 1 1 ? 2020", ""),
        ("0 0 0 30 2 ?", ""),
    ] {
        assert_eq!(firings(&calendar("UTC"), cycle, NOW), expected, "{cycle}");
    }
}

#[test]
fn a_cycle_keeps_the_weekday_numbers_it_was_armed_with() {
    let quartz = calendar("UTC");
    let spring = Calendar { cron: CronSyntax::Spring, ..calendar("UTC") };
    assert!(firings(&quartz, "0 0 8 ? * 1", NOW).starts_with("03-08 08:00, 03-15 08:00"));
    assert!(firings_from(&quartz, arm(&spring, Cycle, "0 0 8 * * 1", NOW)).starts_with("03-09 08:00, 03-16 08:00"));
}

#[test]
fn nothing_fires_after_the_end_date() {
    let utc = calendar("UTC");
    let until = |cycle, end| firings_from(&utc, utc.schedule(Cycle, &text(cycle), Some(&end), at(NOW)).unwrap());
    assert_eq!(until("R9/PT1H", text("2026-03-02T11:00")), "03-02 10:00, 03-02 11:00");
    assert_eq!(until("0 0 * * * ?", Value::Date(at("2026-03-02T10:59:00Z"))), "03-02 10:00");
    assert_eq!(until("R9/PT1H", text("2026-03-02T09:30")), "");
    assert_eq!(until("R1/PT1H", Value::Null), "03-02 10:00");
}

#[test]
fn after_downtime_only_a_counted_cycle_makes_up_what_it_missed() {
    let utc = calendar("UTC");
    let next = |cycle, now| utc.following(&arm(&utc, Cycle, cycle, NOW).unwrap(), at(now)).unwrap().due;
    assert_eq!(next("R5/PT1H", "2026-03-09T15:20:00Z"), at("2026-03-02T11:00:00Z"));
    assert_eq!(next("R/PT1H", "2026-03-09T15:20:00Z"), at("2026-03-09T16:00:00Z"));
    assert_eq!(next("0 0 * * * ?", "2026-03-09T15:20:00Z"), at("2026-03-09T16:00:00Z"));
}

#[test]
fn firing_early_or_a_little_late_does_not_move_the_next_firing() {
    let utc = calendar("UTC");
    for cycle in ["R/PT1H", "0 0 * * * ?"] {
        for now in [NOW, "2026-03-02T10:00:00.123Z"] {
            let next = utc.following(&arm(&utc, Cycle, cycle, NOW).unwrap(), at(now));
            assert_eq!(next.unwrap().due, at("2026-03-02T11:00:00Z"), "{cycle}");
        }
    }
}

#[test]
fn days_follow_the_calendar_and_hours_are_real() {
    let berlin = calendar("Europe/Berlin");
    assert_eq!(firings(&berlin, "R2/P1D", "2026-03-28T09:00+01"), "03-29 09:00, 03-30 09:00");
    assert_eq!(firings(&berlin, "R2/PT24H", "2026-03-28T09:00+01"), "03-29 10:00, 03-30 10:00");
    assert_eq!(firings(&berlin, "R2/P1D", "2026-03-28T02:30+01"), "03-29 03:30, 03-30 02:30");
}

#[test]
fn a_time_of_day_fires_once_when_clocks_change() {
    let berlin = calendar("Europe/Berlin");
    let (spring, autumn) = ("2026-03-29T00:00+01", "2026-10-25T00:00+02");
    assert_eq!(firings(&berlin, "0 30 2,14 * * ?", spring), "03-29 03:00, 03-29 14:30, 03-30 02:30, 03-30 14:30");
    assert_eq!(firings(&berlin, "0 30 2,14 * * ?", autumn), "10-25 02:30, 10-25 14:30, 10-26 02:30, 10-26 14:30");
}

#[test]
fn an_hourly_pattern_keeps_its_pace_when_clocks_go_back() {
    let fired = firings(&calendar("Europe/Berlin"), "0 0 * * * ?", "2026-10-25T00:00+02");
    assert_eq!(fired, "10-25 01:00, 10-25 02:00, 10-25 02:00, 10-25 03:00");
}

#[test]
fn stored_recurrences_stay_readable() {
    let hourly_twice: &[u8] = b"\x81\x82\x00\x81\x84\x00\x83\x00\x00\x1a\x00\x36\xee\x80\x01\x02";
    let every_noon: &[u8] = b"\x81\x82\x01\x81\x82\x6c0 0 12 * * ?\x00";
    for (stored, expected) in [(hourly_twice, "01-01 01:00, 01-01 02:00"), (every_noon, "01-01 01:00, 01-01 12:00")] {
        let recurrence: Recurrence = minicbor::decode(stored).unwrap();
        let pending = Schedule { due: at("1970-01-01T01:00:00Z"), recurrence: Some(recurrence) };
        assert!(firings_from(&calendar("UTC"), Some(pending)).starts_with(expected));
    }
}

#[test]
fn bad_values_are_refused_with_what_was_expected() {
    for (kind, value, expected) in [
        (Date, text("明天"), "\"明天\" as an ISO 8601 date"),
        (Date, text("2026-02-30"), "\"2026-02-30\" as an ISO 8601 date"),
        (Date, Value::Null, "as a date or a period: it is null"),
        (Duration, text("PTS"), "\"PTS\" as an ISO 8601 period"),
        (Duration, text("3600"), "\"3600\" as an ISO 8601 period"),
        (Duration, text("P19000Y"), "before the year 10000"),
        (Cycle, text("Rx/PT1H"), "\"Rx/PT1H\" as a repeating interval"),
        (Cycle, text("R/PT0S"), "longer than zero"),
        (Cycle, text("R3/-PT1H"), "longer than zero"),
        (Cycle, text("*/5 * * * *"), "6 or 7 fields"),
        (Cycle, text(&"0,".repeat(5000)), "at most 2048 bytes"),
    ] {
        let message = calendar("UTC").schedule(kind, &value, None, at(NOW)).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
