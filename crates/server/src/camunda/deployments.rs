//! Deployments and their files. A deployment's source is kept as its category.

use agendum::{
    Cascade, Deployed, Deployment, DeploymentId, DeploymentOrder, DeploymentQuery, Engine, Files, Page, Test, Text,
};
use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde_json::{Value as Json, json};

use super::lists::{self, List, Scope};
use super::search::Term;
use super::wire::{Definitions, date, parse_date, self_link, switch};
use crate::vendors::definition_id;
use crate::web::{Problem, Reply, Request, Result, Route, Upload, UploadedFile};

/// How many of the deployments with the same name are looked through for a file's last version.
const MAX_LOOK_BACK: u64 = 1_000;

pub(super) fn routes() -> Vec<Route> {
    let mut routes = lists::readable::<Deployments>("/deployment", "/deployment/count");
    routes.extend([
        Route::post("/deployment/create", create),
        Route::get("/deployment/{deployment}", |request| Ok(Reply::json(&show(&named(request)?)))),
        Route::delete("/deployment/{deployment}", delete),
        Route::get("/deployment/{deployment}/resources", resources),
        Route::get("/deployment/{deployment}/resources/{resource}", |request| {
            resource(request).map(|(deployment, name)| Reply::json(&show_resource(deployment, &name)))
        }),
        Route::get("/deployment/{deployment}/resources/{resource}/data", |request| {
            let (deployment, name) = resource(request)?;
            Ok(Reply::download(&name, None, request.engine.resource(deployment, &name)?))
        }),
    ]);
    routes
}

struct Deployments;

impl List for Deployments {
    type Record = Deployment;
    const NAME: &str = "deployment";
    const REFUSED: &[&str] = &[];

    fn all() -> DeploymentQuery {
        DeploymentQuery::new()
    }

    fn filter(query: DeploymentQuery, term: Term, _: &Scope) -> Result<DeploymentQuery> {
        match term.name {
            "id" => term.test(query, Deployment::ID, Test::Equal),
            "name" => term.test(query, Deployment::NAME, Test::Equal),
            "nameLike" => term.test(query, Deployment::NAME, Test::Like),
            "source" => term.test(query, Deployment::CATEGORY, Test::Equal),
            "withoutSource" => term.flag(query, |query| query.filter(Deployment::CATEGORY, Test::Unset)),
            "tenantIdIn" => Ok(query.filter(Deployment::TENANT, term.tenants("includeDeploymentsWithoutTenantId")?)),
            "withoutTenantId" => term.flag(query, |query| query.tenant("")),
            "after" => term.test(query, Deployment::DEPLOYED, Test::Greater),
            "before" => term.test(query, Deployment::DEPLOYED, Test::Less),
            _ => term.pass(query),
        }
    }

    fn sort(query: DeploymentQuery, key: &str) -> Option<DeploymentQuery> {
        Some(query.order_by(match key {
            "id" | "deploymentTime" => DeploymentOrder::Deployed,
            "name" => DeploymentOrder::Name,
            "tenantId" => DeploymentOrder::Tenant,
            _ => return None,
        }))
    }

    fn find(query: DeploymentQuery, scope: &Scope) -> Result<Page<Deployment>> {
        Ok(scope.engine.deployments(query)?)
    }

    fn show(deployment: &Deployment, _: &Definitions) -> Result<Json> {
        Ok(show(deployment))
    }
}

fn show(Deployment { id, name, category, tenant, deployed, .. }: &Deployment) -> Json {
    json!({
        "id": id, "name": name, "source": category, "tenantId": tenant, "deploymentTime": date(*deployed), "links": [],
    })
}

fn named(request: &Request) -> Result<Deployment> {
    Ok(request.engine.deployment(DeploymentId(request.param("deployment")?))?)
}

fn create(request: &Request) -> Result<Reply> {
    let upload = request.upload()?;
    let Deployed { deployment, definitions, duplicate, .. } =
        request.engine.deploy(files(&request.engine, &upload)?)?;
    let shown = definitions.iter().map(|it| (definition_id(it), super::definitions::show(it, &request.engine)));
    let mut reply = show(&deployment);
    reply["links"] = self_link(request, format_args!("/deployment/{}", deployment.id));
    reply["deployedProcessDefinitions"] =
        if duplicate || definitions.is_empty() { Json::Null } else { shown.collect() };
    for other in ["Case", "Decision", "DecisionRequirements"] {
        reply[format!("deployed{other}Definitions")] = Json::Null;
    }
    Ok(Reply::json(&reply))
}

fn files(engine: &Engine, upload: &Upload) -> Result<Files> {
    let field = |name| upload.field(name).map(str::trim).filter(|text| !text.is_empty());
    let is_on = |name| field(name).is_some_and(|text| text.eq_ignore_ascii_case("true"));
    let (name, tenant) = (field("deployment-name"), engine.tenant_for(field("tenant-id"))?.unwrap_or_default());
    let mut parts: Vec<_> = upload.files.iter().collect();
    if parts.is_empty() {
        return Err(Problem::invalid("the upload has no file; each part that is one needs a `filename`"));
    }
    let mut files = Files::new().tenant(&tenant);
    let mut skips_duplicates = is_on("enable-duplicate-filtering");
    if is_on("deploy-changed-only") {
        let test = name.map_or(Test::Unset, |name| Test::Equal(name.into()));
        let earlier = DeploymentQuery::new().filter(Deployment::NAME, test).tenant(&tenant).descending();
        let earlier = engine.deployments(earlier.limit(MAX_LOOK_BACK))?;
        let changed = changed_among(engine, &earlier, &parts)?;
        match earlier.first().filter(|_| changed.is_empty()) {
            // Offering the newest deployment's own files again finds it as their duplicate.
            Some(newest) => {
                for name in engine.resource_names(newest.id)? {
                    files = files.bytes(&name, engine.resource(newest.id, &name)?);
                }
                (parts, skips_duplicates) = (Vec::new(), true);
            }
            None => parts.retain(|part| changed.contains(&stem(&part.name))),
        }
    }
    files = parts.iter().fold(files, |files, part| files.bytes(&part.name, &part.bytes));
    files = name.into_iter().fold(files, Files::name);
    files = field("deployment-source").into_iter().fold(files, Files::category);
    files =
        field("deployment-activation-time").map(parse_date).transpose()?.into_iter().fold(files, Files::activate_at);
    Ok(if skips_duplicates { files.skip_duplicates() } else { files })
}

/// The stems of the files that differ from their last version. A process and its policy share one, and stay together.
fn changed_among<'u>(engine: &Engine, earlier: &[Deployment], parts: &[&'u UploadedFile]) -> Result<Vec<&'u str>> {
    let (mut unseen, mut changed) = (parts.to_vec(), Vec::new());
    for deployment in earlier {
        let names = engine.resource_names(deployment.id)?;
        for part in unseen.extract_if(.., |part| names.iter().any(|name| *name == *part.name)) {
            changed.extend((engine.resource(deployment.id, &part.name)? != part.bytes).then(|| stem(&part.name)));
        }
        if unseen.is_empty() {
            break;
        }
    }
    Ok(changed.into_iter().chain(unseen.iter().map(|part| stem(&part.name))).collect())
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

fn delete(request: &Request) -> Result<Reply> {
    let instances = if switch(request, "cascade") == Some(true) { Cascade::Erase } else { Cascade::Keep };
    request.engine.delete_deployment(DeploymentId(request.param("deployment")?), instances)?;
    Ok(Reply::empty())
}

fn resources(request: &Request) -> Result<Reply> {
    let id = named(request)?.id;
    Ok(Reply::json(&request.engine.resource_names(id)?.iter().map(|name| show_resource(id, name)).collect::<Json>()))
}

fn resource(request: &Request) -> Result<(DeploymentId, Text)> {
    let (deployment, id) = (named(request)?.id, request.param::<String>("resource")?);
    let name = request.engine.resource_names(deployment)?.into_iter().find(|name| resource_id(name) == id);
    Ok((deployment, name.ok_or_else(|| Problem::not_found(format_args!("resource {id} in deployment {deployment}")))?))
}

/// Clients put it in a path as it is.
fn resource_id(name: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(name)
}

fn show_resource(deployment: DeploymentId, name: &str) -> Json {
    json!({ "id": resource_id(name), "name": name, "deploymentId": deployment })
}
