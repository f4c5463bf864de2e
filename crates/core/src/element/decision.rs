//! Decision: an expression or a handler names the flow to take.

use agendum_expr::Value;
use agendum_model::{Decision, Flow, FlowIx, Matching};

use crate::step::{At, Exit, Flows, Then, to_text};
use crate::{Cause, Error, Result, Step};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>, decision: &'a Decision) -> Result<Then> {
    let answer = decision.chooser.as_ref().map(|chooser| step.ask(at, chooser)).transpose()?.unwrap_or_default();
    let names_nothing = matches!(answer, Value::Null | Value::Bool(_)) || answer.as_str() == Some("");
    let exit = match decision.matching {
        Matching::IdOrConditions if names_nothing => by_conditions(step, at, &answer)?,
        matching => Exit::by(named_flow(at, matching, &answer)?),
    };
    Ok(Then::Leave(exit))
}

fn named_flow(at: At<'_>, matching: Matching, answer: &Value) -> Result<FlowIx> {
    let first =
        |fits: &dyn Fn(&Flow) -> bool| at.node.outgoing.iter().copied().find(|&flow| fits(&at.definition[flow]));
    let found = to_text(answer.clone()).and_then(|wanted| match matching {
        Matching::Name => first(&|flow| flow.name.as_ref() == Some(&wanted)),
        Matching::IdOrConditions => first(&|flow| flow.id == wanted)
            .or_else(|| first(&|flow| flow.id.to_lowercase() == wanted.to_lowercase()))
            .or_else(|| first(&|flow| at.definition[flow.target].id == wanted)),
    });
    found.or(at.node.default_flow).ok_or_else(|| no_match(at, matching, answer))
}

fn by_conditions<'a>(step: &mut Step<'a>, at: At<'a>, answer: &Value) -> Result<Exit> {
    let mut open = Flows::new();
    for &flow in at.node.outgoing.iter().filter(|&&flow| at.definition[flow].condition.is_some()) {
        if step.is_open(at, flow)? {
            open.push(flow);
        }
    }
    if open.is_empty() {
        open.extend(at.node.default_flow);
    }
    if open.is_empty() { Err(no_match(at, Matching::IdOrConditions, answer)) } else { Ok(Exit::By(open)) }
}

fn no_match(at: At<'_>, matching: Matching, answer: &Value) -> Error {
    let describe = |flow: &Flow| {
        let name = flow.name.as_ref().filter(|_| matching == Matching::Name).unwrap_or(&flow.id);
        let condition = flow.condition.as_ref().and_then(|code| code.source()).map(|source| format!(" if {source}"));
        format!("flow \"{name}\" leads to \"{}\"{}", at.definition[flow.target].id, condition.unwrap_or_default())
    };
    at.fault(Cause::NoFlowNamed {
        node: at.node.id.clone(),
        value: format!("{:.200}", answer.to_json().to_string()),
        flows: at.node.outgoing.iter().map(|&flow| describe(&at.definition[flow])).collect(),
    })
}
