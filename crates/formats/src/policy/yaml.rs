//! YAML as a tree that knows its places, and from which policy types can be read.

use std::fmt::{self, Display};
use std::ops::Range;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_saphyr::{Location, Spanned};

use super::problems::suggestion;
use crate::lines::Lines;

#[derive(Clone, Debug, Default)]
pub struct Yaml {
    pub shape: Shape,
    /// In bytes.
    pub place: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub enum Shape {
    #[default]
    Null,
    Bool(bool),
    /// With its spelling, since it may be meant as a name.
    Number(serde_json::Number, String),
    Text(String),
    List(Vec<Yaml>),
    Map(Vec<(Yaml, Yaml)>),
}

/// What is wrong with a value.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Flaw {
    pub message: String,
    pub place: Option<Range<usize>>,
}

/// The documents in a text.
pub fn parse(text: &str) -> Result<Vec<Yaml>, Flaw> {
    let mut documents: Vec<Yaml> = crate::read_yaml(text).map_err(|error| {
        let span = Lines::new(text).at(error.line, error.column);
        Flaw { message: error.to_string(), place: Some(span.start as usize..span.end as usize) }
    })?;
    documents.iter_mut().for_each(|document| document.spell_numbers(text));
    Ok(documents)
}

fn place_of(location: Location) -> Range<usize> {
    let start = location.span().byte_offset().unwrap_or(0) as usize;
    start..start + location.span().byte_len().unwrap_or(0) as usize
}

impl Yaml {
    pub fn text(text: &str) -> Self {
        Shape::Text(text.into()).into()
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.shape {
            Shape::Text(text) | Shape::Number(_, text) => Some(text),
            _ => None,
        }
    }

    /// Nothing at all counts as an empty map.
    pub fn entries(&self) -> Option<&[(Self, Self)]> {
        match &self.shape {
            Shape::Map(entries) => Some(entries),
            Shape::Null => Some(&[]),
            _ => None,
        }
    }

    fn spell_numbers(&mut self, source: &str) {
        match &mut self.shape {
            Shape::Number(_, spelling) => *spelling = source.get(self.place.clone()).unwrap_or(spelling).into(),
            Shape::List(items) => items.iter_mut().for_each(|item| item.spell_numbers(source)),
            Shape::Map(entries) => {
                entries.iter_mut().flat_map(|(key, value)| [key, value]).for_each(|part| part.spell_numbers(source));
            }
            _ => {}
        }
    }

    /// Puts a flaw here, unless it lies further in.
    fn own<T>(&self, result: Result<T, Flaw>) -> Result<T, Flaw> {
        result.map_err(|flaw| Flaw { place: flaw.place.or_else(|| Some(self.place.clone())), ..flaw })
    }
}

impl From<Shape> for Yaml {
    fn from(shape: Shape) -> Self {
        Self { shape, place: 0..0 }
    }
}

impl<'de> Deserialize<'de> for Yaml {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Spanned { value, defined, .. } = Spanned::deserialize(deserializer)?;
        Ok(Self { shape: value, place: place_of(defined) })
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Builder)
    }
}

struct Builder;

impl<'de> Visitor<'de> for Builder {
    type Value = Shape;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a text, number, list or map")
    }

    fn visit_unit<E>(self) -> Result<Shape, E> {
        Ok(Shape::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Shape, E> {
        Ok(Shape::Bool(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Shape, E> {
        Ok(Shape::Number(number.into(), number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Shape, E> {
        Ok(Shape::Number(number.into(), number.to_string()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Shape, E> {
        let finite = serde_json::Number::from_f64(number).ok_or_else(|| E::custom("a number must be finite"))?;
        Ok(Shape::Number(finite, number.to_string()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Shape, E> {
        Ok(Shape::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Shape, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Shape::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Shape, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Shape::Map)
    }
}

impl de::Error for Flaw {
    fn custom<T: Display>(message: T) -> Self {
        Self { message: message.to_string(), place: None }
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format_args!("there is no key `{key:.100}`{}", suggestion(key, known.iter().copied())))
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format_args!("`{word:.100}` means nothing here{}", suggestion(word, known.iter().copied())))
    }
}

/// Reads a map from some entries.
pub fn map<'y>(entries: impl Iterator<Item = (&'y Yaml, &'y Yaml)>) -> impl Deserializer<'y, Error = Flaw> {
    MapDeserializer::new(entries)
}

impl<'y> IntoDeserializer<'y, Flaw> for &'y Yaml {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A number serves as a name, one thing as a list of one, and a word or a map with one key as a variant.
impl<'y> Deserializer<'y> for &'y Yaml {
    type Error = Flaw;

    fn deserialize_any<V: Visitor<'y>>(self, visitor: V) -> Result<V::Value, Flaw> {
        self.own(match &self.shape {
            Shape::Null => visitor.visit_unit(),
            Shape::Bool(truth) => visitor.visit_bool(*truth),
            Shape::Number(number, _) => number.deserialize_any(visitor).map_err(de::Error::custom),
            Shape::Text(text) => visitor.visit_str(text),
            Shape::List(items) => SeqDeserializer::new(items.iter()).deserialize_any(visitor),
            Shape::Map(entries) => map(entries.iter().map(|(key, value)| (key, value))).deserialize_any(visitor),
        })
    }

    fn deserialize_str<V: Visitor<'y>>(self, visitor: V) -> Result<V::Value, Flaw> {
        match self.as_str() {
            Some(text) => self.own(visitor.visit_str(text)),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'y>>(self, visitor: V) -> Result<V::Value, Flaw> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'y>>(self, visitor: V) -> Result<V::Value, Flaw> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'y>>(self, visitor: V) -> Result<V::Value, Flaw> {
        self.own(if matches!(self.shape, Shape::Null) { visitor.visit_none() } else { visitor.visit_some(self) })
    }

    fn deserialize_seq<V: Visitor<'y>>(self, visitor: V) -> Result<V::Value, Flaw> {
        let items = match &self.shape {
            Shape::List(items) => items.as_slice(),
            Shape::Null => &[],
            _ => std::slice::from_ref(self),
        };
        self.own(SeqDeserializer::new(items.iter()).deserialize_any(visitor))
    }

    fn deserialize_enum<V: Visitor<'y>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Flaw> {
        static NOTHING: Yaml = Yaml { shape: Shape::Null, place: 0..0 };
        self.own(match (&self.shape, self.entries()) {
            (Shape::Text(_), _) => {
                visitor.visit_enum(Variant(self, &NOTHING)).map_err(|flaw| Flaw { place: None, ..flaw })
            }
            (_, Some([(word, content)])) => visitor.visit_enum(Variant(word, content)),
            _ => Err(de::Error::custom(format_args!("expected exactly one of {}", known.join(", ")))),
        })
    }

    forward_to_deserialize_any! {
        <W: Visitor<'y>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct newtype_struct tuple
        tuple_struct map struct ignored_any
    }
}

/// A word, and what it is given.
struct Variant<'y>(&'y Yaml, &'y Yaml);

impl<'y> de::EnumAccess<'y> for Variant<'y> {
    type Error = Flaw;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'y>>(self, seed: S) -> Result<(S::Value, Self), Flaw> {
        Ok((seed.deserialize(self.0)?, self))
    }
}

impl<'y> de::VariantAccess<'y> for Variant<'y> {
    type Error = Flaw;

    fn unit_variant(self) -> Result<(), Flaw> {
        Deserialize::deserialize(self.1)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'y>>(self, seed: S) -> Result<S::Value, Flaw> {
        seed.deserialize(self.1).map_err(|flaw| match (&self.1.shape, self.0.as_str()) {
            (Shape::Null, Some(word)) => de::Error::custom(format_args!("`{word}` needs a value")),
            _ => flaw,
        })
    }

    fn tuple_variant<V: Visitor<'y>>(self, _: usize, visitor: V) -> Result<V::Value, Flaw> {
        self.1.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'y>>(self, _: &'static [&'static str], visitor: V) -> Result<V::Value, Flaw> {
        self.1.deserialize_any(visitor)
    }
}
