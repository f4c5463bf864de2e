//! Items as text.

use super::{Item, Machine, Notation};
use crate::{
    Error, MAX_VALUE_DEPTH, Text, Value,
    library::exception,
    semantics::Semantics,
    value::{java_date, too_deep},
};

impl Machine<'_> {
    /// What `toString` gives.
    pub fn text(&mut self, item: &Item) -> Result<Text, Error> {
        if let Item::Plain(Value::Text(text)) = item {
            self.budget.scan(text.len())?;
            return Ok(text.clone());
        }
        let mut out = String::new();
        self.write(&mut out, item)?;
        self.budget.build_text(&out)
    }

    pub fn join(&mut self, items: &[Item], separator: &str) -> Result<Item, Error> {
        let mut out = String::new();
        self.write_all(&mut out, items, separator, MAX_VALUE_DEPTH)?;
        self.string(out)
    }

    pub fn write(&mut self, out: &mut String, item: &Item) -> Result<(), Error> {
        self.write_within(out, item, MAX_VALUE_DEPTH)
    }

    fn write_within(&mut self, out: &mut String, item: &Item, levels: usize) -> Result<(), Error> {
        match item {
            Item::Plain(Value::Text(text)) => out.push_str(text),
            Item::Plain(Value::Date(instant)) => out.push_str(&java_date(*instant, &self.context.zone())),
            Item::Plain(value) => out.push_str(&value.to_string()),
            Item::Builder(builder) => out.push_str(&self.heap[*builder]),
            Item::Map(_) | Item::Entry(_) => self.write_container(out, item, levels)?,
            _ if item.is_collection() => self.write_container(out, item, levels)?,
            _ => out.push_str(&self.label(item)),
        }
        self.budget.check_room(out.len())
    }

    fn label(&self, item: &Item) -> String {
        match item {
            Item::Instant(instant) => instant.to_string(),
            Item::Exception(error) => exception::to_string(error),
            Item::Class(class) => format!("class {}", class.name),
            Item::Pattern(pattern) => pattern.source.to_string(),
            Item::Zone(zone) if let Some(name) = zone.iana_name() => name.to_owned(),
            Item::Missing => String::new(),
            _ => item.described(),
        }
    }

    fn write_container(&mut self, out: &mut String, item: &Item, levels: usize) -> Result<(), Error> {
        let levels = levels.checked_sub(1).ok_or_else(too_deep)?;
        let (open, equals, close) = match (item, self.semantics) {
            _ if self.notation(item) == Notation::Json => {
                return self.export(item).map(|json| *out += &json.to_string());
            }
            (Item::Entry(entry), _) => {
                let (key, value) = self.heap[*entry].clone();
                return self.write_all(out, &[key, value], "=", levels);
            }
            (Item::Map(_), semantics) if semantics != Semantics::Groovy => ("{", "=", "}"),
            (Item::Map(_), Semantics::Groovy) if self.is_empty(item) => ("[:", "", "]"),
            _ => ("[", ":", "]"),
        };
        out.push_str(open);
        if let Item::Map(map) = item {
            for (position, (key, value)) in self.entries(*map)?.into_iter().enumerate() {
                out.push_str(if position > 0 { ", " } else { "" });
                self.write_all(out, &[key, value], equals, levels)?;
            }
        } else {
            let items = self.items(item)?;
            self.write_all(out, &items, ", ", levels)?;
        }
        out.push_str(close);
        Ok(())
    }

    fn write_all(&mut self, out: &mut String, items: &[Item], separator: &str, levels: usize) -> Result<(), Error> {
        for (position, item) in items.iter().enumerate() {
            out.push_str(if position > 0 { separator } else { "" });
            self.write_within(out, item, levels)?;
        }
        Ok(())
    }
}
