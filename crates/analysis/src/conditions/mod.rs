//! Which of a node's conditions can hold together.
//!
//! Conditions that ask about the same things form a group, and are tried on a sample from every range that their
//! constants mark off. Groups are taken to be independent.

mod samples;

use std::collections::BTreeSet;

use agendum_expr::{Expression, Logic, Subject};
use agendum_model::{Code, Flow, Phrase};

use crate::budget::Budget;
use crate::flood::{Flood, OrderedMap};
pub use samples::Doubt;
use samples::{Sample, Usage};

/// How many combinations of samples a group may have.
const MAX_CASES: usize = 4096;

/// Conditions by their positions.
pub type Set = Vec<usize>;

pub struct Conditions {
    pub groups: Vec<Group>,
}

pub struct Group {
    /// Each set of members that can be the ones that hold.
    pub outcomes: BTreeSet<Set>,
    /// The likeliest case in which none holds.
    gap: Option<Gap>,
}

/// A case in which no condition holds.
#[derive(Clone)]
pub struct Gap {
    pub doubt: Doubt,
    /// Such as `amount is 500`.
    pub facts: Vec<Phrase>,
}

/// What a flow's condition asks. A script that reads as an expression is taken for one.
pub fn logic_of(flow: &Flow) -> Logic {
    match &flow.condition {
        None => Logic::Always(true),
        Some(Code::Expression(expression)) => expression.logic(),
        Some(script) => {
            let source = script.source().unwrap_or_default().trim().trim_end_matches(';');
            Expression::parse(&format!("${{{source}}}")).map_or(Logic::Unknown, |expression| expression.logic())
        }
    }
}

impl Conditions {
    pub fn new(conditions: &[Logic], budget: &Budget) -> Self {
        let asked: Vec<_> = conditions.iter().map(|logic| samples::usages([logic])).collect();
        let mut askers = OrderedMap::<&Subject, Vec<usize>>::default();
        for (position, usages) in asked.iter().enumerate() {
            usages.iter().flat_map(|usages| usages.keys()).for_each(|it| askers.entry(it).or_default().push(position));
        }
        let (mut groups, mut is_grouped) = (Vec::new(), vec![false; conditions.len()]);
        for first in 0..conditions.len() {
            if is_grouped[first] {
                continue;
            }
            let related = Flood::new([first], |position| {
                let subjects = asked[position].iter().flat_map(|usages| usages.keys());
                subjects.filter_map(|subject| askers.swap_remove(*subject)).flatten().collect::<Vec<_>>()
            });
            let mut members: Set = related.iter().collect();
            members.sort_unstable();
            members.iter().for_each(|&member| is_grouped[member] = true);
            match Group::sampled(&members, conditions, budget) {
                Some(group) => groups.push(group),
                None => groups.extend(members.into_iter().map(Group::unknown)),
            }
        }
        Self { groups }
    }

    /// The conditions that can be the first to hold.
    pub fn firsts(&self) -> BTreeSet<usize> {
        let first = |set: &Set| set.first().copied().unwrap_or(usize::MAX);
        let latest = self.groups.iter().filter_map(|group| group.outcomes.iter().map(first).max()).min();
        let firsts = self.groups.iter().flat_map(|group| &group.outcomes).filter_map(|set| set.first().copied());
        firsts.filter(|&position| Some(position) <= latest).collect()
    }

    pub fn gap(&self) -> Option<Gap> {
        self.groups.iter().try_fold(Gap { doubt: Doubt::None, facts: Vec::new() }, |mut all, group| {
            let gap = group.gap.as_ref()?;
            all.facts.extend(gap.facts.iter().cloned());
            Some(Gap { doubt: all.doubt.max(gap.doubt), ..all })
        })
    }
}

impl Group {
    fn unknown(member: usize) -> Self {
        Self { outcomes: [vec![], vec![member]].into(), gap: Some(Gap { doubt: Doubt::Remote, facts: Vec::new() }) }
    }

    /// `None` if the conditions are not understood, or have too many cases.
    fn sampled(members: &[usize], conditions: &[Logic], budget: &Budget) -> Option<Self> {
        let usages = samples::usages(members.iter().map(|&member| &conditions[member]))?;
        budget.spend(usages.values().map(|usage| usage.count().pow(2)).sum())?;
        let samples: Vec<_> = usages.values().map(Usage::samples).collect();
        let cases =
            samples.iter().try_fold(1, |cases, of_one| Some(cases * of_one.len()).filter(|&n| n <= MAX_CASES))?;
        budget.spend(cases * usages.values().map(Usage::count).sum::<usize>())?;
        let mut group = Self { outcomes: BTreeSet::new(), gap: None };
        for mut case in 0..cases {
            let mut chosen = Vec::new();
            for of_one in &samples {
                chosen.push(&of_one[case % of_one.len()]);
                case /= of_one.len();
            }
            let sample_of = |subject: &Subject| chosen[usages.get_index_of(subject).unwrap_or_default()];
            let holding: Set = members.iter().copied().filter(|&it| holds(&conditions[it], &sample_of)).collect();
            let doubt = chosen.iter().map(|sample| sample.doubt).max().unwrap_or(Doubt::None);
            if holding.is_empty() && group.gap.as_ref().is_none_or(|gap| doubt < gap.doubt) {
                let facts = usages.keys().zip(&chosen).map(|(subject, sample)| sample.describe(subject)).collect();
                group.gap = Some(Gap { doubt, facts });
            }
            group.outcomes.insert(holding);
        }
        Some(group)
    }
}

fn holds<'s>(logic: &Logic, sample_of: &impl Fn(&Subject) -> &'s Sample) -> bool {
    match logic {
        Logic::Always(truth) => *truth,
        Logic::Not(inner) => !holds(inner, sample_of),
        Logic::All(parts) => parts.iter().all(|part| holds(part, sample_of)),
        Logic::Any(parts) => parts.iter().any(|part| holds(part, sample_of)),
        Logic::Equals(subject, value) => sample_of(subject).compare(value).is_some_and(|side| side.is_eq()),
        Logic::Beyond(subject, side, value) => sample_of(subject).compare(value) == Some(*side),
        Logic::Unknown => false,
    }
}
