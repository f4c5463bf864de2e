use agendum_test_postgres::{PASSWORD, shared};

use crate::support::*;

#[test]
fn a_request_that_began_in_a_file_ends_in_its_copy() {
    let Some(server) = shared() else { return };
    let (desk, url) = (Desk::with_leave(), server.fresh_url());
    desk.text("deploy leave.bpmn");
    desk.text("start leave --as mei --var days=2");
    let shown = desk.json("show 1");

    let copied = desk.run(&format!("copy agendum.db {url}")).expect(0);

    assert!(copied.stderr.contains("tasks: 1 of 1 verified") && copied.stdout.starts_with("Copied and verified"));
    assert_eq!(desk.json(&format!("show 1 --db {url}")), shown);
    desk.text(&format!("complete 1-4 --as chen --var approved=true --db {url}"));
    assert_ne!(desk.json(&format!("show 1 --db {url}")), desk.json("show 1"));
}

#[test]
fn no_error_shows_the_password() {
    let Some(server) = shared() else { return };
    let (desk, url) = (Desk::with_leave(), server.url() + "-absent");
    desk.text("deploy leave.bpmn");

    for command in
        ["tasks --db URL", "copy agendum.db URL", "copy URL agendum.db", "backup b.db --db URL", "serve --db URL"]
    {
        let ran = desk.run(&command.replace("URL", &url)).expect(1);
        assert!(!ran.stderr.contains(PASSWORD) && !ran.stdout.contains(PASSWORD), "{}", ran.stderr);
    }
}

#[test]
fn scenarios_run_in_schemas_of_their_own_and_leave_none() {
    let Some(server) = shared() else { return };

    Desk::new().text(&format!("test {EXAMPLES} --db {}", server.url()));

    assert_eq!(server.sql("SELECT count(*) FROM pg_namespace WHERE nspname LIKE 'agendum%'"), "0");
}

#[test]
fn the_environment_can_demand_a_verified_server_unless_the_url_says_otherwise() {
    let Some(server) = shared() else { return };
    let (desk, url) = (Desk::new(), server.fresh_url());
    let connects = |url: &str| {
        desk.command(&format!("tasks --db {url}")).env("PGSSLMODE", "verify-full").output().unwrap().status.success()
    };
    assert!(!connects(&url) && connects(&format!("{url}&sslmode=prefer")));
}
