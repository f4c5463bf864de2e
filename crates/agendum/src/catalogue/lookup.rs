//! Which definition a start means.
//!
//! Answers are remembered, and a command that relied on one commits only if the catalogue is still as it was. So a
//! start reads nothing, and yet never misses what another process has deployed.

use std::time::Duration;

use agendum_core::{Callee, DefinitionId, Version};
use agendum_expr::Text;
use agendum_model::NodeIx;
use agendum_store::CatalogueRevision;
use jiff::Timestamp;

use crate::runtime::{Cache, Runtime};
use crate::{Availability, DefinitionOrder, DefinitionQuery, DeploymentId, Error, ProcessDefinition, Refusal, Result};

/// Answers older than this are checked first, so that handlers seldom run for a command that cannot commit.
const TRUSTED_FOR: Duration = Duration::from_millis(10);
const REMEMBERED_ANSWERS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Lookup {
    Id(DefinitionId),
    Key { key: Text, tenant: Option<Text>, pick: Pick },
    Message { name: Text, tenant: Option<Text> },
}

/// Which version of a key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pick {
    Latest,
    Number(u32),
    Tag(Text),
    In(DeploymentId),
    /// The latest in this deployment or an earlier one.
    UpTo(DeploymentId),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chosen {
    pub id: DefinitionId,
    pub event: Option<NodeIx>,
    pub tenant: Option<Text>,
    pub key: Text,
    availability: Availability,
}

/// The answers that one command relied on.
#[derive(Default)]
pub(crate) struct Choices {
    /// The earliest at which one was given.
    pub revision: Option<CatalogueRevision>,
    made: Vec<(Lookup, Option<Chosen>)>,
}

pub(super) struct Answers {
    revision: CatalogueRevision,
    checked: Option<Timestamp>,
    known: Cache<Lookup, Option<Chosen>>,
}

impl Default for Answers {
    fn default() -> Self {
        Self { revision: CatalogueRevision::default(), checked: None, known: Cache::new(REMEMBERED_ANSWERS) }
    }
}

impl Lookup {
    pub fn latest(key: Text, tenant: Option<Text>) -> Self {
        Self::Key { key, tenant, pick: Pick::Latest }
    }

    /// Where a call activity looks, in order.
    pub fn for_callee(
        callee: &Callee,
        deployment_of: impl FnOnce(DefinitionId) -> Result<DeploymentId>,
    ) -> Result<Vec<Self>> {
        let picks = match &callee.version {
            Version::Latest => vec![Pick::Latest],
            Version::Beside(caller) => vec![Pick::In(deployment_of(*caller)?), Pick::Latest],
            Version::AsOf(caller) => vec![Pick::UpTo(deployment_of(*caller)?)],
            Version::Number(number) => vec![Pick::Number(*number)],
            Version::Tag(tag) => vec![Pick::Tag(tag.clone())],
            Version::Id => {
                // Expressions know a definition as `key:version:id`.
                let id = callee.target.rsplit(':').next().and_then(|id| id.parse().ok());
                return Ok(id.map(|id| Self::Id(DefinitionId(id))).into_iter().collect());
            }
        };
        let tenants = [callee.tenant.clone()].into_iter().chain(callee.falls_back_to_default_tenant.then_some(None));
        let in_tenant = |tenant: Option<Text>| {
            picks.iter().map(move |pick| Self::Key {
                key: callee.target.clone(),
                tenant: tenant.clone(),
                pick: pick.clone(),
            })
        };
        Ok(tenants.flat_map(in_tenant).collect())
    }

    pub fn missing(&self) -> Error {
        let within =
            |tenant: &Option<Text>| tenant.as_ref().map(|name| format!(" in tenant `{name}`")).unwrap_or_default();
        Error::Refused(Refusal::Missing(match self {
            Self::Id(id) => format!("definition {}", id.0),
            Self::Key { key, tenant, .. } => format!("deployed process `{key}`{}", within(tenant)),
            Self::Message { name, tenant } => format!("process that starts on message `{name}`{}", within(tenant)),
        }))
    }
}

impl Runtime {
    /// The definition that the first fruitful lookup finds, if it can be started.
    pub fn choose(&self, lookups: &[Lookup], choices: &mut Choices) -> Result<Chosen> {
        for lookup in lookups {
            let (revision, answer) = self.answer(lookup)?;
            choices.revision.get_or_insert(revision);
            let choice = (lookup.clone(), answer.clone());
            if !choices.made.contains(&choice) {
                choices.made.push(choice);
            }
            match answer {
                Some(chosen) if chosen.availability.is_suspended_at(self.now()) => {
                    return Err(Refusal::DefinitionSuspended(chosen.key).into());
                }
                Some(chosen) => return Ok(chosen),
                None => {}
            }
        }
        Err(lookups.first().map_or_else(|| Refusal::Missing("such definition".into()).into(), Lookup::missing))
    }

    /// Whether the same choices would be made now. If so, they are brought up to the present revision.
    pub fn still_stand(&self, choices: &mut Choices) -> Result<bool> {
        let Some(relied_on) = choices.revision else { return Ok(true) };
        let revision = self.check_catalogue()?;
        if revision != relied_on {
            for (lookup, answer) in &choices.made {
                if self.answer(lookup)?.1 != *answer {
                    return Ok(false);
                }
            }
        }
        choices.revision = Some(revision);
        Ok(true)
    }

    /// After this engine has changed the catalogue.
    pub fn catalogue_changed(&self) {
        self.catalogue.answers.lock().checked = None;
        self.runner.alarm.ring();
    }

    /// Asks the store. A message also leads to a start event.
    pub fn look_up(&self, lookup: &Lookup) -> Result<Option<(ProcessDefinition, Option<NodeIx>)>> {
        let all = DefinitionQuery::new();
        let (query, event) = match lookup {
            Lookup::Id(id) => (all.definition(*id), None),
            Lookup::Message { name, tenant } => match self.store.message_start(name, tenant.as_deref())? {
                Some(start) => (all.definition(start.definition), Some(start.node)),
                None => return Ok(None),
            },
            Lookup::Key { key, tenant, pick } => {
                let versions = all.key(key).tenant(tenant.clone().unwrap_or_default());
                let picked = match pick {
                    Pick::Latest => versions.latest(),
                    Pick::Number(number) => versions.version(*number),
                    Pick::Tag(tag) => versions.version_tag(tag).order_by(DefinitionOrder::Version).descending(),
                    Pick::UpTo(last) => versions.deployed_by(*last).order_by(DefinitionOrder::Version).descending(),
                    Pick::In(deployment) => versions.deployment(*deployment),
                };
                (picked, None)
            }
        };
        Ok(self.store.definitions(&query.limit(1))?.items.pop().map(|record| (record, event)))
    }

    fn answer(&self, lookup: &Lookup) -> Result<(CatalogueRevision, Option<Chosen>)> {
        let mut answers = self.catalogue.answers.lock();
        if answers.checked.is_none_or(|checked| self.settings.clock.since(checked) > TRUSTED_FOR) {
            // Others may go on with the old answers meanwhile, since their commits are checked anyway.
            answers.checked = answers.checked.map(|_| self.now());
            parking_lot::MutexGuard::unlocked(&mut answers, || self.check_catalogue())?;
        }
        let revision = answers.revision;
        if let Some(answer) = answers.known.get(lookup) {
            return Ok((revision, answer.clone()));
        }
        drop(answers);
        let answer = self.look_up(lookup)?.map(|(record, event)| {
            let ProcessDefinition { id, tenant, key, availability, .. } = record;
            Chosen { id, event, tenant, key, availability }
        });
        let mut answers = self.catalogue.answers.lock();
        if answers.revision == revision {
            answers.known.insert(lookup.clone(), answer.clone(), 1);
        }
        Ok((revision, answer))
    }

    fn check_catalogue(&self) -> Result<CatalogueRevision> {
        let revision = self.store.catalogue_revision()?;
        let mut answers = self.catalogue.answers.lock();
        if revision > answers.revision {
            *answers = Answers { revision, ..Answers::default() };
        }
        answers.checked = Some(self.now());
        Ok(answers.revision)
    }
}
