//! Nodes, the flows between them, and what all kinds of node share.

use agendum_expr::{Expression, Text, Value};

use crate::chart::{Chart, Station};
use crate::{
    Action, Boundary, Call, Code, Copying, Decision, FlowIx, NodeIx, Parameter, Repeat, ServiceTask, Span, StartEvent,
    Throw, Trigger, UserTask, WorkerTask,
};

/// A place where a token can be.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub id: Text,
    pub name: Option<Text>,
    pub documentation: Option<Text>,
    /// What the file calls this kind of node, such as `userTask`. For people and history; never for behaviour.
    pub element: Text,
    pub span: Span,
    /// The enclosing scope; only the process has none.
    pub parent: Option<NodeIx>,
    pub kind: NodeKind,
    pub incoming: Vec<FlowIx>,
    /// In the order in which they are tried, the default among them.
    pub outgoing: Vec<FlowIx>,
    pub default_flow: Option<FlowIx>,
    /// The boundary events that are armed while a token is here. Compensation is not among them.
    pub boundaries: Vec<NodeIx>,
    /// The activity that undoes this one; for a scope, perhaps its compensation event subprocess.
    pub compensation: Option<NodeIx>,
    pub hooks: Hooks,
    pub repeat: Option<Box<Repeat>>,
    /// Around the node as a whole. A [`Repeat`] has its own, for each round.
    pub asynchrony: Asynchrony,
    pub job: JobPolicy,
    pub skip: Option<Expression>,
    /// Locals made on entry.
    pub inputs: Vec<Parameter>,
    /// Variables set outside on exit.
    pub outputs: Vec<Parameter>,
    /// For a catching event: the parts of the signal's payload, or of the error, that become variables. Empty for
    /// the usual behaviour.
    pub payload: Vec<Copying>,
    /// Technical failures here that count as business errors.
    pub error_mappings: Vec<ErrorMapping>,
    /// For the process, see [`Definition::policy`](crate::Definition::policy).
    pub policy: Option<Box<crate::StepPolicy>>,
    /// What the file says that the engine does not act on.
    pub extensions: Vec<Extension>,
}

impl Node {
    pub fn scope(&self) -> Option<&Scope> {
        match &self.kind {
            NodeKind::Scope(scope) => Some(scope),
            _ => None,
        }
    }

    /// What this node waits for, if it is a catching event or a task that receives a message.
    pub fn trigger(&self) -> Option<&Trigger> {
        match &self.kind {
            NodeKind::Start(start) => start.trigger.as_ref(),
            NodeKind::Boundary(boundary) => Some(&boundary.trigger),
            NodeKind::Catch(trigger) => Some(trigger),
            NodeKind::Receive(trigger) => trigger.as_ref(),
            _ => None,
        }
    }

    /// Whether entering it opens a task for people.
    pub fn is_human(&self) -> bool {
        matches!(self.kind, NodeKind::User(_))
            || matches!(self.station(), Some(crate::chart::Station::Tasks(group)) if !group.created.is_empty())
    }

    /// The name if there is one, else the id.
    pub fn label(&self) -> &Text {
        self.name.as_ref().filter(|name| !name.is_empty()).unwrap_or(&self.id)
    }
}

/// What a node does with a token.
#[derive(Clone, Debug, Default)]
pub enum NodeKind {
    /// Nothing: a plain or manual task.
    #[default]
    Pass,
    Start(Box<StartEvent>),
    /// An end event or an intermediate throw event; the two differ only in having outgoing flows.
    Throw(Throw),
    Catch(Trigger),
    Boundary(Boundary),
    User(Box<UserTask>),
    /// Host code, an expression or a script; also a message throw event that has an implementation.
    Service(Box<ServiceTask>),
    Worker(Box<WorkerTask>),
    /// Waits to be triggered, or for a message.
    Receive(Option<Trigger>),
    Exclusive,
    Decision(Box<Decision>),
    Parallel,
    /// Holds the nodes of the same scope from which a token can still come here.
    Inclusive(NodeSet),
    /// Waits for the first of the events that its flows lead to.
    Race,
    Scope(Box<Scope>),
    Call(Box<Call>),
    /// A node of a chart.
    Station(Box<Station>),
}

/// A process or a subprocess.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub kind: ScopeKind,
    /// Where a token begins, unless a trigger chose another start event.
    pub initial: Option<NodeIx>,
    /// All start events directly inside.
    pub starts: Vec<NodeIx>,
    /// The start events of the event subprocesses directly inside, but for compensation.
    pub event_starts: Vec<NodeIx>,
    /// Locals made on entry.
    pub data: Vec<(Text, Value)>,
}

#[derive(Clone, Debug, Default)]
pub enum ScopeKind {
    #[default]
    Plain,
    Transaction,
    /// Entered by an event and not by a flow.
    Event,
    AdHoc(AdHoc),
    /// A process whose nodes are all stations.
    Chart(Box<Chart>),
}

/// A subprocess whose steps are started by request.
#[derive(Clone, Debug, Default)]
pub struct AdHoc {
    /// The nodes that can be started: those without incoming flows.
    pub entries: Vec<NodeIx>,
    pub sequential: bool,
    pub completion: Option<Code>,
    pub cancels_remaining: bool,
}

/// A line from one node to another.
#[derive(Clone, Debug, Default)]
pub struct Flow {
    pub id: Text,
    pub name: Option<Text>,
    pub span: Span,
    pub source: NodeIx,
    pub target: NodeIx,
    pub condition: Option<Code>,
    pub skip: Option<Expression>,
    /// In running order, each with the event name that it is told.
    pub hooks: Vec<(Text, Action)>,
}

/// Execution listeners, each list in running order.
#[derive(Clone, Debug, Default)]
pub struct Hooks {
    pub start: Vec<Action>,
    pub end: Vec<Action>,
}

/// Where a token stops, to go on in a job.
#[derive(Clone, Copy, Debug, Default)]
pub struct Asynchrony {
    pub before: bool,
    pub after: bool,
}

/// How the jobs of a node are run.
#[derive(Clone, Debug, Default)]
pub struct JobPolicy {
    pub priority: Option<Expression>,
    /// Yields a retry cycle such as `R5/PT7M`.
    pub retry: Option<Expression>,
    /// Whether the family's other jobs may run while this one's handler does.
    pub concurrent: bool,
}

/// Turns a failure of some class into a business error.
#[derive(Clone, Debug)]
pub struct ErrorMapping {
    /// Without one, this is the fallback.
    pub class: Option<Text>,
    pub includes_subclasses: bool,
    pub root_cause: Option<Text>,
    pub code: Text,
}

/// An extension element or attribute, kept for the host to read. An attribute has only a name and text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extension {
    pub namespace: Text,
    pub name: Text,
    pub text: Text,
    pub attributes: Vec<(Text, Text)>,
    pub children: Vec<Extension>,
}

/// A set of nodes, one bit each.
#[derive(Clone, Debug, Default)]
pub struct NodeSet(Vec<u64>);

impl NodeSet {
    /// Adds a node and says whether it was new.
    pub fn insert(&mut self, node: NodeIx) -> bool {
        let (word, bit) = Self::place(node);
        if self.0.len() <= word {
            self.0.resize(word + 1, 0);
        }
        let new = self.0[word] & bit == 0;
        self.0[word] |= bit;
        new
    }

    pub fn contains(&self, node: NodeIx) -> bool {
        let (word, bit) = Self::place(node);
        self.0.get(word).is_some_and(|bits| bits & bit != 0)
    }

    fn place(node: NodeIx) -> (usize, u64) {
        (node.0 as usize / 64, 1 << (node.0 % 64))
    }
}
