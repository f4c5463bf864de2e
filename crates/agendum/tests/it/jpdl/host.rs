//! What a host configures and adds: handlers' configuration, elements, modules and mail.

use std::sync::{Arc, Mutex};

use agendum::{
    Behaviour, Builder, Call, Engine, Failure, Files, Input, Module, Next, Resource, Steering, Value, Variables,
    read_mail_templates, vars,
};

use super::rig::{Rig, TO_A};

#[test]
fn a_handler_gets_its_configuration_as_fields_as_xml_and_as_a_tree() {
    let builder = Engine::builder().bind("Configured", |call| {
        let configuration = call.configuration().unwrap().clone();
        let seen = vec![Value::Map(call.fields()?.into()), configuration.xml.into(), configuration.tree.text.into()];
        call.set(configuration.style, seen)
    });
    let body = r#"<start-state name="start"/><event type="process-start">
        <action class="Configured"><city>北京 ${raw}</city><ids element-type="java.lang.Integer"><id>7</id></ids>
          <rates value-type="java.lang.Double"><entry><key>a</key><value>1.5</value></entry></rates></action>
        <action class="Configured" config-type="constructor"> a &amp; <b/> </action></event>"#;
    let rig = Rig::with(builder, body, vars! {});
    let fields = vars! { "city": "北京 ${raw}", "ids": vec![7], "rates": Value::Map(vars! { "a": 1.5 }.into()) };
    assert_eq!(rig.get("field").as_list().unwrap()[0], Value::Map(fields.into()));
    assert_eq!(rig.get("constructor").as_list().unwrap()[1..], ["a &amp; <b/>".into(), "a &".into()]);
}

struct Gate;

impl Behaviour for Gate {
    fn enter(&self, _: &mut Call) -> Result<Next, Failure> {
        Ok(Next::Wait)
    }

    fn resume(&self, call: &mut Call) -> Result<Next, Failure> {
        Ok(if call.field("open")? == Some(true.into()) { Next::Take("through".into()) } else { Next::Wait })
    }
}

#[test]
fn a_host_can_add_node_and_action_elements_even_under_a_schema() {
    let xml = format!(
        r##"<process-definition xmlns="urn:jbpm.org:jpdl-3.2" name="p">{TO_A}
        <gate name="a" open="#{{n > 1}}"><transition to="a"/><transition name="through" to="b"><stamp text="n=#{{n}}"/></transition></gate>
        <state name="b"/></process-definition>"##
    );
    let files = Files::new().bytes("p.jpdl.xml", xml);
    assert!(Engine::builder().check(&files).has_errors());
    let mut rig = Rig::empty(Engine::builder().node_element("gate", Gate).action_element("stamp", |call| {
        let text = call.field("text")?;
        call.set("stamp", text)
    }));
    rig.engine().deploy(files).unwrap();
    rig.start("p");
    rig.signal("start").try_signal("a", vars! { "n": 1 }).unwrap();
    assert_eq!(rig.waiting(), "a");
    rig.try_signal("a", vars! { "n": 2 }).unwrap();
    assert_eq!((rig.waiting(), rig.get("stamp")), ("b".into(), "n=2".into()));
}

#[test]
fn a_module_keeps_data_with_the_definition_and_with_each_instance() {
    let builder = Engine::builder()
        .module("costs", |definition| Module {
            definition: definition.process().extensions[0].text.clone().into(),
            instance: "".into(),
        })
        .bind("Charge", |call| {
            let Module { definition, instance } = call.module("costs");
            call.steer(Steering::Keep("costs".into(), format!("{instance}{definition}").into()))
        });
    let body = format!(r#"<unit>¥</unit>{TO_A}<state name="a">[[node-enter Charge]]<transition to="a"/></state>"#);
    let mut rig = Rig::with(builder, &body, vars! {});
    assert_eq!(rig.engine().module_data(rig.signal("start").signal("a").instance, "costs").unwrap(), "¥¥".into());
    assert_eq!(rig.engine().variables(rig.instance).unwrap(), vars! {});
    rig.start("p");
    assert_eq!(rig.engine().module_data(rig.instance, "costs").unwrap(), "".into());
}

#[test]
fn a_nodes_action_can_be_bound_to_a_worker() {
    let body = format!(r#"{TO_A}<node name="a"><action class="Pay"/><transition to="b"/></node><state name="b"/>"#);
    let rig = Rig::with(Engine::builder().bind_worker("Pay", "payments"), &body, vars! {});
    assert!(matches!(rig.signal("start").token("a").waits[..], [agendum::Waiting::Worker { .. }]));
    assert_eq!(rig.signal("a").waiting(), "b");
}

#[test]
fn the_hosts_listeners_hear_of_nodes_and_tasks() {
    let note = |call: &mut Call| {
        let heard = format!("{} {}", call.get("heard")?, call.site().event.unwrap());
        call.set("heard", heard)
    };
    let builder = Engine::builder().execution_listener(note).task_listener(note);
    let rig = Rig::with(builder, &format!(r#"{TO_A}<task-node name="a"><task/></task-node>"#), vars! { "heard": ":" });
    assert_eq!(rig.signal("start").get("heard"), ": node-leave transition node-enter task-create".into());
}

fn mailing() -> (Builder, Arc<Mutex<Vec<Variables>>>) {
    let sent = Arc::new(Mutex::new(Vec::new()));
    let outbox = sent.clone();
    let builder = Engine::builder()
        .bean("addressResolver", |_, _, actor| Ok(format!("{}@example.com", actor[0]).into()))
        .bind("mail", move |call| call.fields().map(|fields| outbox.lock().unwrap().push(fields)));
    (builder, sent)
}

#[test]
fn a_mail_node_sends_by_its_template_and_then_leaves() {
    let templates = r##"<mail-templates><variable name="site" value="HQ"/><mail-template name="t" cc="a@x.cn; b@x.cn">
        <subject>unused</subject><text>#{site}: #{days} 天</text></mail-template></mail-templates>"##;
    let (builder, sent) = mailing();
    let templates = read_mail_templates(&Resource::new("templates.xml", templates.as_bytes())).unwrap();
    let body = format!(
        r##"{TO_A}<mail-node name="a" template="t" bcc-actors="#{{who}}" subject="请假">
          <transition to="b"><mail to="#{{nobody}}" subject="unsent"/></transition></mail-node><state name="b"/>"##
    );
    let rig = Rig::with(builder.mail_templates(templates), &body, vars! { "who": vec!["li"], "days": 3 });
    assert_eq!(rig.signal("start").waiting(), "b");
    let mail =
        vars! { "cc": vec!["a@x.cn", "b@x.cn"], "bcc": vec!["li@example.com"], "subject": "请假", "text": "HQ: 3 天" };
    assert_eq!(*sent.lock().unwrap(), [mail]);
}

#[test]
fn a_task_notifies_its_actor_and_reminds_them_until_it_ends() {
    let (builder, sent) = mailing();
    let body = format!(
        r#"{TO_A}<task-node name="a" signal="never"><task notify="yes"><assignment actor-id="li"/>
          <reminder duedate="1 hour" repeat="1 hour"/></task></task-node>"#
    );
    Rig::with(builder, &body, vars! {}).signal("start").pass_hours(2).complete("a", Input::default()).pass_hours(2);
    let sent = sent.lock().unwrap();
    let subjects: Vec<_> = sent.iter().map(|mail| mail.get("subject").unwrap().to_string()).collect();
    assert_eq!(subjects, ["New task: a", "Reminder: a", "Reminder: a"]);
    assert!(sent.iter().all(|mail| mail.get("to") == Some(&vec!["li@example.com"].into())));
}
