use agendum_analysis::{Fate, Standing, StuckJoin, outlook};

use crate::support::*;

#[test]
fn a_token_in_one_branch_alone_leaves_the_join_waiting_for_the_other() {
    let model = model(Flowable, "", "start > and1 > a > and2 > end; and1 > b > and2");
    let at = |id| Standing::at(model.find(id).unwrap());
    let (join, from_b) = (model.find("and2").unwrap(), model[model.find("b").unwrap()].outgoing[0]);

    let alone = outlook(&model, &[at("a")]);
    assert_eq!(alone.fate, Fate::Stuck);
    assert_eq!(alone.joins, [StuckJoin { node: join, missing: vec![from_b], never_fires: true }]);
    assert_eq!(outlook(&model, &[at("a"), at("b")]).fate, Fate::Finishes);
    assert_eq!(outlook(&model, &[at("a"), Standing { via: Some(from_b), ..at("and2") }]).fate, Fate::Finishes);
    assert_eq!(outlook(&model, &[at("start"), at("b")]).fate, Fate::Stuck);
}

#[test]
fn tokens_that_are_stuck_in_a_subprocess_hold_their_instance() {
    let inner = sub("inner", &body("", "start1 > and1 > a > and2 > end1; and1 > b > and2"));
    let model = model(Standard, &inner, "start > inner > end");
    let at = |id| Standing::at(model.find(id).unwrap());
    assert_eq!(outlook(&model, &[at("inner")]).fate, Fate::Finishes);
    assert_eq!(outlook(&model, &[Standing { inside: vec![at("a")], ..at("inner") }]).fate, Fate::Stuck);
}
