//! Execution listeners, and those who listen to engine events.

use std::sync::Arc;

use agendum_expr::Variables;
use agendum_model::{Action, Definition, Reach, Reaction, RepeatKind, WholeListeners};
use smallvec::SmallVec;

use super::{At, Op};
use crate::element::signal;
use crate::{BusinessError, Cause, Duty, Event, Execution, Kind, LocalId, Notice, Result, Step, Topic, notice};

/// Listeners may cause events that run listeners, this deep.
const MAX_NESTING: u32 = 16;

impl<'a> Step<'a> {
    pub(super) fn run_start_listeners(&mut self, at: At<'a>) -> Result<()> {
        let is_silent = at.is_whole() && at.rules().whole_listeners == WholeListeners::None;
        if is_silent { Ok(()) } else { self.listen_all(at.during("start"), &at.node.hooks.start) }
    }

    pub(crate) fn run_end_listeners(&mut self, at: At<'a>) -> Result<()> {
        let is_silent = at.is_whole()
            && match (at.rules().whole_listeners, at.node.repeat.as_ref().map(|repeat| &repeat.kind)) {
                (WholeListeners::None, _) => true,
                (WholeListeners::EndIfParallel, Some(RepeatKind::Each(each))) => each.sequential,
                _ => false,
            };
        if is_silent { Ok(()) } else { self.listen_all(at.during("end"), &at.node.hooks.end) }
    }

    pub(super) fn listen_all(&mut self, at: At<'a>, actions: &'a [Action]) -> Result<()> {
        actions.iter().try_for_each(|action| self.listen(at, action))
    }

    pub(crate) fn listen(&mut self, at: At<'a>, action: &'a Action) -> Result<()> {
        self.nested(at, |step| step.act(at, action, Duty::Listener).map(drop))
    }

    pub(crate) fn nested(&mut self, at: At<'a>, listener: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.nesting == MAX_NESTING {
            return Err(at.fault(Cause::Limit(format!("listeners set off each other more than {MAX_NESTING} deep"))));
        }
        self.nesting += 1;
        let result = listener(self);
        self.nesting -= 1;
        result
    }

    /// Starts describing events if a definition in this family listens to them.
    pub(crate) fn attend_to(&mut self, definition: &Definition) {
        self.listening |= !definition.event_listeners.is_empty();
    }

    pub(super) fn attend_to_family(&mut self) -> Result<()> {
        for definition in self.state.definitions().collect::<SmallVec<[_; 4]>>() {
            self.attend_to(self.host.definition(definition)?);
        }
        Ok(())
    }

    /// Listeners hear of an end while the thing still exists, and of everything else once it has happened.
    pub(super) fn emit_and_tell(&mut self, event: Event) -> Result<()> {
        let notices = notice::describe(&event, self.state);
        if notice::is_an_end(&event) {
            notices.iter().try_for_each(|notice| self.tell(notice))?;
            self.record(event)
        } else {
            self.record(event)?;
            notices.iter().try_for_each(|notice| self.tell(notice))
        }
    }

    /// Tells that a new task is ready, once it has its candidates and its listeners have run.
    pub(crate) fn tell_task_created(&mut self, task: LocalId) -> Result<()> {
        match self.listening.then(|| notice::task_created(task, self.state)).flatten() {
            Some(notice) => self.tell(&notice),
            None => Ok(()),
        }
    }

    fn tell(&mut self, notice: &Notice) -> Result<()> {
        let at = At { task: notice.task, flow: notice.flow, ..self.at(notice.token)?.on(notice.node) };
        if !notice.kind.concerns(at.node) {
            return Ok(());
        }
        self.nested(at, |step| {
            let host = step.host;
            if host.is_listening() {
                host.notice(notice, &mut Execution::new(step, at))?;
            }
            let mut listeners = at.definition.event_listeners.iter().filter(|listener| notice.is_for(listener));
            listeners.try_for_each(|listener| step.react(at, &listener.reaction, notice))
        })
    }

    fn react(&mut self, at: At<'a>, reaction: &'a Reaction, notice: &Notice) -> Result<()> {
        match reaction {
            Reaction::Handler(handler) => self.invoke(at, handler, Duty::Notice(notice)).map(drop),
            Reaction::Signal(name) => signal::send(self, at, name.clone(), Reach::Instance),
            Reaction::GlobalSignal(name) => signal::send(self, at, name.clone(), Reach::Tenant),
            Reaction::Message(name) => {
                let receivers = self.subscribers_in(at.instance, &Topic::Message(name.clone()));
                self.plan_deliveries(&receivers, &Arc::default())
            }
            Reaction::Error(code) => {
                // An event of the instance as a whole is raised from inside it, where catchers can be found.
                let inside = self.state.owned(at.token, Kind::Child).next().filter(|_| at.parent.is_none());
                let error = BusinessError { code: code.clone(), message: None, variables: Variables::new() };
                self.plan(inside.map_or(Ok(at), |token| self.at(token))?, Op::Raise(Box::new(error)));
                Ok(())
            }
        }
    }
}
