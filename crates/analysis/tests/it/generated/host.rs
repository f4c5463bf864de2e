//! A host with one definition, whose bean `coin` falls as it is told to.

use std::cell::RefCell;

use agendum_core::approval::{Lookup, People, Principal};
use agendum_core::{Callee, DefinitionId, Entry, Execution, Host, Invocation, LocalId, Next, Notice, Result};
use agendum_expr::{Outcome, Text, Value};
use agendum_model::{Definition, ForeignScript};
use jiff::Timestamp;

pub struct Tosser<'d> {
    pub model: &'d Definition,
    /// How the first tosses fall. The later ones give false.
    pub told: Vec<bool>,
    pub tossed: RefCell<Vec<bool>>,
}

impl Host for Tosser<'_> {
    fn definition(&self, _: DefinitionId) -> Result<&Definition> {
        Ok(self.model)
    }

    fn has_bean(&self, name: &str) -> bool {
        name == "coin"
    }

    fn call_bean(&self, _: &str, _: &str, _: &[Value], _: &mut Execution<'_, '_>) -> Result<Value> {
        let mut tossed = self.tossed.borrow_mut();
        let side = self.told.get(tossed.len()).is_some_and(|&side| side);
        tossed.push(side);
        Ok(side.into())
    }

    fn is_listening(&self) -> bool {
        false
    }

    fn people(&self) -> &dyn People {
        self
    }

    fn definition_name(&self, _: DefinitionId) -> Result<Text> {
        unreachable!()
    }

    fn callee(&self, _: &Callee) -> Result<DefinitionId> {
        unreachable!()
    }

    fn large_value(&self, _: LocalId) -> Result<Value> {
        unreachable!()
    }

    fn journal(&self) -> Result<Vec<Entry>> {
        unreachable!()
    }

    fn invoke(&self, _: &Invocation<'_>, _: &mut Execution<'_, '_>) -> Result<Next> {
        unreachable!()
    }

    fn run_script(&self, _: &ForeignScript, _: &mut Execution<'_, '_>) -> Result<Outcome> {
        unreachable!()
    }

    fn convert_field(&self, _: &str, _: &str) -> Option<Result<Value, String>> {
        unreachable!()
    }

    fn due_by_calendar(&self, _: &str, _: &Value, _: Timestamp) -> Option<Result<Timestamp, String>> {
        unreachable!()
    }

    fn notice(&self, _: &Notice, _: &mut Execution<'_, '_>) -> Result<()> {
        unreachable!()
    }
}

impl People for Tosser<'_> {
    fn find(&self, _: Lookup<'_>) -> Result<Vec<Text>, String> {
        unreachable!()
    }

    fn is_active(&self, _: &str) -> Result<bool, String> {
        unreachable!()
    }

    fn groups_of(&self, _: &str) -> Result<Vec<Text>, String> {
        unreachable!()
    }

    fn is_administrator(&self, _: &str) -> Result<bool, String> {
        unreachable!()
    }

    fn principals_of(&self, _: &str, _: &str, _: Option<&str>) -> Result<Vec<Principal>, String> {
        unreachable!()
    }

    fn after_working(&self, _: Timestamp, _: &str) -> Result<Timestamp, String> {
        unreachable!()
    }
}
