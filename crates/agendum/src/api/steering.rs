//! What only jPDL instances can be asked.

use agendum_core::{Command, Id, Mark, Steering};
use agendum_expr::{Text, Value};

use super::perform::instance_of;
use crate::{Engine, Progress, Result};

/// Steered tokens. Where a call takes a token, an instance stands for its root token.
impl Engine {
    /// Makes a request to a token or a task. To signal a token, [`trigger`](Self::trigger) it.
    pub fn steer(&self, target: Id, steering: Steering) -> Result<Progress> {
        self.command("steer", target, &[Command::Steer(target.local, steering)])
    }

    /// The names of the transitions that a token, or the token of a task, could take now. One may have no name.
    pub fn transitions(&self, of: Id) -> Result<Vec<Option<Text>>> {
        self.inspect(of, |stage| {
            let mut execution = stage.execution(of.local)?;
            let flows = execution.available_flows()?.into_iter();
            Ok(flows.map(|flow| execution.definition()[flow].name.clone()).collect())
        })
    }

    /// What a [module](crate::Builder::module) keeps with a running instance; null for nothing.
    pub fn module_data(&self, instance: Id, module: &str) -> Result<Value> {
        self.inspect(instance, |stage| {
            let instance = instance_of(stage.state(), instance.local)?;
            Ok(stage.state().mark(instance, Mark::Module(module.into())).cloned().unwrap_or_default())
        })
    }
}
