//! Identity links: the people of a task or an instance, and a definition's candidate starters.

use agendum::{Id, Link, Party, Phase, Role, TaskChange, Text};
use serde_json::{Value as Json, json};

use super::routing::{Find, about, paths};
use super::{definitions, historic_instances, instances, task_search};
use crate::flowable::wire::{Arguments, Site};
use crate::vendors::{implied_links, user_and_group};
use crate::web::{Problem, Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    let of = |find: Find<Holder>, [all, one]: [&'static str; 2]| {
        about(find, [("GET", all, list), ("POST", all, add), ("GET", one, read), ("DELETE", one, remove)])
    };
    let holders = [
        of(Holder::task, paths!("/runtime/tasks/{task}/identitylinks", "", "/{family}/{party}/{type}")),
        of(
            Holder::instance,
            paths!("/runtime/process-instances/{instance}/identitylinks", "", "/{family}/{party}/{type}"),
        ),
        of(
            Holder::definition,
            paths!("/repository/process-definitions/{definition}/identitylinks", "", "/{family}/{party}"),
        ),
    ];
    let others = [
        Route::get("/runtime/tasks/{task}/identitylinks/{family}", of_family),
        Route::get("/history/historic-process-instances/{instance}/identitylinks", of_historic_instance),
        Route::get("/history/historic-task-instances/{task}/identitylinks", of_historic_task),
    ];
    holders.into_iter().flatten().chain(others).collect()
}

struct Holder {
    what: What,
    url: String,
    links: Vec<Link>,
}

enum What {
    Task(Id),
    Instance(Id),
    Definition(agendum::DefinitionId),
}

impl Holder {
    fn task(request: &Request) -> Result<Self> {
        let task = task_search::named(request, Phase::Open)?;
        let links = request.engine.links(task.id)?.into_iter().chain(implied_links(&task)).collect();
        Ok(Self { what: What::Task(task.id), url: Site::of(request).task(task.id), links })
    }

    fn instance(request: &Request) -> Result<Self> {
        let id = instances::named(request)?.id;
        Ok(Self { what: What::Instance(id), url: Site::of(request).instance(id), links: request.engine.links(id)? })
    }

    fn definition(request: &Request) -> Result<Self> {
        let id = definitions::named(request)?.id;
        let links =
            request.engine.candidate_starters(id)?.into_iter().map(|party| Link { role: Role::Candidate, party });
        Ok(Self { what: What::Definition(id), url: Site::of(request).definition(id)?.1, links: links.collect() })
    }

    /// The one in the path.
    fn named(&self, request: &Request) -> Result<Link> {
        let party = family(request)?(request.segment("party")?);
        let role = match self.what {
            What::Definition(_) => Role::Candidate,
            _ => Role::named(&request.segment("type")?),
        };
        Some(Link { role, party })
            .filter(|link| self.links.contains(link))
            .ok_or_else(|| Problem::not_found("such identity link"))
    }

    fn show(&self, link: &Link) -> Json {
        let ((user, group), role) = (user_and_group(&link.party), link.role.name());
        let (family, name) =
            (if user.is_some() { "users" } else { "groups" }, user.or(group).cloned().unwrap_or_default());
        let url = match self.what {
            What::Definition(_) => Site::below(&self.url, "/identitylinks/{}/{}", &[&family, &name]),
            _ => Site::below(&self.url, "/identitylinks/{}/{}/{}", &[&family, &name, &role]),
        };
        json!({ "url": url, "user": user, "group": group, "type": role })
    }
}

/// The change that a link to an assignee or an owner stands for, or its removal.
fn as_change(role: &Role, user: Option<Text>) -> Option<TaskChange> {
    match role.name() {
        "assignee" => Some(TaskChange::Assignee(user)),
        "owner" => Some(TaskChange::Owner(user)),
        _ => None,
    }
}

fn family(request: &Request) -> Result<fn(Text) -> Party> {
    match request.segment("family")?.as_str() {
        "users" => Ok(Party::User),
        "groups" => Ok(Party::Group),
        _ => Err(Problem::invalid("an identity link's family is `users` or `groups`")),
    }
}

fn list(_: &Request, holder: &Holder) -> Result<Reply> {
    Ok(Reply::json(&holder.links.iter().map(|link| holder.show(link)).collect::<Vec<_>>()))
}

fn of_family(request: &Request) -> Result<Reply> {
    let (mut holder, wanted) = (Holder::task(request)?, family(request)?(Text::default()));
    holder.links.retain(|link| std::mem::discriminant(&link.party) == std::mem::discriminant(&wanted));
    list(request, &holder)
}

fn add(request: &Request, holder: &Holder) -> Result<Reply> {
    let (engine, arguments) = (&request.engine, Arguments::of(request)?);
    let party = match (arguments.text("user")?, arguments.text("group")?) {
        (Some(user), None) => Party::User(user),
        (None, Some(group)) if !matches!(holder.what, What::Instance(_)) => Party::Group(group),
        _ => return Err(Problem::invalid("give either `user` or, unless it is for an instance, `group`")),
    };
    let role = match holder.what {
        What::Definition(_) => Role::Candidate,
        _ => Role::named(&arguments.require::<Text>("type")?),
    };
    let link = Link { role, party };
    match (&holder.what, as_change(&link.role, user_and_group(&link.party).0.cloned())) {
        (What::Task(_), Some(_)) if matches!(link.party, Party::Group(_)) => {
            return Err(Problem::invalid("a group cannot be a task's assignee or owner"));
        }
        (&What::Task(task), Some(change)) => engine.change_task(task, [change]),
        (&What::Task(id) | &What::Instance(id), _) => engine.link(id, link.clone()),
        (&What::Definition(id), _) => engine.add_candidate_starter(id, link.party.clone()),
    }?;
    Ok(Reply::json(&holder.show(&link)).created())
}

fn read(request: &Request, holder: &Holder) -> Result<Reply> {
    Ok(Reply::json(&holder.show(&holder.named(request)?)))
}

fn remove(request: &Request, holder: &Holder) -> Result<Reply> {
    let (engine, link) = (&request.engine, holder.named(request)?);
    match (&holder.what, as_change(&link.role, None)) {
        (&What::Task(task), Some(change)) => engine.change_task(task, [change]),
        (&What::Task(id) | &What::Instance(id), _) => engine.unlink(id, link),
        (&What::Definition(id), _) => engine.remove_candidate_starter(id, link.party),
    }?;
    Ok(Reply::empty())
}

fn of_historic_instance(request: &Request) -> Result<Reply> {
    let id = historic_instances::named(request)?.id;
    let links = request.engine.history(id)?.links.into_iter().filter(|it| it.instance == id && it.task.is_none());
    Ok(show_historic(request, links.map(|it| it.link), Some(id), None))
}

fn of_historic_task(request: &Request) -> Result<Reply> {
    let task = task_search::named(request, Phase::Any)?;
    let links = request.engine.history(task.instance)?.links.into_iter().filter(|it| it.task == Some(task.id));
    Ok(show_historic(request, links.map(|it| it.link).chain(implied_links(&task)), None, Some(task.id)))
}

fn show_historic(
    request: &Request,
    links: impl Iterator<Item = Link>,
    instance: Option<Id>,
    task: Option<Id>,
) -> Reply {
    let site = Site::of(request);
    let show = |link: Link| {
        json!({
            "type": link.role.name(),
            "userId": user_and_group(&link.party).0,
            "groupId": user_and_group(&link.party).1,
            "taskId": task,
            "taskUrl": task.map(|task| site.historic_task(task)),
            "processInstanceId": instance,
            "processInstanceUrl": instance.map(|instance| site.historic_instance(instance)),
        })
    };
    Reply::json(&links.map(show).collect::<Vec<_>>())
}
