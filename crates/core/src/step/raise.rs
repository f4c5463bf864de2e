//! Errors and escalations on their way outward to a catcher.

use agendum_expr::{Text, Value, vars};
use agendum_model::{Catcher, ErrorMapping, NodeIx, NodeKind, Placement, Trigger};

use super::{At, Op};
use crate::element::call;
use crate::{BusinessError, Cause, Ending, Error, Event, Purpose, Result, Step};

/// What is thrown.
#[derive(Clone, Copy)]
enum Thrown<'t> {
    Error(&'t str),
    /// A technical failure, by its classes. Only a catcher that names one of them takes it.
    Failure(&'t [Text]),
    Escalation(Option<&'t str>),
}

impl Thrown<'_> {
    /// How well a trigger fits: a catcher that names the code is preferred to one that takes all.
    fn fit(self, trigger: &Trigger) -> Option<u8> {
        match (self, trigger) {
            (Self::Error(_), Trigger::Error(Catcher { code: None, .. }))
            | (Self::Escalation(_), Trigger::Escalation(Catcher { code: None, .. })) => Some(1),
            (Self::Error(thrown), Trigger::Error(Catcher { code: Some(code), .. }))
            | (Self::Escalation(Some(thrown)), Trigger::Escalation(Catcher { code: Some(code), .. })) => {
                (code == thrown).then_some(0)
            }
            (Self::Failure(classes), Trigger::Error(Catcher { code: Some(code), .. })) => {
                classes.contains(code).then_some(0)
            }
            _ => None,
        }
    }
}

impl<'a> Step<'a> {
    /// Runs work for a token. A business error that comes out of it is offered to the catchers around the token.
    pub(crate) fn guarded(&mut self, at: At<'a>, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let fault = match work(self) {
            Err(Error::Fault(fault)) if self.is_alive(at.token) => fault,
            other => return other,
        };
        let at = self.at(at.token)?;
        let (code, message) = match &fault.cause {
            Cause::BusinessError { code, message } => (code.clone(), message.clone()),
            Cause::Failed { classes, message } => match self.code_for_failure(at, classes)? {
                Some(code) => (code, Some(message.clone())),
                None => return Err(Error::Fault(fault)),
            },
            _ => return Err(Error::Fault(fault)),
        };
        self.raise(at, &BusinessError { code, message, ..BusinessError::default() })
    }

    fn code_for_failure(&self, at: At<'a>, classes: &[Text]) -> Result<Option<Text>> {
        let mut outward = Some(at);
        while let Some(here) = outward {
            if let Some(mapping) = map_failure(&here.node.error_mappings, classes) {
                return Ok(Some(mapping.code.clone()));
            }
            outward = self.above(here)?;
        }
        if !at.rules().catches_failures_by_class {
            return Ok(None);
        }
        Ok(self.find_catcher(at, Thrown::Failure(classes))?.and_then(|at| catcher_of(at)?.code.clone()))
    }

    pub(crate) fn raise(&mut self, at: At<'a>, error: &BusinessError) -> Result<()> {
        let Some(catcher) = self.find_catcher(at, Thrown::Error(&error.code))? else {
            return self.leave_uncaught(at, error);
        };
        let successor = self.fire(catcher, &Ending::Failed(error.code.clone()))?;
        let mut offered = error.variables.clone();
        if !catcher.node.payload.is_empty() {
            offered.extend(vars! { "errorCode": error.code.clone(), "errorMessage": error.message.clone() });
        }
        let variables = self.select(successor, offered, &catcher.node.payload)?;
        self.set_variables(successor, variables, Placement::Nearest)?;
        self.hand_over(catcher, successor, Some(&error.code), error.message.as_ref())
    }

    pub(crate) fn is_caught(&self, at: At<'a>, code: &str) -> Result<bool> {
        Ok(self.find_catcher(at, Thrown::Error(code))?.is_some())
    }

    fn leave_uncaught(&mut self, at: At<'a>, error: &BusinessError) -> Result<()> {
        if !at.rules().uncaught_error_ends_token || at.parent.is_none() {
            return Err(at.fault(Cause::BusinessError { code: error.code.clone(), message: error.message.clone() }));
        }
        self.cancel_children(at.token, None, &Ending::Failed(error.code.clone()))?;
        self.release(at, &Ending::Failed(error.code.clone()))?;
        if at.is_round() {
            return self.finish_visit(at, super::Exit::AsModelled);
        }
        if self.token(at.token)?.visit.is_some() {
            self.emit(Event::Left { token: at.token })?;
        }
        self.plan(at, Op::End);
        Ok(())
    }

    /// An escalation that nothing catches is no matter.
    pub(crate) fn escalate(&mut self, at: At<'a>, code: Option<&Text>) -> Result<()> {
        let catcher = self.find_catcher(at, Thrown::Escalation(code.map(Text::as_str)))?;
        // Each call that it passes on its way maps its outputs.
        let mut root = self.at(at.instance)?;
        while let Some(caller) = self.above(root)?.filter(|_| catcher.is_none_or(|at| at.instance != root.instance)) {
            if caller.rules().maps_outputs_on_error {
                call::map_outputs(self, root, caller)?;
            }
            root = self.at(caller.instance)?;
        }
        let Some(catcher) = catcher else { return Ok(()) };
        let successor = self.fire(catcher, &Ending::Interrupted)?;
        self.hand_over(catcher, successor, code, None)
    }

    /// Stores what was caught in the variables that the catcher names.
    fn hand_over(&mut self, catcher: At<'a>, to: At<'a>, code: Option<&Text>, message: Option<&Text>) -> Result<()> {
        let Some(catcher) = catcher_of(catcher) else { return Ok(()) };
        for (variable, text) in [(&catcher.code_variable, code), (&catcher.message_variable, message)] {
            if let Some(name) = variable {
                self.set_variable(
                    to,
                    name.clone(),
                    text.cloned().map_or(Value::Null, Value::Text),
                    Placement::Nearest,
                )?;
            }
        }
        Ok(())
    }

    /// Looks at the activity's boundary, its scope's event subprocesses, the scope's boundary, and so on into callers.
    fn find_catcher(&self, origin: At<'a>, thrown: Thrown<'_>) -> Result<Option<At<'a>>> {
        let mut at = origin;
        loop {
            let is_inside = self.token(at.token)?.visit.is_some() && !at.is_round();
            if let Some(boundary) = best(at, at.node.boundaries.iter().copied().filter(|_| is_inside), thrown) {
                return Ok(Some(boundary));
            }
            let Some(above) = self.above(at)? else { return Ok(None) };
            if let Some(scope) = above.node.scope().filter(|_| !above.is_whole() && above.purpose != Purpose::Revisit) {
                // An event subprocess does not catch what it throws itself.
                let is_anothers = origin.instance != at.instance && at.rules().event_subprocess_catches_own_calls;
                let may_catch = |start: &NodeIx| is_anothers || at.definition[*start].parent != Some(at.index);
                let others = scope.event_starts.iter().copied().filter(may_catch);
                if let Some(start) = best(above, others, thrown) {
                    return Ok(Some(start));
                }
            }
            at = above;
        }
    }
}

fn best<'a>(at: At<'a>, candidates: impl Iterator<Item = NodeIx>, thrown: Thrown<'_>) -> Option<At<'a>> {
    let fitting = candidates.filter_map(|node| Some((thrown.fit(at.definition[node].trigger()?)?, node)));
    fitting.min_by_key(|(fit, _)| *fit).map(|(_, node)| at.on(node))
}

fn catcher_of<'a>(at: At<'a>) -> Option<&'a Catcher> {
    match (&at.node.kind, at.node.trigger()?) {
        (NodeKind::Boundary(_) | NodeKind::Start(_), Trigger::Error(catcher) | Trigger::Escalation(catcher)) => {
            Some(catcher)
        }
        _ => None,
    }
}

/// The first mapping that names the failure's class, else the fallback.
fn map_failure<'m>(mappings: &'m [ErrorMapping], classes: &[Text]) -> Option<&'m ErrorMapping> {
    let fits = |mapping: &&ErrorMapping| mapping.root_cause.as_ref().is_none_or(|cause| classes.contains(cause));
    let names_it = |mapping: &&ErrorMapping| {
        let considered = if mapping.includes_subclasses { classes } else { &classes[..classes.len().min(1)] };
        mapping.class.as_ref().is_some_and(|class| considered.contains(class))
    };
    let fitting = || mappings.iter().filter(fits);
    fitting().find(names_it).or_else(|| fitting().find(|mapping| mapping.class.is_none()))
}
