//! Host code that waits for the end of its command.

use std::rc::Rc;
use std::sync::Arc;

use agendum_core::{Duty, Notice};
use agendum_model::{Handler, Timing};

use super::call::{Callee, View};
use super::snapshot::Snapshot;
use super::{Binding, Call, Site, guarded};
use crate::runtime::Runtime;
use crate::{Engine, Result};

pub(super) type Calls = Rc<dyn Fn(&Engine) -> Result<()>>;

pub(crate) enum Deferred {
    /// A listener with an `onTransaction`.
    Listener(Box<Listener>),
    /// What a handler wants done after the commit.
    Calls(Calls),
    /// For the listeners that hear of engine events after the commit.
    Notice(Notice, Box<Site>),
}

pub(crate) struct Listener {
    pub(super) binding: Binding,
    pub(super) handler: Handler,
    pub(super) snapshot: Snapshot,
    pub(super) key: String,
}

impl Deferred {
    /// Runs those that are for the moment before the commit. A failure fails the command.
    pub fn before_commit(all: &[Self], runtime: &Arc<Runtime>) -> Result<()> {
        all.iter().filter(|code| code.timing() == Timing::BeforeCommit).try_for_each(|code| code.run(runtime))
    }

    /// Runs those that are for the way the command ended. It is too late for a failure to change that.
    pub fn conclude(all: &[Self], ending: Timing, runtime: &Arc<Runtime>) {
        for code in all.iter().filter(|code| code.timing() == ending) {
            if let Err(error) = code.run(runtime) {
                tracing::error!(%error, "host code failed after its command had ended");
            }
        }
    }

    fn timing(&self) -> Timing {
        match self {
            Self::Listener(listener) => listener.handler.timing,
            Self::Calls(_) | Self::Notice(..) => Timing::Committed,
        }
    }

    fn run(&self, runtime: &Arc<Runtime>) -> Result<()> {
        match self {
            Self::Listener(listener) => {
                let key = || listener.key.clone();
                let callee = Callee::handler(&listener.handler, Duty::Listener, &key);
                listener.binding.run(&mut Call::new(runtime, callee, View::Frozen(&listener.snapshot)))?;
            }
            Self::Calls(calls) => guarded(|| Ok(calls(&Engine::lent(runtime))?))?,
            Self::Notice(notice, site) => guarded(|| {
                let engine = Engine::lent(runtime);
                runtime.extensions.late_listeners.iter().for_each(|listener| listener(notice, site, &engine));
                Ok(())
            })?,
        }
        Ok(())
    }
}
