//! Handlers, and the content of their elements as configuration.

use std::sync::Arc;

use agendum_expr::{Expression, Text, Value};
use agendum_model::{Code, Configuration, Extension, Field, Handler, HandlerKind, Source};

use super::problems::*;
use super::{Reader, verbatim};
use crate::NeedKind;
use crate::xml::Element;

impl<'a> Reader<'a> {
    /// An element that names a class.
    pub(super) fn delegation(&self, element: Element<'a>) -> Handler {
        let class = element.attribute("class");
        match &class {
            Some(class) => self.need(Text::new(&**class), NeedKind::Class, class.span()),
            None => element.report(INCOMPLETE, format_args!("{element} names no class, and fails when it is reached")),
        }
        let style = verbatim(element, "config-type").unwrap_or("field");
        let settings = element.children().filter(|_| matches!(style, "field" | "bean"));
        Handler {
            name: class.map(Text::from).unwrap_or_default(),
            fields: settings.map(|setting| field(setting.name(), value(setting, None))).collect(),
            configuration: Some(configuration(element, style)),
            ..Handler::default()
        }
    }

    /// An element that the host has registered. Its attributes are the handler's fields, as expressions.
    pub(super) fn registered(&self, element: Element<'a>) -> Handler {
        let fields = element.attributes().filter_map(|attribute| {
            let value = Source::Code(Code::Expression(self.expression(&attribute.read()?)));
            Some(Field { name: attribute.name().into(), value })
        });
        Handler {
            name: crate::element_binding(element.name()),
            kind: HandlerKind::Type,
            fields: fields.collect(),
            configuration: Some(configuration(element, "xml")),
            ..Handler::default()
        }
    }
}

fn field(name: &str, value: Value) -> Field {
    Field { name: name.into(), value: Source::Code(Code::Expression(Expression::constant(value))) }
}

fn configuration(element: Element, style: &str) -> Box<Configuration> {
    let (markup, tag) = (element.markup(), element.span());
    let content = markup.rfind('<').and_then(|closing| markup.get((tag.end - tag.start) as usize..closing));
    Box::new(Configuration { style: style.into(), xml: content.unwrap_or_default().trim().into(), tree: tree(element) })
}

pub fn tree(element: Element) -> Extension {
    Extension {
        namespace: element.namespace().into(),
        name: element.name().into(),
        text: element.text().map(Text::from).unwrap_or_default(),
        attributes: element.attributes().map(|attribute| (attribute.name().into(), attribute.value().into())).collect(),
        children: element.children().map(tree).collect(),
    }
}

/// A map if its children are entries, a list if it has others, and else its text, as the Java class that is named.
fn value(element: Element, class: Option<&str>) -> Value {
    if element.children().next().is_none() {
        return scalar(element.text().as_deref().unwrap_or_default(), class);
    }
    let entry = |entry: Element| {
        let key = entry.part("key")?.text().map(Text::from).unwrap_or_default();
        Some((key, value(entry.part("value")?, verbatim(element, "value-type"))))
    };
    match element.children().map(entry).collect() {
        Some(entries) => Value::Map(Arc::new(entries)),
        None => {
            element.children().map(|item| value(item, verbatim(element, "element-type"))).collect::<Vec<_>>().into()
        }
    }
}

/// Text that is not of its class stays text.
fn scalar(text: &str, class: Option<&str>) -> Value {
    let converted = match class.map(|class| class.trim_start_matches("java.lang.")) {
        Some("Integer" | "int" | "Short" | "short" | "Byte" | "byte") => text.parse().map(Value::Int).ok(),
        Some("Long" | "long") => text.parse().map(Value::Long).ok(),
        Some("Double" | "double" | "Float" | "float") => text.parse().map(Value::Double).ok(),
        Some("Boolean" | "boolean") => Some(Value::Bool(text.eq_ignore_ascii_case("true"))),
        _ => None,
    };
    converted.unwrap_or_else(|| text.into())
}
