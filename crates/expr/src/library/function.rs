//! Functions, which are called without a receiver.

use super::{date, exception, format, json, variable_function::VariableFunction};
use crate::{
    DatePattern, Error,
    eval::{Item, Machine},
};

#[derive(Clone, Copy)]
pub(crate) enum Function {
    Variable(VariableFunction),
    /// Answered by the context, under this name, with this many arguments.
    Engine(&'static str, usize),
    DateFormat,
    Now,
    DateTime,
    CurrentUser,
    Json,
    Print,
    Println,
    Printf,
    Sprintf,
}

impl Function {
    /// The function of this name in JUEL. `prefix` may be empty.
    pub fn in_expression(prefix: &str, name: &str) -> Option<Self> {
        match (prefix, name) {
            ("variables" | "vars" | "var", _) => VariableFunction::named(name).map(Self::Variable),
            ("task", "get") => Some(Self::Engine("task:get", 1)),
            ("date", "format") => Some(Self::DateFormat),
            ("", "now") => Some(Self::Now),
            ("", "dateTime") => Some(Self::DateTime),
            ("", "currentUser") => Some(Self::CurrentUser),
            ("", "currentUserGroups") => Some(Self::Engine("currentUserGroups", 0)),
            ("", "S" | "JSON") => Some(Self::Json),
            _ => None,
        }
    }

    pub fn in_script(name: &str) -> Option<Self> {
        match name {
            "sprintf" => Some(Self::Sprintf),
            "S" | "JSON" => Some(Self::Json),
            _ => Self::printing(name),
        }
    }

    pub(super) fn printing(name: &str) -> Option<Self> {
        match name {
            "print" => Some(Self::Print),
            "println" => Some(Self::Println),
            "printf" => Some(Self::Printf),
            _ => None,
        }
    }

    pub fn takes(self, count: usize) -> bool {
        match self {
            Self::Variable(function) => function.takes(count),
            Self::Engine(_, arguments) => count == arguments,
            Self::Now | Self::DateTime | Self::CurrentUser => count == 0,
            Self::Json | Self::Print => count == 1,
            Self::DateFormat => matches!(count, 1 | 2),
            Self::Println => count <= 1,
            Self::Printf | Self::Sprintf => count >= 1,
        }
    }

    pub fn call(self, machine: &mut Machine<'_>, arguments: &[Item]) -> Result<Item, Error> {
        match (self, arguments) {
            (Self::Variable(function), [name, rest @ ..]) => function.call(machine, name, rest),
            (Self::Engine(name, _), _) => {
                let values = machine.export_all(arguments)?;
                machine.context.function(name, &values).and_then(|result| machine.import(result))
            }
            (Self::DateFormat, [date, ..]) if date.is_null() => Ok(Item::NULL),
            (Self::DateFormat, [date, pattern @ ..]) => {
                let pattern = machine.text(pattern.first().unwrap_or(&"dd/MM/yyyy".into()))?;
                date::format(machine, date, &DatePattern::parse_pattern(&pattern)?, None)
            }
            (Self::Now, []) => date::now(machine).map(Item::from),
            (Self::DateTime, []) => date::now(machine).map(Item::Instant),
            (Self::CurrentUser, []) => Ok(machine.context.implicit("authenticatedUserId").into()),
            (Self::Json, [source]) => json::document(machine, source),
            (Self::Sprintf, [template, rest @ ..]) => format::format(machine, template, rest),
            (Self::Printf, [template, rest @ ..]) => {
                format::format(machine, template, rest).and_then(|text| Self::Print.call(machine, &[text]))
            }
            (Self::Print | Self::Println, [] | [_]) => {
                let mut text = String::new();
                arguments.iter().try_for_each(|item| machine.write(&mut text, item))?;
                text.extend(matches!(self, Self::Println).then_some('\n'));
                machine.print(&text).map(|()| Item::NULL)
            }
            _ => Err(Error::thrown(exception::MISSING_METHOD, "wrong number of arguments for the function")),
        }
    }
}

/// What handing a line to the host costs, in bytes beside its own.
const LINE_BYTES: usize = 256;

impl Machine<'_> {
    /// Hands each finished line to the context.
    pub(super) fn print(&mut self, text: &str) -> Result<(), Error> {
        for piece in text.split_inclusive('\n') {
            self.budget.build(LINE_BYTES + piece.len())?;
            self.unfinished_line.push_str(piece);
            if let Some(line) = self.unfinished_line.strip_suffix('\n') {
                self.context.print(line);
                self.unfinished_line.clear();
            }
        }
        Ok(())
    }
}
