//! The file that `--config` names: what a program would tell the engine's builder.

mod jpdl;

use std::collections::BTreeMap;
use std::path::Path;

use agendum::jiff::tz::TimeZone;
use agendum::{Builder, Engine, Failure, HistoryLevel, Text, Value, Variables, outbound};
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::files;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub zone: Zone,
    pub history: HistoryLevel,
    indexed_variables: Vec<Text>,
    bindings: BTreeMap<Text, Binding>,
    /// For each bean, a map of what its properties hold and its methods return, or else its own value.
    beans: Variables,
    outbound: outbound::Settings,
    jpdl: jpdl::Settings,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Zone(pub TimeZone);

#[derive(Deserialize)]
#[serde(try_from = "WrittenBinding")]
enum Binding {
    Script { source: Text, language: Text },
    Worker(Text),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenBinding {
    script: Option<Text>,
    language: Option<Text>,
    worker: Option<Text>,
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        // The lines around a mistake may hold a password.
        let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
        let mut config: Self = serde_saphyr::from_str_with_options(&files::read_text(path)?, options)
            .map_err(|error| Error::new("invalid-config", format_args!("{}: {error}", path.display())))?;
        config.outbound.ca_file = config.outbound.ca_file.map(|file| path.parent().unwrap_or(path).join(file));
        config.jpdl.read_templates(path.parent().unwrap_or(path))?;
        Ok(config)
    }

    pub fn builder(&self) -> Builder {
        let builder = Engine::builder().zone(self.zone.0.clone()).history(self.history).outbound(self.outbound.clone());
        let builder = self.indexed_variables.iter().fold(self.jpdl.apply(builder), Builder::index_variable);
        let builder = self.bindings.iter().fold(builder, |builder, (name, binding)| match binding {
            Binding::Script { source, language } => builder.bind_script(name, language, source),
            Binding::Worker(topic) => builder.bind_worker(name, topic),
        });
        self.beans.clone().into_iter().fold(builder, |builder, (name, bean)| match bean {
            Value::Map(members) => builder.bean(name.clone(), move |_, method, _| member(&name, &members, method)),
            value => builder.constant(name, value),
        })
    }

    /// The built-in task types that could only fail, since they have nowhere to connect to.
    pub fn unconnected_task_types(&self) -> impl Iterator<Item = &'static str> {
        let types = [("http", self.outbound.allowed_hosts.is_empty()), ("mail", self.outbound.smtp.is_none())];
        types.into_iter().filter(|(name, is_cut_off)| *is_cut_off && !self.bindings.contains_key(*name)).map(|it| it.0)
    }
}

/// An expression reads the property `limit` by calling `getLimit`.
fn member(bean: &str, members: &Variables, method: &str) -> Result<Value, Failure> {
    let property = method.strip_prefix("get").or_else(|| method.strip_prefix("is")).unwrap_or(method);
    let by_property = || members.iter().find(|(name, _)| name.eq_ignore_ascii_case(property)).map(|(_, value)| value);
    let found = members.get(method).or_else(by_property).cloned();
    found.ok_or_else(|| Failure::new(format_args!("the configuration gives bean `{bean}` no value for `{method}`")))
}

impl Default for Zone {
    fn default() -> Self {
        Self(TimeZone::UTC)
    }
}

impl TryFrom<String> for Zone {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        TimeZone::get(&name).map(Self).map_err(|_| format!("`{name}` is no time zone such as UTC or Asia/Shanghai"))
    }
}

impl TryFrom<WrittenBinding> for Binding {
    type Error = &'static str;

    fn try_from(written: WrittenBinding) -> Result<Self, &'static str> {
        match written {
            WrittenBinding { script: Some(source), language, worker: None } => {
                Ok(Self::Script { source, language: language.unwrap_or_else(|| "groovy".into()) })
            }
            WrittenBinding { script: None, language: None, worker: Some(topic) } => Ok(Self::Worker(topic)),
            _ => Err("a binding has either `worker`, or `script` and perhaps `language`"),
        }
    }
}
