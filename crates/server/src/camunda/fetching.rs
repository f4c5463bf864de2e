//! `fetchAndLock`, with its long poll.

use std::time::Duration;

use agendum::{Fetch, FetchOrder, Is, JobQuery, Text, Value, WorkerJob};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::filters::by_instance;
use super::search::Search;
use super::values::{Objects, show_all};
use super::wire::{Definitions, body, date};
use crate::web::{MAX_FETCH, MAX_LEASE, Problem, Reply, Request, Result};

const MAX_PATIENCE_MILLIS: u64 = 1_800_000;
const MAX_TOPICS: usize = 1_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fetching {
    worker_id: Text,
    #[serde(default)]
    max_tasks: u32,
    #[serde(default)]
    use_priority: bool,
    #[serde(default)]
    async_response_timeout: u64,
    #[serde(default)]
    sorting: Vec<Sorting>,
    #[serde(default)]
    topics: Vec<Topic>,
}

#[derive(Deserialize)]
#[serde(tag = "sortOrder", rename_all = "lowercase", rename_all_fields = "camelCase")]
enum Sorting {
    Asc { sort_by: String },
    Desc { sort_by: String },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Topic {
    topic_name: Text,
    lock_duration: u64,
    variables: Option<Vec<Text>>,
    local_variables: Option<bool>,
    deserialize_values: Option<bool>,
    include_extension_properties: Option<bool>,
    process_variables: Option<Map<String, Json>>,
    #[serde(flatten)]
    filters: Map<String, Json>,
}

pub(super) fn fetch_and_lock(request: &Request) -> Result<Reply> {
    let (engine, wish) = (&request.engine, body::<Fetching>(request)?);
    if wish.async_response_timeout > MAX_PATIENCE_MILLIS {
        return Err(Problem::invalid(format_args!("`asyncResponseTimeout` may be {MAX_PATIENCE_MILLIS} at most")));
    }
    if wish.topics.len() > MAX_TOPICS {
        return Err(Problem::invalid(format_args!("a fetch may have {MAX_TOPICS} topics")));
    }
    let fetch = Fetch::any(wish.topics.iter().map(|topic| topic.fetch(request)).collect::<Result<Vec<_>>>()?);
    let fetch = fetch.limit(wish.max_tasks.min(MAX_FETCH)).order(wish.order()?);
    let patience = Duration::from_millis(wish.async_response_timeout);
    let offered = (!patience.is_zero()).then(|| engine.work_offered(fetch.topics())).transpose()?;
    let (jobs, definitions) = (engine.worker(&wish.worker_id).fetch(fetch)?, Definitions::new(request));
    let reply = Reply::json(&jobs.iter().map(|job| wish.show(job, &definitions)).collect::<Result<Json>>()?);
    Ok(match offered {
        Some(offered) if jobs.is_empty() => reply.unless(offered, patience),
        _ => reply,
    })
}

/// A length of time that a task is locked for.
pub(super) fn lease(millis: u64) -> Result<Duration> {
    match millis {
        0 => Err(Problem::invalid("a lock must last longer than 0 ms")),
        _ => Ok(Duration::from_millis(millis).min(MAX_LEASE)),
    }
}

impl Fetching {
    /// Without priorities or sorting any order will do, so it is the cheapest.
    fn order(&self) -> Result<FetchOrder> {
        Ok(match (&self.sorting[..], self.use_priority) {
            ([], _) => FetchOrder::Priority,
            ([Sorting::Asc { sort_by } | Sorting::Desc { sort_by }, ..], _) if sort_by != "createTime" => {
                return Err(Problem::invalid("tasks are fetched in order of `createTime` only"));
            }
            ([Sorting::Asc { .. }, ..], true) => FetchOrder::Priority,
            ([Sorting::Asc { .. }, ..], false) => FetchOrder::Oldest,
            ([Sorting::Desc { .. }, ..], true) => FetchOrder::PriorityThenNewest,
            ([Sorting::Desc { .. }, ..], false) => FetchOrder::Newest,
        })
    }

    fn show(&self, job: &WorkerJob, definitions: &Definitions) -> Result<Json> {
        let asks = |wants: fn(&Topic) -> Option<bool>| {
            self.topics.iter().any(|topic| topic.topic_name == job.topic && wants(topic) == Some(true))
        };
        Ok(json!({
            "id": job.id,
            "topicName": job.topic,
            "workerId": self.worker_id,
            "activityId": job.node,
            "activityInstanceId": job.visit,
            "executionId": job.token,
            "processInstanceId": job.instance,
            "processDefinitionId": definitions.id(job.definition)?,
            "processDefinitionKey": job.process,
            "processDefinitionVersionTag": job.version_tag,
            "businessKey": job.business_key,
            "tenantId": job.tenant,
            "priority": job.priority,
            "retries": job.has_own_attempts.then_some(job.attempts_left),
            "errorMessage": job.error.as_ref().filter(|error| !error.is_empty()),
            "errorDetails": job.error_details,
            "suspended": false,
            "createTime": date(job.created),
            "lockExpirationTime": date(job.leased_until),
            "variables": show_all(&job.variables, Objects::when(asks(|topic| topic.deserialize_values))),
            "extensionProperties": match asks(|topic| topic.include_extension_properties) {
                true => json!(job.properties),
                false => json!({}),
            },
        }))
    }
}

impl Topic {
    fn fetch(&self, request: &Request) -> Result<Fetch> {
        let search = Search::among(request, self.filters.clone(), &[]);
        let mut jobs = search.terms().try_fold(JobQuery::new().topic(&self.topic_name), by_instance)?;
        for (name, value) in self.process_variables.iter().flatten() {
            jobs = jobs.variable(name, Is::Equal(Value::from(value)));
        }
        // The query that replaces the fetch's own is for the same topic.
        let fetch = Fetch::topic(&self.topic_name).matching(|_| jobs.clone()).lease(lease(self.lock_duration)?);
        let fetch = self.variables.iter().fold(fetch, Fetch::variables);
        Ok(if self.local_variables == Some(true) { fetch.local_variables() } else { fetch })
    }
}
