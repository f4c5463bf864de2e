//! Failures and reasons can quote a hidden value.

use agendum::repair::Repair;

use super::office::*;
use crate::elements::sketch::{catch, timer};

/// Each is the node `x`, and fails on the value of `account`.
fn failing_nodes() -> [String; 5] {
    let script =
        r#"<scriptTask id="x" scriptFormat="javascript"><script>throw new Error(account)</script></scriptTask>"#;
    [
        r#"<serviceTask id="x" v:expression="${account * 2}"/>"#.into(),
        r#"<serviceTask id="x" v:class="quoting"/>"#.into(),
        r#"<callActivity id="x" calledElement="${account}"/>"#.into(),
        catch("x", &timer("Duration", "${account}")),
        script.into(),
    ]
}

/// `manager` holds a seat at `review` and one at `aside`, under these `fields`, and `hr` has a copy.
fn claimed(node: &str, fields: &str) -> (Office, Id) {
    let nodes = format!(
        r#"<parallelGateway id="fork"/><userTask id="review" v:assignee="manager"/>
           <userTask id="aside" v:assignee="manager"/>{node}"#
    );
    let steps = ["review", "aside"].map(|step| format!("{step}: {{fields: {{{fields}}}}}"));
    let files = governed(&nodes, "start > fork > review > x > end; fork > aside", &[&steps[0], &steps[1]]);
    let quoting = |_: &mut Call| -> Result<(), Failure> { Err(std::io::Error::other("no account SECRET").into()) };
    let office = Office::open(Engine::builder().history(HistoryLevel::Full).bind("quoting", quoting), files);
    let employee = office.as_user("employee");
    let claim = employee.start(Start::key("p").variables(vars! { "account": "SECRET" })).unwrap().instance;
    employee.copy(claim, ["hr"], ()).unwrap();
    (office, claim)
}

fn review(office: &Office) -> Id {
    office.tasks(TaskQuery::new().node("review")).unwrap()[0].id
}

/// The host's handle for a user, and that of their account.
fn handles(office: &Office, user: &str) -> [Engine; 2] {
    [office.as_user(user), office.with_permit(Permit::new(user, [AccountRole::User]))]
}

/// The names of the reads whose answers have a text in them.
fn telling(engine: &Engine, claim: Id, text: &str) -> Vec<&'static str> {
    macro_rules! reads {
        ($($name:ident($($argument:expr),*)),*) => {
            vec![$((stringify!($name), format!("{:?}", engine.$name($($argument),*)))),*]
        };
    }
    let (all, last) = (|| InstanceQuery::new().phase(Phase::Any), engine.revisions(claim).unwrap().len() as u64);
    let mut reads = reads! {
        instance(claim), instances(all()), tasks(TaskQuery::new().phase(Phase::Any)), copied_to_me(CopyQuery::new()),
        history(claim), histories(all()), timeline(claim), visits(all()), journal(claim), log(claim), state(claim),
        tokens(claim), tokens_of(all()), instance_at(claim, last), why(claim), preview_instance(claim),
        jobs(JobQuery::new()), feed(Position::default(), 99)
    };
    reads.push(("events", format!("{:?}", engine.events(Position::default()).and_then(|mut it| it.read(99)))));
    let mut lines = Vec::new();
    engine.export(all(), Export { records: Records::Histories, ..Export::default() }, &mut lines).unwrap();
    reads.push(("export", String::from_utf8(lines).unwrap()));
    reads.into_iter().filter(|(_, answer)| answer.contains(text)).map(|(name, _)| name).collect()
}

#[track_caller]
fn assert_kept_from_readers(office: &Office, claim: Id, text: &str) {
    for engine in ["manager", "hr"].iter().flat_map(|user| handles(office, user)) {
        assert_eq!(telling(&engine, claim, text), [""; 0], "{:?}", engine.permit());
    }
}

#[test]
fn a_failed_call_and_a_preview_keep_their_code_and_place_but_quote_nothing() {
    for node in failing_nodes() {
        let (office, claim) = claimed(&node, "account: hidden");
        let whole = office.complete(review(&office), vars! {}).unwrap_err();
        assert!(whole.to_string().contains("SECRET"), "{whole}");
        for manager in handles(&office, "manager") {
            let seen = manager.complete(review(&office), vars! {}).unwrap_err();
            assert!(!format!("{seen:?}").contains("SECRET") && seen.to_string().contains("(x)"), "{seen}");
            assert_eq!(seen.code(), whole.code());
        }
        assert_kept_from_readers(&office, claim, "SECRET");
    }
}

#[test]
fn the_text_of_an_incident_is_for_those_who_see_every_variable() {
    for node in failing_nodes().map(|node| node.replacen(r#"id="x""#, r#"id="x" v:async="true""#, 1)) {
        for (fields, is_hidden) in [("account: hidden", true), ("'*': hidden", true), ("account: read", false)] {
            let (office, claim) = claimed(&node, fields);
            office.as_user("manager").complete(review(&office), vars! {}).unwrap();
            let job = office.jobs(JobQuery::new()).unwrap()[0].id;
            office.run_job(job).unwrap_err();
            office.set_job_attempts(job, 0).unwrap();
            let is_told = |user| format!("{:?}", office.as_user(user).tokens(claim).unwrap()).contains("SECRET");
            assert_eq!(["employee", "admin", "manager"].map(is_told), [true, true, !is_hidden], "{node}");
            let probe = JobQuery::new().filter(Job::ERROR, Test::Like("%SECRET%".into()));
            assert_eq!(office.as_user("manager").jobs(probe).unwrap().is_empty(), is_hidden);
            if is_hidden {
                assert_kept_from_readers(&office, claim, "SECRET");
            }
        }
    }
}

#[test]
fn so_is_the_reason_for_a_cancellation_whoever_gave_it() {
    let ways: [fn(&Engine, Id); 3] = [
        |host, claim| host.cancel(claim, Some("REASON")).unwrap(),
        |host, claim| _ = host.repair(claim, Repair::cancel().because("REASON")).unwrap(),
        |host, claim| _ = host.as_user("employee").cancel_request(claim, "REASON").unwrap(),
    ];
    for cancel in ways {
        for (fields, is_hidden) in [("account: hidden", true), ("'@comments': hidden", true), ("account: read", false)]
        {
            let (office, claim) = claimed(r#"<task id="x"/>"#, fields);
            cancel(&office, claim);
            assert!(telling(&office.as_user("employee"), claim, "REASON").contains(&"instance"));
            let probe = TaskQuery::new().phase(Phase::Any).filter(Task::REASON, Test::Like("REA%".into()));
            assert_eq!(office.as_user("manager").tasks(probe).unwrap().is_empty(), is_hidden);
            match is_hidden {
                true => assert_kept_from_readers(&office, claim, "REASON"),
                false => assert!(telling(&office.as_user("manager"), claim, "REASON").contains(&"instance")),
            }
        }
    }
}
