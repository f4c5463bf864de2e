//! Drawings, and the figures behind heat maps.

use agendum::Right;
use agendum::drawing::{Drawing, Measure, with_layout};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Api;
use super::catalogue::{Answer, Shape};
use super::shapes::{File, Nothing};
use crate::web::{Problem, Reply, Request, Result, Upload};

const SVG: &str = "image/svg+xml";

pub(super) fn declare(api: &mut Api) {
    api.about("Diagrams");
    api.on("GET /definitions/{definition}/diagram", "Draw a definition", |request, Heat { heat }| {
        let (engine, id) = (&request.engine, request.param("definition")?);
        Ok(Svg(heat.map_or_else(|| engine.draw_definition(id), |measure| engine.draw_heat(id, measure))?))
    });
    api.on("GET /definitions/{definition}/figures", "Get a definition's figures", |request, _: Nothing| {
        Ok(request.engine.figures(request.param("definition")?)?)
    });
    api.on("GET /instances/{instance}/diagram", "Draw an instance", |request, AsOf { revision }| {
        Ok(Svg(request.engine.draw_instance(request.subject()?, revision)?))
    });
    api.upload("POST /layouts", "Lay out a BPMN file", lay_out);
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Heat {
    /// Adds a heat map, with the tokens and incidents at each node.
    heat: Option<Measure>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AsOf {
    /// As it was after this many commands.
    revision: Option<u64>,
}

struct Svg(Drawing);

impl Answer for Svg {
    fn reply(self) -> Reply {
        Reply::inert(SVG, self.0.svg())
    }

    fn shape() -> Shape {
        Shape::of(SVG)
    }
}

fn lay_out(request: &Request, _: Nothing, upload: Upload) -> Result<File> {
    request.engine.require(Right::Deploy)?;
    let [file] = &upload.files[..] else { return Err(Problem::invalid("upload exactly one file")) };
    Ok(File(Reply::download(&file.name, Some("application/xml"), with_layout(&file.name, &file.bytes)?)))
}
