//! Flowable's API for external workers.

use agendum::jiff::SignedDuration;
use agendum::{Files, JobQuery, Start, vars};
use serde_json::{Value as Json, json};

use crate::rig::{Client, Rig};

const MODEL: &str = r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:flowable="http://flowable.org/bpmn" targetNamespace="tests">
  <error id="no" errorCode="NO"/>
  <process id="bill">
    <startEvent id="start"/>
    <serviceTask id="charge" name="Charge" flowable:type="external-worker" flowable:topic="billing"/>
    <serviceTask id="book" flowable:expression="${receipt}"/>
    <boundaryEvent id="refused" attachedToRef="charge"><errorEventDefinition errorRef="no"/></boundaryEvent>
    <sequenceFlow id="f1" sourceRef="start" targetRef="charge"/>
    <sequenceFlow id="f2" sourceRef="charge" targetRef="book"/>
  </process>
</definitions>"#;

/// Worker `w` has acquired the only job.
struct Billing {
    rig: Rig,
    api: Client,
    job: Json,
}

impl Billing {
    fn new() -> Self {
        let rig = Rig::new();
        rig.engine.deploy(Files::new().bytes("bill.bpmn", MODEL)).unwrap();
        rig.engine.start(Start::key("bill").variables(vars! { "amount": 5 })).unwrap();
        let unacquired = Self { api: rig.admin().at("/external-job-api"), rig, job: Json::Null };
        Self { job: unacquired.acquire()[0].take(), ..unacquired }
    }

    fn acquire(&self) -> Json {
        let wish = json!({ "topic": "billing", "lockDuration": "PT1M", "workerId": "w", "scopeType": null });
        self.api.post("/acquire/jobs", wish).ok()
    }

    fn report(&self, action: &str, body: Json) -> u16 {
        self.api.post(&format!("/acquire/jobs/{}/{action}", self.job["id"].as_str().unwrap()), body).status
    }

    fn has_ended(&self) -> bool {
        self.rig.engine.instance("1".parse().unwrap()).unwrap().ended.is_some()
    }

    fn incidents(&self) -> Vec<agendum::Job> {
        self.rig.engine.jobs(JobQuery::new().incidents()).unwrap().items
    }
}

#[test]
fn only_the_owner_of_the_lock_completes_a_job() {
    let billing = Billing::new();
    let result = |worker: Json| json!({ "workerId": worker, "variables": [{ "name": "receipt", "type": "string", "value": "R" }] });

    assert_eq!(billing.job["variables"], json!([{ "name": "amount", "type": "integer", "value": 5 }]));
    assert_eq!(
        [&billing.job["elementName"], &billing.job["lockExpirationTime"]],
        ["Charge", "2026-03-02T09:01:00.000Z"]
    );
    assert_eq!(billing.report("cmmnTerminate", result(json!("w"))), 400);
    let statuses =
        [json!(null), json!("other"), json!("w"), json!("w")].map(|worker| billing.report("complete", result(worker)));
    assert_eq!(statuses, [400, 403, 204, 404]);
    assert!(billing.has_ended());
}

#[test]
fn a_failure_after_a_job_does_not_reach_the_worker_or_bring_the_job_back() {
    let billing = Billing::new();
    let engine = &billing.rig.engine;

    assert_eq!(billing.report("complete", json!({ "workerId": "w", "variables": null })), 204);
    engine.run_due_jobs().unwrap();
    billing.rig.clock.advance(SignedDuration::from_hours(1));
    assert_eq!((billing.acquire(), billing.has_ended()), (json!([]), false));

    engine.set_variables("1".parse().unwrap(), vars! { "receipt": "R" }).unwrap();
    engine.run_due_jobs().unwrap();
    assert!(billing.has_ended());
}

#[test]
fn a_failed_job_loses_a_retry_and_at_none_is_a_dead_letter() {
    let billing = Billing::new();

    assert_eq!(
        billing.report(
            "fail",
            json!({ "workerId": "w", "errorMessage": "down", "retries": null, "retryTimeout": "PT10S" })
        ),
        204
    );
    assert_eq!(billing.acquire(), json!([]));
    assert_eq!(billing.api.get("/jobs?withException=true").ok()["data"][0]["exceptionMessage"], "down");
    billing.rig.clock.advance(SignedDuration::from_secs(10));
    assert_eq!(billing.acquire()[0]["retries"], 2);

    assert_eq!(billing.report("fail", json!({ "workerId": "w", "retries": 0 })), 204);
    assert_eq!((billing.api.get("/jobs").ok()["total"].as_u64(), billing.incidents().len()), (Some(0), 1));
}

#[test]
fn a_bpmn_error_is_caught_or_else_becomes_a_dead_letter() {
    for (code, outcome) in [("NO", (true, 0)), ("OTHER", (false, 1))] {
        let billing = Billing::new();
        assert_eq!(billing.report("bpmnError", json!({ "workerId": "w", "errorCode": code })), 204);
        assert_eq!((billing.has_ended(), billing.incidents().len()), outcome);
    }
}

#[test]
fn a_worker_gives_back_one_job_or_all() {
    let billing = Billing::new();
    for path in [format!("/unacquire/jobs/{}", billing.job["id"].as_str().unwrap()), "/unacquire/jobs".into()] {
        assert_eq!(billing.api.get("/jobs?locked=true").ok()["data"][0]["lockOwner"], "w");
        billing.api.post(&path, json!({ "workerId": "w" })).expect(204);
        assert_eq!(billing.acquire()[0]["id"], billing.job["id"]);
    }
}
