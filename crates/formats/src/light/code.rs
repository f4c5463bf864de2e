//! Expressions and handlers, and the settings that all nodes of a process share.

use agendum_expr::{Expression, Text};
use agendum_model::{Action, Code, ForeignScript, Handler, ScriptSource};

use super::problems::*;
use super::sketch::{Part, Setting, Syntax};
use crate::report::Report;
use crate::{Need, NeedKind};

/// The name of the built-in language, for a file that must override the host's.
const BUILT_IN: &str = "spel";

/// What compiling a node takes beside the node.
pub struct Process<'a> {
    pub syntax: Syntax,
    pub key: Text,
    pub report: &'a Report,
    pub language: Option<Text>,
    pub join_mode: Option<JoinMode>,
    /// For the nodes that have none of their own.
    pub interceptors: [Option<Setting>; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum JoinMode {
    Inclusive,
    Count,
}

pub fn join_mode(part: &mut Part<'_>) -> Option<JoinMode> {
    part.choose("joinMode", &[("inclusive", JoinMode::Inclusive), ("count", JoinMode::Count)])
}

/// Those before and those after.
pub fn interceptors(part: &mut Part<'_>) -> [Option<Setting>; 2] {
    ["preInterceptors", "postInterceptors"].map(|name| part.take(name))
}

impl Process<'_> {
    pub fn handler(&self, setting: &Setting) -> Handler {
        self.class(&setting.value, setting)
    }

    pub fn interceptors_of(&self, node: &mut Part<'_>) -> [Vec<Action>; 2] {
        let ([before, after], [usual_before, usual_after]) = (interceptors(node), &self.interceptors);
        [before.as_ref().or(usual_before.as_ref()), after.as_ref().or(usual_after.as_ref())].map(|setting| {
            let classes = setting.into_iter().flat_map(|list| list.items().map(move |class| self.class(class, list)));
            classes.map(calling).collect()
        })
    }

    fn class(&self, name: &str, setting: &Setting) -> Handler {
        self.need(name.into(), NeedKind::Class, setting);
        Handler { name: name.into(), ..Handler::default() }
    }

    /// The expression of a decision or of one of its lines, which `owner` names.
    pub fn deciding(&self, setting: &Setting, owner: &str) -> Code {
        let Some(language) = self.language.clone().filter(|language| language != BUILT_IN) else {
            return Code::Expression(self.expression(setting));
        };
        let (binding, source) = (Text::from(format!("script:{}/{owner}", self.key)), setting.value.clone());
        let reason = Some(format!("the host has not registered the language `{language}`"));
        let kind = NeedKind::Script { language: language.clone(), source: source.clone(), reason };
        self.need(binding.clone(), kind, setting);
        let source = ScriptSource::Inline(source);
        Code::Foreign(Box::new(ForeignScript { language, source, binding, line: setting.span.line }))
    }

    pub fn expression(&self, setting: &Setting) -> Expression {
        Expression::parse_spel(&setting.value).unwrap_or_else(|error| {
            self.report.add(BAD_EXPRESSION, setting.span, format_args!("{setting} cannot be read: {error}"));
            Expression::failing(&setting.value, error.message)
        })
    }

    fn need(&self, name: Text, kind: NeedKind, setting: &Setting) {
        self.report.need(Need { name, kind, process: self.key.clone(), span: setting.span });
    }
}

pub fn calling(handler: Handler) -> Action {
    Action::Handler(Box::new(handler))
}

pub fn yielding(expression: Expression) -> Action {
    Code::Expression(expression).into()
}
