//! Request keys: telling a repeated request from another, and giving it the first reply.

use agendum_core::Moment;
use agendum_expr::Text;
use agendum_store::{Rejection, Request};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Fingerprint, Runtime};
use crate::clock::later;
use crate::error::damaged;
use crate::{Error, Refusal, Result};

const MAX_KEY_BYTES: usize = 512;

/// A request key whose request has not succeeded yet.
pub(crate) struct Keyed {
    key: Text,
    fingerprint: Vec<u8>,
    expires: Moment,
    /// For the idempotency keys of the request's handlers.
    pub(super) origin: String,
}

impl Keyed {
    pub(super) fn with_reply(&self, reply: &impl Serialize) -> Result<Request> {
        let reply = serde_json::to_vec(reply).map_err(damaged)?;
        Ok(Request { key: self.key.clone(), fingerprint: self.fingerprint.clone(), reply, expires: self.expires })
    }

    fn replay<T: DeserializeOwned>(&self, first: &Request) -> Result<T> {
        if first.fingerprint != self.fingerprint {
            return Err(Refusal::RequestKeyReused(self.key.clone()).into());
        }
        serde_json::from_slice(&first.reply).map_err(damaged)
    }
}

impl Runtime {
    /// Runs `body`, which commits the key with its reply, unless the key has been committed before.
    pub fn once<T: DeserializeOwned>(
        &self,
        key: &Text,
        account: Option<&Text>,
        print: Fingerprint,
        body: impl FnOnce(Option<&Keyed>) -> Result<T>,
    ) -> Result<T> {
        if key.is_empty() || key.len() > MAX_KEY_BYTES {
            return Err(Refusal::Invalid(format!("a request key must have 1 to {MAX_KEY_BYTES} bytes")).into());
        }
        // Each account has keys of its own.
        let key = &account.map_or_else(|| key.clone(), |account| format!("{account}:{key}").into());
        let keyed = Keyed {
            key: key.clone(),
            fingerprint: print.to_bytes(),
            expires: later(self.now(), self.settings.request_key_life).into(),
            origin: format!("request:{key}"),
        };
        if let Some(first) = self.store.request(key, self.now().into())? {
            return keyed.replay(&first);
        }
        body(Some(&keyed)).or_else(|error| match error.rejection() {
            Some(Rejection::RequestTaken(first)) => keyed.replay(first),
            // A twin of this request may have come first, and left it nothing to do.
            _ => match self.store.request(key, self.now().into()) {
                Ok(Some(first)) => keyed.replay(&first),
                Err(failure) if !matches!(error, Error::Storage(_)) => Err(failure.into()),
                _ => Err(error),
            },
        })
    }
}
