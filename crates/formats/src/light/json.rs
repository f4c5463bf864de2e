//! LogicFlow's JSON: a list of nodes and a list of edges, each with its `properties`.

use std::collections::BTreeMap;

use agendum_expr::Text;
use agendum_model::{Point, Span};
use serde_json::Value;
use serde_json::value::RawValue;

use super::diagram::usual_size;
use super::problems::*;
use super::sketch::{Frame, Line, Part, Route, Setting, Sketch, Syntax};
use crate::lines::Lines;
use crate::report::{Report, TOO_LARGE};

/// How many nodes, edges or points a list may have.
const MAX_ITEMS: usize = 500_000;

/// Members stay slices of the file until they are needed, which is how their places are known.
type Object<'a> = BTreeMap<String, &'a RawValue>;

struct Reader<'a> {
    text: &'a str,
    lines: &'a Lines<'a>,
    report: &'a Report,
}

pub fn sketch<'a>(text: &'a str, lines: &'a Lines<'a>, report: &'a Report) -> Option<Sketch<'a>> {
    let reader = Reader { text, lines, report };
    let root: &RawValue = serde_json::from_str(text).map_err(|error| reader.malformed(&error)).ok()?;
    let mut top = reader.object(root, "the process")?;
    let nodes = reader.list(top.remove("nodes"), "`nodes`").into_iter().filter_map(|node| reader.node(node)).collect();
    let lines = reader.list(top.remove("edges"), "`edges`").into_iter().filter_map(|edge| reader.edge(edge)).collect();
    let (id, name) = (text_of(top.remove("name")).unwrap_or_default(), text_of(top.remove("displayName")));
    let (kind, span, settings) = ("process".into(), reader.span(root), reader.settings(top));
    let process = Part { kind, id, name, span, settings, children: Vec::new(), report };
    Some(Sketch { syntax: Syntax::Json, process, nodes, lines })
}

impl<'a> Reader<'a> {
    /// A node is placed by its centre.
    fn node(&self, raw: &'a RawValue) -> Option<(Part<'a>, Option<Frame>)> {
        let mut members = self.object(raw, "a node")?;
        let mut part = self.part(raw, &mut members);
        let (usual_width, usual_height) = usual_size(&part.kind);
        let width = number(part.text("width")).unwrap_or(usual_width);
        let height = number(part.text("height")).unwrap_or(usual_height);
        let top_left = |centre: Point| Point { x: centre.x - width / 2.0, y: centre.y - height / 2.0 };
        Some((part, point(raw).map(|centre| Frame { top_left: top_left(centre), width, height })))
    }

    fn edge(&self, raw: &'a RawValue) -> Option<Line<'a>> {
        let mut members = self.object(raw, "an edge")?;
        let part = Part { kind: "edge".into(), ..self.part(raw, &mut members) };
        let mut points = self.list(members.remove("pointsList"), "`pointsList`");
        if points.is_empty() {
            points.extend(["startPoint", "endPoint"].iter().filter_map(|end| members.remove(*end)));
        }
        let points: Vec<_> = points.into_iter().filter_map(point).collect();
        let route = if points.len() < 2 { Route::Bends(Vec::new()) } else { Route::Whole(points) };
        let [from, to] = ["sourceNodeId", "targetNodeId"].map(|end| text_of(members.remove(end)).unwrap_or_default());
        Some(Line { part, from, to, route })
    }

    fn part(&self, raw: &'a RawValue, members: &mut Object<'a>) -> Part<'a> {
        let kind = text_of(members.remove("type")).unwrap_or_default();
        let kind = match kind.strip_prefix("snaker:").unwrap_or(&kind) {
            "subProcess" | "wfSubProcess" => "subprocess",
            kind => kind,
        };
        let label = members.remove("text");
        let name = text_of(label.and_then(as_object).map_or(label, |mut label| label.remove("value")));
        let properties = members.remove("properties").and_then(|raw| self.object(raw, "`properties`"));
        let mut properties = properties.unwrap_or_default();
        // What stands in `field` wins, so it comes last.
        let field = properties.get("field").copied().and_then(as_object);
        properties.retain(|name, _| name != "field" || field.is_none());
        Part {
            kind: kind.into(),
            id: text_of(members.remove("id")).unwrap_or_default(),
            name,
            span: self.span(raw),
            settings: [properties].into_iter().chain(field).flat_map(|members| self.settings(members)).collect(),
            children: Vec::new(),
            report: self.report,
        }
    }

    fn settings(&self, members: Object<'a>) -> Vec<Setting> {
        let setting = |(name, raw): (String, &'a RawValue)| {
            // A policy's value is YAML, which a JSON list already is.
            let is_yaml = name.starts_with(crate::policy::PREFIX) && raw.get().starts_with('[');
            let value = if is_yaml { raw.get().into() } else { text_of(Some(raw))? };
            Some(Setting { name: name.into(), value, span: self.span(raw) })
        };
        members.into_iter().filter_map(setting).collect()
    }

    fn object(&self, raw: &'a RawValue, what: &str) -> Option<Object<'a>> {
        as_object(raw).or_else(|| self.misshapen(raw, what, "an object"))
    }

    fn list(&self, raw: Option<&'a RawValue>, what: &str) -> Vec<&'a RawValue> {
        let Some(raw) = raw else { return Vec::new() };
        match serde_json::from_str::<Vec<_>>(raw.get()) {
            Ok(items) if items.len() <= MAX_ITEMS => return items,
            Ok(_) => self.report.add(TOO_LARGE, self.span(raw), format_args!("{what} has over {MAX_ITEMS} items")),
            Err(_) => _ = self.misshapen::<()>(raw, what, "a list"),
        }
        Vec::new()
    }

    /// Null is as good as nothing.
    fn misshapen<T>(&self, raw: &RawValue, what: &str, shape: &str) -> Option<T> {
        if raw.get() != "null" {
            self.report.add(BAD_JSON, self.span(raw), format_args!("{what} must be {shape}"));
        }
        None
    }

    /// The error counts its column in bytes.
    fn malformed(&self, error: &serde_json::Error) {
        let line = self.lines.at(error.line() as u32, 1).start as usize;
        let at = self.text.floor_char_boundary(line + error.column().saturating_sub(1));
        let span = self.lines.span(at..self.text.ceil_char_boundary(at + 1));
        self.report.add(BAD_JSON.advising("mend the JSON"), span, error);
    }

    /// As much of a value as stands on its first line.
    fn span(&self, raw: &RawValue) -> Span {
        let start = raw.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.lines.span(start..start + raw.get().lines().next().map_or(0, str::len))
    }
}

fn as_object(raw: &RawValue) -> Option<Object<'_>> {
    serde_json::from_str(raw.get()).ok()
}

/// A value as an XML attribute would have it, with commas between the items of a plain list. `None` if it is blank.
fn text_of(raw: Option<&RawValue>) -> Option<Text> {
    let plain = |value: &Value| match value {
        Value::String(text) => Some(text.trim().to_owned()),
        Value::Null => Some(String::new()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        Value::Array(_) | Value::Object(_) => None,
    };
    let text = match serde_json::from_str(raw?.get()) {
        Ok(Value::Array(items)) => items.iter().map(plain).collect::<Option<Vec<_>>>().map(|items| items.join(",")),
        other => other.ok().and_then(|value| plain(&value)),
    };
    Some(text.map_or(Text::new(raw?.get()), Text::from)).filter(|text| !text.is_empty())
}

fn number(text: Option<Text>) -> Option<f32> {
    text?.parse().ok().filter(|number: &f32| number.is_finite())
}

fn point(raw: &RawValue) -> Option<Point> {
    let mut members = as_object(raw)?;
    Some(Point { x: number(text_of(members.remove("x")))?, y: number(text_of(members.remove("y")))? })
}
