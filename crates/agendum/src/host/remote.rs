//! Handlers, beans and directories that another program serves over HTTP.

use std::sync::Arc;
use std::time::Duration;

use agendum_expr::{Text, Variables};
use agendum_outbound::{Outbound, Settings, SigningKey, Url};
use jiff::Timestamp;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::Extensions;
use super::effects::Effects;
use crate::{Behaviour, Builder, Call, Circle, Department, Directory, Failure, Next, Refusal, User};

/// A URL that answers calls while their command waits. Bind it like any [`Behaviour`].
///
/// The allowed hosts do not apply to it, since it comes from the host and not from a process file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remote {
    /// What the calls are posted to.
    pub url: Url,
    /// Signs them.
    pub secret: Option<SigningKey>,
    /// How long an answer may take; 10 by default.
    pub timeout_seconds: Option<u32>,
    /// The only variables to send.
    pub variables: Option<Vec<Text>>,
}

/// A [`Remote`] that answers for people.
struct RemoteDirectory(Remote, Arc<Outbound>);

/// The engine's connections, and the host's code with a remote directory put on them.
pub(crate) fn way_out(settings: &Settings, mut extensions: Extensions) -> Result<(Arc<Outbound>, Extensions), Refusal> {
    let outbound = Arc::new(Outbound::new(settings).map_err(|error| Refusal::Invalid(error.to_string()))?);
    if let Some(remote) = extensions.remote_directory.take() {
        extensions.directory = Some(Arc::new(RemoteDirectory(remote, outbound.clone())));
    }
    Ok((outbound, extensions))
}

/// Other programs.
impl Builder {
    /// Lets another program answer the calls of a bean's methods.
    pub fn remote_bean(self, name: impl Into<Text>, remote: Remote) -> Self {
        self.bean(name, move |call, method, arguments| {
            let effects = remote.call(call, json!({ "method": method, "arguments": arguments }))?;
            let result = effects.result.clone();
            effects.apply(call).map(|_| result)
        })
    }

    /// Lets another program be the [directory](Self::directory).
    pub fn remote_directory(mut self, remote: Remote) -> Self {
        self.extensions.remote_directory = Some(remote);
        self
    }
}

impl Remote {
    /// Unsigned, with all variables.
    pub fn new(url: Url) -> Self {
        Self { url, secret: None, timeout_seconds: None, variables: None }
    }

    fn call(&self, call: &mut Call, mut request: Json) -> Result<Effects, Failure> {
        let variables = match &self.variables {
            Some(names) => names.iter().map(|name| Ok((name, call.get(name)?))).collect::<Result<Variables, Failure>>(),
            None => call.variables(),
        };
        let (key, site) = (call.idempotency_key(), call.site());
        let task = site.task.and_then(|id| call.state()?.tables().tasks.get(&id.local));
        request["task"] =
            json!(task.map(|task| json!({ "name": task.name, "assignee": task.assignee, "owner": task.owner })));
        request["kind"] = json!(call.kind());
        request["name"] = json!(call.name());
        request["key"] = json!(key);
        request["site"] = json!(site);
        request["fields"] = json!(call.fields()?);
        request["variables"] = json!(variables?);
        self.ask(&call.runtime.outbound, &key, &request)
    }

    /// An empty answer counts as `{}`.
    fn ask<T: DeserializeOwned>(&self, outbound: &Outbound, id: &str, request: &Json) -> Result<T, Failure> {
        let (body, patience) = (request.to_string(), Duration::from_secs(self.timeout_seconds.unwrap_or(10).into()));
        let signature = self.secret.iter().flat_map(|key| key.sign(id, Timestamp::now().as_second(), body.as_bytes()));
        let answer = outbound.post(&self.url, &Vec::from_iter(signature), body.as_bytes(), patience);
        let answer =
            answer.map_err(|reason| Failure::of_class(["java.io.IOException", "java.lang.Exception"], reason))?;
        let origin = || self.url.origin().ascii_serialization();
        serde_json::from_slice(if answer.is_empty() { b"{}" } else { &answer })
            .map_err(|error| Failure::new(format_args!("the answer of {} cannot be used: {error}", origin())))
    }
}

impl Behaviour for Remote {
    fn enter(&self, call: &mut Call) -> Result<Next, Failure> {
        self.call(call, json!({ "resuming": false }))?.apply(call)
    }

    fn resume(&self, call: &mut Call) -> Result<Next, Failure> {
        self.call(call, json!({ "resuming": true }))?.apply(call)
    }
}

impl RemoteDirectory {
    fn ask<T: DeserializeOwned>(&self, question: &str, id: &str) -> Result<T, Failure> {
        let request = json!({ "kind": "directory", "question": question, "id": id });
        // An answer without a result must fail, and not mean that there is nobody.
        let answer: Json = self.0.ask(&self.1, &format!("{:032x}", fastrand::u128(..)), &request)?;
        Ok(T::deserialize(answer.get("result").ok_or_else(|| Failure::new("its answer has no `result`"))?)?)
    }
}

impl Directory for RemoteDirectory {
    fn user(&self, id: &str) -> Result<Option<User>, Failure> {
        self.ask("user", id)
    }

    fn department(&self, id: &str) -> Result<Option<Department>, Failure> {
        self.ask("department", id)
    }

    fn members(&self, of: Circle<'_>) -> Result<Vec<Text>, Failure> {
        match of {
            Circle::Group(id) => self.ask("group-members", id),
            Circle::Post(id) => self.ask("post-members", id),
            Circle::Department(id) => self.ask("department-members", id),
        }
    }
}
