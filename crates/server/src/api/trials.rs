//! Trying files out without deploying them.

use std::collections::BTreeMap;

use agendum::trial::{Choice, Script, Trial};
use agendum::{Dialect, Files, Text};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Api;
use super::shapes::{Data, Given};
use crate::web::{Request, Result};

pub(super) fn declare(api: &mut Api) {
    api.about("Deployments");
    api.on("POST /trials", "Try files out", try_out);
}

/// Files to run in a scratch engine, where handlers do nothing and nothing is stored or sent.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewTrial {
    /// The text of each by its name. One that declares an encoding must declare UTF-8.
    files: BTreeMap<Text, String>,
    /// By default it is told from each file.
    dialect: Option<Dialect>,
    /// The key of the process. By default the first that no other calls.
    process: Option<Text>,
    /// The user who starts it.
    starter: Option<Text>,
    /// All that have been made so far, of which the first is the start.
    #[serde(default)]
    choices: Vec<Chosen>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Chosen {
    /// An index into the `openings` that the choices before it led to.
    opening: usize,
    #[serde(default)]
    with: Data,
    /// For an approval.
    comment: Option<Text>,
}

fn try_out(request: &Request, NewTrial { files, dialect, process, starter, choices }: NewTrial) -> Result<Trial> {
    let files = files.iter().fold(Files::new(), |files, (name, text)| files.bytes(name, text));
    let choices =
        choices.into_iter().map(|Chosen { opening, with, comment }| Choice { opening, input: with.into(), comment });
    let script = Script { process, starter, choices: choices.collect() };
    Ok(request.engine.try_out(files.given(dialect, Files::dialect), &script)?)
}
