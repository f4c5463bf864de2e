//! The moves that are still to be made, drained in a flat loop so that long runs do not deepen the stack.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use agendum_expr::Variables;
use agendum_model::{BranchOrder, FlowIx, NodeIx};

use super::{At, Exit};
use crate::chart::{self, Move};
use crate::element::{condition, inclusive};
use crate::{BusinessError, Cause, Command, LocalId, Result, Step};

/// How many of the last nodes are looked at to name an endless loop.
const LOOP_WINDOW: u32 = 200;

/// A move of one token. It lapses if the token is cancelled first.
pub(crate) enum Op {
    /// An instance's root token runs the process's start listeners and sends a token to this start event.
    Begin(NodeIx),
    Arrive,
    /// An event subprocess is entered by this start event.
    Open(NodeIx),
    Leave(Exit),
    Take(FlowIx),
    End,
    /// One of the token's subscriptions gets what it waited for.
    Deliver(LocalId, Arc<Variables>),
    Raise(Box<BusinessError>),
    /// What a handler asked of its own family.
    Command(Box<Command>),
    /// Of a token in a chart.
    Steer(Move),
}

#[derive(Default)]
pub(super) struct Agenda {
    queue: VecDeque<(LocalId, Op)>,
    /// How many depth-first moves the current one has put at the front, so that they keep their order.
    ahead: usize,
    /// Scopes where a token has moved or ended, so that an inclusive join may have become free.
    stirred: BTreeSet<LocalId>,
    steps: u32,
    last_nodes: Vec<String>,
}

impl<'a> Step<'a> {
    pub(crate) fn plan(&mut self, at: At<'a>, op: Op) {
        let agenda = &mut self.agenda;
        match at.rules().branch_order {
            BranchOrder::BreadthFirst => agenda.queue.push_back((at.token, op)),
            BranchOrder::DepthFirst => {
                agenda.queue.insert(agenda.ahead, (at.token, op));
                agenda.ahead += 1;
            }
        }
    }

    /// How many depth-first moves the current one has planned.
    pub(crate) fn planned(&self) -> usize {
        self.agenda.ahead
    }

    /// Takes out the moves up to and with the first that `is_last` picks. If there is none, all stay.
    pub(crate) fn abandon_until(&mut self, is_last: impl Fn(&Op) -> bool) -> Vec<(LocalId, Op)> {
        let count = self.agenda.queue.iter().position(|(_, op)| is_last(op)).map_or(0, |place| place + 1);
        self.agenda.ahead = self.agenda.ahead.saturating_sub(count);
        self.agenda.queue.drain(..count).collect()
    }

    /// Notes that a token of this scope is no longer where it was.
    pub(crate) fn stir(&mut self, scope: LocalId) {
        if self.state.arrivals(scope, NodeIx::PROCESS).next().is_some() {
            self.agenda.stirred.insert(scope);
        }
    }

    pub(super) fn drain(&mut self) -> Result<()> {
        loop {
            condition::hear_changes(self)?;
            self.agenda.ahead = 0;
            if let Some((token, op)) = self.agenda.queue.pop_front() {
                if self.is_alive(token) {
                    let at = self.at(token)?;
                    self.guarded(at, |step| step.perform(at, op))?;
                }
            } else if let Some(scope) = self.agenda.stirred.pop_first() {
                inclusive::look_again(self, scope)?;
            } else if !chart::sweep(self)? {
                return Ok(());
            }
        }
    }

    fn perform(&mut self, at: At<'a>, op: Op) -> Result<()> {
        match op {
            Op::Begin(start) => self.begin(at, start),
            Op::Arrive => self.arrive(at),
            Op::Open(start) => self.enter(at, Some(start)),
            Op::Leave(exit) => self.leave(at, exit),
            Op::Take(flow) => self.take(at, flow),
            Op::Steer(next) => chart::perform(self, at, next),
            Op::End => self.end(at),
            Op::Deliver(subscription, variables) => self.deliver(subscription, &variables),
            Op::Raise(error) => self.spend(at).and_then(|()| self.raise(at, &error)),
            Op::Command(command) => self.spend(at).and_then(|()| self.dispatch(*command)),
        }
    }

    /// Counts one step against the budget.
    pub(crate) fn spend(&mut self, at: At<'a>) -> Result<()> {
        let (agenda, budget) = (&mut self.agenda, self.occasion.limits.steps);
        agenda.steps += 1;
        if agenda.steps.saturating_add(LOOP_WINDOW) > budget {
            agenda.last_nodes.push(at.node.id.to_string());
        }
        if agenda.steps > budget {
            return Err(at.fault(Cause::StepBudget { steps: budget, nodes: last_lap(&agenda.last_nodes) }));
        }
        Ok(())
    }
}

/// The nodes from the last one's previous visit up to it. Branches that run side by side repeat a node; once is enough.
fn last_lap(nodes: &[String]) -> Vec<String> {
    let mut nodes = nodes.to_vec();
    nodes.dedup();
    let lap = nodes.split_last().and_then(|(last, earlier)| earlier.iter().rposition(|node| node == last));
    nodes.split_off(lap.unwrap_or(nodes.len().saturating_sub(10)))
}
