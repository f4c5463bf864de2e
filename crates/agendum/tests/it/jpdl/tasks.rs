//! Task nodes, assignment and controllers.

use agendum::{Ending, Engine, Input, Party, Start, Steering, Value, vars};

use super::rig::{Rig, TO_A, time};

fn task_node(attributes: &str, inside: &str) -> String {
    format!(
        r#"{TO_A}<task-node name="a" {attributes}>{inside}<transition name="yes" to="x"/><transition name="no" to="y"/>
        </task-node><state name="x"><transition to="a"/></state><state name="y"/>"#
    )
}

fn pool(rig: &Rig, task: &str) -> Vec<Party> {
    rig.engine().links(rig.task(task).id).unwrap().into_iter().map(|link| link.party).collect()
}

#[test]
fn the_signal_mode_says_which_completion_moves_the_token_and_that_names_the_transition() {
    for (mode, expected) in [
        ("last", ["", "", "x"]),
        ("last-wait", ["", "", "x"]),
        ("first", ["", "y", "y"]),
        ("first-wait", ["", "y", "y"]),
        ("never", ["a", "a", "a"]),
        ("unsynchronized", ["x", "x", "x"]),
    ] {
        let rig = Rig::new(&task_node(&format!(r#"signal="{mode}""#), r#"<task name="1"/><task name="2"/>"#));
        let seen =
            [rig.signal("start").waiting(), rig.complete("2", Input::by("no")).waiting(), rig.finish("1").waiting()];
        assert_eq!(seen, expected, "{mode}");
    }
}

#[test]
fn without_a_signalling_task_only_the_waiting_modes_stop() {
    let tasks = r##"<task name="1" signalling="false"/><task name="2" condition="#{false}"/>"##;
    for (mode, node) in
        [("last", "x"), ("first", "x"), ("unsynchronized", "x"), ("last-wait", "a"), ("first-wait", "a")]
    {
        let rig = Rig::new(&task_node(&format!(r#"signal="{mode}""#), tasks));
        assert_eq!((rig.signal("start").tasks().len(), rig.finish("1").waiting()), (1, node.into()), "{mode}");
    }
}

#[test]
fn a_task_is_filled_created_and_assigned_and_at_its_end_submitted_before_the_signal() {
    let task = r#"[[node-enter enter]] [[task-create node.create]] [[before-signal signal]]
        <task priority="highest" duedate="1 day"><controller class="control"/><assignment class="find"/>
          [[task-create create]] [[task-start start]] [[task-end end]]</task>"#;
    let rig = Rig::new(&task_node("", task));
    assert_eq!(rig.signal("start").calls(), "enter control create node.create find");
    let task = rig.task("a");
    assert_eq!((task.priority, task.due), (1, Some(time("03-03T09:00"))));
    let begin = || rig.engine().steer(task.id, Steering::BeginTask);
    assert!(begin().is_ok() && begin().is_err());
    assert_eq!(rig.finish("a").calls(), "start control end signal");
}

#[test]
fn cancelling_a_task_is_ending_it() {
    let rig = Rig::new(&task_node("", "<task>[[task-end end]]</task>"));
    let task = rig.signal("start").task("a").id;
    rig.engine().steer(task, Steering::CancelTask).unwrap();
    assert_eq!((rig.calls(), rig.waiting()), ("end".into(), "x".into()));
    assert_eq!(rig.engine().task(task).unwrap().ending, Some(Ending::Cancelled(None)));
}

#[test]
fn leaving_is_refused_for_a_blocking_task_and_ends_or_abandons_the_others() {
    let blocked = Rig::new(&task_node("", r#"<task blocking="true"/>"#));
    assert_eq!(blocked.signal("start").try_signal("a", Input::default()).unwrap_err().code(), "wrong-state");

    let ending = Rig::new(&task_node(r#"end-tasks="true""#, "<task/>[[node-leave leave]] [[task-end end]]"));
    assert_eq!((ending.signal("start").signal("a").calls(), ending.tasks().len()), ("end leave".into(), 0));

    let rig = Rig::new(&task_node("", "<task/>"));
    assert_eq!(rig.signal("start").signal("a").signal("x").tasks().len(), 2);
    assert_eq!([rig.finish("a").waiting(), rig.finish("a").waiting()], ["", "x"]);
}

#[test]
fn a_handler_can_create_tasks_also_from_the_top_level() {
    let builder = Engine::builder().bind("Create", |call| {
        call.steer(Steering::CreateTask { name: "sign".into(), actor: Some("li".into()) })?;
        call.steer(Steering::CreateTask { name: "extra".into(), actor: None })
    });
    let body =
        task_node(r#"create-tasks="false""#, r#"[[node-enter Create]]<task name="sign"/>"#) + r#"<task name="extra"/>"#;
    let rig = Rig::with(builder, &body, vars! {});
    assert_eq!(rig.signal("start").task("sign").assignee.as_deref(), Some("li"));
    assert_eq!([rig.finish("sign").waiting(), rig.finish("extra").waiting()], ["", "x"]);
}

#[test]
fn a_swimlane_wins_over_actors_those_over_an_expression_and_that_over_a_class() {
    let tasks = r#"[[task-assign assigned]]
        <task name="1" swimlane="s"><assignment actor-id="no"/></task>
        <task name="2"><assignment actor-id="given" expression="user(no)"/></task>
        <task name="3"><assignment expression="user(path)" class="never"/></task>
        <task name="4"><assignment pooled-actors="b, c" class="never"/></task>"#;
    let rig = Rig::new(&(task_node("", tasks) + r#"<swimlane name="s"><assignment actor-id="lane"/></swimlane>"#));
    let actors = rig.signal("start").tasks().into_iter().map(|task| task.assignee.unwrap_or_default());
    assert_eq!(actors.collect::<Vec<_>>(), ["lane", "given", "path", ""]);
    assert_eq!(pool(&rig, "4"), [Party::User("b".into()), Party::User("c".into())]);
    assert_eq!(rig.calls(), "assigned assigned assigned");
}

#[test]
fn a_swimlane_is_resolved_once_and_follows_its_task_unless_told_not_to() {
    let lane = r##"<swimlane name="s"><assignment actor-id="#{boss}" pooled-actors="desk"/></swimlane>"##;
    let body = task_node("", r#"<task swimlane="s">[[task-assign assigned]]</task>"#) + lane;
    let rig = Rig::with(Engine::builder(), &body, vars! { "boss": "chen" });
    let next_actor = || rig.complete("a", vars! { "boss": "other" }).signal("x").task("a").assignee.unwrap();
    rig.signal("start");
    assert_eq!((next_actor(), pool(&rig, "a")), ("chen".into(), vec![Party::User("desk".into())]));
    rig.engine().assign(rig.task("a").id, "li").unwrap();
    assert_eq!(next_actor(), "li");
    rig.calls();
    rig.engine().steer(rig.task("a").id, Steering::Substitute(Some("wu".into()))).unwrap();
    assert_eq!((rig.calls(), next_actor()), ("assigned".into(), "li".into()));
}

#[test]
fn an_assignment_expression_walks_the_hosts_directory() {
    let builder = Engine::builder().bean("identity", |_, method, arguments| {
        Ok(if arguments[1] == "none".into() {
            Value::Null
        } else {
            format!("{method}({},{})", arguments[0], arguments[1]).into()
        })
    });
    let assigned = |expression| {
        let body = task_node("", &format!(r#"<task><assignment expression="{expression}"/></task>"#));
        let rig = Rig::with(builder.clone(), &body, vars! { "who": "li" });
        rig.engine()
            .as_user("wu")
            .trigger(rig.instance, Input::default())
            .map(|_| (rig.task("a").assignee, pool(&rig, "a")))
    };
    assert_eq!(
        assigned("previous --> group(team) --> member(boss)").unwrap().0.unwrap(),
        "member(group(wu,team),boss)"
    );
    assert_eq!(assigned("variable(who) --> group(team)").unwrap(), (None, vec![Party::Group("group(li,team)".into())]));
    assert!(assigned("group(x) --> member(none)").is_err());
}

#[test]
fn the_start_task_is_made_on_request_and_gives_its_swimlane_to_the_starter() {
    let mut rig = Rig::new(
        r##"<swimlane name="applicant"/>
        <start-state name="start"><task name="apply" swimlane="applicant"/><transition to="a"/></start-state>
        <task-node name="a"><task swimlane="applicant" description="for #{applicant}"/></task-node>"##,
    );
    assert_eq!(rig.tasks().len(), 0);
    rig.start(Start::key("p").with_task());
    assert_eq!(rig.task("apply").assignee.as_deref(), Some("mei"));
    let next = rig.finish("apply").task("a");
    assert_eq!((next.assignee.as_deref(), next.description.as_deref()), (Some("mei"), Some("for mei")));
}

#[test]
fn a_controller_copies_in_what_is_read_and_out_what_is_written() {
    let task = r#"<task><controller><variable name="amount" mapped-name="sum"/><variable name="title" access="read"/>
        <variable name="verdict" access="write,required"/></controller></task>"#;
    let rig = Rig::with(Engine::builder(), &task_node("", task), vars! { "amount": 1, "title": "t", "verdict": "old" });
    let (engine, id) = (rig.engine(), rig.signal("start").task("a").id);
    assert_eq!(engine.local_variables(id).unwrap(), vars! { "sum": 1, "title": "t", "verdict": Value::Null });
    engine.remove_variables(id, &["verdict"], agendum::Placement::Local).unwrap();
    assert_eq!(engine.complete(id, vars! {}).unwrap_err().code(), "invalid-form");
    engine.set_local_variables(id, vars! { "verdict": Value::Null }).unwrap();
    rig.complete("a", vars! { "sum": 2, "title": "new" });
    assert_eq!(engine.variables(rig.instance).unwrap(), vars! { "amount": 2, "title": "t", "verdict": "old" });
}

#[test]
fn without_a_controller_all_of_a_tasks_variables_are_copied_out() {
    let rig = Rig::new(&task_node("", "<task/>"));
    rig.signal("start").complete("a", Input { local: vars! { "note": "mine" }, ..Input::default() });
    assert_eq!(rig.get("note"), "mine".into());
}
