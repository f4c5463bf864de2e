//! Looking things up in the BPMN namespace and in the vendors'.

use agendum_expr::Text;
use agendum_model::Dialect;

use super::problems::*;
use super::schema;
use crate::report::Problem;
use crate::xml::{Element, Written};

pub const BPMN: &str = "http://www.omg.org/spec/BPMN/20100524/MODEL";

/// The vendors' namespaces. Where a file has several, the earliest here prevails.
pub const VENDORS: [(&str, Dialect); 5] = [
    ("http://operaton.org/schema/1.0/bpmn", Dialect::Camunda7),
    ("http://camunda.org/schema/1.0/bpmn", Dialect::Camunda7),
    ("http://www.camunda.com/fox", Dialect::Camunda7),
    ("http://flowable.org/bpmn", Dialect::Flowable),
    ("http://activiti.org/bpmn", Dialect::Activiti),
];

/// The place of a namespace in [`VENDORS`].
pub fn vendor_rank(namespace: &str) -> Option<usize> {
    VENDORS.iter().position(|(vendor, _)| *vendor == namespace)
}

impl<'a> Element<'a> {
    pub fn is(self, name: &str) -> bool {
        self.name() == name && self.namespace() == BPMN
    }

    /// Whether the schema derives this element from `base`, as it does `userTask` from `activity`.
    pub fn is_a(self, base: &str) -> bool {
        self.namespace() == BPMN && schema::derives(self.name(), base)
    }

    /// The BPMN children of this name.
    pub fn all(self, name: &'a str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.is(name))
    }

    pub fn child(self, name: &'a str) -> Option<Self> {
        self.all(name).next()
    }

    /// A boolean attribute without a namespace.
    pub fn is_event_subprocess(self) -> bool {
        self.flag("triggeredByEvent") == Some(true)
    }

    pub fn flag(self, name: &str) -> Option<bool> {
        self.attribute(name).map(|value| is_true(&value))
    }

    /// An attribute in any vendor's namespace.
    pub fn vendor(self, name: &str) -> Option<Written<'a>> {
        let named = self.attributes().filter(|attribute| attribute.name() == name);
        let ranked = named.filter_map(|attribute| Some((vendor_rank(attribute.namespace())?, attribute)));
        ranked.min_by_key(|(rank, _)| *rank)?.1.read()
    }

    pub fn vendor_text(self, name: &str) -> Option<Text> {
        self.vendor(name).map(Text::from)
    }

    /// Whether a vendor's boolean attribute is there and true.
    pub fn vendor_flag(self, name: &str) -> bool {
        self.vendor(name).is_some_and(|value| {
            let truth = is_true(&value);
            if !truth && !value.eq_ignore_ascii_case("false") {
                value.report(IGNORED.advising("write true or false"), format_args!("{name}={value} counts as false"));
            }
            truth
        })
    }

    /// Everything in `extensionElements`.
    pub fn extension_elements(self) -> impl Iterator<Item = Self> {
        self.all("extensionElements").flat_map(Self::children)
    }

    /// The extension elements of this name in any vendor's namespace.
    pub fn extensions(self, name: &'a str) -> impl Iterator<Item = Self> {
        let is_wanted = move |child: &Self| child.name() == name && vendor_rank(child.namespace()).is_some();
        self.extension_elements().filter(is_wanted).map(Self::understood)
    }

    pub fn extension(self, name: &'a str) -> Option<Self> {
        self.extensions(name).next()
    }

    /// An attribute without which the element makes no sense.
    pub fn required(self, name: &str, problem: Problem) -> Option<Written<'a>> {
        self.attribute(name).or_else(|| self.lacks(name, problem))
    }

    /// Reports that something is missing, and stands for it.
    pub fn lacks<T>(self, what: &str, problem: Problem) -> Option<T> {
        self.report_missing(what, problem);
        None
    }

    pub fn report_missing(self, what: &str, problem: Problem) {
        self.report(problem, format_args!("{self} has no {what}"));
    }

    /// Warns that this element has no effect, and stands for its result.
    pub fn ignore<T>(self, reason: &str) -> Option<T> {
        self.report_ignored(reason);
        None
    }

    pub fn report_ignored(self, reason: &str) {
        self.report(IGNORED, format_args!("{self} is ignored: {reason}"));
    }

    pub fn report_taken_id(self, problem: Problem) {
        self.report(problem, format_args!("the id of {self} is already taken"));
    }
}

impl Written<'_> {
    /// Looks up what this refers to. A reference may be a qualified name, whose prefix is no part of the id.
    pub fn resolve<T>(&self, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        find(self).or_else(|| find(self.split_once(':')?.1))
    }

    /// Like [`Self::resolve`], and an error if there is no such `thing`.
    pub fn resolve_to<T>(&self, thing: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let found = self.resolve(find);
        if found.is_none() {
            self.report(DANGLING_REFERENCE, format_args!("{self} is no {thing}"));
        }
        found
    }

    /// The meaning of this word, and an error if it is none of `choices`.
    pub fn choose<T: Clone>(&self, choices: &[(&str, T)]) -> Option<T> {
        let found = choices.iter().find(|(word, _)| self.eq_ignore_ascii_case(word));
        if found.is_none() {
            let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
            self.report(BAD_SETTING, format_args!("{self} is not one of {}", words.join(", ")));
        }
        found.map(|(_, meaning)| meaning.clone())
    }
}

fn is_true(value: &str) -> bool {
    value == "1" || value.eq_ignore_ascii_case("true")
}
