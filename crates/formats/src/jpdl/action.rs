//! Actions, and the events, timers and exception handlers that hold them.

use agendum_expr::Text;
use agendum_model::chart::{Body, Mention, Reactions, Rescue, Routine, TimerPlan};

use super::problems::*;
use super::{Reader, flag, is_asynchronous, mention, verbatim};
use crate::xml::Element;

pub const ACTIONS: [&str; 5] = ["action", "script", "create-timer", "cancel-timer", "mail"];

/// The event that sets a timer, and those that cancel it.
pub type Lifetime<'e> = (&'e str, &'e [&'e str]);

impl<'a> Reader<'a> {
    /// Adds an element's own events and exception handlers.
    pub(super) fn add_reactions(&mut self, element: Element<'a>, reactions: &mut Reactions) {
        for event in element.parts("event") {
            let routines = self.routines_in(event);
            match verbatim(event, "type") {
                Some(kind) => reactions.listeners.extend(routines.into_iter().map(|routine| (kind.into(), routine))),
                None => event.report(MISSING_PART, "the event has no type"),
            }
        }
        reactions.rescues = self.rescues(element);
    }

    pub(super) fn rescues(&mut self, element: Element<'a>) -> Vec<Rescue> {
        let rescue = |handler: Element<'a>| Rescue {
            class: handler.attribute("exception-class").map(Text::from),
            routines: self.routines_in(handler),
        };
        element.parts("exception-handler").map(rescue).collect()
    }

    pub(super) fn routines_in(&mut self, holder: Element<'a>) -> Vec<Mention> {
        holder.children().filter_map(|child| self.routine(child)).collect()
    }

    pub(super) fn first_routine_in(&mut self, holder: Element<'a>) -> Option<Mention> {
        holder.children().find_map(|child| self.routine(child))
    }

    /// `None` if the element is no action.
    fn routine(&mut self, element: Element<'a>) -> Option<Mention> {
        let body = match element.name() {
            "action" => self.action(element),
            "script" => Body::Script(self.script(element)),
            "mail" => Body::Mail(Box::new(self.mail(element))),
            "create-timer" => Body::SetTimer(Box::new(self.timer_plan(element, None))),
            "cancel-timer" => cancel_timer(element),
            name if self.options.action_elements.iter().any(|own| *own == name) => {
                Body::Handler(self.registered(element))
            }
            _ => return None,
        };
        let is_timer = matches!(body, Body::SetTimer(_) | Body::CancelTimers(_));
        let routine = Routine {
            name: element.understood().attribute("name").filter(|_| !is_timer).map(Text::from),
            body,
            is_local: flag(element, "accept-propagated-events") == Some(false),
            is_asynchronous: is_asynchronous(element),
        };
        let mention = mention(element, 0);
        self.chart.named_routines.extend(routine.name.clone().map(|name| (name, mention)));
        self.chart.routines.insert(mention, routine);
        Some(mention)
    }

    fn action(&mut self, element: Element<'a>) -> Body {
        if let Some(expression) = element.attribute("expression") {
            return Body::Expression(self.expression(&expression));
        }
        match (element.attribute("ref-name"), element.attribute("class")) {
            (Some(name), _) => self.references.push((mention(element, 0), name)),
            (None, Some(_)) => return Body::Handler(self.delegation(element)),
            (None, None) => {
                element.report(INCOMPLETE, "the action has no class, expression or ref-name, and does nothing")
            }
        }
        Body::Nothing
    }

    /// A routine that the file implies, but does not spell out.
    pub(super) fn implied(&mut self, mention: Mention, body: Body) -> Mention {
        self.chart.routines.insert(mention, Routine { body, ..Routine::default() });
        mention
    }

    /// A reference to a reference stands for what that stands for, if it comes earlier in the file.
    pub(super) fn resolve_references(&mut self) {
        for (mention, name) in std::mem::take(&mut self.references) {
            let Some(&target) = self.chart.named_routines.get(&*name) else {
                name.report(UNKNOWN_NAME, format_args!("no action is called {name}, so this one does nothing"));
                continue;
            };
            let shared = if let Body::Shared(further) = self.chart.routines[&target].body { further } else { target };
            self.chart.routines.entry(mention).and_modify(|routine| routine.body = Body::Shared(shared));
        }
    }

    pub(super) fn timer(&mut self, timer: Element<'a>, owner: Option<&str>, life: Lifetime, reactions: &mut Reactions) {
        let plan = self.timer_plan(timer, owner);
        self.add_timer(timer, plan, life, reactions);
    }

    pub(super) fn add_timer(&mut self, timer: Element, plan: TimerPlan, (start, ends): Lifetime, to: &mut Reactions) {
        let cancel = self.implied(mention(timer, 1), Body::CancelTimers(plan.name.clone()));
        to.listeners.push((start.into(), self.implied(mention(timer, 0), Body::SetTimer(Box::new(plan)))));
        to.listeners.extend(ends.iter().map(|&end| (end.into(), cancel)));
    }

    pub(super) fn timer_plan(&mut self, timer: Element<'a>, owner: Option<&str>) -> TimerPlan {
        let flow = verbatim(timer, "transition").map(Text::from);
        let repeat = timer.attribute("repeat");
        if let (Some(repeat), Some(_)) = (&repeat, &flow) {
            repeat.report(IGNORED, "a timer with a transition does not repeat");
        }
        let due = timer.attribute("duedate");
        if due.is_none() {
            timer.report(INCOMPLETE, "the timer has no duedate, and fails when it is set");
        }
        let name = verbatim(timer, "name").or(owner).map(String::from);
        TimerPlan {
            name: name.unwrap_or_else(|| format!("timer-{}", mention(timer, 0).0)).into(),
            due: due.map(|due| self.deadline(&due)).unwrap_or_default(),
            repeat: repeat.filter(|_| flow.is_none()).map(|repeat| self.expression(&repeat)),
            routine: self.first_routine_in(timer),
            flow,
        }
    }
}

fn cancel_timer(element: Element) -> Body {
    verbatim(element, "name").map(|name| Body::CancelTimers(name.into())).unwrap_or_else(|| {
        element.report(INCOMPLETE, "the cancel-timer has no name, and does nothing");
        Body::Nothing
    })
}
