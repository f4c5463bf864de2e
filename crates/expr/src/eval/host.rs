//! Names and calls that the context answers.

use super::{Item, Machine, write_back::Owner};
use crate::{Context, Error, Object, Text, Value, semantics::Semantics};

/// The value of a lone name, for which no machine is needed.
pub(crate) fn look_up(context: &mut dyn Context, semantics: Semantics, name: &Text) -> Result<Value, Error> {
    resolve(context, semantics, name).map(|(Found::Variable(value) | Found::Provided(value))| value)
}

enum Found {
    Variable(Value),
    /// An implicit object or a bean.
    Provided(Value),
}

fn resolve(context: &mut dyn Context, semantics: Semantics, name: &Text) -> Result<Found, Error> {
    if let Some(implicit) = context.implicit(name) {
        return Ok(Found::Provided(implicit));
    }
    if let Some(variable) = context.variable(name)? {
        return Ok(Found::Variable(variable));
    }
    let unknown = (semantics == Semantics::Jsp).then_some(Value::Null);
    context.bean(name).or(unknown).map(Found::Provided).ok_or_else(|| Error::UnknownName(name.clone()))
}

impl Machine<'_> {
    pub(super) fn read_from_context(&mut self, name: &Text) -> Result<Item, Error> {
        match resolve(self.context, self.semantics, name)? {
            Found::Variable(value) => self.import_variable(Owner::Context, name, value),
            Found::Provided(value) => self.import(value),
        }
    }

    /// A variable by name, or null if there is none.
    pub fn variable_or_null(&mut self, name: &Text) -> Result<Item, Error> {
        let value = self.context.variable(name)?.unwrap_or_default();
        self.import_variable(Owner::Context, name, value)
    }

    pub fn call_object(&mut self, object: &Object, method: &str, arguments: &[Item]) -> Result<Item, Error> {
        let values = self.export_all(arguments)?;
        // The host may keep what it is given.
        self.budget.build(size_of::<Value>() + arguments.iter().map(Item::length).sum::<usize>())?;
        if let (Object::Execution(_) | Object::Task(_) | Object::Facet(_), Some(Value::Text(name))) =
            (object, values.first())
            && method.contains("Variable")
        {
            return self.access_variable(object, method, name, &values, arguments);
        }
        let is_given_access = values.iter().any(|value| matches!(value, Value::Object(_)));
        if is_given_access || method.contains("Variable") {
            self.write_back()?;
        }
        let result = self.context.call(object, method, &values)?;
        self.import(result)
    }

    /// `getVariable`, `setVariable` and their kin, around which lists and maps must keep their identity.
    fn access_variable(
        &mut self,
        object: &Object,
        method: &str,
        name: &Text,
        values: &[Value],
        arguments: &[Item],
    ) -> Result<Item, Error> {
        match method {
            "getVariable" | "getVariableLocal" | "hasVariable" | "hasVariableLocal" => {}
            "setVariable" | "removeVariable" => self.forget(name),
            _ => self.write_back_variable(name)?,
        }
        let result = self.context.call(object, method, values)?;
        let owner = match method {
            "getVariable" | "setVariable" if self.is_implicit(object) => Owner::Context,
            "getVariable" | "setVariable" => Owner::Object(object.clone()),
            "getVariableLocal" | "setVariableLocal" => Owner::Local(object.clone()),
            _ => return self.import(result),
        };
        if let (true, [_, value], [_, item]) = (method.starts_with("set"), values, arguments) {
            self.track(owner, name, value.clone(), item);
            return self.import(result);
        }
        self.import_variable(owner, name, result)
    }

    fn is_implicit(&mut self, object: &Object) -> bool {
        let name = if matches!(object, Object::Task(_)) { "task" } else { "execution" };
        matches!(self.context.implicit(name), Some(Value::Object(implicit)) if implicit == *object)
    }
}
