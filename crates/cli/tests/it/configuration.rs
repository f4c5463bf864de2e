use crate::support::*;

#[test]
fn an_unbound_name_says_how_to_bind_or_stub_it() {
    let desk = Desk::with_process(&[CLASS, r#"<serviceTask id="tell" f:expression="${mailer.send(execution)}"/>"#]);
    desk.text("deploy p.bpmn");
    let refusal = desk.run("start p").expect(1).stderr;
    ["error[unbound]", "--stub", "--config"].iter().for_each(|part| assert_has(&refusal, part));

    let stubbed = desk.run("start p --stub").expect(0);
    assert_has(&stubbed.stdout, "has ended");
    assert_has(&stubbed.stderr, "`com.example.Charge` is stubbed");
    assert_has(&stubbed.stderr, "`mailer.send` is stubbed");
}

#[test]
fn the_configuration_binds_scripts_workers_and_beans() {
    let desk = Desk::with_process(&[
        CLASS,
        r#"<userTask id="review" f:assignee="${staff.managerOf('mei')}" f:priority="${staff.urgency}"/>"#,
        r#"<serviceTask id="pack" f:delegateExpression="${packer}"/>"#,
    ]);
    desk.write(
        "config.toml",
        r#"
        zone = "Asia/Shanghai"
        indexed_variables = ["paid"]
        beans.staff = { managerOf = "chen", urgency = 80 }
        [bindings]
        "com.example.Charge".script = "execution.setVariable('paid', 6 * 7)"
        packer.worker = "packing"
        "#,
    );
    desk.text("deploy p.bpmn");
    let task = desk.json("start p --config config.toml")["tasks"][0].take();
    assert_eq!((task["assignee"].as_str(), task["priority"].as_i64()), (Some("chen"), Some(80)));
    assert_has(&desk.text("list --where paid=42 --config config.toml"), " CST");
    let completed = desk.json(&format!("complete {} --config config.toml", id(&task["id"])));
    assert_eq!(each(&completed["jobs"], "topic"), ["packing"]);
}

#[test]
fn a_mistake_in_the_configuration_is_placed_without_quoting_secrets() {
    let desk = Desk::with_leave();
    let mistakes = [
        ("[outbound.smtp]\ncredentials = { username = 'a', password = 'hunter2' }\nhots = 'b'", "`hots`"),
        ("[outbound.smtp]\ncredentials = { username = 'a', password = hunter2 }", "line 2"),
    ];
    for (config, place) in mistakes {
        desk.write("config.toml", config);
        let message = desk.run("deploy leave.bpmn --config config.toml").expect(1).stderr;
        ["error[invalid-config]: config.toml", place].iter().for_each(|part| assert_has(&message, part));
        assert!(!message.contains("hunter2"), "{message}");
    }
}

#[test]
fn the_environment_overrides_a_configuration_as_windows_saves_it() {
    let desk = Desk::with_process(&[TASK]);
    desk.write("etc/config.toml", "\u{feff}db = 'named.db'\r\nzone = 'Europe/Lisbon'\r\n");
    desk.text("deploy p.bpmn --config etc/config.toml");
    desk.text("start p --db etc/named.db");
    let listed = desk.command("list --config etc/config.toml").env("AGENDUM__ZONE", "Asia/Shanghai").output().unwrap();
    assert_has(&String::from_utf8_lossy(&listed.stdout), " CST");

    let misspelt = desk.command("list").env("AGENDUM__SERVER__LISEN", "x").output().unwrap();
    assert_has(&String::from_utf8_lossy(&misspelt.stderr), "AGENDUM__SERVER__LISEN: unknown field `lisen`");
}

#[test]
fn postgresqls_settings_are_never_taken_for_a_file_or_shown() {
    let desk = Desk::with_leave();
    for command in ["list", "deploy leave.bpmn"] {
        let refusal = desk.run(&format!("{command} --db password=hunter2")).expect(1).stderr;
        assert!(refusal.contains("postgres://") && !refusal.contains("hunter2"), "{refusal}");
    }
    assert_eq!(desk.file_names(), ["leave.bpmn"]);
}

#[test]
fn a_job_that_fails_is_reported_and_does_not_fail_the_command() {
    let desk = Desk::with_process(&[&CLASS.replace("/>", r#" f:async="true"/>"#)]);
    desk.text("deploy p.bpmn");
    let ran = desk.run("start p --json").expect(0);
    let job = ran.json()["jobs"][0]["id"].take();
    assert_has(&ran.stderr, &format!("job {} failed: error[unbound]", id(&job)));
    assert_eq!(desk.json(&format!("fire {} --stub", id(&job)))["ended"], true);
}

#[test]
fn a_command_leaves_jobs_to_the_program_that_has_their_code() {
    let desk = Desk::with_process(&[&CLASS.replace("/>", r#" f:async="true"/>"#)]);
    desk.text("deploy p.bpmn");
    drop(agendum::Engine::builder().bind("com.example.Charge", |_| Ok(())).open_file(desk.path("agendum.db")).unwrap());

    for start in ["start p", "start p --stub"] {
        assert_has(&desk.run(start).expect(0).stderr, "left to the program that has `com.example.Charge`");
    }
    let jobs = desk.json("jobs");
    assert_eq!([&jobs[0]["failures"], &jobs[1]["failures"]], [0, 0]);

    desk.write("config.toml", r#"bindings."com.example.Charge" = { script = "1" }"#);
    desk.text("start p --config config.toml");
    assert_eq!(desk.json("list"), serde_json::json!([]));
}
