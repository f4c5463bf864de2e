//! The routes of Flowable's API for external workers.

use serde_json::json;

use super::Row;
use super::camunda::lease;

pub fn rows() -> Vec<Row> {
    let row = |route: &str| Row::new("/external-job-api", route, "ASW");
    let any = json!({ "workerId": "w", "topic": "billing", "lockDuration": "PT1M", "errorCode": "NO" });
    let reports = [
        "acquire/jobs/{work}/complete",
        "acquire/jobs/{work}/bpmnError",
        "acquire/jobs/{work}/fail",
        "unacquire/jobs/{work}",
        "unacquire/jobs",
    ]
    .map(|path| row(&format!("POST /{path}")).body(any.clone()).after(lease));
    let others = [
        row("POST /acquire/jobs").body(any),
        row("POST /acquire/jobs/{work}/cmmnTerminate").answered_with(400),
        row("GET /jobs"),
        row("GET /jobs/{work}"),
    ];
    reports.into_iter().chain(others).collect()
}
