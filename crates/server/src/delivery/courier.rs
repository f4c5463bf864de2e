//! Serving subscribers, each on a thread of its own so that a slow one holds up no other.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use agendum::jiff::SignedDuration;
use agendum::{AccountRole, Commit, EventReader, Permit, Position};
use parking_lot::Mutex;
use serde_json::json;

use super::{Channel, Subscriber, mail};
use crate::server::App;
use crate::web::{Problem, Result};

const COMMITS_AT_ONCE: u32 = 100;
const ANSWER_TIME: Duration = Duration::from_secs(15);

/// Longer than a delivery may take.
const LEASE: SignedDuration = SignedDuration::from_secs(60);

/// Between looks at the feed, and at whether there is any subscriber.
const BUSY_PAUSE: Duration = Duration::from_millis(100);
const IDLE_PAUSE: Duration = Duration::from_secs(1);

/// By subscriber, the reader that stands where it does. One that is being served has an empty place.
pub(crate) struct Couriers {
    node: u64,
    readers: Mutex<HashMap<String, Arc<Mutex<Option<EventReader>>>>>,
    pub(super) mailing: Mutex<mail::Mailing>,
}

impl Couriers {
    pub fn new() -> Self {
        Self { node: getrandom::u64().unwrap_or_default(), readers: Mutex::default(), mailing: Mutex::default() }
    }

    /// Makes rounds for as long as the server is there.
    pub fn start(app: Weak<App>) -> std::io::Result<()> {
        let rounds = move || {
            while let Some(app) = app.upgrade().filter(|app| !app.stopping.is_cancelled()) {
                let subscribers = Self::round(&app, |work| {
                    drop(app.engine.spawn(move |_| {
                        work();
                        Ok(())
                    }));
                });
                drop(app);
                std::thread::sleep(if subscribers.is_ok_and(|count| count > 0) { BUSY_PAUSE } else { IDLE_PAUSE });
            }
        };
        std::thread::Builder::new().name("agendum-courier".into()).spawn(rounds).map(drop)
    }

    /// Lets `run` serve each subscriber that has something waiting, and counts all subscribers.
    pub fn round(app: &Arc<App>, run: impl Fn(Box<dyn FnOnce() + Send>)) -> Result<usize> {
        let (subscribers, Self { node, readers, .. }) = (app.subscribers.all()?, &app.couriers);
        readers.lock().retain(|id, _| subscribers.iter().any(|subscriber| subscriber.id == *id));
        let end = if subscribers.is_empty() { Position::default() } else { app.engine.feed_end()? };
        for subscriber in &subscribers {
            let is_served_here = !matches!(subscriber.channel, Channel::Mail) || mail::is_on(app);
            let (app, id) = (app.clone(), subscriber.id.clone());
            let reader = readers.lock().entry(id.clone()).or_default().clone();
            let is_due = subscriber.standing.position < end && subscriber.is_free_for(*node, app.engine.now());
            if is_served_here && is_due && !reader.is_locked() {
                run(Box::new(move || {
                    let Some(mut reader) = reader.try_lock() else { return };
                    // A problem has been logged where it arose, and the next round tries again.
                    while !app.stopping.is_cancelled() && serve(&app, &id, &mut reader).is_ok_and(|has_moved| has_moved)
                    {
                    }
                }));
            }
        }
        Ok(subscribers.len())
    }
}

/// Delivers one batch, and says whether the subscriber has moved on.
fn serve(app: &App, id: &str, kept: &mut Option<EventReader>) -> Result<bool> {
    let Some(subscriber) = take_lease(app, id)? else { return Ok(false) };
    let from = subscriber.standing.position;
    let mut reader =
        kept.take().filter(|reader| reader.position() == from).map_or_else(|| reader_for(app, &subscriber), Ok)?;
    let mut commits = reader.read(if matches!(subscriber.channel, Channel::Mail) {
        10 * COMMITS_AT_ONCE
    } else {
        COMMITS_AT_ONCE
    })?;
    let retried = subscriber.unanswered.filter(|(start, _)| *start == from).map(|(_, end)| end);
    let end = retried.map_or(reader.position(), |end| end.min(reader.position()));
    commits.retain(|commit| commit.position <= end);
    let (reached, failure) = match &subscriber.channel {
        _ if commits.is_empty() => (end, None),
        Channel::Mail => mail::send_all(app, &commits, from, end),
        Channel::Webhook { url, key } => match post(app, id, url, key, &commits) {
            Ok(()) => (end, None),
            Err(error) => (from, Some(error)),
        },
    };
    *kept = Some(reader);
    if reached == from && failure.is_none() {
        return Ok(false);
    }
    failure.iter().for_each(|error| tracing::warn!(subscriber = id, error, "events could not be delivered"));
    let has_moved = app.subscribers.update(id, |stored| -> Result<bool> {
        // An operator may have moved it meanwhile.
        let Some(Subscriber { standing, unanswered, .. }) = stored.as_mut().filter(|it| it.standing.position == from)
        else {
            return Ok(false);
        };
        if reached != from {
            standing.advance(reached);
        }
        *unanswered = (reached == from).then_some((from, end));
        failure.iter().for_each(|error| standing.fail(error, app.engine.now()));
        Ok(failure.is_none())
    })?;
    app.hold_feed_for_subscriber(id).map(|()| has_moved)
}

/// A lease is renewed only once half of it has passed, which saves most writes.
fn take_lease(app: &App, id: &str) -> Result<Option<Subscriber>> {
    let (node, now) = (app.couriers.node, app.engine.now());
    app.subscribers.update(id, |stored| {
        let Some(subscriber) = stored.as_mut().filter(|it| it.is_free_for(node, now)) else { return Ok(None) };
        if subscriber.lease.is_none_or(|(holder, end)| holder != node || end.duration_since(now) < LEASE / 2) {
            subscriber.lease = Some((node, now.checked_add(LEASE).map_err(Problem::internal)?));
        }
        Ok(Some(subscriber.clone()))
    })
}

fn reader_for(
    app: &App,
    Subscriber { id, tenant, types, processes, standing, .. }: &Subscriber,
) -> Result<EventReader> {
    let permit = Permit { tenant: tenant.clone(), ..Permit::new(id, [AccountRole::Service]) };
    Ok(app.engine.with_permit(permit).events(standing.position)?.of_types(types)?.of_processes(processes))
}

fn post(
    app: &App,
    id: &str,
    url: &url::Url,
    key: &agendum::outbound::SigningKey,
    commits: &[Commit],
) -> Result<(), String> {
    let (first, last) = (commits[0].position, commits[commits.len() - 1].position);
    let (body, outbound) = (json!({ "commits": commits }).to_string(), app.engine.outbound());
    let headers = key.sign(&format!("{id}-{first}-{last}"), app.engine.now().as_second(), body.as_bytes());
    outbound.admit(url).and_then(|()| outbound.post(url, &headers, body.as_bytes(), ANSWER_TIME)).map(drop)
}

impl App {
    /// Lets other nodes take its subscribers over at once.
    pub fn release_subscribers(&self) -> Result<()> {
        let is_own = |subscriber: &Subscriber| subscriber.lease.is_some_and(|(holder, _)| holder == self.couriers.node);
        self.subscribers.all()?.into_iter().filter(is_own).try_for_each(|subscriber| {
            self.subscribers.update(&subscriber.id, |stored| {
                stored.iter_mut().filter(|it| is_own(it)).for_each(|it| it.lease = None);
                Ok(())
            })
        })
    }
}
