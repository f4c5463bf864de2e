//! Whether an instance can still reach its end, in an operator's words.

use agendum_analysis::{Fate, Standing, StuckJoin, outlook};
use agendum_core::{LocalId, State};
use agendum_model::{Definition, Phrase, phrase};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Engine, Result};

/// How many joins, and how many nodes in a list, a reason names.
const NAMED: usize = 8;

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
        /// The same, for saying it in another language.
        phrase: Phrase,
    },
    /// No way leads to an end.
    Impossible {
        /// What stands in the way, such as a join that would never fire.
        reason: String,
        /// The same, for saying it in another language.
        phrase: Phrase,
    },
    /// There are too many ways to tell.
    NotProven,
}

impl Finish {
    pub(super) fn of(definition: &Definition, tokens: &[Standing]) -> Self {
        let outlook = outlook(definition, tokens);
        let traps = Phrase::all_of(outlook.traps.iter().map(|&node| Phrase::quoted(definition[node].label())), NAMED);
        let trapped =
            (!outlook.traps.is_empty()).then(|| phrase!("trapped", "no way leads to an end from {traps}", traps));
        let causes = outlook.joins.iter().map(|join| stuck(definition, join)).chain(trapped).take(NAMED);
        let phrase = causes
            .reduce(|others, next| phrase!("also", "{others}; {next}", others, next))
            .unwrap_or_else(Phrase::nothing);
        let reason = phrase.text.clone();
        match outlook.fate {
            Fate::Finishes => Self::Sure,
            Fate::MayStick => Self::Possible { reason, phrase },
            Fate::Stuck => Self::Impossible { reason, phrase },
            Fate::NotProven => Self::NotProven,
        }
    }
}

fn stuck(definition: &Definition, StuckJoin { node, missing, never_fires }: &StuckJoin) -> Phrase {
    let sources = missing.iter().map(|&flow| Phrase::quoted(definition[definition[flow].source].label()));
    let lack = match missing.is_empty() {
        true => Phrase::nothing(),
        false => {
            phrase!("nothing-comes", ", since nothing comes from {sources}", sources = Phrase::any_of(sources, NAMED))
        }
    };
    let join = Phrase::quoted(definition[*node].label());
    match never_fires {
        true => phrase!("join-never-fires", "the join {join} would never fire{lack}", join, lack),
        false => phrase!("join-left-waiting", "the join {join} could be left waiting{lack}", join, lack),
    }
}

impl Engine {
    pub(super) fn finish_of(&self, state: &State, instance: LocalId) -> Result<Finish> {
        let Some(record) = state.tables().instances.get(&instance) else { return Ok(Finish::Sure) };
        Ok(Finish::of(&self.runtime.compiled(record.definition)?.definition, &Standing::all_in(state, instance)))
    }
}
