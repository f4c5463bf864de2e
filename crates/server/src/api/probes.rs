//! What orchestrators and Prometheus ask.

use agendum::{InstanceQuery, JobQuery, Right, TaskQuery};
use axum::http::StatusCode;

use crate::web::{Problem, Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    let is_alive = |_: &Request| Ok(Reply::text("ok\n"));
    vec![Route::get("/health", is_alive).open(), Route::get("/ready", is_ready).open(), Route::get("/metrics", metrics)]
}

fn is_ready(request: &Request) -> Result<Reply> {
    if request.app.stopping.is_cancelled() {
        return Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, "stopping", "the server is stopping"));
    }
    request.app.engine.feed_end()?;
    Ok(Reply::text("ok\n"))
}

/// The figures are of all tenants.
fn metrics(Request { engine, app, .. }: &Request) -> Result<Reply> {
    engine.require(Right::Drive)?;
    if engine.confinement().is_some() {
        return Err(Problem::forbidden("metrics are for a service or an admin of all tenants"));
    }
    let late = engine.next_due()?.map_or(0.0, |due| engine.now().duration_since(due).as_secs_f64().max(0.0));
    let count = |total: Option<u64>| total.unwrap_or_default() as f64;
    let (requests, waiters) = app.capacity.in_use();
    let levels = [
        (
            "open_instances",
            "Instances that are running",
            count(engine.instances(InstanceQuery::new().limit(0).counted())?.total),
        ),
        ("open_tasks", "Tasks that are open", count(engine.tasks(TaskQuery::new().limit(0).counted())?.total)),
        (
            "incidents",
            "Jobs with no attempts left",
            count(engine.jobs(JobQuery::new().incidents().limit(0).counted())?.total),
        ),
        ("job_delay_seconds", "How long the most overdue job has waited", late),
        ("http_requests_in_progress", "Requests that are being worked on", requests as f64),
        ("http_waiters", "Long polls and event streams", waiters as f64),
    ];
    let text = app.metrics.render(&levels).map_err(Problem::internal)?;
    Ok(Reply::of("application/openmetrics-text; version=1.0.0; charset=utf-8", text))
}
