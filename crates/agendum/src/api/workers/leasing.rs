//! Choosing jobs for a fetch and leasing them, without getting in the way of other fetches.

use std::collections::BTreeMap;

use agendum_core::{Command, Id, JobAction, WorkerAction};
use agendum_expr::Time;
use agendum_expr::{Text, Variables};
use agendum_model::{Extension, Node};
use agendum_store::JobOffer;
use foldhash::{HashMap, HashSet};
use jiff::Timestamp;
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::Serialize;

use super::Worker;
use super::fetch::{Fetch, Wish};
use crate::clock::later;
use crate::runtime::{Order, Stage, Target};
use crate::{DefinitionId, Error, Result};

/// A job that a worker has leased.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct WorkerJob {
    /// What the worker reports back on.
    pub id: Id,
    /// Which of the fetch's topics it is on.
    pub topic: Text,
    /// The instance that waits.
    pub instance: Id,
    /// Of that instance.
    pub definition: DefinitionId,
    /// The definition's key.
    pub process: Text,
    /// Of that definition.
    pub version_tag: Option<Text>,
    /// Of that instance.
    pub business_key: Option<Text>,
    /// Of that instance.
    pub tenant: Option<Text>,
    /// The token that waits.
    pub token: Id,
    /// That token's visit to the task.
    pub visit: Option<Id>,
    /// The id that the file gives the task.
    pub node: Text,
    /// The name that the file gives it.
    pub name: Option<Text>,
    /// Its extension properties.
    pub properties: BTreeMap<Text, Text>,
    /// What the task sees.
    pub variables: Variables,
    /// Higher ones are fetched first.
    pub priority: i64,
    /// This one included.
    pub attempts_left: u32,
    /// Whether `attempts_left` has been set, and is no longer just the usual number.
    #[serde(skip)]
    pub has_own_attempts: bool,
    /// Of the last failure.
    pub error: Option<Text>,
    /// What the worker added to that.
    pub error_details: Option<Text>,
    /// When the instance came to the task.
    #[schemars(with = "Time")]
    pub created: Timestamp,
    /// When other workers may take it.
    #[schemars(with = "Time")]
    pub leased_until: Timestamp,
}

/// The jobs that this engine's fetches are about to lease, by topic. Every fetch sees the same jobs at the head of a
/// topic until their leases are committed; with this, each passes over those that another has chosen.
#[derive(Default)]
pub(crate) struct Claims(Mutex<HashMap<Text, HashSet<Id>>>);

/// Some of the claims, until it is dropped.
struct Claimed<'a> {
    claims: &'a Claims,
    jobs: Vec<(JobOffer, &'a Wish)>,
}

impl Claims {
    fn count(&self, topic: &str) -> usize {
        self.0.lock().get(topic).map_or(0, HashSet::len)
    }

    fn take<'a>(&'a self, offers: Vec<(JobOffer, &'a Wish)>, limit: u32) -> Claimed<'a> {
        let mut topics = self.0.lock();
        let free =
            offers.into_iter().filter(|(offer, wish)| topics.entry(wish.topic.clone()).or_default().insert(offer.job));
        Claimed { claims: self, jobs: free.take(limit as usize).collect() }
    }
}

impl Drop for Claimed<'_> {
    fn drop(&mut self) {
        let mut topics = self.claims.0.lock();
        for (offer, wish) in &self.jobs {
            if topics.get_mut(&wish.topic).is_some_and(|jobs| jobs.remove(&offer.job) && jobs.is_empty()) {
                topics.remove(&wish.topic);
            }
        }
    }
}

impl Worker {
    /// Tries until it has some jobs, or finds none that it has not lost to another worker already.
    pub(super) fn lease_due(&self, fetch: &Fetch) -> Result<Vec<WorkerJob>> {
        let mut lost = HashSet::default();
        loop {
            let offers = if fetch.limit > 0 { self.offers(fetch, &lost)? } else { Vec::new() };
            if offers.is_empty() {
                break;
            }
            let seen: Vec<_> = offers.iter().map(|(offer, _)| offer.job).collect();
            let claimed = self.engine.runtime.claims.take(offers, fetch.limit);
            let leased = self.lease_all(&claimed)?;
            if !leased.is_empty() {
                return Ok(leased);
            }
            match claimed.jobs.is_empty() {
                true => lost.extend(seen),
                false => lost.extend(claimed.jobs.iter().map(|(offer, _)| offer.job)),
            }
        }
        Ok(Vec::new())
    }

    /// In the order asked for, and enough to be left with the limit once those of other fetches are passed over.
    fn offers<'f>(&self, fetch: &'f Fetch, lost: &HashSet<Id>) -> Result<Vec<(JobOffer, &'f Wish)>> {
        let (runtime, mut offers) = (&self.engine.runtime, Vec::new());
        for wish in &fetch.wishes {
            let spare = u32::try_from(runtime.claims.count(&wish.topic) + lost.len()).unwrap_or(u32::MAX);
            let limit = fetch.limit.saturating_add(spare);
            let found = runtime.store.worker_jobs(&wish.jobs, fetch.order, runtime.now().into(), limit)?;
            offers.extend(found.into_iter().filter(|offer| !lost.contains(&offer.job)).map(|offer| (offer, wish)));
        }
        offers.sort_by_key(|(offer, _)| fetch.order.rank(offer));
        Ok(offers)
    }

    fn lease_all(&self, claimed: &Claimed) -> Result<Vec<WorkerJob>> {
        let orders = claimed.jobs.iter().map(|(offer, wish)| {
            self.engine.order(None, Target::Running(offer.job), move |stage| self.lease_one(stage, offer, wish))
        });
        let (mut leased, mut failure) = (Vec::new(), None);
        for (result, (offer, _)) in self.engine.runtime.execute_all(orders).into_iter().zip(&claimed.jobs) {
            match result {
                Ok(job) => leased.push(job),
                Err(Error::Refused(_)) => {}
                Err(Error::Fault(fault)) => self.record_fault(offer.job, &fault),
                Err(error) => failure = self.engine.runtime.set_aside_if_damaged(offer.job, error).err().or(failure),
            }
        }
        failure.filter(|_| leased.is_empty()).map_or(Ok(leased), Err)
    }

    /// A job whose inputs cannot be computed would otherwise stay at the head of its topic for ever.
    fn record_fault(&self, job: Id, fault: &crate::Fault) {
        let failure = JobAction::Fail { cause: fault.cause.code().into(), error: fault.to_string().into() };
        let fail = |stage: &mut Stage| stage.run(Command::Job(job.local, failure.clone()));
        if let Err(error) = self.engine.runtime.execute(Order::new(Target::Running(job), fail)) {
            tracing::warn!(%job, %error, "cannot record why a job could not be handed out");
        }
    }

    fn lease_one(&self, stage: &mut Stage, offer: &JobOffer, wish: &Wish) -> Result<WorkerJob> {
        let (id, leased_until) = (offer.job, later(self.engine.now(), wish.lease));
        stage.run(Command::Worker(id.local, self.name.clone(), WorkerAction::Lease(leased_until.into())))?;
        let tables = stage.state().tables();
        let job = tables.jobs.get(&id.local).ok_or_else(|| stage.state().not_found("job", id.local))?.clone();
        let visit = tables.tokens.get(&job.token).and_then(|token| token.visit);
        let variables = stage.execution(job.token)?.worker_inputs(wish.variables.as_deref(), wish.placement)?;
        let (instance, compiled) = stage.instance(job.instance)?;
        let (definition, node) = (&compiled.definition, &compiled.definition[job.node]);
        Ok(WorkerJob {
            id,
            topic: wish.topic.clone(),
            instance: id.family.id(job.instance),
            definition: instance.definition,
            process: definition.key().clone(),
            version_tag: definition.version_tag.clone(),
            business_key: instance.business_key.clone(),
            tenant: instance.tenant.clone(),
            token: id.family.id(job.token),
            visit: visit.map(|visit| id.family.id(visit)),
            node: node.id.clone(),
            name: node.name.clone(),
            properties: properties(node),
            variables,
            priority: job.priority,
            attempts_left: job.attempts_left,
            has_own_attempts: job.has_own_attempts,
            error: job.error,
            error_details: self.engine.error_details(id, job.details)?,
            created: offer.created.into(),
            leased_until: job.due.into(),
        })
    }
}

/// The names and values in `<properties><property name="…" value="…"/></properties>`.
fn properties(node: &Node) -> BTreeMap<Text, Text> {
    let attribute = |property: &Extension, wanted: &str| {
        property.attributes.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.clone())
    };
    let lists = node.extensions.iter().filter(|extension| extension.name == "properties");
    (lists.flat_map(|list| &list.children))
        .filter_map(|property| Some((attribute(property, "name")?, attribute(property, "value").unwrap_or_default())))
        .collect()
}
