//! Changing the rounds of a repeated task that is under way, for those who add, remove and withdraw.

use agendum_expr::{Text, Value, Variables};
use agendum_model::{MultiInstance, NodeKind, Repeat, RepeatKind};

use super::repeat::{self, ACTIVE, COMPLETED, COUNTER, TOTAL, add, count};
use super::user_task::actors;
use crate::step::{At, Op};
use crate::{Ending, Kind, Party, Purpose, Result, Step};

fn each<'a>(at: At<'a>) -> Option<&'a MultiInstance> {
    match at.node.repeat.as_deref()? {
        Repeat { kind: RepeatKind::Each(each), .. } => Some(each),
        Repeat { kind: RepeatKind::While(_), .. } => None,
    }
}

pub(crate) fn is_sequential(at: At<'_>) -> bool {
    each(at).is_none_or(|each| each.sequential)
}

pub(crate) fn is_parallel_round(at: At<'_>) -> bool {
    at.is_round() && matches!(at.node.kind, NodeKind::User(_)) && !is_sequential(at)
}

/// Whether this round could go, and leave others running or answered.
pub(crate) fn is_one_of_several(step: &Step<'_>, at: At<'_>) -> bool {
    let has_answers = step.token(at.scope()).is_ok_and(|whole| whole.gathered.is_some());
    is_parallel_round(at) && (has_answers || step.state.owned(at.scope(), Kind::Child).nth(1).is_some())
}

/// The people that each round would have, or that the one task would if the step is not repeated.
pub(crate) fn with_each_item<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    mut parties: impl FnMut(&mut Step<'a>) -> Result<Vec<Party>>,
) -> Result<Vec<Party>> {
    let Some(each) = each(at) else { return parties(step) };
    if let Some(actors) = &each.actors {
        return actors::parties(step, at, actors);
    }
    let (Some(name), Some(items)) = (&each.element_variable, repeat::items(step, at, each)?) else {
        return parties(step);
    };
    let mut found = Vec::new();
    for item in items.iter() {
        let variables = Variables::from_iter([(name.clone(), item.clone())]);
        step.with_transient(at, variables, |step| parties(step).map(|more| found.extend(more)))?;
    }
    Ok(found)
}

/// What a seat that stands in for a round sees of it.
pub(super) fn item_of(at: At<'_>, user: &Text) -> Option<(Text, Value)> {
    Some((each(at).filter(|_| !at.is_round())?.element_variable.clone()?, user.clone().into()))
}

pub(crate) fn add_round<'a>(step: &mut Step<'a>, whole: At<'a>, user: &Text) -> Result<At<'a>> {
    let index = count(step, whole, TOTAL)?;
    add(step, whole, TOTAL, 1)?;
    open(step, whole, index as u32, Value::Text(user.clone()))
}

/// The others are counted again at once.
pub(crate) fn remove_round<'a>(step: &mut Step<'a>, round: At<'a>) -> Result<()> {
    let whole = step.at(round.scope())?;
    add(step, whole, TOTAL, -1)?;
    add(step, whole, ACTIVE, -1)?;
    let completion = each(whole).and_then(|each| each.completion.as_ref());
    let is_enough = completion.map_or(Ok(false), |completion| step.holds(round, completion))?;
    step.cancel(round.token, &Ending::Unneeded)?;
    if is_enough || !step.has_children(whole.token) { repeat::finish(step, whole) } else { Ok(()) }
}

/// A round has been cancelled, and the activity goes on without it.
pub(crate) fn skip_round<'a>(step: &mut Step<'a>, whole: At<'a>, index: u32) -> Result<()> {
    if !is_sequential(whole) {
        add(step, whole, TOTAL, -1)?;
        add(step, whole, ACTIVE, -1)?;
    }
    repeat::next_round(step, whole, index)?;
    if step.has_children(whole.token) { Ok(()) } else { repeat::finish(step, whole) }
}

/// A round's answer has been taken back. In a sequence, the round that followed it waits again.
pub(crate) fn uncount_round<'a>(step: &mut Step<'a>, whole: At<'a>) -> Result<()> {
    if is_sequential(whole) {
        step.cancel_children(whole.token, None, &Ending::Returned)?;
    }
    if each(whole).is_some() {
        add(step, whole, COMPLETED, -1)?;
        let running = step.state.owned(whole.token, Kind::Child).count();
        step.write(whole.token, ACTIVE, Value::Int(running as i32))?;
    }
    Ok(())
}

/// A round that was added has no item but its holder.
pub(crate) fn reopen_round<'a>(
    step: &mut Step<'a>,
    whole: At<'a>,
    index: u32,
    holder: Option<&Text>,
) -> Result<At<'a>> {
    let items = each(whole)
        .filter(|each| each.element_variable.is_some())
        .map_or(Ok(None), |each| repeat::items(step, whole, each))?;
    let item = items.and_then(|items| items.get(index as usize).cloned());
    open(step, whole, index, item.unwrap_or_else(|| holder.cloned().into()))
}

fn open<'a>(step: &mut Step<'a>, whole: At<'a>, index: u32, item: Value) -> Result<At<'a>> {
    let round = step.spawn(whole.token, whole.index, Purpose::Round(index), whole.token)?;
    if let Some(each) = each(whole) {
        add(step, whole, ACTIVE, 1)?;
        step.write(round.token, each.index_variable.clone().unwrap_or(COUNTER), Value::Int(index as i32))?;
        each.element_variable.iter().try_for_each(|name| step.write(round.token, name.clone(), item.clone()))?;
    }
    step.plan(round, Op::Arrive);
    Ok(round)
}
