//! Choosing flows and taking them.

use std::collections::BTreeSet;

use agendum_expr::Text;
use agendum_model::{Access, Code, FlowIx, NodeKind};
use smallvec::SmallVec;

use super::{At, Op};
use crate::element::condition;
use crate::{Cause, Error, Event, Purpose, Refusal, Result, Step};

/// Either of these, when true, turns skip expressions on.
const SKIP_SWITCHES: [&str; 2] = ["_ACTIVITI_SKIP_EXPRESSION_ENABLED", "_FLOWABLE_SKIP_EXPRESSION_ENABLED"];

/// How much of a value an error shows.
const MAX_SHOWN_BYTES: usize = 200;

pub(crate) type Flows = SmallVec<[FlowIx; 4]>;

/// How a token leaves its node.
pub(crate) enum Exit {
    /// By every flow whose condition holds, else by the default.
    AsModelled,
    By(Flows),
}

impl Exit {
    pub fn by(flow: FlowIx) -> Self {
        Self::By(Flows::from_slice(&[flow]))
    }

    pub fn into_chosen(self) -> Option<Vec<FlowIx>> {
        match self {
            Self::AsModelled => None,
            Self::By(flows) => Some(flows.into_vec()),
        }
    }
}

impl<'a> Step<'a> {
    pub(super) fn choose_flows(&mut self, at: At<'a>, exit: Exit) -> Result<Flows> {
        if let Exit::By(flows) = exit {
            return Ok(flows);
        }
        let mut chosen = Flows::new();
        for flow in at.conditional_flows() {
            if self.is_open(at, flow)? {
                chosen.push(flow);
            }
        }
        if chosen.is_empty() {
            chosen.extend(at.node.default_flow);
        }
        let may_end = at.rules().dead_end_ends_token && !matches!(at.node.kind, NodeKind::Inclusive(_));
        match chosen.is_empty() && !at.node.outgoing.is_empty() && !may_end {
            true => Err(self.no_flow_matched(at)),
            false => Ok(chosen),
        }
    }

    /// The fault, with the values that the conditions read. A field that some step hides is not shown.
    pub(crate) fn no_flow_matched(&mut self, at: At<'a>) -> Error {
        let conditions = at.conditional_flows().filter_map(|flow| match &at.definition[flow].condition {
            Some(Code::Expression(condition)) => Some(condition),
            _ => None,
        });
        let policies = || at.definition.nodes.iter().filter_map(|node| node.policy.as_ref());
        let mut names: BTreeSet<_> = conditions.flat_map(|condition| condition.names()).collect();
        names.retain(|name| policies().all(|policy| policy.access(name) != Access::Hidden));
        let mut read = |name: Text| {
            let value = self.variable(at.owner(), &name).ok()??.to_json().to_string();
            let shown = &value[..value.floor_char_boundary(MAX_SHOWN_BYTES)];
            Some(format!("{name} is {shown}{}", if shown == value { "" } else { "..." }))
        };
        at.unmatched(names.into_iter().filter_map(&mut read).collect())
    }

    /// Whether a token may take this flow.
    pub(crate) fn is_open(&mut self, at: At<'a>, index: FlowIx) -> Result<bool> {
        let (flow, at) = (&at.definition[index], at.on_flow(index));
        if let Some(skip) = &flow.skip
            && self.skipping_is_on(at)?
        {
            let is_choice = at.node.outgoing.len() > 1 || matches!(at.node.kind, NodeKind::Exclusive);
            return Ok(!is_choice && !at.rules().skips_only_flow || self.is_true(at, skip)?);
        }
        flow.condition.as_ref().map_or(Ok(true), |condition| self.holds(at, condition))
    }

    /// Whether the node's work is to be skipped.
    pub(crate) fn is_skipped(&mut self, at: At<'a>) -> Result<bool> {
        match &at.node.skip {
            Some(skip) => Ok(self.skipping_is_on(at)? && self.is_true(at, skip)?),
            None => Ok(false),
        }
    }

    fn skipping_is_on(&mut self, at: At<'a>) -> Result<bool> {
        for switch in SKIP_SWITCHES {
            if let Some(on) = self.variable(at.token, switch)?.and_then(|value| value.as_bool()) {
                return Ok(on);
            }
        }
        Ok(false)
    }

    /// The token takes the first flow and new siblings the others. All exist before any moves, so that none ends
    /// the scope or frees a join too soon.
    pub(super) fn fork(&mut self, at: At<'a>, flows: &[FlowIx]) -> Result<()> {
        let Some((&first, others)) = flows.split_first() else {
            self.plan(at, Op::End);
            return Ok(());
        };
        self.plan(at, Op::Take(first));
        for &flow in others {
            let sibling = self.spawn(at.scope(), at.index, Purpose::Flow, at.token)?;
            self.plan(sibling, Op::Take(flow));
        }
        Ok(())
    }

    pub(super) fn take(&mut self, at: At<'a>, index: FlowIx) -> Result<()> {
        let flow = &at.definition[index];
        for (event, action) in &flow.hooks {
            self.listen(at.on_flow(index).during(event), action)?;
        }
        if condition::survives_changes(self, at)? {
            self.emit(Event::Moved { token: at.token, to: flow.target, flow: Some(index) })?;
            self.stir(at.scope());
            self.plan(at, Op::Arrive);
        }
        Ok(())
    }
}

impl At<'_> {
    /// The outgoing flow with this id or, failing that, this name.
    pub(crate) fn flow_named(self, wanted: &str) -> Option<FlowIx> {
        let flows = || self.node.outgoing.iter().copied();
        let by_id = flows().find(|&flow| self.definition[flow].id == wanted);
        by_id.or_else(|| flows().find(|&flow| self.definition[flow].name.as_deref() == Some(wanted)))
    }

    /// The way out that a caller has asked for, if any.
    pub(crate) fn requested_exit(self, flow: Option<&Text>) -> Result<Exit> {
        let Some(wanted) = flow else { return Ok(Exit::AsModelled) };
        self.flow_named(wanted).map(Exit::by).ok_or_else(|| self.no_such_flow(wanted))
    }

    pub(crate) fn no_such_flow(self, wanted: &str) -> Error {
        Refusal::NoSuchFlow { node: self.node.id.clone(), flow: wanted.into() }.into()
    }

    /// The outgoing flows but for the default, in file order.
    pub(crate) fn conditional_flows(self) -> impl Iterator<Item = FlowIx> {
        self.node.outgoing.iter().copied().filter(move |&flow| Some(flow) != self.node.default_flow)
    }

    pub(crate) fn no_flow_matched(self) -> Error {
        self.unmatched(Vec::new())
    }

    fn unmatched(self, values: Vec<String>) -> Error {
        let tried = self.conditional_flows().map(|index| {
            let flow = &self.definition[index];
            let name = flow.name.as_ref().filter(|name| !name.is_empty()).unwrap_or(&flow.id);
            match &flow.condition {
                Some(Code::Expression(condition)) => format!("flow \"{name}\": {} is false", condition.source()),
                _ => format!("flow \"{name}\": its condition is false"),
            }
        });
        self.fault(Cause::NoFlowMatched { node: self.node.label().clone(), tried: tried.chain(values).collect() })
    }
}
