//! Finds what can go wrong in a process before it runs, and says whether a running instance can still finish.
//!
//! `graph` works out the ways in which a token can leave each node, as far as `conditions` allow them. `net` turns
//! one scope of that into places and moves, shrinks it, and searches its states. The children of a chart's fork
//! never wait for each other, so `chart` needs no states.

mod budget;
mod chart;
mod conditions;
mod finding;
mod flood;
mod graph;
mod net;
mod outlook;
mod scopes;
mod spelling;
mod steps;

use agendum_model::{Definition, Diagnostic};

pub use outlook::{Fate, Feeders, Outlook, Standing, StuckJoin, outlook};
pub use spelling::{Vocabulary, vocabulary};

use budget::Budget;
use finding::Findings;
use graph::{Graph, Runs};

/// All that the check finds in a definition, in the order of its file. None of it is an error.
///
/// `neighbours` are the definitions that are deployed with it, which may catch its errors.
pub fn check(definition: &Definition, neighbours: &[Definition]) -> Vec<Diagnostic> {
    let (mut findings, budget) = (Findings::new(definition), Budget::new());
    if let Some(chart) = definition.chart() {
        chart::check(definition, chart, &budget, &mut findings);
    } else {
        let graph = Graph::new(definition, &budget);
        let runs = Runs::new(&graph);
        steps::check(&graph, &runs, neighbours, &mut findings);
        scopes::check(&graph, &runs, &budget, &mut findings);
    }
    spelling::check(definition, &mut findings);
    findings.finish()
}
