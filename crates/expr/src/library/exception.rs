//! Errors as the exceptions that scripts throw and catch.

use super::{Answer, Class, Kind};
use crate::{
    Error, Text,
    eval::{Item, Machine},
};

pub(crate) const ARITHMETIC: &str = "java.lang.ArithmeticException";
pub(crate) const ASSERTION: &str = "java.lang.AssertionError";
pub(crate) const BPMN_ERROR: &str = "org.activiti.engine.delegate.BpmnError";
pub(crate) const CLASS_CAST: &str = "java.lang.ClassCastException";
pub(crate) const EXCEPTION: &str = "java.lang.Exception";
pub(crate) const ILLEGAL_ARGUMENT: &str = "java.lang.IllegalArgumentException";
pub(crate) const ILLEGAL_STATE: &str = "java.lang.IllegalStateException";
pub(crate) const INDEX_OUT_OF_BOUNDS: &str = "java.lang.IndexOutOfBoundsException";
pub(crate) const JSON: &str = "groovy.json.JsonException";
pub(crate) const MISSING_METHOD: &str = "groovy.lang.MissingMethodException";
pub(crate) const MISSING_PROPERTY: &str = "groovy.lang.MissingPropertyException";
pub(crate) const NO_SUCH_ELEMENT: &str = "java.util.NoSuchElementException";
pub(crate) const NULL_POINTER: &str = "java.lang.NullPointerException";
pub(crate) const NUMBER_FORMAT: &str = "java.lang.NumberFormatException";
pub(crate) const PARSE: &str = "java.text.ParseException";
pub(crate) const RUNTIME: &str = "java.lang.RuntimeException";
pub(crate) const THROWABLE: &str = "java.lang.Throwable";

pub(super) fn class_name(error: &Error) -> &str {
    match error {
        Error::UnknownName(_) => MISSING_PROPERTY,
        Error::Bpmn { .. } => BPMN_ERROR,
        Error::Thrown { class, .. } => class,
        Error::Failed(_) | Error::Limit(_) | Error::Aborted => RUNTIME,
    }
}

/// The class of `error`. One that only the host knows counts as a `RuntimeException`.
pub(super) fn class_of(error: &Error) -> Option<&'static Class> {
    Class::named(class_name(error)).or_else(|| Class::named(RUNTIME))
}

pub(crate) fn is_instance(error: &Error, wanted: &Class) -> bool {
    let parent = |class: &&Class| match class.kind {
        Kind::Exception(parent) => Class::named(parent),
        _ => None,
    };
    std::iter::successors(class_of(error), parent).any(|class| class.name == wanted.name)
}

fn message(error: &Error) -> Option<Text> {
    match error {
        Error::Bpmn { message, .. } => message.clone(),
        Error::Thrown { message, .. } => Some(message.clone()).filter(|message| !message.is_empty()),
        _ => Some(error.to_string().into()),
    }
}

pub(crate) fn to_string(error: &Error) -> String {
    match (error, message(error)) {
        (Error::Bpmn { .. }, _) | (_, None) => error.to_string(),
        (_, Some(message)) => format!("{}: {message}", class_name(error)),
    }
}

/// A cause may be given, and is dropped.
pub(super) fn construct(machine: &mut Machine<'_>, class: &Class, arguments: &[Item]) -> Answer {
    let arguments = match arguments {
        [before @ .., Item::Exception(_)] if !before.is_empty() => before,
        all => all,
    };
    let mut text = |item: &Item| (!item.is_null()).then(|| machine.text(item)).transpose();
    let error = match (class.name, arguments) {
        (BPMN_ERROR, [code, rest @ ..]) if rest.len() <= 1 => {
            let code = text(code)?.filter(|code| !code.is_empty());
            let code = code.ok_or_else(|| Error::thrown(ILLEGAL_ARGUMENT, "a BpmnError needs an error code"))?;
            Error::Bpmn { code, message: text(rest.first().unwrap_or(&Item::NULL))? }
        }
        (BPMN_ERROR, _) => return Ok(None),
        (name, []) => Error::thrown(name, ""),
        (name, [message]) => {
            Error::Thrown { class: Text::from_static(name), message: text(message)?.unwrap_or_default() }
        }
        _ => return Ok(None),
    };
    machine.budget.build(size_of::<Error>())?;
    Ok(Some(Item::Exception(error.into())))
}

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let (Item::Exception(error), []) = (receiver, arguments) else { return Ok(None) };
    Ok(Some(match (method, &**error) {
        ("getMessage" | "getLocalizedMessage", _) => message(error).into(),
        ("getErrorCode", Error::Bpmn { code, .. }) => code.into(),
        ("getCause", _) => Item::NULL,
        ("printStackTrace", _) => {
            machine.print(&format!("{}\n", to_string(error)))?;
            Item::NULL
        }
        _ => return Ok(None),
    }))
}
