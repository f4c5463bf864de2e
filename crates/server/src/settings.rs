//! What an operator can set.

use std::path::PathBuf;

use agendum::{AccountRole, Text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

/// The settings of a [`Server`](crate::Server). The defaults are safe.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Where a [`Listener`](crate::Listener) listens; `127.0.0.1:8080` by default.
    pub listen: Option<String>,
    /// Makes it speak HTTPS.
    pub tls: Option<Tls>,
    /// Lets every request act as an administrator, if it names a loopback host. Listen on loopback only.
    pub no_auth: bool,
    /// The accounts that anyone may sign in to, in a demonstration on loopback. No settings file can name them.
    #[serde(skip)]
    pub guests: Vec<Guest>,
    /// The scheme and host that callers use, if a proxy hides them. Links in replies begin with it.
    pub public_url: Option<Url>,
    /// The other web origins whose pages may call the server, such as `https://erp.example.com`.
    pub allowed_origins: Vec<String>,
    /// The provider whose bearer tokens are accepted.
    pub oidc: Option<Oidc>,
    /// Lets `Agendum-User` name people who have no account and whom the directory does not know.
    pub allow_unknown_users: bool,
    /// What is refused at once.
    pub limits: Limits,
    /// The language of urges and reminders. They are mailed if the engine has a mail server and a sender.
    pub mail: MailLanguage,
}

impl Settings {
    /// Whether some caller gets in without credentials.
    pub(crate) fn is_unguarded(&self) -> bool {
        self.no_auth || !self.guests.is_empty()
    }
}

/// A sample person, as the console's first page offers them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Guest {
    /// The account's name.
    pub account: Text,
    /// The person's name.
    pub name: Text,
    /// What they do.
    pub about: Text,
}

/// What urges and reminders are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MailLanguage {
    /// English.
    #[default]
    En,
    /// Chinese.
    Zh,
    /// None are mailed.
    Off,
}

/// The server's certificate, in PEM files.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tls {
    /// With its chain.
    pub certificate: PathBuf,
    /// Its private key.
    pub key: PathBuf,
}

/// An OpenID provider, and how its tokens' claims make an account.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Oidc {
    /// As its tokens give it. Its keys are found from there.
    pub issuer: String,
    /// What a token's `aud` must include.
    pub audience: String,
    /// The claim that holds the user's id; `sub` by default. Dots lead into objects, here and below.
    pub user_claim: Option<String>,
    /// The claim that lists roles. Without one, everybody is a `user`.
    pub roles_claim: Option<String>,
    /// What the provider's role names begin with; `agendum-` by default, as in `agendum-admin`.
    pub role_prefix: Option<String>,
    /// The roles that everybody has besides.
    #[serde(default = "only_user")]
    pub roles: Vec<AccountRole>,
    /// The claim that holds the tenant, which a token must then have.
    pub tenant_claim: Option<String>,
}

fn only_user() -> Vec<AccountRole> {
    vec![AccountRole::User]
}

/// What keeps the server's memory bounded.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// Requests that are being worked on, or are queued for that.
    pub requests: usize,
    /// Long polls and event streams.
    pub waiters: usize,
    /// Open connections.
    pub connections: usize,
    /// The body of one request.
    pub body_bytes: usize,
    /// The body of one upload by an account that may deploy.
    pub upload_bytes: usize,
    /// The bodies of all requests together.
    pub buffer_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            requests: 1024,
            waiters: 4096,
            connections: 8192,
            body_bytes: 32 << 20,
            upload_bytes: 256 << 20,
            buffer_bytes: 512 << 20,
        }
    }
}

/// A setting that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("the setting `{setting}` cannot be used: {reason}")]
pub struct SettingsError {
    setting: &'static str,
    reason: String,
}

impl SettingsError {
    pub(crate) fn new(setting: &'static str, reason: impl ToString) -> Self {
        Self { setting, reason: reason.to_string() }
    }
}
