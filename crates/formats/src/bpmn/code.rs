//! Expressions, conditions and scripts.

use agendum_expr::{Expression, Script, SyntaxError, Text};
use agendum_model::{Code, ForeignScript, ScriptSource, Span};

use super::problems::*;
use super::site::Site;
use crate::NeedKind;

use crate::xml::{Element, Quoted, Written};

const JUEL: &str = "juel";
const GROOVY: &str = "groovy";
const JAVASCRIPT: &str = "javascript";

/// Names that the engine itself provides, and that are therefore no beans.
const IMPLICIT_OBJECTS: [&str; 6] =
    ["execution", "task", "externalTask", "variableContainer", "authenticatedUserId", "currentTenantId"];

/// Reads text that people see, where `${` may be meant as it stands.
pub fn text_or_expression(written: &Written) -> Expression {
    Expression::parse(written).unwrap_or_else(|error| {
        written.report(RAW_TEXT, format_args!("{written} is taken as plain text: {error}"));
        Expression::constant(&**written)
    })
}

/// Code that fails when it is reached.
pub fn failing(reason: &str) -> Code {
    Code::Expression(Expression::failing("", reason))
}

impl Site<'_> {
    pub fn vendor_expression(&self, element: Element, name: &str) -> Option<Expression> {
        element.vendor(name).map(|written| self.expression(written))
    }

    /// An expression that falls back to its own text.
    pub fn label(&self, written: Written) -> Expression {
        self.noting_beans(text_or_expression(&written), &written)
    }

    /// Bad syntax is reported, and gives an expression that fails.
    pub fn expression(&self, written: Written) -> Expression {
        match Expression::parse(&written) {
            Ok(expression) => self.noting_beans(expression, &written),
            Err(error) => {
                let blank_lines = written.untrimmed().split('\n').take_while(|line| line.trim().is_empty()).count();
                let message = format!("cannot read the expression {written}: {error}");
                self.element.file.report.add(BAD_EXPRESSION, written.line(blank_lines + error.line), &message);
                Expression::failing(written, message)
            }
        }
    }

    fn noting_beans(&self, expression: Expression, written: &Written) -> Expression {
        self.note_beans(expression.receivers(), written);
        expression
    }

    fn note_beans(&self, receivers: Vec<Text>, written: &Written) {
        for name in receivers.into_iter().filter(|name| !IMPLICIT_OBJECTS.contains(&name.as_str())) {
            self.need(name, NeedKind::Bean, written.span());
        }
    }

    /// Reads an element such as `conditionExpression`. An empty one is no condition.
    pub fn condition(&self, element: Element) -> Option<Code> {
        // Modellers write their default language, a URI, even around JUEL.
        let is_juel = |language: &Written| {
            language.contains("://")
                && element.text().is_some_and(|text| text.starts_with("${") || text.starts_with("#{"))
        };
        let language = element.attribute("language").filter(|language| !is_juel(language));
        let language = language.map(|language| language_name(&language)).filter(|language| *language != JUEL);
        if let Some(language) = language
            && self.heeds(self.habits().script_conditions, element, "the language of a condition")
        {
            return self.script(&language, element.text(), element.vendor("resource"));
        }
        let text = element.text()?;
        if !text.contains("${") && !text.contains("#{") {
            let problem = WILL_FAIL.advising("write it in JUEL, inside ${ and }; XPath and FEEL are not read");
            element.report(
                problem,
                format_args!("the condition {text} has no ${{...}}, so it is taken as text and cannot be tested"),
            );
        }
        Some(Code::Expression(self.expression(text)))
    }

    /// Reads a vendor's `<script>`.
    pub fn script_element(&self, script: Element) -> Code {
        let format = script.attribute("scriptFormat").or_else(|| script.attribute("language"));
        self.required_script(script, format, script.text(), script.attribute("resource"))
    }

    pub fn required_script(
        &self,
        owner: Element,
        format: Option<Written>,
        source: Option<Written>,
        resource: Option<Written>,
    ) -> Code {
        let language = format.map_or(JUEL.into(), |format| language_name(&format));
        let code = self.script(&language, source, resource).or_else(|| owner.lacks("script", MISSING_SETTING));
        code.unwrap_or_else(|| failing("the script is empty"))
    }

    fn script(&self, language: &Text, source: Option<Written>, resource: Option<Written>) -> Option<Code> {
        if let Some(resource) = resource {
            let span = resource.span();
            return Some(self.foreign(language, ScriptSource::Resource(self.expression(resource)), span, None));
        }
        let source = source?;
        let refusal = match language.as_str() {
            JUEL => return Some(Code::Expression(self.expression(source))),
            GROOVY => match Script::parse(source.untrimmed()) {
                Ok(script) => {
                    self.note_beans(script.receivers(), &source);
                    return Some(Code::Script(script));
                }
                Err(error) => Some((source.line(error.line), error)),
            },
            _ => None,
        };
        Some(self.foreign(language, ScriptSource::Inline(source.untrimmed().into()), source.span(), refusal))
    }

    /// `refusal` says where and why the built-in interpreter gave up.
    fn foreign(&self, language: &Text, source: ScriptSource, span: Span, refusal: Option<(Span, SyntaxError)>) -> Code {
        let binding = self.script_binding();
        let (place, obstacle) = match (&refusal, &source) {
            (Some((place, error)), _) => (*place, error.to_string()),
            (None, ScriptSource::Resource(_)) => (span, "it is in a file of its own".into()),
            (None, ScriptSource::Inline(_)) => (span, format!("the language {} is not built in", Quoted(language))),
        };
        if *language != JAVASCRIPT {
            let message = format_args!("this script needs a handler bound to `{binding}`: {obstacle}");
            self.element.file.report.add(FOREIGN_SCRIPT, place, message);
        }
        let text = match &source {
            ScriptSource::Inline(text) => text.clone(),
            ScriptSource::Resource(_) => Text::default(),
        };
        let reason = refusal.map(|(_, error)| error.message);
        self.need(binding.clone(), NeedKind::Script { language: language.clone(), source: text, reason }, span);
        Code::Foreign(Box::new(ForeignScript { language: language.clone(), source, binding, line: span.line }))
    }
}

fn language_name(format: &str) -> Text {
    let name = format.to_lowercase();
    match name.trim_start_matches("text/").trim_start_matches("application/").trim_start_matches("x-") {
        "js" | JAVASCRIPT | "ecmascript" | "nashorn" | "rhino" | "graal.js" => JAVASCRIPT.into(),
        GROOVY | "http://groovy.codehaus.org/" => GROOVY.into(),
        _ => name.into(),
    }
}
