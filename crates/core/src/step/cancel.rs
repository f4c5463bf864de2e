//! Removing tokens with everything under them.

use agendum_model::Cancellation;

use super::At;
use crate::element::{call, compensation, user_task};
use crate::{Ending, Event, Kind, LocalId, Result, Step};

/// Whether a cancellation runs end listeners.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Manner {
    ByTheRules,
    Silently,
}

impl<'a> Step<'a> {
    /// Ends a token and all inside it, called instances too, innermost first.
    pub(crate) fn cancel(&mut self, token: LocalId, ending: &Ending) -> Result<()> {
        self.cancel_as(token, ending, Manner::ByTheRules)
    }

    pub(crate) fn cancel_as(&mut self, token: LocalId, ending: &Ending, manner: Manner) -> Result<()> {
        let (mut doomed, mut unvisited) = (Vec::new(), vec![token]);
        while let Some(next) = unvisited.pop() {
            doomed.push(next);
            unvisited.extend(self.state.owned(next, Kind::Child).chain(self.state.owned(next, Kind::Callee)));
        }
        for id in doomed.into_iter().rev() {
            self.remove(self.at(id)?, ending, manner)?;
        }
        Ok(())
    }

    /// Cancels the tokens inside a scope, but for one.
    pub(crate) fn cancel_children(&mut self, scope: LocalId, spared: Option<LocalId>, ending: &Ending) -> Result<()> {
        let children = self.owned(scope, Kind::Child);
        children.into_iter().filter(|&child| Some(child) != spared).try_for_each(|child| self.cancel(child, ending))
    }

    fn remove(&mut self, at: At<'a>, ending: &Ending, manner: Manner) -> Result<()> {
        let is_inside = at.parent.is_none() || self.token(at.token)?.visit.is_some();
        if is_inside && manner == Manner::ByTheRules && at.rules().cancellation != Cancellation::Silent {
            self.run_end_listeners(at)?;
            // Outputs are owed to whatever the model does next; a cancelled instance has no next.
            if !at.is_whole() && !matches!(ending, Ending::Cancelled(_) | Ending::Rejected | Ending::Returned) {
                self.map_outputs(at)?;
            }
        }
        self.release(at, ending)?;
        if at.parent.is_some() {
            return self.end_token(at, ending.clone());
        }
        if let (Ending::Failed(_), Some(caller)) = (ending, self.above(at)?)
            && caller.rules().maps_outputs_on_error
        {
            call::map_outputs(self, at, caller)?;
        }
        crate::chart::end_strays(self, at)?;
        self.emit(Event::InstanceEnded { instance: at.token, ending: ending.clone(), node: None })
    }

    /// Lets go of the token's tasks, jobs, subscriptions and deeds.
    pub(super) fn release(&mut self, at: At<'a>, ending: &Ending) -> Result<()> {
        crate::approval::abandon(self, at, ending)?;
        for task in self.owned(at.token, Kind::Task) {
            user_task::cancel(self, at.on_task(task), task, ending.clone())?;
        }
        self.disarm(at.token)?;
        compensation::forget(self, at.token)
    }
}
