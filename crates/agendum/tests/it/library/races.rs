//! Races that other engines get wrong: within one engine, and between two on each back end.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::rig::*;

/// Gives the test two handles on one empty database. Those of one engine come first.
fn on_every_store(test: impl Fn(&dyn Fn([Builder; 2]) -> [Engine; 2])) {
    test(&|[builder, _]| std::array::repeat(builder.in_memory().unwrap()));
    between_two_engines(test);
}

fn between_two_engines(test: impl Fn(&dyn Fn([Builder; 2]) -> [Engine; 2])) {
    let folder = tempfile::tempdir().unwrap();
    test(&|builders| builders.map(|builder| builder.open_file(folder.path().join("shared.db")).unwrap()));
    if let Some(url) = agendum_test_postgres::shared().map(|server| server.fresh_url()) {
        let store = || Arc::new(agendum_postgres::open(&url).unwrap());
        test(&|builders| builders.map(|builder| builder.open_store(store()).unwrap()));
    }
}

#[test]
fn tasks_of_one_instance_can_all_be_completed_at_once() {
    on_every_store(|open| {
        let engines = open(std::array::repeat(manual(&clock())));
        let nodes = format!(r#"<userTask id="a">{}</userTask>"#, rounds("", 24));
        engines[0].deploy(process("p", &nodes, "start > a > end")).unwrap();
        engines[0].begin();
        let tasks = engines[0].tasks(TaskQuery::new()).unwrap();

        let replies = at_once(24, |index| engines[index % 2].complete(tasks[index].id, vars! {}).unwrap());

        assert_eq!(replies.iter().filter(|progress| progress.ended).count(), 1);
    });
}

#[test]
fn two_jobs_before_their_own_end_events_run_at_once_and_end_the_instance_once() {
    on_every_store(|open| {
        let (gate, ends) = (Gate::default(), Counter::default());
        let counted = ends.clone();
        let builder = manual(&clock()).fallback(gate.handler()).after_commit(move |notice, _, _| {
            if notice.kind == NoticeKind::ProcessCompleted {
                counted.add();
            }
        });
        let engines = open(std::array::repeat(builder));
        let jobs = (job("x") + &job("y")).replace(":async=", ":exclusive=\"false\" v:async=");
        engines[0].deploy(process("p", &(jobs + FORK), "start > fork > x > end1; fork > y > end2")).unwrap();
        engines[0].begin();

        thread::scope(|scope| {
            for (before, engine) in engines.iter().enumerate() {
                scope.spawn(|| engine.run_jobs(1).unwrap());
                eventually(|| gate.arrivals.get() > before);
            }
            gate.open();
        });

        assert_eq!((gate.arrivals.get(), ends.get(), engines[1].running()), (2, 1, 0));
    });
}

#[test]
fn a_signal_that_comes_while_the_timers_branch_runs_is_too_late() {
    on_every_store(|open| {
        let (clock, gate, calls) = (clock(), Gate::default(), Counter::default());
        let [one, two] =
            open(std::array::repeat(manual(&clock).bind("slow", gate.handler()).fallback(calls.handler())));
        let nodes = String::from(r#"<eventBasedGateway id="race"/>"#)
            + &catch("time", &timer("Duration", "PT1H"))
            + &catch("heard", &event("signal", "go"))
            + &(service("slow") + &service("rival"));
        let paths = "start > race > time > slow > timed > end; race > heard > rival > signalled > end";
        one.deploy(process("p", &nodes, paths)).unwrap();
        one.begin();
        clock.advance(SignedDuration::from_hours(1));

        thread::scope(|scope| {
            scope.spawn(|| one.run_due_jobs().unwrap());
            gate.await_arrival();
            let signalling = scope.spawn(|| two.signal("go").unwrap());
            eventually(|| signalling.is_finished() || !one.undelivered_signals(1).unwrap().is_empty());
            // Ample for the signal to get through, if it could.
            thread::sleep(Duration::from_millis(200));
            gate.open();
        });

        assert_eq!((one.open_nodes(), calls.get()), (vec!["timed".into()], 0));
        assert!(one.undelivered_signals(1).unwrap().is_empty());
    });
}

#[test]
fn a_task_waits_no_longer_than_the_lease_for_a_boundary_timer_whose_engine_hangs() {
    between_two_engines(|open| {
        let (clock, gate) = (clock(), Gate::default());
        let builder = manual(&clock).job_lease(Duration::from_millis(20)).bind("slow", gate.handler());
        let [one, two] = open(std::array::repeat(builder));
        let nodes = boundary("late", "a", &timer("Duration", "PT1H")) + &service("slow");
        one.deploy(process("p", &nodes, "start > a > b > end; late > slow > end")).unwrap();
        one.begin();
        clock.advance(SignedDuration::from_hours(1));

        thread::scope(|scope| {
            scope.spawn(|| one.run_due_jobs().unwrap());
            gate.await_arrival();
            two.complete(two.task_at("a"), vars! {}).unwrap();
            gate.open();
        });

        assert_eq!(one.open_nodes(), ["b"]);
    });
}

#[test]
fn a_job_that_takes_twice_its_lease_stays_with_its_holder() {
    between_two_engines(|open| {
        let (clock, gate) = (clock(), Gate::default());
        let builder = manual(&clock).job_lease(Duration::from_secs(30)).bind("x", gate.handler());
        let [holder, rival] = open([builder.clone().jobs(Jobs::Background), builder]);
        holder.deploy(process("p", &job("x"), "start > x > end")).unwrap();
        holder.begin();
        gate.await_arrival();

        for _ in 0..4 {
            clock.advance(SignedDuration::from_secs(15));
            eventually(|| rival.next_due().unwrap() == Some(clock.now() + SignedDuration::from_secs(30)));
            assert_eq!(rival.run_due_jobs().unwrap(), 0);
        }
        gate.open();

        eventually(|| rival.running() == 0);
        assert_eq!(gate.arrivals.get(), 1);
    });
}

#[test]
fn leases_are_still_renewed_after_the_clock_is_put_back() {
    let (clock, gate) = (clock(), Gate::default());
    let builder = Engine::builder().clock(clock.clone()).job_lease(Duration::from_hours(1)).bind("x", gate.handler());
    let engine = with_process(builder, &job("x"), "start > x > end");
    engine.begin();
    gate.await_arrival();

    clock.advance(SignedDuration::from_hours(-1_000_000));

    // Only a renewal can bring the end of the lease this near.
    eventually(|| {
        clock.advance(SignedDuration::from_mins(1));
        engine.next_due().unwrap() <= Some(clock.now() + SignedDuration::from_hours(1))
    });
    gate.open();
}
