//! Bearer tokens from an OpenID provider.

use std::time::{Duration, Instant};

use agendum::{AccountRole, Engine, Permit};
use axum::http::StatusCode;
use jsonwebtoken::jwk::{Jwk, JwkSet, PublicKeyUse};
use jsonwebtoken::{Algorithm, AlgorithmFamily, DecodingKey, Header, Validation};
use parking_lot::Mutex;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::door::refused;
use crate::hosts::private_url;
use crate::web::{Problem, Result};
use crate::{Oidc, SettingsError};

/// A key that the provider has withdrawn works for this long at most, while the provider can be reached.
const KEYS_LIFE: Duration = Duration::from_mins(10);

/// Tokens with unknown keys cannot make the server ask more often than this.
const ASKING_PAUSE: Duration = Duration::from_secs(5);

pub(super) struct Provider {
    settings: Oidc,
    engine: Engine,
    keys: Mutex<Keys>,
    /// Held while the provider is being asked.
    asking: Mutex<()>,
}

#[derive(Default)]
struct Keys {
    set: Option<JwkSet>,
    asked: Option<Instant>,
}

#[derive(Deserialize)]
struct Discovery {
    issuer: String,
    jwks_uri: String,
}

impl Provider {
    pub fn new(settings: Oidc, engine: Engine) -> Result<Self, SettingsError> {
        private_url(&settings.issuer).map_err(|reason| SettingsError::new("oidc.issuer", reason))?;
        Ok(Self { settings, engine, keys: Mutex::default(), asking: Mutex::default() })
    }

    pub fn permit_for(&self, token: &str) -> Result<Permit> {
        let Oidc { issuer, audience, user_claim, roles_claim, role_prefix, roles, tenant_claim } = &self.settings;
        let rejected = |reason: &dyn std::fmt::Display| refused(format_args!("the token is not accepted: {reason}"));
        let header = jsonwebtoken::decode_header(token).map_err(|error| rejected(&error))?;
        // A shared secret that the provider publishes would let anyone sign.
        let key = self.key(&header)?.filter(|key| key.family() != AlgorithmFamily::Hmac);
        let key = key.ok_or_else(|| rejected(&"the provider has no such key"))?;

        let mut validation = Validation::new_for_family(key.family());
        validation.set_required_spec_claims(&["exp", "iss", "aud"]);
        validation.set_issuer(&[issuer]);
        validation.set_audience(&[audience]);
        validation.validate_nbf = true;
        let claims = jsonwebtoken::decode::<Json>(token, &key, &validation).map_err(|error| rejected(&error))?.claims;

        let text = |name: &str| {
            let value = claim(&claims, name).as_str().filter(|text| !text.is_empty() && *text != Permit::ALL_TENANTS);
            value.ok_or_else(|| rejected(&format_args!("it has no usable claim `{name}`")))
        };
        let granted = roles_claim.iter().filter_map(|name| claim(&claims, name).as_array()).flatten();
        let prefix = role_prefix.as_deref().unwrap_or("agendum-");
        let granted = granted.filter_map(|role| role.as_str()?.strip_prefix(prefix)?.parse::<AccountRole>().ok());
        let permit = Permit::new(text(user_claim.as_deref().unwrap_or("sub"))?, roles.iter().copied().chain(granted));
        Ok(match tenant_claim {
            Some(name) => permit.in_tenant(text(name)?),
            None if permit.roles.contains(&AccountRole::Admin) => permit.in_tenant(Permit::ALL_TENANTS),
            None => permit,
        })
    }

    fn key(&self, header: &Header) -> Result<Option<DecodingKey>> {
        let is_known = self.keys.lock().set.as_ref().is_some_and(|set| signing_key(set, header).is_some());
        // A token whose key is known does not wait while another request asks a slow provider.
        let (turn, patience) =
            if is_known { (self.asking.try_lock(), KEYS_LIFE) } else { (Some(self.asking.lock()), ASKING_PAUSE) };
        if turn.is_some() && self.keys.lock().asked.is_none_or(|asked| asked.elapsed() > patience) {
            let fetched = self.fetch_keys();
            let mut keys = self.keys.lock();
            match fetched {
                Ok(set) => keys.set = Some(set),
                Err(cause) => tracing::warn!(cause, "the OpenID provider's keys could not be read"),
            }
            keys.asked = Some(Instant::now());
        }
        let key = self.keys.lock().set.as_ref().map(|set| signing_key(set, header));
        let message = "the OpenID provider cannot be reached";
        key.ok_or_else(|| Problem::new(StatusCode::SERVICE_UNAVAILABLE, "no-provider", message))
    }

    fn fetch_keys(&self) -> Result<JwkSet, String> {
        let issuer = &self.settings.issuer;
        let found: Discovery =
            self.fetch(&format!("{}/.well-known/openid-configuration", issuer.trim_end_matches('/')))?;
        match found.issuer == *issuer {
            true => self.fetch(&found.jwks_uri),
            false => Err(format!("it calls itself {}, and not {issuer}", found.issuer)),
        }
    }

    fn fetch<T: DeserializeOwned>(&self, url: &str) -> Result<T, String> {
        serde_json::from_slice(&self.engine.outbound().get(&private_url(url)?)?)
            .map_err(|error| format!("{url}: {error}"))
    }
}

/// A set may also have keys for encryption or for other algorithms, even under the same id.
fn signing_key(set: &JwkSet, header: &Header) -> Option<DecodingKey> {
    let fits = |Jwk { common, .. }: &&Jwk| {
        common.public_key_use.as_ref().is_none_or(|purpose| *purpose == PublicKeyUse::Signature)
            && common.key_algorithm.is_none_or(|own| Algorithm::try_from(own).is_ok_and(|own| own == header.alg))
            && (header.kid.is_none() || header.kid == common.key_id)
    };
    let mut fitting = set.keys.iter().filter(fits);
    let key = fitting.next().filter(|_| header.kid.is_some() || fitting.next().is_none())?;
    DecodingKey::from_jwk(key).ok()
}

/// Some providers' claims are named by URLs, which have dots of their own.
fn claim<'c>(claims: &'c Json, name: &str) -> &'c Json {
    claims.get(name).unwrap_or_else(|| name.split('.').fold(claims, |object, member| &object[member]))
}
