//! Tasks, swimlanes and assignments.

use agendum_expr::Text;
use agendum_model::NodeIx;
use agendum_model::chart::events::{TASK_ASSIGN, TASK_CREATE, TASK_END};
use agendum_model::chart::{Assignment, Controller, DIRECTORY_BEAN, Hop, Mention, Origin, Reactions, TaskPlan};

use super::problems::*;
use super::{Reader, code, flag, mail, mention, property, verbatim};
use crate::NeedKind;
use crate::xml::{Element, Written};

/// From 1 to 5.
pub const PRIORITIES: [&str; 5] = ["highest", "high", "normal", "low", "lowest"];
const NORMAL: i32 = 3;

impl<'a> Reader<'a> {
    pub(super) fn lanes(&mut self, root: Element<'a>) {
        for lane in root.parts("swimlane") {
            match lane.attribute("name") {
                Some(name) => drop(self.chart.lanes.insert(name.into(), self.assignment_of(lane))),
                None => lane.report(INCOMPLETE, "the swimlane has no name"),
            }
        }
    }

    /// The starter's swimlane needs no assignment.
    pub(super) fn check_lanes(&self, root: Element<'a>) {
        for name in root
            .parts("swimlane")
            .filter(|lane| lane.part("assignment").is_none())
            .filter_map(|lane| lane.attribute("name"))
        {
            if self.starter_lane.as_deref() != Some(&name) {
                name.report(INCOMPLETE, format_args!("the swimlane {name} has no assignment"));
            }
        }
    }

    /// A start-state that names a swimlane and has no task gets one, for the starter to be known by.
    pub(super) fn start_task(&mut self, start: Element<'a>, node: NodeIx) -> Option<Mention> {
        let lane = self.lane_of(start);
        let task = match start.part("task") {
            Some(task) => self.task(task, node),
            None => lane.as_ref().map(|_| mention(start, 0))?,
        };
        let name = verbatim(start, "name").map(Text::from);
        let implied = || TaskPlan { node, name, priority: NORMAL, signals: true, ..TaskPlan::default() };
        let plan = self.chart.tasks.entry(task).or_insert_with(implied);
        plan.lane = plan.lane.take().or(lane);
        self.starter_lane.clone_from(&plan.lane);
        Some(task)
    }

    pub(super) fn task(&mut self, element: Element<'a>, node: NodeIx) -> Mention {
        let holder = self.outline[node].element;
        let name = verbatim(element, "name").or(verbatim(holder, "name").filter(|_| node != NodeIx::PROCESS));
        let lane = self.lane_of(element);
        let plan = TaskPlan {
            node,
            name: name.map(Text::from),
            description: property(element, "description").map(|text| self.expression(&text)),
            condition: code::condition_of(element).map(|condition| self.expression(&condition)),
            due: element.attribute("duedate").or_else(|| element.attribute("dueDate")).map(|due| self.deadline(&due)),
            priority: element.attribute("priority").map_or(NORMAL, |written| priority(&written)),
            blocks: flag(element, "blocking") == Some(true),
            signals: flag(element, "signalling") != Some(false),
            assignment: if lane.is_some() { None } else { self.assignment_of(element) },
            lane,
            controller: element.part("controller").map(|controller| self.controller(controller)),
            reactions: self.task_reactions(element, name),
        };
        if plan.assignment.is_none() && element.attribute("swimlane").is_none() && holder.name() != "start-state" {
            element.report(UNASSIGNED, "the task is given to no one");
        }
        self.chart.tasks.insert(mention(element, 0), plan);
        mention(element, 0)
    }

    fn lane_of(&self, element: Element<'a>) -> Option<Text> {
        let name = element.attribute("swimlane")?;
        if !self.chart.lanes.contains_key(&*name) {
            name.report(UNKNOWN_NAME, format_args!("no swimlane is called {name}"));
            return None;
        }
        Some(name.into())
    }

    fn task_reactions(&mut self, task: Element<'a>, name: Option<&str>) -> Reactions {
        let mut reactions = Reactions::default();
        for timer in task.children().filter(|child| matches!(child.name(), "timer" | "reminder")) {
            let mut plan = self.timer_plan(timer, name);
            if timer.name() == "reminder" {
                plan.routine = Some(self.implied(mention(timer, 2), self.notice(timer, mail::REMINDER)));
            }
            let ends = verbatim(timer, "cancel-event").unwrap_or(TASK_END).split([',', ' ']);
            let ends: Vec<_> = ends.filter(|end| !end.is_empty()).collect();
            self.add_timer(timer, plan, (TASK_CREATE, &ends), &mut reactions);
        }
        self.add_reactions(task, &mut reactions);
        if flag(task, "notify") == Some(true) {
            let notice = self.implied(mention(task, 1), self.notice(task, TASK_ASSIGN));
            reactions.listeners.push((TASK_ASSIGN.into(), notice));
        }
        reactions
    }

    fn controller(&self, element: Element<'a>) -> Controller {
        match element.attribute("class") {
            Some(_) => Controller::Handler(self.delegation(element)),
            None => Controller::Variables(self.variables(element)),
        }
    }

    fn assignment_of(&self, holder: Element<'a>) -> Option<Assignment> {
        let element = holder.part("assignment")?;
        let [actor, pool] =
            ["actor-id", "pooled-actors"].map(|name| element.attribute(name).map(|it| self.expression(&it)));
        Some(match element.attribute("expression") {
            _ if actor.is_some() || pool.is_some() => Assignment::Given { actor, pool },
            Some(path) => self.assignment_path(&path),
            // An actor-id that is empty means no one.
            None if element.find_attribute("actor-id").is_some() => return None,
            None => Assignment::Handler(self.delegation(element)),
        })
    }

    fn assignment_path(&self, written: &Written) -> Assignment {
        let mut terms = written.split("-->").map(str::trim);
        let (Some(origin), Some(hops)) = (terms.next().and_then(origin), terms.map(hop).collect::<Option<Vec<_>>>())
        else {
            let problem = format!("{written} is no assignment expression, such as `user(mei) --> group(team)`");
            written.report(BAD_EXPRESSION, &problem);
            return Assignment::Given {
                actor: Some(agendum_expr::Expression::failing(&**written, problem)),
                pool: None,
            };
        };
        if !hops.is_empty() {
            self.need(DIRECTORY_BEAN.into(), NeedKind::Bean, written.span());
        }
        Assignment::Path(origin, hops)
    }
}

/// The two parts of `function(argument)`.
fn term(text: &str) -> Option<(&str, Text)> {
    let (function, argument) = text.strip_suffix(')')?.split_once('(')?;
    Some((function.trim(), argument.trim().into()))
}

fn origin(text: &str) -> Option<Origin> {
    match term(text) {
        None => text.eq_ignore_ascii_case("previous").then_some(Origin::Actor),
        Some(("swimlane", name)) => Some(Origin::Lane(name)),
        Some(("variable", name)) => Some(Origin::Variable(name)),
        Some(("user", name)) => Some(Origin::User(name)),
        Some(("group", name)) => Some(Origin::Group(name)),
        Some(_) => None,
    }
}

fn hop(text: &str) -> Option<Hop> {
    match term(text)? {
        ("group", kind) => Some(Hop::Group(kind)),
        ("member", role) => Some(Hop::Member(role)),
        _ => None,
    }
}

fn priority(written: &Written) -> i32 {
    let named = (1..).zip(PRIORITIES).find(|(_, name)| name.eq_ignore_ascii_case(written)).map(|(number, _)| number);
    named.or_else(|| written.parse().ok()).unwrap_or_else(|| {
        written.report(
            BAD_VALUE,
            format_args!("the priority {written} is no number, nor one of {}", PRIORITIES.join(", ")),
        );
        NORMAL
    })
}
