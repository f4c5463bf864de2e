//! Names that are read, never set, and very like one that is known.
//!
//! Most variables come from the host, so a name that the file never sets is no fault in itself.

use agendum_expr::{Expression, Text};
use agendum_model::chart::{Access, Assignment, Body, Controller, Station};
use agendum_model::{
    Action, Approvers, Code, Copying, Definition, Form, Node, NodeIx, NodeKind, Receiver, RepeatKind, Source, Trigger,
    phrase,
};
use foldhash::HashSet;

use crate::finding::{Finding, Findings, MISSPELT_VARIABLE};
use crate::flood::OrderedMap;

/// Short names differ in one letter by chance.
const MIN_LENGTH: usize = 5;

/// How many pairs of names are compared.
const MAX_PAIRS: usize = 1_000_000;

/// What the engine itself provides.
const PROVIDED: [&str; 9] = [
    "execution",
    "task",
    "authenticatedUserId",
    "decisions",
    "loopCounter",
    "nrOfInstances",
    "nrOfActiveInstances",
    "nrOfCompletedInstances",
    "variableContainer",
];

/// Where a name is read.
#[derive(Clone, Copy, Default, PartialEq)]
struct Use {
    node: NodeIx,
    flow: Option<agendum_model::FlowIx>,
}

#[derive(Default)]
struct Names {
    at: Use,
    read: OrderedMap<Text, Vec<Use>>,
    set: OrderedMap<Text, ()>,
    /// The words in scripts, and in what is handed to host code, any of which may be set there.
    mentioned: HashSet<Text>,
}

/// The variables that a process names.
pub struct Vocabulary {
    /// Those that its expressions read, and every word of its scripts.
    pub read: HashSet<Text>,
    /// Those that the engine, a form, a policy or a step's result gives a value.
    pub set: HashSet<Text>,
}

pub fn vocabulary(definition: &Definition) -> Vocabulary {
    let Names { read, set, mut mentioned, .. } = Names::of(definition);
    mentioned.extend(read.keys().cloned());
    Vocabulary { read: mentioned, set: set.keys().cloned().collect() }
}

pub fn check(definition: &Definition, findings: &mut Findings<'_>) {
    let names = Names::of(definition);
    let doubtful =
        names.read.iter().filter(|(name, _)| !names.set.contains_key(*name) && !names.mentioned.contains(*name));
    for (name, uses) in doubtful.take(MAX_PAIRS / (names.set.len() + names.read.len())) {
        // Two spellings that are both read, and neither set, count only if one is the odd one out.
        let usual = names.read.iter().filter(|(_, others)| uses.len() == 1 && others.len() > 1).map(|(other, _)| other);
        let Some(meant) = names.set.keys().chain(usual).find(|known| is_slip_for(name, known)) else { continue };
        let Use { node, flow } = uses[0];
        findings.add_another(MISSPELT_VARIABLE, node, || Finding {
            message: phrase!(
                "misspelt",
                "`{name}` is read here and set nowhere in the process; `{meant}` may be meant",
                name,
                meant
            ),
            flows: flow.into_iter().collect(),
            span: flow.map(|flow| definition[flow].span),
            ..Finding::default()
        });
    }
}

fn is_slip_for(name: &str, known: &str) -> bool {
    let plain = |name: &str| name.to_ascii_lowercase().replace('_', "");
    if name == known || !name.is_ascii() || name.len().abs_diff(known.len()) > 2 {
        return false;
    }
    let (a, b) = (plain(name), plain(known));
    if a == b {
        return true;
    }
    // Numbered, lettered, plural and derived forms are other variables: `step2`, `optionB`, `usersDone`, `approver`.
    let is_other_word = |(x, y): (&[u8], &[u8])| {
        let (short, long) = if x.len() <= y.len() { (x, y) } else { (y, x) };
        let is_derived =
            matches!((x.last(), y.last()), (Some(b'r'), Some(b'd' | b'e')) | (Some(b'd' | b'e'), Some(b'r')));
        x != y && (long.len() < 4 || long.strip_suffix(b"s") == Some(short) || is_derived)
    };
    let is_sibling = words(name).count() != words(known).count() || words(name).zip(words(known)).any(is_other_word);
    a.len().max(b.len()) >= MIN_LENGTH && !is_sibling && strsim::osa_distance(&a, &b) == 1
}

/// The parts of `camelCase2` or `snake_case`.
fn words(name: &str) -> impl Iterator<Item = &[u8]> {
    let continues =
        |a: &u8, b: &u8| b.is_ascii_lowercase() && a.is_ascii_alphabetic() || a.is_ascii_digit() && b.is_ascii_digit();
    name.as_bytes().chunk_by(continues)
}

impl Names {
    fn of(definition: &Definition) -> Self {
        let mut names = Self::default();
        PROVIDED.into_iter().for_each(|name| names.sets(name));
        for (index, node) in definition.indexed() {
            names.at = Use { node: index, flow: None };
            names.node(node);
            for &index in &node.outgoing {
                let flow = &definition[index];
                names.at.flow = Some(index);
                flow.condition.iter().for_each(|condition| names.code(condition));
                flow.hooks.iter().for_each(|(_, action)| names.action(action));
            }
        }
        let Some(chart) = definition.chart() else { return names };
        for task in chart.tasks.values() {
            names.at = Use { node: task.node, flow: None };
            if let Some(Controller::Variables(accesses)) = &task.controller {
                names.accesses(accesses);
            }
            if let Some(Assignment::Given { actor, pool }) = &task.assignment {
                names.reads([actor, pool, &task.condition].into_iter().flatten());
            }
        }
        for routine in chart.routines.values() {
            match &routine.body {
                Body::Script(script) => {
                    names.accesses(&script.variables);
                    names.mentions(script.code.source().unwrap_or_default());
                }
                Body::Handler(handler) => handler.configuration.iter().for_each(|it| names.mentions(&it.xml)),
                _ => {}
            }
        }
        names
    }

    fn sets(&mut self, name: &str) {
        self.set.insert(name.into(), ());
    }

    fn sets_all<'t>(&mut self, names: impl IntoIterator<Item = &'t Text>) {
        names.into_iter().for_each(|name| self.sets(name));
    }

    /// Beans are no variables.
    fn reads<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expression>) {
        for expression in expressions {
            let beans = expression.receivers();
            for name in expression.names().into_iter().filter(|name| !beans.contains(name)) {
                self.read.entry(name).or_default().push(self.at);
            }
            self.sets_by_call(expression.source());
        }
    }

    /// Such as `execution.setVariable('total', 1)`.
    fn sets_by_call(&mut self, source: &str) {
        for call in source.split("Variable").zip(source.split("Variable").skip(1)) {
            if let (true, Some(name)) =
                (call.0.ends_with("set") || call.0.ends_with("Transient"), call.1.split(['\'', '"']).nth(1))
            {
                self.sets(name);
            }
        }
    }

    fn mentions(&mut self, text: &str) {
        self.sets_by_call(text);
        self.mentioned.extend(text.split(|c: char| !c.is_alphanumeric() && c != '_').map(Text::from));
    }

    fn code(&mut self, code: &Code) {
        match code {
            Code::Expression(expression) => self.reads([expression]),
            script => self.mentions(script.source().unwrap_or_default()),
        }
    }

    fn source(&mut self, source: &Source) {
        match source {
            Source::Code(code) => self.code(code),
            Source::List(items) => items.iter().for_each(|item| self.source(item)),
            Source::Map(entries) => entries.iter().for_each(|(_, value)| self.source(value)),
        }
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Code { code, result, .. } => {
                self.code(code);
                self.sets_all(result.iter().map(|result| &result.name));
            }
            Action::Handler(handler) => {
                if let Some(Receiver::Variable(name)) = &handler.result {
                    self.sets(name);
                }
                for field in &handler.fields {
                    match &field.value {
                        Source::Code(Code::Expression(text)) if text.as_constant().is_some() => {
                            self.mentions(text.source())
                        }
                        value => self.source(value),
                    }
                }
            }
        }
    }

    fn accesses(&mut self, accesses: &[Access]) {
        self.sets_all(accesses.iter().filter(|access| access.is_written).map(|access| &access.name));
    }

    fn copies_in<'c>(&mut self, copies: impl IntoIterator<Item = &'c Copying>) {
        for copy in copies {
            if let Copying::Variable { target, .. } | Copying::Computed { target, .. } = copy {
                self.sets(target.source());
            }
        }
    }

    fn form(&mut self, form: &Form) {
        self.sets_all(form.fields.iter().map(|field| field.variable.as_ref().unwrap_or(&field.id)));
    }

    fn node(&mut self, node: &Node) {
        node.hooks.start.iter().chain(&node.hooks.end).for_each(|action| self.action(action));
        for parameter in node.inputs.iter().chain(&node.outputs) {
            self.sets(&parameter.name);
            self.source(&parameter.value);
        }
        self.copies_in(&node.payload);
        self.reads(&node.skip);
        match node.repeat.as_ref().map(|repeat| &repeat.kind) {
            Some(RepeatKind::Each(each)) => {
                self.sets_all(each.element_variable.iter().chain(&each.index_variable));
                each.aggregations.iter().for_each(|aggregation| self.sets(aggregation.target.source()));
                self.reads(each.cardinality.iter().chain(&each.collection));
                each.completion.iter().for_each(|code| self.code(code));
            }
            Some(RepeatKind::While(repeat)) => repeat.condition.iter().for_each(|code| self.code(code)),
            None => {}
        }
        match node.trigger() {
            Some(Trigger::Timer(timer)) => self.reads([&timer.value]),
            Some(Trigger::Condition(condition)) => condition.test.iter().for_each(|code| self.code(code)),
            Some(Trigger::Error(it) | Trigger::Escalation(it)) => {
                self.sets_all(it.code_variable.iter().chain(&it.message_variable))
            }
            _ => {}
        }
        if let Some(policy) = &node.policy {
            self.sets_all(policy.on_approve.keys().chain(policy.on_reject.keys()).chain(policy.fields.keys()));
            self.reads(
                policy
                    .approvers
                    .iter()
                    .filter_map(|it| if let Approvers::Expression(it) = it { Some(it) } else { None }),
            );
        }
        self.work(&node.kind);
    }

    fn work(&mut self, kind: &NodeKind) {
        match kind {
            NodeKind::Start(start) => {
                self.sets_all(&start.initiator);
                self.form(&start.form);
            }
            NodeKind::User(task) => {
                self.form(&task.form);
                task.id_variable.iter().chain(&task.completer_variable).for_each(|name| self.sets(name.source()));
                let texts = [&task.name, &task.description, &task.assignee, &task.owner, &task.due, &task.priority];
                self.reads(texts.into_iter().flatten().chain(task.links.iter().map(|link| &link.names)));
                task.hooks.iter().for_each(|(_, action)| self.action(action));
            }
            NodeKind::Service(task) => self.action(&task.action),
            NodeKind::Worker(task) => self.copies_in(&task.outputs),
            NodeKind::Decision(decision) => decision.chooser.iter().for_each(|action| self.action(action)),
            NodeKind::Scope(scope) => self.sets_all(scope.data.iter().map(|(name, _)| name)),
            NodeKind::Call(call) => {
                self.copies_in(call.outputs.iter().map(|mapping| &mapping.copy));
                for mapping in &call.inputs {
                    match &mapping.copy {
                        Copying::Variable { source, .. } => self.reads([&Expression::variable(source.clone())]),
                        Copying::Computed { source, .. } => self.reads([source]),
                        Copying::All => {}
                    }
                }
            }
            NodeKind::Station(station) => match &**station {
                Station::Decide(Some(action)) => self.action(action),
                Station::Call(_, accesses) => self.accesses(accesses),
                _ => {}
            },
            _ => {}
        }
    }
}
