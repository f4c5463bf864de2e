//! Serving the HTTP APIs.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use agendum::{Engine, Files, Jobs};
use agendum_server::{Listener, Server, Settings};
use clap::Args;
use serde_json::json;
use tracing_subscriber::EnvFilter;

use crate::config::{Log, LogFormat};
use crate::error::{Error, Result};
use crate::setup::Setup;
use crate::stop::stop_signal;

/// Gives the first administrator this password instead of a random one.
const PASSWORD_VARIABLE: &str = "AGENDUM_ADMIN_PASSWORD";

#[derive(Args)]
pub struct Serve {
    /// The address and port [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Let every request act as an administrator; on loopback only
    #[arg(long)]
    no_auth: bool,
    /// Deploy this folder or file at the start, unless it is unchanged
    #[arg(long, value_name = "DIR")]
    deploy: Vec<PathBuf>,
}

impl Serve {
    pub fn run(self, setup: &Setup) -> Result<()> {
        start_log(&setup.config.log)?;
        let runtime = tokio::runtime::Runtime::new().map_err(|error| Error::new("busy", error))?;
        let settings = self.settings(setup);
        // A port that is taken should not leave a new database behind.
        let listener = runtime.block_on(Listener::bind(&settings))?;
        let engine = setup.create_with(if setup.options.no_jobs { Jobs::Manual } else { Jobs::Background })?;
        let paths = Vec::from_iter(setup.config.deploy.iter().chain(&self.deploy));
        paths.iter().try_for_each(|path| deploy(&engine, path, &deployment_name(path, &paths), setup))?;

        let needs_account = !settings.no_auth;
        let server = Server::new(engine, settings)?;
        let chosen = std::env::var(PASSWORD_VARIABLE).ok().filter(|password| !password.is_empty());
        let first = if needs_account { server.accounts().create_first(chosen.clone())? } else { None };
        let stop = runtime.block_on(async { stop_signal() }).map_err(|error| Error::new("busy", error))?;
        announce(setup, &listener.url(), first.filter(|_| chosen.is_none()))?;
        runtime.block_on(listener.serve(&server, stop));
        tracing::info!("stopped");
        Ok(())
    }

    fn settings(&self, setup: &Setup) -> Settings {
        let configured = setup.config.server.clone();
        Settings {
            listen: self.listen.clone().or(configured.listen),
            no_auth: self.no_auth || configured.no_auth,
            ..configured
        }
    }
}

/// The last part of the path, unless another ends in the same: under one name, each would look changed at every start.
fn deployment_name(path: &Path, all: &[&PathBuf]) -> String {
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into());
    let own = absolute(path);
    let is_shared = all.iter().map(|path| absolute(path)).any(|it| it != own && it.file_name() == own.file_name());
    let name = own.file_name().filter(|_| !is_shared).unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

fn deploy(engine: &Engine, path: &Path, name: &str, setup: &Setup) -> Result<()> {
    let deployed = engine.deploy(Files::at(path).name(name).tenant(setup.tenant()).skip_duplicates())?;
    deployed
        .report
        .diagnostics
        .iter()
        .for_each(|found| tracing::warn!(code = found.code, file = %found.file, "{}", found.message));
    deployed
        .report
        .unbound
        .iter()
        .for_each(|found| tracing::warn!(file = %found.file, "nothing is bound to `{}`", found.name));
    tracing::info!(%name, processes = deployed.definitions.len(), unchanged = deployed.duplicate, "deployed");
    Ok(())
}

/// The password goes to standard output, and never to the log.
fn announce(setup: &Setup, url: &str, password: Option<String>) -> Result<()> {
    setup.output.result(&json!({ "url": url, "admin_password": password }), || match &password {
        Some(password) => {
            format!("Agendum is at {url}\nSign in as admin with the password {password}\nIt is shown only this once.")
        }
        None => format!("Agendum is at {url}"),
    })
}

fn start_log(Log { level, format }: &Log) -> Result<()> {
    let filter = EnvFilter::try_new(level.as_deref().unwrap_or("info"));
    let filter = filter.map_err(|error| Error::new("invalid-config", format_args!("`log.level`: {error}")))?;
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr);
    match format.unwrap_or(if std::io::stderr().is_terminal() { LogFormat::Text } else { LogFormat::Json }) {
        LogFormat::Text => log.with_target(false).init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
    Ok(())
}
