//! The accounts that can sign in to the server.

use agendum::jiff::Timestamp;
use agendum::{AccountRole, Text};
use agendum_server::{Account, AccountChange, Accounts};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::error::{Error, Result};
use crate::output::{Table, cell};
use crate::setup::Setup;

#[derive(Subcommand)]
pub enum AccountCommand {
    /// List the accounts, with their tokens' ids
    List,
    /// Make or change an account; --tenant confines it, and '*' gives it all tenants
    Set(Set),
    /// Delete an account with its tokens
    Remove { name: String },
    /// Issue an API token, and print it
    Token {
        account: String,
        /// What it is for
        #[arg(long, default_value = "command line")]
        name: String,
        /// When it stops working, such as 2030-01-01T00:00:00Z
        #[arg(long, value_name = "TIME")]
        expires: Option<Timestamp>,
    },
    /// Make a token stop working
    Revoke { account: String, token_id: String },
}

#[derive(Args)]
pub struct Set {
    name: String,
    /// admin, deployer, service, worker or user [default for a new account: user]
    #[arg(long = "role", value_name = "ROLE", value_delimiter = ',')]
    roles: Option<Vec<AccountRole>>,
    /// The only topics on which it may work
    #[arg(long = "topic", value_name = "TOPIC", value_delimiter = ',')]
    topics: Option<Vec<String>>,
    /// Read its password from the first line of standard input
    #[arg(long)]
    password_stdin: bool,
    /// Whether all its credentials are refused
    #[arg(long, value_name = "BOOL")]
    disabled: Option<bool>,
}

impl AccountCommand {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let engine = if matches!(self, Self::Set(_)) { setup.create()? } else { setup.open()? };
        let (accounts, output) = (Accounts::of(&engine), setup.output);
        match self {
            Self::List => {
                let items = accounts.list("", u32::MAX)?;
                output.result(&json!({ "items": items }), || table(&items).or("There are no accounts."))
            }
            Self::Set(set) => {
                let account = accounts.put(&set.name, set.change(setup)?)?;
                output.result(&account, || table(std::slice::from_ref(&account)))
            }
            Self::Remove { name } => {
                accounts.remove(&name)?;
                output.result(&json!({ "removed": name }), || format!("Removed {name}."))
            }
            Self::Token { account, name, expires } => {
                let token = accounts.issue_token(&account, name.into(), expires)?;
                output.result(&token, || &token.secret)
            }
            Self::Revoke { account, token_id } => {
                accounts.revoke_token(&account, &token_id)?;
                output.result(&json!({ "revoked": token_id }), || format!("Revoked {token_id}."))
            }
        }
    }
}

impl Set {
    fn change(&self, setup: &Setup) -> Result<AccountChange> {
        let line = self.password_stdin.then(|| std::io::stdin().lines().next().unwrap_or(Ok(String::new())));
        Ok(AccountChange {
            roles: self.roles.clone(),
            tenant: setup.options.tenant.as_ref().map(|tenant| Some(tenant.into())),
            topics: self.topics.as_ref().map(|topics| Some(topics.iter().map(Text::from).collect())),
            password: line.transpose().map_err(|error| Error::new("unreadable", error))?.map(Some),
            disabled: self.disabled,
        })
    }
}

fn table(accounts: &[Account]) -> Table<6> {
    let row = |Account { permit, disabled, has_password, tokens }: &Account| {
        let roles: Vec<_> = permit.roles.iter().map(|role| role.name()).collect();
        let tokens = tokens.iter().filter_map(|token| Some(format!("{} ({})", token.id, token.name.as_ref()?)));
        let password = if *has_password { "set" } else { "none" };
        [
            format!("{}{}", permit.account, if *disabled { " (disabled)" } else { "" }),
            roles.join(","),
            cell(permit.tenant.as_ref()),
            cell(permit.topics.as_ref().map(|topics| topics.join(","))),
            password.into(),
            tokens.collect::<Vec<_>>().join(", "),
        ]
    };
    Table::new(["ACCOUNT", "ROLES", "TENANT", "TOPICS", "PASSWORD", "TOKENS"], accounts.iter().map(row))
}
