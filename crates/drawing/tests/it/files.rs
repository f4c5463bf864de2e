//! What is made of a file's own layout.

use agendum_drawing::Drawing;
use agendum_drawing::picture::{Bounds, Orientation, Symbol};
use agendum_formats::{Options, Resource, picture};
use agendum_model::Point;

use crate::inspection::faults;
use crate::support::{STEPS, bounds, bpmn, draw, figure, process, read, shape};

fn most_shapes() -> Vec<String> {
    vec![shape("start", [0, 22, 36, 36]), shape("ask", [100, 0, 100, 80]), shape("end", [260, 22, 36, 36])]
}

#[test]
fn a_few_missing_shapes_and_edges_are_fitted_in_and_the_rest_stays() {
    let drawing = draw(&process(STEPS, &most_shapes()));
    assert_eq!(bounds(&drawing, "ask"), Bounds { x: 100.0, y: 0.0, width: 100.0, height: 80.0 });
    assert_eq!(bounds(&drawing, "end").x, 260.0);
    assert_eq!(faults(&drawing), [""; 0]);
}

#[test]
fn a_layout_that_is_mostly_missing_or_absurd_is_replaced() {
    let absurd = ["start", "ask", "tell", "end"].map(|id| shape(id, [i32::MAX, 0, 0, -5]));
    let heap = ["start", "ask", "tell", "end"].map(|id| shape(id, [0, 0, 100, 80]));
    for shapes in [&most_shapes()[..1], &absurd, &heap] {
        assert_eq!(draw(&process(STEPS, shapes)).svg(), draw(&process(STEPS, &[])).svg());
    }
}

#[test]
fn a_file_that_cannot_run_is_drawn_with_its_pools_messages_and_artifacts() {
    let drawing = draw(&bpmn(
        r#"<collaboration id="c"><participant id="shop" name="Shop" processRef="p"/><participant id="bank" name="Bank"/>
        <messageFlow id="pay" sourceRef="t" targetRef="bank"/></collaboration>
        <process id="p" isExecutable="false"><laneSet><lane id="sales"><flowNodeRef>t</flowNodeRef></lane></laneSet>
        <task id="t"><dataOutputAssociation id="writes"><targetRef>bill</targetRef></dataOutputAssociation></task>
        <complexGateway id="g"/><dataObjectReference id="bill"/><sequenceFlow id="lost" sourceRef="t" targetRef="nowhere"/>
        <textAnnotation id="note"><text>Net</text></textAnnotation></process>"#,
    ));
    let svg = drawing.svg();
    for (id, class) in [
        ("bank", "band participant"),
        ("sales", "band lane"),
        ("pay", "line messageFlow"),
        ("writes", "line association"),
        ("g", "node gateway complexGateway"),
        ("bill", "artifact dataObjectReference"),
        ("note", "artifact textAnnotation"),
    ] {
        assert!(svg.contains(&format!(r#"<g data-id="{id}" class="{class}">"#)), "{id} in {svg}");
    }
    assert!(bounds(&drawing, "shop").encloses(bounds(&drawing, "sales")));
    assert!(bounds(&drawing, "sales").encloses(bounds(&drawing, "t")));
}

#[test]
fn the_inside_of_a_collapsed_subprocess_gets_a_sheet_of_its_own() {
    let drawing = draw(&process(
        &format!(r#"<subProcess id="sub" name="Pay">{STEPS}</subProcess>"#),
        &[shape("sub", [0, 0, 100, 80])],
    ));
    let sheets: Vec<_> =
        drawing.picture().sheets.iter().map(|sheet| (sheet.title.as_str(), sheet.figures.len())).collect();
    assert_eq!(sheets, [("p", 1), ("Pay", 4)]);
    assert!(!figure(drawing.picture(), "sub").symbol.is_expanded());
}

#[test]
fn an_upright_lane_and_the_place_of_a_label_are_kept() {
    let label = r#"<b:BPMNLabel><c:Bounds x="100" y="90" width="40" height="15"/></b:BPMNLabel></b:BPMNShape>"#;
    let shapes = [shape("l", [0, 0, 200, 400]), shape("e", [50, 80, 36, 36]).replace("</b:BPMNShape>", label)];
    let drawing = draw(&process(r#"<laneSet><lane id="l"/></laneSet><endEvent id="e" name="Done"/>"#, &shapes));
    assert_eq!(figure(drawing.picture(), "l").symbol, Symbol::Lane(Orientation::Vertical));
    assert_eq!(figure(drawing.picture(), "e").label_bounds.unwrap().centre(), Point { x: 120.0, y: 97.5 });
}

const JPDL: &str = r#"<process-definition name="p"><start-state name="s"><transition to="phase/wait"/></start-state>
    <super-state name="phase"><state name="wait"><transition to="../e"/></state><transition name="stop" to="e"/></super-state>
    <end-state name="e"/></process-definition>"#;

#[test]
fn a_jpdl_transition_finds_its_way_into_and_out_of_a_super_state() {
    assert_eq!(faults(&Drawing::new(read("processdefinition.xml", JPDL))), [""; 0]);
}

#[test]
fn jpdl_takes_its_layout_from_the_designers_file() {
    let gpd = r#"<root-container name="p"><node name="s" x="0" y="0" width="132" height="36">
        <edge><label x="5" y="-10"/><bendpoint w1="0" h1="150" w2="-200" h2="0"/></edge></node>
        <node-container name="phase" x="200" y="100" width="200" height="120"><node name="wait" x="20" y="50" width="132" height="36"/>
        </node-container><node name="e" x="500" y="0" width="132" height="36"/></root-container>"#;
    let [file, gpd] =
        [("processdefinition.xml", JPDL), ("gpd.xml", gpd)].map(|(name, text)| Resource::new(name, text.as_bytes()));
    let drawing = Drawing::new(picture(&file, Some(&gpd), &Options::default()).unwrap());
    assert_eq!(bounds(&drawing, "s").centre(), Point { x: 66.0, y: 18.0 });
    assert_eq!(bounds(&drawing, "phase/wait"), Bounds { x: 220.0, y: 150.0, width: 132.0, height: 36.0 });
    assert_eq!(drawing.picture().sheets[0].lines[0].points[1], Point { x: 66.0, y: 168.0 });
}

#[test]
fn a_straight_line_of_a_light_flow_goes_around_a_node_in_its_way() {
    let flow = r#"<process name="p"><start name="s" layout="0,100,-1,-1"><transition name="a" to="e"/></start>
        <task name="t" displayName="审批" layout="150,100,-1,-1"/><end name="e" layout="400,100,-1,-1"/></process>"#;
    let drawing = Drawing::new(read("p.snaker", flow));
    assert_eq!((bounds(&drawing, "t").x, faults(&drawing)), (150.0, Vec::new()));
}

#[test]
fn a_file_without_a_process_is_refused_by_name() {
    for (content, code) in [("<html/>", "nothing-to-draw"), (&bpmn(""), "nothing-to-draw"), ("<a>", "bad-xml")] {
        let problem = picture(&Resource::new("x.bpmn", content.as_bytes()), None, &Options::default()).unwrap_err();
        assert_eq!((problem.code, problem.file.as_str()), (code, "x.bpmn"));
    }
}
