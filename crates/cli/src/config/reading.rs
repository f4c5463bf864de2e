//! From the TOML file and the environment to settings.

use std::path::Path;

use serde::de::DeserializeOwned;
use toml::{Table, Value};

use crate::error::{Error, Result};
use crate::files;

/// `AGENDUM__SERVER__LISTEN` stands for `listen` under `[server]`.
const PREFIX: &str = "AGENDUM__";

pub fn settings<T: DeserializeOwned>(file: Option<&Path>) -> Result<T> {
    let mut table = file.map(table_in).transpose()?.unwrap_or_default();
    let mut sources = Vec::from_iter(file.map(|file| file.display().to_string()));
    for (name, value) in std::env::vars_os() {
        if let Some((name, value)) = name.to_str().zip(value.to_str())
            && let Some(path) = name.strip_prefix(PREFIX)
        {
            set(&mut table, &path.to_lowercase(), value.parse().unwrap_or_else(|_| value.into()));
            sources.push(name.into());
        }
    }
    table.try_into().map_err(|error| invalid(sources.join(" with "), error.to_string().trim().replace('\n', " ")))
}

/// The usual message quotes the line, which may hold a password.
fn table_in(file: &Path) -> Result<Table> {
    let text = files::read_text(file)?;
    text.parse().map_err(|error: toml::de::Error| {
        let line = 1 + text.bytes().take(error.span().unwrap_or_default().start).filter(|&byte| byte == b'\n').count();
        let hint = agendum_formats::lookalike_hint(&text, line as u32);
        invalid(file.display(), format_args!("{} at line {line}{hint}", error.message()))
    })
}

fn set(table: &mut Table, path: &str, value: Value) {
    let Some((section, rest)) = path.split_once("__") else { return drop(table.insert(path.into(), value)) };
    let mut inner = if let Some(Value::Table(inner)) = table.remove(section) { inner } else { Table::new() };
    set(&mut inner, rest, value);
    table.insert(section.into(), inner.into());
}

fn invalid(source: impl std::fmt::Display, problem: impl std::fmt::Display) -> Error {
    Error::new("invalid-config", format_args!("{source}: {problem}"))
}
