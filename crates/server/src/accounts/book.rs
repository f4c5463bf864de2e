//! The stored accounts.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use agendum::expr::given;
use agendum::jiff::{SignedDuration, Timestamp};
use agendum::model::phrase;
use agendum::store::Shelf;
use agendum::{AccountRole, Engine, Permit, Text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::record::{Stored, StoredToken};
use super::{Account, Token, secrets};
use crate::web::{Problem, Result};

const FIRST_ADMINISTRATOR: &str = "admin";
const MAX_NAME_BYTES: usize = 200;
const MAX_TOKENS: usize = 100;
const MAX_SESSIONS: usize = 20;
const SESSION_LIFE: SignedDuration = SignedDuration::from_hours(12);

/// The accounts in an engine's database. It checks no rights; all its calls block.
#[derive(Clone)]
pub struct Accounts {
    engine: Engine,
    shelf: Arc<Shelf<Stored>>,
    /// Counts this process's changes, so that they count at once. Those of others count within seconds.
    changes: Arc<AtomicU64>,
}

/// What to set of an account. What is left out stays as it is.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AccountChange {
    /// A new account is a `user`.
    pub roles: Option<Vec<AccountRole>>,
    /// `*` for all tenants; null for none.
    #[serde(deserialize_with = "given")]
    pub tenant: Option<Option<Text>>,
    /// Null for all topics.
    #[serde(deserialize_with = "given")]
    pub topics: Option<Option<Vec<Text>>>,
    /// Setting it ends the account's sessions. Null removes it.
    #[serde(deserialize_with = "given")]
    pub password: Option<Option<String>>,
    /// Whether all its credentials are refused.
    pub disabled: Option<bool>,
}

/// A new token. Its secret is shown only this once.
#[derive(Clone, Serialize, JsonSchema)]
pub struct IssuedToken {
    /// What is kept of it.
    #[serde(flatten)]
    pub token: Token,
    /// What follows `Bearer` in the `Authorization` header.
    pub secret: String,
}

impl Accounts {
    /// Those in this engine's database.
    pub fn of(engine: &Engine) -> Self {
        let shelf = Arc::new(Shelf::new(engine.store(), "accounts"));
        Self { engine: engine.clone(), shelf, changes: Arc::default() }
    }

    /// Unless there is an administrator or an account of that name, makes `admin` with this password or a random one, and returns the password.
    pub fn create_first(&self, password: Option<String>) -> Result<Option<String>> {
        if self.stored(FIRST_ADMINISTRATOR)?.is_some() || self.shelf.all()?.iter().any(Stored::administers) {
            return Ok(None);
        }
        let password = password.map_or_else(secrets::random::<15>, Ok)?;
        let permit = Permit::new(FIRST_ADMINISTRATOR, [AccountRole::Admin]).in_tenant(Permit::ALL_TENANTS);
        let first =
            Stored { permit, disabled: false, password: Some(secrets::hash_password(&password)?), tokens: vec![] };
        // Of several nodes that start together, one makes it.
        self.update(FIRST_ADMINISTRATOR, |account| {
            Ok(account.is_none().then(|| *account = Some(first.clone())).map(|()| password.clone()))
        })
    }

    /// Up to `limit` accounts by name, from just after one.
    pub fn list(&self, after: &str, limit: u32) -> Result<Vec<Account>> {
        Ok(self.shelf.page(after, limit)?.iter().map(|account| account.shown(self.engine.now())).collect())
    }

    /// One account.
    pub fn get(&self, name: &str) -> Result<Account> {
        Ok(self.stored(name)?.ok_or_else(|| missing(name))?.shown(self.engine.now()))
    }

    /// Changes an account, and makes it first if there is none.
    pub fn put(&self, name: &str, change: AccountChange) -> Result<Account> {
        // Basic authentication ends the name at its first colon.
        if name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains(|it: char| it == ':' || it.is_control()) {
            let rule = phrase!(
                "account-name",
                "an account's name has 1 to {most} bytes, and no colon or control character",
                most = MAX_NAME_BYTES
            );
            return Err(Problem::phrased(Problem::invalid, rule));
        }
        let hash = |password: Option<String>| password.as_deref().map(secrets::hash_password).transpose();
        let password = change.password.map(hash).transpose()?;
        self.update(name, |account| {
            let permit = Permit::new(name, [AccountRole::User]);
            let account = account.get_or_insert(Stored { permit, disabled: false, password: None, tokens: Vec::new() });
            let Permit { roles, tenant, topics, .. } = &mut account.permit;
            change.roles.iter().for_each(|new| roles.clone_from(new));
            change.tenant.iter().for_each(|new| *tenant = new.clone().filter(|tenant| !tenant.is_empty()));
            change.topics.iter().for_each(|new| topics.clone_from(new));
            account.disabled = change.disabled.unwrap_or(account.disabled);
            if let Some(password) = &password {
                account.password.clone_from(password);
                account.tokens.retain(|stored| stored.token.name.is_some());
            }
            Ok(account.shown(self.engine.now()))
        })
    }

    /// Deletes an account with its tokens.
    pub fn remove(&self, name: &str) -> Result<()> {
        self.update(name, |account| account.take().map(drop).ok_or_else(|| missing(name)))
    }

    /// Issues an API token, which has the rights that its account has at the time of use.
    pub fn issue_token(&self, account: &str, name: Text, expires: Option<Timestamp>) -> Result<IssuedToken> {
        if name.len() > MAX_NAME_BYTES || expires.is_some_and(|end| end <= self.engine.now()) {
            let rule = phrase!(
                "token-rule",
                "a token's name has at most {most} bytes, and it expires in the future",
                most = MAX_NAME_BYTES
            );
            return Err(Problem::phrased(Problem::invalid, rule));
        }
        self.issue(account, Some(name), expires)
    }

    /// Makes a token or a session stop working.
    pub fn revoke_token(&self, account: &str, id: &str) -> Result<()> {
        self.update(account, |stored| {
            let tokens = &mut stored.as_mut().ok_or_else(|| missing(account))?.tokens;
            let place = tokens.iter().position(|stored| stored.token.id == id);
            tokens.remove(place.ok_or_else(|| Problem::not_found(format_args!("token `{id}`")))?);
            Ok(())
        })
    }

    pub(crate) fn open_session(&self, account: &str) -> Result<IssuedToken> {
        self.issue(account, None, self.engine.now().checked_add(SESSION_LIFE).ok())
    }

    pub(crate) fn exists(&self, name: &str) -> Result<bool> {
        Ok(self.stored(name)?.is_some())
    }

    pub(super) fn stored(&self, name: &str) -> Result<Option<Stored>> {
        Ok(self.shelf.get(name)?)
    }

    pub(super) fn changes(&self) -> u64 {
        self.changes.load(Ordering::Acquire)
    }

    fn issue(&self, account: &str, name: Option<Text>, expires: Option<Timestamp>) -> Result<IssuedToken> {
        let (secret, now) = (secrets::new_token(account)?, self.engine.now());
        let token = Token { id: secrets::random::<9>()?.into(), name, created: now, expires };
        self.update(account, |stored| {
            let tokens = &mut stored.as_mut().ok_or_else(|| missing(account))?.tokens;
            tokens.push(StoredToken { token: token.clone(), digest: secrets::digest_of(&secret) });
            tokens.retain(|stored| stored.token.is_live(now));
            let sessions: Vec<_> = (0..tokens.len()).filter(|&place| tokens[place].token.name.is_none()).collect();
            if tokens.len() - sessions.len() > MAX_TOKENS {
                let rule =
                    phrase!("too-many-tokens", "an account may have {most} tokens; revoke one", most = MAX_TOKENS);
                return Err(Problem::phrased(Problem::conflict, rule));
            }
            if sessions.len() > MAX_SESSIONS {
                tokens.remove(sessions[0]);
            }
            Ok(())
        })?;
        Ok(IssuedToken { token, secret })
    }

    fn update<T>(&self, name: &str, mut change: impl FnMut(&mut Option<Stored>) -> Result<T>) -> Result<T> {
        let reply = self.shelf.update(name, |account| {
            let did = account.as_ref().is_some_and(Stored::administers);
            let reply = change(account)?;
            let is_another = |other: &Stored| other.permit.account != name && other.administers();
            if did && !account.as_ref().is_some_and(Stored::administers) && !self.shelf.all()?.iter().any(is_another) {
                let rule = phrase!("last-administrator", "`{name}` is the last administrator of all tenants", name);
                return Err(Problem::phrased(Problem::conflict, rule));
            }
            Ok(reply)
        });
        self.changes.fetch_add(1, Ordering::AcqRel);
        reply
    }
}

fn missing(name: &str) -> Problem {
    Problem::not_found(format_args!("account `{name}`"))
}
