//! Finding out what is stuck, and repairing it.

use agendum::Repair;

use super::Api;
use super::jobs::JobFilter;
use super::listing::Listing;

pub(super) fn declare(api: &mut Api) {
    api.about("Repairs");
    api.on("GET /incident-groups", "Group incidents by cause", |request, filter: JobFilter| {
        Ok(Listing::from(request.engine.incident_groups(filter.query()?)?))
    });
    api.on("POST /repairs/{target}", "Repair an instance, token, task or job", |request, repair: Repair| {
        Ok(request.engine.repair(request.subject()?, repair)?)
    });
    api.on("POST /repairs/{target}/plan", "Plan a repair", |request, repair: Repair| {
        Ok(request.engine.plan_repair(request.subject()?, repair)?)
    });
}
