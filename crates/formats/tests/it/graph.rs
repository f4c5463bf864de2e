use agendum_expr::Value;
use agendum_formats::Options;
use agendum_model::Dialect::*;
use agendum_model::{Definition, IdTable, NodeIx, NodeKind, Point, ScopeKind};

use crate::support::*;

fn upstream(definition: &Definition, gateway: &str) -> Vec<String> {
    let NodeKind::Inclusive(set) = &node(definition, gateway).kind else { panic!("not inclusive") };
    definition.indexed().filter(|(index, _)| set.contains(*index)).map(|(_, node)| node.id.to_string()).collect()
}

fn numbered(body: &str, table: IdTable) -> agendum_formats::Reading {
    read_with(&file(body), &Options { numbering: vec![table], ..Options::default() })
}

#[test]
fn flows_leave_in_file_order_and_get_stable_ids() {
    let body = format!(r#"<task id="a"/><task id="b"/>{}"#, flows("start>b start>a start>b"));
    let definition = compile(Flowable, &body);

    let leaving: Vec<_> = node(&definition, "start").outgoing.iter().map(|&flow| &definition[flow].id).collect();
    assert_eq!(leaving, ["start->b", "start->a", "start->b#2"]);
    assert_eq!(node(&definition, "b").incoming.len(), 2);
    assert_eq!(node(&definition, "b").element, "task");
}

#[test]
fn nodes_without_an_id_are_given_one() {
    let definition = compile(Flowable, "<task/><task/>");
    assert_eq!(definition.id_table().nodes, ["p", "start", "(task)", "(task)#2"]);
}

#[test]
fn a_stored_numbering_is_kept_and_leaves_the_order_of_flows_alone() {
    let body = format!(r#"<task id="a"/><task id="b"/>{}"#, flows("start>a start>b"));
    let mut table = compile(Flowable, &body).id_table();
    table.nodes[1..].reverse();
    table.flows.reverse();

    let definition = accepted(numbered(&body, table.clone()));

    assert_eq!(definition.id_table(), table);
    assert_eq!(definition.initial(), Some(NodeIx(3)));
    let targets: Vec<_> = node(&definition, "start").outgoing.iter().map(|&flow| definition[flow].target).collect();
    assert_eq!(ids(&definition, &targets), ["a", "b"]);
}

#[test]
fn a_numbering_of_another_source_is_refused() {
    let table = compile(Flowable, r#"<task id="gone"/>"#).id_table();
    assert_eq!(codes(&numbered("", table)), ["stale-numbering"]);
}

#[test]
fn an_inclusive_gateway_knows_what_can_reach_it_through_loops_and_links() {
    let body = r#"<task id="a"/><task id="again"/><task id="after"/><inclusiveGateway id="join"/>
        <intermediateThrowEvent id="jump"><linkEventDefinition name="on"/></intermediateThrowEvent>
        <intermediateCatchEvent id="land"><linkEventDefinition name="on"/></intermediateCatchEvent>"#;
    let definition =
        compile(Camunda7, &(body.to_owned() + &flows("start>a a>jump land>join join>again again>a join>after")));

    assert_eq!(upstream(&definition, "join"), ["start", "a", "again", "jump", "land"]);
}

#[test]
fn only_the_standard_awaits_an_activity_for_its_boundary_event() {
    let body = r#"<userTask id="work"/><inclusiveGateway id="join"/>
        <boundaryEvent id="failed" attachedToRef="work"><errorEventDefinition/></boundaryEvent>"#
        .to_owned()
        + &flows("failed>join");

    assert_eq!(upstream(&compile(Flowable, &body), "join"), ["failed"]);
    assert_eq!(upstream(&compile(Standard, &body), "join"), ["work", "failed"]);
}

#[test]
fn a_subprocess_without_a_start_begins_at_its_first_free_node() {
    let inside = r#"<task id="undo" isForCompensation="true"/><task id="second"/><task id="first"/>"#;
    let reading = reading(Flowable, &format!(r#"<subProcess id="sub">{inside}{}</subProcess>"#, flows("first>second")));
    assert_eq!(codes(&reading), ["no-start"]);

    let definition = accepted(reading);
    assert_eq!(node(&definition, "sub").scope().unwrap().initial, definition.find("first"));
    assert_eq!(node(&definition, "first").parent, definition.find("sub"));
}

#[test]
fn a_start_by_key_prefers_the_start_without_a_trigger() {
    let triggered = r#"<startEvent id="onPaid"><messageEventDefinition messageRef="paid"/></startEvent>"#;
    let plain = r#"<startEvent id="start"/>"#;
    let initial = |starts: &str| {
        let definition = accepted(read_text(&file("").replace(plain, starts)));
        ids(&definition, &definition.initial())
    };

    assert_eq!(initial(&format!("{triggered}{plain}")), ["start"]);
    assert_eq!(initial(triggered), ["onPaid"]);
}

#[test]
fn an_ad_hoc_subprocess_offers_the_nodes_that_nothing_leads_to() {
    let inside = format!(r#"<task id="a"/><task id="b"/><task id="c"/>{}"#, flows("a>b"));
    let definition =
        compile(Flowable, &format!(r#"<adHocSubProcess id="s" ordering="Sequential">{inside}</adHocSubProcess>"#));

    let ScopeKind::AdHoc(ad_hoc) = &node(&definition, "s").scope().unwrap().kind else { panic!("not ad hoc") };
    assert_eq!(ids(&definition, &ad_hoc.entries), ["a", "c"]);
    assert!(ad_hoc.sequential && ad_hoc.cancels_remaining);
}

#[test]
fn data_objects_take_the_type_that_they_name() {
    let object = |(kind, value): (&str, &str)| {
        let value = format!("<extensionElements><flowable:value>{value}</flowable:value></extensionElements>");
        format!(r#"<dataObject name="{kind}" itemSubjectRef="xsd:{kind}">{value}</dataObject>"#)
    };
    let objects = [("int", "7"), ("boolean", "true"), ("string", ""), ("datetime", "2026-03-02T09:00:00")];
    let definition = compile(Flowable, &objects.map(object).concat());

    let values: Vec<_> = definition.process().scope().unwrap().data.iter().map(|(_, value)| value.clone()).collect();
    let date = Value::Date("2026-03-02T09:00:00Z".parse().unwrap());
    assert_eq!(values, [Value::Int(7), Value::Bool(true), Value::Null, date]);
    assert_eq!(codes(&reading(Flowable, &object(("long", "many")))), ["bad-setting"]);
}

#[test]
fn the_layout_is_read_and_its_faults_only_warn() {
    let diagram = r#"<d:BPMNDiagram xmlns:d="http://www.omg.org/spec/BPMN/20100524/DI"><d:BPMNPlane>
        <d:BPMNShape bpmnElement="a"><d:Bounds x="1" y="2.5" width="100" height="80"/></d:BPMNShape>
        <d:BPMNShape bpmnElement="ghost"/>
        <d:BPMNEdge bpmnElement="f"><d:waypoint x="0" y="0"/><d:waypoint x="1" y="9"/></d:BPMNEdge>
        </d:BPMNPlane></d:BPMNDiagram></definitions>"#;
    let text = file(r#"<task id="a"/><sequenceFlow id="f" sourceRef="start" targetRef="a"/>"#);
    let reading = read_text(&text.replace("</definitions>", diagram));
    assert_eq!(codes(&reading), ["bad-diagram"]);

    let diagram = accepted(reading).diagram;
    assert_eq!((diagram.shapes[0].top_left, diagram.shapes[0].width), (Point { x: 1.0, y: 2.5 }, 100.0));
    assert_eq!(diagram.edges[0].points[1], Point { x: 1.0, y: 9.0 });
}

#[test]
fn unknown_extensions_are_kept_and_a_vendors_are_reported() {
    let reading = reading(
        Flowable,
        r#"<userTask id="t" xmlns:acme="urn:acme" acme:sla="3" flowable:asignee="mei" flowable:owner="chen">
             <extensionElements><acme:note lang="zh"><acme:line>好</acme:line></acme:note></extensionElements>
           </userTask>"#,
    );
    assert_eq!(codes(&reading), ["ignored"]);
    assert!(reading.diagnostics[0].message.contains("asignee"));

    let definition = accepted(reading);
    let kept = &node(&definition, "t").extensions;
    assert_eq!(kept.iter().map(|extension| &extension.name).collect::<Vec<_>>(), ["sla", "asignee", "note"]);
    assert_eq!(kept[2].children[0].text, "好");
}
