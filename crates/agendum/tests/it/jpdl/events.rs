//! Events that rise, the actions that they run, and the log of it all.

use agendum::{AddedAction, Element, Engine, Input, Logged, Steering, Value, vars};

use super::rig::{Rig, TO_A};

#[test]
fn an_event_runs_static_then_added_actions_on_each_element_outward() {
    let mut rig = Rig::new(
        r#"<action name="shared" class="shared.body"/>[[node-enter process]]
        <start-state name="start"><transition to="g/a"/></start-state>
        <super-state name="g">[[node-enter group]]
          <state name="a">[[node-enter first]] [[node-enter second]]<transition to="a"/></state></super-state>"#,
    );
    let added = |on, action: &str| AddedAction { on, event: "node-enter".into(), action: action.into() };
    let (on_node, on_process) = (added(Element::Node("g/a".into()), "shared"), added(Element::Process, "Extra"));
    for action in [&on_node, &on_process] {
        rig.engine().steer(rig.instance, Steering::AddAction(action.clone())).unwrap();
    }
    assert_eq!(rig.signal("start").calls(), "first second shared.body group process Extra");
    rig.engine().steer(rig.instance, Steering::RemoveAction(on_node)).unwrap();
    assert_eq!(rig.signal("g/a").calls(), "first second group process Extra");
    rig.start("p");
    assert_eq!(rig.signal("start").calls(), "first second group process");
}

#[test]
fn a_transitions_event_rises_from_the_nearest_container_of_both_ends() {
    let rig = Rig::new(&format!(
        r#"{TO_A}[[transition process]]<state name="out"/><super-state name="a">[[transition group]]
          <state name="x"><transition to="y"/></state><state name="y"><transition to="../out"/></state></super-state>"#
    ));
    assert_eq!(["start", "a/x", "a/y"].map(|node| rig.signal(node).calls()), ["process", "group process", "process"]);
}

#[test]
fn an_expression_wins_over_a_reference_and_that_over_a_class_with_its_own_flags() {
    let rig = Rig::new(&format!(
        r##"{TO_A}<state name="a"/><action name="r" class="replaced"/>
        <action name="r" class="referred" accept-propagated-events="false"/>
        <event type="node-enter"><action expression="#{{token.name}}" ref-name="r" class="never"/>
          <action ref-name="r" class="never"/><action ref-name="r" accept-propagated-events="no"/></event>"##
    ));
    assert_eq!(rig.signal("start").calls(), "referred");
}

#[test]
fn an_action_of_an_event_cannot_signal_its_token_but_can_leave() {
    let with = |script| {
        Rig::new(&format!(
            r#"{TO_A}<task-node name="a"><task/><event type="node-enter"><script>{script}</script></event>
              <transition to="b"/></task-node><state name="b"/>"#
        ))
    };
    assert_eq!(with("token.signal()").try_signal("start", Input::default()).unwrap_err().code(), "wrong-state");
    let rig = with("executionContext.leaveNode()");
    assert_eq!((rig.signal("start").waiting(), rig.tasks().len()), ("b".into(), 0));
}

#[test]
fn a_handler_can_fire_an_event_of_its_own_type() {
    let builder =
        Engine::builder().bind("Alarm", |call| call.steer(Steering::Fire("escalated".into()))).bind("Note", |call| {
            call.set("heard", format!("{} at {}", call.site().event.unwrap(), call.event_source().unwrap()))
        });
    let rig = Rig::with(
        builder,
        &format!(r#"{TO_A}[[escalated Note]]<state name="a">[[node-enter Alarm]]</state>"#),
        vars! {},
    );
    assert_eq!(rig.signal("start").get("heard"), "escalated at a".into());
}

#[test]
fn a_script_sees_what_it_declares_and_stores_only_what_it_writes() {
    let body = r#"<start-state name="start"/><event type="process-start"><script>
          <variable name="price" access="read" mapped-name="p"/><variable name="total" access="write"/>
          <variable name="gone" access="write"/>
          <expression>int total = p * 7 / 2; p = 0; spare = 1;
            executionContext.setVariable("hidden", secret == void);</expression>
        </script></event>"#;
    let rig = Rig::with(Engine::builder(), body, vars! { "price": 3, "gone": 1, "secret": 1 });
    let expected = [3.into(), 10.into(), Value::Null, Value::Null, true.into()];
    assert_eq!(["price", "total", "gone", "spare", "hidden"].map(|name| rig.get(name)), expected);
}

#[test]
fn scripts_and_expressions_see_the_token_the_node_and_the_task() {
    let rig = Rig::with(
        Engine::builder(),
        &format!(
            r##"{TO_A}<fork name="a"><transition name="left" to="t"/></fork>
            <task-node name="t"><task description="#{{processDefinition.name}} #{{token.fullName}} #{{none.x}}#{{taskInstance.name}}">
              <event type="task-create"><script>
                taskInstance.setActorId(node.getName() + "@" + executionContext.getEvent().get("eventType"));
                taskInstance.dueDate = executionContext.getProcessInstance().getStart();
                executionContext.getVariable("list").add(token.getParent().isRoot());
              </script></event></task></task-node>"##
        ),
        vars! { "list": vec![Value::from(1)] },
    );
    let task = rig.signal("start").task("t");
    assert_eq!((task.description.as_deref(), task.assignee.as_deref()), (Some("p /left t"), Some("t@task-create")));
    assert_eq!((task.due, rig.get("list")), (Some(task.created), vec![Value::from(1), true.into()].into()));
}

#[test]
fn the_log_nests_actions_in_transitions_and_those_in_signals() {
    let rig = Rig::new(
        r#"[[catch X mend]]<start-state name="start"><transition name="go" to="a">
          <script name="count">executionContext.setVariable("n", 1); executionContext.setVariable("n", 2);</script>
        </transition></start-state><end-state name="a">[[node-enter throw.X]]</end-state>"#,
    );
    let log = rig.engine().log(rig.signal("start").instance).unwrap();
    let lines = log.iter().map(|entry| {
        let what = match &entry.what {
            Logged::Action { name, failure } => format!("{name} {}", failure.as_deref().unwrap_or("ran")),
            other => format!("{other:?}").split(' ').next().unwrap().into(),
        };
        assert_eq!(entry.depth, entry.parent.map_or(0, |parent| log[parent].depth + 1));
        format!("{}{what}", ">".repeat(entry.depth))
    });
    let expected = "InstanceCreated, TokenCreated, Signal, >Node, >Transition, >>count ran, >>>VariableCreated, \
        >>>VariableUpdated, >throw.X it broke, >mend ran, >Node, >InstanceEnded, >TokenEnded";
    assert_eq!(lines.collect::<Vec<_>>().join(", "), expected);
    assert!(log.iter().any(|it| it.what == Logged::VariableUpdated { name: "n".into(), old: 1.into(), new: 2.into() }));
}
