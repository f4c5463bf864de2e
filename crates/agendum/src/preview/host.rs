//! A host that reads as the real one does, and runs none of the host's code.

use agendum_core::approval::People;
use agendum_core::{
    Callee, Cause, DefinitionId, Duty, Entry, Execution, Host, Invocation, LocalId, Next, Notice, Result,
};
use agendum_expr::{Outcome, Text, Value};
use agendum_model::{Definition, ForeignScript};
use foldhash::HashMap;
use jiff::Timestamp;

use crate::host::Liaison;

pub(super) struct Rehearsal<'a> {
    pub liaison: &'a Liaison<'a>,
    /// Stand in for the real definitions.
    pub amended: HashMap<DefinitionId, Definition>,
    /// What earlier moves stored apart.
    pub large: HashMap<LocalId, Value>,
}

impl Host for Rehearsal<'_> {
    fn definition(&self, id: DefinitionId) -> Result<&Definition> {
        self.amended.get(&id).map_or_else(|| Host::definition(self.liaison, id), Ok)
    }

    fn definition_name(&self, id: DefinitionId) -> Result<Text> {
        self.liaison.definition_name(id)
    }

    fn callee(&self, callee: &Callee) -> Result<DefinitionId> {
        self.liaison.callee(callee)
    }

    fn large_value(&self, id: LocalId) -> Result<Value> {
        self.large.get(&id).cloned().map_or_else(|| self.liaison.large_value(id), Ok)
    }

    fn journal(&self) -> Result<Vec<Entry>> {
        self.liaison.journal()
    }

    fn invoke(&self, invocation: &Invocation<'_>, _: &mut Execution<'_, '_>) -> Result<Next> {
        match invocation.duty {
            Duty::Question => Err(Cause::Model(format!("`{}` decides", invocation.handler.name)).into()),
            _ => Ok(Next::Leave),
        }
    }

    fn run_script(&self, script: &ForeignScript, execution: &mut Execution<'_, '_>) -> Result<Outcome> {
        if self.liaison.runs_itself(script) {
            self.liaison.run_script(script, execution)
        } else {
            Ok(Outcome::default())
        }
    }

    fn has_bean(&self, name: &str) -> bool {
        self.liaison.has_bean(name)
    }

    fn call_bean(&self, _: &str, _: &str, _: &[Value], _: &mut Execution<'_, '_>) -> Result<Value> {
        Ok(Value::Null)
    }

    fn convert_field(&self, kind: &str, text: &str) -> Option<Result<Value, String>> {
        self.liaison.convert_field(kind, text)
    }

    fn due_by_calendar(&self, calendar: &str, value: &Value, now: Timestamp) -> Option<Result<Timestamp, String>> {
        self.liaison.due_by_calendar(calendar, value, now)
    }

    fn members_of(&self, group: &str) -> Result<Option<Vec<Text>>> {
        self.liaison.members_of(group)
    }

    fn constant(&self, name: &str) -> Option<Value> {
        self.liaison.constant(name)
    }

    fn groups(&self, user: &str) -> Option<Result<Vec<Text>, String>> {
        self.liaison.groups(user)
    }

    fn people(&self) -> &dyn People {
        self.liaison.people()
    }

    fn is_listening(&self) -> bool {
        false
    }

    fn notice(&self, _: &Notice, _: &mut Execution<'_, '_>) -> Result<()> {
        Ok(())
    }
}
