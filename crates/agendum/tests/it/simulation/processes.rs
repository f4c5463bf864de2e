//! What the engines run. Each signal `ping` carries a tag, starts an `echo`, and is heard by the one `listener`.

use std::sync::Arc;
use std::time::Duration;

use agendum::{Builder, Call, Dialect, Engine, Failure, Files, Jobs, Signal, vars};
use fastrand::Rng;

use super::world::World;
use crate::approvals::generated::policy;
use crate::generated::models;
use crate::library::rig::{FORK, aside, catch, event, file, graph, job, process, service, start_on, timer};

pub const TOPIC: &str = "work";

/// How often the start timer fires.
pub const TICKS: usize = 3;

/// These keep no history, so only the pings that they send show what they did.
pub const FLEETING: [&str; 2] = ["fleeting", "instant"];

/// One branch for each kind of wait. Its instances have serial numbers.
pub fn tour() -> Files {
    let nodes = [
        FORK,
        r#"<parallelGateway id="join"/>"#,
        &catch("catchTime", &timer("Duration", "PT10M")),
        &catch("catchMessage", &event("message", "paid")),
        &job("notify"),
        &service("outside"),
    ];
    let branches = ["task", "vote", "catchTime", "catchMessage", "notify", "outside"];
    let paths = branches.map(|branch| format!("fork > {branch} > join; ")).concat() + "start > fork; join > end";
    let policy = "process: tour\nserial: '{0000}'\nsteps: {vote: {approvers: [{users: [ana, bo]}], mode: all}}";
    process("tour", &nodes.concat(), &paths).bytes("tour.policy.yaml", policy)
}

pub fn fixed() -> Files {
    let (ping, no_history) =
        (event("signal", "ping"), "<extensionElements><v:historyLevel>none</v:historyLevel></extensionElements>");
    let reports = r#"<serviceTask id="first" v:class="report"/><serviceTask id="last" v:class="report"/>"#;
    let processes = [
        ("echo", &*graph(&start_on(&ping), "start > end")),
        ("listener", &graph(&aside("hear", "listen", &ping), "start > listen > end; hear > end2")),
        ("ticker", &graph(&start_on(&timer("Cycle", &format!("R{TICKS}/PT7M"))), "start > end")),
        ("fleeting", &(no_history.to_owned() + &graph(reports, "start > first > task > last > end"))),
        ("instant", &(no_history.to_owned() + &graph(&service("report"), "start > report > end"))),
    ];
    processes.into_iter().fold(Files::new(), |files, it| files.bytes(format!("{}.bpmn", it.0), file(&[it])))
}

/// The process `main`, with random approval policies.
pub fn generated(seed: u64) -> Files {
    let (model, dialect) = (models::generate(seed), Dialect::BPMN[seed as usize % Dialect::BPMN.len()]);
    let policy = policy(&model, &mut Rng::with_seed(seed));
    Files::new().bytes("main.bpmn", model).bytes("main.policy.yaml", policy).dialect(dialect)
}

pub fn builder(world: &Arc<World>) -> Builder {
    let world = world.clone();
    let handler = move |call: &mut Call| {
        call.find("scan")?;
        let tag = match call.name() {
            "report" => call.get("tag")?,
            _ => call.idempotency_key().into(),
        };
        call.signal(Signal::named("ping").variables(vars! { "ping": tag }))?;
        if world.spoils_handler() { Err(Failure::new("the handler has a bad day")) } else { Ok(()) }
    };
    let for_workers = (0..200).step_by(2).map(|number| format!("Work{number}")).chain(["outside".into()]);
    for_workers
        .fold(Engine::builder(), |builder, class| builder.bind_worker(class, TOPIC))
        .fallback(handler)
        .jobs(Jobs::Manual)
        .patience(Duration::from_millis(20))
        .request_key_life(Duration::from_hours(1_000_000))
}
