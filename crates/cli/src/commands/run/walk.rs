//! One instance from its start to its end, a question at a time.

use std::sync::Arc;

use agendum::conditions::read_after;
use agendum::trial::{Move, MoveKind, Subject, possible_moves};
use agendum::{Definition, Engine, FormField, Id, Input, Refusal, Start, StateRefusal, Text, Variables};
use serde_json::json;

use super::approval::Answer;
use super::dialogue::Dialogue;
use super::forms;
use crate::commands::show::{section, variables_of, variables_table};
use crate::error::{Error, Result};
use crate::output::{cell, one_line};
use crate::setup::Setup;
use crate::standing::{Standing, describe_ending, headline};
use crate::trial::missing_variable;

pub struct Walk<'a> {
    setup: &'a Setup,
    engine: Engine,
    dialogue: Dialogue,
    /// How many visits have been told of.
    told: usize,
}

impl<'a> Walk<'a> {
    pub fn new(setup: &'a Setup, engine: Engine) -> Self {
        Self { setup, engine: setup.acting(&engine), dialogue: Dialogue::new(setup.output), told: 0 }
    }

    pub fn through(mut self, subject: &Subject, given: Variables) -> Result<()> {
        self.dialogue.say(one_line(subject.model.process().label()))?;
        let instance = self.start(subject, given)?;
        loop {
            self.setup.run_due_jobs(&self.engine);
            self.tell_progress(instance)?;
            let standing = Standing::of(&self.engine, instance)?;
            if standing.ended {
                return self.finish(instance);
            }
            self.move_on(&standing)?;
        }
    }

    fn start(&mut self, subject: &Subject, given: Variables) -> Result<Id> {
        let mut fields = self.engine.start_form(subject.record.id)?.fields;
        for field in &mut fields {
            if let Some(value) = given.get(&field.id) {
                field.value = Some(value.to_string().into());
            }
        }
        let mut names = subject.start_event.map(|event| read_after(&subject.model, event)).unwrap_or_default();
        names.retain(|name| !given.contains_key(name));
        let mut input = self.ask_input(&fields, &names, &given)?;
        input.variables = given.into_iter().chain(input.variables).collect();
        let started = self.submit(&fields, input, |engine, Input { variables, form, .. }| {
            engine.start(form.into_iter().fold(subject.start.clone().variables(variables), Start::form))
        })?;
        Ok(started?.instance)
    }

    /// A move that fails changes nothing, so the person can try again or choose another.
    fn move_on(&mut self, standing: &Standing) -> Result<()> {
        let answers = self.dialogue.answers;
        let chosen = self.choose(standing)?;
        let answer = Answer::ask(&mut self.dialogue, &self.engine, &chosen, self.setup.options.user.as_deref())?;
        let goes_on = answer.as_ref().is_none_or(|it| it.operation.goes_on());
        let fields = match chosen.kind {
            MoveKind::Complete if goes_on => self.engine.task_form(chosen.target)?.fields,
            _ => Vec::new(),
        };
        let flow = self.ask_transition(&chosen)?;
        // A policy sets what its step's lines read.
        let names = if answer.is_none() { chosen.deciding(&*self.model(chosen.instance)?) } else { Vec::new() };
        let input = self.ask_input(&fields, &names, &self.engine.variables(chosen.token)?)?;
        let input = Input { flow, ..input };
        if self.dialogue.answers == answers {
            self.dialogue.ask("Press Enter to go on", |_| Ok(()))?;
        }
        let make = |engine: &Engine, input| match &answer {
            Some(answer) => answer.give(engine, input),
            None => chosen.make(engine, input),
        };
        match self.submit(&fields, input, make)? {
            Err(error @ agendum::Error::Storage(_)) => Err(error.into()),
            Err(error) => self.dialogue.say(Error::from(error)),
            Ok(()) => Ok(()),
        }
    }

    fn choose(&mut self, standing: &Standing) -> Result<Move> {
        let mut moves = possible_moves(&standing.tokens);
        let options: Vec<_> = moves.iter().map(|option| self.describe(option, standing)).collect::<Result<_>>()?;
        self.dialogue.say("")?;
        let index = match options.as_slice() {
            [] => {
                return Err(Error::new(
                    "stuck",
                    format_args!("nothing can move it on. {}", standing.describe(self.setup)),
                ));
            }
            [only] => self.dialogue.say(one_line(only)).map(|()| 0)?,
            _ => self.dialogue.choose(&options)?,
        };
        Ok(moves.swap_remove(index))
    }

    /// Where a token leaves by one flow of the person's choice, and there is more than one.
    fn ask_transition(&mut self, chosen: &Move) -> Result<Option<Text>> {
        if !matches!(chosen.kind, MoveKind::Complete | MoveKind::Trigger)
            || self.model(chosen.instance)?.chart().is_none()
        {
            return Ok(None);
        }
        let mut names = self.engine.transitions(chosen.target)?;
        let caption = |name: &Option<Text>| name.as_ref().map_or("Go on".into(), |name| format!("Take \"{name}\""));
        let options: Vec<_> = names.iter().map(caption).collect();
        Ok(if options.len() > 1 { names.swap_remove(self.dialogue.choose(&options)?) } else { None })
    }

    fn describe(&self, option: &Move, standing: &Standing) -> Result<String> {
        let model = self.model(option.instance)?;
        let label = model.find(&option.node).map_or(&option.node, |node| model[node].label());
        let task = standing.tasks.iter().find(|task| task.id == option.target);
        let job = standing.jobs.iter().find(|job| job.id == option.target);
        let failure =
            cell(job.and_then(|job| job.error.as_deref()).map(|error| format!(" (failed: {})", headline(error))));
        Ok(match &option.kind {
            MoveKind::Complete => {
                let holder = task.and_then(|task| task.assignee.as_ref()).map(|user| format!(" for {user}"));
                format!("Complete \"{}\"{}", task.and_then(|task| task.name.as_ref()).unwrap_or(label), cell(holder))
            }
            MoveKind::Trigger => format!("Finish \"{label}\""),
            MoveKind::RunJob | MoveKind::Retry => format!("Run \"{label}\" now{failure}"),
            MoveKind::FireTimer => {
                format!("Fire the timer \"{label}\", due {}{failure}", cell(job.map(|job| self.setup.time(job.due))))
            }
            MoveKind::Message(name) => format!("Send the message \"{name}\""),
            MoveKind::Signal(name) => format!("Send the signal \"{name}\""),
            MoveKind::MeetCondition => format!("Set variables for the condition \"{label}\""),
            MoveKind::StartAdHoc => format!("Start \"{label}\""),
            MoveKind::EndAdHoc => format!("End \"{label}\""),
        })
    }

    fn model(&self, instance: Id) -> Result<Arc<Definition>> {
        Ok(self.engine.model(self.engine.instance(instance)?.definition)?)
    }

    /// Asks for the form or, where there is none, for these variables.
    fn ask_input(&mut self, fields: &[FormField], names: &[Text], present: &Variables) -> Result<Input> {
        if !fields.is_empty() {
            return Ok(Input { form: Some(forms::fill(&mut self.dialogue, fields)?), ..Input::default() });
        }
        let mut variables = Variables::new();
        for name in names {
            variables
                .extend(forms::ask_variable(&mut self.dialogue, name, present.get(name))?.map(|value| (name, value)));
        }
        Ok(variables.into())
    }

    /// Makes a call, and asks again for a field that it refuses or a variable that it lacks.
    fn submit<T>(
        &mut self,
        fields: &[FormField],
        mut input: Input,
        call: impl Fn(&Engine, Input) -> agendum::Result<T>,
    ) -> Result<agendum::Result<T>> {
        loop {
            let error = match call(&self.engine, input.clone()) {
                Err(error) => error,
                done => return Ok(done),
            };
            if let Some(field) = refused_field(&error, fields) {
                self.dialogue.say(format_args!("  {}", one_line(&error.to_string())))?;
                let form = input.form.get_or_insert_default();
                form.retain(|(id, _)| *id != field.id);
                form.extend(forms::ask_field(&mut self.dialogue, field)?);
            } else if let Some(name) = missing_variable(&error).filter(|name| !input.variables.contains_key(name)) {
                self.dialogue.say(format_args!("  {}", one_line(headline(&error.to_string()))))?;
                let value = forms::ask_variable(&mut self.dialogue, name, None)?;
                input.variables.insert(name, value.unwrap_or_default());
            } else {
                return Ok(Err(error));
            }
        }
    }

    fn tell_progress(&mut self, instance: Id) -> Result<()> {
        let visits = self.engine.history(instance)?.visits;
        for visit in visits.iter().skip(self.told) {
            let name = visit.name.as_ref().filter(|name| !name.is_empty());
            self.dialogue.say(format_args!("-> {}", one_line(name.unwrap_or(&visit.node))))?;
        }
        self.told = visits.len();
        Ok(())
    }

    fn finish(&self, instance: Id) -> Result<()> {
        let history = self.engine.history(instance)?;
        let variables = variables_of(&self.engine, &history, instance)?;
        let ending = self.engine.instance(instance)?.ending;
        let path: Vec<_> = history.visits.iter().map(|visit| &visit.node).collect();
        let result = json!({ "instance": instance, "ended": true, "path": path, "variables": variables });
        self.setup.output.result(&result, || {
            let ending = cell(ending.as_ref().map(describe_ending));
            format!("\nThe process has ended: {ending}.{}", section("Variables", variables_table(&variables)))
        })
    }
}

fn refused_field<'f>(error: &agendum::Error, fields: &'f [FormField]) -> Option<&'f FormField> {
    let agendum::Error::Refused(Refusal::State(StateRefusal::Form { field: id, .. })) = error else { return None };
    fields.iter().find(|field| field.id == *id && field.writable)
}
