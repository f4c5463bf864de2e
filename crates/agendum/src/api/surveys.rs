//! Lists across instances of what has no rows of its own: tokens, visits and variables.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use crate::error::unless_damaged;
use crate::{Engine, History, Id, Instance, InstanceQuery, Page, Refusal, Result, Token};

/// How many instances one such list reads at most.
pub const MAX_SURVEYED: u64 = 5_000;

/// Surveys. Each reads the state or the journal of every instance that its query finds, and is refused if those are
/// more than [`MAX_SURVEYED`]. One that is damaged is logged and left out.
impl Engine {
    /// The running instances that a query finds, each with its own tokens.
    pub fn tokens_of(&self, instances: InstanceQuery) -> Result<Vec<(Instance, Vec<Token>)>> {
        let instances = self.surveyed(instances)?;
        let mut tokens: HashMap<Id, Vec<Token>> = HashMap::default();
        for instance in instances.iter() {
            if !tokens.contains_key(&instance.id) {
                for token in surveyable(self.tokens(instance.id))?.unwrap_or_default() {
                    tokens.entry(token.instance).or_default().push(token);
                }
            }
        }
        Ok(instances
            .into_iter()
            .filter_map(|instance| tokens.remove(&instance.id).map(|own| (instance, own)))
            .collect())
    }

    /// The instances that a query finds and that have a token at one of the nodes with these ids.
    pub fn instances_at(&self, instances: InstanceQuery, nodes: &[&str]) -> Result<Page<Instance>> {
        let is_there = |token: &Token| token.parent.is_some() && !token.ended && nodes.contains(&token.node.as_str());
        let found = self.tokens_of(instances.clone().unpaged())?.into_iter();
        Ok(instances.page_of(found.filter(|(_, tokens)| tokens.iter().any(is_there)).map(|(instance, _)| instance)))
    }

    /// The histories of the instances that a query finds, one for each family, without the family's other instances.
    pub fn histories(&self, instances: InstanceQuery) -> Result<Vec<History>> {
        let wanted: HashSet<Id> = self.surveyed(instances)?.iter().map(|instance| instance.id).collect();
        let mut histories = Vec::new();
        for family in wanted.iter().map(|id| id.family).collect::<BTreeSet<_>>() {
            let history = surveyable(self.history(family.id(crate::LocalId::ROOT)))?;
            histories.extend(history.map(|history| history.of_instances(|id| wanted.contains(&id))));
        }
        Ok(histories)
    }

    fn surveyed(&self, query: InstanceQuery) -> Result<Page<Instance>> {
        let found = self.instances(query.at_most(MAX_SURVEYED + 1))?;
        if found.len() as u64 > MAX_SURVEYED {
            let advice = "narrow it by instance, process, business key or time";
            return Err(
                Refusal::Invalid(format!("this list would read more than {MAX_SURVEYED} instances; {advice}")).into()
            );
        }
        Ok(found)
    }
}

fn surveyable<T>(read: Result<T>) -> Result<Option<T>> {
    unless_damaged(unless_gone(read)).map(Option::flatten)
}

/// An instance may end or be erased after it was listed.
pub(crate) fn unless_gone<T>(read: Result<T>) -> Result<Option<T>> {
    match read {
        Err(error) if error.is_gone() => Ok(None),
        read => read.map(Some),
    }
}
