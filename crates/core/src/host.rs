//! Everything that the core cannot do itself.

use std::sync::Arc;

use agendum_expr::{Opaque, Outcome, Text, Value};
use agendum_model::{Definition, ForeignScript, Handler};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::{Cause, DefinitionId, Entry, Execution, LocalId, Notice, Result};

/// The world outside a step. One lives for one command, so it can lend out the definitions that it has fetched.
pub trait Host {
    fn definition(&self, id: DefinitionId) -> Result<&Definition>;

    /// The definition's id as callers see it.
    fn definition_name(&self, id: DefinitionId) -> Result<Text>;

    /// Finds the definition that a call activity starts. A missing or suspended one is a `Cause::Callee`.
    fn callee(&self, callee: &Callee) -> Result<DefinitionId>;

    /// A value of this family that an earlier command stored apart.
    fn large_value(&self, id: LocalId) -> Result<Value>;

    /// This family's journal up to the current command, for the rare expression that asks about the past.
    fn journal(&self) -> Result<Vec<Entry>>;

    /// Runs the code that a handler's name is bound to.
    fn invoke(&self, invocation: &Invocation<'_>, execution: &mut Execution<'_, '_>) -> Result<Next>;

    fn run_script(&self, script: &ForeignScript, execution: &mut Execution<'_, '_>) -> Result<Outcome>;

    /// The users in a group; `None` if the host knows no group of that name.
    fn members_of(&self, _group: &str) -> Result<Option<Vec<Text>>> {
        Ok(None)
    }

    fn has_bean(&self, name: &str) -> bool;

    fn call_bean(&self, bean: &str, method: &str, arguments: &[Value], from: &mut Execution<'_, '_>) -> Result<Value>;

    /// Calls a method of an object that a variable holds.
    fn call_opaque(&self, object: &Arc<Opaque>, method: &str, _: &[Value], _: &mut Execution<'_, '_>) -> Result<Value> {
        Err(Cause::Unbound(format!("{}.{method}", object.class).into()).into())
    }

    /// What such an object has become, if calls in this command have changed it.
    fn latest(&self, object: Arc<Opaque>) -> Arc<Opaque> {
        object
    }

    /// The value that the host gives a name in every instance.
    fn constant(&self, _name: &str) -> Option<Value> {
        None
    }

    /// The groups of a user; `None` if the host does not know of groups.
    fn groups(&self, _user: &str) -> Option<Result<Vec<Text>, String>> {
        None
    }

    /// 128 random bits, for a script that asks for them.
    fn random(&self) -> Result<u128, String> {
        Err("the host draws no random numbers".into())
    }

    /// Converts the text of a form field whose type the host registered; `None` if it did not.
    fn convert_field(&self, kind: &str, text: &str) -> Option<Result<Value, String>>;

    /// When a timer is due by the host's calendar of that name; `None` if there is no such calendar.
    fn due_by_calendar(&self, calendar: &str, value: &Value, now: Timestamp) -> Option<Result<Timestamp, String>>;

    fn people(&self) -> &dyn crate::approval::People;

    /// Whether [`Host::notice`] wants to be called. Saying no saves the work of describing events.
    fn is_listening(&self) -> bool;

    /// Tells of an engine event, inside the command. An error fails the command.
    fn notice(&self, notice: &Notice, execution: &mut Execution<'_, '_>) -> Result<()>;
}

/// What a call activity asks for.
#[derive(Clone, Debug)]
pub struct Callee {
    /// A key or, for [`Version::Id`], an id.
    pub target: Text,
    pub version: Version,
    pub tenant: Option<Text>,
    pub falls_back_to_default_tenant: bool,
}

#[derive(Clone, Debug)]
pub enum Version {
    Latest,
    /// The one deployed together with this definition, else the latest.
    Beside(DefinitionId),
    /// The latest that was deployed before this definition, or together with it.
    AsOf(DefinitionId),
    Number(u32),
    Tag(Text),
    Id,
}

/// One call of a handler.
#[derive(Clone, Debug)]
pub struct Invocation<'a> {
    pub handler: &'a Handler,
    pub duty: Duty<'a>,
    /// The task, job, token or subscription that the command resumed; for a start, nothing. With the handler's
    /// name and `occurrence`, it is the same on every retry.
    pub resumed: Option<LocalId>,
    /// How many handlers the command has called before.
    pub occurrence: u32,
}

/// What a handler is called for.
#[derive(Clone, Copy, Debug)]
pub enum Duty<'a> {
    /// To do a service task's work.
    Task,
    /// The same, as the very step that an asynchronous job was made for. It need not hold up the family.
    AsyncTask,
    /// A token that the handler told to wait has been triggered.
    Resume,
    /// To give a value with [`Execution::answer`], such as a decision's choice or a task's actors.
    Question,
    /// As an execution or task listener; [`Execution::event_name`] says at which event.
    Listener,
    /// As a definition's listener for engine events.
    Notice(&'a Notice),
    /// To map variables to a called instance: what it sets as transient on the caller is passed on.
    MapInput,
    /// To map variables back; it runs on the called instance's end, with that instance's variables as transient.
    MapOutput,
}

/// What becomes of the token after a service task's handler. Listeners' answers are ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Next {
    /// It leaves as the model says.
    #[default]
    Leave,
    /// It leaves by the outgoing flow with this id or name.
    Take(Text),
    /// It waits to be triggered, and then the handler is called to resume.
    Wait,
    /// It waits for a worker on this topic.
    Worker(Text),
}

/// The circumstances of a command.
#[derive(Clone, Debug)]
pub struct Occasion {
    pub now: Timestamp,
    pub zone: TimeZone,
    pub actor: Option<Text>,
    pub limits: Limits,
}

/// What one command may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Nodes entered without waiting.
    pub steps: u32,
    /// Rounds of one repeated activity.
    pub rounds: u32,
    /// Instances that have called each other.
    pub call_depth: u32,
    /// The weight of one variable's value.
    pub value_bytes: usize,
    /// The weight of all the values that are written, counting a variable each time that it is set.
    pub written_bytes: usize,
    /// Tokens in one family. Repeated activities inside one another would otherwise multiply their rounds.
    pub tokens: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            steps: 500_000,
            rounds: 100_000,
            call_depth: 200,
            value_bytes: 64 << 20,
            written_bytes: 512 << 20,
            tokens: 500_000,
        }
    }
}
