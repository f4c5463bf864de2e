//! Reading and writing variables through their scopes.

use agendum_expr::{Text, Value, Variables};
use agendum_model::{Locals, Placement, Repeat, RepeatKind, VariableChange};

use super::At;
use crate::element::condition;
use crate::{Event, Held, Input, Kind, LocalId, Purpose, Refusal, Result, Step, Token, forms};

/// A heavier value is stored apart, so that neither the state nor the journal carries it around.
const MAX_INLINE_BYTES: usize = 16 << 10;

impl<'a> Step<'a> {
    /// The nearest variable of this name. A transient one shadows a stored one of the same owner.
    pub(crate) fn variable(&mut self, owner: LocalId, name: &str) -> Result<Option<Value>> {
        let name = Text::new(name);
        match self.holder(owner, &name) {
            Some(holder) => self.own_variable(holder, name),
            None => Ok(None),
        }
    }

    pub(crate) fn variable_in(&mut self, at: At<'a>, name: &str, placement: Placement) -> Result<Option<Value>> {
        match placement {
            Placement::Nearest => self.variable(at.owner(), name),
            Placement::Local => self.own_variable(self.local_owner(at), name.into()),
            Placement::Transient => {
                Ok(self.state.lineage(at.owner()).find_map(|id| self.transient.get(&(id, name.into()))).cloned())
            }
        }
    }

    /// All the stored variables that can be seen, only the local ones, or only the transient ones.
    pub(crate) fn variables(&mut self, at: At<'a>, placement: Placement) -> Result<Variables> {
        let mut owners: Vec<_> = match placement {
            Placement::Local => vec![self.local_owner(at)],
            _ => self.state.lineage(at.owner()).collect(),
        };
        let mut variables = Variables::new();
        while let Some(owner) = owners.pop() {
            if placement == Placement::Transient {
                let own = self.transient.iter().filter(|((id, _), _)| *id == owner);
                variables.extend(own.map(|((_, name), value)| (name.clone(), value.clone())));
                continue;
            }
            for (name, held) in self.held_locals(owner) {
                variables.insert(name, self.load(held)?);
            }
        }
        Ok(variables)
    }

    pub(crate) fn held_locals(&self, owner: LocalId) -> Vec<(Text, Held)> {
        self.state.locals(owner).map(|(name, held)| (name.clone(), held.clone())).collect()
    }

    pub(crate) fn set_variable(&mut self, at: At<'a>, name: Text, value: Value, placement: Placement) -> Result<()> {
        let value = if let Value::Opaque(object) = value { Value::Opaque(self.host.latest(object)) } else { value };
        let owner = match placement {
            Placement::Local => self.local_owner(at),
            _ => {
                let holder = self.holder(at.owner(), &name).unwrap_or(at.instance);
                self.gathering_round(at, holder).unwrap_or(holder)
            }
        };
        if placement == Placement::Transient {
            self.transient.insert((owner, name), value);
            return Ok(());
        }
        crate::approval::note_change(self, at, &name, &value)?;
        self.write(owner, name, value)
    }

    pub(crate) fn set_variables(&mut self, at: At<'a>, variables: Variables, placement: Placement) -> Result<()> {
        variables.into_iter().try_for_each(|(name, value)| self.set_variable(at, name, value, placement))
    }

    /// Takes in the data of a command, with a form's texts going by the form at this node.
    pub(crate) fn accept(&mut self, at: At<'a>, input: Input) -> Result<()> {
        if let Some(values) = input.form {
            forms::submit(self, at, values)?;
        }
        let outside = At { task: None, ..at };
        self.set_variables(outside, input.variables, Placement::Nearest)?;
        self.set_variables(at, input.local, Placement::Local)?;
        self.set_variables(outside, input.transient, Placement::Transient)
    }

    /// Does work with only these transient variables, and returns those that there are afterwards.
    pub(crate) fn with_transient(
        &mut self,
        at: At<'a>,
        variables: Variables,
        work: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Variables> {
        let lent = variables.into_iter().map(|(name, value)| ((at.token, name), value)).collect();
        let usual = std::mem::replace(&mut self.transient, lent);
        let result = work(self);
        let left = std::mem::replace(&mut self.transient, usual);
        result.map(|()| left.into_iter().map(|((_, name), value)| (name, value)).collect())
    }

    pub(crate) fn remove_variable(&mut self, at: At<'a>, name: Text, placement: Placement) -> Result<()> {
        let owner = match placement {
            Placement::Local => Some(self.local_owner(at)),
            _ => self.holder(at.owner(), &name),
        };
        let Some(key) = owner.map(|owner| (owner, name)) else { return Ok(()) };
        self.transient.remove(&key);
        if placement == Placement::Transient || !self.state.tables().variables.contains(&key) {
            return Ok(());
        }
        condition::note_change(self, &key, Some(VariableChange::Delete));
        self.emit(Event::VariableRemoved { owner: key.0, name: key.1 })
    }

    /// Stores a variable on exactly this owner.
    pub(crate) fn write(&mut self, owner: LocalId, name: Text, value: Value) -> Result<()> {
        let value = self.hold(&name, value)?;
        let key = (owner, name);
        self.transient.remove(&key);
        condition::note_change(self, &key, None);
        self.emit(Event::VariableSet { owner, name: key.1, value })
    }

    pub(crate) fn hold(&mut self, name: &Text, value: Value) -> Result<Held> {
        match self.weigh(name, &value)? <= MAX_INLINE_BYTES {
            true => Ok(Held::Here(value)),
            false => Ok(Held::Apart(self.keep_large(value))),
        }
    }

    /// The next event must use the id up.
    pub(crate) fn store_apart(&mut self, name: &Text, value: Value) -> Result<LocalId> {
        self.weigh(name, &value)?;
        Ok(self.keep_large(value))
    }

    fn keep_large(&mut self, value: Value) -> LocalId {
        let id = self.state.next_id();
        self.large.insert(id, value);
        id
    }

    /// Refuses a value that cannot be stored, and counts one that can as written.
    fn weigh(&mut self, name: &Text, value: &Value) -> Result<usize> {
        let refuse = |problem: String| Refusal::Variable { name: name.clone(), problem };
        value.storable().map_err(|error| refuse(error.to_string()))?;
        let (weight, limit) = (value.weight(), self.occasion.limits.value_bytes);
        if weight > limit {
            return Err(refuse(format!("it has {weight} bytes, and the limit is {limit}")).into());
        }
        self.written_bytes += weight;
        let limit = self.occasion.limits.written_bytes;
        if self.written_bytes > limit {
            return Err(refuse(format!("one command may write {limit} bytes in all; is it set in a loop?")).into());
        }
        Ok(weight)
    }

    /// A variable's value, wherever it is kept.
    pub fn load(&mut self, held: Held) -> Result<Value> {
        let id = match held {
            Held::Here(value) => return Ok(value),
            Held::Apart(id) => id,
        };
        if let Some(value) = self.large.get(&id) {
            return Ok(value.clone());
        }
        let value = self.host.large_value(id)?;
        self.large.insert(id, value.clone());
        Ok(value)
    }

    pub(crate) fn own_variable(&mut self, owner: LocalId, name: Text) -> Result<Option<Value>> {
        let key = (owner, name);
        if let Some(value) = self.transient.get(&key) {
            return Ok(Some(value.clone()));
        }
        self.state.tables().variables.get(&key).cloned().map(|held| self.load(held)).transpose()
    }

    /// The nearest task or token that has a variable of this name.
    fn holder(&self, owner: LocalId, name: &Text) -> Option<LocalId> {
        let mut key = (owner, name.clone());
        self.state.lineage(owner).find(|&id| {
            key.0 = id;
            self.state.tables().variables.contains(&key) || self.transient.contains_key(&key)
        })
    }

    /// A round whose variables are aggregated keeps all that is set inside it, short of a `holder` nearer by.
    fn gathering_round(&self, at: At<'a>, holder: LocalId) -> Option<LocalId> {
        let gathers = |token: Token| match (token.purpose, at.definition[token.node].repeat.as_deref()) {
            (Purpose::Round(_), Some(Repeat { kind: RepeatKind::Each(each), .. })) => !each.aggregations.is_empty(),
            _ => false,
        };
        let mut inside = self.state.lineage(at.owner()).take_while(|&id| id != holder);
        inside.find(|id| self.state.tables().tokens.get(id).copied().is_some_and(gathers))
    }

    pub(crate) fn local_owner(&self, at: At<'a>) -> LocalId {
        let shares_scope = at.task.is_none()
            && at.rules().locals == Locals::OnScope
            && at.purpose == Purpose::Flow
            && (at.flow.is_some() || !self.has_own_locals(at))
            && self.state.owned(at.scope(), Kind::Child).nth(1).is_none();
        if shares_scope { at.scope() } else { at.owner() }
    }
}
