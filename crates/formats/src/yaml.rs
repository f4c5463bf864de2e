//! YAML as people type it: policies, scenarios and the directory.

use serde::de::DeserializeOwned;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, StructureStyle};
use serde_saphyr::{Error, MessageFormatter, UserMessageFormatter};

use crate::lookalikes::{self, COMMA, SPACES};

/// How many lists and maps may lie inside one another.
const MAX_NESTING: usize = 64;

/// How many values, keys, lists and maps a file may have.
const MAX_NODES: usize = 4_000_000;

const MAX_DOCUMENTS: usize = 10_000;

/// Why a text is not the YAML that it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem} at line {line}, column {column}{hint}")]
pub struct YamlError {
    problem: String,
    /// Counted from 1.
    pub line: u32,
    /// In characters, counted from 1.
    pub column: u32,
    hint: String,
}

/// The documents in a text, but for empty ones.
pub fn read_yaml<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, YamlError> {
    let budget = serde_saphyr::budget! {
        max_depth: MAX_NESTING,
        max_nodes: MAX_NODES,
        max_events: 3 * MAX_NODES,
        max_documents: MAX_DOCUMENTS,
        // Many users may share one anchor. What aliases expand to has a limit of its own.
        enforce_alias_anchor_ratio: false,
        max_aliases: MAX_NODES,
        max_merge_keys: MAX_NODES,
    };
    // Otherwise `no` and `off` would be booleans.
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false, budget: budget };
    let documents = serde_saphyr::from_multiple_with_options(text, options).map_err(|error| explain(text, &error))?;
    find_slip(text).map_or(Ok(documents), Err)
}

fn explain(text: &str, error: &Error) -> YamlError {
    let problem = match error {
        Error::Budget { breach: BudgetBreach::Depth { .. }, .. } => {
            format!("lists and maps are nested more than {MAX_NESTING} deep")
        }
        Error::Budget { breach: BudgetBreach::Documents { .. }, .. } => {
            format!("the file has more than {MAX_DOCUMENTS} documents")
        }
        _ => UserMessageFormatter.format_message(error).into_owned(),
    };
    let (line, column) = error.location().map_or((1, 1), |at| (at.line() as u32, at.column() as u32));
    YamlError { problem, line, column, hint: lookalikes::hint(text, line) }
}

/// `[mei，li]` is well-formed, and so is a name with an ideographic space after it, but neither is what was meant.
fn find_slip(text: &str) -> Option<YamlError> {
    text.find(|character| character == COMMA || SPACES.contains(&character))?;
    let mut is_bracketed_list = Vec::new();
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        match event {
            Event::SequenceStart { style, .. } => is_bracketed_list.push(style == StructureStyle::Flow),
            Event::MappingStart { .. } => is_bracketed_list.push(false),
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => _ = is_bracketed_list.pop(),
            Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. } => {
                let slip = match is_bracketed_list.last() {
                    Some(true) if value.contains(COMMA) => "has a full-width comma, which does not separate items",
                    _ if value.trim_matches(SPACES) != value => "begins or ends with a no-break or full-width space",
                    _ => continue,
                };
                let (line, column) = (span.start.line() as u32, span.start.col() as u32 + 1);
                let hint = "; retype it, or put the value in quotes if it is meant".into();
                return Some(YamlError { problem: format!("`{value:.100}` {slip},"), line, column, hint });
            }
            _ => {}
        }
    }
    None
}
