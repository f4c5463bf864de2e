//! Signals, and what instances wait for.

use agendum::{
    Instance, Right, Signal, Subscription, SubscriptionKind, SubscriptionOrder, SubscriptionQuery, Test, Text,
};
use axum::http::StatusCode;
use serde_json::{Value as Json, json};

use super::instances::Payload;
use crate::flowable::wire::{Arguments, Paging, Search, Site, time, unknown_action};
use crate::web::{Problem, Reply, Request, Result, Route};

const KINDS: [SubscriptionKind; 3] =
    [SubscriptionKind::Message, SubscriptionKind::Signal, SubscriptionKind::InstanceSignal];

const SORTS: [(&str, Option<SubscriptionOrder>); 6] = [
    ("id", None),
    ("created", None),
    ("executionId", Some(SubscriptionOrder::Instance)),
    ("processInstanceId", Some(SubscriptionOrder::Instance)),
    ("processDefinitionId", Some(SubscriptionOrder::Definition)),
    ("tenantId", Some(SubscriptionOrder::Tenant)),
];

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::post("/runtime/signals", signal),
        Route::put("/runtime/executions", signal_executions),
        Route::get("/runtime/event-subscriptions", list),
        Route::get("/runtime/event-subscriptions/{subscription}", one),
    ]
}

/// An asynchronous signal is delivered like any other; only the status differs.
fn signal(request: &Request) -> Result<Reply> {
    let (arguments, variables) = (Arguments::of(request)?, request.json::<Payload>()?.variables.read()?);
    let status = if arguments.flag("async")? { StatusCode::ACCEPTED } else { StatusCode::NO_CONTENT };
    let signal = Signal::named(arguments.require::<Text>("signalName")?).variables(variables);
    request.engine.signal(signal.tenant(arguments.text("tenantId")?.unwrap_or_default()))?;
    Ok(Reply::empty().status(status))
}

fn signal_executions(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Drive)?;
    match Arguments::of(request)?.text("action")?.as_deref() {
        Some("signalEventReceived") => signal(request),
        action => Err(unknown_action(action, "`signalEventReceived`")),
    }
}

fn list(request: &Request) -> Result<Reply> {
    let (arguments, site) = (Arguments::of(request)?, Site::of(request));
    let of_type = |name: Text| KINDS.into_iter().filter(|kind| event_type(*kind) == name.as_str()).collect::<Vec<_>>();
    let query = Search::new(&arguments, SubscriptionQuery::new().kinds(&KINDS))
        .with("id", SubscriptionQuery::id)
        .with("eventType", |query, name| query.kinds(&of_type(name)))
        .test("eventName", Subscription::NAME, Test::Equal)
        .test("activityId", Subscription::NODE, Test::Equal)
        .with("executionId", SubscriptionQuery::token)
        .with("processInstanceId", SubscriptionQuery::instance)
        .definition("processDefinitionId", SubscriptionQuery::definition)
        .test("createdBefore", Subscription::CREATED, Test::Less)
        .test("createdAfter", Subscription::CREATED, Test::Greater)
        .tenant(Instance::TENANT)
        .refuse(
            "withoutProcessInstanceId withoutProcessDefinitionId scopeId subScopeId scopeDefinitionId configuration
             withoutConfiguration",
        )
        .finish()?;
    let fetch = |query| request.engine.subscriptions(query);
    Paging::new(&arguments, &SORTS)?.of_query(query, SubscriptionQuery::order_by, fetch, |it| show(&site, it))
}

fn one(request: &Request) -> Result<Reply> {
    let id = request.param("subscription")?;
    let found = request.engine.subscriptions(SubscriptionQuery::new().kinds(&KINDS).id(id))?.items.pop();
    let found = found.ok_or_else(|| Problem::not_found(format_args!("event subscription {id}")))?;
    Ok(Reply::json(&show(&Site::of(request), &found)?))
}

fn event_type(kind: SubscriptionKind) -> &'static str {
    if kind == SubscriptionKind::Message { "message" } else { "signal" }
}

fn show(site: &Site, subscription: &Subscription) -> Result<Json> {
    let (definition, definition_url) = site.definition(subscription.definition)?;
    Ok(json!({
        "id": subscription.id,
        "url": site.url("/runtime/event-subscriptions/{}", &[&subscription.id]),
        "eventType": event_type(subscription.kind),
        "eventName": subscription.name,
        "activityId": subscription.node,
        "executionId": subscription.token,
        "executionUrl": site.execution(subscription.token),
        "processInstanceId": subscription.instance,
        "processInstanceUrl": site.instance(subscription.instance),
        "processDefinitionId": definition,
        "processDefinitionUrl": definition_url,
        "scopeId": null,
        "scopeType": null,
        "subScopeId": null,
        "scopeDefinitionId": null,
        "created": time::show(subscription.created),
        "configuration": null,
        "tenantId": subscription.tenant.as_deref().unwrap_or_default(),
    }))
}
