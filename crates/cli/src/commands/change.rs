//! What all commands that change an instance do: make one call, run the jobs that are due, and say where it stands.

use std::fmt::Display;

use agendum::{Engine, Id, LocalId, Progress};

use crate::error::Result;
use crate::setup::Setup;
use crate::standing::Standing;

/// For a call that tells which instance it moved. `done` is the sentence that says what it did.
pub fn moving(
    setup: &Setup,
    done: impl Display,
    call: impl FnOnce(&Engine) -> agendum::Result<Progress>,
) -> Result<()> {
    apply(setup, done, |engine| call(engine).map(|progress| progress.instance))
}

/// For a call on an instance itself.
pub fn of_instance(
    setup: &Setup,
    instance: Id,
    done: impl Display,
    call: impl FnOnce(&Engine) -> agendum::Result<()>,
) -> Result<()> {
    apply(setup, done, |engine| call(engine).map(|()| instance))
}

/// For a call on anything within a root instance.
pub fn within(
    setup: &Setup,
    id: Id,
    done: impl Display,
    call: impl FnOnce(&Engine) -> agendum::Result<()>,
) -> Result<()> {
    of_instance(setup, id.family.id(LocalId::ROOT), done, call)
}

fn apply(setup: &Setup, done: impl Display, call: impl FnOnce(&Engine) -> agendum::Result<Id>) -> Result<()> {
    let engine = setup.open()?;
    let instance = call(&setup.requesting(&engine))?;
    setup.run_due_jobs(&engine);
    let standing = Standing::of(&engine, instance)?;
    setup.output.result(&standing, || format!("{done}. {}", standing.describe(setup)))
}
