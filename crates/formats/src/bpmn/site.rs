//! The node or flow that is being compiled. The neighbouring files each add the methods for one subject.

use std::cell::Cell;

use agendum_expr::{Expression, Text};
use agendum_model::Span;

use super::Model;
use super::declarations::Declarations;
use super::dialect::Habits;
use super::outline::{Entry, Outline};
use super::problems::OTHER_DIALECT;
use super::throw::Links;
use crate::xml::Element;
use crate::{Need, NeedKind};

/// What the nodes and flows of one process share.
pub(super) struct Process<'a> {
    pub model: &'a Model<'a>,
    pub outline: &'a Outline<'a>,
    pub links: Links,
    /// For the jobs of nodes that name no priority of their own.
    pub job_priority: Option<Expression>,
    /// The same for worker tasks.
    pub task_priority: Option<Expression>,
}

pub(super) struct Site<'a> {
    pub id: &'a Text,
    pub element: Element<'a>,
    pub process: &'a Process<'a>,
    /// How many scripts here have been given a binding name.
    scripts: Cell<u32>,
}

impl<'a> Site<'a> {
    pub fn new<Ix>(entry: &'a Entry<'a, Ix>, process: &'a Process<'a>) -> Self {
        Self { id: &entry.id, element: entry.element, process, scripts: Cell::new(0) }
    }

    pub fn habits(&self) -> Habits {
        self.process.model.habits
    }

    pub fn starts_event_subprocess(&self) -> bool {
        self.element.is("startEvent") && self.element.parent().is_some_and(Element::is_event_subprocess)
    }

    pub fn declarations(&self) -> &'a Declarations<'a> {
        &self.process.model.declarations
    }

    pub fn need(&self, name: Text, kind: NeedKind, span: Span) {
        self.element.file.report.need(Need { name, kind, process: self.process.outline.key().clone(), span });
    }

    /// The name under which a handler can stand in for the next script here.
    pub fn script_binding(&self) -> Text {
        self.scripts.update(|count| count + 1);
        let (key, id) = (self.process.outline.key(), self.id);
        match self.scripts.get() {
            1 => format!("script:{key}/{id}").into(),
            count => format!("script:{key}/{id}#{count}").into(),
        }
    }

    /// Passes on `habit`, with a warning that `what` has no effect if the dialect lacks it.
    pub fn heeds(&self, habit: bool, element: Element, what: &str) -> bool {
        if !habit {
            let dialect = self.process.model.dialect;
            element.report(OTHER_DIALECT, format_args!("the dialect `{dialect}` ignores {what}"));
        }
        habit
    }
}
