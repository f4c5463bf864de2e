//! XML elements and texts that know where they stand, and can report their own faults.
//!
//! Whatever a reader looks up by name counts as *understood*. What is left over at the end can then be reported, so
//! that no part of a file is skipped in silence.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::{self, Display};
use std::ops::{Deref, Range};

use agendum_expr::Text;
use agendum_model::Span;
use agendum_model::picture::Bounds;
use foldhash::HashSet;
use roxmltree::{Document, Node};

use crate::lines::Lines;
use crate::report::{Problem, Report};

/// What all elements of a file share.
pub struct File<'a> {
    pub report: Report,
    lines: Lines<'a>,
    /// The offsets of the elements and attributes that were understood.
    understood: RefCell<HashSet<usize>>,
}

impl<'a> File<'a> {
    pub fn new(lines: Lines<'a>, report: Report) -> Self {
        Self { report, lines, understood: RefCell::default() }
    }

    pub fn root(&'a self, document: &'a Document<'a>) -> Element<'a> {
        Element { node: document.root_element(), file: self }
    }
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    pub file: &'a File<'a>,
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// Empty if there is none.
    pub fn namespace(self) -> &'a str {
        self.node.tag_name().namespace().unwrap_or_default()
    }

    pub fn declared_namespaces(self) -> impl Iterator<Item = &'a str> {
        self.node.namespaces().map(|namespace| namespace.uri())
    }

    pub fn parent(self) -> Option<Self> {
        self.node.parent_element().map(|node| Self { node, ..self })
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// This element and all inside it, in file order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.node.descendants().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// The children of this name in any namespace, each understood as it is taken.
    pub fn parts(self, name: &'a str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name).map(Self::understood)
    }

    pub fn part(self, name: &'a str) -> Option<Self> {
        self.parts(name).next()
    }

    pub fn attributes(self) -> impl Iterator<Item = Attribute<'a>> {
        self.node.attributes().map(move |attribute| Attribute { attribute, file: self.file })
    }

    /// The attribute of this name that has no namespace, blank or not.
    pub fn find_attribute(self, name: &str) -> Option<Attribute<'a>> {
        self.attributes().find(|attribute| attribute.name() == name && attribute.namespace().is_empty())
    }

    /// The value of the attribute of this name that has no namespace, unless it is blank.
    pub fn attribute(self, name: &str) -> Option<Written<'a>> {
        self.find_attribute(name)?.read()
    }

    pub fn id(self) -> Option<&'a str> {
        Some(self.find_attribute("id")?.value().trim()).filter(|id| !id.is_empty())
    }

    /// The value of an attribute, if it is a finite number.
    pub fn number(self, name: &str) -> Option<f32> {
        self.find_attribute(name)?.value().trim().parse().ok().filter(|number: &f32| number.is_finite())
    }

    /// The rectangle that its attributes describe.
    pub fn bounds(self) -> Option<Bounds> {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| self.number(name));
        Some(Bounds { x: x?, y: y?, width: width?, height: height? })
    }

    /// The text directly inside, unless it is blank.
    pub fn text(self) -> Option<Written<'a>> {
        let mut runs = self.node.children().filter(Node::is_text);
        let first = runs.next()?;
        let mut raw = Cow::Borrowed(first.text()?);
        runs.filter_map(|run| run.text()).for_each(|run| raw.to_mut().push_str(run));
        let closing_tag = self.node.range().start + self.markup().rfind('<')?;
        Written::unless_blank(raw, first.range().start..closing_tag, self.file)
    }

    /// The element as the file has it, from its opening tag to its closing one.
    pub fn markup(self) -> &'a str {
        &self.node.document().input_text()[self.node.range()]
    }

    /// The text of the whole file, and where [`Self::markup`] stands in it.
    pub fn place(self) -> (&'a str, Range<usize>) {
        (self.node.document().input_text(), self.node.range())
    }

    pub fn understood(self) -> Self {
        self.file.understood.borrow_mut().insert(self.node.range().start);
        self
    }

    pub fn is_understood(self) -> bool {
        self.file.understood.borrow().contains(&self.node.range().start)
    }

    /// The opening tag.
    pub fn span(self) -> Span {
        let start = self.node.range().start;
        let after_attributes = self.node.attributes().next_back().map_or(start, |last| last.range().end);
        let rest = self.markup()[after_attributes - start..].find('>').map_or(0, |at| at + 1);
        self.file.lines.span(start..after_attributes + rest)
    }

    pub fn report(self, problem: Problem, message: impl Display) {
        self.file.report.add(problem, self.span(), message);
    }
}

/// Names the element in a message.
impl Display for Element<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.id() {
            Some(id) => write!(formatter, "{:.100} {}", self.name(), Quoted(id)),
            None => write!(formatter, "<{:.100}>", self.name()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    attribute: roxmltree::Attribute<'a, 'a>,
    file: &'a File<'a>,
}

impl<'a> Attribute<'a> {
    pub fn name(self) -> &'a str {
        self.attribute.name()
    }

    /// Empty if there is none.
    pub fn namespace(self) -> &'a str {
        self.attribute.namespace().unwrap_or_default()
    }

    pub fn value(self) -> &'a str {
        self.attribute.value()
    }

    /// Understands the attribute, and gives its value unless that is blank.
    pub fn read(self) -> Option<Written<'a>> {
        self.file.understood.borrow_mut().insert(self.attribute.range().start);
        Written::unless_blank(self.value().into(), self.attribute.range(), self.file)
    }

    pub fn is_understood(self) -> bool {
        self.file.understood.borrow().contains(&self.attribute.range().start)
    }

    pub fn report(self, problem: Problem, message: impl Display) {
        self.file.report.add(problem, self.file.lines.span(self.attribute.range()), message);
    }
}

/// The value of an attribute or the text of an element. It dereferences to that text, trimmed.
#[derive(Clone)]
pub struct Written<'a> {
    raw: Cow<'a, str>,
    range: Range<usize>,
    file: &'a File<'a>,
}

impl<'a> Written<'a> {
    fn unless_blank(raw: Cow<'a, str>, range: Range<usize>, file: &'a File<'a>) -> Option<Self> {
        (!raw.trim().is_empty()).then_some(Self { raw, range, file })
    }

    pub fn untrimmed(&self) -> &str {
        &self.raw
    }

    /// A piece of this text, which answers for its faults at the place of the whole.
    pub fn piece(&self, piece: &str) -> Option<Self> {
        Self::unless_blank(piece.to_owned().into(), self.range.clone(), self.file)
    }

    /// The items of a list with commas.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.split(',').map(str::trim).filter(|item| !item.is_empty())
    }

    pub fn span(&self) -> Span {
        self.file.lines.span(self.range.clone())
    }

    /// The place of one line of the untrimmed text, counted from 1.
    pub fn line(&self, line: usize) -> Span {
        self.file.lines.line_within(self.range.clone(), line)
    }

    pub fn report(&self, problem: Problem, message: impl Display) {
        self.file.report.add(problem, self.span(), message);
    }
}

impl Deref for Written<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.raw.trim()
    }
}

impl From<Written<'_>> for Text {
    fn from(written: Written<'_>) -> Self {
        Self::new(&*written)
    }
}

/// Quotes the text in a message.
impl Display for Written<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Quoted(self).fmt(formatter)
    }
}

/// Text from a file in a message, cut short if it is long.
pub struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(100) {
            Some((cut, _)) => write!(formatter, "\"{}...\"", &self.0[..cut]),
            None => write!(formatter, "\"{}\"", self.0),
        }
    }
}
