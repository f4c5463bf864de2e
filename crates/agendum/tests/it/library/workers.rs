use std::time::Duration;

use super::rig::*;

fn engine(clock: &Clock) -> Engine {
    let nodes = service("x") + &boundary("refused", "x", &event("error", "NO"));
    with_process(manual(clock).bind_worker("x", "print"), &nodes, "start > x > done > end; refused > sorry > end")
}

#[test]
fn a_worker_gets_the_variables_it_asks_for_and_completes_the_job() {
    let engine = engine(&clock());
    engine.start(Start::key("p").business_key("A-1").variables(vars! { "a": 1, "b": 2 })).unwrap();
    let worker = engine.worker("w");

    let job = worker.fetch(Fetch::topic("print").variables(["a"])).unwrap().remove(0);
    worker.complete(job.id, vars! { "pages": 3 }).unwrap();

    assert_eq!((job.variables, job.business_key.unwrap().as_str()), (vars! { "a": 1 }, "A-1"));
    assert_eq!(engine.variable(engine.task_at("done"), "pages").unwrap(), Some(3.into()));
}

#[test]
fn workers_that_fetch_at_once_never_share_a_job() {
    let engine = engine(&clock());
    (0..40).for_each(|_| _ = engine.begin());

    let fetched = at_once(4, |index| {
        let worker = engine.worker(format!("w{index}"));
        let batches = std::iter::repeat_with(|| worker.fetch(Fetch::topic("print").limit(3)).unwrap());
        batches.take_while(|batch| !batch.is_empty()).flatten().map(|job| job.id).collect::<Vec<_>>()
    });

    let jobs = fetched.concat();
    assert_eq!((jobs.len(), jobs.iter().collect::<std::collections::BTreeSet<_>>().len()), (40, 40));
}

#[test]
fn a_renewed_lease_holds_and_a_lapsed_one_passes_to_another_worker() {
    let clock = clock();
    let engine = engine(&clock);
    engine.begin();
    let (slow, quick, minute) = (engine.worker("slow"), engine.worker("quick"), Duration::from_mins(1));
    let job = slow.fetch(Fetch::topic("print").lease(minute)).unwrap()[0].id;

    slow.renew(job, minute * 3).unwrap();
    clock.advance(SignedDuration::from_mins(2));
    assert!(quick.fetch("print").unwrap().is_empty());
    clock.advance(SignedDuration::from_mins(2));
    assert_eq!(quick.fetch("print").unwrap()[0].id, job);

    assert_eq!(code(slow.complete(job, vars! {})), "lease-lost");
    quick.raise(job, BusinessError { code: "NO".into(), ..BusinessError::default() }).unwrap();
    assert_eq!(engine.open_nodes(), ["sorry"]);
}

#[test]
fn a_failed_job_comes_back_after_its_wait_until_its_attempts_are_used_up() {
    let clock = clock();
    let engine = engine(&clock);
    engine.begin();
    let worker = engine.worker("w");
    let job = worker.fetch("print").unwrap()[0].id;

    worker.fail(job, "jammed", Retry { after: Some(Duration::from_mins(1)), ..Retry::default() }).unwrap();
    assert!(worker.fetch("print").unwrap().is_empty());
    clock.advance(SignedDuration::from_mins(1));
    assert_eq!(worker.fetch("print").unwrap()[0].error.as_deref(), Some("jammed"));
    worker.fail(job, "still jammed", Retry { attempts_left: Some(0), after: None }).unwrap();

    assert_eq!(engine.incidents()[0].id, job);
}

#[test]
fn a_task_can_hide_all_variables_from_its_worker() {
    let task = r#"<serviceTask id="x" v:type="external-worker" v:topic="print" v:doNotIncludeVariables="true"/>"#;
    let engine = with_process(manual(&clock()), task, "start > x > end");
    engine.start(Start::key("p").variables(vars! { "salary": 1 })).unwrap();
    assert_eq!(engine.worker("w").fetch(Fetch::topic("print")).unwrap()[0].variables, Variables::new());
}
