//! Deployments and their files.

use agendum::{Cascade, Deployed, Deployment, DeploymentQuery, Dialect, Files, Report, Right, Text};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Api;
use super::listing::{Listing, Paging};
use super::shapes::{At, Created, File, Given, Nothing};
use crate::web::{Problem, Reply, Request, Result, Upload};

pub(super) fn declare(api: &mut Api) {
    api.about("Deployments");
    api.upload("POST /deployments", "Deploy files", deploy);
    api.upload("POST /checks", "Check files", check);
    api.list("GET /deployments", "List deployments", list);
    api.on("GET /deployments/{deployment}", "Get a deployment", |request, _: Nothing| {
        Ok(request.engine.deployment(request.param("deployment")?)?)
    });
    api.on("DELETE /deployments/{deployment}", "Delete a deployment", |request, Removal { erase_instances }| {
        let instances = if erase_instances == Some(true) { Cascade::Erase } else { Cascade::Keep };
        Ok(request.engine.delete_deployment(request.param("deployment")?, instances)?)
    });
    api.on("GET /deployments/{deployment}/files", "List a deployment's files", |request, _: Nothing| {
        Ok(Listing::from(request.engine.resource_names(request.param("deployment")?)?))
    });
    api.on("GET /deployments/{deployment}/files/{*file}", "Download a deployed file", |request, _: Nothing| {
        let name: String = request.param("file")?;
        Ok(File(Reply::download(&name, None, request.engine.resource(request.param("deployment")?, &name)?)))
    });
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Options {
    /// By default, the name of the first file.
    name: Option<Text>,
    category: Option<Text>,
    tenant: Option<Text>,
    /// By default it is told from each file.
    dialect: Option<Dialect>,
    /// Takes warnings for errors.
    strict: Option<bool>,
    /// Stores nothing if the newest deployment of this name has the same files.
    skip_duplicates: Option<bool>,
    /// Its processes start no instances before this time.
    activate_at: Option<At>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Filter {
    name: Option<Text>,
    category: Option<Text>,
    tenant: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Removal {
    /// Also erases its instances, running and ended. Otherwise a running one refuses the deletion.
    erase_instances: Option<bool>,
}

fn deploy(request: &Request, options: Options, upload: Upload) -> Result<Created<Deployed>> {
    Ok(Created(request.engine.deploy(files(options, upload)?)?))
}

fn check(request: &Request, options: Options, upload: Upload) -> Result<Report> {
    request.engine.require(Right::Deploy)?;
    Ok(request.engine.check(&files(options, upload)?))
}

fn list(request: &Request, filter: Filter, paging: Paging) -> Result<Listing<Deployment>> {
    let query = DeploymentQuery::new()
        .given(filter.name, DeploymentQuery::name)
        .given(filter.category, DeploymentQuery::category)
        .given(filter.tenant, DeploymentQuery::tenant);
    paging.run(query, |query| request.engine.deployments(query))
}

pub(super) fn files(options: Options, upload: Upload) -> Result<Files> {
    if let Some((field, _)) = upload.fields.first() {
        return Err(Problem::invalid(format_args!("the part `{field}` has no file name; options go in the query")));
    }
    let first = upload.files.first().ok_or_else(|| Problem::invalid("the upload has no file"))?;
    let files = Files::new()
        .name(options.name.unwrap_or_else(|| first.name.as_str().into()))
        .given(options.category, Files::category)
        .given(options.tenant, Files::tenant)
        .given(options.dialect, Files::dialect)
        .given(options.activate_at, |files, At(time)| files.activate_at(time))
        .when(options.strict, Files::strict)
        .when(options.skip_duplicates, Files::skip_duplicates);
    Ok(upload.files.iter().fold(files, |files, file| files.bytes(&file.name, &file.bytes)))
}
