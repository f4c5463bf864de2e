//! HTTP and mail tasks for the Agendum workflow engine.
//!
//! Each is a blocking function of a task's evaluated fields, under the names that Flowable gives them. With the
//! default [`Settings`], nothing can be reached.

mod direct;
mod fields;
mod hosts;
mod http;
mod mail;
mod settings;
mod signature;

use agendum_expr::{Context, Error, Variables};

pub use direct::Unsent;
use fields::Fields;
pub use hosts::HostPattern;
pub use http::cryptography;
pub use settings::{Credentials, Secret, Settings, SettingsError, Smtp, TlsMode};
pub use signature::SigningKey;
pub use url::Url;

/// The engine's way out to other systems. It can be shared between threads.
pub struct Outbound {
    client: http::Client,
    mailer: Option<mail::Mailer>,
}

impl Outbound {
    /// Checks the settings. No connection is made until a task runs.
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let authorities = settings.read_authorities()?;
        let mailer = |smtp| mail::Mailer::new(smtp, settings.timeout(), authorities.as_deref());
        Ok(Self {
            mailer: settings.smtp.as_ref().map(mailer).transpose()?,
            client: http::Client::new(settings, authorities.as_deref()),
        })
    }

    /// Runs an HTTP task. A status among its `handleStatusCodes` gives [`Error::Bpmn`].
    ///
    /// Where `requestHeaders` is a template, evaluate each of its lines alone and pass them as a list. A line break
    /// that comes from a variable is then refused; in one text it could not be told from the author's own.
    pub fn http(&self, node_id: &str, fields: &Variables, context: &mut dyn Context) -> Result<(), Error> {
        http::run(&self.client, Fields::new(node_id, fields), context)
    }

    /// Runs a mail task.
    pub fn mail(&self, node_id: &str, fields: &Variables, context: &mut dyn Context) -> Result<(), Error> {
        mail::run(self.mailer.as_ref(), Fields::new(node_id, fields), context)
    }
}

impl std::fmt::Debug for Outbound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Outbound").finish_non_exhaustive()
    }
}
