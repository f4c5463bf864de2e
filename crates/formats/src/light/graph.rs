//! From a sketch to a definition: the nodes, the lines between them, and what can be wrong with the whole.

use agendum_expr::Text;
use agendum_model::{Definition, Dialect, Flow, FlowIx, Handler, Node, NodeIx, NodeKind, Receiver, Scope, Span, Throw};
use foldhash::{HashMap, HashSet};

use super::code::{Process, calling, interceptors, join_mode};
use super::problems::*;
use super::sketch::{Line, Part, Sketch, Syntax};
use super::{diagram, free_flow, node, reach};
use crate::Options;
use crate::report::Problem;
use crate::xml::Quoted;

struct Graph<'a> {
    process: Process<'a>,
    nodes: Vec<Node>,
    flows: Vec<Flow>,
    by_id: HashMap<Text, NodeIx>,
    by_lower_case: HashMap<String, NodeIx>,
    /// The ids of the lines, each with the node that it leaves.
    exits: HashSet<(NodeIx, Text)>,
}

pub fn compile(sketch: Sketch<'_>, options: &Options) -> Option<Definition> {
    let Sketch { syntax, process: mut top, nodes, lines } = sketch;
    let mut graph = Graph::new(&mut top, syntax, options);
    let mut frames = vec![None];
    for (mut part, frame) in nodes {
        graph.add_node(&mut part);
        frames.push(frame);
    }
    let routes = lines.into_iter().filter_map(|mut line| graph.add_line(&mut line).map(|()| line.route)).collect();
    let scope = graph.scope()?;
    let category = top.text("type");
    graph.nodes[0].kind = NodeKind::Scope(Box::new(scope));
    graph.nodes[0].extensions = top.leftovers(syntax);
    let definition = Definition {
        policy: Default::default(),
        diagram: diagram::draw(&frames, &graph.flows, routes),
        nodes: graph.nodes,
        flows: graph.flows,
        dialect: Dialect::Snaker,
        rules: Dialect::Snaker.rules(),
        resource: top.report.file.clone(),
        category,
        version_tag: None,
        history_level: None,
        history_days: None,
        starter_users: Vec::new(),
        starter_groups: Vec::new(),
        event_listeners: Vec::new(),
    };
    // Indexes follow the file's order, so the same source always gets the same ones.
    let stored = options.numbering.iter().find(|table| table.nodes.first() == Some(&top.id));
    if stored.is_some_and(|table| *table != definition.id_table()) {
        top.report(STALE_NUMBERING, format_args!("the stored id table does not fit {top}"));
    }
    Some(definition)
}

impl<'a> Graph<'a> {
    fn new(top: &mut Part<'a>, syntax: Syntax, options: &Options) -> Self {
        top.check_id();
        let process = Process {
            syntax,
            key: top.id.clone(),
            report: top.report,
            language: top.text("exprLanguage").or(options.decision_language.clone()).map(|it| it.to_lowercase().into()),
            join_mode: join_mode(top),
            interceptors: interceptors(top),
        };
        let mut root = node::blank(top);
        let numbering = top.take("instanceNoClass").map(|class| process.handler(&class));
        root.hooks.start.extend(numbering.map(|it| calling(Handler { result: Some(Receiver::BusinessKey), ..it })));
        let (by_id, by_lower_case, exits) = Default::default();
        Self { process, nodes: vec![root], flows: Vec::new(), by_id, by_lower_case, exits }
    }

    fn add_node(&mut self, part: &mut Part<'_>) {
        part.check_id();
        let index = NodeIx(self.nodes.len() as u32);
        if *self.by_id.entry(part.id.clone()).or_insert(index) != index && !part.id.is_empty() {
            part.report(DUPLICATE_ID, format_args!("two nodes are called {}", Quoted(&part.id)));
        }
        self.by_lower_case.entry(part.id.to_lowercase()).or_insert(index);
        self.nodes.push(self.process.node(part));
    }

    /// `None` if the line is left out.
    fn add_line(&mut self, Line { part, from, to, .. }: &mut Line<'_>) -> Option<()> {
        if part.id.is_empty() {
            part.id = format!("{from:.100}->{to:.100}", from = from.as_str(), to = to.as_str()).into();
        }
        part.check_id();
        let (source, target) = (self.end_of(part, from, "comes from"), self.end_of(part, to, "leads to"));
        let (source, target) = (source?, target?);
        self.may_connect(part, source, target).then_some(())?;
        let index = FlowIx(self.flows.len() as u32);
        let mut flow =
            Flow { id: part.id.clone(), name: part.name.clone(), span: part.span, source, target, ..Flow::default() };
        if let NodeKind::Decision(_) = self.node(source).kind {
            flow.condition = part.take("expr").map(|expression| self.process.deciding(&expression, &part.id));
            self.add_choice(part, source, index);
        }
        part.leftovers(self.process.syntax);
        self.flows.push(flow);
        self.node(source).outgoing.push(index);
        self.node(target).incoming.push(index);
        Some(())
    }

    fn add_choice(&mut self, line: &mut Part<'_>, decision: NodeIx, flow: FlowIx) {
        if !self.exits.insert((decision, line.id.clone())) {
            line.report(DUPLICATE_ID, format_args!("two lines of one decision are called {}", Quoted(&line.id)));
        }
        if line.flag("default") && self.node(decision).default_flow.replace(flow).is_some() {
            line.report(BAD_FLOW, format_args!("{line} is a second default"));
        }
    }

    fn end_of(&self, line: &Part<'_>, id: &str, verb: &str) -> Option<NodeIx> {
        let found = self.by_id.get(id).or_else(|| self.by_lower_case.get(&id.to_lowercase())).copied();
        if found.is_none() {
            line.report(DANGLING_FLOW, format_args!("{line} {verb} {}, and there is no such node", Quoted(id)));
        }
        found
    }

    /// In JSON an advisory task with a way out is an ordinary one; in XML it never moves the flow.
    fn may_connect(&mut self, line: &Part<'_>, source: NodeIx, target: NodeIx) -> bool {
        if let NodeKind::Start(_) = self.node(target).kind {
            line.report(BAD_FLOW, format_args!("{line} leads to the start"));
        }
        let syntax = self.process.syntax;
        match &mut self.node(source).kind {
            NodeKind::Throw(Throw::Conclusion) => line.report(IGNORED, format_args!("{line} leaves an end")),
            NodeKind::User(task) if task.advisory && syntax == Syntax::Xml => {
                line.report(IGNORED, format_args!("{line} leaves an Aidant task, which never moves the flow"));
            }
            NodeKind::User(task) => {
                task.advisory = false;
                return true;
            }
            _ => return true,
        }
        false
    }

    fn scope(&mut self) -> Option<Scope> {
        if let [process] = &self.nodes[..] {
            let (scope, nodes) = free_flow::compile(process);
            self.nodes.extend(nodes);
            return Some(scope);
        }
        let is_start = |(_, node): &(NodeIx, &Node)| matches!(node.kind, NodeKind::Start(_));
        let starts: Vec<_> = (0..).map(NodeIx).zip(&self.nodes).filter(is_start).map(|(index, _)| index).collect();
        match starts[..] {
            [] => self.report(BAD_START, self.nodes[0].span, "the process has no start".into()),
            [_, second, ..] => {
                self.report(BAD_START, self.nodes[second.0 as usize].span, "this is a second start".into())
            }
            [_] => {}
        }
        self.nodes[1..].iter().for_each(|node| self.check(node));
        let initial = starts.first().copied();
        if reach::find_upstream_nodes(&mut self.nodes, &self.flows, initial?).is_none() {
            self.report(TOO_LARGE, self.nodes[0].span, "the process has too many joins for its size".into());
        }
        Some(Scope { initial, starts, ..Scope::default() })
    }

    fn check(&self, node: &Node) {
        let say = |problem, what: &str| {
            self.report(problem, node.span, format!("{:.100} {} {what}", node.element.as_str(), Quoted(&node.id)));
        };
        let has_condition = node.outgoing.iter().any(|flow| self.flows[flow.0 as usize].condition.is_some());
        match &node.kind {
            NodeKind::Decision(_) if node.outgoing.is_empty() => {
                say(BAD_FLOW.advising("draw a line from it"), "has no line")
            }
            NodeKind::Decision(it) if it.chooser.is_none() && !has_condition && node.default_flow.is_none() => {
                say(BAD_DECISION, "has nothing to decide by");
            }
            NodeKind::Throw(_) => {}
            NodeKind::User(task) if task.advisory => {}
            _ if node.outgoing.is_empty() => say(DEAD_END, "has no way out, so its branch stops there"),
            _ => {}
        }
    }

    fn node(&mut self, index: NodeIx) -> &mut Node {
        &mut self.nodes[index.0 as usize]
    }

    fn report(&self, problem: Problem, span: Span, message: String) {
        self.process.report.add(problem, span, message);
    }
}
