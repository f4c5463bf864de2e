//! Comments, attachments and links on tasks and instances. The history lists the first two.

use std::sync::Arc;

use agendum::{Enclosure, Label, Link, Text};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Api;
use super::listing::Listing;
use super::shapes::{Created, File, Made, Nothing};
use crate::web::{Problem, Reply, Request, Result};

pub(super) fn declare(api: &mut Api) {
    api.about("Comments and attachments");
    api.on("POST /instances/{instance}/comments", "Comment on an instance", comment);
    api.on("POST /tasks/{task}/comments", "Comment on a task", comment);
    api.on("DELETE /comments/{comment}", "Retract a comment", retract);
    api.on("POST /instances/{instance}/attachments", "Attach to an instance", attach);
    api.on("POST /tasks/{task}/attachments", "Attach to a task", attach);
    api.on("DELETE /attachments/{attachment}", "Retract an attachment", retract);
    api.on("GET /attachments/{attachment}", "Download an attachment", |request, _: Nothing| {
        let file = request.engine.attachment(request.subject()?)?;
        Ok(File(Reply::download(&file.name, file.media_type.as_deref(), file.bytes.to_vec())))
    });

    api.about("Links");
    api.on("GET /instances/{instance}/links", "List an instance's links", links);
    api.on("GET /tasks/{task}/links", "List a task's links", links);
    api.on("POST /instances/{instance}/links", "Link to an instance", link);
    api.on("POST /tasks/{task}/links", "Link to a task", link);
    api.on("POST /instances/{instance}/links/remove", "Unlink from an instance", unlink);
    api.on("POST /tasks/{task}/links/remove", "Unlink from a task", unlink);
}

/// Bytes in Base64.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline)]
pub(super) struct Base64(pub Arc<[u8]>);

impl TryFrom<String> for Base64 {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        BASE64_STANDARD.decode(text).map(|bytes| Self(bytes.into()))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewComment {
    text: Text,
    /// The application's own word for what sort of comment it is.
    kind: Option<Text>,
}

/// A file with its `content`, or only the `url` of one.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewAttachment {
    name: Text,
    description: Option<Text>,
    media_type: Option<Text>,
    content: Option<Base64>,
    url: Option<Text>,
}

fn comment(request: &Request, NewComment { text, kind }: NewComment) -> Result<Created<Made>> {
    Ok(Created(Made { id: request.engine.comment_of_kind(request.subject()?, text, kind)? }))
}

fn attach(request: &Request, file: NewAttachment) -> Result<Created<Made>> {
    let NewAttachment { name, description, media_type, content, url } = file;
    if content.is_some() == url.is_some() {
        return Err(Problem::invalid("give either `content` or `url`"));
    }
    let enclosure = Enclosure { label: Label { name, description, media_type, url }, bytes: content.map(|it| it.0) };
    Ok(Created(Made { id: request.engine.attach(request.subject()?, enclosure)? }))
}

fn retract(request: &Request, _: Nothing) -> Result<()> {
    Ok(request.engine.retract(request.subject()?)?)
}

fn links(request: &Request, _: Nothing) -> Result<Listing<Link>> {
    Ok(request.engine.links(request.subject()?)?.into())
}

fn link(request: &Request, link: Link) -> Result<()> {
    Ok(request.engine.link(request.subject()?, link)?)
}

fn unlink(request: &Request, link: Link) -> Result<()> {
    Ok(request.engine.unlink(request.subject()?, link)?)
}
