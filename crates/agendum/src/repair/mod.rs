//! Operators' calls: repairs, their plans, migration, and batches of them.

mod batch;
mod finish;
mod forecast;
mod migration;
mod plan;
mod selection;

use agendum_core::{Command, Id};
use agendum_model::phrase;

pub use agendum_core::migration::{Mapping, Migration};
pub use agendum_core::repair::{Move, Remedy, Repair, RepairKind};
pub use agendum_store::IncidentGroup;
pub(crate) use batch::Shift;
pub use batch::{Batch, BatchId, BatchItem, BatchStatus, ItemStatus};
pub use finish::Finish;
pub use forecast::{AddedStep, Headcount, MigrationPlan, Obstacle, Passage, StepPlan, VersionPlan};
pub use plan::{Plan, Spot};
pub use selection::{Items, Selection, Subject};

use crate::runtime::{Stage, Target};
use crate::{Engine, JobQuery, Operation, Progress, Result, Right, StateRefusal};

/// Repairs. They need the role `admin`, and a user whom the directory knows must be an administrator there.
impl Engine {
    /// The incidents among the jobs that a query finds, grouped by cause, process and node. The largest group is first.
    pub fn incident_groups(&self, jobs: JobQuery) -> Result<Vec<IncidentGroup>> {
        self.admit_operator(Right::Drive)?;
        Ok(self.runtime.store.incident_groups(&self.confined(jobs, JobQuery::tenant))?)
    }

    /// Repairs an instance, or one of its tokens, tasks or jobs, and records who did it and why.
    pub fn repair(&self, target: Id, repair: impl Into<Repair>) -> Result<Progress> {
        let repair = Repair { batch: None, ..repair.into() };
        let commands = &[Command::Repair(target.local, Box::new(repair.clone()))];
        let work = |stage: &mut Stage| self.carry_out(stage, target.local, &repair);
        self.admit_operator(Right::Operate)?;
        let operation = Operation { target: Some(target), commands, ..Operation::needing(Right::Operate, "repair") };
        self.perform(
            operation,
            |print| print.commands(commands),
            |key| self.runtime.execute(self.order(key, Target::Running(target), work)),
        )
    }

    /// An account answers by its roles. The host is trusted with the names that the directory does not know.
    pub(crate) fn admit_operator(&self, right: Right) -> Result<()> {
        self.require(right)?;
        match self.actor.as_ref().filter(|_| self.permit().is_none()) {
            Some(user) if self.staff().user(user)?.is_some() && !self.staff().is_administrator(user)? => {
                let lack = phrase!("repairs-for-administrators", "`{user}` is no administrator", user);
                Err(StateRefusal::Forbidden(lack.into()).into())
            }
            _ => Ok(()),
        }
    }
}
