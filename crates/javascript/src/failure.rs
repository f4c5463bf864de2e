//! Errors as exceptions in a script, and uncaught exceptions as errors.

use agendum_expr::{Context, Error, Text};
use rquickjs::{Coerced, Ctx, Exception, Object, Result};

use crate::check::syntax_fault;
use crate::host;
use crate::sandbox::{self, Watch};
use crate::session::{JsValue, Session};

/// The file name of the script in stack traces.
pub const SCRIPT_FILE: &str = "<script>";

/// The properties by which the library and this module mark a Java exception.
const CLASS: &str = "javaClass";
const CODE: &str = "errorCode";

impl<'js> Session<'js> {
    /// Uses the context, and throws its error into the script.
    pub fn ask<T>(&self, request: impl FnOnce(&mut dyn Context) -> std::result::Result<T, Error>) -> Result<T> {
        host::with(request).map_err(|error| self.raise(error))
    }

    /// Throws `error` into the script.
    pub fn raise(&self, error: Error) -> rquickjs::Error {
        if matches!(error, Error::Limit(_) | Error::Aborted) {
            self.watch.stop(error.clone());
        }
        match self.exception_for(&error) {
            Ok(exception) => {
                self.raised.borrow_mut().insert(exception.clone(), error);
                self.ctx.throw(exception)
            }
            Err(failure) => failure,
        }
    }

    fn exception_for(&self, error: &Error) -> Result<JsValue<'js>> {
        let (class, message) = match error {
            Error::Bpmn { message, .. } => ("BpmnError", message.as_deref().unwrap_or_default().to_owned()),
            Error::Thrown { class, message } => (class.as_str(), message.to_string()),
            other => ("java.lang.RuntimeException", other.to_string()),
        };
        let exception = Exception::from_message(self.ctx.clone(), &message)?.into_object();
        exception.set(CLASS, class)?;
        if let Error::Bpmn { code, .. } = error {
            exception.set(CODE, code.as_str())?;
        }
        Ok(exception.into_value())
    }

    /// Why the script failed. An error of the context that the script did not handle comes back as it was.
    pub fn explain(&self, error: rquickjs::Error) -> Error {
        if !error.is_exception() {
            return explain(&self.ctx, &self.watch, error);
        }
        let thrown = self.ctx.catch();
        let raised = self.raised.borrow().get(&thrown).cloned();
        raised.unwrap_or_else(|| self.own_syntax_error(explain_thrown(&thrown, &self.watch)))
    }

    /// A script runs inside a wrapper, which the parser may blame. The script alone shows the true fault.
    fn own_syntax_error(&self, error: Error) -> Error {
        if matches!(&error, Error::Failed(text) if text.starts_with("SyntaxError"))
            && let Some(fault) = syntax_fault(self, &self.source.code)
        {
            return Error::failed(format_args!("SyntaxError: {fault} (line {} of the script)", fault.line));
        }
        error
    }
}

pub fn explain(ctx: &Ctx<'_>, watch: &Watch, error: rquickjs::Error) -> Error {
    match error {
        rquickjs::Error::Exception => explain_thrown(&ctx.catch(), watch),
        rquickjs::Error::Allocation => watch.out_of_memory(),
        other => Error::failed(other),
    }
}

/// The limit of memory or stack that QuickJS reports by throwing `thrown`, if it does.
pub fn limit_behind(thrown: &JsValue<'_>, watch: &Watch) -> Option<Error> {
    let error = (thrown.is_error() || thrown.is_null()).then(|| explain_thrown(thrown, watch))?;
    matches!(error, Error::Limit(_)).then_some(error)
}

fn explain_thrown(thrown: &JsValue<'_>, watch: &Watch) -> Error {
    match thrown.as_object().filter(|_| thrown.is_error()) {
        Some(error) => java_exception(error).unwrap_or_else(|| script_error(error, watch)),
        // QuickJS throws null when it has no memory left even for an error.
        None if thrown.is_null() => watch.out_of_memory(),
        None => {
            let json = || thrown.ctx().json_stringify(thrown).ok()??.to_string_lossy().ok();
            let shown = json().or_else(|| text(thrown).map(String::from));
            Error::failed(format_args!("the script threw {}", shown.as_deref().unwrap_or(thrown.type_name())))
        }
    }
}

fn java_exception(error: &Object<'_>) -> Option<Error> {
    let class = property(error, CLASS)?;
    let message = property(error, "message").filter(|message| !message.is_empty());
    Some(match property(error, CODE) {
        Some(code) => Error::Bpmn { code, message },
        None => Error::Thrown { class, message: message.unwrap_or_default() },
    })
}

fn script_error(error: &Object<'_>, watch: &Watch) -> Error {
    let [name, message] = ["name", "message"].map(|name| property(error, name).unwrap_or_default());
    match (name.as_str(), message.as_str()) {
        // With memory used up, an error may lack its message and even its name.
        ("InternalError" | "SyntaxError" | "", "") | ("InternalError", "string too long") => watch.out_of_memory(),
        (_, message) if message.starts_with("out of memory") => watch.out_of_memory(),
        ("RangeError", "Maximum call stack size exceeded") => sandbox::out_of_stack(),
        ("ReferenceError", message) if let Some(name) = message.strip_suffix(" is not defined") => {
            Error::UnknownName(name.into())
        }
        _ => {
            let place = line(error).map(|line| format!(" (line {line} of the script)")).unwrap_or_default();
            Error::failed(format_args!("{name}: {message}{place}"))
        }
    }
}

/// The innermost line of the script in an error's stack trace.
pub fn line(error: &Object<'_>) -> Option<usize> {
    let stack = property(error, "stack")?;
    let (_, place) = stack.split_once(SCRIPT_FILE)?;
    place.split([':', ')', '\n']).nth(1)?.parse().ok()
}

pub fn property(object: &Object<'_>, name: &str) -> Option<Text> {
    text(&object.get::<_, Option<JsValue>>(name).ok()??)
}

fn text(value: &JsValue<'_>) -> Option<Text> {
    Some(value.get::<Coerced<rquickjs::String>>().ok()?.to_string_lossy().ok()?.into())
}
