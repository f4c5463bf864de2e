//! `a.b` and `a[b]`, for reading and for assignment.

use super::{exception, position, span, statics};
use crate::{
    Error, Object, Value,
    eval::{Id, Item, List, Machine, Range},
    semantics::Semantics,
};

impl Machine<'_> {
    pub fn member(&mut self, of: &Item, key: &Item) -> Result<Item, Error> {
        match (of, key) {
            (_, Item::Plain(Value::Null)) if self.semantics.overlooks_null() => Ok(Item::NULL),
            (Item::Map(map), _) => Ok(self.get(*map, key)?.unwrap_or(Item::NULL)),
            (Item::Plain(Value::Null), _) => Err(on_null("read", &self.text(key)?)),
            (Item::Plain(Value::Object(_) | Value::Opaque(_)), _) if key.as_str().is_none() => {
                self.call(of, "get", std::slice::from_ref(key))
            }
            (_, Item::Range(range)) => self.slice(of, *range),
            (_, Item::Plain(Value::Text(name))) if name.parse::<i64>().is_err() => self.property(of, name),
            _ => self.index(of, key.long()?),
        }
    }

    fn property(&mut self, of: &Item, name: &str) -> Result<Item, Error> {
        if let Item::Class(class) = of
            && let Some(constant) = statics::constant(class, name)?
        {
            return Ok(constant);
        }
        if let ("length", Some(size)) = (name, self.size(of)) {
            return Ok(size.into());
        }
        if self.semantics == Semantics::Jsp {
            return self.property_or_method(of, name);
        }
        for prefix in ["get", "is"] {
            if let Some(value) = self.try_call(of, &accessor(prefix, name), &[])? {
                return Ok(value);
            }
        }
        if of.is_collection() && self.semantics == Semantics::Groovy {
            return self.nested(1, |machine| machine.property_of_each(of, name));
        }
        Err(no_such_property(of, name))
    }

    /// A bean cannot be asked which methods it has, so it is called by the name as written.
    fn property_or_method(&mut self, of: &Item, name: &str) -> Result<Item, Error> {
        let is_bean = matches!(of, Item::Plain(Value::Object(Object::Bean(_))));
        for prefix in ["get", "is"].into_iter().filter(|_| !is_bean) {
            match self.try_call(of, &accessor(prefix, name), &[]) {
                Ok(None) | Err(Error::Failed(_)) => {}
                found => return found.map(|value| value.unwrap_or(Item::NULL)),
            }
        }
        self.try_call(of, name, &[])?.ok_or_else(|| no_such_property(of, name))
    }

    fn property_of_each(&mut self, collection: &Item, name: &str) -> Result<Item, Error> {
        let mut items = self.items(collection)?;
        items.retain(|item| !item.is_null());
        for item in &mut items {
            *item = self.member(item, &name.into())?;
        }
        self.list(items)
    }

    /// Past the end of a list there is null. Groovy counts a negative index from the end.
    fn index(&mut self, of: &Item, index: i64) -> Result<Item, Error> {
        if of.as_str().is_some() {
            return self.slice(of, Range { from: index, to: index, includes_end: true });
        }
        let at = match self.size(of) {
            Some(size) if self.semantics == Semantics::Groovy => from_either_end(index, size),
            _ => index,
        };
        let Ok(at) = usize::try_from(at) else { return Ok(Item::NULL) };
        let item = match of {
            Item::List(list) => self.item_at(*list, at)?,
            Item::Range(range) => range.get(at),
            Item::Set(_) | Item::Matcher(_) | Item::Plain(Value::Bytes(_)) => self.items(of)?.into_iter().nth(at),
            _ => return Err(of.is_not("a list, a map or a string")),
        };
        Ok(item.unwrap_or(Item::NULL))
    }

    /// The part of a string or a list between two indexes, backwards if the first is the greater.
    fn slice(&mut self, of: &Item, range: Range) -> Result<Item, Error> {
        let size = of.as_str().map(|text| text.encode_utf16().count()).or(self.size(of));
        let size = size.ok_or_else(|| of.is_not("a list or a string"))?;
        let (from, to) = (from_either_end(range.from, size), from_either_end(range.to, size));
        let end = i64::from(range.includes_end);
        let (low, high) =
            if from <= to { (from, to.saturating_add(end)) } else { (to + 1 - end, from.saturating_add(1)) };
        span(low, high, size)?;
        let part =
            self.call(of, if of.as_str().is_some() { "substring" } else { "subList" }, &[low.into(), high.into()])?;
        if from <= to { Ok(part) } else { self.call(&part, "reverse", &[]) }
    }

    pub fn set_member(&mut self, of: &Item, key: Item, value: Item) -> Result<(), Error> {
        match of {
            Item::Map(map) => self.put(*map, key, value).map(drop),
            Item::List(list) => self.set_item(*list, key.long()?, value),
            _ => {
                let name = self.text(&key)?;
                if of.is_null() {
                    return Err(on_null("set", &name));
                }
                self.try_call(of, &accessor("set", &name), &[value])?
                    .map(drop)
                    .ok_or_else(|| no_such_property(of, &name))
            }
        }
    }

    /// Groovy pads the list with nulls to reach an index past its end.
    fn set_item(&mut self, list: Id<List>, index: i64, value: Item) -> Result<(), Error> {
        let size = self.open_list(list)?.len();
        let at = match (self.semantics, usize::try_from(index)) {
            (Semantics::Groovy, Ok(at)) => at,
            (Semantics::Groovy, Err(_)) => position(from_either_end(index, size), size)?,
            _ => position(index, size)?,
        };
        let items = self.change_list(list, (at + 1).saturating_sub(size))?;
        items.resize(size.max(at + 1), Item::NULL);
        items[at] = value;
        Ok(())
    }
}

fn from_either_end(index: i64, size: usize) -> i64 {
    if index < 0 { index.saturating_add_unsigned(size as u64) } else { index }
}

/// `getName` from `get` and `name`.
fn accessor(prefix: &str, property: &str) -> String {
    let mut letters = property.chars();
    let mut method = String::with_capacity(prefix.len() + property.len());
    method.push_str(prefix);
    method.extend(letters.next().map(|first| first.to_ascii_uppercase()));
    method + letters.as_str()
}

fn on_null(verb: &str, name: &str) -> Error {
    Error::thrown(exception::NULL_POINTER, format_args!("cannot {verb} `{name}` of null"))
}

fn no_such_property(of: &Item, name: &str) -> Error {
    Error::thrown(exception::MISSING_PROPERTY, format_args!("{} has no property `{name}`", of.described()))
}
