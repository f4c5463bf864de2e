//! The checker against every run of the real core, on seeded random models. `AGENDUM_SEEDS` sets how many.

mod host;
mod models;
mod runs;

use std::collections::{BTreeMap, BTreeSet};

use agendum_analysis::{Fate, check, outlook};
use agendum_model::Severity;

use crate::support::{Dialect, named, read_all};
use runs::Runs;

#[test]
fn the_checker_finds_just_what_the_core_can_do() {
    let seeds = std::env::var("AGENDUM_SEEDS").map_or(200, |count| count.parse().unwrap());
    let mut verdicts = BTreeMap::<_, u64>::new();
    for seed in 0..seeds {
        let (text, dialect) = (models::generate(seed), Dialect::BPMN[seed as usize % Dialect::BPMN.len()]);
        let model = read_all("generated.bpmn", &text, Some(dialect)).remove(0);
        let Some(runs) = Runs::of(&model) else {
            *verdicts.entry("too large").or_default() += 1;
            continue;
        };
        let findings = check(&model, &[]);
        let has = |code| findings.iter().any(|finding| finding.code == code);
        let case = format!("seed {seed}, {dialect}: {:?}\n{text}", named(&findings));
        assert!(!has("not-proven"), "{case}");
        assert_eq!(has("runs-twice") || has("double-arrival"), runs.can_double(), "{case}");

        let unreachable = findings.iter().filter(|it| it.code == "unreachable").flat_map(|it| &it.evidence);
        let unreachable: BTreeSet<_> =
            unreachable.flat_map(|it| &it.elements).filter_map(|id| model.find(id)).collect();
        assert!(unreachable.is_disjoint(&runs.entered), "{case}");
        // The runs stop where a step is doubled, so they do not show all that can follow.
        if runs.can_double() {
            *verdicts.entry("runs twice").or_default() += 1;
            continue;
        }
        assert_eq!(has("deadlock"), runs.can_deadlock(), "{case}");
        assert_eq!(has("endless-loop"), runs.can_loop_for_ever(), "{case}");
        for (tokens, fate) in runs.fates() {
            assert_eq!(outlook(&model, tokens).fate, fate, "{tokens:?}\n{case}");
        }
        if runs.fates().next().is_some_and(|(_, fate)| fate == Fate::Finishes) {
            assert_eq!(runs.entered.len() + unreachable.len(), model.nodes.len() - 1, "{case}");
        }
        let worst = findings.iter().find(|finding| finding.severity == Severity::Warning);
        *verdicts.entry(worst.map_or("sound", |finding| finding.code)).or_default() += 1;
    }
    println!("{verdicts:?}");
    for verdict in ["sound", "runs twice", "deadlock", "endless-loop"] {
        assert!(verdicts.get(verdict).is_some_and(|&count| count * 100 >= seeds), "{verdicts:?}");
    }
    assert!(verdicts.get("too large").is_none_or(|&count| count * 20 < seeds), "{verdicts:?}");
}
