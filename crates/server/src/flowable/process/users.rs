//! Users: the people of the built-in directory. A password gives one an account with the role `user`.

use agendum::{AccountRole, Organisation, Refusal, Right, Text, User};
use serde_json::{Value as Json, json};

use crate::AccountChange;
use crate::flowable::wire::{Arguments, Paging, Search, Site};
use crate::web::{Problem, Reply, Request, Result, Route};

type Part = fn(&User) -> Option<&Text>;

/// What users are sorted and searched by.
const PARTS: [(&str, Part); 5] = [
    ("id", |user| Some(&user.id)),
    ("firstName", |user| user.first_name.as_ref()),
    ("lastName", |user| user.last_name.as_ref()),
    ("displayName", |user| user.name.as_ref()),
    ("email", |user| user.email.as_ref()),
];

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/identity/users", list),
        Route::post("/identity/users", create),
        Route::get("/identity/users/{user}", one),
        Route::put("/identity/users/{user}", update),
        Route::delete("/identity/users/{user}", delete),
    ]
}

fn list(request: &Request) -> Result<Reply> {
    let (arguments, site) = (Arguments::of(request)?, Site::of(request));
    let (paging, all) =
        (Paging::new(&arguments, &PARTS)?, Search::new(&arguments, request.engine.organisation()?.users));
    let mut found = (PARTS.into_iter().fold(all, |search, (name, part)| search.keep_text(name, part)))
        .keep("ids", |user, ids: &Vec<Text>| ids.contains(&user.id))
        .keep("memberOfGroup", |user, group| user.groups.contains(group))
        .refuse("tenantId potentialStarter")
        .finish()?;
    found.sort_by(|a, b| (paging.order)(a).cmp(&(paging.order)(b)));
    paging.of_sorted(found, |user| Ok(show(&site, user)))
}

fn create(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Administer)?;
    let arguments = Arguments::of(request)?;
    let id: Text = arguments.require("id")?;
    let taken = || Problem::conflict(format_args!("there is already a user `{id}`"));
    // A password must never reach an account that somebody else has.
    let has_account = request.app.accounts.get(&id).is_ok() && arguments.text("password tenantId")?.is_some();
    if has_account || find(&mut request.engine.organisation()?, &id).is_ok() {
        return Err(taken());
    }
    let mut user = User::new(&id);
    edit(&arguments)?(&mut user);
    let tenant = arguments.text("tenantId")?.map(Some);
    let password = arguments.text("password")?.map(|password| Some(password.to_string()));
    if password.is_some() || tenant.is_some() {
        request.app.accounts.put(&id, AccountChange { password, tenant, ..AccountChange::default() })?;
    }
    let is_new = request.engine.edit_organisation(|organisation| {
        let is_new = find(organisation, &id).is_err();
        organisation.users.extend(is_new.then(|| user.clone()));
        Ok(is_new)
    })?;
    if is_new { Ok(Reply::json(&show(&Site::of(request), &user)).created()) } else { Err(taken()) }
}

fn one(request: &Request) -> Result<Reply> {
    let mut organisation = request.engine.organisation()?;
    Ok(Reply::json(&show(&Site::of(request), find(&mut organisation, &request.segment("user")?)?)))
}

fn update(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Administer)?;
    let (arguments, id) = (Arguments::of(request)?, request.segment("user")?);
    let edit = edit(&arguments)?;
    find(&mut request.engine.organisation()?, &id)?;
    let password = arguments.change::<Text>("password")?.map(|password| password.map(|text| text.to_string()));
    if password.as_ref().is_some_and(|password| password.is_some() || request.app.accounts.get(&id).is_ok()) {
        request.app.accounts.put(&id, AccountChange { password, ..AccountChange::default() })?;
    }
    let user = request.engine.edit_organisation(|organisation| {
        let user = find(organisation, &id)?;
        edit(user);
        Ok(user.clone())
    })?;
    Ok(Reply::json(&show(&Site::of(request), &user)))
}

fn delete(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Administer)?;
    let id = request.segment("user")?;
    find(&mut request.engine.organisation()?, &id)?;
    match request.app.accounts.get(&id) {
        // This is what shuts out a user of the OpenID provider.
        Ok(account) if account.disabled => {}
        Ok(account) if account.permit.roles == [AccountRole::User] => request.app.accounts.remove(&id)?,
        Ok(_) => {
            let reason =
                format_args!("`{id}` has an account with more than a user's roles; remove or disable it first");
            return Err(Problem::conflict(reason));
        }
        Err(problem) if problem.code == "not-found" => {}
        Err(problem) => return Err(problem),
    }
    request.engine.edit_organisation(|organisation| {
        organisation.users.retain(|user| user.id != id);
        Ok(())
    })?;
    Ok(Reply::empty())
}

fn edit(arguments: &Arguments) -> Result<impl Fn(&mut User)> {
    let changes = ["firstName", "lastName", "displayName", "email"].map(|name| arguments.change::<Text>(name));
    let changes = changes.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(move |user: &mut User| {
        let parts = [&mut user.first_name, &mut user.last_name, &mut user.name, &mut user.email];
        for (part, change) in parts.into_iter().zip(&changes) {
            change.iter().for_each(|text| part.clone_from(text));
        }
    })
}

pub(super) fn find<'o>(organisation: &'o mut Organisation, id: &str) -> agendum::Result<&'o mut User> {
    let found = organisation.users.iter_mut().find(|user| user.id == id);
    Ok(found.ok_or_else(|| Refusal::Missing(format!("user `{id}`")))?)
}

fn show(site: &Site, user: &User) -> Json {
    json!({
        "id": user.id,
        "firstName": user.first_name,
        "lastName": user.last_name,
        "displayName": user.name,
        "url": site.url("/identity/users/{}", &[&user.id]),
        "email": user.email,
        "pictureUrl": null,
    })
}
