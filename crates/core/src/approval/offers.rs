//! What the acting user may do now: every operation whose own check passes.

use agendum_model::OperationKind as Kind;

use super::authority::{self, Capacity};
use super::{Offer, returning, seating, signing, starter, tasks, withdrawal};
use crate::step::At;
use crate::{Error, LocalId, Result, Step};

const ON_A_TASK: [Kind; 9] = [
    Kind::Approve,
    Kind::Reject,
    Kind::Abstain,
    Kind::Return,
    Kind::Resubmit,
    Kind::AddSign,
    Kind::Transfer,
    Kind::Delegate,
    Kind::Resolve,
];

impl<'a> Step<'a> {
    /// For the whole family of this instance.
    pub fn offers(&self, instance: LocalId) -> Result<Vec<Offer>> {
        self.instance(instance)?;
        authority::actor(self)?;
        let mut offers = Vec::new();
        for (&task, _) in self.state.tables().tasks.iter() {
            offers.extend(self.offers_on(self.at_task(task)?)?);
        }
        for (answer, at) in withdrawal::own_answers(self)? {
            let is_named_alike =
                |offer: &Offer| offer.operation == Kind::Withdraw && offer.node.as_ref() == Some(&at.node.id);
            if !offers.iter().any(is_named_alike) {
                let capacity = withdrawal::check(self, answer, at).map(|withdrawal| withdrawal.capacity);
                offers.extend(offer(Kind::Withdraw, instance, Some(at), capacity)?);
            }
        }
        for seat in signing::removable(self)? {
            let Some(new) = offer(Kind::RemoveSign, instance, Some(seat.at), seat.check(self))? else { continue };
            let is_same = |known: &&mut Offer| {
                (known.operation, &known.node, known.needs_comment) == (new.operation, &new.node, new.needs_comment)
            };
            match offers.iter_mut().find(is_same) {
                Some(known) => known.people.push(seat.user),
                None => offers.push(Offer { people: vec![seat.user], ..new }),
            }
        }
        for (_, at) in seating::vacancies(self)? {
            offers.extend(offer(Kind::Assign, instance, Some(at), authority::as_administrator(self))?);
        }
        let on_the_whole = [
            (Kind::Cancel, starter::check_cancel(self, Kind::Cancel)),
            (Kind::Recall, starter::check_recall(self).map(|(capacity, _)| capacity)),
            (Kind::Urge, starter::check_urge(self).map(|(capacity, _)| capacity)),
            (Kind::Copy, starter::check_copy(self)),
        ];
        for (operation, capacity) in on_the_whole {
            offers.extend(offer(operation, instance, None, capacity)?);
        }
        Ok(offers)
    }

    fn offers_on(&self, at: At<'a>) -> Result<Vec<Offer>> {
        let may_act = self.require_active(at.instance).and_then(|()| authority::as_holder(self, at, at.owner()));
        if allowed(may_act)?.is_none() {
            return Ok(Vec::new());
        }
        let mut offers = Vec::new();
        for operation in ON_A_TASK {
            let Some(mut offer) = offer(operation, at.owner(), Some(at), tasks::check(self, at, operation))? else {
                continue;
            };
            if operation == Kind::Return {
                offer.targets = returning::targets(self, at)?;
            }
            offers.extend((operation != Kind::Return || !offer.targets.is_empty()).then_some(offer));
        }
        Ok(offers)
    }
}

fn offer(operation: Kind, on: LocalId, at: Option<At<'_>>, capacity: Result<Capacity>) -> Result<Option<Offer>> {
    let node = at.map(|at| at.node.id.clone());
    let offer = |it: Capacity| Offer {
        operation,
        on,
        node,
        targets: Vec::new(),
        people: Vec::new(),
        needs_comment: it.needs_comment,
    };
    Ok(allowed(capacity)?.map(offer))
}

/// A refusal is an answer; a directory that fails is not.
fn allowed<T>(check: Result<T>) -> Result<Option<T>> {
    match check {
        Err(Error::Refused(_)) => Ok(None),
        other => other.map(Some),
    }
}
