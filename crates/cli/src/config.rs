//! The file that `--config` names: what a program would tell the engine's builder.

mod jpdl;
mod reading;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use agendum::jiff::tz::TimeZone;
use agendum::{Builder, Engine, Failure, HistoryLevel, Remote, Text, Value, Variables, outbound};
use serde::Deserialize;

use crate::error::{Error, Result};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub db: Option<String>,
    pub zone: Zone,
    pub history: HistoryLevel,
    /// How long ended instances are kept, unless their process says otherwise.
    retention_days: Option<u32>,
    /// How long a dead node's jobs wait for another.
    job_lease_seconds: Option<NonZero<u32>>,
    indexed_variables: Vec<Text>,
    bindings: BTreeMap<Text, Binding>,
    /// For each bean, a map of what its properties hold and its methods return, or else its own value.
    beans: Variables,
    /// Other programs that answer calls, by the names that the settings below and the bindings use.
    remotes: BTreeMap<Text, Remote>,
    remote_beans: BTreeMap<Text, Text>,
    remote_directory: Option<Text>,
    /// Whether jobs wait until a Java application has connected for the first time.
    await_application: Option<bool>,
    outbound: outbound::Settings,
    jpdl: jpdl::Settings,
    pub server: agendum_server::Settings,
    /// What the server deploys at its start.
    pub deploy: Vec<PathBuf>,
    pub log: Log,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Log {
    pub level: Option<String>,
    pub format: Option<LogFormat>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Zone(pub TimeZone);

#[derive(Deserialize)]
#[serde(try_from = "WrittenBinding")]
enum Binding {
    Script { source: Text, language: Text },
    Worker(Text),
    Remote(Text),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenBinding {
    script: Option<Text>,
    language: Option<Text>,
    worker: Option<Text>,
    remote: Option<Text>,
}

impl Config {
    /// The paths in it are relative to the file.
    pub fn read(file: Option<&Path>) -> Result<Self> {
        let mut config: Self = reading::settings(file)?;
        let folder = file.and_then(Path::parent).unwrap_or(Path::new(""));
        let tls = config.server.tls.iter_mut().flat_map(|tls| [&mut tls.certificate, &mut tls.key]);
        tls.chain(&mut config.outbound.ca_file).chain(&mut config.deploy).for_each(|path| *path = folder.join(&path));
        if let Some(database) = config.db.as_deref().and_then(Builder::file_of) {
            config.db = Some(folder.join(database).to_string_lossy().into_owned());
        }
        config.jpdl.read_templates(folder)?;
        config.check_remotes()?;
        Ok(config)
    }

    pub fn builder(&self) -> Builder {
        let builder = Engine::builder().zone(self.zone.0.clone()).history(self.history).outbound(self.outbound.clone());
        let builder = match self.await_application {
            Some(true) => builder.await_application(),
            Some(false) => builder.expect_no_application(),
            None => builder,
        };
        let retention = self.retention_days.map(|days| Duration::from_hours(24) * days);
        let builder = retention.into_iter().fold(builder, Builder::retention);
        let lease = self.job_lease_seconds.map(|seconds| Duration::from_secs(seconds.get().into()));
        let builder = lease.into_iter().fold(builder, Builder::job_lease);
        let builder = self.indexed_variables.iter().fold(self.jpdl.apply(builder), Builder::index_variable);
        let builder = self.bindings.iter().fold(builder, |builder, (name, binding)| match binding {
            Binding::Script { source, language } => builder.bind_script(name, language, source),
            Binding::Worker(topic) => builder.bind_worker(name, topic),
            Binding::Remote(remote) => builder.bind_behaviour(name, self.remotes[remote].clone()),
        });
        let builder = self
            .remote_beans
            .iter()
            .fold(builder, |builder, (name, remote)| builder.remote_bean(name, self.remotes[remote].clone()));
        let builder = self
            .remote_directory
            .iter()
            .map(|remote| self.remotes[remote].clone())
            .fold(builder, Builder::remote_directory);
        self.beans.clone().into_iter().fold(builder, |builder, (name, bean)| match bean {
            Value::Map(members) => builder.bean(name.clone(), move |_, method, _| member(&name, &members, method)),
            value => builder.constant(name, value),
        })
    }

    fn check_remotes(&self) -> Result<()> {
        let bound =
            self.bindings.values().filter_map(|it| if let Binding::Remote(name) = it { Some(name) } else { None });
        let mut named = bound.chain(self.remote_beans.values()).chain(&self.remote_directory);
        named.find(|name| !self.remotes.contains_key(*name)).map_or(Ok(()), |name| {
            Err(Error::new("invalid-config", format_args!("the configuration has no section `[remotes.{name}]`")))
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
            WrittenBinding { script: Some(source), language, worker: None, remote: None } => {
                Ok(Self::Script { source, language: language.unwrap_or_else(|| "groovy".into()) })
            }
            WrittenBinding { script: None, language: None, worker: Some(topic), remote: None } => {
                Ok(Self::Worker(topic))
            }
            WrittenBinding { script: None, language: None, worker: None, remote: Some(name) } => Ok(Self::Remote(name)),
            _ => Err("a binding has either `worker`, or `remote`, or `script` and perhaps `language`"),
        }
    }
}
