//! Groups and their members, in the built-in directory.

use std::collections::BTreeMap;

use agendum::{Group, Organisation, Refusal, Right, Text};
use serde_json::{Value as Json, json};

use super::users;
use crate::flowable::wire::{Arguments, Paging, Search, Site};
use crate::web::{Problem, Reply, Request, Result, Route};

type Part = fn(&Group) -> Option<&Text>;

/// What groups are sorted and searched by.
const PARTS: [(&str, Part); 3] =
    [("id", |group| Some(&group.id)), ("name", |group| group.name.as_ref()), ("type", |group| group.kind.as_ref())];

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/identity/groups", list),
        Route::post("/identity/groups", create),
        Route::get("/identity/groups/{group}", one),
        Route::put("/identity/groups/{group}", update),
        Route::delete("/identity/groups/{group}", delete),
        Route::post("/identity/groups/{group}/members", add_member),
        Route::delete("/identity/groups/{group}/members/{user}", remove_member),
    ]
}

/// Those that are listed, and those that only users name.
fn all(organisation: &Organisation) -> BTreeMap<Text, Group> {
    let named =
        organisation.users.iter().flat_map(|user| &user.groups).map(|id| Group { id: id.clone(), ..Group::default() });
    named.chain(organisation.groups.iter().cloned()).map(|group| (group.id.clone(), group)).collect()
}

/// Lists it if it was not, so that it outlives its last member.
fn find<'o>(organisation: &'o mut Organisation, id: &str) -> agendum::Result<&'o mut Group> {
    let group = all(organisation).remove(id).ok_or_else(|| Refusal::Missing(format!("group `{id}`")))?;
    let place = organisation.groups.iter().position(|listed| listed.id == id).unwrap_or_else(|| {
        organisation.groups.push(group);
        organisation.groups.len() - 1
    });
    Ok(&mut organisation.groups[place])
}

fn list(request: &Request) -> Result<Reply> {
    let (arguments, site, organisation) = (Arguments::of(request)?, Site::of(request), request.engine.organisation()?);
    let (paging, groups) = (Paging::new(&arguments, &PARTS)?, all(&organisation).into_values().collect());
    let of_user = |id: Text| organisation.users.iter().find(|user| user.id == id).map_or(&[][..], |user| &user.groups);
    let own = arguments.text("member")?.map(of_user);
    let mut found =
        (PARTS.into_iter().fold(Search::new(&arguments, groups), |search, (name, part)| search.keep_text(name, part)))
            .keep("ids", |group, ids: &Vec<Text>| ids.contains(&group.id))
            .refuse("potentialStarter")
            .finish()?;
    found.retain(|group| own.is_none_or(|own| own.contains(&group.id)));
    found.sort_by(|a, b| (paging.order)(a).cmp(&(paging.order)(b)));
    paging.of_sorted(found, |group| Ok(show(&site, group)))
}

fn create(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Administer)?;
    let arguments = Arguments::of(request)?;
    let group = Group { id: arguments.require("id")?, name: arguments.text("name")?, kind: arguments.text("type")? };
    let is_new = request.engine.edit_organisation(|organisation| {
        let is_new = !all(organisation).contains_key(&group.id);
        organisation.groups.extend(is_new.then(|| group.clone()));
        Ok(is_new)
    })?;
    match is_new {
        true => Ok(Reply::json(&show(&Site::of(request), &group)).created()),
        false => Err(Problem::conflict(format_args!("there is already a group `{}`", group.id))),
    }
}

fn one(request: &Request) -> Result<Reply> {
    let mut organisation = request.engine.organisation()?;
    Ok(Reply::json(&show(&Site::of(request), find(&mut organisation, &request.segment("group")?)?)))
}

fn update(request: &Request) -> Result<Reply> {
    let (arguments, id) = (Arguments::of(request)?, request.segment("group")?);
    if arguments.text("id")?.is_some_and(|given| given != id) {
        return Err(Problem::invalid("the `id` in the body must be that in the URL"));
    }
    let (name, kind) = (arguments.change("name")?, arguments.change("type")?);
    let group = request.engine.edit_organisation(|organisation| {
        let group = find(organisation, &id)?;
        name.iter().for_each(|name| group.name.clone_from(name));
        kind.iter().for_each(|kind| group.kind.clone_from(kind));
        Ok(group.clone())
    })?;
    Ok(Reply::json(&show(&Site::of(request), &group)))
}

fn delete(request: &Request) -> Result<Reply> {
    let id = request.segment("group")?;
    request.engine.edit_organisation(|organisation| {
        find(organisation, &id)?;
        organisation.groups.retain(|group| group.id != id);
        organisation.users.iter_mut().for_each(|user| user.groups.retain(|group| *group != id));
        Ok(())
    })?;
    Ok(Reply::empty())
}

fn add_member(request: &Request) -> Result<Reply> {
    let (group, user): (Text, Text) = (request.segment("group")?, Arguments::of(request)?.require("userId")?);
    if !set_membership(request, &group, &user, true)? {
        return Err(Problem::conflict(format_args!("user `{user}` is already in group `{group}`")));
    }
    let url = Site::of(request).url("/identity/groups/{}/members/{}", &[&group, &user]);
    Ok(Reply::json(&json!({ "userId": user, "url": url, "groupId": group })).created())
}

fn remove_member(request: &Request) -> Result<Reply> {
    let (group, user): (Text, Text) = (request.segment("group")?, request.segment("user")?);
    match set_membership(request, &group, &user, false)? {
        true => Ok(Reply::empty()),
        false => Err(Problem::not_found(format_args!("user `{user}` in group `{group}`"))),
    }
}

/// Says whether that changed anything.
fn set_membership(request: &Request, group: &Text, user: &str, is_member: bool) -> Result<bool> {
    Ok(request.engine.edit_organisation(|organisation| {
        find(organisation, group)?;
        let groups = &mut users::find(organisation, user)?.groups;
        let was_member = groups.contains(group);
        groups.retain(|own| is_member || own != group);
        groups.extend((is_member && !was_member).then(|| group.clone()));
        Ok(was_member != is_member)
    })?)
}

fn show(site: &Site, group: &Group) -> Json {
    json!({ "id": group.id, "url": site.url("/identity/groups/{}", &[&group.id]), "name": group.name, "type": group.kind })
}
