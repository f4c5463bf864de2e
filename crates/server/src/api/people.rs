//! The directory, proxies, and handing over a leaver's work.

use agendum::{Department, Group, Id, NewProxy, Organisation, Permit, Proxy, Refusal, Text, User, WorkingCalendar};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Api;
use super::listing::{Listing, Paging};
use super::shapes::{At, Created, Given, Nothing};
use crate::web::{Problem, Request, Result};

const MAX_FOUND: usize = 50;

pub(super) fn declare(api: &mut Api) {
    api.about("Directory");
    api.on("GET /people", "Find people", find);
    api.on("GET /organisation", "Get the organisation", |request, _: Nothing| Ok(request.engine.organisation()?));
    api.on("PUT /organisation", "Replace the organisation", |request, organisation: Organisation| {
        Ok(request.engine.load_organisation(&organisation)?)
    });
    api.list("GET /users", "List users", list::<User>);
    api.on("GET /users/{id}", "Get a user", get::<User>);
    api.on("PUT /users/{id}", "Set a user", put::<User>);
    api.on("DELETE /users/{id}", "Delete a user", delete::<User>);
    api.list("GET /groups", "List groups", list::<Group>);
    api.on("GET /groups/{id}", "Get a group", get::<Group>);
    api.on("PUT /groups/{id}", "Set a group", put::<Group>);
    api.on("DELETE /groups/{id}", "Delete a group", delete::<Group>);
    api.list("GET /departments", "List departments", list::<Department>);
    api.on("GET /departments/{id}", "Get a department", get::<Department>);
    api.on("PUT /departments/{id}", "Set a department", put::<Department>);
    api.on("DELETE /departments/{id}", "Delete a department", delete::<Department>);
    api.on("GET /calendar", "Get the working calendar", |request, _: Nothing| {
        Ok(request.engine.organisation()?.calendar)
    });
    api.on("PUT /calendar", "Set the working calendar", |request, calendar: WorkingCalendar| {
        Ok(request.engine.edit_organisation(|organisation| {
            organisation.calendar.clone_from(&calendar);
            Ok(())
        })?)
    });

    api.about("Proxies");
    api.on("GET /proxies", "List proxies", |Request { engine, .. }, Whose { user }| {
        Ok(Listing::from(engine.proxies(&user.or_else(|| engine.actor().cloned()).unwrap_or_default())?))
    });
    api.on("POST /proxies", "Add a proxy", add_proxy);
    api.on("DELETE /proxies/{proxy}", "Remove a proxy", |request, _: Nothing| {
        Ok(request.engine.remove_proxy(request.param("proxy")?)?)
    });
    api.on("POST /hand-overs", "Hand over a leaver's seats", hand_over);
}

/// What the organisation has a list of.
trait Entry: Clone {
    const KIND: &str;

    fn id(&self) -> &str;

    fn name(&self) -> Option<&str>;

    fn all(organisation: &mut Organisation) -> &mut Vec<Self>;
}

macro_rules! entry {
    ($entry:ty, $kind:literal, $list:ident) => {
        impl Entry for $entry {
            const KIND: &str = $kind;

            fn id(&self) -> &str {
                &self.id
            }

            fn name(&self) -> Option<&str> {
                self.name.as_deref()
            }

            fn all(organisation: &mut Organisation) -> &mut Vec<Self> {
                &mut organisation.$list
            }
        }
    };
}
entry!(User, "user", users);
entry!(Group, "group", groups);
entry!(Department, "department", departments);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Search {
    /// A part of the id or the name, in any case.
    #[serde(default)]
    search: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Sought {
    /// Finds up to 50 active users of the built-in directory by a part of their id or name.
    search: Option<String>,
    /// Looks these up, in whichever directory there is.
    #[serde(default)]
    id: Vec<Text>,
}

/// What any user may know of another.
#[derive(Serialize, JsonSchema)]
struct Person {
    id: Text,
    name: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Whose {
    /// Their principal or deputy; by default, the acting user.
    user: Option<Text>,
}

/// Lets a deputy act for a principal.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "NewProxy")]
struct WantedProxy {
    /// By default, the acting user.
    principal: Option<Text>,
    deputy: Text,
    /// By default, now.
    from: Option<At>,
    until: Option<At>,
    /// The keys of the only processes in which it holds.
    processes: Option<Vec<Text>>,
    /// Also covers the tasks that are open when it begins.
    covers_open_tasks: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct HandOver {
    leaver: Text,
    successor: Text,
    /// An administrator must say why.
    comment: Option<Text>,
}

/// What became of one seat.
#[derive(Serialize, JsonSchema)]
struct HandedOver {
    task: Id,
    /// Why it is as it was.
    error: Option<String>,
}

fn list<E: Entry>(request: &Request, Search { search }: Search, paging: Paging) -> Result<Listing<E>> {
    let (mut entries, search) = (std::mem::take(E::all(&mut request.engine.organisation()?)), search.to_lowercase());
    entries
        .retain(|entry| entry.name().into_iter().chain([entry.id()]).any(|text| text.to_lowercase().contains(&search)));
    Ok(paging.cut(entries, E::id))
}

fn get<E: Entry>(request: &Request, _: Nothing) -> Result<E> {
    let (id, mut organisation): (String, _) = (request.param("id")?, request.engine.organisation()?);
    let place = place_of(E::all(&mut organisation), &id)?;
    Ok(E::all(&mut organisation).swap_remove(place))
}

fn put<E: Entry>(request: &Request, entry: E) -> Result<E> {
    if request.param::<String>("id")? != entry.id() {
        return Err(Problem::invalid("the `id` in the body is not the one in the path"));
    }
    request.engine.edit_organisation(|organisation| {
        let entries = E::all(organisation);
        match place_of(entries, entry.id()) {
            Ok(place) => entries[place] = entry.clone(),
            Err(_) => entries.push(entry.clone()),
        }
        Ok(())
    })?;
    Ok(entry)
}

fn delete<E: Entry>(request: &Request, _: Nothing) -> Result<()> {
    let id: String = request.param("id")?;
    Ok(request.engine.edit_organisation(|organisation| {
        let place = place_of(E::all(organisation), &id)?;
        E::all(organisation).remove(place);
        if E::KIND == Group::KIND {
            organisation.users.iter_mut().for_each(|user| user.groups.retain(|group| *group != id.as_str()));
        }
        Ok(())
    })?)
}

fn place_of<E: Entry>(entries: &[E], id: &str) -> agendum::Result<usize> {
    entries
        .iter()
        .position(|entry| entry.id() == id)
        .ok_or_else(|| Refusal::Missing(format!("{} `{id}`", E::KIND)).into())
}

/// All tenants share the directory, so a person belongs to the tenant of their account.
pub(super) fn is_colleague(Request { engine, app, .. }: &Request, user: &User) -> bool {
    let tenant = || app.accounts.get(&user.id).ok().and_then(|account| account.permit.tenant).unwrap_or_default();
    engine.confinement().is_none_or(|own| [own, Permit::ALL_TENANTS].contains(&tenant().as_str()))
}

fn find(request @ Request { engine, .. }: &Request, sought: Sought) -> Result<Listing<Person>> {
    engine.require(agendum::Right::Browse)?;
    let mut users = sought.search.map_or(Ok(Vec::new()), |search| engine.find_users(&search, 10 * MAX_FOUND))?;
    let most = if users.is_empty() { 10 * MAX_FOUND } else { MAX_FOUND };
    for id in sought.id.iter().take(most) {
        users.extend(engine.user(id)?);
    }
    let people = users
        .into_iter()
        .filter(|user| is_colleague(request, user))
        .take(most)
        .map(|user| Person { id: user.id, name: user.name });
    Ok(Vec::from_iter(people).into())
}

fn add_proxy(Request { engine, .. }: &Request, wanted: WantedProxy) -> Result<Created<Proxy>> {
    let proxy = NewProxy::new(wanted.principal.or_else(|| engine.actor().cloned()).unwrap_or_default(), wanted.deputy)
        .given(wanted.from, |proxy, At(time)| proxy.from(time))
        .given(wanted.until, |proxy, At(time)| proxy.until(time))
        .given(wanted.processes, NewProxy::processes)
        .when(wanted.covers_open_tasks, NewProxy::with_open_tasks);
    Ok(Created(engine.add_proxy(proxy)?))
}

fn hand_over(request: &Request, HandOver { leaver, successor, comment }: HandOver) -> Result<Listing<HandedOver>> {
    let seats = Listing::from(request.engine.hand_over(&leaver, &successor, comment)?);
    Ok(seats
        .map(|seat| HandedOver { task: seat.task, error: seat.result.err().map(|error| Problem::from(error).message) }))
}
