//! Which flow a token takes. Those of the groups around its node are its own too.

use agendum_expr::{Expression, Value};
use agendum_model::{Code, FlowIx};

use crate::step::At;
use crate::{Result, Step};

impl At<'_> {
    /// The node's flows, and then those of each group outward.
    pub(super) fn ways_out(self) -> impl Iterator<Item = FlowIx> {
        self.definition.outward(self.index).flat_map(move |node| &self.definition[node].outgoing).copied()
    }

    pub(super) fn way_named(self, name: &str) -> Option<FlowIx> {
        self.ways_out().find(|&flow| self.definition[flow].name.as_deref() == Some(name))
    }

    /// The flow with this name or, without one, the default.
    pub(super) fn way(self, name: Option<&str>) -> Result<FlowIx> {
        match name {
            Some(name) => self.way_named(name).ok_or_else(|| self.no_such_flow(name)),
            None => self.default_way(),
        }
    }

    /// A signal may also name the node that it is to lead to.
    pub(super) fn way_for_signal(self, name: Option<&str>) -> Result<FlowIx> {
        let leads_there = |flow: &FlowIx| self.definition[self.definition[*flow].target].name.as_deref() == name;
        let by_target = || self.node.outgoing.iter().copied().find(leads_there).filter(|_| name.is_some());
        self.way(name).or_else(|error| by_target().ok_or(error))
    }

    pub(super) fn default_way(self) -> Result<FlowIx> {
        let found = self.definition.outward(self.index).find_map(|node| self.definition[node].default_flow);
        found.ok_or_else(|| self.no_flow_matched())
    }
}

/// Whether the flow has no condition, or one that holds.
pub(super) fn is_passable<'a>(step: &mut Step<'a>, at: At<'a>, flow: FlowIx) -> Result<bool> {
    match &at.definition[flow].condition {
        Some(Code::Expression(condition)) => holds(step, at.on_flow(flow), condition),
        Some(condition) => step.holds(at.on_flow(flow), condition),
        None => Ok(true),
    }
}

/// Null is false, and so is any text but "true".
pub(super) fn holds<'a>(step: &mut Step<'a>, at: At<'a>, condition: &Expression) -> Result<bool> {
    match step.evaluate(at, condition)? {
        Value::Null => Ok(false),
        Value::Bool(truth) => Ok(truth),
        Value::Text(text) => Ok(text.eq_ignore_ascii_case("true")),
        other => Err(at.wrong_value(condition.source(), "true or false", &other)),
    }
}

/// The flows that the token could take now.
pub(super) fn available<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Vec<FlowIx>> {
    let tested = at.ways_out().map(|flow| Ok(is_passable(step, at, flow)?.then_some(flow)));
    tested.filter_map(Result::transpose).collect()
}

impl crate::Execution<'_, '_> {
    /// The flows that a signal or a completion here could take now. For an instance, those of its first token.
    pub fn available_flows(&mut self) -> Result<Vec<FlowIx>> {
        self.at.chart()?;
        let at = if self.at.parent.is_none() { self.step.first_token(self.at.instance)? } else { self.at };
        available(self.step, at)
    }
}
