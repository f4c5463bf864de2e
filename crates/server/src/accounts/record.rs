//! An account, as it is shown and as it is stored.

use agendum::expr::Time;
use agendum::jiff::Timestamp;
use agendum::{Permit, Right, Text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An account, without its secrets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Account {
    /// Its name, roles, tenant and topics.
    #[serde(flatten)]
    pub permit: Permit,
    /// Whether all its credentials are refused.
    pub disabled: bool,
    /// Without a password, it signs in by token only.
    pub has_password: bool,
    /// Its API tokens and sessions.
    pub tokens: Vec<Token>,
}

/// A bearer token, without its secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Token {
    /// What it is revoked by.
    pub id: Text,
    /// What it is for. A session has no name.
    pub name: Option<Text>,
    /// When it was issued.
    #[schemars(with = "Time")]
    pub created: Timestamp,
    /// When it stops working.
    #[schemars(with = "Option<Time>")]
    pub expires: Option<Timestamp>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Stored {
    pub permit: Permit,
    pub disabled: bool,
    /// An Argon2 hash.
    pub password: Option<String>,
    pub tokens: Vec<StoredToken>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StoredToken {
    pub token: Token,
    pub digest: String,
}

impl Token {
    pub(super) fn is_live(&self, now: Timestamp) -> bool {
        self.expires.is_none_or(|end| now < end)
    }
}

impl Stored {
    pub fn administers(&self) -> bool {
        !self.disabled && self.permit.has(Right::Administer)
    }

    pub fn shown(&self, now: Timestamp) -> Account {
        let tokens = self.tokens.iter().map(|stored| stored.token.clone()).filter(|token| token.is_live(now)).collect();
        Account { permit: self.permit.clone(), disabled: self.disabled, has_password: self.password.is_some(), tokens }
    }
}
