//! Diagrams of definitions and instances.

use agendum::drawing::Drawing;

use super::{definitions, instances};
use crate::web::{Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/repository/process-definitions/{definition}/image", of_definition),
        Route::get("/runtime/process-instances/{instance}/diagram", of_instance),
    ]
}

fn of_definition(request: &Request) -> Result<Reply> {
    image(&request.engine.draw_definition(definitions::named(request)?.id)?)
}

fn of_instance(request: &Request) -> Result<Reply> {
    image(&request.engine.draw_instance(instances::named(request)?.id, None)?)
}

#[cfg(feature = "png")]
fn image(drawing: &Drawing) -> Result<Reply> {
    Ok(Reply::inert("image/png", drawing.png().map_err(crate::Problem::invalid)?.bytes))
}

#[cfg(not(feature = "png"))]
fn image(drawing: &Drawing) -> Result<Reply> {
    Ok(Reply::inert("image/svg+xml", drawing.svg()))
}
