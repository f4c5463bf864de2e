//! How variables get into and out of a node.

use agendum_expr::{Expression, Text, Value};
use agendum_model::{Code, Copying, Mapping, Parameter, Source};

use super::problems::*;
use super::site::Site;
use crate::xml::Element;

impl<'a> Site<'a> {
    /// The `<in>` or `<out>` elements of `holder`, but for one that only gives a business key.
    pub fn mappings(&self, holder: Element<'a>, direction: &'a str) -> Vec<Mapping> {
        let read = |element: Element<'a>| {
            let copy = match element.attribute("variables").as_deref() {
                Some("all") => Copying::All,
                _ if element.attribute("businessKey").is_some() && element.attribute("target").is_none() => {
                    return None;
                }
                _ => self.copying(element)?,
            };
            Some(Mapping { copy, reads_local: element.flag("local").unwrap_or(false) })
        };
        holder.extensions(direction).filter_map(read).collect()
    }

    /// The business key that an `<in>` of `holder` gives.
    pub fn mapped_business_key(&self, holder: Element<'a>) -> Option<Expression> {
        holder.extensions("in").find_map(|element| element.attribute("businessKey")).map(|key| self.expression(key))
    }

    pub fn copyings(&self, elements: impl Iterator<Item = Element<'a>>) -> Vec<Copying> {
        elements.filter_map(|element| self.copying(element)).collect()
    }

    fn copying(&self, element: Element<'a>) -> Option<Copying> {
        let (source, computed) = (element.attribute("source"), element.attribute("sourceExpression"));
        let transient = element.flag("transient").unwrap_or(false);
        let target = element.attribute("targetExpression").or(element.attribute("target"));
        // Only a member of an aggregation keeps its name when it is given no other.
        let target = target.or_else(|| source.clone().filter(|_| element.name() == "variable"));
        let target = self.expression(target.or_else(|| element.ignore("it has no target"))?);
        match (computed, source) {
            (Some(source), _) => Some(Copying::Computed { source: self.expression(source), target, transient }),
            (None, Some(source)) => Some(Copying::Variable { source: source.into(), target, transient }),
            (None, None) => element.ignore("it has no source"),
        }
    }

    /// The locals that a node makes on entry.
    pub fn inputs(&self) -> Vec<Parameter> {
        let mut inputs = self.parameters(self.element.extensions("inputOutput"), "inputParameter");
        if self.element.is("scriptTask") {
            inputs.extend(self.element.extensions("in").filter_map(|element| self.script_input(element)));
        }
        inputs
    }

    /// The variables that a node sets on exit. Those of a connector come first.
    pub fn outputs(&self) -> Vec<Parameter> {
        let definitions = self.element.all("messageEventDefinition");
        let connectors = definitions.chain([self.element]).flat_map(Element::extension_elements);
        let connectors = connectors.filter(|element| element.name() == "connector" && element.is_understood());
        let blocks = connectors.flat_map(|connector| connector.parts("inputOutput"));
        self.parameters(blocks.chain(self.element.extensions("inputOutput")), "outputParameter")
    }

    fn script_input(&self, element: Element<'a>) -> Option<Parameter> {
        let name = element.attribute("target").or_else(|| element.ignore("it has no target"))?;
        let text = element.attribute("sourceExpression").or_else(|| {
            let source = element.attribute("source")?;
            let quoted = source.replace('\\', "\\\\").replace('\'', "\\'");
            source.piece(&format!("${{execution.getVariable('{quoted}')}}"))
        });
        let value = self.expression(text.or_else(|| element.ignore("it has no source"))?);
        Some(Parameter { name: name.into(), value: Source::Code(Code::Expression(value)) })
    }

    /// The parameters of one kind in `<inputOutput>` blocks.
    pub fn parameters(&self, blocks: impl Iterator<Item = Element<'a>>, kind: &'a str) -> Vec<Parameter> {
        let read = |parameter: Element<'a>| {
            let name = Text::from(parameter.required("name", MISSING_SETTING)?);
            Some(Parameter { name, value: self.content(parameter) })
        };
        blocks.flat_map(|block| block.parts(kind)).filter_map(read).collect()
    }

    /// What stands inside a parameter or a map's entry.
    fn content(&self, holder: Element<'a>) -> Source {
        holder.children().find_map(|child| self.structure(child)).unwrap_or_else(|| self.plain_value(holder))
    }

    fn structure(&self, element: Element<'a>) -> Option<Source> {
        let entry =
            |entry: Element<'a>| Some((self.expression(entry.required("key", MISSING_SETTING)?), self.content(entry)));
        let source = match element.name() {
            "script" => Source::Code(self.script_element(element)),
            "list" => Source::List(element.children().filter_map(|item| self.structure(item)).collect()),
            "map" => Source::Map(element.parts("entry").filter_map(entry).collect()),
            "value" | "null" => self.plain_value(element),
            _ => return None,
        };
        element.understood();
        Some(source)
    }

    fn plain_value(&self, holder: Element) -> Source {
        let null = || Expression::constant(Value::Null);
        Source::Code(Code::Expression(holder.text().map_or_else(null, |text| self.expression(text))))
    }
}
