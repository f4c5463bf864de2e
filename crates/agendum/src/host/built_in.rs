//! The code that comes with the engine: scripts, and HTTP and mail tasks.

use std::sync::Arc;

use agendum_expr::{self as expr, Context, Expression, Outcome, Script, SyntaxError, Text};
use agendum_model::Severity;

use super::{Binding, Plain};
use crate::builder::Settings;
use crate::{Behaviour, Call};

/// The types of task that need no binding.
pub(super) const TASK_TYPES: &[&str] = if cfg!(feature = "outbound") { &["http", "mail"] } else { &[] };

/// Whether the engine can run a script that its own interpreter does not.
pub(super) fn runs_foreign(language: &str) -> bool {
    cfg!(feature = "javascript") && language == "javascript"
}

/// Says what keeps the engine from running such a script. It is an error if no engine could run it.
pub(crate) fn check_foreign(language: &str, source: &str) -> Result<(), (SyntaxError, Severity)> {
    match (language, source) {
        #[cfg(feature = "javascript")]
        ("javascript", source) => agendum_javascript::check(source).map_err(|flaw| match flaw {
            agendum_javascript::Flaw::Malformed(error) => (error, Severity::Error),
            agendum_javascript::Flaw::Unsupported(error) => (error, Severity::Warning),
        }),
        _ => {
            let message = format!("the engine does not run {language}");
            Err((SyntaxError { message, offset: 0, line: 1 }, Severity::Warning))
        }
    }
}

#[cfg(feature = "javascript")]
pub(super) fn run_foreign(
    source: &str,
    context: &mut dyn Context,
    settings: &Settings,
) -> Result<Outcome, expr::Error> {
    agendum_javascript::run(source, context, &settings.javascript)
}

#[cfg(not(feature = "javascript"))]
pub(super) fn run_foreign(_: &str, _: &mut dyn Context, _: &Settings) -> Result<Outcome, expr::Error> {
    Err(expr::Error::failed("the engine was built without JavaScript"))
}

/// A script as a handler.
pub(super) fn script(language: &str, source: Text) -> Result<Arc<dyn Behaviour>, SyntaxError> {
    Ok(match language.to_ascii_lowercase().as_str() {
        "groovy" => {
            let script = Script::parse(&source)?;
            handler(move |context, _| Ok(script.run(context)?.value))
        }
        "juel" => {
            let expression = Expression::parse(&source)?;
            handler(move |context, _| expression.evaluate(context))
        }
        language => {
            check_foreign(language, &source).map_err(|(error, _)| error)?;
            handler(move |context, settings| Ok(run_foreign(&source, context, settings)?.value))
        }
    })
}

fn handler<F>(run: F) -> Arc<dyn Behaviour>
where
    F: Fn(&mut dyn Context, &Settings) -> Result<expr::Value, expr::Error> + Send + Sync + 'static,
{
    Arc::new(Plain(move |call: &mut Call| {
        let settings = &call.runtime.settings;
        let value = call.with_context(|context| run(context, settings))?;
        call.set_result(value);
        Ok(())
    }))
}

#[cfg(feature = "outbound")]
pub(super) fn task_type(name: &str) -> Option<&'static Binding> {
    use std::sync::LazyLock;

    use agendum_outbound::Outbound;

    type Task = fn(&Outbound, &str, &expr::Variables, &mut dyn Context) -> Result<(), expr::Error>;

    fn binding(task: Task) -> Binding {
        Binding::Code(Arc::new(Plain(move |call: &mut Call| {
            let (outbound, node, fields) = (&call.runtime.outbound, call.site().node, call.fields()?);
            call.with_context(|context| task(outbound, &node, &fields, context))
        })))
    }

    static HTTP: LazyLock<Binding> = LazyLock::new(|| binding(Outbound::http));
    static MAIL: LazyLock<Binding> = LazyLock::new(|| binding(Outbound::mail));
    match name {
        "http" => Some(&HTTP),
        "mail" => Some(&MAIL),
        _ => None,
    }
}

#[cfg(not(feature = "outbound"))]
pub(super) fn task_type(_: &str) -> Option<&'static Binding> {
    None
}
