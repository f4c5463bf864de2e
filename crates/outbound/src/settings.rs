//! What an operator decides about the way out.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde::{Deserialize, Deserializer, de};

use crate::HostPattern;

/// Where tasks may connect, and within what limits.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The hosts that HTTP tasks may call or be redirected to. None by default.
    pub allowed_hosts: Vec<HostPattern>,
    /// The longest that an HTTP task may take in all, or the mail server to answer.
    pub timeout_seconds: u32,
    /// The largest response body that an HTTP task accepts.
    pub max_response_bytes: u64,
    /// A PEM file of the certificate authorities to trust, in place of the public ones.
    pub ca_file: Option<PathBuf>,
    /// The server that mail tasks send through. Without one they fail.
    pub smtp: Option<Smtp>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { allowed_hosts: Vec::new(), timeout_seconds: 30, max_response_bytes: 10 << 20, ca_file: None, smtp: None }
    }
}

impl Settings {
    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_secs(self.timeout_seconds.into())
    }

    pub(crate) fn read_authorities(&self) -> Result<Option<Vec<CertificateDer<'static>>>, SettingsError> {
        let Some(path) = &self.ca_file else { return Ok(None) };
        let invalid =
            |cause: &dyn fmt::Display| SettingsError::new("ca_file", format_args!("{}: {cause}", path.display()));
        match CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
            Ok(certificates) if certificates.is_empty() => Err(invalid(&"it holds no PEM certificate")),
            Ok(certificates) => Ok(Some(certificates)),
            Err(cause) => Err(invalid(&cause)),
        }
    }
}

/// A mail server.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Smtp {
    /// Its name or address.
    pub host: String,
    /// Its port, if not the usual one for `tls`.
    pub port: Option<u16>,
    /// How the connection is protected.
    #[serde(default)]
    pub tls: TlsMode,
    /// The account to sign in with.
    pub credentials: Option<Credentials>,
    /// The sender of tasks that name none.
    pub from: Option<String>,
    /// Whether the variable that `textVar` or `htmlVar` names is a template, and not the finished text.
    #[serde(default)]
    pub templates_in_variables: bool,
}

/// How the connection to a mail server is protected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TlsMode {
    /// By STARTTLS, usually on port 587. A server that does not offer it is refused.
    #[default]
    StartTls,
    /// By TLS from the first byte, usually on port 465.
    Implicit,
    /// Not at all, usually on port 25.
    None,
}

/// An account on a mail server.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Credentials {
    /// The account's name.
    pub username: Secret,
    /// Its password.
    pub password: Secret,
}

/// A text that never shows in logs or errors.
#[derive(Clone)]
pub struct Secret(pub(crate) String);

impl Secret {
    /// The text itself.
    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl<T: Into<String>> From<T> for Secret {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<hidden>")
    }
}

impl<'de> Deserialize<'de> for Secret {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The usual message would quote a password that was written as a number.
        String::deserialize(deserializer).map(Self).map_err(|_| de::Error::custom("expected a secret in quotes"))
    }
}

/// A setting that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid outbound setting `{setting}`: {reason}")]
pub struct SettingsError {
    setting: &'static str,
    reason: String,
}

impl SettingsError {
    pub(crate) fn new(setting: &'static str, reason: impl ToString) -> Self {
        Self { setting, reason: reason.to_string() }
    }
}
