//! Instances written down as scenarios, and what scenarios reach.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

use agendum::scenario::{Coverage, Options, Recording, Scenario, is_scenario_file};

use super::rig::*;

/// Runs a recording without any of the host's code, and says what is wrong with it.
fn replay(recording: &Recording) -> std::result::Result<Coverage, String> {
    let (folder, mut coverage) = (tempfile::tempdir().unwrap(), Coverage::default());
    let text = String::from_utf8_lossy(&recording.files[0].bytes);
    let scenarios = Scenario::read(recording.write_to(&folder).unwrap()).map_err(|it| format!("{it:?}\n{text}"))?;
    scenarios[0].cover(&Options::default(), &mut coverage).map_err(|failure| format!("{failure}\n{text}"))?;
    Ok(coverage)
}

#[test]
fn a_repaired_instance_replays_with_its_handlers_failures_and_timers() {
    let (clock, calls) = (clock(), AtomicI32::new(0));
    let builder = manual(&clock).bind("price", move |call| match calls.fetch_add(1, SeqCst) {
        0..3 => Err(Failure::new("the service is down")),
        nth => Ok(call.set("price", nth * 100)?),
    });
    let nodes =
        job("price") + r#"<exclusiveGateway id="high"/>"# + &boundary("late", "haggle", &timer("Duration", "P1D"));
    let paths = "start > price > high > [${price<limit}] haggle > gaveUp > end; late > price; high > [${price>=limit}] pay > end";
    let engine = with_process(builder, &nodes, paths);
    let instance = engine.as_user("mei").start(Start::key("p").variables(vars! { "limit": 0 })).unwrap().instance;
    while engine.run_jobs(1).unwrap() > 0 {
        clock.advance(SignedDuration::from_millis(10_250));
    }
    engine.set_variables(instance, vars! { "limit": 350 }).unwrap();
    engine.retry_job(engine.incidents()[0].id, 1).unwrap();
    engine.run_jobs(9).unwrap();
    clock.advance(SignedDuration::from_hours(25));
    engine.run_jobs(9).unwrap();
    assert!(engine.complete(engine.task_at("pay"), vars! {}).unwrap().ended);

    let recording = engine.record_scenario(instance).unwrap();
    let covered = replay(&recording).unwrap_or_else(|problem| panic!("{problem}")).processes().remove(0);
    assert!(recording.caveats.is_empty());
    assert_eq!(covered.missed_nodes, ["gaveUp"]);
    assert_eq!(covered.missed_flows, ["haggle-gaveUp", "gaveUp-end"]);
}

#[test]
fn a_recording_says_where_it_stops_and_stays_in_its_folder() {
    let engine = manual(&clock()).in_memory().unwrap();
    let nodes = graph(&catch("pause", &timer("Duration", "P1D")), "start > pause > end");
    engine.deploy(Files::new().bytes("../../p.bpmn", file(&[("p", &nodes)]))).unwrap();
    let instance = engine.begin();
    engine.run_job(engine.jobs(JobQuery::new()).unwrap()[0].id).unwrap();

    let recording = engine.record_scenario(instance).unwrap();
    assert_eq!((recording.steps, recording.caveats.len()), (1, 1));
    assert_eq!(recording.files[1].name, "deployment-1/p.bpmn");
    replay(&recording).unwrap();
}

fn scenario_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| match path.is_dir() {
        true => scenario_files(&path),
        false => Vec::from_iter(is_scenario_file(&path.to_string_lossy()).then_some(path)),
    };
    let mut files: Vec<_> = paths.flat_map(within).collect();
    files.sort();
    files
}

/// `AGENDUM_SCENARIOS` names another folder than the examples, and `AGENDUM_EVERY` takes only every so many files.
#[test]
fn the_instances_of_scenarios_replay_from_their_recordings() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");
    let folder = std::env::var("AGENDUM_SCENARIOS").unwrap_or(examples.into());
    let every = std::env::var("AGENDUM_EVERY").map_or(1, |count| count.parse().unwrap());
    let (mut count, mut problems) = (0, Vec::new());
    for file in scenario_files(folder.as_ref()).into_iter().step_by(every) {
        for scenario in Scenario::read(&file).unwrap() {
            let engine = manual(&clock()).in_memory().unwrap();
            let passes = scenario.run(&Options { store: Some(engine.store()), ..Options::default() }).is_ok();
            let instances = engine.instances(InstanceQuery::new().phase(Phase::Any)).unwrap();
            let Some(first) = instances.first().filter(|_| passes) else { continue };
            engine.why(first.id).unwrap();
            let recording = engine.record_scenario(first.id).unwrap();
            if !recording.caveats.is_empty() {
                println!("{}: {:?}", file.display(), recording.caveats);
                continue;
            }
            count += 1;
            let replayed = replay(&recording);
            problems.extend(replayed.err().map(|problem| format!("in {}: {problem}", file.display())));
        }
    }
    assert!(count > 0 && problems.is_empty(), "{} of {count} do not replay\n{}", problems.len(), problems.join("\n"));
}
