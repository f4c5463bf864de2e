//! What can be wrong with a policy.

use crate::report::Problem;

pub const BAD_YAML: Problem = Problem::fatal("bad-yaml", "mend the YAML; quote a value that begins with {, [ or *");
pub const BAD_POLICY: Problem = Problem::fatal("bad-policy", "docs/approvals.md lists the keys and their values");
pub const NO_POLICY: Problem = BAD_POLICY.advising("write the policy, or remove the file");
pub const UNKNOWN_PROCESS: Problem =
    Problem::fatal("unknown-process", "deploy a policy together with the file of its process");
pub const UNKNOWN_NODE: Problem = Problem::fatal("unknown-node", "use the id that the process file gives the node");
pub const DUPLICATE_POLICY: Problem = Problem::fatal("duplicate-policy", "keep one policy for each process");
/// Not checked again for a stored policy.
pub const UNFIT_POLICY: Problem = Problem::fatal("unfit-policy", "docs/approvals.md says what each key needs");

/// How alike, from 0 to 1, a word must be to the one that it is taken for.
const LIKENESS: f64 = 0.5;

/// How many words a message lists, and how long a word may be to have a suggestion.
const MAX_LISTED: usize = 24;
const MAX_WORD_BYTES: usize = 256;

/// The end of a message about a word that is none of `known`.
pub fn suggestion<'k>(word: &str, known: impl Iterator<Item = &'k str> + Clone) -> String {
    let word = word.to_lowercase();
    let comparable = known.clone().filter(|known| known.len().max(word.len()) <= MAX_WORD_BYTES);
    let rated = comparable.map(|known| (strsim::normalized_damerau_levenshtein(&word, &known.to_lowercase()), known));
    match rated.filter(|(likeness, _)| *likeness >= LIKENESS).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, nearest)) => format!("; did you mean `{nearest}`?"),
        None => match known.take(MAX_LISTED + 1).collect::<Vec<_>>() {
            few if (1..=MAX_LISTED).contains(&few.len()) => format!("; there are {}", few.join(", ")),
            _ => String::new(),
        },
    }
}
