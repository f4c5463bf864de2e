//! The feed, by cursor and as server-sent events.

use std::sync::Arc;
use std::time::Duration;

use agendum::{Commit, Committed, EventReader, Position, Text};
use axum::body::Body;
use futures_util::{FutureExt, stream};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, timeout};

use super::Api;
use super::catalogue::{Answer, Shape};
use super::shapes::{Polled, Seconds};
use crate::server::App;
use crate::web::{Problem, Reply, Request, Result};

const USUAL_PAGE: u32 = 100;
const MAX_PAGE: u32 = 1_000;

/// How soon another node's commit is noticed at the latest.
const POLL: Duration = Duration::from_secs(1);
const HEARTBEAT: Duration = Duration::from_secs(15);

/// A client then connects again, which shows that its credentials still hold.
const STREAM_LIFE: Duration = Duration::from_mins(5);

pub(super) fn declare(api: &mut Api) {
    api.about("Events");
    api.on("GET /events", "Read events", read);
    api.on("GET /events/stream", "Stream events", follow);
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Wanted {
    /// A position, or `now`. By default the feed is read from its beginning. A stream's `Last-Event-ID` comes first.
    /// A position beyond the end is refused.
    after: Option<String>,
    /// Only the events of these types.
    #[serde(default, rename = "type")]
    types: Vec<Text>,
    /// Only those of these processes and of what they call.
    #[serde(default)]
    process: Vec<Text>,
    /// How many commits to look at: 100 by default, and never more than 1,000.
    limit: Option<u32>,
    /// How long to wait if there is nothing new: never more than 1,800.
    wait_seconds: Option<Seconds>,
}

#[derive(Serialize, JsonSchema)]
struct Events {
    items: Vec<Commit>,
    /// Read on after this. It moves on even where filters leave a page empty.
    next: Position,
}

struct EventStream(Follower);

struct Follower {
    app: Arc<App>,
    reader: EventReader,
    began: Instant,
    _slot: OwnedSemaphorePermit,
}

impl Wanted {
    fn reader(&self, request: &Request) -> Result<EventReader> {
        let after = match request.header("last-event-id").or(self.after.as_deref()) {
            None => Position::default(),
            Some("now") => request.engine.feed_end()?,
            Some(written) => {
                written.parse().map_err(|_| Problem::invalid(format_args!("`{written}` is no position")))?
            }
        };
        let reader = request.engine.events(after)?.of_types(&self.types)?.of_processes(&self.process);
        // Reads go on while nothing can be written, as on a full disk. The cause has been logged.
        _ = request.app.hold_feed_for_account(&request.caller.permit.account, after);
        Ok(reader)
    }
}

fn read(request: &Request, wanted: Wanted) -> Result<Polled<Events>> {
    let (news, mut reader) = (request.engine.next_commit(), wanted.reader(request)?);
    let start = reader.position();
    let items = reader.read(wanted.limit.unwrap_or(USUAL_PAGE).clamp(1, MAX_PAGE))?;
    // Looking again would move `now` along.
    let has_nothing = reader.position() == start && wanted.after.as_deref() != Some("now");
    let wait = has_nothing.then(|| until(news).boxed()).zip(wanted.wait_seconds);
    Ok(Polled(Events { items, next: reader.position() }, wait))
}

fn follow(request: &Request, wanted: Wanted) -> Result<EventStream> {
    let (app, reader) = (request.app.clone(), wanted.reader(request)?);
    Ok(EventStream(Follower { _slot: app.capacity.waiter()?, app, reader, began: Instant::now() }))
}

async fn until(news: Committed) {
    _ = timeout(POLL, news).await;
}

impl Answer for EventStream {
    fn reply(self) -> Reply {
        // An id without data moves the client's `Last-Event-ID`, and is no event.
        let opening = stream::iter([Ok(format!("retry: 1000\nid: {}\n\n", self.0.reader.position()))]);
        let events = futures_util::StreamExt::chain(opening, stream::try_unfold(self.0, Follower::next));
        let unbuffered = axum::http::HeaderName::from_static("x-accel-buffering");
        Reply::of("text/event-stream", Body::from_stream(events)).header(unbuffered, "no")
    }

    fn shape() -> Shape {
        Shape::of("text/event-stream")
    }
}

impl Follower {
    /// Is asked only as fast as the client reads.
    async fn next(mut self) -> Result<Option<(String, Self)>> {
        let (app, quiet_since) = (self.app.clone(), Instant::now());
        while self.began.elapsed() < STREAM_LIFE && !app.stopping.is_cancelled() {
            let (news, start) = (app.engine.next_commit(), self.reader.position());
            let commits;
            (commits, self) = app.engine.spawn(move |_| Ok((self.reader.read(USUAL_PAGE)?, self))).await?;
            let event = |commit: &Commit| {
                serde_json::to_string(commit).map(|json| format!("id: {}\ndata: {json}\n\n", commit.position))
            };
            if !commits.is_empty() {
                return Ok(Some((
                    commits.iter().map(event).collect::<Result<_, _>>().map_err(Problem::internal)?,
                    self,
                )));
            } else if quiet_since.elapsed() > HEARTBEAT {
                return Ok(Some((format!("id: {}\n\n", self.reader.position()), self)));
            } else if self.reader.position() == start {
                app.stopping.run_until_cancelled(until(news)).await;
            }
        }
        Ok(None)
    }
}
