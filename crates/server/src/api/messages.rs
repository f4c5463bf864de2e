//! Messages, signals, and what waits for them.

use agendum::{
    Delivery, Id, Message, Progress, Signal, Subscription, SubscriptionKind, SubscriptionQuery, Test, Text, Variables,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Api;
use super::listing::{Listing, Paging, family_filter};
use super::shapes::{Data, Given, Nothing};
use crate::web::{MAX_PAGE, Request, Result};

pub(super) fn declare(api: &mut Api) {
    api.about("Messages and signals");
    api.on("POST /messages", "Correlate a message", correlate);
    api.on("POST /signals", "Broadcast a signal", |request, NewSignal { name, tenant, business_key, variables }| {
        let signal = Signal::named(name).given(tenant, Signal::tenant).given(business_key, Signal::business_key);
        Ok(request.engine.signal(signal.variables(variables))?)
    });
    api.list("GET /subscriptions", "List subscriptions", list);
    api.on("POST /subscriptions/{subscription}/deliver", "Deliver a message", |request, data: Data| {
        Ok(request.engine.deliver_message(request.subject()?, data)?)
    });
    api.on("GET /undelivered-signals", "List undelivered signals", |request, _: Nothing| {
        Ok(Listing::from(request.engine.undelivered_signals(MAX_PAGE as u32)?).map(Undelivered::from))
    });
    api.on("DELETE /undelivered-signals/{delivery}", "Discard an undelivered signal", |request, _: Nothing| {
        Ok(request.engine.discard_signal(request.param("delivery")?)?)
    });
}

/// It goes to the one instance that fits, or else starts the process that begins with it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewMessage {
    name: Text,
    tenant: Option<Text>,
    business_key: Option<Text>,
    instance: Option<Id>,
    /// The values that the receiver's process variables must have.
    #[serde(default)]
    matching: Variables,
    /// If several fit, takes the one that has waited longest instead of refusing.
    oldest: Option<bool>,
    #[serde(default)]
    variables: Variables,
}

/// It goes to every instance and start event that listens.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewSignal {
    name: Text,
    tenant: Option<Text>,
    /// For the instances that it starts.
    business_key: Option<Text>,
    #[serde(default)]
    variables: Variables,
}

family_filter!(
    Subscription,
    struct Filter {
        kind: Option<SubscriptionKind>,
        /// Of the message or signal.
        name: Option<Text>,
        node: Option<Text>,
    }
);

/// A signal that has yet to reach one of its receivers.
#[derive(Serialize, JsonSchema)]
struct Undelivered {
    id: String,
    signal: Text,
    tenant: Option<Text>,
    variables: Variables,
}

impl From<Delivery> for Undelivered {
    fn from(Delivery { id, broadcast, .. }: Delivery) -> Self {
        let (signal, tenant) = (broadcast.signal.clone(), broadcast.tenant.clone());
        Self { id: id.to_string(), signal, tenant, variables: broadcast.variables.clone() }
    }
}

fn correlate(request: &Request, new: NewMessage) -> Result<Progress> {
    let message = Message::named(new.name)
        .given(new.tenant, Message::tenant)
        .given(new.business_key, Message::business_key)
        .given(new.instance, Message::instance)
        .when(new.oldest, Message::oldest)
        .variables(new.variables);
    Ok(request
        .engine
        .correlate(new.matching.into_iter().fold(message, |it, (name, value)| it.matching(name, value)))?)
}

fn list(request: &Request, filter: Filter, paging: Paging) -> Result<Listing<Subscription>> {
    let query = (filter.shared()?)
        .given(filter.kind, SubscriptionQuery::kind)
        .given(filter.name, |query, name| query.filter(Subscription::NAME, Test::Equal(name)))
        .given(filter.node, SubscriptionQuery::node);
    paging.run(query, |query| request.engine.subscriptions(query))
}
