//! The picture of a compiled process, for formats that have nothing to show but nodes and flows.

use super::*;
use crate::chart::Station;
use crate::{Definition, Flow, FlowIx, Node, NodeIx, NodeKind, RepeatKind, Throw, Trigger};

impl Sheet {
    /// The figures are the definition's nodes after the process, and the lines its flows, in order.
    pub fn of(definition: &Definition) -> Self {
        let mut figures: Vec<_> = definition.nodes[1..].iter().map(figure).collect();
        let mut lines: Vec<_> =
            (0..).zip(&definition.flows).map(|(at, flow)| line(FlowIx(at), flow, definition)).collect();
        for shape in &definition.diagram.shapes {
            let bounds = Bounds { x: shape.top_left.x, y: shape.top_left.y, width: shape.width, height: shape.height };
            place(shape.node).into_iter().for_each(|place| figures[place].bounds = Some(bounds));
        }
        for edge in &definition.diagram.edges {
            let line = &mut lines[edge.flow.0 as usize];
            (line.points, line.is_movable) = (edge.points.clone(), edge.points.len() == 2);
        }
        let (key, title) = (definition.key().clone(), definition.process().label().clone());
        Self { subject: key.clone(), title, processes: vec![key], figures, lines }
    }
}

fn place(node: NodeIx) -> Option<usize> {
    (node.0 as usize).checked_sub(1)
}

fn figure(node: &Node) -> Figure {
    let symbol = symbol(node);
    let label = if let Symbol::Activity(_) = symbol { Some(node.label()) } else { node.name.as_ref() };
    Figure {
        parent: node.parent.and_then(place),
        host: if let NodeKind::Boundary(boundary) = &node.kind { place(boundary.activity) } else { None },
        ..Figure::new(node.id.clone(), label.cloned().unwrap_or_default(), node.element.clone(), symbol)
    }
}

fn line(index: FlowIx, flow: &Flow, definition: &Definition) -> Line {
    let source = &definition[flow.source];
    // Every station has a default flow, which means something only where conditions choose.
    let is_default = source.default_flow == Some(index) && source.station().is_none();
    Line {
        id: flow.id.clone(),
        label: flow.name.clone().unwrap_or_default(),
        kind: if is_default { LineKind::Default } else { LineKind::Sequence },
        source: place(flow.source),
        target: place(flow.target),
        ..Line::default()
    }
}

fn symbol(node: &Node) -> Symbol {
    let repetition = node.repeat.as_ref().map(|repeat| match &repeat.kind {
        RepeatKind::Each(each) if each.sequential => Repetition::Sequential,
        RepeatKind::Each(_) => Repetition::Parallel,
        RepeatKind::While(_) => Repetition::Loop,
    });
    let plain = Activity { repetition, ..Activity::default() };
    let task = |sign| Symbol::Activity(Activity { sign: Some(sign), ..plain });
    let call = Symbol::Activity(Activity { border: Border::Call, inside: Inside::Hidden, ..plain });
    let scope = Symbol::Activity(Activity { inside: Inside::Shown, ..plain });
    let event = |role, sign| Symbol::Event(Event { role, sign, interrupts: true });
    match &node.kind {
        NodeKind::Pass if node.element == "fork" => Symbol::Gateway(Gateway::Parallel),
        NodeKind::Inclusive(_) if node.element == "join" => Symbol::Gateway(Gateway::Parallel),
        NodeKind::Pass => Symbol::Activity(plain),
        NodeKind::Start(_) => event(EventRole::Start, node.trigger().map(sign)),
        NodeKind::Throw(Throw::Terminate(_)) => event(EventRole::End, Some(EventSign::Terminate)),
        NodeKind::Throw(_) if node.outgoing.is_empty() => event(EventRole::End, None),
        NodeKind::Throw(_) => event(EventRole::Throw, None),
        NodeKind::Catch(_) | NodeKind::Boundary(_) => event(EventRole::Catch, node.trigger().map(sign)),
        NodeKind::User(_) => task(TaskSign::User),
        NodeKind::Service(_) | NodeKind::Worker(_) => task(TaskSign::Service),
        NodeKind::Receive(_) => task(TaskSign::Receive),
        NodeKind::Exclusive | NodeKind::Decision(_) => Symbol::Gateway(Gateway::Exclusive),
        NodeKind::Parallel => Symbol::Gateway(Gateway::Parallel),
        NodeKind::Inclusive(_) => Symbol::Gateway(Gateway::Inclusive),
        NodeKind::Race => Symbol::Gateway(Gateway::EventBased),
        NodeKind::Scope(_) => scope,
        NodeKind::Call(_) => call,
        NodeKind::Station(station) => match **station {
            Station::Pass => Symbol::Activity(plain),
            Station::Start(_) => event(EventRole::Start, None),
            Station::Wait => task(TaskSign::Receive),
            Station::Act(_) | Station::Custom(_) => task(TaskSign::Service),
            Station::Decide(_) => Symbol::Gateway(Gateway::Exclusive),
            Station::Fork(_) | Station::Join(_) => Symbol::Gateway(Gateway::Parallel),
            Station::Interleave | Station::InterleaveEnd => Symbol::Gateway(Gateway::Complex),
            Station::Group(_) => scope,
            Station::Call(..) => call,
            Station::Tasks(_) => task(TaskSign::User),
            Station::Mail(_) => task(TaskSign::Send),
            Station::Milestone => event(EventRole::Catch, Some(EventSign::Condition)),
            Station::EndToken => event(EventRole::End, None),
            Station::EndInstance => event(EventRole::End, Some(EventSign::Terminate)),
        },
    }
}

fn sign(trigger: &Trigger) -> EventSign {
    match trigger {
        Trigger::Timer(_) => EventSign::Timer,
        Trigger::Message(_) => EventSign::Message,
        Trigger::Signal(_) => EventSign::Signal,
        Trigger::Error(_) => EventSign::Error,
        Trigger::Escalation(_) => EventSign::Escalation,
        Trigger::Condition(_) => EventSign::Condition,
        Trigger::Cancel => EventSign::Cancel,
        Trigger::Compensation => EventSign::Compensation,
        Trigger::Link => EventSign::Link,
    }
}
