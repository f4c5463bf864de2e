//! What a `postgres://` URL says. No message quotes the URL, since it may hold a password.

use std::fmt;
use std::time::Duration;

use agendum_store::{Error, Result};
use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::{Host, TargetSessionAttrs};

use crate::tls::Tls;

const SCHEMES: [&str; 2] = ["postgres://", "postgresql://"];

/// Settings that the URL may replace. With them, a server that has vanished is noticed within half a minute.
const DEFAULTS: &str = "application_name=agendum&connect_timeout=10&keepalives_idle=10&keepalives_interval=5\
    &keepalives_retries=3&tcp_user_timeout=30";

/// As in libpq, these stand in for settings that the URL lacks. Passing them over would drop the protection they ask for.
const ENVIRONMENT: [(&str, &str); 4] =
    [("PGSSLMODE", "sslmode"), ("PGSSLROOTCERT", "sslrootcert"), ("PGSSLCERT", "sslcert"), ("PGSSLKEY", "sslkey")];

/// Whether this names a PostgreSQL database.
pub fn is_url(database: &str) -> bool {
    SCHEMES.iter().any(|scheme| database.starts_with(scheme))
}

#[derive(Clone)]
pub(crate) struct Address {
    pub config: Config,
    pub tls: Tls,
    /// Needs no escaping, in quotes of either kind.
    pub schema: String,
    pub connections: usize,
    /// Whether the server's sessions are known to be shared with other clients.
    pub is_pooled: bool,
    /// How long into an outage calls wait for its end.
    pub patience: Duration,
}

impl Address {
    pub fn parse(url: &str) -> Result<Self> {
        if !is_url(url) {
            return Err(invalid("it does not begin with `postgres://`"));
        }
        let (place, query) = url.split_once('?').unwrap_or((url, ""));
        // Otherwise the rest of a password would be taken for a host or a setting, and shown in a message.
        if place.matches('@').count() > 1 || query.contains('@') {
            return Err(invalid("write `@` as `%40` and `?` as `%3F` in its password and its settings"));
        }
        let mut address = Self {
            config: Config::new(),
            tls: Tls::default(),
            schema: "agendum".into(),
            connections: 16,
            is_pooled: false,
            patience: Duration::from_secs(10),
        };
        for (variable, name) in ENVIRONMENT {
            if let Some(value) = std::env::var(variable).ok().filter(|value| !value.is_empty()) {
                address.set(name, &value)?;
            }
        }
        let mut for_driver = format!("{place}?{DEFAULTS}");
        for setting in query.split('&').filter(|setting| !setting.is_empty()) {
            let (name, value) = setting.split_once('=').ok_or_else(|| invalid("a setting has no `=`"))?;
            if !address.set(name, &percent_decode_str(value).decode_utf8_lossy())? {
                for_driver.extend(["&", setting]);
            }
        }
        address.config = for_driver.parse().map_err(|error| invalid(crate::error::causes(&error)))?;
        address.complete()
    }

    /// Tells whether the setting is one of ours.
    fn set(&mut self, name: &str, value: &str) -> Result<bool> {
        let unfit = |wanted| invalid(format_args!("`{name}` must be {wanted}"));
        match name {
            "schema" if is_plain_name(value) => self.schema = value.into(),
            "schema" => return Err(unfit("1 to 63 ASCII letters, digits and underscores")),
            "connections" => {
                let count = value.parse().ok().filter(|count| (8..=1000).contains(count));
                self.connections = count.ok_or_else(|| unfit("a number from 8 to 1000"))?;
            }
            "pooled" => self.is_pooled = value.parse().map_err(|_| unfit("`true` or `false`"))?,
            "reconnect_timeout" => {
                self.patience = Duration::from_secs(value.parse().map_err(|_| unfit("a number of seconds"))?);
            }
            "sslmode" => self.tls.mode = value.parse().map_err(unfit)?,
            "sslrootcert" => self.tls.roots = Some(value.into()),
            "sslcert" => self.tls.certificate = Some(value.into()),
            "sslkey" => self.tls.key = Some(value.into()),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn complete(mut self) -> Result<Self> {
        if self.config.get_hosts().is_empty() {
            return Err(invalid("it names no host"));
        }
        if let (None, Ok(password)) = (self.config.get_password(), std::env::var("PGPASSWORD")) {
            self.config.password(password);
        }
        // A standby may lack what has been acknowledged.
        self.config.target_session_attrs(TargetSessionAttrs::ReadWrite).ssl_mode(self.tls.mode.for_driver());
        Ok(self)
    }
}

/// Names the place for messages, without any credentials.
impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ports = self.config.get_ports();
        for (index, host) in self.config.get_hosts().iter().enumerate() {
            let (comma, port) = (if index > 0 { "," } else { "" }, ports.get(index).or(ports.first()).unwrap_or(&5432));
            match host {
                Host::Tcp(name) => write!(formatter, "{comma}{name}:{port}")?,
                #[cfg(unix)]
                Host::Unix(folder) => write!(formatter, "{comma}{}:{port}", folder.display())?,
            }
        }
        write!(formatter, "/{}", self.config.get_dbname().or(self.config.get_user()).unwrap_or_default())
    }
}

fn is_plain_name(name: &str) -> bool {
    (1..64).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

pub(crate) fn invalid(reason: impl fmt::Display) -> Error {
    Error::Database(format!("the PostgreSQL URL cannot be used: {reason}"))
}
