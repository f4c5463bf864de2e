//! What a jPDL action can do beyond what all handlers can.

use agendum_core::{Command, Mark, Scene, Steering};
use agendum_expr::{Text, Value};
use agendum_model::Configuration;
use agendum_model::chart::{Module, Part};

use super::call::View;
use crate::{Call, Failure};

/// jPDL. Whatever moves a token takes effect when the handler has returned.
impl Call<'_, '_, '_> {
    /// The content of the element that names this handler.
    pub fn configuration(&self) -> Option<&Configuration> {
        self.callee.configuration
    }

    /// Leaves the node by its default transition. The token of a `node` waits unless its action leaves.
    pub fn leave(&mut self) -> Result<(), Failure> {
        self.steer(Steering::Leave(None))
    }

    /// Leaves the node by the transition with this name.
    pub fn leave_by(&mut self, transition: impl Into<Text>) -> Result<(), Failure> {
        self.steer(Steering::Leave(Some(transition.into())))
    }

    /// Makes a request to this call's task or, if it has none, to its token.
    pub fn steer(&mut self, steering: Steering) -> Result<(), Failure> {
        let site = self.site();
        self.submit(Command::Steer(site.task.unwrap_or(site.token).local, steering))
    }

    /// The event, timer, sub-process or failure that the action runs for.
    pub fn scene(&self) -> Scene {
        if let View::Live(execution, _) = &self.view { execution.scene().clone() } else { Scene::default() }
    }

    /// The id of the node or flow, or the name of the task, at which the event was fired.
    pub fn event_source(&self) -> Option<Text> {
        let View::Live(execution, _) = &self.view else { return None };
        let definition = execution.definition();
        match execution.scene().source? {
            Part::Node(node) => Some(definition[node].id.clone()),
            Part::Flow(flow) => Some(definition[flow].id.clone()),
            Part::Task(task) => definition.chart()?.tasks.get(&task)?.name.clone(),
        }
    }

    /// What a [module](crate::Builder::module) keeps with the definition, and with this instance by now.
    pub fn module(&self, name: &str) -> Module {
        let View::Live(execution, _) = &self.view else { return Module::default() };
        let module = execution.definition().chart().and_then(|chart| chart.modules.get(name));
        let own = execution.state().mark(execution.instance_id().local, Mark::Module(name.into()));
        Module {
            definition: module.map_or(Value::Null, |module| module.definition.clone()),
            instance: own.cloned().unwrap_or_default(),
        }
    }
}
