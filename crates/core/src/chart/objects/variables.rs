//! `getVariable` and its kin, on an execution context, a task and `contextInstance`.

use std::sync::Arc;

use agendum_expr::Value;
use agendum_model::Placement;

use super::{Answer, as_token, done};
use crate::Step;
use crate::step::At;

/// A last argument may be the token to look from.
pub(super) fn of_instance<'a>(step: &mut Step<'a>, root: At<'a>, method: &str, arguments: &[Value]) -> Answer {
    let Some((token, rest)) = arguments.split_last().and_then(|(last, rest)| Some((as_token(last)?, rest))) else {
        return call(step, root, method, arguments);
    };
    let at = step.at(token)?;
    call(step, if at.is_child() { at } else { root }, method, rest)
}

pub(super) fn call<'a>(step: &mut Step<'a>, at: At<'a>, method: &str, arguments: &[Value]) -> Answer {
    let placement = match method {
        _ if method.contains("Transient") => Placement::Transient,
        _ if method.contains("Local") || method == "createVariable" => Placement::Local,
        _ => Placement::Nearest,
    };
    let plain = method.replace("Transient", "").replace("Locally", "").replace("Local", "");
    Ok(Some(match (plain.as_str(), arguments) {
        ("getVariable", [Value::Text(name)]) => step.variable_in(at, name, placement)?.unwrap_or_default(),
        ("hasVariable", [Value::Text(name)]) => step.variable_in(at, name, placement)?.is_some().into(),
        ("getVariables", []) => Value::Map(Arc::new(step.variables(at, placement)?)),
        ("setVariable" | "createVariable", [Value::Text(name), value]) => {
            return step.set_variable(at, name.clone(), value.clone(), placement).map(done);
        }
        ("setVariables" | "addVariables", [Value::Map(map)]) => {
            return step.set_variables(at, (**map).clone(), placement).map(done);
        }
        ("deleteVariable", [Value::Text(name)]) => return step.remove_variable(at, name.clone(), placement).map(done),
        _ => return Ok(None),
    }))
}
