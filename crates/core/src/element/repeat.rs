//! Repeated activities. The arriving token stands for the whole, and each round is a child of it.
//!
//! The counters are ordinary variables of the whole, because models read them and listeners change them.

use std::sync::Arc;

use agendum_expr::{Text, Value};
use agendum_model::{Aggregation, MultiInstance, Placement, RepeatKind, StandardLoop, WholeListeners};

use crate::step::{At, Exit, Op, Then};
use crate::{Cause, Ending, Input, Purpose, Result, Step};

pub(super) const TOTAL: Text = Text::from_static("nrOfInstances");
pub(super) const ACTIVE: Text = Text::from_static("nrOfActiveInstances");
pub(super) const COMPLETED: Text = Text::from_static("nrOfCompletedInstances");
pub(super) const COUNTER: Text = Text::from_static("loopCounter");

type Items = Option<Arc<Vec<Value>>>;

pub(super) fn begin<'a>(step: &mut Step<'a>, whole: At<'a>) -> Result<Then> {
    let rounds = first_rounds(step, whole)?;
    if send_in(step, rounds) {
        return Ok(Then::Wait);
    }
    if whole.rules().whole_listeners == WholeListeners::EndIfAnyRounds {
        step.close_visit(whole)?;
    }
    Ok(Then::LEAVE)
}

/// The rounds that a repeated activity begins with. They have not arrived yet.
pub(crate) fn first_rounds<'a>(step: &mut Step<'a>, whole: At<'a>) -> Result<Vec<At<'a>>> {
    match whole.node.repeat.as_ref().map(|repeat| &repeat.kind) {
        Some(RepeatKind::Each(each)) => begin_each(step, whole, each),
        Some(RepeatKind::While(looping)) => continue_while(step, whole, looping, 0).map(Vec::from_iter),
        None => Ok(Vec::new()),
    }
}

/// Opens the round that follows this one, if rounds run one at a time and there is another.
pub(super) fn next_round<'a>(step: &mut Step<'a>, whole: At<'a>, index: u32) -> Result<()> {
    let next = match whole.node.repeat.as_ref().map(|repeat| &repeat.kind) {
        Some(RepeatKind::Each(each)) if each.sequential && i64::from(index) + 1 < count(step, whole, TOTAL)? => {
            let items = if each.element_variable.is_some() { items(step, whole, each)? } else { None };
            Some(open_round(step, whole, each, index + 1, &items)?)
        }
        Some(RepeatKind::While(looping)) => continue_while(step, whole, looping, index + 1)?,
        _ => None,
    };
    send_in(step, next);
    Ok(())
}

/// Says whether there were any.
fn send_in<'a>(step: &mut Step<'a>, rounds: impl IntoIterator<Item = At<'a>>) -> bool {
    rounds.into_iter().map(|round| step.plan(round, Op::Arrive)).count() > 0
}

fn begin_each<'a>(step: &mut Step<'a>, whole: At<'a>, each: &MultiInstance) -> Result<Vec<At<'a>>> {
    if let (Some(actors), Some(variable)) = (&each.actors, &each.collection) {
        let seats = super::user_task::actors::seats(step, whole, actors)?;
        step.write(whole.token, variable.source().into(), seats)?;
    }
    let needs_items = each.cardinality.is_none() || each.element_variable.is_some();
    let items = if needs_items { items(step, whole, each)? } else { None };
    let total = match &each.cardinality {
        Some(cardinality) => step.integer(whole, cardinality)?,
        None => items.as_ref().map_or(0, |items| items.len() as i64),
    };
    let limit = step.occasion.limits.rounds;
    let total = match u32::try_from(total) {
        Ok(0) => return publish_aggregates(step, whole, each).map(|()| Vec::new()),
        Ok(total) if total <= limit => total,
        _ if total < 0 => return Err(whole.invalid(format!("cannot repeat {total} times"))),
        _ => return Err(whole.fault(Cause::Limit(format!("{total} rounds are more than the limit of {limit}")))),
    };
    let active = if each.sequential { 1 } else { total };
    for (name, count) in [(TOTAL, total), (COMPLETED, 0), (ACTIVE, active)] {
        step.write(whole.token, name, Value::Int(count as i32))?;
    }
    (0..active).map(|index| open_round(step, whole, each, index, &items)).collect()
}

/// The collection, which a text names as a variable.
pub(super) fn items<'a>(step: &mut Step<'a>, whole: At<'a>, each: &MultiInstance) -> Result<Items> {
    let Some(collection) = &each.collection else { return Ok(None) };
    let value = match step.evaluate(whole, collection)? {
        Value::Text(name) => step.variable(whole.token, &name)?.unwrap_or_default(),
        value => value,
    };
    value.items().map(Some).ok_or_else(|| whole.wrong_value(collection.source(), "a collection", &value))
}

fn open_round<'a>(
    step: &mut Step<'a>,
    whole: At<'a>,
    each: &MultiInstance,
    index: u32,
    items: &Items,
) -> Result<At<'a>> {
    let round = step.spawn(whole.token, whole.index, Purpose::Round(index), whole.token)?;
    step.write(round.token, each.index_variable.clone().unwrap_or(COUNTER), Value::Int(index as i32))?;
    if let (Some(name), Some(items)) = (&each.element_variable, items) {
        let item = items.get(index as usize);
        let item =
            item.ok_or_else(|| whole.invalid(format!("round {index} has no item: the collection is too short")))?;
        step.write(round.token, name.clone(), item.clone())?;
    }
    Ok(round)
}

/// Opens the round of a standard loop if there is to be one.
fn continue_while<'a>(
    step: &mut Step<'a>,
    whole: At<'a>,
    looping: &StandardLoop,
    index: u32,
) -> Result<Option<At<'a>>> {
    step.write(whole.token, COUNTER, Value::Int(index as i32))?;
    let goes_on = match &looping.condition {
        _ if looping.maximum.is_some_and(|maximum| index >= maximum) => false,
        _ if index == 0 && !looping.tests_before => true,
        Some(condition) => step.holds(whole, condition)?,
        None => index == 0 || looping.maximum.is_some(),
    };
    goes_on.then(|| step.spawn(whole.token, whole.index, Purpose::Round(index), whole.token)).transpose()
}

pub(crate) fn finish_round<'a>(step: &mut Step<'a>, round: At<'a>) -> Result<()> {
    let (Purpose::Round(index), Some(repeat)) = (round.purpose, &round.node.repeat) else { return Ok(()) };
    let whole = step.at(round.scope())?;
    step.disarm(round.token)?;
    let goes_on = match &repeat.kind {
        RepeatKind::Each(each) => continue_each(step, whole, round, each, index)?,
        RepeatKind::While(_) => {
            step.complete_visit(round)?;
            step.end_token(round, Ending::Completed)?;
            next_round(step, whole, index)?;
            step.has_children(whole.token)
        }
    };
    if goes_on { Ok(()) } else { finish(step, whole) }
}

/// Counts a round and ends it, and says whether others run or follow.
fn continue_each<'a>(
    step: &mut Step<'a>,
    whole: At<'a>,
    round: At<'a>,
    each: &MultiInstance,
    index: u32,
) -> Result<bool> {
    add(step, whole, COMPLETED, 1)?;
    if !each.sequential {
        add(step, whole, ACTIVE, -1)?;
    }
    step.complete_visit(round)?;
    each.aggregations.iter().enumerate().try_for_each(|(number, what)| aggregate(step, round, number, index, what))?;
    let is_enough = each.completion.as_ref().map_or(Ok(false), |completion| step.holds(round, completion))?;
    step.end_token(round, Ending::Completed)?;
    if is_enough {
        return Ok(false);
    }
    next_round(step, whole, index)?;
    Ok(step.has_children(whole.token))
}

/// Cancels the rounds that are left, and leaves the activity.
pub(crate) fn finish<'a>(step: &mut Step<'a>, whole: At<'a>) -> Result<()> {
    crate::approval::trail::spare_rounds(step, whole)?;
    step.cancel_children(whole.token, None, &Ending::Interrupted)?;
    if let Some(RepeatKind::Each(each)) = whole.node.repeat.as_ref().map(|repeat| &repeat.kind) {
        publish_aggregates(step, whole, each)?;
    }
    step.finish_visit(whole, Exit::AsModelled)
}

pub(super) fn count(step: &mut Step<'_>, whole: At<'_>, name: Text) -> Result<i64> {
    Ok(step.own_variable(whole.token, name)?.and_then(|count| count.as_i64()).unwrap_or(0))
}

pub(super) fn add(step: &mut Step<'_>, whole: At<'_>, name: Text, change: i64) -> Result<()> {
    let sum = count(step, whole, name.clone())? + change;
    step.write(whole.token, name, Value::Int(sum as i32))
}

/// Keeps a round's share of an aggregate in a variable of its own, so that a round costs the same however many
/// came before. The names sort in the order of the rounds.
fn aggregate<'a>(step: &mut Step<'a>, round: At<'a>, number: usize, index: u32, what: &Aggregation) -> Result<()> {
    let mut share = Input::default();
    what.members.iter().try_for_each(|member| step.copy(round, member, Placement::Nearest, &mut share))?;
    share.variables.retain(|_, value| !value.is_null());
    step.write(round.scope(), share_name(number, index), Value::Map(Arc::new(share.variables)))
}

fn publish_aggregates<'a>(step: &mut Step<'a>, whole: At<'a>, each: &MultiInstance) -> Result<()> {
    for (number, what) in each.aggregations.iter().enumerate() {
        let (prefix, locals) = (share_prefix(number), step.variables(whole, Placement::Local)?);
        let shares = locals.iter().filter(|(name, _)| name.starts_with(&prefix)).map(|(_, share)| share.to_json());
        let array = Value::Json(Arc::new(shares.collect()));
        let placement = if what.transient { Placement::Transient } else { Placement::Nearest };
        let name = step.name(whole, &what.target)?;
        step.set_variable(whole, name, array, placement)?;
    }
    Ok(())
}

pub(crate) fn share_name(aggregation: usize, round: u32) -> Text {
    format!("{}{round:010}", share_prefix(aggregation)).into()
}

fn share_prefix(aggregation: usize) -> String {
    format!("aggregate:{aggregation}:")
}
