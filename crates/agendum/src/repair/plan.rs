//! What a repair would do, found by doing it to a copy of the state with none of the host's code.

use agendum_core::{Command, Id, LocalId, State, Step};
use agendum_expr::Text;
use agendum_model::NodeIx;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Finish, Repair};
use crate::{Engine, Error, Result, Right};

/// What a repair would do.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Plan {
    /// The tokens that would be cancelled or taken from their nodes, with the scopes around them that they leave empty.
    pub closes: Vec<Spot>,
    /// Where new tokens would come to wait, with the scopes around them that are not open yet.
    pub opens: Vec<Spot>,
    /// Whether the instance would end at once.
    pub ends: bool,
    /// Why it is not known where the new tokens would wait. `opens` then has the nodes that they are put at.
    pub undetermined: Option<String>,
    /// Whether the instance could still finish afterwards.
    pub finish: Finish,
}

/// A token at a node.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Spot {
    /// The key of the process.
    pub process: Text,
    /// The id that the file gives the node.
    pub node: Text,
    /// The node's name.
    pub name: Option<Text>,
    /// What the file calls that kind of node, such as `userTask`.
    pub element: Text,
    /// Absent for one that would open.
    pub token: Option<Id>,
    /// The open tasks that would close with it.
    pub tasks: Vec<Id>,
    /// Who holds its tasks, or would.
    pub people: Vec<Text>,
}

impl Engine {
    /// What [`repair`](Self::repair) would do now. It changes nothing, and calls no handler, bean or listener.
    pub fn plan_repair(&self, target: Id, repair: impl Into<Repair>) -> Result<Plan> {
        self.admit_operator(Right::Operate)?;
        let (repair, before) = (repair.into(), self.whole_state(target)?);
        if let super::Remedy::Migrate(migration) = &repair.remedy {
            self.admit_to_definition(migration.definition)?;
        }
        let instance = crate::api::instance_of(&before, target.local).unwrap_or(LocalId::ROOT);
        let begun = self.rehearse_step(before.clone(), |step| step.begin_repair(target.local, repair.clone()))?;
        let run = |step: &mut Step<'_>| step.run(Command::Repair(target.local, Box::new(repair.clone())));
        let (after, undetermined) = match self.rehearse_step(before.clone(), run) {
            Ok(after) => (after, None),
            // A handler that was not called may be what would set the missing variable.
            Err(Error::Fault(fault)) => (begun.clone(), Some(fault.to_string())),
            Err(error) => return Err(error),
        };
        let opens =
            self.only_in(&after, &before)?.into_iter().map(|spot| Spot { token: None, tasks: Vec::new(), ..spot });
        Ok(Plan {
            closes: self.only_in(&before, &after)?,
            opens: opens.collect(),
            ends: crate::Progress::of(instance, &after).ended,
            undetermined,
            finish: self.finish_of(&begun, instance)?,
        })
    }

    /// The running tokens of one state that are not in the same visit in the other.
    fn only_in(&self, state: &State, other: &State) -> Result<Vec<Spot>> {
        let (tables, mut spots) = (state.tables(), std::collections::BTreeMap::new());
        for (&id, token) in tables.tokens.iter().filter(|(_, token)| token.node != NodeIx::PROCESS) {
            let stays =
                other.tables().tokens.get(&id).is_some_and(|twin| {
                    twin.visit == token.visit && (token.visit.is_some() || twin.node == token.node)
                });
            let instance = tables.instances.get(&token.instance);
            if let Some(instance) = instance.filter(|_| !stays && token.wait != Some(agendum_core::Wait::Over)) {
                let definition = &self.runtime.compiled(instance.definition)?.definition;
                let agendum_model::Node { id: node, name, element, .. } = &definition[token.node];
                let (process, node, name, element) =
                    (definition.key().clone(), node.clone(), name.clone(), element.clone());
                let (token, tasks, people) = (Some(state.family().id(id)), Vec::new(), Vec::new());
                spots.insert(id, Spot { process, node, name, element, token, tasks, people });
            }
        }
        for (&id, task) in tables.tasks.iter().filter(|(id, _)| !other.tables().tasks.contains(id)) {
            if let Some(spot) = spots.get_mut(&task.token) {
                spot.tasks.push(state.family().id(id));
                spot.people.extend(task.assignee.clone());
            }
        }
        Ok(spots.into_values().collect())
    }
}
