//! Exclusive gateway: each arriving token leaves by one flow.

use crate::step::{At, Exit, Then};
use crate::{Result, Step};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Then> {
    // File order breaks ties, and later conditions are not evaluated: models depend on both.
    for flow in at.conditional_flows() {
        if step.is_open(at, flow)? {
            return Ok(Then::Leave(Exit::by(flow)));
        }
    }
    at.node.default_flow.map(|flow| Then::Leave(Exit::by(flow))).ok_or_else(|| step.no_flow_matched(at))
}
