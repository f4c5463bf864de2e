//! Numbers and strings.

use std::mem;

use super::Parser;
use crate::{
    Value,
    number::Width,
    syntax::{
        Access, Expr, Link, Navigation,
        cursor::{Parsed, continues_word, starts_word},
    },
};

impl<'s> Parser<'s> {
    /// A whole number is as narrow as it can be, and a fraction is an exact decimal, unless a suffix says otherwise.
    pub(super) fn number(&mut self) -> Parsed<Expr> {
        let start = self.cursor;
        let invalid = |parser: &Self| start.fail(format!("`{:.60}` is not a valid number", parser.cursor.since(start)));
        if self.cursor.rest().starts_with("0x") {
            let digits = self.cursor.take_while(continues_word)[2..].trim_end_matches(['l', 'L']);
            return i128::from_str_radix(digits, 16)
                .map_or_else(|_| invalid(self), |n| Ok(Expr::Constant(Value::whole(n))));
        }
        let digits = self.decimal_digits();
        let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit());
        let widths: &[Width] = match (self.cursor.take_while(continues_word), is_whole) {
            ("", true) => &[Width::Int, Width::Long, Width::BigInteger],
            ("i" | "I", true) => &[Width::Int],
            ("l" | "L", true) => &[Width::Long],
            ("g" | "G", true) => &[Width::BigInteger],
            ("", false) if self.is_java() => &[Width::Double],
            ("" | "g" | "G", false) => &[Width::Decimal],
            ("d" | "D" | "f" | "F", _) => &[Width::Double],
            _ => &[],
        };
        if is_whole && digits.len() > 1 && digits.starts_with('0') {
            return i128::from_str_radix(&digits, 8)
                .map_or_else(|_| invalid(self), |n| Ok(Expr::Constant(Value::whole(n))));
        }
        widths
            .iter()
            .find_map(|width| width.parse(&digits).ok())
            .map_or_else(|| invalid(self), |n| Ok(Expr::Constant(n)))
    }

    fn decimal_digits(&mut self) -> String {
        let start = self.cursor;
        let is_digit = |c: char| c.is_ascii_digit() || c == '_';
        self.cursor.take_while(is_digit);
        // In `1..5` and `3.times`, the dot is not the number's.
        self.attempt(|parser| (parser.cursor.eat(".") && !parser.cursor.take_while(is_digit).is_empty()).then_some(()));
        self.cursor.exponent();
        self.cursor.since(start).replace('_', "")
    }

    /// Reads a string in single, double or triple quotes, or between slashes.
    pub(super) fn string(&mut self) -> Parsed<Expr> {
        let start = self.cursor;
        let quote =
            ["'''", "\"\"\"", "'", "\"", "/"].into_iter().find(|quote| self.cursor.eat(quote)).unwrap_or_default();
        let interpolates = !quote.starts_with('\'') && !self.is_java();
        let (mut parts, mut text) = (Vec::new(), String::new());
        while !self.cursor.eat(quote) {
            match self.cursor.bump() {
                Some('\\') if quote == "/" => text.push(if self.cursor.eat("/") { '/' } else { '\\' }),
                Some('\\') => self.escape(&mut text)?,
                Some('$') if interpolates && self.cursor.peek().is_some_and(starts_placeholder) => {
                    parts.push(Expr::constant(mem::take(&mut text)));
                    parts.push(self.placeholder()?);
                }
                Some(next) if next != '\n' || !matches!(quote, "'" | "\"") => text.push(next),
                _ => return start.fail("this string has no closing quote"),
            }
        }
        parts.push(Expr::constant(text));
        Ok(if parts.len() == 1 { parts.remove(0) } else { Expr::Template(parts) })
    }

    /// Reads from after the backslash.
    fn escape(&mut self, text: &mut String) -> Parsed<()> {
        let start = self.cursor;
        match self.cursor.bump() {
            Some('n') => text.push('\n'),
            Some('t') => text.push('\t'),
            Some('r') => text.push('\r'),
            Some('b') => text.push('\u{8}'),
            Some('f') => text.push('\u{c}'),
            Some('\n') => {}
            Some(literal @ ('\\' | '\'' | '"' | '$')) => text.push(literal),
            Some('u') if let Some(unit) = self.code_unit() => {
                let is_half =
                    (0xD800..0xDC00).contains(&unit) && self.cursor.eat("\\") && self.cursor.bump() == Some('u');
                let units = Vec::from_iter([unit].into_iter().chain(is_half.then(|| self.code_unit()).flatten()));
                text.push_str(&String::from_utf16_lossy(&units));
            }
            _ => return start.expected("an escape such as `n` or `\\` after the backslash"),
        }
        Ok(())
    }

    fn code_unit(&mut self) -> Option<u16> {
        let digits = String::from_iter((0..4).filter_map(|_| self.cursor.bump()));
        u16::from_str_radix(&digits, 16).ok()
    }

    /// Reads `{expression}` or `name.property`, from after the dollar sign.
    fn placeholder(&mut self) -> Parsed<Expr> {
        if self.cursor.eat("{") {
            return self.bracketed("}", Self::expression);
        }
        let base = Expr::Name(self.placeholder_word().unwrap_or_default().into());
        let mut links = Vec::new();
        while let Some(name) = self.attempt(|parser| parser.cursor.eat(".").then(|| parser.placeholder_word())?) {
            links.push(Link { navigation: Navigation::Plain, access: Access::Member(Expr::constant(name)) });
        }
        Ok(Expr::chain(base, links))
    }

    fn placeholder_word(&mut self) -> Option<&'s str> {
        let begins = self.cursor.peek().is_some_and(|next| starts_word(next) && next != '$');
        begins.then(|| self.cursor.take_while(|c| continues_word(c) && c != '$'))
    }
}

fn starts_placeholder(next: char) -> bool {
    next == '{' || (starts_word(next) && next != '$')
}
