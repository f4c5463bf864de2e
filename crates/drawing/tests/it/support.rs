//! Small files to draw.

use agendum_drawing::picture::{Bounds, Figure};
use agendum_drawing::{Drawing, Picture};
use agendum_formats::{Options, Resource, picture};

pub const STEPS: &str = r#"<startEvent id="start"/><userTask id="ask" name="Ask"/><userTask id="tell" name="Tell"/>
    <endEvent id="end"/><sequenceFlow id="f1" sourceRef="start" targetRef="ask"/>
    <sequenceFlow id="f2" sourceRef="ask" targetRef="tell"/><sequenceFlow id="f3" sourceRef="tell" targetRef="end"/>"#;

pub fn bpmn(content: &str) -> String {
    format!(
        r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" targetNamespace="test"
        xmlns:b="http://www.omg.org/spec/BPMN/20100524/DI" xmlns:c="http://www.omg.org/spec/DD/20100524/DC"
        xmlns:d="http://www.omg.org/spec/DD/20100524/DI">{content}</definitions>"#
    )
}

/// A file with the process `p`, and a diagram of it if there are `shapes`.
pub fn process(nodes: &str, shapes: &[String]) -> String {
    let diagram =
        format!(r#"<b:BPMNDiagram><b:BPMNPlane bpmnElement="p">{}</b:BPMNPlane></b:BPMNDiagram>"#, shapes.concat());
    bpmn(&format!(r#"<process id="p">{nodes}</process>{}"#, if shapes.is_empty() { "" } else { &diagram }))
}

pub fn shape(id: &str, [x, y, width, height]: [i32; 4]) -> String {
    format!(
        r#"<b:BPMNShape bpmnElement="{id}"><c:Bounds x="{x}" y="{y}" width="{width}" height="{height}"/></b:BPMNShape>"#
    )
}

pub fn read(name: &str, content: impl AsRef<[u8]>) -> Picture {
    picture(&Resource::new(name, content.as_ref()), None, &Options::default()).unwrap()
}

pub fn draw(bpmn: &str) -> Drawing {
    Drawing::new(read("test.bpmn", bpmn))
}

pub fn figure<'a>(picture: &'a Picture, id: &str) -> &'a Figure {
    picture.sheets.iter().flat_map(|sheet| &sheet.figures).find(|figure| figure.id == id).unwrap()
}

pub fn bounds(drawing: &Drawing, id: &str) -> Bounds {
    figure(drawing.picture(), id).bounds.unwrap()
}

/// The lines of an element's label, as the SVG has them.
pub fn lines_of(svg: &roxmltree::Document, id: &str) -> Vec<String> {
    let group = svg.descendants().find(|node| node.attribute("data-id") == Some(id)).unwrap();
    group.descendants().filter(|node| node.has_tag_name("tspan")).filter_map(|line| Some(line.text()?.into())).collect()
}
