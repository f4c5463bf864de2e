//! Comments on tasks and instances. One on a task is also one on its instance.

use agendum::{Comment, Id, Phase, Right, Text};
use serde_json::{Value as Json, json};

use super::routing::{Find, about, paths};
use super::{historic_instances, task_search, tasks};
use crate::flowable::wire::{Arguments, Site, time};
use crate::web::{Problem, Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    let of = |find: Find<Subject>, [all, one]: [&'static str; 2]| {
        about(find, [("GET", all, list), ("POST", all, add), ("GET", one, read), ("DELETE", one, remove)])
    };
    let of_tasks = of(Subject::task, paths!("/runtime/tasks/{task}/comments", "", "/{comment}"));
    let past = paths!("/history/historic-process-instances/{instance}/comments", "", "/{comment}");
    of_tasks.into_iter().chain(of(Subject::instance, past)).collect()
}

/// A task or an instance.
struct Subject {
    id: Id,
    is_standalone: bool,
}

impl Subject {
    fn task(request: &Request) -> Result<Self> {
        let task = task_search::named(request, Phase::Any)?;
        Ok(Self { id: task.id, is_standalone: tasks::is_standalone(&task) })
    }

    fn instance(request: &Request) -> Result<Self> {
        Ok(Self { id: historic_instances::named(request)?.id, is_standalone: false })
    }

    /// The newest first.
    fn comments(&self, request: &Request) -> Result<impl Iterator<Item = Comment>> {
        let all = request.engine.history(self.id)?.comments.into_iter().rev();
        Ok(all.filter(|comment| comment.instance == self.id || comment.task == Some(self.id)))
    }

    fn find(&self, request: &Request, id: Id) -> Result<Comment> {
        let missing = || Problem::not_found(format_args!("comment {id} on {}", self.id));
        self.comments(request)?.find(|comment| comment.id == id).ok_or_else(missing)
    }

    fn show(&self, site: &Site, comment: &Comment) -> Json {
        let instance = Some(comment.instance).filter(|_| !self.is_standalone);
        let url_below = |url: String| Site::below(&url, "/comments/{}", &[&comment.id]);
        let shown = json!({
            "id": comment.id,
            "author": comment.by,
            "message": comment.text,
            "time": time::show(comment.at),
            "taskId": comment.task,
            "taskUrl": comment.task.map(|task| url_below(site.task(task))),
            "processInstanceId": instance,
            "processInstanceUrl": instance.map(|instance| url_below(site.historic_instance(instance))),
        });
        site.detail(shown, || json!({ "type": comment.kind.as_deref().unwrap_or("comment") }))
    }
}

fn list(request: &Request, subject: &Subject) -> Result<Reply> {
    let site = Site::of(request);
    Ok(Reply::json(&subject.comments(request)?.map(|comment| subject.show(&site, &comment)).collect::<Vec<_>>()))
}

fn add(request: &Request, subject: &Subject) -> Result<Reply> {
    let id = request.engine.comment(subject.id, Arguments::of(request)?.require::<Text>("message")?)?;
    Ok(Reply::json(&subject.show(&Site::of(request), &subject.find(request, id)?)).created())
}

fn read(request: &Request, subject: &Subject) -> Result<Reply> {
    Ok(Reply::json(&subject.show(&Site::of(request), &subject.find(request, request.param("comment")?)?)))
}

fn remove(request: &Request, subject: &Subject) -> Result<Reply> {
    request.engine.require(Right::Drive)?;
    request.engine.retract(subject.find(request, request.param("comment")?)?.id)?;
    Ok(Reply::empty())
}
