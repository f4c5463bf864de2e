//! Deployments and their files.

use agendum::{
    Cascade, Deployment, DeploymentId, DeploymentOrder, DeploymentQuery, Files, Query, Right, STANDALONE, Test,
};
use serde_json::{Value as Json, json};

use crate::flowable::wire::{Arguments, Paging, Search, Site, required, time};
use crate::web::{Problem, Reply, Request, Result, Route};

const PROCESS_FILES: [&str; 2] = [".bpmn20.xml", ".bpmn"];
const ARCHIVES: [&str; 2] = [".bar", ".zip"];

const SORTS: [(&str, Option<DeploymentOrder>); 4] = [
    ("id", None),
    ("name", Some(DeploymentOrder::Name)),
    ("deployTime", Some(DeploymentOrder::Deployed)),
    ("tenantId", Some(DeploymentOrder::Tenant)),
];

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/repository/deployments", list),
        Route::post("/repository/deployments", deploy),
        Route::get("/repository/deployments/{deployment}", one),
        Route::delete("/repository/deployments/{deployment}", delete),
        Route::get("/repository/deployments/{deployment}/resources", resources),
        Route::get("/repository/deployments/{deployment}/resources/{*resource}", resource),
        Route::get("/repository/deployments/{deployment}/resourcedata/{*resource}", resource_data),
    ]
}

fn list(request: &Request) -> Result<Reply> {
    let (arguments, site) = (Arguments::of(request)?, Site::of(request));
    let query = Search::new(&arguments, DeploymentQuery::new().except_named(STANDALONE))
        .text("name", Deployment::NAME)
        .text("category", Deployment::CATEGORY)
        .with("categoryNotEquals", |query, category: agendum::Text| query.except_in_category(category))
        .test("id parentDeploymentId", Deployment::ID, Test::Equal)
        .test("ids", Deployment::ID, Test::In)
        .test("deployedBefore", Deployment::DEPLOYED, Test::Less)
        .test("deployedAfter", Deployment::DEPLOYED, Test::Greater)
        .tenant(Deployment::TENANT)
        .refuse("parentDeploymentIdLike")
        .finish()?;
    let fetch = |query| request.engine.deployments(query);
    Paging::new(&arguments, &SORTS)?.of_query(query, Query::<Deployment>::order_by, fetch, |it| Ok(show(&site, it)))
}

fn deploy(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Deploy)?;
    let (arguments, upload) = (Arguments::of(request)?, request.upload()?);
    let file = required(upload.files.first(), "a file")?;
    let is_known = |name: &&String| PROCESS_FILES.iter().chain(&ARCHIVES).any(|end| name.to_lowercase().ends_with(end));
    let name = [&file.name, &file.field].into_iter().find(is_known);
    let name = name.ok_or_else(|| Problem::invalid("the file's name must end in .bpmn20.xml, .bpmn, .bar or .zip"))?;
    let stem = name.split('.').next().filter(|stem| !stem.is_empty()).unwrap_or(name);
    let title = arguments.text("deploymentName")?.filter(|title| !title.is_empty()).unwrap_or_else(|| stem.into());
    let tenant = arguments.text("tenantId")?.or(upload.field("tenantId").map(Into::into)).unwrap_or_default();
    let deployed = request.engine.deploy(Files::new().bytes(name, &file.bytes).name(title).tenant(tenant))?;
    Ok(Reply::json(&show(&Site::of(request), &deployed.deployment)).created())
}

fn one(request: &Request) -> Result<Reply> {
    Ok(Reply::json(&show(&Site::of(request), &named(request)?)))
}

fn delete(request: &Request) -> Result<Reply> {
    let instances = if Arguments::of(request)?.flag("cascade")? { Cascade::Erase } else { Cascade::Keep };
    request.engine.delete_deployment(DeploymentId(request.param("deployment")?), instances)?;
    Ok(Reply::empty())
}

fn resources(request: &Request) -> Result<Reply> {
    let (id, site) = (named(request)?.id, Site::of(request));
    let names = request.engine.resource_names(id)?;
    Ok(Reply::json(&names.iter().map(|name| show_resource(&site, id, name)).collect::<Vec<_>>()))
}

fn resource(request: &Request) -> Result<Reply> {
    let (id, name) = (named(request)?.id, request.param::<String>("resource")?);
    match request.engine.resource_names(id)?.iter().any(|own| *own == name.as_str()) {
        true => Ok(Reply::json(&show_resource(&Site::of(request), id, &name))),
        false => Err(Problem::not_found(format_args!("file `{name}` in deployment {id}"))),
    }
}

fn resource_data(request: &Request) -> Result<Reply> {
    download(request, DeploymentId(request.param("deployment")?), &request.param::<String>("resource")?)
}

pub(super) fn download(request: &Request, deployment: DeploymentId, name: &str) -> Result<Reply> {
    Ok(Reply::download(name, Some(media_type(name)), request.engine.resource(deployment, name)?))
}

fn named(request: &Request) -> Result<Deployment> {
    Ok(request.engine.deployment(DeploymentId(request.param("deployment")?))?)
}

fn show(site: &Site, deployment: &Deployment) -> Json {
    json!({
        "id": deployment.id,
        "name": deployment.name,
        "deploymentTime": time::show(deployment.deployed),
        "category": deployment.category,
        "parentDeploymentId": deployment.id,
        "url": site.url("/repository/deployments/{}", &[&deployment.id]),
        "tenantId": deployment.tenant.as_deref().unwrap_or_default(),
    })
}

fn show_resource(site: &Site, deployment: DeploymentId, name: &str) -> Json {
    json!({
        "id": name,
        "url": site.url("/repository/deployments/{}/resources/{}", &[&deployment, &name]),
        "contentUrl": site.url("/repository/deployments/{}/resourcedata/{}", &[&deployment, &name]),
        "mediaType": media_type(name),
        "type": if PROCESS_FILES.iter().any(|end| name.ends_with(end)) { "processDefinition" } else { "resource" },
    })
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "xml" | "bpmn" | "cmmn" | "dmn" => "text/xml",
        "app" | "event" | "form" | "channel" => "application/json",
        "png" => "image/png",
        "txt" => "text/plain",
        _ => "application/octet-stream",
    }
}
