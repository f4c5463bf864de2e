use std::fs;

use super::rig::*;

fn engine() -> Engine {
    manual(&clock()).in_memory().unwrap()
}

fn report(result: Result<Deployed>) -> Report {
    match result {
        Err(Error::Refused(Refusal::InvalidFiles(report))) => *report,
        other => panic!("the files were not refused: {other:?}"),
    }
}

#[test]
fn new_instances_use_the_latest_version_and_running_ones_keep_theirs() {
    let engine = engine();
    let first = engine.deploy(process("p", "", "start > a > old > end")).unwrap().definitions.remove(0);
    engine.begin();
    let second = engine.deploy(process("p", "", "start > new > end")).unwrap().definitions.remove(0);
    engine.begin();
    engine.complete(engine.task_at("a"), vars! {}).unwrap();
    engine.start(Start::definition(first.id)).unwrap();

    assert_eq!((first.version, second.version), (1, 2));
    assert_eq!(engine.open_nodes(), ["new", "old", "a"]);
}

#[test]
fn all_errors_of_all_files_come_at_once_and_nothing_is_stored() {
    let engine = engine();
    let good = file(&[("p", &graph("", "start > end"))]);
    let dangling = file(&[("q", &(graph("", "start > end") + &flow("f", "start", "nowhere", "")))]);
    let files = Files::new().bytes("a.bpmn", &good).bytes("b.bpmn", &good).bytes("c.bpmn", dangling);

    let report = report(engine.deploy(files.bytes("d.bpmn", "<oops").path("no-such-file.bpmn")));

    let mut blamed: Vec<_> = report.diagnostics.iter().filter(|d| d.is_error()).map(|d| d.file.as_str()).collect();
    blamed.sort();
    blamed.dedup();
    assert_eq!(blamed, ["b.bpmn", "c.bpmn", "d.bpmn", "no-such-file.bpmn"]);
    assert!(report.to_string().contains("process `p` is also in a.bpmn"));
    assert!(engine.deployments(DeploymentQuery::new()).unwrap().is_empty());
}

#[test]
fn a_folder_deploys_with_its_subfolders_and_without_hidden_files() {
    let (engine, folder) = (engine(), tempfile::tempdir().unwrap());
    fs::create_dir(folder.path().join("表单")).unwrap();
    fs::write(folder.path().join("p.bpmn"), file(&[("p", &graph("", "start > end"))])).unwrap();
    fs::write(folder.path().join("表单/a.html"), "<p>").unwrap();
    fs::write(folder.path().join(".env"), "secret").unwrap();

    let deployment = engine.deploy(Files::at(folder.path())).unwrap().deployment.id;

    assert_eq!(engine.resource_names(deployment).unwrap(), ["p.bpmn", "表单/a.html"]);
    assert_eq!(engine.resource(deployment, "表单/a.html").unwrap(), b"<p>");
    assert!(engine.start("p").unwrap().ended);
}

#[test]
fn an_archive_stands_for_the_files_inside() {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("models/p.bpmn20.xml", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut archive, file(&[("p", &graph("", "start > end"))]).as_bytes()).unwrap();

    let deployed = engine().deploy(Files::new().bytes("app.bar", archive.finish().unwrap().into_inner())).unwrap();

    assert_eq!(deployed.definitions[0].resource, "models/p.bpmn20.xml");
}

#[test]
fn tenants_see_only_their_own_processes_unless_they_fall_back() {
    let engine = engine();
    engine.deploy(process("p", "", "start > theirs > end").tenant("acme")).unwrap();
    assert_eq!(code(engine.start("p")), "not-found");
    engine.deploy(process("p", "", "start > shared > end")).unwrap();

    assert_eq!(code(engine.start(Start::key("p").tenant("other"))), "not-found");
    engine.start(Start::key("p").tenant("acme").or_default_tenant()).unwrap();
    engine.start(Start::key("p").tenant("other").or_default_tenant()).unwrap();

    assert_eq!(engine.tasks(TaskQuery::new().tenant("acme")).unwrap()[0].node, "theirs");
    assert_eq!(engine.tasks(TaskQuery::new().tenant("other")).unwrap()[0].node, "shared");
}

#[test]
fn unchanged_files_can_be_skipped() {
    let engine = engine();
    let deploy = |paths| engine.deploy(process("p", "", paths).name("app").skip_duplicates()).unwrap();

    let deployed = [deploy("start > end"), deploy("start > end"), deploy("start > a > end")];

    assert_eq!(deployed.map(|d| (d.duplicate, d.definitions[0].version)), [(false, 1), (true, 1), (false, 2)]);
}

#[test]
fn a_definition_starts_nothing_before_its_activation_or_while_suspended() {
    let clock = clock();
    let engine = manual(&clock).in_memory().unwrap();
    let tomorrow = clock.now() + SignedDuration::from_hours(24);
    let id = engine.deploy(process("p", "", "start > a > end").activate_at(tomorrow)).unwrap().definitions[0].id;
    assert_eq!(code(engine.start("p")), "suspended");

    clock.set(tomorrow);
    engine.begin();
    engine.set_availability(id, Availability::Suspended).unwrap();

    assert_eq!(code(engine.start("p")), "suspended");
    assert!(engine.complete(engine.task_at("a"), vars! {}).unwrap().ended);
}

#[test]
fn a_deployment_in_use_goes_only_together_with_its_instances() {
    let engine = engine();
    let deployment = engine.deploy(process("p", "", "start > a > end")).unwrap().deployment.id;
    let (instance, task) = (engine.begin(), engine.task_at("a"));

    assert_eq!(code(engine.delete_deployment(deployment, Cascade::Keep)), "in-use");
    engine.delete_deployment(deployment, Cascade::Erase).unwrap();

    assert_eq!(code(engine.complete(task, vars! {})), "not-found");
    assert_eq!(code(engine.history(instance)), "not-found");
    assert_eq!(code(engine.start("p")), "not-found");
}

#[test]
fn deleting_the_latest_version_brings_the_earlier_start_timer_back() {
    let clock = clock();
    let engine = with_process(manual(&clock), &start_on(&timer("Cycle", "R/PT1H")), "start > a > end");
    let second = engine.deploy(process("p", "", "start > b > end")).unwrap().deployment.id;
    assert_eq!(engine.next_due().unwrap(), None);

    engine.delete_deployment(second, Cascade::Keep).unwrap();
    for _ in 0..2 {
        clock.advance(SignedDuration::from_hours(1));
        engine.run_due_jobs().unwrap();
    }

    assert_eq!(engine.open_nodes(), ["a", "a"]);
}

#[test]
fn a_start_message_belongs_to_one_process() {
    let start = start_on(&event("message", "ordered"));
    let engine = with_process(manual(&clock()), &start, "start > end");

    assert_eq!(code(engine.deploy(process("q", &start, "start > end"))), "message-taken");
    engine.deploy(process("q", &start, "start > end").tenant("acme")).unwrap();
}

#[test]
fn a_start_timer_that_cannot_be_worked_out_refuses_the_file() {
    let files = process("p", &start_on(&timer("Date", "${tomorrow}")), "start > end");

    assert_eq!(report(engine().deploy(files)).diagnostics.last().unwrap().code, "bad-start-trigger");
}

#[test]
fn checking_lists_unbound_names_and_stores_nothing() {
    let engine = manual(&clock()).bind("bound", |_| Ok(())).bind("bean", |_| Ok(())).in_memory().unwrap();
    let nodes = service("bound")
        + &service("loose")
        + r#"<serviceTask id="d" v:delegateExpression="${bean}"/>
             <scriptTask id="py" scriptFormat="python"><script>pass</script></scriptTask>"#;

    let report = engine.check(&process("p", &nodes, "start > bound > loose > d > py > end"));

    let unbound: Vec<_> = report.unbound.iter().map(|unbound| (unbound.name.as_str(), unbound.kind)).collect();
    assert_eq!(unbound, [("loose", "class"), ("script:p/py", "script")]);
    assert!(!report.has_errors());
    assert_eq!(code(engine.start("p")), "not-found");
}

#[test]
fn a_chosen_dialect_outlasts_a_restart() {
    let engine = engine();
    let id = engine.deploy(process("p", "", "start > end").dialect(Dialect::Activiti5)).unwrap().definitions[0].id;

    let reopened = manual(&clock()).open_store(engine.store()).unwrap();

    assert_eq!(reopened.model(id).unwrap().dialect, Dialect::Activiti5);
}

#[test]
fn only_sqlite_addresses_open_and_passwords_are_not_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");

    Engine::open(&format!("sqlite:{}", path.display())).unwrap();
    let refusal = Engine::open("mysql://me:hunter2@db.invalid/flows").unwrap_err().to_string();

    assert!(path.exists());
    assert!(refusal.contains("`mysql://` is not supported") && !refusal.contains("hunter2"), "{refusal}");
}
