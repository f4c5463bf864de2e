use agendum_formats::NeedKind;
use agendum_model::Dialect::*;
use agendum_model::{
    Binding, Code, Constraint, Copying, FieldKind, HandlerKind, NodeKind, PartyKind, RepeatKind, Source, TaskEvent,
    UserTask,
};

use crate::support::*;

fn user_task(attributes: &str, inside: &str) -> UserTask {
    let definition = compile(Flowable, &format!(r#"<userTask id="t" {attributes}>{inside}</userTask>"#));
    let NodeKind::User(task) = &node(&definition, "t").kind else { panic!("no user task") };
    (**task).clone()
}

fn script_task(language: &str, source: &str) -> String {
    format!(r#"<scriptTask id="s" scriptFormat="{language}"><script><![CDATA[{source}]]></script></scriptTask>"#)
}

#[test]
fn candidates_split_on_commas_outside_expressions() {
    let task = user_task(
        r#"flowable:candidateUsers="mei, ${x.pick('a,}', b)}" flowable:candidateGroups="财务部""#,
        "<potentialOwner><resourceAssignmentExpression>
           <formalExpression>user(chen), group(${dept}), sales</formalExpression>
         </resourceAssignmentExpression></potentialOwner>
         <potentialOwner><resourceRef>staff</resourceRef></potentialOwner>",
    );
    let of = |party| -> Vec<_> {
        task.links.iter().filter(|link| link.party == party).map(|link| link.names.source()).collect()
    };
    assert_eq!(of(PartyKind::User), ["mei", "${x.pick('a,}', b)}", "chen"]);
    assert_eq!(of(PartyKind::Group), ["财务部", "${dept}", "sales", "Staff"]);
}

#[test]
fn a_listener_for_all_events_stands_for_each_and_a_timeout_has_a_timer() {
    let task = user_task(
        "",
        r#"<extensionElements><flowable:taskListener event="all" class="Audit"/>
           <camunda:taskListener event="timeout" id="late" expression="${x}">
             <timerEventDefinition><timeDuration>PT1H</timeDuration></timerEventDefinition>
           </camunda:taskListener></extensionElements>"#,
    );
    let events: Vec<_> = task.hooks.iter().map(|(event, _)| *event).collect();
    assert_eq!(events, [TaskEvent::Create, TaskEvent::Assignment, TaskEvent::Complete, TaskEvent::Delete]);
    assert_eq!(task.timeouts[0].0.value.source(), "PT1H");
}

#[test]
fn form_properties_and_form_fields_become_the_same_thing() {
    let task = user_task(
        "",
        r#"<extensionElements>
           <activiti:formProperty id="kind" type="enum" required="true"><activiti:value id="a" name="年假"/></activiti:formProperty>
           <camunda:formData><camunda:formField id="days" label="Days" type="long" defaultValue="1"><camunda:validation>
             <camunda:constraint name="max" config="10"/><camunda:constraint name="readonly"/>
           </camunda:validation></camunda:formField></camunda:formData></extensionElements>"#,
    );
    let [kind, days] = &task.form.fields[..] else { panic!("{:?}", task.form) };
    assert!(
        kind.required && matches!(&kind.kind, FieldKind::Enum(choices) if choices[0].label.as_deref() == Some("年假"))
    );
    assert!(!days.writable && days.default.is_some());
    assert_eq!(days.constraints, [Constraint::Below(10.0)]);
}

#[test]
fn a_bad_expression_in_a_task_name_is_plain_text() {
    let reading = reading(Flowable, r#"<userTask id="t" name="Pay ${"/>"#);
    assert_eq!(codes(&reading), ["raw-text"]);
    assert_eq!(user_task(r#"name="Pay ${""#, "").name.unwrap().source(), "Pay ${");
}

#[test]
fn every_name_of_host_code_is_listed_with_its_line() {
    let reading = reading(
        Flowable,
        r#"<serviceTask id="a" flowable:class="com.acme.Charge"/>
           <serviceTask id="b" flowable:delegateExpression="${billing}"/>
           <serviceTask id="c" flowable:expression="${mailer.send(execution.getId())}"/>
           <serviceTask id="d" flowable:type="camel"/>"#,
    );
    let needs: Vec<_> =
        reading.needs.iter().map(|need| (need.span.line, need.name.as_str(), need.kind.clone())).collect();
    let expected = [
        (1, "com.acme.Charge", NeedKind::Class),
        (2, "${billing}", NeedKind::Delegate),
        (3, "mailer", NeedKind::Bean),
        (4, "camel", NeedKind::Type),
    ];
    assert_eq!(needs, expected);
}

#[test]
fn a_decision_task_hands_its_settings_to_a_typed_handler() {
    let definition =
        compile(Camunda7, r#"<businessRuleTask id="r" camunda:decisionRef="risk" camunda:resultVariable="x"/>"#);
    let handler = handler(action(&definition, "r"));
    assert!(handler.name == "dmn" && matches!(handler.kind, HandlerKind::Type));
    assert_eq!(handler.fields.iter().map(|field| &field.name).collect::<Vec<_>>(), ["decisionRef", "resultVariable"]);
}

#[test]
fn a_fixed_field_is_never_read_as_an_expression() {
    let field = r#"<extensionElements><flowable:field name="f" stringValue="${not one"/></extensionElements>"#;
    let definition = compile(Flowable, &format!(r#"<serviceTask id="s" flowable:class="A">{field}</serviceTask>"#));
    let value = &handler(action(&definition, "s")).fields[0].value;
    assert!(matches!(value, Source::Code(Code::Expression(text)) if text.source() == "${not one"));
}

#[test]
fn groovy_within_the_subset_and_javascript_deploy_without_a_word() {
    let groovy = reading(Flowable, &script_task("Groovy", "execution.setVariable('a', 1)"));
    assert!(groovy.diagnostics.is_empty() && groovy.needs.is_empty());
    assert!(matches!(code(action(&accepted(groovy), "s")), Code::Script(_)));

    let javascript = reading(Flowable, &script_task("ECMAScript", "1 + 1"));
    assert!(javascript.diagnostics.is_empty());
    assert!(matches!(&javascript.needs[0].kind, NeedKind::Script { language, .. } if language == "javascript"));
}

#[test]
fn groovy_beyond_the_subset_warns_at_its_line_and_can_be_bound() {
    let reading = reading(Flowable, &script_task("groovy", "\ndef a = 1\nclass Ledger { int total }\n"));
    let warning = &reading.diagnostics[0];
    assert_eq!((warning.code, warning.span.line), ("foreign-script", 3));
    assert!(warning.message.contains("script:p/s"));
    assert!(matches!(&reading.needs[0].kind, NeedKind::Script { reason: Some(_), .. }));
    assert!(matches!(code(action(&accepted(reading), "s")), Code::Foreign(script) if script.binding == "script:p/s"));
}

#[test]
fn each_script_of_an_element_has_a_binding_of_its_own() {
    let listener = r#"<extensionElements><camunda:executionListener event="start">
        <camunda:script scriptFormat="python">a</camunda:script></camunda:executionListener></extensionElements><script>"#;
    let reading = reading(Camunda7, &script_task("python", "b").replace("<script>", listener));
    assert_eq!(reading.needs.iter().map(|need| &need.name).collect::<Vec<_>>(), ["script:p/s#2", "script:p/s"]);
}

#[test]
fn a_call_inherits_variables_before_its_mappings() {
    let definition = compile(
        Flowable,
        r#"<callActivity id="c" calledElement="pay" flowable:inheritVariables="true" flowable:sameDeployment="true">
           <extensionElements><camunda:in businessKey="${key}"/><flowable:in source="a" target="b"/>
           <flowable:out sourceExpression="${x + 1}" target="y"/></extensionElements></callActivity>"#,
    );
    let NodeKind::Call(call) = &node(&definition, "c").kind else { panic!("no call") };
    let inputs: Vec<_> = call.inputs.iter().map(|mapping| &mapping.copy).collect();
    assert!(matches!(inputs[..], [Copying::All, Copying::Variable { .. }]));
    assert!(matches!(call.outputs[0].copy, Copying::Computed { .. }));
    assert!(matches!(call.binding, Binding::Deployment) && call.business_key.is_some());
}

#[test]
fn parameters_nest_lists_and_maps() {
    let definition = compile(
        Camunda7,
        r#"<task id="t"><extensionElements><camunda:inputOutput><camunda:inputParameter name="order"><camunda:map>
           <camunda:entry key="items"><camunda:list><camunda:value>${a}</camunda:value><camunda:list/></camunda:list></camunda:entry>
           </camunda:map></camunda:inputParameter><camunda:outputParameter name="none"/></camunda:inputOutput></extensionElements></task>"#,
    );
    let task = node(&definition, "t");
    let Source::Map(entries) = &task.inputs[0].value else { panic!("no map") };
    assert!(matches!(&entries[0].1, Source::List(items) if matches!(items[..], [Source::Code(_), Source::List(_)])));
    assert_eq!(task.outputs[0].name, "none");
}

#[test]
fn a_collection_may_be_given_in_the_standards_way() {
    let definition = compile(
        Standard,
        r#"<task id="t"><multiInstanceLoopCharacteristics isSequential="true"><loopDataInputRef>people</loopDataInputRef>
           <inputDataItem name="person"/></multiInstanceLoopCharacteristics></task>"#,
    );
    let RepeatKind::Each(each) = &node(&definition, "t").repeat.as_ref().unwrap().kind else { panic!("a loop") };
    assert_eq!(each.collection.as_ref().unwrap().source(), "people");
    assert!(each.sequential && each.element_variable.as_deref() == Some("person"));
}

#[test]
fn headers_are_evaluated_line_by_line_unless_one_expression_gives_them_all() {
    let lines = |headers: &str| {
        let field = format!(r#"<flowable:field name="requestHeaders" expression="{headers}"/>"#);
        let definition = compile(
            Flowable,
            &format!(
                r#"<serviceTask id="s" flowable:type="http"><extensionElements>{field}
                   <flowable:field name="requestMethod" stringValue="GET"/><flowable:field name="requestUrl" stringValue="/"/>
                   </extensionElements></serviceTask>"#
            ),
        );
        match &handler(action(&definition, "s")).fields[0].value {
            Source::List(lines) => Some(lines.len()),
            _ => None,
        }
    };
    assert_eq!(lines("A: ${a +&#10;1}&#10;B: b"), Some(2));
    assert_eq!(lines("${name}: ${value}"), Some(1));
    assert_eq!(lines("${all}"), None);
}

#[test]
fn a_form_reference_is_the_form_key() {
    let definition = compile(Camunda7, r#"<userTask id="a" camunda:formRef="review"/>"#);
    let NodeKind::User(task) = &node(&definition, "a").kind else { panic!("no user task") };
    assert_eq!(task.form.key.as_ref().unwrap().source(), "review");
}

#[test]
fn a_call_that_completes_asynchronously_leaves_in_a_job() {
    let call = r#"<callActivity id="a" calledElement="q" flowable:completeAsync="true"/>"#;
    assert!(node(&compile(Flowable, call), "a").asynchrony.after);
}
