//! Each kind of node, from its settings.

use agendum_expr::{Expression, Text};
use agendum_model::{
    Binding, Call, Code, Copying, Decision, Field, Handler, Hooks, Mapping, Node, NodeIx, NodeKind, NodeSet, Receiver,
    ServiceTask, Source, TaskEvent, Throw,
};

use super::code::{JoinMode, Process, calling, join_mode};
use super::problems::*;
use super::sketch::{Part, Syntax};

/// Where JSON keeps the result of a custom node that names no variable.
const USUAL_RESULT: &str = "custom_return_val";

impl Process<'_> {
    pub fn node(&self, part: &mut Part<'_>) -> Node {
        let mut node = Node { parent: Some(NodeIx::PROCESS), ..blank(part) };
        node.kind = match node.element.as_str() {
            "start" => NodeKind::Start(Box::default()),
            "end" => NodeKind::Throw(Throw::Conclusion),
            "fork" => NodeKind::Pass,
            "join" if join_mode(part).or(self.join_mode) == Some(JoinMode::Count) => NodeKind::Parallel,
            "join" => NodeKind::Inclusive(NodeSet::default()),
            "decision" => self.decision(part),
            "custom" => self.custom(part),
            "subprocess" => self.subprocess(part),
            "task" => {
                let (task, repeat) = self.task(part);
                node.repeat = repeat.map(Box::new);
                NodeKind::User(Box::new(task))
            }
            _ => {
                part.report(UNKNOWN_NODE, format_args!("{part} is of no known kind"));
                part.settings.clear();
                NodeKind::Pass
            }
        };
        self.intercept(&mut node, part);
        node.extensions = part.leftovers(self.syntax);
        node
    }

    /// The interceptors of a node that waits run when its wait is over.
    fn intercept(&self, node: &mut Node, part: &mut Part<'_>) {
        let [before, after] = self.interceptors_of(part);
        node.hooks = match &mut node.kind {
            NodeKind::User(task) => {
                task.hooks.extend(before.into_iter().map(|action| (TaskEvent::Complete, action)));
                Hooks { start: Vec::new(), end: after }
            }
            NodeKind::Call(_) => Hooks { start: Vec::new(), end: [before, after].concat() },
            _ => Hooks { start: before, end: after },
        };
    }

    fn decision(&self, part: &mut Part<'_>) -> NodeKind {
        let chooser = match (part.take("expr"), part.take("handleClass")) {
            (Some(expression), _) => Some(self.deciding(&expression, &part.id).into()),
            (None, class) => class.map(|class| calling(self.handler(&class))),
        };
        NodeKind::Decision(Box::new(Decision { chooser }))
    }

    /// The handler gets the fields `methodName` and `args`, the latter a list of the variables' values.
    fn custom(&self, part: &mut Part<'_>) -> NodeKind {
        let Some(class) = part.take("clazz") else { return lacking(part, "clazz") };
        let computed = |expression| Source::Code(Code::Expression(expression));
        let method = part.text("methodName").map(|method| computed(Expression::constant(method)));
        let names = part.take("args");
        let arguments = names.iter().flat_map(|names| names.items()).map(|name| computed(Expression::variable(name)));
        let fields = method.map(|method| ("methodName", method)).into_iter();
        let fields = fields.chain([("args", Source::List(arguments.collect()))]);
        let usual_result = (self.syntax == Syntax::Json).then(|| USUAL_RESULT.into());
        let handler = Handler {
            fields: fields.map(|(name, value)| Field { name: name.into(), value }).collect(),
            result: part.text("val").or(part.text("var")).or(usual_result).map(Receiver::Variable),
            ..self.handler(&class)
        };
        NodeKind::Service(Box::new(ServiceTask { action: calling(handler), triggerable: false }))
    }

    fn subprocess(&self, part: &mut Part<'_>) -> NodeKind {
        let key = match (part.text("processName"), self.syntax) {
            (Some(key), _) => key,
            (None, Syntax::Json) => part.text("name").unwrap_or_else(|| part.id.clone()),
            (None, Syntax::Xml) => return lacking(part, "processName"),
        };
        NodeKind::Call(Box::new(Call {
            binding: version(part, &key),
            target: Expression::constant(key),
            tenant: None,
            falls_back_to_default_tenant: false,
            business_key: None,
            inherits_business_key: false,
            instance_name: None,
            id_variable: None,
            inputs: vec![Mapping { copy: Copying::All, reads_local: false }],
            outputs: Vec::new(),
            outputs_are_local: false,
            mapper: None,
        }))
    }
}

/// A node that has only its names and its place.
pub fn blank(part: &Part<'_>) -> Node {
    Node {
        id: part.id.clone(),
        name: part.name.clone(),
        element: part.kind.clone(),
        span: part.span,
        ..Node::default()
    }
}

/// Files count versions from 0, and the engine from 1.
fn version(part: &mut Part<'_>, key: &Text) -> Binding {
    match part.take("version") {
        None => {
            part.report(LATEST_VERSION, format_args!("{part} starts the latest version of `{key}`, not the oldest"))
        }
        Some(setting) if setting.value == "latest" => {}
        Some(setting) => match setting.value.parse::<u32>() {
            Ok(version) => return Binding::Version(Expression::constant(i64::from(version) + 1)),
            Err(_) => part.refuse(&setting, "a whole number or `latest`"),
        },
    }
    Binding::Latest
}

fn lacking(part: &mut Part<'_>, setting: &str) -> NodeKind {
    part.report(MISSING_SETTING, format_args!("{part} has no `{setting}`"));
    part.settings.clear();
    NodeKind::Pass
}
