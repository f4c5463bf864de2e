//! Stand-ins for the Java classes and beans that a shell user does not have.

use std::collections::BTreeSet;
use std::fmt::Arguments;

use agendum::{Builder, Call, DefinitionQuery, Engine, Files, Report, Value};

use crate::config::Config;
use crate::error::Result;
use crate::output;

/// Tells the user that a stub was called, or keeps quiet.
pub type Announce = fn(Arguments<'_>);

pub const ALOUD: Announce = |name| output::note(format_args!("note: `{name}` is stubbed and did nothing"));
pub const QUIETLY: Announce = |_| {};

/// Makes every handler that nothing is bound to do nothing.
pub fn handlers(builder: Builder, config: &Config, announce: Announce) -> Builder {
    let stub = move |call: &mut Call| {
        announce(format_args!("{}", call.name()));
        Ok(())
    };
    config.unconnected_task_types().fold(builder.fallback(stub), |builder, name| builder.bind(name, stub))
}

/// Makes the beans that some files call answer null to everything. A variable of the same name still comes first.
pub fn beans(builder: Builder, report: &Report, announce: Announce) -> Builder {
    let names = report.unbound.iter().filter(|unbound| unbound.kind == "bean").map(|bean| bean.name.clone());
    names.fold(builder, |builder, name| {
        builder.bean(name.clone(), move |_, method, _| {
            announce(format_args!("{name}.{method}"));
            Ok(Value::Null)
        })
    })
}

/// Does the same for the beans of all that has been deployed.
pub fn deployed_beans(mut builder: Builder, engine: &Engine) -> Result<Builder> {
    let definitions = engine.definitions(DefinitionQuery::new())?.into_iter();
    for (deployment, name) in definitions.map(|it| (it.deployment, it.resource)).collect::<BTreeSet<_>>() {
        let report = builder.check(&Files::new().bytes(&name, engine.resource(deployment, &name)?));
        builder = beans(builder, &report, ALOUD);
    }
    Ok(builder)
}
