//! Moving an instance's tokens.

use agendum::{Move, Repair, Right, Text};

use super::done;
use super::executions::Execution;
use crate::flowable::wire::Arguments;
use crate::web::{Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::post("/runtime/process-instances/{instance}/change-state", move_nodes),
        Route::post("/runtime/executions/{token}/change-state", move_token),
    ]
}

fn move_nodes(request: &Request) -> Result<Reply> {
    let arguments = Arguments::of(request)?;
    let (from, to): (Vec<Text>, Vec<Text>) =
        (arguments.require("cancelActivityIds")?, arguments.require("startActivityIds")?);
    request.engine.repair(request.param("instance")?, moving(Move::nodes(from), to))?;
    Ok(done())
}

fn move_token(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Operate)?;
    let (token, to) =
        (Execution::named(request)?.token, Arguments::of(request)?.require::<Vec<Text>>("startActivityIds")?);
    request.engine.repair(token, moving(Move::token(token), to))?;
    Ok(done())
}

/// The reason is in the words by which Flowable's clients know such a task in history.
fn moving(tokens: Move, to: Vec<Text>) -> Repair {
    let reason = format!("Change activity to {}", to.join(","));
    Repair::from(tokens.to(to)).because(reason)
}
