//! The reader of BPMN 2.0, with the extensions of Activiti, Flowable and Camunda 7.
//!
//! A file is checked against the [`schema`]. Each executable [`process`] is then surveyed for its [`outline`], so that
//! any reference can be resolved, and compiled one [`site`] at a time. What takes the whole graph comes last.

mod action;
mod call;
mod code;
mod data;
mod declarations;
mod diagram;
mod dialect;
mod flow;
mod form;
mod leftovers;
mod lists;
mod mapping;
mod node;
mod outline;
pub mod picture;
mod problems;
mod process;
mod reach;
mod repeat;
mod rules;
mod schema;
mod scope;
mod service;
mod site;
mod throw;
mod timer;
mod trigger;
mod user_task;
mod vocabulary;
mod wiring;

use std::cell::Cell;

use agendum_expr::Text;
use agendum_model::{Definition, Dialect};

use self::declarations::Declarations;
use self::diagram::Drawings;
use self::dialect::Habits;
use self::problems::*;
use crate::xml::{Element, Quoted};
use crate::{Check, Options};

/// What the processes of one file share.
struct Model<'a> {
    root: Element<'a>,
    dialect: Dialect,
    habits: Habits,
    category: Option<Text>,
    declarations: Declarations<'a>,
    drawings: Drawings<'a>,
    /// What is left of [`reach::MAX_REACH_WORK`].
    reach_budget: Cell<usize>,
}

pub fn read(root: Element, options: &Options) -> Vec<Definition> {
    if !root.is("definitions") {
        root.report(
            NOT_BPMN,
            format_args!("the root is <{}> in the namespace {}", root.name(), Quoted(root.namespace())),
        );
        return Vec::new();
    }
    let dialect = options.dialect.filter(|told| Dialect::BPMN.contains(told)).unwrap_or_else(|| dialect::guess(root));
    let habits = Habits::of(dialect);
    if options.validation.schema == Check::On {
        schema::check(root);
        if root.attributes().all(|attribute| attribute.name() != "targetNamespace") {
            root.report_missing(
                "targetNamespace",
                if habits.accepts_sketches { NO_NAMESPACE } else { MISSING_ATTRIBUTE },
            );
        }
    }
    let processes = executable_processes(root, habits);
    if processes.is_empty() {
        root.report(NO_EXECUTABLE_PROCESS, "the file has no executable process");
        return Vec::new();
    }
    let model = Model {
        root,
        dialect,
        habits,
        category: root.attribute("targetNamespace").map(Text::from),
        declarations: Declarations::read(root),
        drawings: Drawings::read(root),
        reach_budget: Cell::new(reach::MAX_REACH_WORK),
    };
    processes.into_iter().filter_map(|element| process::compile(element, &model, &options.numbering)).collect()
}

fn executable_processes(root: Element<'_>, habits: Habits) -> Vec<Element<'_>> {
    let mut keys = foldhash::HashSet::default();
    let is_wanted = |process: &Element<'_>| {
        let executable = process.flag("isExecutable").unwrap_or(habits.executable_by_default);
        if !executable {
            process.report(SKIPPED_PROCESS, format_args!("{process} is not executable, so it is not deployed"));
        }
        executable
    };
    let processes: Vec<_> = root.all("process").filter(is_wanted).collect();
    for process in processes.iter().filter(|process| process.id().is_some_and(|key| !keys.insert(key))) {
        process.report_taken_id(DUPLICATE_ID);
    }
    processes
}
