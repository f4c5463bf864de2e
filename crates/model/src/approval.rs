//! Who acts at a human step, and by when.

use agendum_expr::{Expression, Text};

use crate::Action;

/// The people of a step, found when it is entered.
#[derive(Clone, Debug, Default)]
pub struct Actors {
    /// All count, and each person once.
    pub sources: Vec<ActorSource>,
    /// A variable that, if it is set, names the actors instead. It holds for one command's steps, and is then removed.
    pub replaced_by: Option<Text>,
}

#[derive(Clone, Debug)]
pub enum ActorSource {
    /// Yields a name, text with commas, or a collection.
    Names(Action),
    /// Whoever started the root instance or, if nobody did, those that the action yields.
    Starter(Action),
}

/// When a task is due, and what happens as time passes. A time that is null is no time.
#[derive(Clone, Debug, Default)]
pub struct Deadline {
    pub due: Option<Expression>,
    /// Runs when the task is due.
    pub callback: Option<Action>,
    /// The task is then completed under this name.
    pub completer: Option<Text>,
    pub reminder: Option<Reminder>,
}

#[derive(Clone, Debug)]
pub struct Reminder {
    pub first: Expression,
    /// Until the task is closed.
    pub every_minutes: Option<u32>,
    pub action: Action,
}
