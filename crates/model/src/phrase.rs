//! What the engine says to people, in a form that a client can say in another language.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

/// A sentence or a part of one: what kind it is, and the facts that fill it in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Phrase {
    /// Stable, such as `has-seat`.
    pub kind: &'static str,
    /// By name. Each is a text, or a phrase of its own.
    pub facts: BTreeMap<&'static str, Fact>,
    /// In English. Replies have it in a field beside the phrase.
    #[serde(skip)]
    pub text: String,
}

/// What fills a gap in a phrase.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Fact {
    Text(String),
    Phrase(Phrase),
}

/// Makes a [`Phrase`] of a kind, its English and its facts, which are written as the named arguments of `format!` are.
///
/// Each kind needs its Chinese in `console/src/server/messages/zh.json`.
#[macro_export]
macro_rules! phrase {
    ($kind:literal, $text:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::ToFact as _;
        $($(let $name = &$value;)? let $name = $name.to_fact();)*
        $crate::Phrase { kind: $kind, text: format!($text), facts: [$((stringify!($name), $name)),*].into() }
    }};
}

/// Anything that can be shown is a text. A phrase is not `Display`, so that it cannot become one by mistake.
pub trait ToFact {
    fn to_fact(&self) -> Fact;
}

impl<T: fmt::Display + ?Sized> ToFact for T {
    fn to_fact(&self) -> Fact {
        Fact::Text(self.to_string())
    }
}

impl ToFact for Phrase {
    fn to_fact(&self) -> Fact {
        Fact::Phrase(self.clone())
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Text(text) | Self::Phrase(Phrase { text, .. })) = self;
        formatter.pad(text)
    }
}

impl Phrase {
    /// Text that is the same in any language, such as an id.
    pub fn verbatim(text: impl fmt::Display) -> Self {
        phrase!("verbatim", "{text}", text)
    }

    /// Fills a gap that is to stay empty.
    pub fn nothing() -> Self {
        Self::verbatim("")
    }

    /// A label, on one line and not too long.
    pub fn quoted(label: &str) -> Self {
        phrase!("quoted", "\"{label}\"", label = format!("{:.80}", Vec::from_iter(label.split_whitespace()).join(" ")))
    }

    /// Such as `a, b and c`.
    pub fn all_of(items: impl IntoIterator<Item = Self>, at_most: usize) -> Self {
        Self::series(items, at_most, |others, last| phrase!("and", "{others} and {last}", others, last))
    }

    /// Such as `a, b or c`.
    pub fn any_of(items: impl IntoIterator<Item = Self>, at_most: usize) -> Self {
        Self::series(items, at_most, |others, last| phrase!("or", "{others} or {last}", others, last))
    }

    /// The rest of a long list is only counted.
    fn series(items: impl IntoIterator<Item = Self>, at_most: usize, close: fn(Self, Self) -> Self) -> Self {
        let mut items = items.into_iter();
        let mut shown: Vec<_> = items.by_ref().take(at_most).collect();
        if let count @ 1.. = items.count() {
            shown.push(phrase!("more", "{count} more", count));
        }
        let last = shown.pop().unwrap_or_else(Self::nothing);
        match shown.into_iter().reduce(|others, next| phrase!("comma", "{others}, {next}", others, next)) {
            Some(others) => close(others, last),
            None => last,
        }
    }
}
