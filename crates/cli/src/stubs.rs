//! Stand-ins for the Java classes and beans that a shell user does not have.

use std::collections::BTreeSet;
use std::fmt::Arguments;

use agendum::trial::{stub_beans, stub_handlers};
use agendum::{Builder, DefinitionQuery, Engine, Files};

use crate::config::Config;
use crate::error::Result;
use crate::output;

/// Tells the user that a stub was called, or keeps quiet.
pub type Announce = fn(Arguments<'_>);

pub const ALOUD: Announce = |name| output::note(format_args!("note: `{name}` is stubbed and did nothing"));
pub const QUIETLY: Announce = |_| {};

/// Makes every handler that nothing is bound to do nothing.
pub fn handlers(builder: Builder, config: &Config, announce: Announce) -> Builder {
    stub_handlers(builder, config.unconnected_task_types(), announce)
}

/// Stubs the beans of all that has been deployed.
pub fn deployed_beans(mut builder: Builder, engine: &Engine) -> Result<Builder> {
    let definitions = engine.definitions(DefinitionQuery::new())?.into_iter();
    for (deployment, name) in definitions.map(|it| (it.deployment, it.resource)).collect::<BTreeSet<_>>() {
        let report = builder.check(&Files::new().bytes(&name, engine.resource(deployment, &name)?));
        builder = stub_beans(builder, &report, ALOUD);
    }
    Ok(builder)
}
