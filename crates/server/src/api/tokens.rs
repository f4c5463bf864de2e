//! Tokens, and several operations as one command.

use agendum::{AddedAction, Command, Element, Id, LocalId, Progress, Steering, TaskAction, Text, Value, Variables};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Api;
use super::approvals::Action;
use super::listing::Listing;
use super::shapes::{Data, Nothing};
use super::variables::VariablePatch;
use crate::web::{Problem, Request, Result};

const MAX_COMMANDS: usize = 1_000;

pub(super) fn declare(api: &mut Api) {
    api.about("Tokens");
    api.on("GET /instances/{instance}/tokens", "List tokens", |request, _: Nothing| {
        Ok(Listing::from(request.engine.tokens(request.subject()?)?))
    });
    api.on("POST /tokens/{token}/trigger", "Trigger a token", |request, data: Data| {
        Ok(request.engine.trigger(request.subject()?, data)?)
    });
    api.on("GET /tokens/{token}/transitions", "List a token's transitions", |request, _: Nothing| {
        Ok(Listing::from(request.engine.transitions(request.subject()?)?))
    });
    api.on("POST /tokens/{token}/ad-hoc/start", "Start an ad-hoc step", |request, AdHoc { node }| {
        Ok(request.engine.start_ad_hoc(request.subject()?, node)?)
    });
    api.on("POST /tokens/{token}/ad-hoc/complete", "Complete an ad-hoc subprocess", |request, _: Nothing| {
        Ok(request.engine.complete_ad_hoc(request.subject()?)?)
    });
    api.on("POST /tokens/{token}/steer", "Steer a jPDL token", steer);
    api.on("POST /tasks/{task}/steer", "Steer a jPDL task", steer);
    api.on("POST /instances/{instance}/commands", "Run several operations as one", execute);
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AdHoc {
    node: Text,
}

/// What only a jPDL token or task can be asked.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", tag = "operation")]
enum Steer {
    /// Signals the token.
    Signal {
        transition: Option<Text>,
    },
    /// Sends it on without the events of a signal.
    Leave {
        transition: Option<Text>,
    },
    /// Gives it a child, and lets it wait for a join.
    Branch {
        name: Text,
        transition: Option<Text>,
        #[serde(default)]
        local: Variables,
    },
    /// Ends it and its children.
    End,
    /// Fires an event of this type.
    Fire {
        event: Text,
    },
    /// Creates the task that the file declares under this name.
    CreateTask {
        name: Text,
        actor: Option<Text>,
    },
    BeginTask,
    CancelTask,
    /// Gives the task another actor, and leaves its swimlane as it is.
    Substitute {
        actor: Option<Text>,
    },
    /// Makes this one instance run an action at an event of a node, or else of the process.
    AddAction {
        node: Option<Text>,
        event: Text,
        action: Text,
    },
    RemoveAction {
        node: Option<Text>,
        event: Text,
        action: Text,
    },
    /// Lets tokens pass a milestone.
    Reach {
        milestone: Text,
    },
    /// Replaces what a module keeps with the instance.
    Keep {
        module: Text,
        value: Value,
    },
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Commands {
    /// Each sees what those before it did. All take effect, or none.
    commands: Vec<Part>,
}

/// One operation, `on` the instance or on one of its tasks or tokens.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", tag = "do")]
#[schemars(rename = "Command")]
enum Part {
    Claim {
        on: Id,
        user: Text,
    },
    Complete {
        on: Id,
        #[serde(default)]
        with: Data,
    },
    Trigger {
        on: Id,
        #[serde(default)]
        with: Data,
    },
    Act {
        on: Id,
        with: Action,
    },
    ChangeVariables {
        on: Id,
        with: VariablePatch,
    },
    Comment {
        on: Id,
        text: Text,
    },
}

fn steer(request: &Request, steer: Steer) -> Result<Progress> {
    let added = |node: Option<Text>, event, action| AddedAction {
        on: node.map_or(Element::Process, Element::Node),
        event,
        action,
    };
    let steering = match steer {
        Steer::Signal { transition } => Steering::Signal(transition),
        Steer::Leave { transition } => Steering::Leave(transition),
        Steer::Branch { name, transition, local } => Steering::Branch { name, flow: transition, locals: local },
        Steer::End => Steering::End,
        Steer::Fire { event } => Steering::Fire(event),
        Steer::CreateTask { name, actor } => Steering::CreateTask { name, actor },
        Steer::BeginTask => Steering::BeginTask,
        Steer::CancelTask => Steering::CancelTask,
        Steer::Substitute { actor } => Steering::Substitute(actor),
        Steer::AddAction { node, event, action } => Steering::AddAction(added(node, event, action)),
        Steer::RemoveAction { node, event, action } => Steering::RemoveAction(added(node, event, action)),
        Steer::Reach { milestone } => Steering::Reach(milestone),
        Steer::Keep { module, value } => Steering::Keep(module, value),
    };
    Ok(request.engine.steer(request.subject()?, steering)?)
}

fn execute(request: &Request, Commands { commands: parts }: Commands) -> Result<Progress> {
    if !(1..=MAX_COMMANDS).contains(&parts.len()) {
        return Err(Problem::invalid(format_args!("give 1 to {MAX_COMMANDS} commands")));
    }
    let (instance, mut commands) = (request.subject()?, Vec::new());
    let own = |id: Id| -> Result<LocalId> {
        let foreign = || Problem::invalid(format_args!("{id} is not part of instance {instance}"));
        (id.family == instance.family).then_some(id.local).ok_or_else(foreign)
    };
    for part in parts {
        match part {
            Part::Claim { on, user } => commands.push(Command::Task(own(on)?, TaskAction::Claim(user))),
            Part::Complete { on, with } => commands.push(Command::Task(own(on)?, TaskAction::Complete(with.into()))),
            Part::Trigger { on, with } => commands.push(Command::Trigger(own(on)?, with.into())),
            Part::Act { on, with } => commands.push(Command::Approval(own(on)?, Box::new(with.checked()?))),
            Part::ChangeVariables { on, with } => commands.extend(with.commands(own(on)?)),
            Part::Comment { on, text } => commands.push(Command::Comment { on: own(on)?, text, kind: None }),
        }
    }
    Ok(request.engine.execute(instance, &commands)?)
}
