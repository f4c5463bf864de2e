//! The Java bridge's WebSocket: an application's code one way, and its requests the other.

mod request;
mod session;

use std::net::SocketAddr;
use std::sync::Arc;

use agendum::Right;
use axum::Router;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::{ConnectInfo, FromRequestParts, Request};
use axum::http::header;
use axum::response::Response;
use axum::routing::get;

pub(crate) use self::request::{Carried, is_exact, with_types};
use self::session::{Credentials, Session};
use crate::server::App;
use crate::web::{Problem, Result};

/// Changes when the messages do.
const PROTOCOL: &str = "agendum-bridge-1";

/// Adds the bridge, whose requests go to the same routes.
pub(crate) fn beside(app: &Arc<App>, routes: Router) -> Router {
    let (app, served) = (app.clone(), routes.clone());
    let answer = move |request| async move {
        open(app, served, request).await.unwrap_or_else(|problem| crate::api::explain(&problem).into_response())
    };
    routes.route("/api/v1/bridge", get(answer))
}

async fn open(app: Arc<App>, routes: Router, request: Request) -> Result<Response> {
    let (mut head, _) = request.into_parts();
    app.origins.admit(&head)?;
    // A browser lets any page open a WebSocket, and sends along the password that it has for this host.
    if head.headers.contains_key(header::ORIGIN) {
        return Err(Problem::forbidden("the bridge is not for web pages"));
    }
    let peer = head.extensions.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
    let caller = app.door.identify(&head.headers, peer).await?;
    app.engine.with_permit(caller.permit.clone()).require(Right::Drive)?;
    let upgrade = WebSocketUpgrade::from_request_parts(&mut head, &()).await.map_err(Problem::invalid)?;
    let upgrade = upgrade.protocols([PROTOCOL]);
    if upgrade.selected_protocol().is_none() {
        return Err(Problem::invalid(format_args!("this server speaks `{PROTOCOL}`; use the bridge of its release")));
    }
    let (place, limits) = (app.capacity.waiter()?, app.settings.limits);
    let may_deploy = caller.permit.has(Right::Deploy);
    // Bytes travel as Base64.
    let most =
        if may_deploy { limits.upload_bytes.max(limits.body_bytes) } else { limits.body_bytes }.saturating_mul(2);
    let credentials = Credentials { headers: head.headers, peer, caller };
    // The whole read buffer is cleared before each read.
    let upgrade = upgrade.read_buffer_size(16 << 10).max_message_size(most).max_frame_size(most);
    Ok(upgrade.on_upgrade(move |socket| async move {
        let _counted = (place, app.bridges.clone().read_owned().await);
        if let Err(problem) = Session::serve(app, routes, credentials, socket).await {
            tracing::warn!(%problem, "an application's connection broke off");
        }
    }))
}
