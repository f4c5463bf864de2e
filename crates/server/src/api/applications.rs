//! The Java applications that have connected over the bridge.

use super::Api;
use super::listing::Listing;
use super::shapes::Nothing;

pub(super) fn declare(api: &mut Api) {
    api.about("Applications");
    api.on("GET /applications", "List applications", |request, _: Nothing| {
        Ok(Listing::from(request.engine.applications()?))
    });
    api.on("DELETE /applications/{application}", "Forget an application", |request, _: Nothing| {
        Ok(request.engine.forget_application(&request.segment("application")?)?)
    });
}
