//! Route preview: the real routing, run on a state that is thrown away.
//!
//! Every step is answered with yes. Where a node cannot be decided yet, the [rehearsal](host)'s own copy of the model
//! is [amended](amend) to wait there, and the move is made again, so that other branches still go on.

mod amend;
mod host;
mod moves;
mod route;
mod walk;

use std::cell::RefCell;

use agendum_core::{Command, FamilyId, Occasion, State, Step};
use agendum_expr::Text;
use foldhash::HashMap;
use schemars::JsonSchema;
use serde::Serialize;

use self::host::Rehearsal;
use self::walk::Walk;
use crate::approval::Mode;
use crate::catalogue::Choices;
use crate::host::{Circumstances, Liaison};
use crate::view::{Sight, View};
use crate::{Engine, Id, Result, Right, Start};

/// A human step on the way, or the place from which the way is not known.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct RouteStep {
    /// The key of its process.
    pub process: Text,
    /// The id that the file gives the node.
    pub node: Text,
    /// The node's name.
    pub name: Option<Text>,
    /// Who gets a seat, or can claim the task.
    pub people: Vec<Text>,
    /// The groups that can claim the task.
    pub groups: Vec<Text>,
    /// How the seats decide, if the policy says.
    pub mode: Option<Mode>,
    /// What the engine will do here by rule.
    pub skips: Vec<Skip>,
    /// How sure it is.
    #[serde(flatten)]
    pub prospect: Prospect,
}

/// A seat, or a whole step, that nobody has to answer.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Skip {
    /// Whose seat.
    pub user: Option<Text>,
    /// `starter`, `duplicate` or `nobody`.
    pub rule: Text,
}

/// What is known of a step.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "prospect", rename_all = "lowercase")]
pub enum Prospect {
    /// It is open now.
    Open,
    /// It comes if all before it approve.
    Ahead,
    /// Rules decide it, and no person is asked.
    Skipped,
    /// Its people have yet to be chosen.
    Choice {
        /// The variable to put them in.
        field: Text,
    },
    /// It would wait for an administrator.
    Nobody {
        /// That it has no approver, or why the directory could not say.
        reason: Text,
    },
    /// Its people, or the way from here, depend on what is not known yet.
    Undetermined {
        /// On what.
        reason: String,
    },
}

/// Previews. They call no handler, bean or listener, and use up no id or serial number.
impl Engine {
    /// The way that a request would take if the acting user started it now, and everyone approved.
    pub fn preview(&self, draft: impl Into<Start>) -> Result<Vec<RouteStep>> {
        self.require(Right::Participate)?;
        let draft = self.admit_start(draft.into())?;
        let chosen = self.runtime.choose(&draft.lookups(), &mut Choices::default())?;
        self.rehearse(State::new(FamilyId::default()), Some(draft.command(chosen)), &View::Even(Sight::All))
    }

    /// The rest of the way of a running instance, of those that called it and of those that they called.
    pub fn preview_instance(&self, instance: Id) -> Result<Vec<RouteStep>> {
        let route = self.rehearse(self.whole_state(instance)?, None, &self.view(instance.family)?);
        route.map_err(|error| self.veil_error(instance.family, error))
    }

    fn rehearse(&self, state: State, start: Option<Command>, view: &View) -> Result<Vec<RouteStep>> {
        self.backstage(state.family(), |liaison, occasion| Walk::new(liaison, state, occasion, view)?.through(start))
    }

    /// The state that one step would leave, if none of the host's code did anything.
    pub(crate) fn rehearse_step(
        &self,
        mut state: State,
        work: impl FnOnce(&mut Step<'_>) -> agendum_core::Result<()>,
    ) -> Result<State> {
        self.backstage(state.family(), |liaison, occasion| {
            let host = Rehearsal { liaison, amended: HashMap::default(), large: HashMap::default() };
            work(&mut Step::new(&mut state, &host, occasion))?;
            Ok(state)
        })
    }

    fn backstage<T>(
        &self,
        family: FamilyId,
        work: impl for<'a> FnOnce(&'a Liaison<'a>, Occasion) -> Result<T>,
    ) -> Result<T> {
        let (runtime, large, recall) = (&self.runtime, &HashMap::default(), &RefCell::default());
        let permit = self.permit();
        let given = Circumstances { runtime, family, revision: 0, turn: None, large, origin: None, recall, permit };
        let liaison = Liaison::new(given, true);
        let (zone, limits) = (runtime.settings.zone.clone(), runtime.settings.limits);
        let occasion = Occasion { now: runtime.now(), zone, actor: self.actor.clone(), limits };
        let result = work(&liaison, occasion);
        liaison.trouble().map_or(result, Err)
    }
}
