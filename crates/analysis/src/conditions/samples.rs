//! The values worth trying for one thing that conditions ask about.

use std::cmp::Ordering;

use agendum_expr::{Logic, Subject, Text, Value};
use agendum_model::{Phrase, phrase};

use crate::flood::OrderedMap;

/// How much reason there is to think that a value never comes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    None,
    /// It is not among the values that the conditions list, or comes from host code that may know better.
    Unlisted,
    /// Nothing is known of the condition.
    Remote,
}

/// Expressions turn text into a number or a boolean to compare it with one, so `'1'` is `1` here.
#[derive(Clone, PartialEq)]
enum Point {
    Null,
    Bool(bool),
    Number(f64),
    Text(Text),
    /// Equal to no constant.
    Other,
}

impl From<&Value> for Point {
    fn from(value: &Value) -> Self {
        let text = value.to_string();
        match (value.is_null(), text.parse(), text.parse::<f64>()) {
            (true, ..) => Self::Null,
            (_, Ok(truth), _) => Self::Bool(truth),
            (_, _, Ok(number)) if number.is_finite() => Self::Number(number),
            _ => Self::Text(text.into()),
        }
    }
}

pub struct Sample {
    point: Point,
    pub doubt: Doubt,
}

impl Sample {
    pub fn compare(&self, constant: &Value) -> Option<Ordering> {
        match (&self.point, &Point::from(constant)) {
            (Point::Number(own), Point::Number(other)) => own.partial_cmp(other),
            (own, other) => (own == other).then_some(Ordering::Equal),
        }
    }

    pub fn describe(&self, subject: &Subject) -> Phrase {
        match (subject, &self.point) {
            (Subject::Order(a, b), Point::Number(sign)) if *sign < 0.0 => phrase!("less", "{a} is less than {b}", a, b),
            (Subject::Order(a, b), Point::Number(sign)) if *sign > 0.0 => {
                phrase!("greater", "{a} is more than {b}", a, b)
            }
            (Subject::Order(a, b), Point::Number(_)) => phrase!("equal", "{a} equals {b}", a, b),
            (Subject::Order(a, b), _) => phrase!("unequal", "{a} differs from {b}", a, b),
            (Subject::Term(term), Point::Null) => phrase!("is-null", "{term} is null", term),
            (Subject::Term(term), Point::Bool(truth)) => phrase!("is", "{term} is {value}", term, value = truth),
            (Subject::Term(term), Point::Number(number)) => phrase!("is", "{term} is {value}", term, value = number),
            (Subject::Term(term), Point::Text(text)) => phrase!("is-text", "{term} is '{text}'", term, text),
            (Subject::Term(term), Point::Other) => phrase!("is-other", "{term} has any other value", term),
        }
    }
}

/// What one subject is compared with.
#[derive(Default)]
pub struct Usage {
    constants: Vec<Point>,
    is_ordered: bool,
    is_computed: bool,
}

/// `None` if a part of the conditions is not understood.
pub fn usages<'l>(conditions: impl IntoIterator<Item = &'l Logic>) -> Option<OrderedMap<&'l Subject, Usage>> {
    let mut usages = OrderedMap::<_, Usage>::default();
    let mut pending: std::collections::VecDeque<_> = conditions.into_iter().collect();
    while let Some(logic) = pending.pop_front() {
        match logic {
            Logic::Always(_) => {}
            Logic::Not(inner) => pending.push_back(inner),
            Logic::All(parts) | Logic::Any(parts) => pending.extend(parts),
            Logic::Equals(subject, value) | Logic::Beyond(subject, _, value) => {
                let (usage, point) = (usages.entry(subject).or_default(), Point::from(value));
                let is_ordered = matches!(logic, Logic::Beyond(..));
                if is_ordered && !matches!(point, Point::Number(_)) {
                    return None;
                }
                usage.is_ordered |= is_ordered;
                usage.is_computed = matches!(subject, Subject::Term(term) if term.contains('('));
                usage.constants.push(point);
            }
            Logic::Unknown => return None,
        }
    }
    Some(usages)
}

impl Usage {
    /// How often the subject is compared.
    pub fn count(&self) -> usize {
        self.constants.len()
    }

    pub fn samples(&self) -> Vec<Sample> {
        let mut points = Vec::new();
        for point in &self.constants {
            let opposite = if let Point::Bool(truth) = point { Some(Point::Bool(!truth)) } else { None };
            for point in [point.clone()].into_iter().chain(opposite) {
                if !points.iter().any(|(known, _)| *known == point) {
                    points.push((point, Doubt::None));
                }
            }
        }
        if self.is_ordered {
            points.extend(self.between_numbers().into_iter().map(|(number, doubt)| (Point::Number(number), doubt)));
        } else if !points.iter().any(|(point, _)| matches!(point, Point::Bool(_))) {
            points.push((Point::Other, Doubt::Unlisted));
        }
        let least = if self.is_computed { Doubt::Unlisted } else { Doubt::None };
        points.into_iter().map(|(point, doubt)| Sample { point, doubt: doubt.max(least) }).collect()
    }

    /// Whoever writes `<= 3` and `>= 4` counts in whole numbers, and whoever begins at 0 expects nothing below.
    fn between_numbers(&self) -> Vec<(f64, Doubt)> {
        let number = |point: &Point| if let Point::Number(number) = *point { Some(number) } else { None };
        let mut numbers: Vec<_> = self.constants.iter().filter_map(number).collect();
        numbers.sort_by(f64::total_cmp);
        numbers.dedup();
        let are_whole = numbers.iter().all(|number| number.fract() == 0.0);
        let inner = numbers.windows(2).filter_map(|pair| match are_whole {
            true => Some(pair[0] + 1.0).filter(|&next| next < pair[1]),
            false => Some(pair[0].midpoint(pair[1])),
        });
        let above = numbers.last().map(|last| last + 1.0);
        let below = numbers
            .first()
            .map(|&first| (first - 1.0, if (0.0..=1.0).contains(&first) { Doubt::Unlisted } else { Doubt::None }));
        inner.chain(above).map(|number| (number, Doubt::None)).chain(below).collect()
    }
}
