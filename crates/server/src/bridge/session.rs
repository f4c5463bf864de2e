//! One connection, from its first message to its end.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use agendum::{Abilities, Attachment};
use axum::Router;
use axum::extract::ws::{Message, WebSocket};
use axum::http::HeaderMap;
use futures_util::{Sink, SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use super::request::{self, Carried, Sent};
use crate::accounts::Caller;
use crate::server::App;
use crate::web::{Problem, Result};

/// The bridge pings much more often.
const SILENCE: Duration = Duration::from_secs(45);
const RECHECK: Duration = Duration::from_secs(2);
const DRAIN_POLL: Duration = Duration::from_millis(20);

pub(super) struct Credentials {
    pub headers: HeaderMap,
    pub peer: Option<IpAddr>,
    pub caller: Caller,
}

pub(super) struct Session {
    app: Arc<App>,
    routes: Router,
    credentials: Arc<Credentials>,
    attachment: Arc<Attachment>,
    outbox: UnboundedSender<String>,
    /// The requests and offers that are being worked on.
    errands: JoinSet<()>,
}

/// A message from the application. The inside of a call's is read on the thread of that call.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope {
    id: Option<u64>,
    call: Option<u64>,
    done: Option<Box<RawValue>>,
    ask: Option<Box<RawValue>>,
    request: Option<Sent>,
    offer: Option<Abilities>,
    #[serde(default)]
    withdraw: bool,
}

impl Session {
    pub async fn serve(app: Arc<App>, routes: Router, credentials: Credentials, socket: WebSocket) -> Result<()> {
        // It holds at most a message for each call and request, and those are limited.
        let (outbox, mut unsent) = unbounded_channel();
        let (engine, calls) = (app.engine.with_permit(credentials.caller.permit.clone()), outbox.clone());
        let attachment = Arc::new(engine.attach_application(move |message| _ = calls.send(message))?);
        let (mut sink, stream) = socket.split();
        let (credentials, errands) = (Arc::new(credentials), JoinSet::new());
        let mut session =
            Self { app: app.clone(), routes, credentials: credentials.clone(), attachment, outbox, errands };
        let ending = tokio::select! {
            ending = session.listen(stream) => ending,
            ending = write(&mut sink, &mut unsent) => ending,
            problem = credentials.lapse(&app) => Err(problem),
        };
        session.attachment.close();
        unsent.close();
        _ = timeout(RECHECK, async { (write(&mut sink, &mut unsent).await, sink.close().await) }).await;
        ending
    }

    /// When the server stops, what is under way may finish.
    async fn listen(&mut self, mut stream: futures_util::stream::SplitStream<WebSocket>) -> Result<()> {
        let stopping = self.app.stopping.clone();
        let (stop, look) = (stopping.cancelled(), sleep(RECHECK));
        tokio::pin!(stop, look);
        let (mut heard, mut is_stopping) = (Instant::now(), false);
        loop {
            tokio::select! {
                biased;
                () = &mut stop, if !is_stopping => {
                    is_stopping = true;
                    self.attachment.withdraw();
                    look.as_mut().reset(Instant::now());
                }
                Some(_) = self.errands.join_next() => {}
                () = &mut look => {
                    if is_stopping && self.errands.is_empty() && !self.attachment.is_busy() {
                        return Ok(());
                    }
                    if heard.elapsed() > SILENCE {
                        return Err(Problem::invalid("it has fallen silent"));
                    }
                    look.as_mut().reset(Instant::now() + if is_stopping { DRAIN_POLL } else { RECHECK });
                }
                message = stream.next() => {
                    heard = Instant::now();
                    match message.transpose().map_err(Problem::invalid)? {
                        Some(Message::Text(text)) => self.take(serde_json::from_str(&text).map_err(Problem::invalid)?)?,
                        Some(Message::Close(_)) | None => return Ok(()),
                        Some(_) => {}
                    }
                }
            }
        }
    }

    fn take(&mut self, envelope: Envelope) -> Result<()> {
        let attachment = self.attachment.clone();
        match envelope {
            Envelope { call: Some(call), done: Some(ending), .. } => attachment.finish(call, ending),
            Envelope { call: Some(call), id: Some(id), ask: Some(question), .. } => attachment.ask(call, id, question),
            Envelope { id: Some(id), call: within, request: Some(sent), .. } => {
                let (caller, actor) = (self.credentials.caller.clone(), sent.actor.clone());
                let carried = Carried { attachment, id, within, caller, actor };
                let (routes, credentials) = (self.routes.clone(), self.credentials.clone());
                self.reply(id, async move { request::route(routes, sent, carried, &credentials.headers).await });
            }
            Envelope { id: Some(id), offer: Some(abilities), .. } => {
                let (name, account) = (&abilities.name, &self.credentials.caller.permit.account);
                tracing::info!(application = %name, %account, "an application has connected");
                let entered = self.app.engine.spawn(move |_| attachment.offer(abilities));
                self.reply(id, async { Ok(entered.await.map(|()| request::nothing())?) });
            }
            Envelope { id: Some(id), withdraw: true, .. } => {
                attachment.withdraw();
                self.reply(id, async { Ok(request::nothing()) });
            }
            _ => return Err(Problem::invalid("a message is none of `done`, `ask`, `request`, `offer` and `withdraw`")),
        }
        Ok(())
    }

    fn reply(&mut self, id: u64, work: impl Future<Output = Result<axum::response::Response>> + Send + 'static) {
        let (outbox, most) = (self.outbox.clone(), self.app.settings.limits.upload_bytes);
        self.errands.spawn(async move { _ = outbox.send(request::reply(id, work.await, most).await) });
    }
}

/// All that is waiting goes out in one write.
async fn write(
    sink: &mut (impl Sink<Message, Error = axum::Error> + Unpin),
    unsent: &mut UnboundedReceiver<String>,
) -> Result<()> {
    let mut batch = Vec::new();
    while unsent.recv_many(&mut batch, 256).await > 0 {
        for message in batch.drain(..) {
            sink.feed(Message::text(message)).await.map_err(Problem::invalid)?;
        }
        sink.flush().await.map_err(Problem::invalid)?;
    }
    Ok(())
}

impl Credentials {
    /// Resolves once they no longer give the rights that they gave at first.
    async fn lapse(&self, app: &App) -> Problem {
        loop {
            sleep(RECHECK).await;
            match app.door.identify(&self.headers, self.peer).await {
                Ok(caller) if caller.permit != self.caller.permit => {
                    return Problem::forbidden("its account has changed");
                }
                Err(problem) if problem.status.is_client_error() => return problem,
                Ok(_) | Err(_) => {}
            }
        }
    }
}
