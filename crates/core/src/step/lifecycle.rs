//! What happens at every node: arrive, enter, work, finish, leave. Elements supply only the work.

use agendum_model::{NodeIx, NodeKind, Placement};

use super::{At, Exit, Op};
use crate::approval::trail;
use crate::element::{self, ad_hoc, compensation, condition, repeat, scope};
use crate::{Ending, Event, Purpose, Result, Step, Work};

/// What an element wants once it has done its part.
pub(crate) enum Then {
    Leave(Exit),
    /// Something else will finish the visit, or has ended the token.
    Wait,
}

impl Then {
    pub const LEAVE: Self = Self::Leave(Exit::AsModelled);
}

impl<'a> Step<'a> {
    pub(super) fn arrive(&mut self, at: At<'a>) -> Result<()> {
        match at.asynchrony().before {
            true => self.create_job(at, Work::Enter, self.now()),
            false => self.enter(at, None),
        }
    }

    /// `start` is the start event by which an event subprocess is entered.
    pub(super) fn enter(&mut self, at: At<'a>, start: Option<NodeIx>) -> Result<()> {
        self.begin_visit(at)?;
        if !condition::survives_entry(self, at)? {
            return Ok(());
        }
        match element::work(self, at, start)? {
            Then::Wait if at.rules().arms_boundaries_late && self.is_alive(at.token) => self.arm_boundaries(at),
            then => self.go_on(at, then),
        }
    }

    /// All of entering that comes before the node's own work.
    pub(crate) fn begin_visit(&mut self, at: At<'a>) -> Result<()> {
        self.spend(at)?;
        let (token, visit) = (at.token, self.state.next_id());
        if at.is_whole() {
            self.emit(Event::RoundsBegan { token, visit })?;
        } else {
            self.emit(Event::Entered { token, visit })?;
            self.map_inputs(at)?;
        }
        if !at.rules().arms_boundaries_late {
            self.arm_boundaries(at)?;
        }
        self.run_start_listeners(at)
    }

    pub(crate) fn go_on(&mut self, at: At<'a>, then: Then) -> Result<()> {
        match then {
            Then::Leave(exit) => self.finish_visit(at, exit),
            Then::Wait => Ok(()),
        }
    }

    /// The node's work is done.
    pub(crate) fn finish_visit(&mut self, at: At<'a>, exit: Exit) -> Result<()> {
        if at.node.station().is_some() {
            return crate::chart::resume(self, at);
        }
        // A round is counted at once, so that a completion condition stops the others before they begin.
        if at.is_round() && !at.asynchrony().after {
            return repeat::finish_round(self, at);
        }
        self.plan(at, Op::Leave(exit));
        Ok(())
    }

    pub(super) fn leave(&mut self, at: At<'a>, mut exit: Exit) -> Result<()> {
        self.disarm(at.token)?;
        if at.rules().chooses_flows_early && !at.is_round() {
            exit = Exit::By(self.choose_flows(at, exit)?);
            self.complete_visit(at)?;
        }
        if !condition::survives_changes(self, at)? {
            return Ok(());
        }
        match at.asynchrony().after {
            true => self.create_job(at, Work::Leave(exit.into_chosen()), self.now()),
            false => self.depart(at, exit),
        }
    }

    /// The part of leaving that may come in a job.
    pub(super) fn depart(&mut self, at: At<'a>, exit: Exit) -> Result<()> {
        if at.is_round() {
            return repeat::finish_round(self, at);
        }
        self.complete_visit(at)?;
        if ad_hoc::ends_with(self, at)? {
            return Ok(());
        }
        let flows = self.choose_flows(at, exit)?;
        self.fork(at, &flows)
    }

    /// Ends the token's visit as completed, unless that has been done.
    pub(crate) fn complete_visit(&mut self, at: At<'a>) -> Result<()> {
        if self.token(at.token)?.visit.is_none() {
            return Ok(());
        }
        self.run_end_listeners(at)?;
        self.close_visit(at)
    }

    pub(crate) fn close_visit(&mut self, at: At<'a>) -> Result<()> {
        if !at.is_whole() {
            self.map_outputs(at)?;
            compensation::remember(self, at)?;
        }
        trail::leave_frame(self, at)?;
        if at.node.policy.as_ref().is_some_and(|policy| policy.irreversible) {
            trail::work(self, at)?;
        }
        self.emit(Event::Left { token: at.token })?;
        // A round's locals are still needed, and go with its token.
        if !at.is_round() && self.has_own_locals(at) && self.state.locals(at.token).next().is_some() {
            self.emit(Event::LocalsDropped { owner: at.token })?;
        }
        Ok(())
    }

    /// The token has nowhere to go.
    pub(super) fn end(&mut self, at: At<'a>) -> Result<()> {
        self.end_token(at, Ending::Completed)?;
        scope::settle(self, self.at(at.scope())?, at.index)
    }

    /// Removes a token that owns nothing, and hands its trail to its parent.
    pub(crate) fn end_token(&mut self, at: At<'a>, ending: Ending) -> Result<()> {
        self.stir(at.scope());
        // Only work that ran to its end can be returned to.
        let counts = ending == Ending::Completed && matches!(at.purpose, Purpose::Flow | Purpose::Round(_));
        self.emit(Event::TokenEnded { token: at.token, ending, into: at.parent.filter(|_| counts && !at.is_steered()) })
    }

    fn map_inputs(&mut self, at: At<'a>) -> Result<()> {
        // Inputs are computed outside the node, so one does not see another.
        let values: Result<Vec<_>> = at.node.inputs.iter().map(|input| self.compute(at, &input.value)).collect();
        let mut inputs = at.node.inputs.iter().zip(values?);
        inputs.try_for_each(|(input, value)| self.write(at.token, input.name.clone(), value))
    }

    pub(super) fn map_outputs(&mut self, at: At<'a>) -> Result<()> {
        for output in &at.node.outputs {
            let value = self.compute(at, &output.value)?;
            self.set_variable(self.at(at.scope())?, output.name.clone(), value, Placement::Nearest)?;
        }
        Ok(())
    }

    /// Whether the node is a scope for variables, which then end with the visit.
    pub(super) fn has_own_locals(&self, at: At<'a>) -> bool {
        let node = at.node;
        let is_scope = node.scope().is_some() || node.repeat.is_some();
        let has_parameters = !node.inputs.is_empty() || !node.outputs.is_empty();
        let waits_apart = !node.boundaries.is_empty()
            || matches!(node.kind, NodeKind::Call(_) | NodeKind::Catch(_) | NodeKind::Race | NodeKind::Worker(_));
        is_scope || has_parameters || waits_apart && at.rules().locals == agendum_model::Locals::OnScope
    }
}
