//! The kinds of finding. Codes are stable: users match on them.

use agendum_model::{Definition, Diagnostic, Evidence, FlowIx, NodeIx, Phrase, Severity, Span, phrase};
use foldhash::HashSet;

/// More than this of one kind in one process tell nothing new, and each carries a run.
const MAX_OF_A_KIND: usize = 50;

#[derive(Clone, Copy)]
pub struct Kind {
    code: &'static str,
    severity: Severity,
    advice: &'static str,
}

pub const DEADLOCK: Kind = Kind::warning(
    "deadlock",
    "close each split with a gateway of its own kind, or make this join inclusive if a branch may stay away",
);
pub const RUNS_TWICE: Kind =
    Kind::warning("runs-twice", "join the branches before this step, or let only one of them be taken");
pub const DOUBLE_ARRIVAL: Kind =
    Kind::warning("double-arrival", "give each parallel branch a flow of its own into the join");
pub const EARLY_END: Kind = Kind::warning("early-end", "join the branches before the end");
pub const SKIPPED_JOIN: Kind = Kind::warning("skipped-join", "lead every branch of the fork to one join");
pub const DEAD_END: Kind = Kind::warning("dead-end", "add a transition, or make it an end-state");
pub const UNREACHABLE: Kind = Kind::warning("unreachable", "lead a flow to it that can be taken, or remove it");
pub const ENDLESS_LOOP: Kind = Kind::warning("endless-loop", "add a flow that leaves the loop");
pub const NO_FLOW: Kind =
    Kind::warning("no-flow-matched", "cover this case in a condition, or mark one flow as the default");
pub const UNCAUGHT_ERROR: Kind = Kind::warning(
    "uncaught-error",
    "catch it with an error boundary event or an event subprocess, here or in every process that calls this one",
);
pub const MISSPELT_VARIABLE: Kind =
    Kind::warning("misspelt-variable", "correct the name, unless the host sets a variable that is called so");
pub const NOT_PROVEN: Kind =
    Kind::warning("not-proven", "move parts into subprocesses, or close each split with a join of its own");

impl Kind {
    const fn warning(code: &'static str, advice: &'static str) -> Self {
        Self { code, severity: Severity::Warning, advice }
    }

    /// For a case that is likely to be meant.
    pub const fn as_note(self) -> Self {
        Self { severity: Severity::Info, ..self }
    }

    pub const fn advising(self, advice: &'static str) -> Self {
        Self { advice, ..self }
    }
}

/// What is said about one node.
pub struct Finding {
    pub message: Phrase,
    pub run: Vec<NodeIx>,
    /// The other nodes that are concerned.
    pub nodes: Vec<NodeIx>,
    pub flows: Vec<FlowIx>,
    /// The place in the file, if not the node's.
    pub span: Option<Span>,
}

impl Default for Finding {
    fn default() -> Self {
        Self { message: Phrase::nothing(), run: Vec::new(), nodes: Vec::new(), flows: Vec::new(), span: None }
    }
}

pub struct Findings<'d> {
    definition: &'d Definition,
    made: HashSet<(&'static str, NodeIx)>,
    diagnostics: Vec<Diagnostic>,
}

impl<'d> Findings<'d> {
    pub fn new(definition: &'d Definition) -> Self {
        Self { definition, made: HashSet::default(), diagnostics: Vec::new() }
    }

    pub fn has(&self, kind: Kind, node: NodeIx) -> bool {
        self.made.contains(&(kind.code, node))
    }

    /// A node gets one finding of a kind: the first.
    pub fn add(&mut self, kind: Kind, node: NodeIx, describe: impl FnOnce() -> Finding) {
        if self.made.insert((kind.code, node)) {
            self.add_another(kind, node, describe);
        }
    }

    pub fn add_another(
        &mut self,
        Kind { code, severity, advice }: Kind,
        node: NodeIx,
        describe: impl FnOnce() -> Finding,
    ) {
        if self.diagnostics.iter().filter(|it| (it.code, it.severity) == (code, severity)).count() >= MAX_OF_A_KIND {
            return;
        }
        let (definition, Finding { message, run, nodes, flows, span }) = (self.definition, describe());
        let id = |node: NodeIx| definition[node].id.clone();
        let mut listed = HashSet::default();
        let nodes = [node].into_iter().chain(nodes).filter(|&node| listed.insert(node)).map(id);
        let evidence = Evidence {
            phrase: message,
            process: definition.key().clone(),
            elements: nodes.chain(flows.into_iter().map(|flow| definition[flow].id.clone())).collect(),
            run: run.into_iter().map(id).collect(),
        };
        self.diagnostics.push(Diagnostic {
            severity,
            code,
            message: evidence.phrase.text.clone(),
            advice: advice.into(),
            file: definition.resource.clone(),
            span: span.unwrap_or(definition[node].span),
            evidence: Some(Box::new(evidence)),
        });
    }

    pub fn not_proven(&mut self, scope: NodeIx) {
        let name = named(self.definition, scope);
        let message = phrase!(
            "too-many-states",
            "not proven: {name} has too many states to rule out deadlocks and steps that run twice",
            name
        );
        self.add(NOT_PROVEN, scope, || Finding { message, ..Finding::default() });
    }

    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| (diagnostic.span, diagnostic.code));
        self.diagnostics
    }
}

/// Such as `userTask "Review"`.
pub fn named(definition: &Definition, node: NodeIx) -> Phrase {
    let label = Phrase::quoted(definition[node].label());
    phrase!("node", "{element} {label}", element = definition[node].element, label)
}

/// Such as `"a", "b" and "c"`.
pub fn listed(definition: &Definition, nodes: impl IntoIterator<Item = NodeIx>) -> Phrase {
    Phrase::all_of(nodes.into_iter().map(|node| Phrase::quoted(definition[node].label())), 5)
}
