use agendum::Dialect::Flowable;
use agendum::jiff::tz::TimeZone;
use agendum::{Engine, JobQuery, vars};

use super::sketch::*;
use super::story::Story;

fn failing(retry: &str) -> String {
    let task = format!(
        r#"<serviceTask id="charge" v:class="fail" v:async="true"><extensionElements>{retry}</extensionElements></serviceTask>"#
    );
    graph(&task, "start > charge")
}

#[test]
fn a_daily_cycle_inside_a_subprocess_fires_a_day_apart_and_ends_with_its_task() {
    let inside = graph(&aside("daily", "a", &timer("Cycle", "R10/P1D")), "start1 > a; daily > remind");
    let story = Story::start(Flowable, &graph(&sub("s", &inside), "start > s"));
    assert_eq!(story.wait_minutes(24 * 60), "a remind");
    assert_eq!(story.wait_minutes(24 * 60 - 1), "a remind");
    assert_eq!(story.wait_minutes(1), "a remind remind");
    story.complete("a");
    assert_eq!(story.timers(), 0);
}

#[test]
fn a_retry_waits_five_real_minutes_when_the_clocks_go_back() {
    // The story begins at 02:58 in Berlin, two minutes before it is 02:00 again.
    let builder = Engine::builder().zone(TimeZone::get("Europe/Berlin").unwrap());
    let body = failing("<v:failedJobRetryTimeCycle>R2/PT5M</v:failedJobRetryTimeCycle>");
    let story = Story::attempt(builder, Flowable, &[("main", &body)], vars! {}).unwrap();
    assert_eq!(story.calls(), "fail");
    story.wait_minutes(4);
    assert_eq!(story.calls(), "");
    story.wait_minutes(1);
    assert_eq!(story.calls(), "fail");
}

#[test]
fn a_job_is_tried_three_times_and_then_waits_as_an_incident() {
    let story = Story::start(Flowable, &failing(""));
    (0..4).for_each(|_| drop(story.wait_minutes(1)));
    assert_eq!(story.calls(), "fail fail fail");

    let incident = &story.engine.jobs(JobQuery::new().incidents()).unwrap()[0];
    assert!(incident.error.as_ref().unwrap().contains("out of order"));
    story.after(story.engine.retry_job(incident.id, 1));
    assert_eq!(story.calls(), "fail");
}

#[test]
fn a_suspended_instances_timer_fires_once_it_is_resumed() {
    let story = Story::start(Flowable, &graph(&catch("pause", &timer("Duration", "PT1H")), "start > pause > a"));
    story.engine.suspend(story.instance).unwrap();
    assert_eq!(story.wait_minutes(90), "");
    assert_eq!(story.after(story.engine.resume(story.instance)), "a");
}

#[test]
fn a_timer_that_has_not_failed_cannot_be_retried() {
    let story = Story::start(Flowable, &graph(&catch("pause", &timer("Duration", "PT1H")), "start > pause > a"));
    let job = story.engine.jobs(JobQuery::new()).unwrap()[0].id;
    assert_eq!(story.engine.retry_job(job, 1).unwrap_err().code(), "wrong-state");
    assert_eq!(story.wait_minutes(59), "");
    assert_eq!(story.wait_minutes(1), "a");
}

#[test]
fn an_id_of_the_wrong_kind_is_told_for_what_it_is() {
    let story = Story::start(Flowable, &graph(&catch("pause", &timer("Duration", "PT1H")), "start > pause > a"));
    let job = story.engine.jobs(JobQuery::new()).unwrap()[0].id;
    for (id, kind) in [(story.instance, "an instance"), (job, "a timer")] {
        let refusal = story.engine.complete(id, vars! {}).unwrap_err();
        assert_eq!(refusal.to_string(), format!("there is no open task {id}; that is the id of {kind}"));
    }
}
