//! Which variables are a person's to give at a step, where no field permissions say.

use std::sync::OnceLock;

use agendum_analysis::{Vocabulary, vocabulary};
use agendum_expr::{Expression, Text};
use agendum_model::chart::{Assignment, Controller, Origin};
use agendum_model::{
    Access, Action, ActorSource, Actors, Approvers, Code, Definition, MultiInstance, Node, NodeIx, NodeKind, RepeatKind,
};
use foldhash::HashSet;

use crate::FormPurpose;
use crate::api::questions::{Questions, SUPPLIED, is_human};
use crate::conditions::choosers_after;
use crate::view::form_of;

/// Those of one definition, each worked out when it is first needed.
#[derive(Default)]
pub(crate) struct Remits(OnceLock<Survey>);

struct Survey {
    read: HashSet<Text>,
    /// What the process sets itself, what some step answers, and what names a step's people.
    claimed: HashSet<Text>,
    /// The variables in which people are chosen. Their step checks the choice.
    choices: HashSet<Text>,
    /// By node.
    steps: Vec<OnceLock<Remit>>,
}

struct Remit {
    /// Its form's fields, and what else the model says is given there.
    declared: HashSet<Text>,
    /// Without a form, what the way on depends on.
    asked: HashSet<Text>,
    has_form: bool,
    purpose: FormPurpose,
}

/// What a person may do to one variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leeway {
    None,
    /// Give it its first value.
    Fill,
    Change,
}

impl Remits {
    pub(super) fn leeway(&self, model: &Definition, at: NodeIx, name: &str) -> Leeway {
        let survey = self.0.get_or_init(|| Survey::of(model));
        let remit = survey.steps[at.0 as usize].get_or_init(|| Remit::of(model, at));
        let is_asked = remit.asked.contains(name);
        match remit.purpose {
            _ if remit.declared.contains(name) || survey.choices.contains(name) => Leeway::Change,
            _ if !is_asked && (remit.has_form || survey.claimed.contains(name)) => Leeway::None,
            // An approver judges what the request says, and does not rewrite it.
            FormPurpose::Decide => Leeway::Fill,
            FormPurpose::Work if !is_asked && survey.read.contains(name) => Leeway::Fill,
            FormPurpose::Work | FormPurpose::Apply => Leeway::Change,
        }
    }
}

impl Survey {
    fn of(model: &Definition) -> Self {
        let Vocabulary { read, set: mut claimed } = vocabulary(model);
        let mut choices = HashSet::default();
        for (at, node) in model.indexed() {
            claimed.extend(naming_people(node));
            if is_human(node) && Questions(model).purpose(at) != FormPurpose::Apply {
                claimed.extend(answers_of(model, at));
            }
            for source in node.policy.iter().flat_map(|policy| &policy.approvers) {
                match source {
                    Approvers::Chosen { field, .. } => choices.extend([field.clone()]),
                    Approvers::Field(field) => claimed.extend([field.clone()]),
                    Approvers::Expression(people) => claimed.extend(people.names()),
                    _ => {}
                }
            }
        }
        if let Some(chart) = model.chart() {
            let of_tasks = chart.tasks.values().flat_map(|task| &task.assignment);
            claimed.extend(of_tasks.chain(chart.lanes.values().flatten()).flat_map(assigning));
        }
        Self { read, claimed, choices, steps: model.nodes.iter().map(|_| OnceLock::new()).collect() }
    }
}

impl Remit {
    fn of(model: &Definition, at: NodeIx) -> Self {
        let (questions, node) = (Questions(model), &model[at]);
        let purpose = questions.purpose(at);
        // The start and the starter's own step are one request, and may be submitted as one.
        let request = model.initial().map(|start| &model[start]).into_iter().chain(questions.application());
        let steps: Vec<_> = request.filter(|_| purpose == FormPurpose::Apply).chain([node]).collect();
        let mut declared: HashSet<_> = steps.iter().flat_map(|step| declared_at(step)).collect();
        for task in model.chart().iter().flat_map(|chart| chart.tasks.values()).filter(|task| task.node == at) {
            if let Some(Controller::Variables(accesses)) = &task.controller {
                let written = accesses.iter().filter(|access| access.is_written);
                declared.extend(written.flat_map(|access| [access.name.clone(), access.alias.clone()]));
            }
        }
        let mut asked = HashSet::default();
        if !has_form(node) {
            asked.extend(questions.names_at(at).into_iter().chain(answers_of(model, at)));
            asked.retain(|name| !SUPPLIED.contains(&name.as_str()));
        }
        Self { declared, asked, has_form: steps.into_iter().any(has_form), purpose }
    }
}

fn has_form(node: &Node) -> bool {
    form_of(node).is_some_and(|form| !form.fields.is_empty())
}

fn declared_at(node: &Node) -> Vec<Text> {
    let fields = form_of(node).into_iter().flat_map(|form| &form.fields);
    // A field that is an expression changes a part of a variable, and not the whole.
    let writable = fields.filter(|field| field.writable && (field.variable.is_some() || field.expression.is_none()));
    let mut names: Vec<_> = writable.map(|field| field.variable.as_ref().unwrap_or(&field.id).clone()).collect();
    let permitted = node.policy.iter().flat_map(|policy| &policy.fields);
    names.extend(permitted.filter(|(_, field)| field.access >= Access::Edit).map(|(name, _)| name.clone()));
    if let NodeKind::User(task) = &node.kind {
        names.extend(task.coded_answers.iter().map(|answer| answer.variable.clone()));
    }
    names
}

/// What decides whether a step is over, and where it leads.
fn answers_of(model: &Definition, at: NodeIx) -> impl Iterator<Item = Text> {
    let completion = rounds_of(&model[at]).and_then(|rounds| rounds.completion.as_ref());
    choosers_after(model, at).into_iter().chain(completion).flat_map(words_of)
}

fn rounds_of(node: &Node) -> Option<&MultiInstance> {
    if let RepeatKind::Each(rounds) = &node.repeat.as_ref()?.kind { Some(rounds) } else { None }
}

/// The variables that say who does a step, or whether anyone does.
fn naming_people(node: &Node) -> Vec<Text> {
    let mut names: Vec<_> = node.skip.iter().flat_map(Expression::names).collect();
    if let Some(rounds) = rounds_of(node).filter(|_| !matches!(node.kind, NodeKind::Service(_) | NodeKind::Worker(_))) {
        names.extend(rounds.collection.iter().chain(&rounds.cardinality).flat_map(Expression::names));
        names.extend(rounds.collection.iter().map(|collection| collection.source().into()));
        names.extend(rounds.actors.iter().flat_map(finding));
    }
    if let NodeKind::User(task) = &node.kind {
        let people = task.assignee.iter().chain(&task.owner).chain(task.links.iter().map(|link| &link.names));
        names.extend(people.flat_map(Expression::names).chain(task.actors.iter().flat_map(finding)));
    }
    names
}

fn finding(actors: &Actors) -> Vec<Text> {
    let read = actors.sources.iter().flat_map(|source| match source {
        ActorSource::Names(Action::Code { code, .. }) => words_of(code),
        _ => Vec::new(),
    });
    read.chain(actors.replaced_by.clone()).collect()
}

fn assigning(assignment: &Assignment) -> Vec<Text> {
    match assignment {
        Assignment::Given { actor, pool } => actor.iter().chain(pool).flat_map(Expression::names).collect(),
        Assignment::Path(Origin::Variable(name), _) => vec![name.clone()],
        _ => Vec::new(),
    }
}

/// Any word of a script may be a variable.
fn words_of(code: &Code) -> Vec<Text> {
    if let Code::Expression(expression) = code {
        // In a light flow, an expression may be nothing but a variable's name.
        return expression.names().into_iter().chain([expression.source().into()]).collect();
    }
    let words = code.source().unwrap_or_default().split(|c: char| !c.is_alphanumeric() && c != '_');
    words.map(Text::from).collect()
}
