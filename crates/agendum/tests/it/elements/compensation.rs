use agendum::Dialect::{self, Camunda7, Flowable, Standard};

use super::sketch::*;
use super::story::Story;

const COMPENSATE: &str = "<compensateEventDefinition/>";

#[test]
fn only_what_completed_is_undone_and_the_throw_waits_by_dialect() {
    let nodes = undone_by("book", "unbook") + &undone_by("pay", "refund") + &throw("undo", COMPENSATE);
    let body = graph(&nodes, "start > book > undo > next; start > pay");

    let story = Story::start(Camunda7, &body);
    assert_eq!(story.complete("book"), "pay unbook");
    assert_eq!(story.complete("unbook"), "next pay");

    assert_eq!(Story::start(Flowable, &body).complete("book"), "next pay unbook");
}

#[test]
fn a_compensation_boundary_and_another_work_in_either_order() {
    let (undo, late) = (undone_by("book", "unbook"), boundary("late", "book", &timer("Duration", "PT1H")));
    for dialect in Dialect::BPMN {
        for boundaries in [undo.clone() + &late, late.clone() + &undo] {
            let body = graph(&(boundaries + &throw("undo", COMPENSATE)), "start > book > undo; late > chase");
            assert_eq!(Story::start(dialect, &body).complete("book"), "unbook");
            assert_eq!(Story::start(dialect, &body).wait_minutes(60), "chase");
        }
    }
}

#[test]
fn each_round_inside_a_completed_subprocess_is_undone_once() {
    let inside = rounds("", 2) + &graph(&undone_by("book", "unbook"), "start1 > book");
    let nodes = sub("s", &inside) + &throw("undo", COMPENSATE) + &throw("again", COMPENSATE);
    let story = Story::start(Standard, &graph(&nodes, "start > s > undo > again > next"));
    assert_eq!(story.complete("book book"), "unbook unbook");
    assert_eq!(story.complete("unbook unbook"), "next");
}

#[test]
fn cancelling_a_transaction_stops_it_undoes_it_and_leaves_by_the_boundary() {
    let cancel = "<cancelEventDefinition/>";
    let inside =
        graph(&(undone_by("book", "unbook") + &end("end1", cancel)), "start1 > book > pay; start1 > regret > end1");
    let nodes = format!(r#"<transaction id="t">{inside}</transaction>"#) + &boundary("cancelled", "t", cancel);
    let story = Story::start(Flowable, &graph(&nodes, "start > t > done; cancelled > apologise"));
    assert_eq!(story.complete("book regret"), "unbook");
    assert_eq!(story.complete("unbook"), "apologise");
}
