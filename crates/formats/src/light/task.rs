//! Tasks: their actors, how many of those must answer, and their deadlines.

use agendum_expr::{Expression, Script, Text, Value};
use agendum_model::time::{Calendar, CronSyntax};
use agendum_model::{
    Action, ActorSource, Actors, Asynchrony, Code, Deadline, Form, Handler, HandlerKind, LinkRule, MultiInstance,
    PartyKind, Reminder, Repeat, RepeatKind, TaskEvent, UserTask,
};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::code::{Process, calling, yielding};
use super::sketch::{Part, Setting, Syntax};

/// In JSON, the actor that stands for the starter.
const STARTER: &str = "applicant";
/// In JSON, the variable that names the next step's actors.
const NEXT_ACTORS: &str = "tf_nextNodeOperator";
/// The name under which an expired task is completed.
const AUTOMATIC_USER: &str = "snaker.auto";
/// What the host binds to send the reminders of all tasks that name no handler.
const REMINDER: &str = "reminder";

const VETO: &str = "ONE_VOTE_VETO";
const DISSENTS: &str = "#submitType == 20";
const NOTE_DISSENT: &str =
    "if ('' + execution.getVariable('submitType') == '20') execution.setVariable('countersignDisagreeFlag', 1)";

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Any,
    All,
}

impl Process<'_> {
    pub fn task(&self, part: &mut Part<'_>) -> (UserTask, Option<Repeat>) {
        let signs =
            [("ANY", Sign::Any), ("ALL", Sign::All), ("COUNTERSIGN", Sign::All), ("0", Sign::Any), ("1", Sign::All)];
        let kinds = [("Major", false), ("Aidant", true), ("SECONDARY", true), ("RECORD", true)];
        let kinds = [&kinds[..], &[("0", false), ("1", true), ("2", true)]].concat();
        let (actors, groups) = (self.actors(part), part.take("assigneeGroups"));
        let mut task = UserTask {
            name: Some(Expression::constant(part.name.as_ref().unwrap_or(&part.id))),
            form: Form { key: part.text("form").map(Expression::variable_or_name), fields: Vec::new() },
            advisory: part.choose("taskType", &kinds).unwrap_or(false),
            deadline: self.deadline(part).map(Box::new),
            ..UserTask::default()
        };
        if part.choose("performType", &signs) != Some(Sign::All) {
            let offer = |groups: Setting| Expression::constant(groups.value);
            let links =
                groups.map(offer).map(|names| LinkRule { role: "candidate".into(), party: PartyKind::Group, names });
            return (UserTask { actors: Some(actors), links: links.into_iter().collect(), ..task }, None);
        }
        if let Some(groups) = groups {
            part.refuse(&groups, "left out where all must sign; name the group in `assignee`");
        }
        if self.syntax == Syntax::Json {
            task.hooks.extend(Script::parse(NOTE_DISSENT).map(|note| (TaskEvent::Complete, Code::Script(note).into())));
        }
        let sequential = part.choose("countersignType", &[("PARALLEL", false), ("SEQUENTIAL", true)]).unwrap_or(false);
        let rounds = MultiInstance { sequential, completion: self.completion(part), ..MultiInstance::default() };
        let repeat = sign_all(&mut task, actors, rounds);
        (task, Some(repeat))
    }

    fn actors(&self, part: &mut Part<'_>) -> Actors {
        let named = |name: &str| yielding(Expression::variable_or_name(name));
        let item = |name: &str| {
            if name == STARTER { ActorSource::Starter(named(name)) } else { ActorSource::Names(named(name)) }
        };
        let mut sources = match (part.take("assignee"), part.take("assignmentHandler")) {
            (Some(assignee), _) if self.syntax == Syntax::Json => assignee.items().map(item).collect(),
            (Some(assignee), _) => vec![ActorSource::Names(named(&assignee.value))],
            (None, class) => Vec::from_iter(class.map(|class| ActorSource::Names(calling(self.handler(&class))))),
        };
        sources
            .extend(part.text("assigneeUsers").map(|users| ActorSource::Names(yielding(Expression::constant(users)))));
        Actors { sources, replaced_by: (self.syntax == Syntax::Json).then(|| NEXT_ACTORS.into()) }
    }

    /// The counters go by the names that BPMN's have.
    fn completion(&self, part: &mut Part<'_>) -> Option<Code> {
        let setting = part.take("countersignCompletionCondition")?;
        let text = if setting.value.eq_ignore_ascii_case(VETO) { DISSENTS } else { &setting.value };
        let text = text.replace(&format!("csv_{}_nrOf", part.id), "nrOf");
        let value = text.replace("nrOfActivateInstances", "nrOfActiveInstances").into();
        Some(Code::Expression(self.expression(&Setting { value, ..setting })))
    }

    fn deadline(&self, part: &mut Part<'_>) -> Option<Deadline> {
        let completer = part.flag("autoExecute").then(|| AUTOMATIC_USER.into());
        let callback = part.take("callback").map(|class| calling(self.handler(&class)));
        let (due, reminder) = (time(part, "expireTime"), self.reminder(part));
        (due.is_some() || reminder.is_some()).then_some(Deadline { due, callback, completer, reminder })
    }

    fn reminder(&self, part: &mut Part<'_>) -> Option<Reminder> {
        let every_minutes = part.take("reminderRepeat").and_then(|setting| {
            setting.value.parse().inspect_err(|_| part.refuse(&setting, "a whole number of minutes")).ok()
        });
        let usual = || Handler { name: REMINDER.into(), kind: HandlerKind::Optional, ..Handler::default() };
        let action: Action = calling(part.take("reminderHandler").map_or_else(usual, |class| self.handler(&class)));
        let every_minutes = every_minutes.filter(|&minutes| minutes > 0);
        Some(Reminder { first: time(part, "reminderTime")?, every_minutes, action })
    }
}

/// Gives each of the actors a round, and the task of that round.
pub fn sign_all(task: &mut UserTask, actors: Actors, rounds: MultiInstance) -> Repeat {
    let (all, each) = (Text::from_static("loopActors"), Text::from_static("loopActor"));
    task.assignee = Some(Expression::variable(&each));
    let collection = Some(Expression::constant(all));
    let rounds = MultiInstance { actors: Some(actors), collection, element_variable: Some(each), ..rounds };
    Repeat { kind: RepeatKind::Each(Box::new(rounds)), asynchrony: Asynchrony::default() }
}

/// A date or a period, or else the name of a variable that holds one.
fn time(part: &mut Part<'_>, name: &str) -> Option<Expression> {
    let setting = part.take(name)?;
    let (calendar, value) = (Calendar { zone: TimeZone::UTC, cron: CronSyntax::Quartz }, Value::from(&setting.value));
    if calendar.deadline(&value, Timestamp::UNIX_EPOCH).is_ok() {
        return Some(Expression::constant(value));
    }
    if setting.value.starts_with(|first: char| first.is_ascii_digit()) {
        part.refuse(
            &setting,
            "a variable's name, a period such as 30s, 5m, 2h or 3d, or a time such as 2030-01-31 09:00:00",
        );
    }
    Some(Expression::variable(setting.value))
}
