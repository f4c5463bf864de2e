//! Finding the people of a step.

use std::collections::BTreeSet;

use agendum_expr::Text;
use agendum_model::{Approvers, IfStarter, phrase};

use super::{Lookup, answered, policy};
use crate::element::{reseat, user_task};
use crate::step::At;
use crate::{LocalId, Party, Refusal, Result, Step};

/// The active people that these sources yield, each once and in order.
pub(super) fn find<'a>(step: &mut Step<'a>, at: At<'a>, sources: &[Approvers]) -> Result<Vec<Text>> {
    let mut people = Vec::new();
    for source in sources {
        people.extend(from_source(step, at, source)?);
    }
    active(step, people)
}

pub(super) fn active(step: &Step<'_>, people: Vec<Text>) -> Result<Vec<Text>> {
    let (mut seen, mut kept) = (BTreeSet::new(), Vec::new());
    for user in people {
        if seen.insert(user.clone()) && answered(step.host.people().is_active(&user))? {
            kept.push(user);
        }
    }
    Ok(kept)
}

fn from_source<'a>(step: &mut Step<'a>, at: At<'a>, source: &Approvers) -> Result<Vec<Text>> {
    let root = step.instance(LocalId::ROOT)?;
    let (starter, department) = (root.starter.clone(), root.department.clone());
    let department = department.as_deref();
    let lookup = match (source, starter.as_deref()) {
        (Approvers::Users(users), _) => return Ok(users.clone()),
        (Approvers::Starter, _) => return Ok(starter.into_iter().collect()),
        (Approvers::Field(name), _) => return named_in(step, at, name),
        (Approvers::Expression(expression), _) => return Ok(user_task::names_in(step.evaluate(at, expression)?)),
        (Approvers::Chosen { field, among }, _) => return chosen(step, at, field, among),
        (Approvers::Role(group), _) => Lookup::Group(group),
        (Approvers::Post(post), _) => Lookup::Post(post),
        (Approvers::Department(name), _) => Lookup::Members(name),
        (Approvers::Head(name), _) => Lookup::Head(name),
        (Approvers::StarterHead, Some(user)) => Lookup::HeadOf { user, department },
        (&Approvers::Manager(levels) | &Approvers::Managers(levels), Some(user)) => {
            Lookup::Managers { user, department, levels }
        }
        (Approvers::StarterHead | Approvers::Manager(_) | Approvers::Managers(_), None) => return Ok(Vec::new()),
    };
    let found = answered(step.host.people().find(lookup))?;
    Ok(match *source {
        Approvers::Manager(level) => found.into_iter().skip(level.saturating_sub(1) as usize).collect(),
        _ => found,
    })
}

fn named_in(step: &mut Step<'_>, at: At<'_>, variable: &str) -> Result<Vec<Text>> {
    Ok(user_task::names_in(step.variable(at.token, variable)?.unwrap_or_default()))
}

/// A wrong choice is the chooser's to correct, so it refuses their command.
fn chosen<'a>(step: &mut Step<'a>, at: At<'a>, field: &Text, among: &[Approvers]) -> Result<Vec<Text>> {
    let (choice, allowed) = (named_in(step, at, field)?, find(step, at, among)?);
    let problem = if choice.is_empty() {
        phrase!("needs-approver", "must name who approves next")
    } else if !among.is_empty() && choice.iter().any(|user| !allowed.contains(user)) {
        phrase!("cannot-be-chosen", "names someone who cannot be chosen")
    } else {
        return Ok(choice);
    };
    Err(Refusal::Field { field: field.clone(), problem: problem.into() }.into())
}

/// Those that the policy names or else the model, with groups taken apart.
pub(super) fn of_step<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Vec<Text>> {
    let policy = policy(at);
    if !policy.approvers.is_empty() {
        return find(step, at, &policy.approvers);
    }
    let mut people = Vec::new();
    for party in reseat::with_each_item(step, at, |step| user_task::parties(step, at))? {
        match party {
            Party::User(user) => people.push(user),
            Party::Group(group) => people.extend(answered(step.host.people().find(Lookup::Group(&group)))?),
        }
    }
    active(step, people)
}

/// Applies the rule for a starter who would approve their own request. Says whether they were there and are gone.
pub(super) fn replace_starter<'a>(step: &mut Step<'a>, at: At<'a>, people: &mut Vec<Text>) -> Result<Option<Text>> {
    let starter = step.instance(LocalId::ROOT)?.starter.clone();
    let Some(place) = people.iter().position(|user| Some(user) == starter.as_ref()) else { return Ok(None) };
    let mut instead = match policy(at).if_starter {
        IfStarter::Keep => return Ok(None),
        IfStarter::Skip => Vec::new(),
        IfStarter::Manager => find(step, at, &[Approvers::Manager(1)])?,
    };
    instead.retain(|manager| !people.contains(manager));
    people.splice(place..=place, instead);
    Ok(starter)
}
