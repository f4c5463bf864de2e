//! The token tree: a fork gives a token children, and a join looks at the siblings of the child that comes.

use std::collections::BTreeSet;

use agendum_expr::{Text, Value, Variables};
use agendum_model::chart::{JoinMode, Scripted, Station};
use agendum_model::{Code, FlowIx, Placement};

use super::{Stage, names_in, script, station};
use crate::step::At;
use crate::{Event, LocalId, Mark, Purpose, Result, Step};

pub(super) fn split<'a>(step: &mut Step<'a>, at: At<'a>, scripted: Option<&Scripted>) -> Result<()> {
    let mut flows = match scripted {
        Some(scripted) => chosen_by(step, at, scripted)?,
        None => at.node.outgoing.clone(),
    };
    let mut names = BTreeSet::new();
    flows.retain(|&flow| names.insert(&at.definition[flow].name));
    if flows.is_empty() {
        return Err(at.no_flow_matched());
    }
    for flow in flows {
        branch(step, at, at.definition[flow].name.clone().unwrap_or_default(), flow, Variables::new())?;
    }
    Ok(())
}

fn chosen_by<'a>(step: &mut Step<'a>, at: At<'a>, scripted: &Scripted) -> Result<Vec<FlowIx>> {
    let outputs = script::outputs(step, at, scripted)?;
    match outputs.values().next().filter(|names| outputs.len() == 1 && names.items().is_some()) {
        Some(names) => names_in(names.clone(), &[]).iter().map(|name| at.way(Some(name))).collect(),
        None => Err(at.invalid("a fork's script must write one variable: a collection of the names of transitions")),
    }
}

/// The child exists at once and moves later, so that none finds itself the last at a join too soon.
pub(super) fn branch<'a>(step: &mut Step<'a>, at: At<'a>, name: Text, flow: FlowIx, locals: Variables) -> Result<()> {
    step.spend(at)?;
    let name = unused_name(step, at.token, name)?;
    step.end_visit(at.token)?;
    let child = step.spawn(at.token, at.index, Purpose::Flow, at.token)?;
    step.set_mark(child.token, Mark::Name, name)?;
    step.set_variables(child, locals, Placement::Local)?;
    step.next(child, Stage::Leave(flow))
}

/// A name that is taken gets a number. No name is the count of all children so far.
pub(super) fn unused_name(step: &mut Step<'_>, parent: LocalId, name: Text) -> Result<String> {
    let all = count(step, parent, Mark::Children(Text::default()))?;
    if name.is_empty() {
        return Ok(all.to_string());
    }
    Ok(match count(step, parent, Mark::Children(name.clone()))? {
        1 => name.into(),
        nth => format!("{name}{nth}"),
    })
}

/// Adds one to a mark, and gives the sum.
fn count(step: &mut Step<'_>, owner: LocalId, mark: Mark) -> Result<i64> {
    let sum = step.state.mark(owner, mark.clone()).and_then(Value::as_i64).unwrap_or(0) + 1;
    step.set_mark(owner, mark, sum).map(|()| sum)
}

/// `child` has just ended at a join.
pub(super) fn join<'a>(step: &mut Step<'a>, child: At<'a>) -> Result<()> {
    let Some(Station::Join(mode)) = child.node.station() else { return Ok(()) };
    let parent = child.scope();
    if is_outrun(step, child.token) || step.is_over(parent) || !is_complete(step, child, mode)? {
        return Ok(());
    }
    forget_arrivals(step, parent)?;
    for straggler in step.running_children(parent).collect::<Vec<_>>() {
        step.set_mark(straggler, Mark::Outrun, true)?;
    }
    crate::approval::trail::leave_frame(step, step.at(parent)?)?;
    step.emit(Event::Moved { token: parent, to: child.index, flow: None })?;
    station::pass(step, step.at(parent)?)
}

pub(super) fn forget_arrivals(step: &mut Step<'_>, parent: LocalId) -> Result<()> {
    let arrivals = step.state.marks(parent).map(|(mark, _)| mark).filter(|mark| matches!(mark, Mark::Arrivals(_)));
    arrivals.cloned().collect::<Vec<_>>().into_iter().try_for_each(|mark| step.set_mark(parent, mark, Value::Null))
}

fn is_complete<'a>(step: &mut Step<'a>, child: At<'a>, mode: &JoinMode) -> Result<bool> {
    let parent = child.scope();
    let names = match mode {
        JoinMode::All => return Ok(awaited(step, parent).next().is_none()),
        JoinMode::Quorum(needed) => return Ok(count(step, parent, Mark::Arrivals(child.index))? >= (*needed).into()),
        JoinMode::Named(names) => names.clone(),
        JoinMode::Scripted(script) => match script::evaluate(step, child, &Code::Script(script.clone()), &[])?.value {
            Value::Bool(is_complete) => return Ok(is_complete),
            names @ Value::List(_) => names_in(names, &[]),
            other => return Err(child.wrong_value("the join's script", "a boolean or a collection of names", &other)),
        },
    };
    // A name also stands for the same branch on a later pass, which has a number after it.
    let is_named = |own: &str| {
        names.iter().filter_map(|name| own.strip_prefix(name.as_str())).any(|n| n.chars().all(|c| c.is_ascii_digit()))
    };
    Ok(!awaited(step, parent).filter_map(|token| step.state.mark(token, Mark::Name)?.as_str()).any(is_named))
}

/// The running children that a token waits for.
pub(crate) fn awaited(step: &Step<'_>, parent: LocalId) -> impl Iterator<Item = LocalId> {
    // The youngest are the last to move, and so the likeliest to be running.
    let children = step.state.owned(parent, crate::Kind::Child).rev();
    children.filter(|&child| !step.is_over(child) && !is_outrun(step, child))
}

pub(crate) fn is_outrun(step: &Step<'_>, token: LocalId) -> bool {
    step.state.mark(token, Mark::Outrun).is_some()
}
