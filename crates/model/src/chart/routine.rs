//! What is done at a chart's events.

use std::collections::BTreeMap;

use agendum_expr::{Expression, Text, Variables};

use super::{Deadline, Mention};
use crate::{Code, Handler};

#[derive(Clone, Debug, Default)]
pub struct Routine {
    pub name: Option<Text>,
    pub body: Body,
    /// Whether it ignores the events that rise from the parts inside its own.
    pub is_local: bool,
    /// Whether, at an event, it runs in a job.
    pub is_asynchronous: bool,
}

#[derive(Clone, Debug, Default)]
pub enum Body {
    #[default]
    Nothing,
    Handler(Handler),
    /// Evaluated for its effect.
    Expression(Expression),
    Script(Scripted),
    /// That of another routine, which is not itself of this kind.
    Shared(Mention),
    SetTimer(Box<TimerPlan>),
    /// Cancels the token's timers of this name.
    CancelTimers(Text),
    Mail(Box<Mail>),
}

/// A script, with the variables that go in and out.
#[derive(Clone, Debug)]
pub struct Scripted {
    pub code: Code,
    /// If none is read, the script sees all.
    pub variables: Vec<Access>,
}

/// How a script, a task or a called process gets at a variable.
#[derive(Clone, Debug)]
pub struct Access {
    pub name: Text,
    /// The name that it has inside.
    pub alias: Text,
    pub is_read: bool,
    pub is_written: bool,
    pub is_required: bool,
}

/// A named timer of a token. It outlasts the node at which it was set.
#[derive(Clone, Debug, Default)]
pub struct TimerPlan {
    pub name: Text,
    pub due: Deadline,
    /// Yields a lapse, or true for that of `due`.
    pub repeat: Option<Expression>,
    pub routine: Option<Mention>,
    /// The name of the flow by which it then signals the token.
    pub flow: Option<Text>,
}

#[derive(Clone, Debug, Default)]
pub struct Mail {
    /// Supplies what is missing here.
    pub template: Option<Text>,
    pub to: Recipients,
    pub cc: Recipients,
    pub bcc: Recipients,
    pub subject: Option<Expression>,
    pub text: Option<Expression>,
}

/// Each yields a collection, or text with `,`, `;` or `:` between its items.
#[derive(Clone, Debug, Default)]
pub struct Recipients {
    pub addresses: Option<Expression>,
    pub actors: Option<Expression>,
}

/// Mails by name, and the variables that all mails can use.
#[derive(Clone, Debug, Default)]
pub struct MailTemplates {
    pub mails: BTreeMap<Text, Mail>,
    pub variables: Variables,
}

/// The bean whose method `resolveAddress` gives an actor's mail addresses.
pub const ADDRESS_BEAN: &str = "addressResolver";
