//! The simulation can fail: each of these defects in the store is found, and by the check that is meant for it.

use super::run::Plan;

#[derive(Clone, Copy, Debug)]
pub enum Defect {
    ConfirmsWhatIsLost,
    DeniesWhatHasLanded,
    /// The text of a trigger after its name.
    Trigger(&'static str),
}

use Defect::*;

const PLANTED: [(Defect, &str); 9] = [
    (ConfirmsWhatIsLost, "was acknowledged"),
    (DeniesWhatHasLanded, "failed, and yet"),
    (Trigger("BEFORE INSERT ON requests BEGIN SELECT raise(IGNORE); END"), "took effect twice"),
    (Trigger("BEFORE INSERT ON deliveries WHEN new.family NOT NULL BEGIN SELECT raise(IGNORE); END"), "the listener"),
    (Trigger("BEFORE INSERT ON jobs WHEN new.local % 3 = 0 BEGIN SELECT raise(IGNORE); END"), "the rows of jobs"),
    (Trigger("BEFORE UPDATE ON tasks WHEN NOT new.open BEGIN SELECT raise(IGNORE); END"), "the rows of tasks"),
    (Trigger("BEFORE INSERT ON journal WHEN new.revision = 3 BEGIN SELECT raise(IGNORE); END"), "the feed has a gap"),
    (Trigger("AFTER UPDATE OF turn ON start_timers WHEN new.turn = 2 BEGIN DELETE FROM start_timers; END"), "ticks"),
    (Trigger("AFTER UPDATE ON serials BEGIN UPDATE serials SET last = last + 1; END"), "serial numbers"),
];

#[test]
fn planted_defects_are_found() {
    for (defect, complaint) in PLANTED {
        let violations =
            (0..30).filter_map(|seed| Plan { defect: Some(defect), ..Plan::storm(seed) }.run().violation());
        let mut seen = Vec::new();
        let is_found = violations.inspect(|it| seen.push(it.clone())).any(|violation| violation.contains(complaint));
        assert!(is_found, "{defect:?} led only to {seen:#?}");
    }
}
