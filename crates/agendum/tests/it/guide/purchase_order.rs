use std::time::Duration;

use super::office::*;

fn fetch(office: &mut Office, worker: &str, topic: &str) -> Vec<WorkerJob> {
    office.restart().worker(worker).fetch(Fetch::topic(topic).lease(Duration::from_mins(1))).unwrap()
}

#[track_caller]
fn work(office: &mut Office, topic: &str) {
    let jobs = fetch(office, "worker", topic);
    assert_eq!(jobs.len(), 1, "the jobs on {topic}");
    office.restart().worker("worker").complete(jobs[0].id, Input::default()).unwrap();
}

/// Moves the clock to what is due next, and runs it.
fn wait(office: &mut Office) -> String {
    let due = office.restart().next_due().unwrap().unwrap();
    office.clock.set(due);
    office.run_due_jobs().unwrap();
    due.to_string()
}

#[test]
fn a_purchase_survives_dead_workers_a_holiday_and_a_refusal() {
    let mut office = Office::with(Files::at(example("purchase.bpmn")));
    let start = |number: &'static str| move |engine: &Engine| engine.start(Start::key("purchase").business_key(number));
    let refused = office.by("employee", start("PO-1")).unwrap().instance;
    let lost = fetch(&mut office, "first", "reserve").remove(0);
    assert_eq!(lost.business_key.as_deref(), Some("PO-1"));

    assert!(fetch(&mut office, "second", "reserve").is_empty());
    office.clock.set(lost.leased_until);
    assert_eq!(fetch(&mut office, "second", "reserve")[0].id, lost.id, "the job's id is its idempotency key");
    assert_eq!(office.restart().worker("first").complete(lost.id, Input::default()).unwrap_err().code(), "lease-lost");
    office.restart().worker("second").complete(lost.id, Input::default()).unwrap();
    let cursor = office.feed(Position::default(), 100).unwrap().pop().unwrap().position;

    assert_eq!(wait(&mut office), "2026-04-07T02:01:00Z");
    assert_eq!(office.seats(), ["approval:manager"]);
    assert_eq!(wait(&mut office), "2026-04-08T02:01:00Z");
    assert_eq!(office.seats(), ["approval:director"]);
    let acts = office.acts(refused);
    assert!(acts.len() == 2 && acts[0].ends_with("reminded") && acts[1].ends_with("escalated"), "{acts:?}");

    office.approves("director");
    let mut delays = Vec::new();
    for _ in 0..2 {
        let job = fetch(&mut office, "worker", "order").remove(0).id;
        office.restart().worker("worker").fail(job, "the supplier is down", Retry::default()).unwrap();
        let due = office.jobs(JobQuery::new().id(job)).unwrap()[0].due;
        delays.push(due.duration_since(office.clock.now()));
        office.clock.set(due);
    }
    assert!(SignedDuration::ZERO < delays[0] && delays[0] < delays[1], "{delays:?}");
    work(&mut office, "order");
    assert!(office.jobs(JobQuery::new().incidents()).unwrap().is_empty());
    assert_eq!(office.by("director", |engine| engine.withdraw(refused, ())).unwrap_err().code(), "not-allowed");

    let mut refuse = || office.restart().correlate(Message::named("refused").business_key("PO-1"));
    refuse().unwrap();
    assert_eq!(refuse().unwrap_err().code(), "not-found");
    assert!(fetch(&mut office, "worker", "release").is_empty());
    work(&mut office, "cancel");
    work(&mut office, "release");
    assert!(office.jobs(JobQuery::new()).unwrap().is_empty());
    assert_eq!(office.outcome(refused), Some(Outcome::Terminated));

    let paid = office.by("employee", start("PO-2")).unwrap().instance;
    work(&mut office, "reserve");
    office.approves("manager");
    work(&mut office, "order");
    office.restart().correlate(Message::named("delivered").business_key("PO-2")).unwrap();
    work(&mut office, "pay");
    assert_eq!(office.outcome(paid), Some(Outcome::Approved));

    let everything = office.feed(Position::default(), 1000).unwrap();
    let mut read: Vec<_> = everything.iter().take_while(|fed| fed.position <= cursor).cloned().collect();
    while let page @ [_, ..] = &office.restart().feed(read[read.len() - 1].position, 3).unwrap()[..] {
        read.extend_from_slice(page);
    }
    let journals = [refused, paid].map(|instance| office.journal(instance).unwrap()).concat();
    assert_eq!(Vec::from_iter(read.into_iter().map(|fed| fed.entry)), journals);
}
