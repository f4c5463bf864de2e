//! Accounts, their tokens, and signing in.

use agendum::{Permit, Right, Text, User};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Api;
use super::listing::{Listing, Paging};
use super::shapes::{At, Created, Nothing};
use crate::AccountChange;
use crate::accounts::Proof;
use crate::web::{Problem, Request, Result};

pub(super) fn declare(api: &mut Api) {
    api.about("Accounts");
    api.on("GET /me", "Get who I am", me);
    api.on("PUT /me/password", "Change my password", change_password);
    api.on("POST /sessions", "Sign in", |request, _: Nothing| match request.caller.proof {
        Proof::Password(_) => Ok(Created(request.app.accounts.open_session(own_account(request)?)?)),
        _ => Err(Problem::forbidden("a session is opened with a password")),
    });
    api.on("DELETE /sessions/current", "Sign out", |request, _: Nothing| match &request.caller.proof {
        Proof::Token(id) => request.app.accounts.revoke_token(own_account(request)?, id),
        _ => Err(Problem::not_found("token to revoke")),
    });
    api.on("GET /guests", "List a demonstration's guests", |request, _: Nothing| {
        Ok(Listing::from(request.app.settings.guests.clone()))
    });
    api.open();
    api.on("POST /guests/{account}/sessions", "Sign in as a guest", |request, _: Nothing| {
        let name: String = request.param("account")?;
        let guest = request.app.settings.guests.iter().find(|guest| guest.account == name.as_str());
        let guest =
            guest.ok_or_else(|| Problem::forbidden("only a demonstration's guests sign in without a password"))?;
        Ok(Created(request.app.accounts.open_session(&guest.account)?))
    });
    api.open();
    api.list("GET /accounts", "List accounts", |request, _: Nothing, paging: Paging| {
        request.engine.require(Right::Administer)?;
        Ok(paging.cut(request.app.accounts.list("", u32::MAX)?, |account| &account.permit.account))
    });
    api.on("GET /accounts/{account}", "Get an account", |request, _: Nothing| {
        request.app.accounts.get(&managed(request)?)
    });
    api.on("PUT /accounts/{account}", "Set an account", |request, change: AccountChange| {
        request.engine.require(Right::Administer)?;
        request.app.accounts.put(&request.param::<String>("account")?, change)
    });
    api.on("DELETE /accounts/{account}", "Delete an account", |request, _: Nothing| {
        request.engine.require(Right::Administer)?;
        request.app.accounts.remove(&request.param::<String>("account")?)
    });
    api.on("POST /accounts/{account}/tokens", "Issue a token", |request, NewToken { name, expires }| {
        request.engine.refuse_request_key("issuing a token")?;
        Ok(Created(request.app.accounts.issue_token(&issuer_for(request)?, name, expires.map(|At(time)| time))?))
    });
    api.on("DELETE /accounts/{account}/tokens/{token}", "Revoke a token", |request, _: Nothing| {
        request.app.accounts.revoke_token(&managed(request)?, &request.param::<String>("token")?)
    });
}

#[derive(Serialize, JsonSchema)]
struct Me {
    #[serde(flatten)]
    permit: Permit,
    /// The acting user, if the directory knows them.
    user: Option<User>,
    /// The server's.
    version: &'static str,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewPassword {
    current: String,
    /// Setting it ends the account's sessions.
    new: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewToken {
    /// What it is for.
    name: Text,
    expires: Option<At>,
}

fn me(request @ Request { engine, app, caller, .. }: &Request, _: Nothing) -> Result<Me> {
    let user = engine.actor().map(|actor| app.engine.user(actor)).transpose()?.flatten();
    let user = user.filter(|user| user.id == caller.permit.account || super::people::is_colleague(request, user));
    Ok(Me { permit: engine.permit().unwrap_or(&caller.permit).clone(), user, version: env!("CARGO_PKG_VERSION") })
}

fn change_password(request: &Request, NewPassword { current, new }: NewPassword) -> Result<()> {
    let account = own_account(request)?;
    request.app.door.require_password(account, &current)?;
    request.app.accounts.put(account, AccountChange { password: Some(Some(new)), ..AccountChange::default() }).map(drop)
}

/// A provider's user is not the stored account that happens to have their name.
fn own_account(Request { engine, caller, .. }: &Request) -> Result<&Text> {
    let (account, is_stored) = (&caller.permit.account, matches!(caller.proof, Proof::Password(_) | Proof::Token(_)));
    let refusal = || Problem::forbidden("this is for callers who sign in to an account of this server, as themselves");
    Some(account).filter(|_| is_stored && engine.actor() == Some(account)).ok_or_else(refusal)
}

/// The account in the path, which is the caller's own unless they administer all.
fn managed(request: &Request) -> Result<String> {
    let name: String = request.param("account")?;
    if own_account(request).is_ok_and(|own| *own == name.as_str()) {
        return Ok(name);
    }
    Ok(request.engine.require(Right::Administer).map(|()| name)?)
}

/// An API token cannot make others, or its expiry and revocation would mean nothing.
fn issuer_for(request: &Request) -> Result<String> {
    let name = managed(request)?;
    let Proof::Token(used) = &request.caller.proof else { return Ok(name) };
    let is_session = || {
        Ok::<_, Problem>(request.app.accounts.get(&name)?.tokens.iter().any(|it| it.id == *used && it.name.is_none()))
    };
    match request.engine.may(Right::Administer) || is_session()? {
        true => Ok(name),
        false => {
            Err(Problem::forbidden("a token is issued with a password or in a session, and not with another token"))
        }
    }
}
