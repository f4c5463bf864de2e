//! Whether an instance can still reach its end, in an operator's words.

use agendum_analysis::{Fate, Standing, StuckJoin, outlook};
use agendum_core::{LocalId, State};
use agendum_model::Definition;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Engine, Result};

/// Whether an instance can reach its end, if every task is done and every event comes.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "verdict", rename_all = "kebab-case")]
pub enum Finish {
    /// It can, whichever way it goes.
    Sure,
    /// It can, but some ways lead to where it cannot.
    Possible {
        /// What would hold it there.
        reason: String,
    },
    /// No way leads to an end.
    Impossible {
        /// What stands in the way, such as a join that would never fire.
        reason: String,
    },
    /// There are too many ways to tell.
    NotProven,
}

impl Finish {
    pub(super) fn of(definition: &Definition, tokens: &[Standing]) -> Self {
        let outlook = outlook(definition, tokens);
        let traps: Vec<_> = outlook.traps.iter().map(|&node| format!("\"{}\"", definition[node].label())).collect();
        let trapped = (!traps.is_empty()).then(|| format!("no way leads to an end from {}", traps.join(", ")));
        let reason =
            outlook.joins.iter().map(|join| stuck(definition, join)).chain(trapped).collect::<Vec<_>>().join("; ");
        match outlook.fate {
            Fate::Finishes => Self::Sure,
            Fate::MayStick => Self::Possible { reason },
            Fate::Stuck => Self::Impossible { reason },
            Fate::NotProven => Self::NotProven,
        }
    }
}

fn stuck(definition: &Definition, StuckJoin { node, missing, never_fires }: &StuckJoin) -> String {
    let sources = missing.iter().map(|&flow| format!("\"{}\"", definition[definition[flow].source].label()));
    let fate = if *never_fires { "would never fire" } else { "could be left waiting" };
    let lack = if missing.is_empty() { "" } else { ", since nothing comes from " };
    format!("the join \"{}\" {fate}{lack}{}", definition[*node].label(), sources.collect::<Vec<_>>().join(" or "))
}

impl Engine {
    pub(super) fn finish_of(&self, state: &State, instance: LocalId) -> Result<Finish> {
        let Some(record) = state.tables().instances.get(&instance) else { return Ok(Finish::Sure) };
        Ok(Finish::of(&self.runtime.compiled(record.definition)?.definition, &Standing::all_in(state, instance)))
    }
}
