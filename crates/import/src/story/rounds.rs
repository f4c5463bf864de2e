//! The state of repeated activities.

use agendum::adoption::{Part, Share, Stay};
use agendum::model::NodeIx;
use agendum::{Dialect, Text, Value};
use foldhash::HashMap;

use super::Placed;
use super::frames::{Frame, Role};
use super::model::Model;
use crate::page::Page;
use crate::value;

const TOTAL: &str = "nrOfInstances";
const ACTIVE: &str = "nrOfActiveInstances";
const COMPLETED: &str = "nrOfCompletedInstances";
const COUNTER: &str = "loopCounter";

/// Begins the name of a variable that says which round a share is of.
const SHARE_COUNTER: &str = "__flowableCounter__";

/// The counters belong to the whole and the item to its round, wherever the old engine had them.
pub(super) fn count(frames: &[Frame<'_>], now: &mut [Stay], model: &Model) -> Placed {
    let mut running = vec![0; frames.len()];
    for (index, frame) in frames.iter().enumerate().filter(|(_, frame)| frame.role == Role::Round) {
        let Ok([whole, round]) = now.get_disjoint_mut([frame.parent, index]) else { continue };
        let (outer, own) = (&mut whole.papers.variables, &mut round.papers.variables);
        let each = model.rounds(frame.node);
        let counter = each.and_then(|each| each.index_variable.as_deref()).unwrap_or(COUNTER);
        for name in [Some(counter), each.and_then(|each| each.element_variable.as_deref())].into_iter().flatten() {
            let value = outer.remove(name).filter(|_| !own.contains_key(name));
            own.extend(value.map(|value| (Text::from(name), value)));
        }
        outer.extend(
            [TOTAL, ACTIVE, COMPLETED].into_iter().filter_map(|name| Some((Text::from(name), own.remove(name)?))),
        );
        let number =
            own.get(counter).or(outer.get(COMPLETED)).and_then(Value::as_i64).and_then(|it| it.try_into().ok());
        round.part = Part::Round(number.unwrap_or(running[frame.parent]));
        running[frame.parent] += 1;
    }
    for ((frame, whole), running) in frames.iter().zip(now).zip(running).filter(|(_, running)| *running > 0) {
        let (Some(each), counters) = (model.rounds(frame.node), &mut whole.papers.variables) else { continue };
        let lacks = || format!("the rounds of `{}` have no `{TOTAL}`", model[frame.node].id);
        let total = counters.get(TOTAL).and_then(Value::as_i64).ok_or_else(lacks)? as i32;
        // Flowable works these out from its executions.
        if model.dialect() == Dialect::Flowable && !each.sequential && !counters.contains_key(COMPLETED) {
            counters.insert(COMPLETED, Value::Int(total - running as i32));
            counters.insert(ACTIVE, Value::Int(running as i32));
        }
    }
    Ok(())
}

/// What the finished rounds under an execution have gathered.
pub(super) fn shares(page: &Page, execution: &str, node: NodeIx, model: &Model) -> Placed<Vec<Share>> {
    let rows: HashMap<_, _> = page.shares.of(execution).iter().map(|row| (row.id(), row)).collect();
    let aggregations = model.rounds(node).map_or(&[][..], |each| &each.aggregations);
    let counters = page.shares.of(execution).iter();
    let counters = counters.filter_map(|row| Some((row.get("name")?.strip_prefix(SHARE_COUNTER)?, row.get("text")?)));
    let share = |name: &str, counter: &str| {
        let (id, round) = counter.split_once("###")?;
        let row = rows.get(id)?;
        let named = aggregations.iter().position(|it| it.target.source() == name);
        Some(Share {
            aggregation: named.or((aggregations.len() == 1).then_some(0))?,
            round: round.parse().ok()?,
            value: value::of(row, page.content(row, "bytearray_id")).ok()?,
        })
    };
    let unfit =
        |name| format!("what `{}` has gathered as `{name}` cannot be read; let it finish first", model[node].id);
    counters.map(|(name, counter)| share(name, counter).ok_or_else(|| unfit(name))).collect()
}
