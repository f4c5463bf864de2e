//! Decision: an expression or a handler names the flow to take.

use agendum_expr::Value;
use agendum_model::{Decision, Flow, FlowIx};

use crate::step::{At, Exit, Flows, Then, to_text};
use crate::{Cause, Error, Result, Step};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>, decision: &'a Decision) -> Result<Then> {
    let answer = decision.chooser.as_ref().map(|chooser| step.ask(at, chooser)).transpose()?.unwrap_or_default();
    let mut chosen = match to_text(answer.clone()).filter(|name| !name.is_empty() && answer.as_bool().is_none()) {
        Some(name) => named_flow(at, &name).into_iter().collect(),
        None => open_flows(step, at)?,
    };
    if chosen.is_empty() {
        chosen.push(at.node.default_flow.ok_or_else(|| no_match(at, &answer))?);
    }
    Ok(Then::Leave(Exit::By(chosen)))
}

fn named_flow(at: At<'_>, wanted: &str) -> Option<FlowIx> {
    let first =
        |fits: &dyn Fn(&Flow) -> bool| at.node.outgoing.iter().copied().find(|&flow| fits(&at.definition[flow]));
    first(&|flow| flow.id == wanted)
        .or_else(|| first(&|flow| flow.id.to_lowercase() == wanted.to_lowercase()))
        .or_else(|| first(&|flow| at.definition[flow.target].id == wanted))
}

fn open_flows<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Flows> {
    let mut open = Flows::new();
    for &flow in at.node.outgoing.iter().filter(|&&flow| at.definition[flow].condition.is_some()) {
        if step.is_open(at, flow)? {
            open.push(flow);
        }
    }
    Ok(open)
}

fn no_match(at: At<'_>, answer: &Value) -> Error {
    let describe = |flow: &Flow| {
        let condition = flow.condition.as_ref().and_then(|code| code.source()).map(|source| format!(" if {source}"));
        format!("flow \"{}\" leads to \"{}\"{}", flow.id, at.definition[flow.target].id, condition.unwrap_or_default())
    };
    at.fault(Cause::NoFlowNamed {
        node: at.node.id.clone(),
        value: format!("{:.200}", answer.to_json().to_string()),
        flows: at.node.outgoing.iter().map(|&flow| describe(&at.definition[flow])).collect(),
    })
}
