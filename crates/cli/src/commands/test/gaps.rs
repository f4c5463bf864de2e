//! What the scenarios never reached.

use agendum::Text;
use agendum::scenario::Covered;

/// Without `--coverage`, only so many processes, and so many ids of each, are named.
const BRIEF: usize = 10;

/// A paragraph for each process with gaps or, in full, for each process.
pub fn describe(processes: &[Covered], in_full: bool) -> String {
    let limit = if in_full { usize::MAX } else { BRIEF };
    let has_gaps = |process: &&Covered| !process.missed_nodes.is_empty() || !process.missed_flows.is_empty();
    let mut shown = processes.iter().filter(|process| in_full || has_gaps(process));
    let mut text: String = shown.by_ref().take(limit).map(|process| paragraph(process, limit)).collect();
    if let more @ 1.. = shown.count() {
        text += &format!("{more} more processes have gaps; --coverage lists all.\n");
    }
    if text.is_empty() { text } else { text + "\n" }
}

fn paragraph(Covered { process, file, nodes, flows, missed_nodes, missed_flows }: &Covered, limit: usize) -> String {
    let line = |what: &str, ids: &[Text]| match ids.split_at(ids.len().min(limit)) {
        ([], _) => String::new(),
        (all, []) => format!("  {what}: {}\n", all.join(", ")),
        (first, rest) => format!("  {what}: {} and {} more\n", first.join(", "), rest.len()),
    };
    let (reached, taken) = (nodes - missed_nodes.len(), flows - missed_flows.len());
    format!("{process} ({file}): {reached} of {nodes} steps, {taken} of {flows} flows\n")
        + &line("never reached", missed_nodes)
        + &line("never taken", missed_flows)
}
