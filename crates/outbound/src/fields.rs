//! A task's evaluated fields, read by type.

use std::borrow::Cow;
use std::fmt::Display;

use agendum_expr::{Error, Value, Variables};

#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub node_id: &'a str,
    values: &'a Variables,
}

impl<'a> Fields<'a> {
    pub fn new(node_id: &'a str, values: &'a Variables) -> Self {
        Self { node_id, values }
    }

    /// The field's value, unless it is absent, null or blank.
    pub fn get(self, name: &str) -> Option<&'a Value> {
        self.values
            .get(name)
            .filter(|value| !value.is_null() && value.as_str().is_none_or(|text| !text.trim().is_empty()))
    }

    pub fn text(self, name: &str) -> Option<Cow<'a, str>> {
        self.get(name).map(as_text)
    }

    /// A text that must stay on one line, without the blanks around it.
    pub fn line(self, name: &str) -> Result<Option<String>, Error> {
        self.text(name).map(|text| self.one_line(name, &text)).transpose()
    }

    pub fn required(self, name: &str) -> Result<String, Error> {
        self.line(name)?.ok_or_else(|| self.invalid(name, "it is missing"))
    }

    pub fn flag(self, name: &str) -> bool {
        self.text(name).is_some_and(|text| text.trim().eq_ignore_ascii_case("true"))
    }

    /// The items of a list, or else the value alone.
    pub fn items(self, name: &str) -> Vec<Value> {
        self.get(name)
            .map_or_else(Vec::new, |value| value.items().map_or_else(|| vec![value.clone()], |items| items.to_vec()))
    }

    /// Names and values from a map, a list of `Name: value`, or a text with one of those on each line.
    pub fn headers(self, name: &str) -> Result<Vec<(String, String)>, Error> {
        let header = |key: &str, value: &str| Ok((self.one_line(name, key)?, self.one_line(name, value)?));
        let lines = match self.get(name) {
            Some(Value::Map(map)) => return map.iter().map(|(key, value)| header(key, &as_text(value))).collect(),
            Some(Value::Text(text)) => text.lines().map(Value::from).collect(),
            _ => self.items(name),
        };
        let lines = lines.iter().map(as_text).filter(|line| !line.trim().is_empty());
        // The line is not quoted, since it may hold a token.
        let malformed =
            |at: usize| self.invalid(name, format_args!("header {} is not of the form `Name: value`", at + 1));
        let parse = |(at, line): (usize, Cow<str>)| {
            line.split_once(':').map_or(Err(malformed(at)), |(key, value)| header(key, value))
        };
        lines.enumerate().map(parse).collect()
    }

    /// Refuses the characters by which a user's text could end a header and start another.
    pub fn one_line(self, name: &str, text: &str) -> Result<String, Error> {
        let text = text.trim();
        if text.contains(|character: char| character.is_control() && character != '\t') {
            return Err(self.invalid(name, "it holds a line break or another control character"));
        }
        Ok(text.to_owned())
    }

    pub fn invalid(self, name: &str, reason: impl Display) -> Error {
        Error::failed(format_args!("field `{name}` of task `{}` cannot be used: {reason}", self.node_id))
    }
}

pub fn as_text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Text(text) => text.as_str().into(),
        Value::Null => "".into(),
        other => other.to_string().into(),
    }
}
