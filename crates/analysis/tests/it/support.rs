use std::collections::BTreeSet;

use agendum_formats::{Options, Resource, read};
pub use agendum_model::Dialect::{self, *};
pub use agendum_model::Severity;
use agendum_model::{Definition, Diagnostic};

pub use crate::sketch::*;

pub fn read_all(name: &str, text: &str, dialect: Option<Dialect>) -> Vec<Definition> {
    let reading = read(&Resource::new(name, text.as_bytes()), &Options { dialect, ..Options::default() });
    assert!(!reading.definitions.is_empty(), "{:#?}\n{text}", reading.diagnostics);
    reading.definitions
}

/// As [`graph`], where an id that begins with `xor`, `and` or `or` is a gateway of that kind.
pub fn body(nodes: &str, paths: &str) -> String {
    let ids: BTreeSet<_> =
        paths.split([';', '>', ' ']).filter(|id| !nodes.contains(&format!(" id=\"{id}\""))).collect();
    let kinds = [("xor", "exclusive"), ("and", "parallel"), ("or", "inclusive")];
    let gateways = ids.into_iter().filter_map(|id| {
        let (_, kind) = kinds.into_iter().find(|(prefix, _)| id.starts_with(prefix))?;
        Some(format!("\n<{kind}Gateway id=\"{id}\"/>"))
    });
    graph(&(gateways.collect::<String>() + nodes), paths)
}

pub fn model(dialect: Dialect, nodes: &str, paths: &str) -> Definition {
    read_all("p.bpmn", &file(&[("p", &body(nodes, paths))]), Some(dialect)).remove(0)
}

pub fn check(dialect: Dialect, nodes: &str, paths: &str) -> Vec<Diagnostic> {
    agendum_analysis::check(&model(dialect, nodes, paths), &[])
}

/// Each finding as its code and the element at fault.
pub fn named(findings: &[Diagnostic]) -> Vec<String> {
    findings.iter().map(|it| format!("{} {}", it.code, it.evidence.as_ref().unwrap().elements[0])).collect()
}

pub fn found(nodes: &str, paths: &str) -> Vec<String> {
    named(&check(Standard, nodes, paths))
}

pub fn run_of(finding: &Diagnostic) -> String {
    finding.evidence.as_ref().unwrap().run.join(" ")
}

pub const NOTHING: [&str; 0] = [];
