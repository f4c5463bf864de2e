//! Failures on their way outward to a part that deals with them. That does not change where any token goes.

use agendum_expr::Text;
use agendum_model::chart::{Part, Rescue};

use super::{Move, Scene, events};
use crate::step::{At, Op};
use crate::{Cause, Error, Event, LocalId, Result, Step, Wait};

/// The classes that models name: of a failure that has been passed on, and of the engine's own.
const WRAPPER: &str = "org.jbpm.graph.def.DelegationException";
const ENGINE: &str = "org.jbpm.JbpmException";

const UNCHECKED: &str = "java.lang.RuntimeException";
const ANY: [&str; 2] = ["java.lang.Exception", "java.lang.Throwable"];

/// A failure's text is cut to this many bytes for the log.
const MAX_MESSAGE_BYTES: usize = 1000;

pub(super) struct Thrown {
    error: Error,
    /// Whether it is known only as a [`WRAPPER`].
    is_wrapped: bool,
}

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self { error, is_wrapped: false }
    }
}

impl Thrown {
    pub fn wrapped(error: Error) -> Self {
        Self { error, is_wrapped: true }
    }

    pub fn message(&self) -> Text {
        let text = self.cause().map_or_else(|| self.error.to_string(), Cause::to_string);
        Text::new(&text[..text.floor_char_boundary(MAX_MESSAGE_BYTES)])
    }

    fn cause(&self) -> Option<&Cause> {
        if let Error::Fault(fault) = &self.error { Some(&fault.cause) } else { None }
    }

    /// A failure of the host's code is wrapped when it is passed on.
    fn passed_on(self) -> Self {
        let is_foreign = matches!(self.cause(), Some(Cause::Failed { .. } | Cause::BusinessError { .. }));
        Self { is_wrapped: self.is_wrapped || is_foreign, ..self }
    }

    fn can_be_rescued(&self) -> bool {
        !matches!(self.error, Error::Damaged(_) | Error::Aborted)
            && !matches!(self.cause(), Some(Cause::StepBudget { .. } | Cause::Limit(_)))
    }

    fn is_a(&self, class: &str) -> bool {
        ANY.contains(&class)
            || match self.cause() {
                _ if self.is_wrapped => [WRAPPER, ENGINE, UNCHECKED].contains(&class),
                Some(Cause::BusinessError { code, .. }) => *code == class || class == UNCHECKED,
                Some(Cause::Failed { classes, .. }) => classes.iter().any(|own| *own == class),
                _ => [ENGINE, UNCHECKED].contains(&class),
            }
    }
}

/// Offers a failure to a part and those around it. A rescue that fails itself passes its own failure on.
pub(super) fn offer<'a>(step: &mut Step<'a>, at: At<'a>, owner: Part, mut thrown: Thrown) -> Result<()> {
    if step.steering.scene.failure.is_some() {
        return Err(thrown.error);
    }
    for part in std::iter::successors(Some(owner), |&part| at.definition.around(part)) {
        let mut rescues = at.chart()?.reactions(part).into_iter().flat_map(|reactions| &reactions.rescues);
        let fitting = rescues.find(|rescue| rescue.class.as_ref().is_none_or(|class| thrown.is_a(class)));
        if let Some(rescue) = fitting.filter(|_| thrown.can_be_rescued()) {
            match run(step, at, part, rescue, &thrown) {
                Ok(()) => return Ok(()),
                Err(next) => thrown = next.passed_on(),
            }
        }
    }
    Err(thrown.error)
}

fn run<'a>(step: &mut Step<'a>, at: At<'a>, part: Part, rescue: &Rescue, thrown: &Thrown) -> Result<(), Thrown> {
    let scene = Scene { failure: Some(thrown.message()), ..step.steering.scene.clone() };
    step.in_scene(scene, |step| {
        rescue.routines.iter().try_for_each(|&routine| events::attempt(step, at, routine, part))
    })
}

/// Hands the failure of a move to the routines that set it off, the latest first, and drops what was left to do.
pub(super) fn unwind<'a>(step: &mut Step<'a>, failed: At<'a>, mut error: Error) -> Result<()> {
    let mut interrupted = vec![failed.token];
    loop {
        let mut dropped = step.abandon_until(|op| matches!(op, Op::Steer(Move::AfterRoutine { .. })));
        let Some((token, Op::Steer(Move::AfterRoutine { part, depth }))) = dropped.pop() else {
            return Err(failed.locate(error));
        };
        interrupted.extend(dropped.iter().map(|(token, _)| token));
        let Ok(at) = step.at(token) else { continue };
        let thrown = Thrown::from(failed.locate(error)).passed_on();
        step.close_log(depth, Some(thrown.message()))?;
        match offer(step, at, part, thrown) {
            Ok(()) => return interrupted.into_iter().try_for_each(|token| await_signal(step, token)),
            Err(unhandled) => error = unhandled,
        }
    }
}

/// A token whose move was dropped waits where it is, unless something else can still move it.
fn await_signal(step: &mut Step<'_>, token: LocalId) -> Result<()> {
    if step.is_over(token) || !step.at(token)?.is_steered() || step.running_children(token).next().is_some() {
        return Ok(());
    }
    if step.token(token)?.visit.is_none() {
        step.emit(Event::Entered { token, visit: step.state.next_id() })?;
    }
    step.set_wait(token, Some(Wait::Trigger))
}
