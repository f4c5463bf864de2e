use crate::support::*;

const CHOICE_INTO_JOIN: &str = "start > xor > [${a}] long > longer > and > end; xor > [${!a}] short > and";

#[test]
fn a_choice_that_is_closed_by_a_parallel_join_deadlocks() {
    for dialect in Dialect::BPMN {
        let findings = check(dialect, "", CHOICE_INTO_JOIN);
        assert_eq!(named(&findings), ["deadlock and"]);
        assert_eq!(run_of(&findings[0]), "start xor short and");
        assert_eq!(findings[0].evidence.as_ref().unwrap().elements, ["and", "longer-and"]);
        assert!(findings[0].span.line > 1 && findings[0].file == "p.bpmn");
    }
}

#[test]
fn branches_that_merge_without_a_join_run_only_the_first_step_after_it_twice() {
    let findings = check(Standard, "", "start > and > a > xor > pay > ship > end; and > b > xor");
    assert_eq!(named(&findings), ["runs-twice pay"]);
    assert_eq!(run_of(&findings[0]), "start and a b xor pay xor pay");
}

#[test]
fn branches_may_share_an_end() {
    assert_eq!(found("", "start > and > a > end; and > b > end"), NOTHING);
}

#[test]
fn two_tokens_by_one_flow_hang_a_standard_join_and_fool_one_that_counts() {
    let paths = "start > xor1 > [${x}] and1 > a > xor2 > and2 > end; and1 > b > xor2; xor1 > [${!x}] c > and2";
    assert_eq!(named(&check(Standard, "", paths)), ["deadlock and2"]);
    let counting = check(Flowable, "", paths);
    assert_eq!(named(&counting), ["deadlock and2", "double-arrival and2"]);
    assert_eq!(run_of(&counting[0]), "start xor1 c and2");
}

#[test]
fn a_branch_that_leaves_by_a_boundary_event_hangs_a_parallel_join_but_no_inclusive_one() {
    let late = boundary("late", "a", &timer("Duration", "P1D"));
    let paths = |join| format!("start > and > a > {join} > end; and > b > {join}; late > end2");
    assert_eq!(found(&late, &paths("and2")), ["deadlock and2"]);
    assert_eq!(found(&late, &paths("or2")), NOTHING);
    assert_eq!(found(&(late + &end("end2", "<terminateEventDefinition/>")), &paths("and2")), NOTHING);
}

#[test]
fn a_reminder_may_fire_often_unless_it_flows_back_into_the_work() {
    let reminder = aside("daily", "review", &timer("Cycle", "R/P1D"));
    let paths = "start > review > xor > [${ok}] file > end; xor > [${!ok}] review; daily > remind";
    assert_eq!(found(&reminder, &format!("{paths} > end")), NOTHING);
    assert_eq!(found(&reminder, &format!("{paths} > file")), ["runs-twice file", "runs-twice remind"]);
}

#[test]
fn a_fault_in_a_subprocess_has_a_run_from_the_start_of_the_process() {
    let inside = sub("inner", &body("", CHOICE_INTO_JOIN));
    let findings = check(Standard, &inside, "start0 > first > inner > last > end0");
    assert_eq!(named(&findings), ["deadlock and"]);
    assert_eq!(run_of(&findings[0]), "start0 first inner start xor short and");
}

#[test]
fn a_join_that_only_waits_for_a_stuck_one_is_not_blamed() {
    let paths = "start > and0 > xor > [${a}] x > and1 > and2 > end; xor > [${!a}] y > and1; and0 > z > and2";
    assert_eq!(found("", paths), ["deadlock and1"]);
}

fn wide(width: usize, branch: impl Fn(usize) -> String) -> String {
    (0..width).map(branch).collect::<Vec<_>>().join("; ")
}

#[test]
fn sixty_branches_are_proven_as_two_are() {
    let again = "start > xor0 > split; join > check > xor1 > [${ok}] end; xor1 > [${!ok}] xor0";
    let gateways = |kind| format!(r#"<{kind}Gateway id="split"/><{kind}Gateway id="join"/>"#);
    let nested = wide(60, |i| format!("split > and{i}a > a{i} > and{i}b > join; and{i}a > b{i} > and{i}b"));
    assert_eq!(found(&gateways("parallel"), &format!("{again}; {nested}")), NOTHING);

    let optional = wide(60, |i| format!("split > [${{c{i}}}] a{i} > join"));
    assert_eq!(found(&gateways("inclusive"), &format!("{again}; {optional}; split > always > join")), NOTHING);

    let leaky = wide(60, |i| format!("split > a{i} > xor{i}x > [${{c{i}}}] join; xor{i}x > [${{!c{i}}}] end"));
    let findings = check(Flowable, &gateways("parallel"), &format!("{again}; {leaky}"));
    assert_eq!(named(&findings), ["deadlock join"]);
    assert_eq!(run_of(&findings[0]).split(' ').filter(|id| id.starts_with('a')).count(), 60);
}

#[test]
fn a_model_that_outgrows_the_budget_is_not_called_sound() {
    // No two branches are alike, since each can also come to the next one's join.
    let paths = wide(40, |i| format!("or > [${{c{i}}}] a{i} > or{i}x > orEnd; a{i} > [${{d{i}}}] or{}x", (i + 1) % 40));
    assert_eq!(found("", &format!("start > or > always > orEnd > end; {paths}")), ["not-proven p"]);
}
