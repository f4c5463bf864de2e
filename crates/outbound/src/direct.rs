//! Requests and mail that the host itself sends, on the same connections and settings as the tasks.

use std::time::Duration;

use ureq::http::Request;
use url::Url;

use crate::Outbound;

/// Why a mail was not sent.
#[derive(Debug)]
pub enum Unsent {
    /// It would be refused again.
    ForGood(String),
    /// The server turned this mail or its mailbox down. It may take others now, and this one later.
    Declined(String),
    /// It is worth another try.
    ForNow(String),
}

impl Outbound {
    /// Says why a URL that a user gave must not be called, if it must not. The calls below do not ask this themselves.
    pub fn admit(&self, url: &Url) -> Result<(), String> {
        self.client.admit(url)
    }

    /// The body of a successful answer. Redirects are not followed.
    pub fn get(&self, url: &Url) -> Result<Vec<u8>, String> {
        self.client.call(url, Request::get(url.as_str()).body(()), None)
    }

    /// Posts JSON, and gives the body of a successful answer. Redirects are not followed.
    pub fn post(
        &self,
        url: &Url,
        headers: &[(&str, String)],
        json: &[u8],
        timeout: Duration,
    ) -> Result<Vec<u8>, String> {
        let request = Request::post(url.as_str()).header("content-type", "application/json");
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        self.client.call(url, request.body(json), Some(timeout))
    }

    /// Whether there is a mail server and a default sender.
    pub fn can_mail(&self) -> bool {
        self.mailer.as_ref().is_some_and(|mailer| mailer.has_sender())
    }

    /// Sends plain text from the default sender.
    pub fn send_mail(&self, to: &str, subject: &str, text: &str) -> Result<(), Unsent> {
        let mailer = self.mailer.as_ref().ok_or_else(|| Unsent::ForNow("there is no mail server".into()))?;
        mailer.send_plain(to, subject, text)
    }
}
