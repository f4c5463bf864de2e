//! Finding the people of a step, and keeping others from acting in their place.

use std::collections::BTreeSet;

use agendum_expr::{Text, Value};
use agendum_model::{ActorSource, Actors, Placement};

use super::create::names_in;
use crate::step::At;
use crate::{Link, LocalId, Party, Refusal, Result, Role, Step};

/// The users and groups of a task that they share.
pub(crate) fn parties<'a>(step: &mut Step<'a>, at: At<'a>, actors: &Actors) -> Result<Vec<Party>> {
    let party = |step: &Step<'_>, name: Text| {
        Ok(if step.host.members_of(&name)?.is_some() { Party::Group(name) } else { Party::User(name) })
    };
    names(step, at, actors)?.into_iter().map(|name| party(step, name)).collect()
}

/// The users who each get a task of their own. With nobody, there is one task for anyone: a step is never skipped.
pub(crate) fn seats<'a>(step: &mut Step<'a>, at: At<'a>, actors: &Actors) -> Result<Value> {
    let mut users = Vec::new();
    for name in names(step, at, actors)? {
        match step.host.members_of(&name)? {
            Some(members) if members.is_empty() => return Err(at.invalid(format!("the group `{name}` is empty"))),
            Some(members) => users.extend(members),
            None => users.push(name),
        }
    }
    let seats: Vec<_> = distinct(users).into_iter().map(Value::Text).collect();
    Ok(if seats.is_empty() { vec![Value::Null] } else { seats }.into())
}

fn names<'a>(step: &mut Step<'a>, at: At<'a>, actors: &Actors) -> Result<Vec<Text>> {
    let mut names = actors.replaced_by.as_ref().map_or(Ok(Vec::new()), |variable| use_up(step, at, variable))?;
    if names.is_empty() {
        for source in &actors.sources {
            match (source, step.instance(LocalId::ROOT)?.starter.clone()) {
                (ActorSource::Starter(_), Some(starter)) => names.push(starter),
                (ActorSource::Starter(action) | ActorSource::Names(action), _) => {
                    names.extend(names_in(step.ask(at, action)?));
                }
            }
        }
    }
    Ok(distinct(names))
}

/// The variable stays as a transient one, so that all branches of a fork see it.
fn use_up<'a>(step: &mut Step<'a>, at: At<'a>, variable: &Text) -> Result<Vec<Text>> {
    let Some(value) = step.variable(at.token, variable)? else { return Ok(Vec::new()) };
    step.remove_variable(at, variable.clone(), Placement::Nearest)?;
    step.set_variable(at, variable.clone(), value.clone(), Placement::Transient)?;
    Ok(names_in(value))
}

fn distinct(mut names: Vec<Text>) -> Vec<Text> {
    if names.len() > 1 {
        let mut seen = BTreeSet::new();
        names.retain(|name| seen.insert(name.clone()));
    }
    names
}

/// Refuses a user whose task this is not. A group that the host says nothing of cannot be checked, and lets anyone in.
pub(super) fn admit(step: &Step<'_>, task: LocalId, user: &Text) -> Result<()> {
    let is_actor = match &step.task(task)?.assignee {
        Some(assignee) => assignee == user,
        None => is_offered(step, task, user)?,
    };
    match is_actor || step.host.people().is_administrator(user) == Ok(true) {
        true => Ok(()),
        false => Err(Refusal::NotAnActor { task: step.id(task), user: user.clone() }.into()),
    }
}

/// A task that its only actor lets go of must not thereby be open to anyone.
pub(super) fn keep_offered(step: &mut Step<'_>, task: LocalId, user: Text) -> Result<()> {
    let was_given = step.task(task)?.claimed.is_none() && !step.state.links(task).any(|it| it.role == Role::Candidate);
    if was_given { step.link(task, Link { role: Role::Candidate, party: Party::User(user) }) } else { Ok(()) }
}

fn is_offered(step: &Step<'_>, task: LocalId, user: &Text) -> Result<bool> {
    let mut candidates = step.state.links(task).filter(|link| link.role == Role::Candidate).peekable();
    let mut is_offered = candidates.peek().is_none();
    while let Some(Link { party, .. }) = candidates.next().filter(|_| !is_offered) {
        is_offered = match party {
            Party::User(candidate) => candidate == user,
            Party::Group(group) => step.host.members_of(group)?.is_none_or(|members| members.contains(user)),
        };
    }
    Ok(is_offered)
}
