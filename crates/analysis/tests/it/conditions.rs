use crate::support::*;

/// What is said of an exclusive gateway with these conditions.
fn gap(conditions: &[&str]) -> Option<(Severity, String)> {
    let flows = conditions.iter().enumerate().map(|(i, condition)| format!("; xor > [${{{condition}}}] a{i} > end"));
    let findings = check(Standard, "", &("start > xor".to_owned() + &flows.collect::<String>()));
    let finding = findings.into_iter().find(|finding| finding.code == "no-flow-matched")?;
    Some((finding.severity, finding.message.split_once(" when ").unwrap().1.into()))
}

#[test]
fn a_gap_between_conditions_is_shown_by_a_value() {
    let warning = |case: &str| Some((Severity::Warning, case.to_owned()));
    assert_eq!(gap(&["amount<500", "amount>500"]), warning("amount is 500"));
    assert_eq!(gap(&["10>=order.total", "order.total>=20"]), warning("order.total is 11"));
    assert_eq!(gap(&["a && b", "!a"]), warning("a is true and b is false"));
    assert_eq!(gap(&["used<limit", "limit<used"]), warning("limit equals used"));
}

#[test]
fn conditions_that_cover_all_cases_are_left_alone() {
    for conditions in [
        &["days<=3", "days>=4"][..],
        &["ok", "not ok"],
        &["ok == true", "ok == 'false'"],
        &["kind == 'a'", "kind != 'a'"],
        &["kind.equals('a')", "!'a'.equals(kind)"],
        &["empty list", "not empty list"],
        &["a && b", "!a || !b"],
        &["x + 1>y", "x + 1<=y"],
        &["rules.allows(order)", "!rules.allows(order)"],
    ] {
        assert_eq!(gap(conditions), None, "{conditions:?}");
    }
}

#[test]
fn a_list_of_values_gets_only_a_note() {
    assert_eq!(
        gap(&["answer == 'yes'", "answer == 'no'"]),
        Some((Severity::Info, "answer has any other value".into()))
    );
}

#[test]
fn flows_from_a_task_fork_only_if_their_conditions_overlap() {
    let paths = |second| format!("start > task > [${{n<5}}] a > pay > end; task > [${{{second}}}] b > pay");
    assert_eq!(found("", &paths("n>=5")), NOTHING);
    assert_eq!(found("", &paths("n>=4")), ["runs-twice pay"]);
}

#[test]
fn a_condition_that_an_earlier_one_covers_is_never_taken() {
    let paths = "start > xor > [${n>10}] a > end; xor > [${n>100}] b > end; xor > [${n<=10}] c > end";
    assert_eq!(found("", paths), ["unreachable b"]);
}
