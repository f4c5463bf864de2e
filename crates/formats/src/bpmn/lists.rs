//! Lists whose items may hold expressions, which may in turn hold the separator.

use crate::xml::Written;

impl Written<'_> {
    /// Splits at each `separator` that is outside expressions, and leaves out blank items.
    pub fn split_outside_expressions(&self, separator: char) -> Vec<Self> {
        let mut braces = Braces::default();
        let is_separator = |character| braces.is_outside(character) && character == separator;
        self.split(is_separator).filter_map(|item| self.piece(item)).collect()
    }

    /// Whether this is one expression with no text around it.
    pub fn is_lone_expression(&self) -> bool {
        let mut braces = Braces::default();
        self.starts_with(['$', '#']) && self.chars().filter(|&character| braces.is_outside(character)).count() == 1
    }
}

/// Follows the braces of a text, and the quotes inside them.
#[derive(Default)]
struct Braces {
    depth: usize,
    quote: Option<char>,
    escaped: bool,
}

impl Braces {
    /// Takes the next character, and says whether it is outside all braces.
    fn is_outside(&mut self, character: char) -> bool {
        match (self.quote, character) {
            _ if self.escaped => self.escaped = false,
            (Some(_), '\\') => self.escaped = true,
            (Some(open), _) => self.quote = Some(open).filter(|&open| open != character),
            (None, '{') => self.depth += 1,
            (None, _) if self.depth == 0 => return true,
            (None, '}') => self.depth -= 1,
            (None, '\'' | '"') => self.quote = Some(character),
            _ => {}
        }
        false
    }
}
