//! The Groovy front end.

use super::Program;
use crate::SyntaxError;

pub(crate) fn parse(_source: &str) -> Result<Program, SyntaxError> {
    Err(SyntaxError { message: "Groovy is not supported yet".to_owned(), offset: 0, line: 1 })
}
