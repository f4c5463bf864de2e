//! What a policy must be like to make sense.

use agendum_expr::Text;
use agendum_model::{
    Approvers, Definition, IfNobody, Mode, Node, NodeKind, Policy, Rejection, StepPolicy, Timeout, TimeoutAction,
};
use jiff::fmt::temporal::SpanParser;

use super::problems::suggestion;
use super::setting::Settings;

/// A key whose value can be read, but does not fit.
pub struct Misfit {
    pub key: String,
    pub message: String,
}

#[derive(Default)]
struct Misfits(Vec<Misfit>);

impl Misfits {
    fn note(&mut self, key: &str, outcome: Result<(), String>) {
        self.0.extend(outcome.err().map(|message| Misfit { key: key.into(), message }));
    }
}

fn demand(holds: bool, message: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(message.into()) }
}

pub fn process(policy: &Policy) -> Vec<Misfit> {
    let mut misfits = Misfits::default();
    misfits.note("serial", policy.serial.as_deref().map_or(Ok(()), serial));
    misfits.note("urgeEvery", policy.urge_every.as_deref().map_or(Ok(()), period));
    misfits.note("copyAtStart", sources(&policy.copy_at_start));
    misfits.note("copyAtEnd", sources(&policy.copy_at_end));
    misfits.0
}

/// The ids of a definition's human steps, in order.
pub struct Steps(Vec<Text>);

impl Steps {
    pub fn of(definition: &Definition) -> Self {
        let humans = definition.nodes.iter().filter(|node| node.is_human());
        let mut ids: Vec<_> = humans.map(|node| node.id.clone()).collect();
        ids.sort();
        Self(ids)
    }

    pub fn check(&self, node: &Node, policy: &StepPolicy, settings: &Settings) -> Vec<Misfit> {
        let mut misfits = Misfits::default();
        for key in settings.keys().filter(|key| !node.is_human() && !suits(key, &node.kind)) {
            misfits.note(key, Err(format!("`{key}` is for human steps, and `{}` is a {}", node.id, node.element)));
        }
        let is_vote = policy.mode == Some(Mode::Vote);
        misfits.note("mode", demand(!is_vote || settings.mentions("threshold"), "a vote needs a `threshold`"));
        for key in ["threshold", "strict", "weights"] {
            misfits.note(key, demand(is_vote, &format!("`{key}` needs `mode: vote`")));
        }
        misfits.note("weights", demand(policy.weights.values().all(|&weight| weight > 0), "a weight is at least 1"));
        misfits.note("approvers", demand(!policy.starter, "the starter's step has no other approvers"));
        misfits.note("approvers", sources(&policy.approvers));
        misfits.note("copy", sources(&policy.copy));
        misfits.note("ifNobody", demand(policy.if_nobody != IfNobody::Users(Vec::new()), "`users` names nobody"));
        if let Some(Rejection::Return(target)) = &policy.reject {
            misfits.note("reject", self.target(node, target));
        }
        policy.timeouts.iter().for_each(|timeout| misfits.note("timeouts", self.timeout(node, timeout)));
        misfits.0
    }

    fn timeout(&self, node: &Node, timeout: &Timeout) -> Result<(), String> {
        period(&timeout.after)?;
        match (&timeout.action, timeout.times) {
            (TimeoutAction::Remind, times) => demand(times != Some(0), "`times` is at least 1"),
            (_, Some(_)) => Err("only a reminder has `times`".into()),
            (TimeoutAction::Return(target), None) => self.target(node, target),
            (TimeoutAction::Escalate(to), None) => sources(to),
            (TimeoutAction::Approve | TimeoutAction::Reject, None) => Ok(()),
        }
    }

    fn target(&self, from: &Node, target: &Text) -> Result<(), String> {
        const WORDS: [&str; 2] = ["starter", "previous"];
        demand(*target != from.id, "a step cannot return to itself")?;
        if WORDS.contains(&target.as_str()) || self.0.binary_search(target).is_ok() {
            return Ok(());
        }
        let known = WORDS.into_iter().chain(self.0.iter().map(Text::as_str));
        Err(format!("there is no human step `{target:.100}` to return to{}", suggestion(target, known)))
    }
}

fn suits(key: &str, kind: &NodeKind) -> bool {
    match kind {
        // A return to the starter opens a task here, if the model has no step for them.
        NodeKind::Start(_) => matches!(key, "fields" | "disabled" | "needsComment"),
        NodeKind::Call(_) => matches!(key, "irreversible" | "returnable" | "reject" | "onApprove" | "onReject"),
        _ => key == "irreversible",
    }
}

fn sources(all: &[Approvers]) -> Result<(), String> {
    all.iter().try_for_each(|source| match source {
        Approvers::Manager(level) | Approvers::Managers(level) => demand(*level > 0, "managers are counted from 1"),
        Approvers::Users(users) => demand(!users.is_empty(), "`users` names nobody"),
        Approvers::Chosen { among, .. } => sources(among),
        _ => Ok(()),
    })
}

fn period(text: &str) -> Result<(), String> {
    let is_period = SpanParser::new().parse_span(text).is_ok_and(|span| span.is_positive());
    demand(is_period, &format!("`{text:.100}` is no period; write one such as PT4H or P2D"))
}

fn serial(pattern: &str) -> Result<(), String> {
    pattern.parse::<agendum_model::SerialPattern>().map(drop)
}
