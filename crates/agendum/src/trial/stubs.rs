//! Stand-ins for Java classes and beans. Each tells `announce` its name when it is called.

use std::fmt::Arguments;

use crate::{Builder, Call, Report, Value};

/// Makes these task types do nothing, and every handler that nothing is bound to.
pub fn stub_handlers<'t>(
    builder: Builder,
    task_types: impl IntoIterator<Item = &'t str>,
    announce: impl Fn(Arguments<'_>) + Clone + Send + Sync + 'static,
) -> Builder {
    let stub = move |call: &mut Call| {
        announce(format_args!("{}", call.name()));
        Ok(())
    };
    task_types.into_iter().fold(builder.fallback(stub.clone()), |builder, name| builder.bind(name, stub.clone()))
}

/// Makes the beans that some files call answer null to everything. A variable of the same name still comes first.
pub fn stub_beans(
    builder: Builder,
    report: &Report,
    announce: impl Fn(Arguments<'_>) + Clone + Send + Sync + 'static,
) -> Builder {
    let names = report.unbound.iter().filter(|unbound| unbound.kind == "bean").map(|bean| bean.name.clone());
    names.fold(builder, |builder, name| {
        let announce = announce.clone();
        builder.bean(name.clone(), move |_, method, _| {
            announce(format_args!("{name}.{method}"));
            Ok(Value::Null)
        })
    })
}
