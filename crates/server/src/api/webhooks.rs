//! Posting the feed to other systems.

use agendum::outbound::SigningKey;
use agendum::{Position, Right, Text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use super::Api;
use super::listing::Listing;
use super::shapes::{Created, Nothing};
use crate::delivery::{Channel, Standing, Subscriber};
use crate::web::{Problem, Request, Result};

const MAX_WEBHOOKS: usize = 200;

pub(super) fn declare(api: &mut Api) {
    api.about("Webhooks");
    api.on("POST /webhooks", "Add a webhook", add);
    api.on("GET /webhooks", "List webhooks", |request, _: Nothing| Ok(Listing::from(own(request)?)));
    api.on("GET /webhooks/{webhook}", "Get a webhook", |request, _: Nothing| named(request));
    api.on("PATCH /webhooks/{webhook}", "Change a webhook", change);
    api.on("DELETE /webhooks/{webhook}", "Delete a webhook", |request, _: Nothing| {
        let id = named(request)?.id;
        request.app.subscribers.update(&id, |stored| Ok::<_, Problem>(stored.take()))?;
        request.app.hold_feed_for_subscriber(&id)
    });
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewWebhook {
    /// Its host must be among the outbound setting `allowed_hosts`.
    url: String,
    /// Only the events of these types.
    #[serde(default)]
    types: Vec<Text>,
    /// Only those of these processes and of what they call.
    #[serde(default)]
    processes: Vec<Text>,
    /// Where in the feed it begins; by default, now.
    after: Option<Position>,
}

/// What to set of a webhook. Any change also ends its wait for the next try.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WebhookPatch {
    paused: Option<bool>,
    /// Makes it go on from here, to repeat events or to skip them.
    after: Option<Position>,
}

#[derive(Serialize, JsonSchema)]
struct Webhook {
    id: String,
    url: String,
    /// What its requests are signed with. It is shown only when the webhook is added.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    secret: Option<SigningKey>,
    /// `*` for all.
    tenant: Option<Text>,
    types: Vec<Text>,
    processes: Vec<Text>,
    #[serde(flatten)]
    standing: Standing,
}

impl Webhook {
    fn of(Subscriber { id, channel, tenant, types, processes, standing, .. }: Subscriber) -> Option<Self> {
        let Channel::Webhook { url, .. } = channel else { return None };
        Some(Self { id, url: url.into(), secret: None, tenant, types, processes, standing })
    }
}

fn add(Request { engine, app, caller, .. }: &Request, new: NewWebhook) -> Result<Created<Webhook>> {
    engine.require(Right::Operate)?;
    engine.refuse_request_key("adding a webhook")?;
    let url = Url::parse(&new.url).map_err(|error| Problem::invalid(format_args!("`url`: {error}")))?;
    engine.outbound().admit(&url).map_err(Problem::invalid)?;
    let position = engine.events(new.after.map_or_else(|| engine.feed_end(), Ok)?)?.of_types(&new.types)?.position();
    if app.subscribers.all()?.len() >= MAX_WEBHOOKS {
        return Err(Problem::conflict(format_args!("there may be {MAX_WEBHOOKS} webhooks; delete one")));
    }
    let mut random = [0; 32];
    getrandom::fill(&mut random).map_err(Problem::internal)?;
    let (id, key) = (format!("{:016x}", getrandom::u64().map_err(Problem::internal)?), SigningKey::new(random));
    let subscriber = Subscriber {
        tenant: caller.permit.tenant.clone(),
        types: new.types,
        processes: new.processes,
        ..Subscriber::new(&id, Channel::Webhook { url, key: Box::new(key.clone()) }, position)
    };
    app.subscribers.update(&id, |stored| Ok::<_, Problem>(stored.replace(subscriber.clone())))?;
    app.hold_feed_for_subscriber(&id)?;
    let webhook = Webhook::of(subscriber).ok_or_else(|| Problem::internal("a new webhook is none"))?;
    Ok(Created(Webhook { secret: Some(key), ..webhook }))
}

fn change(request: &Request, patch: WebhookPatch) -> Result<Webhook> {
    let id = named(request)?.id;
    let after = patch.after.map(|after| request.app.engine.events(after)).transpose()?.map(|it| it.position());
    request.app.subscribers.update(&id, |stored| {
        if let Some(Subscriber { standing, lease, .. }) = stored {
            standing.paused = patch.paused.unwrap_or(standing.paused);
            standing.position = after.unwrap_or(standing.position);
            (standing.next_try, *lease) = (None, None);
        }
        Ok::<_, Problem>(())
    })?;
    request.app.hold_feed_for_subscriber(&id)?;
    named(request)
}

fn own(Request { engine, app, .. }: &Request) -> Result<Vec<Webhook>> {
    engine.require(Right::Operate)?;
    let is_own =
        |webhook: &Webhook| engine.confinement().is_none_or(|own| own == webhook.tenant.as_deref().unwrap_or_default());
    Ok(app.subscribers.all()?.into_iter().filter_map(Webhook::of).filter(is_own).collect())
}

fn named(request: &Request) -> Result<Webhook> {
    let id: String = request.param("webhook")?;
    own(request)?
        .into_iter()
        .find(|webhook| webhook.id == id)
        .ok_or_else(|| Problem::not_found(format_args!("webhook `{id}`")))
}
