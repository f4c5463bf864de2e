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

/// A process whose task takes its topic and priority from the variables.
fn office(clock: &Clock) -> Engine {
    let task = r#"<serviceTask id="x" v:type="external" v:topic="${topic}" v:taskPriority="${rank}">
        <extensionElements><v:properties><v:property name="tray" value="A4"/></v:properties></extensionElements>
        </serviceTask>"#;
    with_process(manual(clock), task, "start > x > done > end")
}

fn order(engine: &Engine, key: &str, topic: &str, rank: i32) {
    engine.start(Start::key("p").business_key(key).variables(vars! { "topic": topic, "rank": rank })).unwrap();
}

fn keys(jobs: Result<Vec<WorkerJob>>) -> Vec<Text> {
    jobs.unwrap().into_iter().filter_map(|job| job.business_key).collect()
}

#[test]
fn a_fetch_ranks_the_jobs_of_all_its_topics_together() {
    for (ranking, expected) in [
        (FetchOrder::Priority, ["b", "c", "d"]),
        (FetchOrder::PriorityThenNewest, ["c", "b", "d"]),
        (FetchOrder::Oldest, ["a", "b", "c"]),
        (FetchOrder::Newest, ["d", "c", "b"]),
    ] {
        let engine = office(&clock());
        for (key, topic, rank) in
            [("a", "print", 1), ("b", "scan", 9), ("c", "print", 9), ("d", "scan", 5), ("e", "fax", 9)]
        {
            order(&engine, key, topic, rank);
        }
        assert_eq!(keys(engine.worker("w").fetch(Fetch::any(["print", "scan"]).order(ranking).limit(3))), expected);
    }
}

#[test]
fn each_topic_of_a_fetch_has_its_own_filters_and_terms() {
    let engine = office(&clock());
    [("a", "print"), ("b", "print"), ("c", "scan")].into_iter().for_each(|(key, topic)| order(&engine, key, topic, 0));
    let printing = Fetch::topic("print").matching(|jobs| jobs.business_key("b")).variables(["rank"]);
    let scanning = Fetch::topic("scan").lease(Duration::from_secs(1)).variables([""; 0]);

    let jobs = engine.worker("w").fetch(Fetch::any([printing, scanning]).limit(9)).unwrap();

    let told: Vec<_> =
        jobs.iter().map(|job| (job.variables.len(), job.leased_until.duration_since(job.created).as_secs())).collect();
    assert_eq!(told, [(1, 300), (0, 1)]);
    assert_eq!(jobs[0].properties["tray"], "A4");
    assert_eq!(keys(Ok(jobs)), ["b", "c"]);
}

#[test]
fn a_job_whose_lease_ran_out_keeps_its_rank_and_an_operator_can_change_that() {
    let clock = clock();
    let engine = office(&clock);
    [("a", 1), ("b", 2), ("c", 3)].into_iter().for_each(|(key, rank)| order(&engine, key, "print", rank));
    assert_eq!(keys(engine.worker("dead").fetch("print")), ["c"]);
    clock.advance(SignedDuration::from_mins(5));

    engine.set_job_priority(engine.jobs(JobQuery::new().business_key("a")).unwrap()[0].id, 4).unwrap();

    assert_eq!(keys(engine.worker("w").fetch(Fetch::topic("print").limit(9))), ["a", "c", "b"]);
}

#[test]
fn a_lease_belongs_to_the_user_as_well_as_to_the_name_of_the_worker() {
    let engine = engine(&clock());
    engine.begin();
    let (owner, impostor) = (engine.as_user("printers").worker("w"), engine.as_user("scanners").worker("w"));
    let job = owner.fetch("print").unwrap()[0].id;

    assert_eq!(code(impostor.complete(job, vars! {})), "lease-lost");
    assert_eq!(code(impostor.release(job)), "lease-lost");
    assert_eq!(code(impostor.lease(job, Duration::from_mins(1))), "wrong-state");
    assert_eq!(impostor.release_all(JobQuery::new()).unwrap(), 0);
    assert_eq!(owner.release_all(JobQuery::new()).unwrap(), 1);
    impostor.lease(job, Duration::from_mins(1)).unwrap();
    engine.unlock_job(job).unwrap();
    assert_eq!(owner.fetch("print").unwrap()[0].id, job);
}

#[test]
fn a_failure_keeps_its_details_and_its_variables() {
    let engine = engine(&clock());
    engine.begin();
    let (worker, trace) = (engine.worker("w"), Text::from("at Printer.feed\n".repeat(2000)));
    let job = worker.fetch("print").unwrap()[0].id;
    let input = Box::new(vars! { "sheet": 7 }.into());

    let error = WorkerError { message: "jammed".into(), details: Some(trace.clone()), input };
    worker.fail(job, error, Retry { attempts_left: Some(0), after: Some(Duration::ZERO) }).unwrap();
    assert_eq!(engine.job_error_details(job).unwrap().as_ref(), Some(&trace));
    engine.set_job_attempts(job, 2).unwrap();

    let again = worker.fetch("print").unwrap().remove(0);
    assert_eq!((again.attempts_left, again.error_details, again.variables), (2, Some(trace), vars! { "sheet": 7 }));
}

#[test]
fn a_job_whose_inputs_cannot_be_computed_does_not_block_its_topic() {
    let task = r#"<serviceTask id="x" v:type="external-worker" v:topic="print"><extensionElements>
        <v:externalWorkerInParameter sourceExpression="${pages + 1}" target="sheets"/></extensionElements></serviceTask>"#;
    let engine = with_process(manual(&clock()), task, "start > x > end");
    let broken = engine.begin();
    engine.start(Start::key("p").variables(vars! { "pages": 1 })).unwrap();

    assert_eq!(engine.worker("w").fetch("print").unwrap()[0].variables.get("sheets").and_then(Value::as_i64), Some(2));
    assert_eq!(engine.jobs(JobQuery::new().instance(broken)).unwrap()[0].failures, 1);
}

#[test]
fn a_waiting_worker_hears_of_new_released_and_lapsed_jobs_on_its_topics_only() {
    let clock = clock();
    let engine = office(&clock);
    let (worker, wait) = (engine.worker("w"), || engine.work_offered(["print", "scan"]).unwrap());

    let mut offered = wait();
    order(&engine, "a", "fax", 0);
    assert!(!has_resolved(&mut offered));
    order(&engine, "b", "print", 0);
    assert!(has_resolved(&mut offered));

    let mut offered = wait();
    let job = worker.fetch("print").unwrap()[0].id;
    assert!(!has_resolved(&mut offered));
    worker.release(job).unwrap();
    assert!(has_resolved(&mut offered));

    let mut offered = wait();
    worker.fetch("print").unwrap();
    clock.advance(SignedDuration::from_mins(5));
    eventually(|| has_resolved(&mut offered));
}

#[test]
fn a_waiting_worker_hears_of_the_jobs_of_another_engine() {
    let clock = clock();
    let engine = engine(&clock);
    let other = manual(&clock).open_store(engine.store()).unwrap();
    let mut offered = other.work_offered(["print"]).unwrap();

    engine.begin();
    clock.advance(SignedDuration::from_secs(1));

    eventually(|| has_resolved(&mut offered));
}

#[test]
fn a_new_job_wakes_one_waiting_worker_and_the_others_only_if_it_is_left_lying() {
    let clock = clock();
    let engine = engine(&clock);
    let mut waiting = [(); 4].map(|()| engine.work_offered(["print"]).unwrap());

    engine.begin();
    engine.begin();
    assert_eq!(waiting.each_mut().map(has_resolved), [true, true, false, false]);

    clock.advance(SignedDuration::from_millis(20));
    eventually(|| waiting.iter_mut().all(has_resolved));
}
