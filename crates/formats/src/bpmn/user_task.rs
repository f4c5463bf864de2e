//! User tasks.

use agendum_expr::Text;
use agendum_model::{LinkRule, PartyKind, TaskEvent, UserTask};

use super::problems::*;
use super::site::Site;
use crate::xml::{Element, Written};

const CANDIDATE: &str = "candidate";

impl<'a> Site<'a> {
    pub fn user_task(&self) -> UserTask {
        let element = self.element;
        let expression = |name| self.vendor_expression(element, name);
        let performer = || element.all("humanPerformer").find_map(assignment).map(|name| self.expression(name));
        let mut task = UserTask {
            name: element.attribute("name").map(|name| self.label(name)),
            description: documentation(element).map(|text| self.label(text)),
            category: element.vendor("category").map(|category| self.label(category)),
            due: expression("dueDate"),
            follow_up: expression("followUpDate"),
            priority: expression("priority"),
            assignee: performer().or(expression("assignee")),
            owner: expression("owner"),
            links: self.links(),
            form: self.form(),
            id_variable: expression("taskIdVariableName"),
            completer_variable: expression("taskCompleterVariableName"),
            ..UserTask::default()
        };
        for listener in element.extensions("taskListener") {
            self.add_listener(&mut task, listener);
        }
        task
    }

    fn add_listener(&self, task: &mut UserTask, listener: Element<'a>) -> Option<()> {
        use TaskEvent::*;
        let event = listener.required("event", MISSING_SETTING);
        let action = self.listener(listener)?;
        let events: &[TaskEvent] = match &*event? {
            "create" => &[Create],
            "assignment" => &[Assignment],
            "update" => &[Update],
            "complete" => &[Complete],
            "delete" => &[Delete],
            "all" => &[Create, Assignment, Complete, Delete],
            "timeout" => {
                let definition = listener.part("timerEventDefinition");
                let definition = definition.or_else(|| listener.lacks("timerEventDefinition", MISSING_SETTING))?;
                task.timeouts.push((self.timer(definition)?, action));
                return Some(());
            }
            _ => {
                return listener
                    .ignore("a task has the events create, assignment, update, complete, delete and timeout");
            }
        };
        task.hooks.extend(events.iter().map(|&event| (event, action.clone())));
        Some(())
    }

    fn links(&self) -> Vec<LinkRule> {
        let candidate = Text::from_static(CANDIDATE);
        let mut links = Vec::new();
        for (attribute, party) in [("candidateUsers", PartyKind::User), ("candidateGroups", PartyKind::Group)] {
            let names = self.element.vendor(attribute).into_iter().flat_map(|list| list.split_outside_expressions(','));
            links.extend(names.map(|names| LinkRule { role: candidate.clone(), party, names: self.expression(names) }));
        }
        for owner in self.element.all("potentialOwner") {
            links.extend(self.parties(owner, &candidate));
            links.extend(self.resource_group(owner));
        }
        for resource in self.element.extensions("customResource") {
            let role = resource.vendor("name").or_else(|| resource.required("name", MISSING_SETTING));
            links.extend(role.into_iter().flat_map(|role| self.parties(resource, &role.into())));
        }
        links
    }

    fn parties(&self, holder: Element<'a>, role: &Text) -> Vec<LinkRule> {
        let rule = |(party, names)| LinkRule { role: role.clone(), party, names: self.expression(names) };
        parties(holder).into_iter().map(rule).collect()
    }

    fn resource_group(&self, owner: Element<'a>) -> Option<LinkRule> {
        let reference = owner.child("resourceRef")?.text()?;
        let names = reference.resolve_to("declared resource", |id| self.declarations().resources.get(id))?.clone();
        let rule = LinkRule { role: Text::from_static(CANDIDATE), party: PartyKind::Group, names };
        self.heeds(self.habits().resources_are_groups, owner, "the resourceRef of a potential owner").then_some(rule)
    }
}

/// All of an element's documentation, as one text.
pub fn documentation(element: Element<'_>) -> Option<Written<'_>> {
    let texts: Vec<_> = element.all("documentation").filter_map(Element::text).collect();
    texts.first()?.piece(&texts.iter().map(|text| &**text).collect::<Vec<_>>().join("\n\n"))
}

/// Reads an assignment such as `user(mei), group(sales), support`.
pub fn parties(holder: Element<'_>) -> Vec<(PartyKind, Written<'_>)> {
    let items = assignment(holder).into_iter().flat_map(|list| list.split_outside_expressions(','));
    items
        .filter_map(|item| {
            let inside = |word| item.strip_prefix(word)?.trim_start().strip_prefix('(')?.strip_suffix(')');
            match inside("user") {
                Some(user) => Some((PartyKind::User, item.piece(user)?)),
                None => Some((PartyKind::Group, item.piece(inside("group").unwrap_or(&item))?)),
            }
        })
        .collect()
}

fn assignment(holder: Element<'_>) -> Option<Written<'_>> {
    let assignment = holder.part("resourceAssignmentExpression")?;
    assignment.part("formalExpression").or_else(|| assignment.part("expression"))?.text()
}
