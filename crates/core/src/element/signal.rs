//! Throwing signals. Receivers in the family hear one in the same command; the others through the outbox.

use agendum_expr::{Text, Variables};
use agendum_model::{Reach, SignalThrow};

use crate::step::At;
use crate::{Broadcast, Event, LocalId, Result, Step, Topic};

pub(super) fn throw<'a>(step: &mut Step<'a>, at: At<'a>, throw: &SignalThrow) -> Result<()> {
    let name = step.name(at, &throw.signal.name)?;
    let variables = step.gather(at, &throw.payload)?.variables;
    crate::approval::trail::work(step, at)?;
    let business_key = step.text(at, throw.business_key.as_ref())?;
    let receivers = announce(step, at, name, throw.signal.reach, &variables, business_key)?;
    match throw.asynchronous {
        true => step.signal_later(&receivers, &variables),
        false => step.signal(receivers, variables),
    }
}

/// Throws a signal that carries nothing.
pub(crate) fn send<'a>(step: &mut Step<'a>, at: At<'a>, name: Text, reach: Reach) -> Result<()> {
    let receivers = announce(step, at, name, reach, &Variables::new(), None)?;
    step.signal(receivers, Variables::new())
}

/// Records the signal for other families, if it reaches them, and returns its receivers in this one.
fn announce(
    step: &mut Step<'_>,
    at: At<'_>,
    signal: Text,
    reach: Reach,
    variables: &Variables,
    business_key: Option<Text>,
) -> Result<Vec<LocalId>> {
    let mut receivers = step.subscribers_in(at.instance, &Topic::InstanceSignal(signal.clone()));
    let topic = Topic::Signal(signal.clone());
    if reach == Reach::Instance {
        receivers.extend(step.subscribers_in(at.instance, &topic));
    } else {
        let tenant = step.instance(at.instance)?.tenant.clone();
        let tenant_of = |id| Some(&step.instance(step.subscription(id).ok()?.instance).ok()?.tenant);
        receivers.extend(step.state.subscribers(&topic).filter(|&id| tenant_of(id) == Some(&tenant)));
        step.emit(Event::Broadcast(Box::new(Broadcast {
            signal,
            variables: variables.clone(),
            tenant,
            business_key,
        })))?;
    }
    receivers.sort();
    Ok(receivers)
}
