//! A flow with no nodes. It is compiled to an ad-hoc process with two tasks, which the caller starts with these locals.

use agendum_expr::Expression;
use agendum_model::{
    ActorSource, Actors, AdHoc, Deadline, Form, MultiInstance, Node, NodeIx, NodeKind, Scope, ScopeKind, UserTask,
};

use super::code::yielding;
use super::task::sign_all;

/// The node of a task that its actors share.
pub const ANY_SIGN: &str = "task";
/// The node at which each actor gets a task.
pub const ALL_SIGN: &str = "countersign";

/// The local that holds the task's name.
pub const NAME: &str = "taskName";
/// The local that holds its actors.
pub const ACTORS: &str = "taskActors";
/// The local that holds its form key.
pub const FORM: &str = "taskForm";
/// The local that holds its deadline.
pub const DUE: &str = "taskDue";

/// The scope of the process, and the nodes that follow it.
pub(super) fn compile(process: &Node) -> (Scope, [Node; 3]) {
    let node = |id: &str, element: &str, kind| Node {
        id: id.into(),
        element: element.into(),
        span: process.span,
        parent: Some(NodeIx::PROCESS),
        kind,
        ..Node::default()
    };
    let actors =
        Actors { sources: vec![ActorSource::Names(yielding(Expression::variable(ACTORS)))], replaced_by: None };
    let (shared, mut own) = (UserTask { actors: Some(actors.clone()), ..task() }, task());
    let repeat = Some(Box::new(sign_all(&mut own, actors, MultiInstance::default())));
    let nodes = [
        node("start", "start", NodeKind::Start(Box::default())),
        node(ANY_SIGN, "task", NodeKind::User(Box::new(shared))),
        Node { repeat, ..node(ALL_SIGN, "task", NodeKind::User(Box::new(own))) },
    ];
    let kind = ScopeKind::AdHoc(AdHoc { entries: vec![NodeIx(2), NodeIx(3)], ..AdHoc::default() });
    (Scope { kind, initial: Some(NodeIx(1)), starts: vec![NodeIx(1)], ..Scope::default() }, nodes)
}

fn task() -> UserTask {
    UserTask {
        name: Some(Expression::variable(NAME)),
        form: Form { key: Some(Expression::variable(FORM)), fields: Vec::new() },
        deadline: Some(Box::new(Deadline { due: Some(Expression::variable(DUE)), ..Deadline::default() })),
        ..UserTask::default()
    }
}
