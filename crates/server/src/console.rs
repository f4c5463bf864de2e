//! The web console, from the bundle that `console/` builds. A debug build reads it from disk.

use axum::Router;
use axum::extract::{OriginalUri, Path};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use rust_embed::Embed;

/// No inline script or style, no `eval`, and nothing from another host.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// An asset's name holds a hash of its content.
const FOR_GOOD: &str = "public, max-age=31536000, immutable";

#[derive(Embed)]
#[folder = "bundle"]
#[allow_missing = true]
struct Bundle;

pub(crate) fn router() -> Router {
    Router::new().route("/", get(front)).route("/index.html", get(page)).route("/assets/{name}", get(asset))
}

/// The page's addresses are relative, and would miss a host's prefix that has no final slash.
async fn front(OriginalUri(uri): OriginalUri) -> Response {
    match uri.path().rsplit('/').next() {
        Some("") | None => page().await,
        Some(prefix) => Redirect::temporary(&format!("./{prefix}/index.html")).into_response(),
    }
}

async fn page() -> Response {
    file("index.html", "text/html; charset=utf-8", "no-cache")
}

/// Assets are kept only in gzip, which every browser takes.
async fn asset(Path(name): Path<String>) -> Response {
    let (media_type, caching) = match name.rsplit('.').next() {
        Some("js") => ("text/javascript; charset=utf-8", FOR_GOOD),
        Some("css") => ("text/css; charset=utf-8", FOR_GOOD),
        Some("svg") => ("image/svg+xml", FOR_GOOD),
        Some("txt") => ("text/plain; charset=utf-8", "no-cache"),
        _ => ("application/octet-stream", FOR_GOOD),
    };
    match file(&format!("assets/{name}.gz"), media_type, caching) {
        found if found.status().is_success() => ([(header::CONTENT_ENCODING, "gzip")], found).into_response(),
        missing => missing,
    }
}

fn file(path: &str, media_type: &'static str, caching: &'static str) -> Response {
    let Some(file) = Bundle::get(path) else {
        return (StatusCode::NOT_FOUND, "The console has no such file.").into_response();
    };
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CACHE_CONTROL, caching),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    (headers, file.data).into_response()
}
