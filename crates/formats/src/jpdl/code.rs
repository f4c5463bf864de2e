//! Expressions, scripts, due dates and the variables that they may use.

use agendum_expr::{Expression, Script, Text};
use agendum_model::chart::{Access, Deadline, Scripted};
use agendum_model::{Code, ForeignScript, ScriptSource, Span};

use super::Reader;
use super::problems::*;
use crate::xml::{Element, Written};
use crate::{Need, NeedKind};

const LANGUAGE: &str = "beanshell";

/// The names that the engine itself gives a script or an expression.
const IMPLICIT: [&str; 9] = [
    "executionContext",
    "token",
    "node",
    "task",
    "taskInstance",
    "processInstance",
    "processDefinition",
    "taskMgmtInstance",
    "contextInstance",
];

/// What does not parse still deploys, as it did in jBPM.
pub fn expression(written: &Written) -> Expression {
    Expression::parse_jsp(written).unwrap_or_else(|error| {
        written.report(BAD_EXPRESSION, format_args!("{written} cannot be read: {error}"));
        Expression::failing(&**written, error.message)
    })
}

/// The attribute, else the child's text, else the child's `expression`.
pub fn condition_of(element: Element<'_>) -> Option<Written<'_>> {
    super::property(element, "condition").or_else(|| element.part("condition")?.attribute("expression"))
}

impl<'a> Reader<'a> {
    pub(super) fn expression(&self, written: &Written) -> Expression {
        let expression = expression(written);
        self.need_beans(expression.receivers(), written.span());
        expression
    }

    pub(super) fn need(&self, name: Text, kind: NeedKind, span: Span) {
        let report = &self.outline[agendum_model::NodeIx::PROCESS].element.file.report;
        report.need(Need { name, kind, process: self.key.clone(), span });
    }

    fn need_beans(&self, names: Vec<Text>, span: Span) {
        let beans = names.into_iter().filter(|name| !IMPLICIT.contains(&name.as_str()));
        beans.for_each(|name| self.need(name, NeedKind::Bean, span));
    }

    /// A duration, or an expression that may have a signed duration after it.
    pub(super) fn deadline(&self, written: &Written) -> Deadline {
        let is_computed = written.starts_with("#{") || written.starts_with("${");
        let (base, lapse) = written.split_at(written.rfind('}').filter(|_| is_computed).map_or(0, |brace| brace + 1));
        Deadline { base: written.piece(base).map(|base| self.expression(&base)), lapse: lapse.trim().into() }
    }

    pub(super) fn script(&self, element: Element<'a>) -> Scripted {
        let holder = element.part("expression");
        if holder.is_none() && element.children().next().is_some() {
            element.report(MISSING_PART, "a script with child elements needs an <expression>");
        }
        let written = holder.unwrap_or(element).text();
        let (source, span) = written.as_ref().map_or(("", element.span()), |text| (text.untrimmed(), text.span()));
        let code = match Script::parse_java(source) {
            Ok(script) => {
                self.need_beans(script.receivers(), span);
                Code::Script(script)
            }
            Err(error) => self.foreign(element, source, span, error.message),
        };
        Scripted { code, variables: self.variables(element) }
    }

    /// A script beyond the subset, for which the host can bind a stand-in.
    fn foreign(&self, element: Element<'a>, source: &str, span: Span, reason: String) -> Code {
        let name = element.attribute("name").map_or_else(|| format!("line-{}", span.line), |name| (*name).to_owned());
        let binding = Text::from(format!("script:{}/{name}", self.key));
        let kind = NeedKind::Script { language: LANGUAGE.into(), source: source.into(), reason: Some(reason) };
        self.need(binding.clone(), kind, span);
        let source = ScriptSource::Inline(source.into());
        Code::Foreign(Box::new(ForeignScript { language: LANGUAGE.into(), source, binding, line: span.line }))
    }

    pub(super) fn variables(&self, holder: Element<'a>) -> Vec<Access> {
        holder.parts("variable").filter_map(access).collect()
    }
}

fn access(variable: Element) -> Option<Access> {
    let Some(name) = variable.attribute("name").map(Text::from) else {
        variable.report(INCOMPLETE, "the variable has no name");
        return None;
    };
    let modes = variable.attribute("access").map_or_else(|| "read,write".into(), |modes| modes.to_ascii_lowercase());
    Some(Access {
        alias: variable.attribute("mapped-name").map_or_else(|| name.clone(), Text::from),
        name,
        is_read: modes.contains("read"),
        is_written: modes.contains("write"),
        is_required: modes.contains("required"),
    })
}
