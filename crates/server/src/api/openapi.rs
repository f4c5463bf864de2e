//! The OpenAPI document, made from the declared operations.

use std::sync::LazyLock;

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Value as Json, json};

use super::catalogue::{Body, Describe, Operation};
use super::{BASE, Details};

const SCHEMAS: &str = "/components/schemas/";

pub(super) static DOCUMENT: LazyLock<String> = LazyLock::new(|| document().to_string());

fn document() -> Json {
    let settings =
        |prefix: &str| SchemaSettings::draft2020_12().with(|it| it.definitions_path = prefix.to_owned().into());
    // A type that goes both ways has fields that a request may leave out and a reply always has.
    let mut requests = settings("/components/requests/").for_deserialize().into_generator();
    let mut replies = settings(SCHEMAS).for_serialize().into_generator();
    let problem = json!({ "application/problem+json": { "schema": replies.subschema_for::<Details>() } });
    let mut paths = json!({});
    for operation in super::api().operations {
        let (path, method) = (operation.route.path.replace("{*", "{"), operation.route.method.to_lowercase());
        paths[[BASE, &path].concat()][method] = describe(&operation, &mut requests, &mut replies);
    }
    let mut schemas = replies.take_definitions(true);
    schemas.extend(requests.take_definitions(true).into_iter().map(|(name, schema)| (format!("In.{name}"), schema)));
    let document = json!({
        "openapi": "3.1.0",
        "info": { "title": "Agendum", "version": env!("CARGO_PKG_VERSION") },
        "security": [{ "token": [] }, { "password": [] }],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "responses": { "Problem": { "description": "The request failed", "content": problem } },
            "parameters": {
                "ActingFor": header("Agendum-User", "The user whom a service or an admin acts for, percent-encoded"),
                "RequestKey": header("Idempotency-Key", "Makes the request safe to repeat: it takes effect once"),
            },
            "securitySchemes": {
                "token": { "type": "http", "scheme": "bearer" },
                "password": { "type": "http", "scheme": "basic" },
            },
        },
    });
    let joined = document.to_string().replace("#/components/requests/", &format!("#{SCHEMAS}In."));
    serde_json::from_str(&joined).unwrap_or(document)
}

fn describe(operation: &Operation, requests: &mut SchemaGenerator, replies: &mut SchemaGenerator) -> Json {
    let Operation { route, subject, summary, query, body, answer } = operation;
    let in_path = route.path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')).map(|name| {
        json!({ "name": name.trim_start_matches('*'), "in": "path", "required": true, "schema": { "type": "string" } })
    });
    let mut parameters: Vec<_> = in_path.chain(query.iter().flat_map(|part| in_query(*part, requests))).collect();
    let headers = if route.method == "GET" { &["ActingFor"][..] } else { &["ActingFor", "RequestKey"] };
    parameters.extend(headers.iter().map(|name| json!({ "$ref": format!("#/components/parameters/{name}") })));

    let mut success = json!({ "description": answer.status.canonical_reason() });
    if let Some(media_type) = answer.media_type {
        success["content"] =
            json!({ media_type: { "schema": answer.schema.map_or(json!({}), |it| it(replies).into()) } });
    }
    let mut described = json!({
        "operationId": id_from(summary),
        "summary": summary,
        "tags": [subject],
        "parameters": parameters,
        "responses": { answer.status.as_str(): success, "default": { "$ref": "#/components/responses/Problem" } },
    });
    if route.is_open {
        described["security"] = json!([]);
    }
    let files = json!({ "type": "array", "items": { "type": "string", "format": "binary" } });
    let (media_type, schema) = match body {
        Body::None => return described,
        Body::Json(schema) => ("application/json", schema(requests).into()),
        Body::Files => {
            ("multipart/form-data", json!({ "type": "object", "properties": { "file": files }, "required": ["file"] }))
        }
    };
    described["requestBody"] = json!({ "required": true, "content": { media_type: { "schema": schema } } });
    described
}

/// Each field of a struct is a parameter.
fn in_query(part: Describe, requests: &mut SchemaGenerator) -> Vec<Json> {
    let mut whole = part(requests).to_value();
    let required = whole["required"].as_array().cloned().unwrap_or_default();
    let fields = whole["properties"].as_object_mut().map(std::mem::take).unwrap_or_default();
    let parameter = |(name, mut schema): (String, Json)| {
        let description = schema.as_object_mut().and_then(|schema| schema.remove("description")).unwrap_or(json!(""));
        let is_required = required.contains(&json!(name));
        json!({ "name": name, "in": "query", "description": description, "required": is_required, "schema": without_null(schema) })
    };
    fields.into_iter().map(parameter).collect()
}

/// A query has no null; a parameter is left out instead.
fn without_null(mut schema: Json) -> Json {
    if let Some([only, _]) = schema.get("anyOf").and_then(Json::as_array).map(Vec::as_slice) {
        return only.clone();
    }
    if let Some(only) = schema.get("type").and_then(|types| types.get(0)).cloned() {
        schema["type"] = only;
    }
    schema
        .get_mut("enum")
        .and_then(Json::as_array_mut)
        .into_iter()
        .for_each(|values| values.retain(|it| !it.is_null()));
    schema
}

fn header(name: &str, description: &str) -> Json {
    json!({ "name": name, "in": "header", "description": description, "schema": { "type": "string", "minLength": 1 } })
}

/// `Claim a task` is `claim_task`.
fn id_from(summary: &str) -> String {
    let lower = summary.to_lowercase().replace("'s", "");
    let words = lower.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !matches!(*word, "" | "a" | "an" | "the")).collect::<Vec<_>>().join("_")
}
