use agendum_expr::DatePattern;
use jiff::{Timestamp, tz::TimeZone};

use crate::support::NOW;

fn shanghai() -> TimeZone {
    TimeZone::get("Asia/Shanghai").unwrap()
}

fn parse(pattern: &str, text: &str) -> Option<String> {
    DatePattern::parse_pattern(pattern).unwrap().parse(text, &shanghai()).ok().map(|instant| instant.to_string())
}

#[test]
fn a_date_is_written_and_read_back() {
    let now: Timestamp = NOW.parse().unwrap();
    for (pattern, text) in [
        ("yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "2027-01-02T14:30:05.250+08:00"),
        ("yyyyMMddHHmmssSSS", "20270102143005250"),
        ("yyyy年M月d日 H时m分s秒S", "2027年1月2日 14时30分5秒250"),
        ("EEEE, MMM d ''yy h:mm:ss.SSS a Z", "Saturday, Jan 2 '27 2:30:05.250 PM +0800"),
        ("EEE MMMM dd kk:mm:ss.SSS z yyyy", "Sat January 02 14:30:05.250 CST 2027"),
    ] {
        let pattern = DatePattern::parse_pattern(pattern).unwrap();
        assert_eq!(pattern.format(now, &shanghai()), text);
        assert_eq!(pattern.parse(text, &shanghai()), Ok(now));
    }
}

#[test]
fn a_zone_in_the_text_outranks_the_given_one() {
    assert_eq!(parse("dd/MM/yyyy", "1/2/2027").unwrap(), "2027-01-31T16:00:00Z");
    assert_eq!(parse("yyyy-MM-dd HH:mmX", "2027-02-01 00:00Z").unwrap(), "2027-02-01T00:00:00Z");
    assert_eq!(parse("yyyy-MM-dd hh a Z", "2027-02-01 12 am -0130").unwrap(), "2027-02-01T01:30:00Z");
}

#[test]
fn impossible_dates_and_bad_patterns_are_errors() {
    for text in ["30/02/2027", "2027-02-01", "", "1/2/99999999999"] {
        assert_eq!(parse("dd/MM/yyyy", text), None, "{text}");
    }
    assert!(DatePattern::parse_pattern("yyyy-MM-ddTHH").unwrap_err().to_string().contains("`T`"));
    assert!(DatePattern::parse_pattern("yyyy 'open").is_err());
}
