//! Finds, by their text, the places where an application's code reaches into the engine that it ran on.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::finding::Finding;

const CODE_SUFFIXES: [&str; 6] = [".java", ".kt", ".groovy", ".scala", ".xml", ".sql"];

/// A vendor's `impl` or `parse` class, one of its tables, or a query in SQL.
static INTERNAL: LazyLock<Regex> = LazyLock::new(|| {
    let class = r"org\.(?:activiti|flowable|camunda|operaton)\.(?:\w+\.)*(?:impl|parse)\.[\w.]*[\w*]";
    Regex::new(&format!(r"\b(?:{class}|(?i:ACT_(?:RU|HI|RE|GE|ID)_\w+)|createNative\w+Query)")).expect("it is valid")
});

/// Applications name these, and the bridge knows them.
const CARRIED_OVER: [&str; 1] = [".impl.identity.Authentication"];

/// Parts of a name, with the code and the advice for it. The first that fits counts.
const KINDS: [(&[&str], &str, &str); 5] = [
    (
        &[".interceptor.", ".cmd.", ".context.Context", "CommandContext"],
        "custom-command",
        "jumps, returns, withdrawals and added signers are built in; call those",
    ),
    (&[".behavior.", "Behavior"], "custom-behaviour", "make it a delegate, a listener or an approval policy"),
    (&[".parse.", ".parser."], "parse-handler", "bind its listeners in the bridge, or write the change into the files"),
    (&[".cfg."], "engine-configuration", "configure the server and the bridge instead"),
    (&[".impl."], "engine-internals", "use the vendor's public interfaces, which the bridge serves"),
];

pub fn is_code(name: &str) -> bool {
    CODE_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}

/// The first use of each such name.
pub fn find(source: &str) -> Vec<Finding> {
    let is_comment = |line: &str| ["//", "/*", "*", "--", "<!--"].iter().any(|mark| line.trim().starts_with(mark));
    let lines = (1..).zip(source.lines()).filter(|(_, line)| !is_comment(line));
    let uses = lines.flat_map(|(number, line)| INTERNAL.find_iter(line).map(move |found| (number, found.as_str())));
    let mut seen = BTreeSet::new();
    uses.filter(|(_, name)| !CARRIED_OVER.iter().any(|known| name.contains(known)) && seen.insert(*name))
        .map(|(line, name)| {
            let kind = KINDS.iter().find(|(parts, ..)| parts.iter().any(|part| name.contains(part)));
            let (code, advice) = kind.map_or(("engine-tables", "ask the services or the API"), |it| (it.1, it.2));
            Finding::unsupported(line, code, format!("uses {name}"), advice)
        })
        .collect()
}
