//! Messages, signals, and the subscriptions that wait for them.

use agendum::{
    Command, Engine, Id, Input, Instance, Is, Page, Progress, Refusal, Signal, Start, Subscription, SubscriptionKind,
    SubscriptionQuery, Test, Text, Value, Variables,
};
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::filters::by_instance;
use super::instances::{self, variables_after};
use super::lists::{self, List, Scope};
use super::search::Term;
use super::values::TypedMap;
use super::wire::{Definitions, body, date, unsupported};
use crate::web::{MAX_PAGE, Problem, Reply, Request, Result, Route};

const SIGNALS: [SubscriptionKind; 2] = [SubscriptionKind::Signal, SubscriptionKind::InstanceSignal];

pub(super) fn routes() -> Vec<Route> {
    let mut routes = lists::readable::<Subscriptions>("/event-subscription", "/event-subscription/count");
    routes.extend([
        Route::post("/message", correlate),
        Route::post("/signal", signal),
        Route::post("/execution/{token}/signal", |request| {
            request.engine.trigger(request.param("token")?, body::<Sending>(request)?.variables.input()?)?;
            Ok(Reply::empty())
        }),
    ]);
    routes
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Correlation {
    message_name: Option<Text>,
    business_key: Option<Text>,
    tenant_id: Option<Text>,
    without_tenant_id: bool,
    process_instance_id: Option<Text>,
    correlation_keys: TypedMap,
    local_correlation_keys: TypedMap,
    process_variables: TypedMap,
    process_variables_local: TypedMap,
    process_variables_to_triggered_scope: TypedMap,
    all: bool,
    result_enabled: bool,
    variables_in_result_enabled: bool,
}

/// A message on its way.
struct Sent<'r> {
    engine: &'r Engine,
    definitions: Definitions<'r>,
    name: Text,
    receivers: SubscriptionQuery,
    local_keys: Variables,
    /// Absent if it is for one instance.
    start: Option<Start>,
    input: Input,
}

fn correlate(request: &Request) -> Result<Reply> {
    let (engine, wish) = (&request.engine, body::<Correlation>(request)?);
    let (to_all, with_result, with_variables) = (wish.all, wish.result_enabled, wish.variables_in_result_enabled);
    let message = wish.prepare(request)?;
    let mut results = if to_all { message.to_all()? } else { vec![message.to_one()?] };
    if !with_result {
        return Ok(Reply::empty());
    }
    for (progress, result) in results.iter_mut().filter(|_| with_variables) {
        result["variables"] = variables_after(engine, progress.instance)?;
    }
    Ok(Reply::json(&results.into_iter().map(|(_, result)| result).collect::<Json>()))
}

impl Correlation {
    fn prepare(self, request: &Request) -> Result<Sent<'_>> {
        let (engine, definitions) = (&request.engine, Definitions::new(request));
        let name = self.message_name.ok_or_else(|| Problem::invalid("a message needs a `messageName`"))?;
        if !self.process_variables_to_triggered_scope.is_empty() {
            return Err(unsupported("processVariablesToTriggeredScope"));
        }
        let tenant = engine.tenant_for(self.tenant_id.as_deref())?.unwrap_or_default();
        let mut receivers = SubscriptionQuery::new().message(&name).active();
        if self.tenant_id.is_some() || self.without_tenant_id {
            receivers = receivers.tenant(&tenant);
        }
        receivers = match self.process_instance_id.as_ref().map(|id| id.parse()) {
            Some(Ok(instance)) => receivers.instance(instance),
            Some(Err(_)) => receivers.none(),
            None => receivers,
        };
        receivers = self.business_key.iter().fold(receivers, SubscriptionQuery::business_key);
        for (variable, value) in self.correlation_keys.stored()? {
            receivers = receivers.variable(variable, Is::Equal(value));
        }
        let input = self.process_variables.input_with(self.process_variables_local)?;
        let start = self.process_instance_id.is_none().then(|| {
            let variables = input.variables.clone().into_iter().chain(input.local.clone()).collect();
            let start = Start::message(&name).tenant(tenant).variables(variables).transient(input.transient.clone());
            self.business_key.iter().fold(start, Start::business_key)
        });
        Ok(Sent {
            engine,
            definitions,
            name,
            receivers,
            local_keys: self.local_correlation_keys.stored()?,
            start,
            input,
        })
    }
}

impl Sent<'_> {
    fn to_one(&self) -> Result<(Progress, Json)> {
        let mut lost = None;
        loop {
            match &self.waiting(2)?[..] {
                [only] if lost != Some(only.id) => match self.deliver(only)? {
                    Some(result) => return Ok(result),
                    None => lost = Some(only.id),
                },
                [_, _, ..] => return Err(agendum::Error::from(Refusal::Ambiguous(self.name.clone())).into()),
                _ => break,
            }
        }
        let nobody = format!("Cannot correlate message '{}': no process definition or execution matches", self.name);
        self.start()?.ok_or_else(|| Problem::new(StatusCode::BAD_REQUEST, "uncorrelated", nobody))
    }

    /// Each receiver gets it in a command of its own.
    fn to_all(&self) -> Result<Vec<(Progress, Json)>> {
        let waiting = self.waiting(MAX_PAGE + 1)?;
        if waiting.len() as u64 > MAX_PAGE {
            return Err(Problem::invalid(format_args!("more than {MAX_PAGE} executions wait; send a signal instead")));
        }
        let delivered = waiting.iter().map(|receiver| self.deliver(receiver));
        delivered.chain(std::iter::once_with(|| self.start())).filter_map(Result::transpose).collect()
    }

    fn waiting(&self, limit: u64) -> Result<Page<Subscription>> {
        let query = self.receivers.clone().limit(limit);
        let fetch = |query: &SubscriptionQuery| self.engine.subscriptions(query.clone());
        if self.local_keys.is_empty() {
            return Ok(fetch(&query)?);
        }
        let is_same = |a: &Value, b: &Value| a == b || a.as_i64().is_some_and(|number| Some(number) == b.as_i64());
        Ok(query.sift(fetch, |receiver| {
            let own = unless_gone(self.engine.local_variables(receiver.token))?.unwrap_or_default();
            Ok(self.local_keys.iter().all(|(name, key)| own.get(name).is_some_and(|value| is_same(value, key))))
        })?)
    }

    /// Nothing, if something else reached the receiver first.
    fn deliver(&self, receiver: &Subscription) -> Result<Option<(Progress, Json)>> {
        Ok(unless_gone(self.engine.deliver_message(receiver.id, self.input.clone()))?.map(|progress| {
            let execution = json!({
                "id": receiver.token, "processInstanceId": receiver.instance, "ended": progress.ended,
                "tenantId": receiver.tenant,
            });
            (progress, json!({ "resultType": "Execution", "execution": execution, "processInstance": null }))
        }))
    }

    fn start(&self) -> Result<Option<(Progress, Json)>> {
        let Some(start) = self.start.clone() else { return Ok(None) };
        let Some(progress) = unless_gone(self.engine.start(start))? else { return Ok(None) };
        // One that ended at once and keeps no history leaves only its id.
        let instance = match unless_gone(self.engine.instance(progress.instance))? {
            Some(it) => instances::Instances::show(&it, &self.definitions)?,
            None => instances::show(progress),
        };
        Ok(Some((
            progress,
            json!({ "resultType": "ProcessDefinition", "execution": null, "processInstance": instance }),
        )))
    }
}

fn unless_gone<T>(result: agendum::Result<T>) -> agendum::Result<Option<T>> {
    match result {
        Err(error) if error.code() == "not-found" => Ok(None),
        result => result.map(Some),
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Sending {
    name: Option<Text>,
    execution_id: Option<Id>,
    tenant_id: Option<Text>,
    variables: TypedMap,
}

fn signal(request: &Request) -> Result<Reply> {
    let (engine, Sending { name, execution_id, tenant_id, variables }) = (&request.engine, body(request)?);
    let (name, variables) = (name.ok_or_else(|| Problem::invalid("a signal needs a `name`"))?, variables.stored()?);
    let Some(token) = execution_id else {
        let tenant = engine.tenant_for(tenant_id.as_deref())?.unwrap_or_default();
        engine.signal(Signal::named(name).tenant(tenant).variables(variables))?;
        return Ok(Reply::empty());
    };
    let query = SubscriptionQuery::new().token(token).kinds(&SIGNALS);
    let waiting = engine.subscriptions(query.filter(Subscription::NAME, Test::Equal(name.clone())))?;
    if waiting.is_empty() {
        return Err(Problem::not_found(format_args!("execution {token} that waits for signal `{name}`")));
    }
    engine.execute(token, &[Command::Signal(waiting.iter().map(|it| it.id.local).collect(), variables)])?;
    Ok(Reply::empty())
}

struct Subscriptions;

impl List for Subscriptions {
    type Record = Subscription;
    const NAME: &str = "event subscription";
    const REFUSED: &[&str] = &[];

    fn all() -> SubscriptionQuery {
        SubscriptionQuery::new()
    }

    fn filter(query: SubscriptionQuery, term: Term, _: &Scope) -> Result<SubscriptionQuery> {
        match term.name {
            "eventSubscriptionId" => term.id(query, SubscriptionQuery::id),
            "eventName" => term.test(query, Subscription::NAME, Test::Equal),
            "eventType" => Ok(query.kinds(match term.one::<Text>()?.as_str() {
                "message" => &[SubscriptionKind::Message],
                "signal" => &SIGNALS,
                "conditional" => &[SubscriptionKind::Condition],
                _ => &[],
            })),
            "executionId" => term.id(query, SubscriptionQuery::token),
            "activityId" => term.test(query, Subscription::NODE, Test::Equal),
            "tenantIdIn" => {
                Ok(query.filter(Instance::TENANT, term.tenants("includeEventSubscriptionsWithoutTenantId")?))
            }
            _ => by_instance(query, term),
        }
    }

    fn sort(query: SubscriptionQuery, key: &str) -> Option<SubscriptionQuery> {
        match key {
            "created" => Some(query),
            "tenantId" => Some(query.order_by(agendum::SubscriptionOrder::Tenant)),
            _ => None,
        }
    }

    fn find(query: SubscriptionQuery, scope: &Scope) -> Result<Page<Subscription>> {
        Ok(scope.engine.subscriptions(query)?)
    }

    fn show(subscription: &Subscription, _: &Definitions) -> Result<Json> {
        Ok(json!({
            "id": subscription.id,
            "eventType": match subscription.kind {
                SubscriptionKind::Message => "message",
                SubscriptionKind::Signal | SubscriptionKind::InstanceSignal => "signal",
                SubscriptionKind::Condition => "conditional",
            },
            "eventName": subscription.name,
            "executionId": subscription.token,
            "processInstanceId": subscription.instance,
            "activityId": subscription.node,
            "createdDate": date(subscription.created),
            "tenantId": subscription.tenant,
        }))
    }
}
