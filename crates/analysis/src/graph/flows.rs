//! The sets of flows by which a token can leave a node that has done its work.

use std::collections::BTreeSet;

use agendum_expr::Logic;
use agendum_model::{Definition, FlowIx, Node, NodeKind};

use super::{Exits, Hop, Way};
use crate::budget::Budget;
use crate::conditions::{Conditions, Set, logic_of};

/// How many sets of flows a node may have, beside those that differ only in independent conditions.
const MAX_WAYS: usize = 1024;

pub fn exits(definition: &Definition, node: &Node, budget: &Budget) -> Exits {
    let hop = |flow: FlowIx| Hop { node: definition[flow].target, flow: Some(flow) };
    let by = |flow: FlowIx| Way { to: vec![hop(flow)], ..Way::default() };
    let is_tested = |flow: &FlowIx| match node.kind {
        NodeKind::Decision(_) => definition[*flow].condition.is_some(),
        _ => Some(*flow) != node.default_flow,
    };
    let all = || node.outgoing.iter().copied();
    match &node.kind {
        _ if node.outgoing.is_empty() => return Exits::by(Way::default()),
        NodeKind::Parallel => return Exits::by(Way { to: all().map(hop).collect(), ..Way::default() }),
        NodeKind::Race => return Exits { ways: all().map(by).collect(), ..Exits::default() },
        _ => {}
    }
    let tested: Vec<_> = all().filter(is_tested).collect();
    let may_be_skipped = |flow: FlowIx| definition[flow].skip.is_some() && node.outgoing.len() > 1;
    let logic = |&flow: &FlowIx| if may_be_skipped(flow) { Logic::Unknown } else { logic_of(&definition[flow]) };
    let logics: Vec<_> = tested.iter().map(logic).collect();
    let conditions = Conditions::new(&logics, budget);
    let mut exits = match node.kind {
        NodeKind::Exclusive => {
            Exits { ways: conditions.firsts().into_iter().map(|first| by(tested[first])).collect(), ..Exits::default() }
        }
        _ => every_open_flow(&conditions, |position| hop(tested[position])),
    };
    let is_gateway = matches!(node.kind, NodeKind::Exclusive | NodeKind::Inclusive(_) | NodeKind::Decision(_));
    match (&node.kind, node.default_flow) {
        (NodeKind::Decision(decision), _) if decision.chooser.is_some() => exits.ways.extend(all().map(by)),
        // Null fails both `x < 1` and `x >= 1`, so a default is dead only beside a flow that is always taken.
        (_, Some(_)) if logics.iter().any(|logic| matches!(logic, Logic::Always(true))) => {}
        (_, Some(default)) => exits.ways.push(by(default)),
        _ if definition.rules.dead_end_ends_token && !is_gateway => {
            exits.ways.extend(conditions.gap().map(|_| Way::default()));
        }
        _ => exits.gap = conditions.gap(),
    }
    exits
}

/// A way for each combination of the groups' outcomes. A lone condition that may or may not hold is left open, so
/// that twenty of them make one way.
fn every_open_flow(conditions: &Conditions, hop: impl Fn(usize) -> Hop) -> Exits {
    let (mut sets, mut optional, mut is_partial) = (BTreeSet::from([Set::new()]), Vec::new(), false);
    for group in &conditions.groups {
        match Vec::from_iter(&group.outcomes)[..] {
            [none, one] if none.is_empty() && one.len() == 1 => optional.push(hop(one[0])),
            ref outcomes => {
                is_partial |= sets.len() * outcomes.len() > MAX_WAYS;
                let combined = sets.iter().flat_map(|set| outcomes.iter().map(move |more| [&set[..], more].concat()));
                sets = combined.take(MAX_WAYS).collect();
            }
        }
    }
    let ways = sets.into_iter().filter(|set| !set.is_empty() || !optional.is_empty()).map(|set| Way {
        to: set.into_iter().map(&hop).collect(),
        optional: optional.clone(),
        end: None,
    });
    Exits { ways: ways.collect(), is_partial, ..Exits::default() }
}
