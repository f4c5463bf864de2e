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
        "config.yaml",
        r#"
        zone: Asia/Shanghai
        indexed_variables: [paid]
        bindings:
          com.example.Charge: {script: "execution.setVariable('paid', 6 * 7)"}
          packer: {worker: packing}
        beans:
          staff: {managerOf: chen, urgency: 80}
        "#,
    );
    desk.text("deploy p.bpmn");
    let task = desk.json("start p --config config.yaml")["tasks"][0].take();
    assert_eq!((task["assignee"].as_str(), task["priority"].as_i64()), (Some("chen"), Some(80)));
    assert_has(&desk.text("list --where paid=42 --config config.yaml"), " CST");
    let completed = desk.json(&format!("complete {} --config config.yaml", id(&task["id"])));
    assert_eq!(each(&completed["jobs"], "topic"), ["packing"]);
}

#[test]
fn a_mistake_in_the_configuration_is_placed_without_quoting_secrets() {
    let desk = Desk::with_leave();
    desk.write("config.yaml", "outbound:\n  smtp: {credentials: {username: a, password: hunter2}, hots: b}\n");
    let message = desk.run("deploy leave.bpmn --config config.yaml").expect(1).stderr;
    ["error[invalid-config]: config.yaml", "hots", "line 2"].iter().for_each(|part| assert_has(&message, part));
    assert!(!message.contains("hunter2"), "{message}");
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
