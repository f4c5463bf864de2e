//! `StringBuilder`

use super::{Answer, string};
use crate::eval::{Item, Machine};

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let &Item::Builder(builder) = receiver else { return Ok(None) };
    let content = &machine.heap[builder];
    if !matches!(method, "append" | "leftShift") {
        machine.budget.scan(content.len())?;
    }
    let (replaced, insertion) = match (method, arguments) {
        ("append" | "leftShift", [item]) => (content.len()..content.len(), Some(item)),
        ("insert", [at, item]) => (string::bytes(content, at.long()?, at.long()?)?, Some(item)),
        ("deleteCharAt", [at]) => (string::bytes(content, at.long()?, at.long()?.saturating_add(1))?, None),
        ("delete", [from, to]) => {
            (string::bytes(content, from.long()?, to.long()?.min(string::length(content) as i64))?, None)
        }
        ("setLength", [length]) => (string::bytes(content, 0, length.long()?)?.end..content.len(), None),
        ("length" | "size", []) => return Ok(Some(string::length(content).into())),
        ("reverse", []) => {
            machine.heap[builder] = content.chars().rev().collect();
            return Ok(Some(receiver.clone()));
        }
        _ => {
            let text = machine.text(receiver)?.into();
            return string::call(machine, &text, method, arguments);
        }
    };
    let insertion = insertion.map(|item| machine.text(item)).transpose()?.unwrap_or_default();
    machine.budget.build(insertion.len())?;
    machine.heap[builder].replace_range(replaced, &insertion);
    Ok(Some(receiver.clone()))
}
