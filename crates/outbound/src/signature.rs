//! Signing requests as the Standard Webhooks specification does, so that receivers can use its libraries.

use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use ring::hmac;
use serde::{Deserialize, Serialize};

use crate::Secret;

const PREFIX: &str = "whsec_";

/// Written as `whsec_` and then at least 24 bytes in Base64.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Secret")]
pub struct SigningKey(Secret, hmac::Key);

impl SigningKey {
    /// A key of these random bytes.
    pub fn new(random: [u8; 32]) -> Self {
        Self(format!("{PREFIX}{}", BASE64.encode(random)).into(), hmac::Key::new(hmac::HMAC_SHA256, &random))
    }

    /// The headers for a message. Its id stays the same on every try; the time, in Unix seconds, is the try's own.
    pub fn sign(&self, id: &str, time: i64, body: &[u8]) -> [(&'static str, String); 3] {
        let mut signature = hmac::Context::with_key(&self.1);
        signature.update(format!("{id}.{time}.").as_bytes());
        signature.update(body);
        let signature = format!("v1,{}", BASE64.encode(signature.sign()));
        [("webhook-id", id.into()), ("webhook-timestamp", time.to_string()), ("webhook-signature", signature)]
    }
}

impl TryFrom<Secret> for SigningKey {
    type Error = &'static str;

    fn try_from(secret: Secret) -> Result<Self, Self::Error> {
        let bytes = secret.reveal().strip_prefix(PREFIX).and_then(|encoded| BASE64.decode(encoded).ok());
        let bytes = bytes.filter(|bytes| bytes.len() >= 24);
        let key =
            hmac::Key::new(hmac::HMAC_SHA256, &bytes.ok_or("a secret is `whsec_` and 24 or more bytes in Base64")?);
        Ok(Self(secret, key))
    }
}

impl Serialize for SigningKey {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.reveal())
    }
}
