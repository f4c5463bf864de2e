//! How replies refer to things: by absolute URLs, and to definitions by `key:version:number`.

use std::fmt::Display;
use std::sync::Arc;

use agendum::{Definition, DefinitionId, Engine, Id, Text};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value as Json;

use crate::web::{Request, Result};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':').remove(b'@');

pub(in crate::flowable) struct Site<'r> {
    base: String,
    /// Not held to the caller's permit. It only names the definitions of records that the caller has been given.
    host: &'r Engine,
    is_detailed: bool,
}

impl<'r> Site<'r> {
    pub fn of(request: &'r Request) -> Self {
        let is_detailed = request.query_pairs().any(|(name, value)| name == "detailed" && value == "true");
        Self { base: request.base_url(), host: &request.app.engine, is_detailed }
    }

    /// If the URL asks for them, adds the fields that the vendors' Java interfaces have and Flowable's replies lack.
    pub fn detail(&self, mut shown: Json, more: impl FnOnce() -> Json) -> Json {
        if self.is_detailed
            && let (Json::Object(shown), Json::Object(more)) = (&mut shown, more())
        {
            shown.extend(more);
        }
        shown
    }

    pub fn is_activiti(&self) -> bool {
        self.base.ends_with("/activiti-rest/service")
    }

    /// Each `{}` in the path takes the next of the parts, escaped.
    pub fn url(&self, path: &str, parts: &[&dyn Display]) -> String {
        Self::below(&self.base, path, parts)
    }

    /// The same, after another URL.
    pub fn below(url: &str, path: &str, parts: &[&dyn Display]) -> String {
        let (mut url, mut parts) = (url.to_owned(), parts.iter());
        for piece in path.split("{}") {
            url.push_str(piece);
            url.extend(parts.next().map(|part| utf8_percent_encode(&part.to_string(), ESCAPED).to_string()));
        }
        url
    }

    pub fn instance(&self, id: Id) -> String {
        self.url("/runtime/process-instances/{}", &[&id])
    }

    pub fn historic_instance(&self, id: Id) -> String {
        self.url("/history/historic-process-instances/{}", &[&id])
    }

    pub fn execution(&self, id: Id) -> String {
        self.url("/runtime/executions/{}", &[&id])
    }

    pub fn task(&self, id: impl Display) -> String {
        self.url("/runtime/tasks/{}", &[&id])
    }

    pub fn historic_task(&self, id: Id) -> String {
        self.url("/history/historic-task-instances/{}", &[&id])
    }

    /// Its id and its URL.
    pub fn definition(&self, id: DefinitionId) -> Result<(Text, String)> {
        let id = self.host.long_id(id)?;
        let url = self.url("/repository/process-definitions/{}", &[&id]);
        Ok((id, url))
    }

    pub fn model(&self, id: DefinitionId) -> Result<Arc<Definition>> {
        Ok(self.host.model(id)?)
    }

    /// The name of the node with this id.
    pub fn node_name(&self, definition: DefinitionId, node: &str) -> Result<Option<Text>> {
        let model = self.model(definition)?;
        Ok(model.find(node).and_then(|node| model[node].name.clone()))
    }
}
