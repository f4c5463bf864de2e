//! From a request's credentials to its caller.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use agendum::jiff::{SignedDuration, Timestamp};
use agendum::model::phrase;
use agendum::{AccountRole, Engine, Permit, Text};
use axum::http::{HeaderMap, StatusCode, header};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use parking_lot::RwLock;
use ring::hmac;
use ring::rand::SystemRandom;
use tokio::sync::Semaphore;

use super::oidc::Provider;
use super::record::Stored;
use super::refusals::Refusals;
use super::throttle::Throttle;
use super::{Accounts, secrets};
use crate::web::{Problem, Result};
use crate::{Settings, SettingsError};

/// How long good credentials are trusted before their account is read again.
const TRUST: SignedDuration = SignedDuration::from_secs(2);
const MAX_REMEMBERED: usize = 50_000;

/// Anybody can ask for a password to be checked, so those wait without a thread, and few do.
const WAITING_TO_HASH: usize = 256;

#[derive(Clone)]
pub(crate) struct Caller {
    pub permit: Arc<Permit>,
    pub proof: Proof,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Proof {
    /// With the hash that it fitted.
    Password(Arc<str>),
    /// With its id.
    Token(Text),
    Provider,
    None,
}

impl Caller {
    pub fn nobody() -> Self {
        Self { permit: Arc::new(Permit::new("anonymous", [])), proof: Proof::None }
    }
}

#[derive(Clone)]
pub(crate) struct Door(Arc<Keeper>);

struct Keeper {
    engine: Engine,
    accounts: Accounts,
    provider: Option<Provider>,
    /// Who everybody is when authentication is off.
    everybody: Option<Caller>,
    /// Credentials are remembered under a keyed hash, and never as they came.
    key: hmac::Key,
    remembered: RwLock<HashMap<Vec<u8>, Remembered>>,
    throttle: Throttle,
    refusals: Refusals,
    hashing: Arc<Semaphore>,
    waiting: Semaphore,
}

#[derive(Clone)]
struct Remembered {
    caller: Caller,
    checked: Timestamp,
    changes: u64,
}

enum Credentials {
    Basic { name: String, password: String },
    Bearer(String),
}

impl Door {
    pub fn new(engine: &Engine, accounts: &Accounts, settings: &Settings) -> Result<Self, SettingsError> {
        let administrator = Permit::new("admin", [AccountRole::Admin]).in_tenant(Permit::ALL_TENANTS);
        let key = hmac::Key::generate(hmac::HMAC_SHA256, &SystemRandom::new());
        Ok(Self(Arc::new(Keeper {
            engine: engine.clone(),
            accounts: accounts.clone(),
            provider: settings.oidc.clone().map(|oidc| Provider::new(oidc, engine.clone())).transpose()?,
            everybody: settings.no_auth.then(|| Caller { permit: Arc::new(administrator), proof: Proof::None }),
            key: key.map_err(|_| SettingsError::new("no_auth", "the system gives no random numbers"))?,
            remembered: RwLock::default(),
            throttle: Throttle::default(),
            refusals: Refusals::default(),
            hashing: Arc::new(Semaphore::new(secrets::HASHING)),
            waiting: Semaphore::new(WAITING_TO_HASH),
        })))
    }

    pub async fn identify(&self, headers: &HeaderMap, peer: Option<IpAddr>) -> Result<Caller> {
        let keeper = self.0.clone();
        if let Some(everybody) = &keeper.everybody {
            return Ok(everybody.clone());
        }
        let given = headers.get(header::AUTHORIZATION).ok_or_else(|| refused("this needs a password or a token"))?;
        let tag = hmac::sign(&keeper.key, given.as_bytes());
        let known = keeper.recall(tag.as_ref());
        if let Some(known) = known.as_ref().filter(|known| keeper.is_fresh(known)) {
            return Ok(known.caller.clone());
        }
        let credentials = given.to_str().ok().and_then(Credentials::read);
        let credentials = credentials.ok_or_else(|| {
            keeper.log_refusal("an unreadable `Authorization`", None, peer);
            refused("`Authorization` must be `Basic` with a name and a password, or `Bearer` with a token")
        })?;
        let mut turn = None;
        if known.is_none() && matches!(credentials, Credentials::Basic { .. }) {
            let _place = keeper.waiting.try_acquire().map_err(|_| Problem::overloaded("passwords to check"))?;
            turn = keeper.hashing.clone().acquire_owned().await.ok();
        }
        let check = move |_: &Engine| Ok((keeper.admit(tag.as_ref(), &credentials, peer), turn).0);
        self.0.engine.spawn(check).await?
    }

    /// Blocks, and counts as a guess.
    pub fn require_password(&self, name: &str, password: &str) -> Result<()> {
        let as_refusal = |problem: Problem| match problem.status {
            // The caller's own credentials are good, and a 401 would tell a client to forget them.
            StatusCode::UNAUTHORIZED => {
                self.0.log_refusal("a password", Some(name), None);
                Problem::phrased(Problem::forbidden, phrase!("wrong-password", "the current password is wrong"))
            }
            _ => problem,
        };
        self.0.by_password(name, password, None, None).map(drop).map_err(as_refusal)
    }
}

impl Keeper {
    fn recall(&self, tag: &[u8]) -> Option<Remembered> {
        self.remembered.read().get(tag).cloned()
    }

    fn is_fresh(&self, known: &Remembered) -> bool {
        known.changes == self.accounts.changes() && self.engine.now().duration_since(known.checked).abs() < TRUST
    }

    fn admit(&self, tag: &[u8], credentials: &Credentials, peer: Option<IpAddr>) -> Result<Caller> {
        let (changes, checked) = (self.accounts.changes(), self.engine.now());
        let earlier = self.recall(tag).map(|known| known.caller.proof);
        let caller = match credentials {
            Credentials::Basic { name, password } => self.by_password(name, password, earlier, peer),
            Credentials::Bearer(token) => self.by_token(token),
        };
        let caller = caller.and_then(|caller| self.unless_gone(caller));
        if caller.as_ref().is_err_and(|problem| problem.status.is_client_error()) {
            match credentials {
                Credentials::Basic { name, .. } => self.log_refusal("a password", Some(name), peer),
                Credentials::Bearer(token) => self.log_refusal("a token", secrets::account_of(token).as_deref(), peer),
            }
        }
        let mut remembered = self.remembered.write();
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        match &caller {
            Ok(caller) => remembered.insert(tag.into(), Remembered { caller: caller.clone(), checked, changes }),
            Err(problem) if problem.status.is_client_error() => remembered.remove(tag),
            Err(_) => None,
        };
        caller
    }

    fn by_password(&self, name: &str, password: &str, earlier: Option<Proof>, peer: Option<IpAddr>) -> Result<Caller> {
        let account = self.enabled(name)?;
        let hash = account.as_ref().and_then(|account| account.password.as_deref());
        let proof = hash.map(|hash| Proof::Password(hash.into()));
        if proof.is_none() || proof != earlier {
            let guesser = (secrets::digest_of(name), peer);
            self.throttle.attempt(&guesser, self.engine.now())?;
            if !secrets::fits(password, hash) {
                return Err(wrong_password());
            }
            self.throttle.forgive(&guesser);
        }
        let (account, proof) = account.zip(proof).ok_or_else(wrong_password)?;
        Ok(Caller { permit: Arc::new(account.permit), proof })
    }

    fn by_token(&self, secret: &str) -> Result<Caller> {
        let unknown = || refused("the token is unknown, expired or revoked");
        let Some(name) = secrets::account_of(secret) else {
            let permit = self.provider.as_ref().ok_or_else(unknown)?.permit_for(secret)?;
            return match self.accounts.stored(&permit.account)?.is_some_and(|account| account.disabled) {
                true => Err(unknown()),
                false => Ok(Caller { permit: Arc::new(permit), proof: Proof::Provider }),
            };
        };
        let (account, digest) = (self.enabled(&name)?.ok_or_else(unknown)?, secrets::digest_of(secret));
        let token = account.tokens.into_iter().find(|stored| stored.digest == digest).map(|stored| stored.token);
        let token = token.filter(|token| token.is_live(self.engine.now())).ok_or_else(unknown)?;
        Ok(Caller { permit: Arc::new(account.permit), proof: Proof::Token(token.id) })
    }

    fn log_refusal(&self, what: &str, claimed: Option<&str>, peer: Option<IpAddr>) {
        let account = || claimed.filter(|name| self.accounts.exists(name).unwrap_or(false)).map(String::from);
        self.refusals.log(what, account, peer, self.engine.now());
    }

    fn enabled(&self, name: &str) -> Result<Option<Stored>> {
        Ok(self.accounts.stored(name)?.filter(|account| !account.disabled))
    }

    /// Only plain users are looked up, because another account may be the one that serves the directory.
    fn unless_gone(&self, caller: Caller) -> Result<Caller> {
        let Permit { account, roles, .. } = &*caller.permit;
        match roles == &[AccountRole::User] && self.engine.user(account)?.is_some_and(|user| !user.active) {
            true => Err(refused(format_args!("`{account}` has left the organisation"))),
            false => Ok(caller),
        }
    }
}

impl Credentials {
    fn read(header: &str) -> Option<Self> {
        let (scheme, rest) = header.split_once(' ')?;
        if scheme.eq_ignore_ascii_case("bearer") {
            return Some(Self::Bearer(rest.trim().into()));
        }
        let pair = BASE64_STANDARD.decode(rest.trim()).ok().filter(|_| scheme.eq_ignore_ascii_case("basic"))?;
        let (name, password) = str::from_utf8(&pair).ok()?.split_once(':')?;
        Some(Self::Basic { name: name.into(), password: password.into() })
    }
}

fn wrong_password() -> Problem {
    refused("the name or the password is wrong")
}

pub(super) fn refused(message: impl std::fmt::Display) -> Problem {
    Problem::new(StatusCode::UNAUTHORIZED, "unauthenticated", message)
}
