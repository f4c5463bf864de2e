//! Who a caller is, and which rights follow from that.

use std::fmt;
use std::str::FromStr;

use agendum_expr::Text;
use agendum_model::phrase;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, StateRefusal};

/// What an account is for. It may have several roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum AccountRole {
    /// Everything.
    Admin,
    /// Deploys, suspends and deletes definitions.
    Deployer,
    /// An application: it reads and drives all instances, and acts for users.
    Service,
    /// Does the jobs on its topics.
    Worker,
    /// A person: starts requests, does their own tasks, and reads what they have a part in.
    User,
}

/// What a call asks of its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    /// To have some role.
    Enter,
    /// To see definitions, their start forms, and people's names.
    Browse,
    /// To read deployed files.
    ReadFiles,
    /// To change what is deployed.
    Deploy,
    /// To start instances, and to work on those that one has a part in.
    Participate,
    /// To do workers' jobs.
    Work,
    /// To read and change any instance, and to act for others.
    Drive,
    /// To repair, migrate and erase instances.
    Operate,
    /// To change what all tenants share.
    Administer,
}

/// An account, as the engine needs to know it. See [`Engine::with_permit`](crate::Engine::with_permit).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Permit {
    /// The account's name, which is also its user's id in the directory.
    pub account: Text,
    /// What it may do.
    pub roles: Vec<AccountRole>,
    /// The one tenant that it works in, or `*` for all. Without one, it sees only what has no tenant.
    pub tenant: Option<Text>,
    /// The topics on which it may work. Without a list, all.
    pub topics: Option<Vec<Text>>,
}

impl Permit {
    /// Stands for all tenants in [`tenant`](Self::tenant).
    pub const ALL_TENANTS: &str = "*";

    /// For what has no tenant, on all topics.
    pub fn new(account: impl Into<Text>, roles: impl IntoIterator<Item = AccountRole>) -> Self {
        Self { account: account.into(), roles: roles.into_iter().collect(), tenant: None, topics: None }
    }

    /// For this tenant instead.
    #[must_use]
    pub fn in_tenant(self, tenant: impl Into<Text>) -> Self {
        Self { tenant: Some(tenant.into()), ..self }
    }

    /// Whether one of its roles gives this right.
    pub fn has(&self, right: Right) -> bool {
        let is_in_reach = right != Right::Administer || self.confinement().is_none();
        is_in_reach && self.roles.iter().any(|role| right.roles().contains(role))
    }

    /// The tenant that it is confined to, which is the empty text for none.
    pub fn confinement(&self) -> Option<&str> {
        Some(self.tenant.as_deref().unwrap_or_default()).filter(|tenant| *tenant != Self::ALL_TENANTS)
    }

    pub(crate) fn reaches(&self, tenant: Option<&str>) -> bool {
        self.confinement().is_none_or(|own| own == tenant.unwrap_or_default())
    }

    pub(crate) fn require(&self, right: Right) -> Result<()> {
        if self.has(right) {
            return Ok(());
        }
        let roles: Vec<_> = right.roles().iter().map(|role| format!("`{role}`")).collect();
        let reach = if right == Right::Administer { " over all tenants" } else { "" };
        Err(self.refusal(format_args!("needs the role {}{reach} for this", roles.join(" or "))))
    }

    pub(crate) fn require_topic(&self, topic: &str) -> Result<()> {
        self.require(Right::Work)?;
        match &self.topics {
            Some(topics) if !topics.iter().any(|own| own == topic) => {
                Err(self.refusal(format_args!("may not work on topic `{topic}`")))
            }
            _ => Ok(()),
        }
    }

    /// What is left of it while it acts for a user: that user's own rights, if it may act for others at all.
    pub(crate) fn for_another(&self) -> Self {
        Self { roles: Vec::from_iter(self.has(Right::Drive).then_some(AccountRole::User)), ..self.clone() }
    }

    pub(crate) fn refusal(&self, lack: impl fmt::Display) -> Error {
        StateRefusal::Forbidden(phrase!("account-lacks", "account `{account}` {lack}", account = self.account).into())
            .into()
    }
}

impl Right {
    /// The roles that give it.
    pub fn roles(self) -> &'static [AccountRole] {
        use AccountRole::{Admin, Deployer, Service, User, Worker};
        match self {
            Self::Enter => &AccountRole::ALL,
            Self::Browse => &[User, Service, Deployer, Admin],
            Self::ReadFiles => &[Service, Deployer, Admin],
            Self::Deploy => &[Deployer, Admin],
            Self::Participate => &[User, Service, Admin],
            Self::Work => &[Worker, Service, Admin],
            Self::Drive => &[Service, Admin],
            Self::Operate | Self::Administer => &[Admin],
        }
    }
}

impl AccountRole {
    /// All of them.
    pub const ALL: [Self; 5] = [Self::Admin, Self::Deployer, Self::Service, Self::Worker, Self::User];

    /// The word for it, such as `admin`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Admin => "admin",
            Self::Deployer => "deployer",
            Self::Service => "service",
            Self::Worker => "worker",
            Self::User => "user",
        }
    }
}

impl fmt::Display for AccountRole {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for AccountRole {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let unknown = || format!("`{name}` is none of the roles {}", Self::ALL.map(Self::name).join(", "));
        Self::ALL.into_iter().find(|role| role.name() == name).ok_or_else(unknown)
    }
}
