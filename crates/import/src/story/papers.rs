//! Tasks, and the variables, links and remarks of tasks and instances.

use agendum::adoption::{Assignment, Content, Papers, Remark};
use agendum::core::Task;
use agendum::{Delegation, Enclosure, Ending, Label, Link, Party, Role, Text, Value, Variables};

use super::{Draft, Placed};
use crate::source::Row;
use crate::value;

const USUAL_PRIORITY: i32 = 50;

/// Flowable stores these to be worked out when they are read.
const COMPUTED_TYPES: [&str; 2] = ["bpmnParallelMultiInstanceCompleted", "bpmnAggregation"];

impl Draft<'_> {
    /// From a row of the open tasks or of history.
    pub(super) fn assignment(&mut self, row: &Row) -> Placed<Assignment> {
        let is_open = row.table() == "ru_task";
        let created = row.time("create_time").or(row.time("start_time")).unwrap_or_default();
        let task = Task {
            created,
            priority: row.number("priority").unwrap_or(USUAL_PRIORITY),
            name: row.text("name"),
            description: row.text("description"),
            category: row.text("category"),
            form_key: row.text("form_key"),
            assignee: row.text("assignee"),
            owner: row.text("owner"),
            due: row.time("due_date"),
            follow_up: row.time("follow_up_date"),
            claimed: row.time("claim_time"),
            delegation: match row.get("delegation") {
                Some("PENDING") => Some(Delegation::Pending),
                Some("RESOLVED") => Some(Delegation::Resolved),
                _ => None,
            },
            ..Task::default()
        };
        let end = match row.time("end_time") {
            None if is_open => None,
            None => Some((created, Ending::Interrupted)),
            Some(time) => Some((time, ending(row.get("delete_reason")))),
        };
        let is_complete = matches!(end, Some((_, Ending::Completed)));
        let ended_by = row.text("completed_by").or(row.text("assignee")).filter(|_| is_complete);
        Ok(Assignment { former_id: row.id().into(), task, end, ended_by, papers: self.papers(row.id(), is_open)? })
    }

    pub(super) fn papers(&mut self, owner: &str, is_open: bool) -> Placed<Papers> {
        let page = self.page;
        let mut links = Vec::new();
        for row in if is_open { &page.links } else { &page.past_links }.of(owner) {
            let role = row.get("type").filter(|role| !matches!(*role, "assignee" | "owner")).map(Role::named);
            let Some(link) = role.zip(party(row)).map(|(role, party)| Link { role, party }) else { continue };
            // Camunda's history of links is a log.
            match row.get("operation_type") {
                Some("delete") => links.retain(|other| *other != link),
                _ => links.push(link),
            }
        }
        let mut remarks: Vec<_> = page.remarks.of(owner).iter().map(|row| self.remark(row)).collect();
        remarks.sort_by_key(|remark| remark.at);
        Ok(Papers { variables: self.variables(owner, is_open)?, links, remarks })
    }

    /// A value that cannot be read keeps out only an instance that may yet need it.
    pub(super) fn variables(&mut self, owner: &str, is_open: bool) -> Placed<Variables> {
        let (page, mut variables) = (self.page, Variables::new());
        let rows = if is_open { &page.variables } else { &page.past_variables }.of(owner).iter();
        for row in
            rows.filter(|row| row.get("state") != Some("DELETED") && !COMPUTED_TYPES.contains(&value::type_of(row)))
        {
            let name = row.text("name").unwrap_or_default();
            match value::of(row, page.content(row, "bytearray_id")) {
                Ok(value) => drop::<Option<Value>>(variables.insert(name, value)),
                Err(problem) if is_open => return Err(format!("variable `{name}` {problem}")),
                Err(problem) => self.notes.push(format!("past variable `{name}` is left out: it {problem}")),
            }
        }
        Ok(variables)
    }

    fn remark(&self, row: &Row) -> Remark {
        let content = if row.table() == "hi_comment" {
            let whole = row.bytes("full_msg").and_then(|bytes| str::from_utf8(bytes).ok());
            let text = whole.or(row.get("message")).unwrap_or_default().into();
            Content::Comment { text, kind: row.text("type").filter(|kind| kind != "comment") }
        } else {
            let (name, description) = (row.text("name").unwrap_or_default(), row.text("description"));
            let label = Label { name, description, media_type: row.text("type"), url: row.text("url") };
            Content::File(Enclosure { label, bytes: self.page.content(row, "content_id").map(Into::into) })
        };
        Remark {
            at: row.time("time").or(row.time("create_time")).unwrap_or_default(),
            by: row.text("user_id"),
            content,
        }
    }
}

pub(crate) fn party(link: &Row) -> Option<Party> {
    link.text("user_id").map(Party::User).or(link.text("group_id").map(Party::Group))
}

/// From the reason that a task or a visit was deleted for. The engines' own are not worth keeping.
pub(super) fn ending(reason: Option<&str>) -> Ending {
    const BY_THE_MODEL: [&str; 6] = [
        "boundary event",
        "event subprocess",
        "event based gateway",
        "terminate end event",
        "transaction canceled",
        "MI_END",
    ];
    match reason {
        None | Some("completed") => Ending::Completed,
        Some(reason) if reason == "deleted" || BY_THE_MODEL.iter().any(|own| reason.starts_with(own)) => {
            Ending::Interrupted
        }
        Some(reason) => Ending::Cancelled(Some(Text::from(reason))),
    }
}
