//! Regular expressions. They run in linear time, so look-around and back-references are not available.

use std::{cell::OnceCell, ops::Range, rc::Rc};

use regex::{Captures, Regex, RegexBuilder};

use super::{Answer, exception, position, string};
use crate::{
    Error, Text,
    eval::{Id, Item, Machine, Table},
    limits::MAX_REGEX_BYTES,
};

/// Most expressions compile to less than this. A larger one costs as much as the largest allowed.
const USUAL_REGEX_BYTES: usize = 16 << 10;

/// The expressions that a run has compiled, by their source.
pub(crate) type Regexes = Table<Rc<Pattern>>;

pub(crate) struct Pattern {
    pub source: Text,
    anywhere: Regex,
    /// A bound on its compiled size.
    bytes: usize,
    whole: OnceCell<Result<Regex, Error>>,
}

pub(crate) struct Matcher {
    pattern: Rc<Pattern>,
    text: Text,
    /// Where `find` goes on from.
    next: usize,
    /// The groups of the last match.
    groups: Vec<Option<Range<usize>>>,
}

impl Pattern {
    fn new(source: Text) -> Result<Self, Error> {
        let within = |bytes| compile(&source, bytes).map(|regex| (regex, bytes));
        let (anywhere, bytes) = within(USUAL_REGEX_BYTES).or_else(|_| within(MAX_REGEX_BYTES))?;
        Ok(Self { source, anywhere, bytes, whole: OnceCell::new() })
    }

    /// A search takes time in proportion to both the text and the expression.
    fn steps_to_search(&self, text: &str) -> usize {
        text.len() / 8 * (self.bytes / USUAL_REGEX_BYTES)
    }

    fn whole(&self) -> Result<&Regex, Error> {
        self.whole
            .get_or_init(|| compile(&format!("^(?:{})$", self.source), 2 * self.bytes))
            .as_ref()
            .map_err(Error::clone)
    }
}

impl Matcher {
    pub fn has_match(&self) -> bool {
        self.pattern.anywhere.is_match(&self.text)
    }

    fn remember(&mut self, found: Option<Captures<'_>>) -> Item {
        self.groups = found.iter().flat_map(Captures::iter).map(|group| group.map(|group| group.range())).collect();
        if let Some(Some(whole)) = self.groups.first() {
            self.next = if whole.is_empty() { whole.end + 1 } else { whole.end };
        }
        found.is_some().into()
    }
}

fn compile(java: &str, most_bytes: usize) -> Result<Regex, Error> {
    RegexBuilder::new(&translate(java)).size_limit(most_bytes).build().map_err(|why| {
        let why = why.to_string();
        let reason = why.lines().last().unwrap_or_default().trim_start_matches("error: ");
        Error::thrown(exception::ILLEGAL_ARGUMENT, format_args!("cannot use the regular expression `{java}`: {reason}"))
    })
}

/// Java's `\d`, `\w` and `\s` know only ASCII: `\w` must not match a Chinese character.
fn translate(java: &str) -> String {
    let mut out = String::new();
    let mut chars = java.chars();
    while let Some(next) = chars.next() {
        match (next, if next == '\\' { chars.next() } else { None }) {
            (_, Some('d')) => out.push_str("[0-9]"),
            (_, Some('D')) => out.push_str("[^0-9]"),
            (_, Some('w')) => out.push_str("[[:word:]]"),
            (_, Some('W')) => out.push_str("[[:^word:]]"),
            (_, Some('s')) => out.push_str("[[:space:]]"),
            (_, Some('S')) => out.push_str("[[:^space:]]"),
            (_, Some(literal @ ('<' | '>'))) => out.push(literal),
            (_, escaped) => out.extend([next].into_iter().chain(escaped)),
        }
    }
    out
}

impl Machine<'_> {
    /// Compiles `source`, and pays for searching `text` with it.
    fn pattern(&mut self, source: &Item, text: &str) -> Result<Rc<Pattern>, Error> {
        let source = self.text(source)?;
        if !self.regexes.contains_key(&source) {
            let pattern = Pattern::new(source.clone());
            self.budget.build(pattern.as_ref().map_or(MAX_REGEX_BYTES, |pattern| pattern.bytes))?;
            self.regexes.insert(source.clone(), Rc::new(pattern?));
        }
        let pattern = self.regexes[&source].clone();
        self.budget.spend(pattern.steps_to_search(text))?;
        Ok(pattern)
    }

    /// `text ==~ pattern`
    pub fn matches_whole(&mut self, text: &Item, pattern: &Item) -> Result<bool, Error> {
        let subject = self.text(text)?;
        Ok(!text.is_null() && self.pattern(pattern, &subject)?.whole()?.is_match(&subject))
    }

    /// `text =~ pattern`
    pub fn matcher(&mut self, text: &Item, pattern: &Item) -> Result<Item, Error> {
        let text = self.text(text)?;
        let pattern = self.pattern(pattern, &text)?;
        self.allocate(Matcher { pattern, text, next: 0, groups: Vec::new() }).map(Item::Matcher)
    }

    pub fn all_matches(&mut self, matcher: Id<Matcher>) -> Result<Vec<Item>, Error> {
        let (pattern, text) = (self.heap[matcher].pattern.clone(), self.heap[matcher].text.clone());
        self.budget.spend(pattern.steps_to_search(&text))?;
        pattern.anywhere.captures_iter(&text).map(|found| self.match_item(&found)).collect()
    }

    /// The matched text, or a list of it and its groups if there are any.
    fn match_item(&mut self, found: &Captures<'_>) -> Result<Item, Error> {
        self.budget.build_items(1)?;
        let groups = found.iter().map(|group| group.map_or(Ok(Item::NULL), |group| self.string(group.as_str())));
        let mut groups = groups.collect::<Result<Vec<_>, _>>()?;
        if groups.len() == 1 { Ok(groups.remove(0)) } else { self.list(groups) }
    }
}

pub(super) fn statics(machine: &mut Machine<'_>, method: &str, arguments: &[Item]) -> Answer {
    Ok(Some(match (method, arguments) {
        ("compile", [source]) => Item::Pattern(machine.pattern(source, "")?),
        ("matches", [pattern, text]) => machine.matches_whole(text, pattern)?.into(),
        ("quote", [text]) => machine.text(text).and_then(|text| machine.string(regex::escape(&text)))?,
        _ => return Ok(None),
    }))
}

pub(super) fn on_string(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let Some(text) = receiver.as_str() else { return Ok(None) };
    match (method, arguments) {
        ("bitwiseNegate", []) => machine.pattern(receiver, "").map(Item::Pattern),
        ("matches", [pattern]) => machine.matches_whole(receiver, pattern).map(Item::from),
        ("replaceAll", [pattern, replacement]) => replace(machine, text, pattern, replacement, usize::MAX),
        ("replaceFirst", [pattern, replacement]) => replace(machine, text, pattern, replacement, 1),
        ("split", [pattern]) => split(machine, text, pattern, 0),
        ("split", [pattern, limit]) => split(machine, text, pattern, limit.long()?),
        ("find", [pattern]) => machine
            .pattern(pattern, text)?
            .anywhere
            .find(text)
            .map_or(Ok(Item::NULL), |found| machine.string(found.as_str())),
        ("findAll", [pattern]) => {
            let pattern = machine.pattern(pattern, text)?;
            string::pieces(machine, pattern.anywhere.find_iter(text).map(|found| found.as_str()))
        }
        _ => return Ok(None),
    }
    .map(Some)
}

/// As Java's: a positive `limit` bounds the pieces, and with zero the empty ones at the end are dropped.
fn split(machine: &mut Machine<'_>, text: &str, separator: &Item, limit: i64) -> Result<Item, Error> {
    let most = usize::try_from(limit).ok().filter(|most| *most > 0).unwrap_or(usize::MAX);
    machine.budget.spend(text.len() / 2)?;
    let mut pieces: Vec<&str> = match separator.as_str() {
        Some(literal) if !literal.is_empty() && regex::escape(literal) == literal => {
            text.splitn(most, literal).collect()
        }
        _ => {
            let regex = &machine.pattern(separator, text)?.anywhere;
            let starts_empty = !text.is_empty() && regex.find(text).is_some_and(|first| first.end() == 0);
            regex.splitn(text, most.saturating_add(starts_empty.into())).skip(starts_empty.into()).collect()
        }
    };
    while limit == 0 && !text.is_empty() && pieces.pop_if(|last| last.is_empty()).is_some() {}
    string::pieces(machine, pieces)
}

fn replace(
    machine: &mut Machine<'_>,
    text: &str,
    pattern: &Item,
    replacement: &Item,
    most: usize,
) -> Result<Item, Error> {
    let pattern = machine.pattern(pattern, text)?;
    let (mut out, mut copied) = (String::new(), 0);
    for found in pattern.anywhere.captures_iter(text).take(most) {
        machine.budget.spend(1)?;
        out.push_str(&text[copied..found.get_match().start()]);
        copied = found.get_match().end();
        if let Item::Closure(_) = replacement {
            let result = machine.match_item(&found).and_then(|found| machine.apply(replacement, &[found]))?;
            machine.write(&mut out, &result)?;
        } else {
            expand(machine, &found, replacement, &mut out)?;
        }
    }
    machine.string(out + &text[copied..])
}

/// Writes a replacement, in which `$1` is a group and a backslash escapes.
fn expand(machine: &mut Machine<'_>, found: &Captures<'_>, replacement: &Item, out: &mut String) -> Result<(), Error> {
    let replacement = machine.text(replacement)?;
    let mut chars = replacement.chars().peekable();
    while let Some(next) = chars.next() {
        match next {
            '\\' => out.extend(chars.next()),
            '$' if let Some(digit) = chars.next_if(char::is_ascii_digit) => {
                let group = position(i64::from(digit as u8 - b'0'), found.len())?;
                out.push_str(found.get(group).map_or("", |group| group.as_str()));
            }
            _ => out.push(next),
        }
        machine.budget.check_room(out.len())?;
    }
    Ok(())
}

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let id = match (receiver, method, arguments) {
        (Item::Pattern(_), "matcher", [text]) => return machine.matcher(text, receiver).map(Some),
        (Item::Matcher(id), ..) => *id,
        _ => return Ok(None),
    };
    let matcher = &mut machine.heap[id];
    let (pattern, text) = (matcher.pattern.clone(), matcher.text.clone());
    machine.budget.scan(text.len())?;
    Ok(Some(match (method, arguments) {
        ("matches", []) => matcher.remember(pattern.whole()?.captures(&text)),
        ("find", []) if matcher.next > text.len() => matcher.remember(None),
        ("find", []) => matcher.remember(pattern.anywhere.captures_at(&text, text.ceil_char_boundary(matcher.next))),
        ("group", _) if matcher.groups.is_empty() => {
            return Err(Error::thrown(exception::ILLEGAL_STATE, "No match found"));
        }
        ("group", [] | [_]) => {
            let group = position(arguments.first().map_or(Ok(0), Item::long)?, matcher.groups.len())?;
            matcher.groups[group].clone().map_or(Ok(Item::NULL), |group| machine.string(&text[group]))?
        }
        ("groupCount", []) => (pattern.anywhere.captures_len() - 1).into(),
        ("size" | "getCount", []) => machine.all_matches(id)?.len().into(),
        _ => return Ok(None),
    }))
}
