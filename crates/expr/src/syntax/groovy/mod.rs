//! The front end of Groovy, and of the Java that BeanShell runs.

mod control;
mod declaration;
mod literal;
mod operand;
mod operator;
mod statement;
mod types;

use std::{collections::HashSet, mem, sync::Arc};

use super::{
    Program, Roots, Routine,
    cursor::{Cursor, Parsed},
};
use crate::{SyntaxError, Text};

/// Words that cannot be names.
const KEYWORDS: &str = "as assert break case catch class continue def default do else enum false final finally for if \
    import in instanceof interface new null package return super switch synchronized this throw trait true try while";

/// Java is Groovy with plain strings, binary fractions and no closures, in which a line break ends nothing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grammar {
    Groovy,
    Java,
}

pub(crate) fn parse(source: &str, grammar: Grammar) -> Result<Program, SyntaxError> {
    Cursor::new(source).and_then(|cursor| Parser::new(cursor, grammar).program()).map_err(|error| *error)
}

struct Parser<'s> {
    grammar: Grammar,
    cursor: Cursor<'s>,
    surroundings: Surroundings,
    roots: Roots,
    methods: Vec<(Text, Arc<Routine>)>,
    /// Every name that the script has declared or assigned so far, in any scope.
    own_names: HashSet<Text, foldhash::fast::FixedState>,
    /// Names called as functions, to be checked once all the script's methods are known.
    invoked: Vec<(Text, Cursor<'s>)>,
}

/// What the constructs around the cursor allow.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// Inside round or square brackets, a line break ends nothing.
    in_brackets: bool,
    may_break: bool,
    may_continue: bool,
}

impl<'s> Parser<'s> {
    fn new(cursor: Cursor<'s>, grammar: Grammar) -> Self {
        let (surroundings, roots, own_names) = Default::default();
        Self { grammar, cursor, surroundings, roots, own_names, methods: Vec::new(), invoked: Vec::new() }
    }

    fn program(mut self) -> Parsed<Program> {
        let body = self.statements()?;
        if !self.cursor.rest().is_empty() {
            return self.cursor.expected("a statement");
        }
        if let Some((name, at)) = self.invoked.iter().find(|(name, _)| !self.own_names.contains(name)) {
            return at.fail(format!("the function `{name}` is not available to scripts"));
        }
        Ok(Program { body, methods: self.methods, roots: self.roots })
    }

    fn is_java(&self) -> bool {
        self.grammar == Grammar::Java
    }

    fn surrounded<T>(&mut self, surroundings: Surroundings, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = mem::replace(&mut self.surroundings, surroundings);
        let result = read(self);
        self.surroundings = outer;
        result
    }

    /// Reads from after an opening bracket, up to and including `close`.
    fn bracketed<T>(&mut self, close: &str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.surrounded(Surroundings { in_brackets: true, ..self.surroundings }, |parser| {
            let inner = read(parser)?;
            parser.expect(close).map(|()| inner)
        })
    }

    /// Reads something that may not be there, and goes back if it is not.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.cursor;
        let found = read(self);
        if found.is_none() {
            self.cursor = start;
        }
        found
    }

    /// One or more of something, with commas between.
    fn separated<T>(&mut self, mut read: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut all = vec![read(self)?];
        while self.eat(",") {
            self.skip_lines();
            all.push(read(self)?);
        }
        Ok(all)
    }

    /// Like [`Self::separated`], but there may be none before `close`.
    fn unless_at<T>(&mut self, close: &str, read: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if self.at(close) { Ok(Vec::new()) } else { self.separated(read) }
    }

    /// Skips spaces and comments, but no line break that may end a statement.
    fn skip(&mut self) {
        let skips_lines = self.surroundings.in_brackets || self.is_java();
        loop {
            self.cursor.take_while(|c| c.is_whitespace() && (c != '\n' || skips_lines));
            if self.cursor.at("//") {
                self.cursor.take_while(|c| c != '\n');
            } else if self.cursor.eat("/*") {
                while !self.cursor.eat("*/") && self.cursor.bump().is_some() {}
            } else if !self.cursor.eat("\\\n") {
                return;
            }
        }
    }

    fn skip_lines(&mut self) {
        while self.eat("\n") {}
    }

    fn at(&mut self, token: &str) -> bool {
        self.skip();
        { self.cursor }.eat(token)
    }

    fn eat(&mut self, token: &str) -> bool {
        self.skip();
        self.cursor.eat(token)
    }

    /// Reads a token that carries a statement on, even from a later line.
    fn eat_across_lines(&mut self, token: &str) -> bool {
        let found = self.attempt(|parser| {
            parser.skip_lines();
            parser.cursor.eat(token).then_some(())
        });
        found.is_some()
    }

    fn expect(&mut self, token: &str) -> Parsed<()> {
        self.skip();
        self.cursor.expect(token)
    }

    /// Reads a word that is not a keyword.
    fn identifier(&mut self) -> Option<&'s str> {
        self.skip();
        self.attempt(|parser| parser.cursor.word().filter(|word| !is_keyword(word)))
    }

    /// Reads the name of something being declared.
    fn new_name(&mut self) -> Parsed<Text> {
        let Some(name) = self.identifier() else { return self.cursor.expected("a name") };
        self.own_names.insert(name.into());
        Ok(name.into())
    }
}

fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}
