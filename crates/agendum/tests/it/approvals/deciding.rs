use std::thread;

use agendum::Signers;

use super::Request;
use crate::elements::sketch::*;

fn vote(policy: &str) -> Request {
    Request::start(&graph("", "start > v > c"), &format!("v: {{approvers: [{{users: [ana, bo, chen]}}], {policy}}}"))
}

#[test]
fn one_no_leaves_a_vote_of_two_in_three_open_and_a_second_fails_it() {
    let request = vote("mode: vote, threshold: 2/3");
    assert_eq!(request.reject("v:ana"), "v v");
    assert_eq!(request.approve("v:bo"), "v");
    assert_eq!((request.reject("v:chen").as_str(), request.outcome().as_str()), ("", "rejected"));
}

#[test]
fn fractions_are_exact() {
    assert_eq!(vote("mode: vote, threshold: 2/3").approve("v v"), "c");
    assert_eq!(vote("mode: vote, threshold: 67%").approve("v v"), "v");
    assert_eq!(vote("mode: vote, threshold: 2/3, strict: true").approve("v v"), "v");
}

#[test]
fn weights_count_and_a_veto_must_be_heard() {
    assert_eq!(vote("mode: vote, threshold: 3, weights: {ana: 3}").approve("v:ana"), "c");
    let request = vote("mode: any, veto: [chen]");
    assert_eq!(request.approve("v:ana"), "v v");
    assert_eq!(request.reject("v:chen"), "");
}

#[test]
fn abstaining_lowers_the_total_and_all_abstaining_fails() {
    let abstain = |request: &Request| {
        let (holder, task) = request.seat("v");
        holder.abstain(task, ()).unwrap();
    };
    let request = vote("mode: vote, threshold: 50%");
    abstain(&request);
    assert_eq!(request.approve("v"), "c");

    let request = vote("mode: all");
    (0..3).for_each(|_| abstain(&request));
    assert_eq!(request.outcome(), "rejected");
}

#[test]
fn someone_added_to_a_sequence_comes_next() {
    let request = vote("mode: sequential");
    let (ana, task) = request.seat("v:ana");
    ana.add_sign(task, Signers::parallel(["dai"]), ()).unwrap();
    assert_eq!(request.open(), "v");
    assert_eq!(request.approve("v:ana v:dai v:bo v:chen"), "c");
}

#[test]
fn a_withdrawal_reopens_the_unneeded_seats_and_the_other_votes_stand() {
    let counted = r#"<userTask id="v"><multiInstanceLoopCharacteristics><loopCardinality>3</loopCardinality>
        <completionCondition>${nrOfCompletedInstances == 2}</completionCondition></multiInstanceLoopCharacteristics></userTask>"#;
    for request in [vote("mode: vote, threshold: 2"), Request::start(&graph(counted, "start > v > c"), "")] {
        request.approve("v");
        let last = request.tasks()[0].assignee.clone().unwrap_or("v".into());
        assert_eq!(request.approve("v"), "c");
        assert_eq!(request.withdraw(&last).unwrap(), "v v");
        assert_eq!(request.approve("v"), "c");
    }
}

#[test]
fn answers_that_come_at_once_give_one_successor() {
    let forked = graph(
        r#"<parallelGateway id="fork"/><parallelGateway id="join"/>"#,
        "start > fork > a > join > c; fork > b > join",
    );
    for request in [vote("mode: vote, threshold: 2"), Request::start(&forked, "")] {
        let tasks = request.tasks();
        let answer = |task: &agendum::Task| {
            request.engine.as_user(task.assignee.as_deref().unwrap_or("ana")).approve(task.id, ()).is_ok()
        };
        let accepted = thread::scope(|scope| {
            let callers: Vec<_> = tasks.iter().map(|task| scope.spawn(|| answer(task))).collect();
            callers.into_iter().map(|caller| usize::from(caller.join().unwrap())).sum::<usize>()
        });
        assert_eq!((accepted, request.open().as_str()), (2, "c"));
    }
}

#[test]
fn the_visit_of_a_vote_names_the_seat_that_decided_it() {
    let request = vote("mode: any");
    let (_, decisive) = request.seat("v:ana");
    request.approve("v:ana");

    let visits = request.engine.history(request.instance).unwrap().visits;

    assert_eq!(visits.iter().find(|visit| visit.node == "v").unwrap().task, Some(decisive));
}
