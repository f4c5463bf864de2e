//! What a condition holds a variable against, which shows the kind of value that it expects.

use super::{Access, Expr, Link, Operator, Unary};
use crate::Value;

impl Expr {
    /// Adds the constants that `name` is compared or computed with, and `true` where its truth is tested.
    pub fn comparands(&self, name: &str, is_tested: bool, found: &mut Vec<Value>) {
        match self {
            _ if self.is_name(name) => found.extend(is_tested.then_some(Value::Bool(true))),
            Self::Unary(sign, operand) => operand.comparands(name, matches!(sign, Unary::Not), found),
            Self::Choice(arms, otherwise) => {
                for (test, result) in arms {
                    test.comparands(name, true, found);
                    result.comparands(name, false, found);
                }
                otherwise.comparands(name, false, found);
            }
            Self::Operations(first, rest) => {
                let is_logical = |operator: &Operator| matches!(operator, Operator::And | Operator::Or);
                first.comparands(name, rest.first().is_some_and(|(operator, _)| is_logical(operator)), found);
                rest.iter().for_each(|(operator, operand)| operand.comparands(name, is_logical(operator), found));
                // Each later operand meets the result so far, and not the one before it.
                if let Some((_, second)) = rest.first().filter(|(operator, _)| !is_logical(operator)) {
                    found.extend(constant_against(name, first, second));
                }
            }
            Self::Chain(base, links) => {
                if let [Link { access: Access::Call(method, arguments), .. }] = &links[..]
                    && let ("equals", [other]) = (method.as_str(), &arguments[..])
                {
                    found.extend(constant_against(name, base, other));
                }
            }
            _ => {}
        }
    }

    fn is_name(&self, wanted: &str) -> bool {
        matches!(self, Self::Name(name) | Self::Variable(name) if name == wanted)
    }
}

fn constant_against(name: &str, left: &Expr, right: &Expr) -> Option<Value> {
    match (left, right) {
        (Expr::Constant(value), other) | (other, Expr::Constant(value)) if other.is_name(name) => Some(value.clone()),
        _ => None,
    }
}
