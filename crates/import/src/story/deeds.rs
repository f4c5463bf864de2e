//! What can still be compensated. The engines keep a subscription for each such activity, and for a subprocess an
//! execution with its variables and the subscriptions inside it.

use agendum::Dialect;
use agendum::adoption::{Done, Standing, Stay};
use foldhash::{HashMap, HashSet};

use super::frames::{Frames, Role};
use super::model::{Model, names_whole};
use super::{Draft, Placed};

pub(super) fn add<'p>(draft: &mut Draft<'p>, frames: &Frames<'p, '_>, now: &mut [Stay], model: &Model) -> Placed {
    let mut seen = HashSet::default();
    let is_scope =
        |frame: usize| model[frames.all[frame].node].scope().is_some() && frames.all[frame].role != Role::Whole;
    let scope_around = |frame| {
        let mut outward = std::iter::successors(Some(frame), |&frame: &usize| Some(frames.all[frame].parent));
        outward.find(|&frame| is_scope(frame)).unwrap_or(0)
    };
    for &(execution, frame) in &frames.innermost {
        for done in under(draft, execution.id(), model, &mut seen)? {
            let mut scope = scope_around(frame);
            // An execution may also stand at a subprocess that it has yet to enter, or has left.
            while scope > 0 && !model.outward(done.node).skip(1).any(|node| node == frames.all[scope].node) {
                scope = scope_around(frames.all[scope].parent);
            }
            now[scope].deeds.push(done);
        }
    }
    // Flowable subscribes when an activity begins, and this engine remembers it when it completes.
    if matches!(model.dialect(), Dialect::Flowable | Dialect::Activiti) {
        for (index, frame) in frames.all.iter().enumerate().skip(1).filter(|(_, frame)| frame.role != Role::Whole) {
            let has_begun = now[index].standing == Standing::Inside;
            let deeds = &mut now[scope_around(frame.parent)].deeds;
            let early = deeds.iter().rposition(|done| has_begun && done.node == frame.node && done.inner.is_empty());
            early.map(|early| deeds.remove(early));
        }
    }
    Ok(())
}

fn under<'p>(
    draft: &mut Draft<'p>,
    execution: &'p str,
    model: &Model,
    seen: &mut HashSet<&'p str>,
) -> Placed<Vec<Done>> {
    let rows = draft.page.subscriptions.of(execution).iter().filter(|row| row.get("event_type") == Some("compensate"));
    let mut rows: Vec<_> = rows.filter(|row| seen.insert(row.id())).collect();
    rows.sort_by_key(|row| row.time("created"));
    let mut deeds = Vec::new();
    for row in rows {
        let (id, kept) = (row.get("activity_id").unwrap_or_default(), row.get("configuration").unwrap_or_default());
        let node = model.require(id).map(|node| model.undone_by(node).unwrap_or(node))?;
        let inner = under(draft, kept, model, seen)?;
        // The rounds of a repeated activity are undone one by one.
        if names_whole(id) && !inner.is_empty() || inner.iter().any(|done| done.node == node) {
            deeds.extend(inner);
        } else {
            deeds.push(Done { node, locals: draft.variables(kept, true)?, inner });
        }
    }
    drop_twins(&mut deeds);
    Ok(deeds)
}

/// A subprocess has one subscription for what is inside it and another for its own handler. Here one deed is both.
fn drop_twins(deeds: &mut Vec<Done>) {
    let mut unpaired = HashMap::<_, usize>::default();
    deeds.iter().filter(|done| !done.inner.is_empty()).for_each(|done| *unpaired.entry(done.node).or_default() += 1);
    deeds.retain(|done| match unpaired.get_mut(&done.node) {
        Some(count @ 1..) if done.inner.is_empty() => {
            *count -= 1;
            false
        }
        _ => true,
    });
}
