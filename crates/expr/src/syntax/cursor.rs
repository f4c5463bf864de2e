//! A position in source text, and the reading that all front ends share.

use crate::{
    SyntaxError,
    limits::{MAX_SOURCE_BYTES, MAX_SYNTAX_DEPTH},
};

pub(super) type Parsed<T> = Result<T, Box<SyntaxError>>;

/// Copying a cursor is how a parser looks ahead.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'s> {
    source: &'s str,
    offset: usize,
    depth: usize,
}

impl<'s> Cursor<'s> {
    pub fn new(source: &'s str) -> Parsed<Self> {
        let cursor = Self { source, offset: 0, depth: 0 };
        if source.len() > MAX_SOURCE_BYTES {
            return cursor.fail(format!("the text is longer than {MAX_SOURCE_BYTES} bytes"));
        }
        Ok(cursor)
    }

    pub fn rest(&self) -> &'s str {
        &self.source[self.offset..]
    }

    /// The text read since the cursor was at `start`.
    pub fn since(&self, start: Self) -> &'s str {
        &self.source[start.offset..self.offset]
    }

    /// Whether the last thing read, white space aside, was `last`.
    pub fn follows(&self, last: char) -> bool {
        self.source[..self.offset].trim_end().ends_with(last)
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn bump(&mut self) -> Option<char> {
        self.peek().inspect(|next| self.offset += next.len_utf8())
    }

    pub fn at(&self, prefix: &str) -> bool {
        self.rest().starts_with(prefix)
    }

    /// Reads `token` if it comes next. A word matches only a whole word.
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self
            .rest()
            .strip_prefix(token)
            .is_some_and(|after| !(token.ends_with(char::is_alphabetic) && after.starts_with(continues_word)));
        if found {
            self.offset += token.len();
        }
        found
    }

    pub fn take_while(&mut self, accept: impl Fn(char) -> bool) -> &'s str {
        let rest = self.rest();
        let length = rest.find(|c| !accept(c)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    pub fn skip_space(&mut self) {
        self.take_while(char::is_whitespace);
    }

    /// Reads a Java identifier or keyword.
    pub fn word(&mut self) -> Option<&'s str> {
        self.peek().filter(|first| starts_word(*first)).map(|_| self.take_while(continues_word))
    }

    /// Reads the exponent of a number, if there is one.
    pub fn exponent(&mut self) {
        let mut ahead = *self;
        if matches!(ahead.bump(), Some('e' | 'E')) {
            let _sign = ahead.eat("+") || ahead.eat("-");
            if !ahead.take_while(|c| c.is_ascii_digit()).is_empty() {
                *self = ahead;
            }
        }
    }

    /// Every recursive rule goes between this and [`Self::leave`], which bounds the stack and the tree.
    pub fn enter(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_SYNTAX_DEPTH {
            return self.fail(format!("the text is nested more than {MAX_SYNTAX_DEPTH} levels deep"));
        }
        Ok(())
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    pub fn fail<T>(&self, message: impl Into<String>) -> Parsed<T> {
        let line = 1 + self.source[..self.offset].matches('\n').count();
        Err(Box::new(SyntaxError { message: message.into(), offset: self.offset, line }))
    }

    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        let mut ahead = *self;
        let found = match (ahead.word(), self.peek()) {
            (Some(word), _) => format!("`{word}`"),
            (None, Some('\n' | '\r')) => "the end of the line".to_owned(),
            (None, Some(next)) => format!("`{next}`"),
            (None, None) => "the end of the text".to_owned(),
        };
        self.fail(format!("expected {what}, found {found}"))
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { self.expected(&format!("`{token}`")) }
    }
}

pub(super) fn starts_word(c: char) -> bool {
    c.is_alphabetic() || c == '_' || c == '$'
}

pub(super) fn continues_word(c: char) -> bool {
    starts_word(c) || c.is_numeric()
}
