//! Changing a deployed definition, and who may start it.

use agendum_store::DefinitionChange;

use crate::{Availability, DefinitionId, DefinitionQuery, Engine, Operation, Party, Result, Right, Text};

/// Deployed definitions.
impl Engine {
    /// Suspends or activates a definition, now or at a time. Its running instances go on either way, unless they are
    /// [suspended too](Self::suspend_all).
    pub fn set_availability(&self, definition: DefinitionId, availability: Availability) -> Result<()> {
        self.change_definition("set-availability", definition, &DefinitionChange::Availability(availability))
    }

    /// A definition's id as expressions and the Java engines' clients know it: `key:version:number`.
    pub fn long_id(&self, definition: DefinitionId) -> Result<Text> {
        self.require(Right::Browse)?;
        self.admit_to_definition(definition)?;
        Ok(self.runtime.compiled(definition)?.long_id(definition))
    }

    /// Files a definition under another category.
    pub fn set_category(&self, definition: DefinitionId, category: Option<Text>) -> Result<()> {
        self.change_definition("set-category", definition, &DefinitionChange::Category(category))
    }

    /// The users and groups that a definition is offered to. At first they are those that its file names.
    pub fn candidate_starters(&self, definition: DefinitionId) -> Result<Vec<Party>> {
        self.require(Right::ReadFiles)?;
        Ok(self.runtime.store.starters(self.definition(definition)?.id)?)
    }

    /// Offers a definition to a user or a group.
    pub fn add_candidate_starter(&self, definition: DefinitionId, party: Party) -> Result<()> {
        self.change_definition("add-starter", definition, &DefinitionChange::AddStarter(party))
    }

    /// Takes that offer back.
    pub fn remove_candidate_starter(&self, definition: DefinitionId, party: Party) -> Result<()> {
        self.change_definition("remove-starter", definition, &DefinitionChange::RemoveStarter(party))
    }

    /// Whether a definition is offered to this user, to one of their groups, or to nobody in particular.
    pub fn may_start(&self, user: &str, definition: DefinitionId) -> Result<bool> {
        let query = DefinitionQuery::new().definition(definition).startable_by(user, self.groups_of(user)?);
        Ok(!self.definitions(query)?.is_empty())
    }

    fn change_definition(&self, name: &'static str, id: DefinitionId, change: &DefinitionChange) -> Result<()> {
        self.perform_unkeyed(Operation::needing(Right::Deploy, name), || {
            self.admit_to_definition(id)?;
            let changed = self.runtime.store.change_definition(id, change);
            self.runtime.catalogue_changed();
            Ok(changed?)
        })
    }
}
