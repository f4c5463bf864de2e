//! A light flow as its file gives it, whichever the syntax.

use std::fmt::{self, Display};

use agendum_expr::Text;
use agendum_model::{Extension, Point, Span};

use super::problems::*;
use crate::report::{Problem, Report};
use crate::xml::Quoted;

/// How long the name of a process, a node or a line may be, in characters.
const MAX_ID_LENGTH: usize = 255;

/// Attributes that mean something to other tools, and are kept without a warning.
const PASSIVE: [&str; 5] = ["instanceUrl", "expireTime", "form", "offset", "displayName"];

/// The two differ in a few habits beside their syntax.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Xml,
    Json,
}

pub struct Sketch<'a> {
    pub syntax: Syntax,
    pub process: Part<'a>,
    pub nodes: Vec<(Part<'a>, Option<Frame>)>,
    pub lines: Vec<Line<'a>>,
}

pub struct Line<'a> {
    pub part: Part<'a>,
    pub from: Text,
    pub to: Text,
    pub route: Route,
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub top_left: Point,
    pub width: f32,
    pub height: f32,
}

pub enum Route {
    /// The points between the two nodes.
    Bends(Vec<Point>),
    Whole(Vec<Point>),
}

/// The process, a node or a line. Its settings are taken as they are understood, and the rest become extensions.
pub struct Part<'a> {
    pub kind: Text,
    pub id: Text,
    pub name: Option<Text>,
    pub span: Span,
    /// None is blank, and of two with one name the later counts.
    pub settings: Vec<Setting>,
    pub children: Vec<Extension>,
    pub report: &'a Report,
}

#[derive(Clone)]
pub struct Setting {
    pub name: Text,
    pub value: Text,
    pub span: Span,
}

impl Setting {
    /// The items of a list with commas.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.value.split(',').map(str::trim).filter(|item| !item.is_empty())
    }
}

impl Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.100}={}", self.name.as_str(), Quoted(&self.value))
    }
}

impl Part<'_> {
    pub fn take(&mut self, name: &str) -> Option<Setting> {
        self.settings.extract_if(.., |setting| setting.name == name).last()
    }

    pub fn text(&mut self, name: &str) -> Option<Text> {
        self.take(name).map(|setting| setting.value)
    }

    /// What the setting's word stands for, in any case.
    pub fn choose<T: Copy>(&mut self, name: &str, words: &[(&str, T)]) -> Option<T> {
        let setting = self.take(name)?;
        let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(&setting.value));
        if found.is_none() {
            let words: Vec<_> = words.iter().map(|(word, _)| *word).collect();
            self.refuse(&setting, format_args!("one of {}", words.join(", ")));
        }
        found.map(|(_, meaning)| *meaning)
    }

    pub fn flag(&mut self, name: &str) -> bool {
        let words = [("Y", true), ("N", false), ("true", true), ("false", false), ("1", true), ("0", false)];
        self.choose(name, &words).unwrap_or(false)
    }

    pub fn refuse(&self, setting: &Setting, expected: impl Display) {
        self.report.add(BAD_SETTING, setting.span, format_args!("{self} has {setting}, and that must be {expected}"));
    }

    pub fn report(&self, problem: Problem, message: impl Display) {
        self.report.add(problem, self.span, message);
    }

    pub fn check_id(&self) {
        if self.id.is_empty() {
            self.report(MISSING_ID, format_args!("this {:.100} has no name", self.kind.as_str()));
        } else if self.id.chars().nth(MAX_ID_LENGTH).is_some() {
            self.report(LONG_ID, format_args!("the name of {self} is longer than {MAX_ID_LENGTH} characters"));
        }
    }

    /// All that was not taken. Designers put what they like into JSON, so only in XML is that worth a warning.
    pub fn leftovers(&mut self, syntax: Syntax) -> Vec<Extension> {
        let is_odd = |setting: &&Setting| syntax == Syntax::Xml && !PASSIVE.contains(&setting.name.as_str());
        for setting in self.settings.iter().filter(is_odd) {
            self.report.add(IGNORED, setting.span, format_args!("{setting} has no effect on {self}"));
        }
        let settings = self.settings.drain(..);
        let kept = settings.map(|Setting { name, value, .. }| Extension { name, text: value, ..Extension::default() });
        kept.chain(self.children.drain(..)).collect()
    }
}

/// Names the part in a message.
impl Display for Part<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.100} {}", self.kind.as_str(), Quoted(&self.id))
    }
}
