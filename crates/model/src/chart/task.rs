//! The tasks of a chart, and how they find their people.

use agendum_expr::{Expression, Text};

use super::{Access, Deadline, Reactions};
use crate::{Handler, NodeIx};

/// What tasks are made from. They belong to a token, and can outlast its visit.
#[derive(Clone, Debug, Default)]
pub struct TaskPlan {
    /// The node that declares it, which may be the process.
    pub node: NodeIx,
    pub name: Option<Text>,
    pub description: Option<Expression>,
    /// Whether it is created on entry.
    pub condition: Option<Expression>,
    pub due: Option<Deadline>,
    pub priority: i32,
    /// Whether the token cannot leave while it is open.
    pub blocks: bool,
    /// Whether its completion counts towards moving the token.
    pub signals: bool,
    pub lane: Option<Text>,
    pub assignment: Option<Assignment>,
    pub controller: Option<Controller>,
    pub reactions: Reactions,
}

#[derive(Clone, Debug)]
pub enum Assignment {
    Given {
        actor: Option<Expression>,
        pool: Option<Expression>,
    },
    /// From someone, through the host's directory, to someone else.
    Path(Origin, Vec<Hop>),
    /// Its result is the actor or, if it is a list, the pool.
    Handler(Handler),
}

/// Where an assignment's path begins.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The acting user.
    Actor,
    Lane(Text),
    Variable(Text),
    User(Text),
    Group(Text),
}

#[derive(Clone, Debug)]
pub enum Hop {
    /// From a user to their group of this type.
    Group(Text),
    /// From a group to its member in this role.
    Member(Text),
}

/// Fills a new task's own variables, and takes them back at its end.
#[derive(Clone, Debug)]
pub enum Controller {
    Variables(Vec<Access>),
    Handler(Handler),
}

/// The bean whose methods `group(user, type)` and `member(group, role)` answer a [`Hop`].
pub const DIRECTORY_BEAN: &str = "identity";
