//! From node elements to stations.

use agendum_expr::{Expression, Text};
use agendum_model::chart::{JoinMode, Reactions, Release, Station, TaskGroup, events};
use agendum_model::{Action, Asynchrony, Binding, Call, Code, Node, NodeIx, NodeKind};

use super::problems::*;
use super::{Reader, delegation, flag, is_asynchronous, property, verbatim};
use crate::xml::Element;

/// What `join@lock` may say. It was for database locks, which this engine has no need of.
const LOCKS: [&str; 6] = ["NONE", "READ", "UPGRADE", "UPGRADE_NOWAIT", "FORCE", "pessimistic"];

impl<'a> Reader<'a> {
    pub(super) fn node(&mut self, index: NodeIx) {
        let (entry, is_process) = (&self.outline[index], index == NodeIx::PROCESS);
        let element = entry.element;
        let mut reactions = Reactions::default();
        for timer in element.parts("timer").filter(|_| !is_process) {
            self.timer(timer, verbatim(element, "name"), (events::NODE_ENTER, &[events::NODE_LEAVE]), &mut reactions);
        }
        self.add_reactions(element, &mut reactions);
        self.chart.nodes.push(reactions);
        let kind = if is_process { NodeKind::Pass } else { NodeKind::Station(Box::new(self.station(element, index))) };
        let is_foreign = |child: &Element| !child.is_understood() && !super::schema::knows(child.name());
        self.nodes.push(Node {
            id: entry.id.clone(),
            name: verbatim(element, "name").map(Text::from),
            documentation: property(element, "description").map(Text::from),
            element: element.name().into(),
            span: element.span(),
            parent: entry.parent,
            kind,
            asynchrony: Asynchrony { before: is_asynchronous(element), after: false },
            extensions: element.children().filter(is_foreign).map(delegation::tree).collect(),
            ..Node::default()
        });
    }

    fn station(&mut self, element: Element<'a>, index: NodeIx) -> Station {
        match element.name() {
            "start-state" => Station::Start(self.start_task(element, index)),
            "end-state" if verbatim(element, "end-complete-process") == Some("true") => Station::EndInstance,
            "end-state" => Station::EndToken,
            "state" => Station::Wait,
            "node" => self.first_routine_in(element).map_or(Station::Pass, Station::Act),
            "decision" => Station::Decide(self.choice(element)),
            "fork" => Station::Fork(element.part("script").map(|script| self.script(script))),
            "join" => join(element),
            "super-state" => Station::Group(self.outline[index].first_member),
            "process-state" => Station::Call(Box::new(self.call(element)), self.variables(element)),
            "task-node" => Station::Tasks(self.task_group(element, index)),
            "mail-node" => Station::Mail(Box::new(self.mail(element))),
            "merge" => Station::Pass,
            "milestone-node" => Station::Milestone,
            "interleave-start" => Station::Interleave,
            "interleave-end" => Station::InterleaveEnd,
            _ => Station::Custom(self.registered(element)),
        }
    }

    fn choice(&self, decision: Element<'a>) -> Option<Action> {
        match decision.attribute("expression") {
            Some(expression) => Some(Code::Expression(self.expression(&expression)).into()),
            None => Some(Action::Handler(Box::new(self.delegation(decision.part("handler")?)))),
        }
    }

    fn task_group(&mut self, element: Element<'a>, index: NodeIx) -> TaskGroup {
        let mut created: Vec<_> = element.parts("task").map(|task| self.task(task, index)).collect();
        if flag(element, "create-tasks") == Some(false) {
            created.clear();
        }
        let release = match element.attribute("signal").map(|mode| mode.to_ascii_lowercase()).as_deref() {
            Some("last-wait") => Release::LastAwaited,
            Some("first") => Release::First,
            Some("first-wait") => Release::FirstAwaited,
            Some("never") => Release::Never,
            Some("unsynchronized") => Release::AtOnce,
            _ => Release::Last,
        };
        TaskGroup { created, release, ends_tasks: flag(element, "end-tasks") == Some(true) }
    }

    fn call(&self, state: Element<'a>) -> Call {
        let callee = state.part("sub-process");
        let is_late = callee.and_then(|it| it.attribute("binding")).is_some_and(|it| it.eq_ignore_ascii_case("late"));
        let target = match callee.and_then(|callee| callee.attribute("name")) {
            Some(name) if is_late => self.expression(&name),
            Some(name) => Expression::constant(Text::from(name)),
            None => {
                callee
                    .iter()
                    .filter(|_| !is_late)
                    .for_each(|it| it.report(MISSING_PART, "the sub-process has no name"));
                Expression::failing("", "the process-state names no sub-process")
            }
        };
        Call {
            target,
            binding: if is_late { Binding::Latest } else { callee.and_then(version).unwrap_or(Binding::Early) },
            tenant: None,
            falls_back_to_default_tenant: false,
            business_key: None,
            inherits_business_key: false,
            instance_name: None,
            id_variable: None,
            inputs: Vec::new(),
            outputs: Vec::new(),
            outputs_are_local: false,
            mapper: None,
        }
    }
}

fn version(callee: Element) -> Option<Binding> {
    let written = callee.attribute("version")?;
    let number = written.parse::<i32>().ok();
    if number.is_none() {
        written.report(BAD_VALUE, format_args!("the version {written} is no whole number"));
    }
    number.map(|number| Binding::Version(Expression::constant(number)))
}

fn join(element: Element) -> Station {
    if let Some(lock) = element.attribute("lock").filter(|lock| !LOCKS.contains(&&**lock)) {
        lock.report(BAD_VALUE, format_args!("the lock {lock} is none of {}", LOCKS.join(", ")));
    }
    Station::Join(JoinMode::All)
}
