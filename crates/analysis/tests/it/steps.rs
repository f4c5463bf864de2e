use crate::support::*;

#[test]
fn a_stretch_that_nothing_leads_to_is_one_finding() {
    let findings = check(Standard, "", "start > a > end; lost > behind > end");
    assert_eq!(named(&findings), ["unreachable lost"]);
    assert_eq!(findings[0].evidence.as_ref().unwrap().elements, ["lost", "behind"]);
}

#[test]
fn handlers_of_events_and_of_compensation_count_as_reached() {
    let nodes = undone_by("a", "undo") + &on_event("", &event("message", "stop"), "stopped");
    assert_eq!(found(&nodes, "start > a > end"), NOTHING);
}

#[test]
fn a_loop_is_endless_unless_something_can_end_it() {
    let findings = check(Standard, "", "start > first > a > b > a");
    assert_eq!(named(&findings), ["endless-loop a"]);
    assert_eq!(run_of(&findings[0]), "start first a b a");
    assert_eq!(found(&on_event("", &event("message", "stop"), "stopped"), "start > a > b > a"), NOTHING);
    let terminate = end("end", "<terminateEventDefinition/>");
    assert_eq!(found(&terminate, "start > and > a > b > a; and > close > end"), NOTHING);
}

#[test]
fn an_error_needs_a_catcher_for_its_code_here_or_in_a_caller() {
    let thrower = body(&end("end1", &event("error", "LATE")), "start1 > work > end1");
    let around = |code| sub("inner", &thrower) + &boundary("catch", "inner", &event("error", code));
    let paths = "start > inner; catch > mend > end";
    assert_eq!(found(&around("LATE"), paths), NOTHING);
    assert_eq!(found(&around("LOST"), paths), ["uncaught-error end1"]);

    let call = r#"<callActivity id="inner" calledElement="callee"/>"#.to_owned();
    let caller = body(&(call + &boundary("catch", "inner", &event("error", "LATE"))), paths);
    let both = read_all("p.bpmn", &file(&[("callee", &thrower), ("caller", &caller)]), None);
    assert_eq!(named(&agendum_analysis::check(&both[0], &both)), NOTHING);
    assert_eq!(named(&agendum_analysis::check(&both[0], &[])), ["uncaught-error end1"]);
}

#[test]
fn a_name_is_misspelt_only_if_it_is_a_slip_for_a_known_one() {
    let misspelt = |set: &str, read: &str| {
        let nodes = format!(r#"<serviceTask id="a" v:expression="${{1}}" v:resultVariableName="{set}"/>"#);
        found(&nodes, &format!("start > a > [${{{read}}}] end; a > end2")) == ["misspelt-variable a"]
    };
    for (set, read) in [("approved", "aproved"), ("amount", "amuont"), ("userId", "userID"), ("amount", "ammount")] {
        assert!(misspelt(set, read), "{read}");
    }
    let others = [("approved", "approver"), ("level1", "level2"), ("optionA", "optionB"), ("itemDone", "itemsDone")];
    for (set, read) in others.into_iter().chain([("approved", "amount"), ("day", "pay"), ("经理意见", "经理意向")])
    {
        assert!(!misspelt(set, read), "{read}");
    }
}
