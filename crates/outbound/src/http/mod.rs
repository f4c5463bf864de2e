//! The HTTP task: from its fields to a request, and from the response to variables and errors.

mod client;
mod request;

use std::fmt::Display;
use std::sync::Arc;

use agendum_expr::{Context, Error, Value};

use client::Response;
pub use client::{Client, cryptography};
use request::Request;

use crate::Fields;

/// A header or a parameter whose name has one of these holds a credential, which must not get into history.
const SECRET_WORDS: [&str; 9] = ["auth", "cookie", "credential", "key", "pass", "secret", "session", "sign", "token"];
const HIDDEN: &str = "***";

/// The fields that `saveRequestVariables` copies, each to the prefix and its own name capitalised.
const REQUEST_FIELDS: [&str; 12] = [
    "requestMethod",
    "requestUrl",
    "requestHeaders",
    "requestBody",
    "requestBodyEncoding",
    "requestTimeout",
    "disallowRedirects",
    "failStatusCodes",
    "handleStatusCodes",
    "ignoreException",
    "saveRequestVariables",
    "saveResponseParameters",
];

pub fn run(client: &Client, fields: Fields, context: &mut dyn Context) -> Result<(), Error> {
    // `ignoreException` is for the other side's failures. It must not hide that a task can never work.
    let request = Request::new(fields)?;
    client.admit(&request.url).map_err(|reason| fields.invalid("requestUrl", reason))?;

    let prefix = fields.line("resultVariablePrefix")?.unwrap_or_else(|| fields.node_id.into());
    let mut task = Task { fields, prefix, context };
    task.save_request()?;
    let outcome = client.send(request).and_then(|response| {
        task.save_response(&response)?;
        task.judge(&response)
    });
    match outcome {
        Err(error @ (Error::Failed(_) | Error::Thrown { .. })) if fields.flag("ignoreException") => {
            task.context.set_variable(&format!("{}ErrorMessage", task.prefix), error.to_string().into())
        }
        outcome => outcome,
    }
}

struct Task<'a> {
    fields: Fields<'a>,
    prefix: String,
    context: &'a mut dyn Context,
}

impl Task<'_> {
    fn save_request(&mut self) -> Result<(), Error> {
        if !self.fields.flag("saveRequestVariables") {
            return Ok(());
        }
        REQUEST_FIELDS.into_iter().try_for_each(|field| {
            let name = format!("{}{}{}", self.prefix, field[..1].to_uppercase(), &field[1..]);
            self.context.set_variable(&name, self.request_field(field)?)
        })
    }

    fn request_field(&self, field: &str) -> Result<Value, Error> {
        Ok(match field {
            "requestHeaders" => header_lines(self.fields.headers(field)?.into_iter().map(without_secret)).into(),
            "requestUrl" => self.fields.text(field).map(|url| url_without_secrets(&url)).into(),
            "disallowRedirects" | "ignoreException" | "saveRequestVariables" | "saveResponseParameters" => {
                self.fields.flag(field).into()
            }
            _ => self.fields.get(field).cloned().unwrap_or_default(),
        })
    }

    fn save_response(&mut self, response: &Response) -> Result<(), Error> {
        if self.fields.flag("saveResponseParameters") {
            let head = &response.head;
            let headers = head.headers.iter().map(|(name, value)| (name, String::from_utf8_lossy(value.as_bytes())));
            for (name, value) in [
                ("Protocol", Value::from(format!("{:?}", head.version))),
                ("StatusCode", Value::Int(head.status.as_u16().into())),
                ("Reason", head.status.canonical_reason().into()),
                ("Headers", header_lines(headers).into()),
            ] {
                self.save(&format!("{}Response{name}", self.prefix), value)?;
            }
        }
        let name = self.fields.line("responseVariableName")?.unwrap_or_else(|| format!("{}ResponseBody", self.prefix));
        self.save(&name, self.body(response)?)
    }

    fn body(&self, response: &Response) -> Result<Value, Error> {
        if response.body.is_empty() {
            return Ok(Value::Null);
        }
        if !self.fields.flag("saveResponseVariableAsJson") {
            return Ok(response.body.as_str().into());
        }
        match serde_json::from_str(&response.body) {
            Ok(json) => Ok(Value::Json(Arc::new(json))),
            // An error page is seldom JSON, and its status must still reach the model.
            Err(_) if !response.head.status.is_success() => Ok(response.body.as_str().into()),
            Err(cause) => {
                Err(Error::failed(format_args!("the response from {} is not JSON: {cause}", response.origin)))
            }
        }
    }

    fn save(&mut self, name: &str, value: Value) -> Result<(), Error> {
        if self.fields.flag("saveResponseParametersTransient")
            && let Some(Value::Object(execution)) = self.context.implicit("execution")
        {
            return self.context.call(&execution, "setTransientVariable", &[name.into(), value]).map(drop);
        }
        self.context.set_variable(name, value)
    }

    fn judge(&self, response: &Response) -> Result<(), Error> {
        let status = response.head.status;
        let class = format!("{}XX", status.as_u16() / 100);
        let is_listed = |field| {
            let matches = |code: &str| code.trim() == status.as_str() || code.trim().eq_ignore_ascii_case(&class);
            !status.is_success()
                && self.fields.items(field).iter().any(|codes| codes.to_string().split(',').any(matches))
        };
        let (code, message) = (format!("HTTP{}", status.as_str()), format!("{} answered {status}", response.origin));
        if is_listed("handleStatusCodes") {
            Err(Error::Bpmn { code: code.into(), message: Some(message.into()) })
        } else if is_listed("failStatusCodes") {
            Err(Error::failed(format_args!("{code}: {message}")))
        } else {
            Ok(())
        }
    }
}

fn header_lines(headers: impl IntoIterator<Item = (impl Display, impl Display)>) -> String {
    headers.into_iter().map(|(name, value)| format!("{name}: {value}")).collect::<Vec<_>>().join("\n")
}

fn is_secret(name: &str) -> bool {
    SECRET_WORDS.iter().any(|word| name.to_ascii_lowercase().contains(word))
}

fn without_secret((name, value): (String, String)) -> (String, String) {
    let value = if is_secret(&name) { HIDDEN.into() } else { value };
    (name, value)
}

/// The rest stays as it was written.
fn url_without_secrets(url: &str) -> String {
    let login = url.split('/').nth(2).and_then(|authority| authority.rsplit_once('@'));
    let url = login.map_or_else(|| url.into(), |(login, _)| url.replacen(login, HIDDEN, 1));
    let Some((place, query)) = url.split_once('?') else { return url };
    let parameters = query.split('&').map(|parameter| match parameter.split_once('=') {
        Some((name, _)) if is_secret(name) => format!("{name}={HIDDEN}"),
        _ => parameter.into(),
    });
    format!("{place}?{}", parameters.collect::<Vec<_>>().join("&"))
}
