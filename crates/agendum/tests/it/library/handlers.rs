//! Host code.

use super::rig::*;

fn script(language: &str, source: &str) -> String {
    format!(
        r#"<scriptTask id="s" scriptFormat="{language}" v:resultVariable="result"><script>{source}</script></scriptTask>"#
    )
}

#[test]
fn an_unbound_name_says_how_to_bind_it() {
    let error = with_process(manual(&clock()), &service("x"), "start > x > end").start("p").unwrap_err();

    assert!(matches!(error, Error::Fault(_)) && error.code() == "unbound");
    assert!(error.to_string().contains("p.bpmn") && error.to_string().contains("bind"), "{error}");
}

#[test]
fn a_panicking_handler_fails_only_its_command() {
    let builder = manual(&clock()).bind("x", |call| {
        call.set("touched", true)?;
        assert!(call.find("safe")?.is_some(), "boom");
        Ok(())
    });
    let engine = with_process(builder, &service("x"), "start > a > x > end");
    let (instance, task) = (engine.begin(), engine.task_at("a"));

    assert!(engine.complete(task, vars! {}).unwrap_err().to_string().contains("panicked: boom"));

    assert_eq!(engine.variables(instance).unwrap(), vars! {});
    assert!(engine.complete(task, vars! { "safe": true }).unwrap().ended);
}

#[test]
fn fields_are_evaluated_only_when_read() {
    let nodes = r#"<serviceTask id="x" v:delegateExpression="${n > 0 ? x : y}"><extensionElements>
        <v:field name="good" expression="${n + 1}"/><v:field name="bad" expression="${missing}"/>
        </extensionElements></serviceTask>"#;
    let log = Log::default();
    let builder = manual(&clock()).bind("x", log.handler(|call| call.field("good").unwrap().unwrap().to_string()));

    with_process(builder, nodes, "start > x > end").start(Start::key("p").variables(vars! { "n": 1 })).unwrap();

    assert_eq!(log.take(), ["2"]);
}

#[test]
fn a_handler_reads_committed_state_and_is_refused_changes_through_the_engine() {
    let builder = manual(&clock()).bind("x", |call| {
        let (engine, instance) = (call.engine(), call.site().instance);
        call.set("seen", engine.variable(instance, "n")?)?;
        call.set("refusals", format!("{} {}", code(engine.cancel(instance, None)), code(engine.start("p"))))?;
        let rename = InstanceAction::Change(InstanceChange::Name(Some("renamed".into())));
        call.submit(Command::Instance(instance.local, rename))
    });
    let engine = with_process(builder, &service("x"), "start > a > x > b > end");
    let instance = engine.start(Start::key("p").variables(vars! { "n": 1 })).unwrap().instance;

    engine.complete(engine.task_at("a"), vars! { "n": 2 }).unwrap();

    let expected = vars! { "n": 2, "seen": 1, "refusals": "inside-command inside-command" };
    assert_eq!(engine.variables(instance).unwrap(), expected);
    assert_eq!(engine.instance(instance).unwrap().name.unwrap(), "renamed");
}

#[test]
fn a_handlers_writes_to_other_instances_happen_only_if_its_command_commits() {
    let builder = manual(&clock()).bind("x", |call| {
        call.signal("go")?;
        call.after_commit(|engine| engine.start("q").map(drop))
    });
    let engine = with_process(builder, &service("x"), "start > x > [${fine}] end; x > [${!fine}] end2");
    engine.deploy(process("q", &start_on(&event("signal", "go")), "start > a > end")).unwrap();

    engine.start("p").unwrap_err();
    assert_eq!(engine.running(), 0);
    engine.start(Start::key("p").variables(vars! { "fine": true })).unwrap();

    assert_eq!(engine.running(), 2);
}

#[test]
fn a_behaviour_can_replace_a_nodes_own_and_its_wait_outlasts_a_restart() {
    struct Vote;
    impl Behaviour for Vote {
        fn enter(&self, _: &mut Call) -> Result<Next, Failure> {
            Ok(Next::Wait)
        }

        fn resume(&self, call: &mut Call) -> Result<Next, Failure> {
            Ok(Next::Take(format!("vote-{}", call.get("choice")?).into()))
        }
    }
    let builder = manual(&clock()).bind_behaviour("node:p/vote", Vote);
    let engine = with_process(builder.clone(), "", "start > vote > yes > end; vote > no > end");
    let instance = engine.begin();
    let engine = builder.open_store(engine.store()).unwrap();

    let token = engine.tokens(instance).unwrap().into_iter().find(|token| token.waits == [Waiting::Trigger]).unwrap();
    engine.trigger(token.id, vars! { "choice": "no" }).unwrap();

    assert_eq!(engine.open_nodes(), ["no"]);
}

#[test]
fn names_can_be_bound_to_scripts_and_scripts_to_closures() {
    let builder = manual(&clock())
        .bind_script("x", "groovy", "execution.setVariable('doubled', prices.of('tea') * 2)")
        .bean("prices", |_, method, arguments| Ok(Value::from((method.len() + arguments.len()) as i64)))
        .bind("script:p/s", |call| {
            call.set_result("from Rust");
            Ok(())
        });
    let engine = with_process(builder, &(service("x") + &script("python", "pass")), "start > x > s > a > end");

    assert_eq!(engine.variables(engine.begin()).unwrap(), vars! { "doubled": 6_i64, "result": "from Rust" });
    assert_eq!(code(Engine::builder().bind_script("x", "groovy", "if (").in_memory()), "invalid-request");
}

#[cfg(feature = "javascript")]
#[test]
fn javascript_runs_without_a_binding() {
    let engine = with_process(manual(&clock()), &script("javascript", "['a', 'b'].join('-')"), "start > s > a > end");

    assert_eq!(engine.variable(engine.begin(), "result").unwrap(), Some("a-b".into()));
}

#[cfg(feature = "outbound")]
#[test]
fn an_http_task_reaches_only_allowed_hosts() {
    use std::io::{BufRead, BufReader, Write};
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap();
    let nodes = format!(
        r#"<serviceTask id="get" v:type="http"><extensionElements><v:field name="requestMethod" stringValue="GET"/>
           <v:field name="requestUrl" stringValue="http://{address}/"/>
           <v:field name="responseVariableName" stringValue="body"/></extensionElements></serviceTask>"#
    );
    let allowed = serde_json::from_value(serde_json::json!({ "allowed_hosts": [address.to_string()] })).unwrap();
    let engine = |builder| with_process(builder, &nodes, "start > get > a > end");
    std::thread::spawn(move || {
        let (mut stream, _) = server.accept().unwrap();
        BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
        stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi").unwrap();
    });

    engine(manual(&clock())).start("p").unwrap_err();
    let engine = engine(manual(&clock()).outbound(allowed));

    assert_eq!(engine.variable(engine.begin(), "body").unwrap(), Some("hi".into()));
}

#[test]
fn the_hosts_listeners_are_attached_to_every_definition() {
    let (executions, tasks) = (Log::default(), Log::default());
    let describe = |call: &mut Call| {
        let Site { event, flow, node, .. } = call.site();
        format!("{} {}", event.unwrap(), flow.unwrap_or(node))
    };
    let builder =
        manual(&clock()).execution_listener(executions.handler(describe)).task_listener(tasks.handler(describe));

    with_process(builder, "", "start > a > end").begin();

    assert_eq!(executions.take(), ["start start", "end start", "take start-a", "start a"]);
    assert_eq!(tasks.take(), ["create a"]);
}

#[test]
fn an_event_listener_can_fail_its_command() {
    let builder = manual(&clock()).on_event(|notice, call| match notice.kind {
        NoticeKind::TaskCompleted if call.site().actor.is_none() => Err(Failure::new("who are you?")),
        _ => Ok(()),
    });
    let engine = with_process(builder, "", "start > a > end");
    engine.begin();

    assert_eq!(code(engine.complete(engine.task_at("a"), vars! {})), "handler-failed");
    engine.as_user("mei").complete(engine.task_at("a"), vars! {}).unwrap();
}

#[test]
fn deferred_listeners_run_as_their_command_ends_and_see_the_variables_of_their_moment() {
    let listener = |when| format!(r#"<v:executionListener event="start" class="{when}" onTransaction="{when}"/>"#);
    let listeners = ["committed", "rolled-back", "before-commit"].map(listener).concat();
    let nodes = format!(r#"<task id="t"><extensionElements>{listeners}</extensionElements></task>"#) + &service("x");
    let log = Log::default();
    let note = log.handler(|call| format!("{} {}", call.name().to_owned(), call.get("n").unwrap()));
    let builder = manual(&clock()).fallback(note).bind("x", |call| match call.get("n")?.as_i64() {
        Some(1) => call.set("n", 99),
        _ => Err(Failure::new("no")),
    });
    let engine = with_process(builder, &nodes, "start > t > x > end");

    (1..=2).for_each(|n| _ = engine.start(Start::key("p").variables(vars! { "n": n })));

    assert_eq!(log.take(), ["before-commit 1", "committed 1", "rolled-back 2"]);
}

#[test]
fn the_host_adds_form_types_and_calendars() {
    let nodes = r#"<startEvent id="start"><extensionElements>
          <v:formProperty id="code" type="upper" default="abc"/></extensionElements></startEvent>
        <intermediateCatchEvent id="wait"><timerEventDefinition v:businessCalendarName="shifts">
          <timeDuration>P1D</timeDuration></timerEventDefinition></intermediateCatchEvent>"#;
    let builder = manual(&clock())
        .form_type("upper", |text| Ok(text.to_uppercase().into()))
        .calendar("shifts", |_, now| Ok(now + SignedDuration::from_hours(8)));
    let engine = with_process(builder, nodes, "start > wait > end");

    let form = engine.start_form(engine.latest_definition("p", None).unwrap().id).unwrap();
    let instance = engine.start(Start::key("p").form([("code", "x1")])).unwrap().instance;

    assert_eq!(form.fields[0].value.as_deref(), Some("abc"));
    assert_eq!(engine.variable(instance, "code").unwrap(), Some("X1".into()));
    assert_eq!(engine.next_due().unwrap(), Some(engine.now() + SignedDuration::from_hours(8)));
}

#[test]
fn a_rendered_form_escapes_values_only_in_markup_and_never_evaluates_them() {
    let engine = manual(&clock()).in_memory().unwrap();
    let files = process("p", r#"<userTask id="a" v:formKey="${form}"/>"#, "start > a > end");
    engine.deploy(files.bytes("a.form", "<p>${who}</p>\n").bytes("a.txt", "<p>${who}</p>")).unwrap();
    let render = |form: &str| {
        let start = Start::key("p").variables(vars! { "form": form, "who": "<i>${1+1}'" });
        engine.render_task_form(engine.tasks(TaskQuery::new().instance(engine.start(start)?.instance))?[0].id)
    };

    assert_eq!(render("a.form").unwrap(), "<p>&lt;i&gt;${1+1}&#39;</p>\n");
    assert_eq!(render("a.txt").unwrap(), "<p><i>${1+1}'</p>");
    assert_eq!(code(render("elsewhere")), "not-found");
}

#[test]
fn interceptors_wrap_calls_and_jobs_and_can_refuse() {
    struct Guard(Log);
    impl Interceptor for Guard {
        fn around(&self, operation: &Operation, proceed: &mut dyn FnMut() -> Result<()>) -> Result<()> {
            self.0.note(operation.name);
            if operation.actor == Some("eve") { Err(Refusal::Denied("not you".into()).into()) } else { proceed() }
        }
    }
    let log = Log::default();
    let builder = manual(&clock()).interceptor(Guard(log.clone())).fallback(|_| Ok(()));
    let engine = with_process(builder, &job("x"), "start > x > a > end");

    let instance = engine.begin();
    engine.run_due_jobs().unwrap();

    assert_eq!(code(engine.as_user("eve").cancel(instance, None)), "denied");
    assert_eq!(log.take(), ["deploy", "start", "job", "cancel"]);
    assert_eq!(engine.running(), 1);
}

#[test]
fn a_variables_content_is_never_evaluated() {
    let nodes = r#"<serviceTask id="copy" v:expression="${text}" v:resultVariable="copied"/>
        <scriptTask id="script" scriptFormat="groovy" v:resultVariable="scripted"><script>"${copied}"</script></scriptTask>
        <userTask id="review" name="${scripted}" v:assignee="${text}" v:formKey="${text}" v:category="-${text}">
          <documentation>${text}</documentation></userTask>"#;
    let engine = with_process(manual(&clock()), nodes, "start > copy > script > review > end");
    for text in ["${6 * 7}", "#{6 * 7}"] {
        let instance = engine.start(Start::key("p").variables(vars! { "text": text })).unwrap().instance;
        let task = engine.tasks(TaskQuery::new().instance(instance)).unwrap().items.remove(0);
        for shown in [task.name, task.assignee, task.form_key, task.category, task.description] {
            assert!(shown.unwrap().ends_with(text));
        }
    }
}
