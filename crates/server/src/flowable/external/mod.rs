//! Flowable's API for external workers.

mod jobs;
mod work;

use super::wire::{CHALLENGE, explain};
use crate::web::{Protocol, Route};

pub(super) fn protocol() -> Protocol {
    Protocol {
        name: "flowable-external",
        bases: &["/external-job-api", "/flowable-rest/external-job-api"],
        routes: vec![
            Route::post("/acquire/jobs", work::acquire),
            Route::post("/acquire/jobs/{work}/complete", work::complete),
            Route::post("/acquire/jobs/{work}/bpmnError", work::raise),
            Route::post("/acquire/jobs/{work}/fail", work::fail),
            Route::post("/acquire/jobs/{work}/cmmnTerminate", work::terminate),
            Route::post("/unacquire/jobs", work::release_all),
            Route::post("/unacquire/jobs/{work}", work::release),
            Route::get("/jobs", jobs::search),
            Route::get("/jobs/{work}", jobs::read),
        ],
        explain,
        challenge: CHALLENGE,
    }
}
