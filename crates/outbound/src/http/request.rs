//! What an HTTP task asks for, and how a redirect changes that.

use std::time::Duration;

use agendum_expr::{Error, Value};
use encoding_rs::{Encoding, UTF_8};
use ureq::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use ureq::http::{Method, StatusCode};
use url::Url;

use crate::Fields;

const METHODS: [Method; 7] =
    [Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE, Method::HEAD, Method::OPTIONS];

/// Headers that could take a request to another host behind an allowed one, or split it in two.
const RESERVED: [HeaderName; 3] = [header::HOST, header::CONTENT_LENGTH, header::TRANSFER_ENCODING];

/// The headers that follow a redirect to another origin. Any other could be a credential, whatever its name.
const HARMLESS: [HeaderName; 4] = [header::ACCEPT, header::ACCEPT_LANGUAGE, header::CONTENT_TYPE, header::USER_AGENT];

pub struct Request {
    pub method: Method,
    pub url: Url,
    pub headers: HeaderMap,
    pub body: Option<Vec<u8>>,
    pub timeout: Option<Duration>,
    pub follows_redirects: bool,
}

impl Request {
    pub fn new(fields: Fields) -> Result<Self, Error> {
        let mut request = Self {
            method: method(fields)?,
            url: fields.required("requestUrl")?.parse().map_err(|cause| fields.invalid("requestUrl", cause))?,
            headers: headers(fields)?,
            body: None,
            timeout: timeout(fields)?,
            follows_redirects: !fields.flag("disallowRedirects"),
        };
        if let Some(body) = fields.get("requestBody").filter(|_| !matches!(request.method, Method::GET | Method::HEAD))
        {
            request.set_body(body, fields)?;
        }
        Ok(request)
    }

    fn set_body(&mut self, body: &Value, fields: Fields) -> Result<(), Error> {
        let (bytes, content_type) = match body {
            Value::Bytes(bytes) => (bytes.to_vec(), "application/octet-stream".into()),
            Value::Json(_) | Value::Map(_) | Value::List(_) => {
                encode(&body.to_json().to_string(), "application/json", fields)?
            }
            other => encode(&other.to_string(), "text/plain", fields)?,
        };
        let content_type = HeaderValue::try_from(content_type).map_err(Error::failed)?;
        self.headers.entry(header::CONTENT_TYPE).or_insert(content_type);
        self.body = Some(bytes);
        Ok(())
    }

    /// The request to make of `url`, to which this one was redirected with `status`.
    pub fn redirect(mut self, status: StatusCode, url: Url) -> Self {
        let is_repeated = matches!(status.as_u16(), 307 | 308)
            || self.method == Method::HEAD
            || (status != StatusCode::SEE_OTHER && self.method != Method::POST);
        if !is_repeated {
            (self.method, self.body) = (Method::GET, None);
            self.headers.remove(header::CONTENT_TYPE);
        }
        if url.origin() != self.url.origin() {
            let harmless = self.headers.iter().filter(|(name, _)| HARMLESS.contains(name));
            self.headers = harmless.map(|(name, value)| (name.clone(), value.clone())).collect();
        }
        Self { url, ..self }
    }
}

fn method(fields: Fields) -> Result<Method, Error> {
    let name = fields.required("requestMethod")?;
    let method = METHODS.into_iter().find(|method| method.as_str().eq_ignore_ascii_case(&name));
    method.ok_or_else(|| fields.invalid("requestMethod", format_args!("\"{name}\" is none of {METHODS:?}")))
}

fn headers(fields: Fields) -> Result<HeaderMap, Error> {
    let mut headers = HeaderMap::new();
    for (name, value) in fields.headers("requestHeaders")? {
        let invalid =
            |reason: &dyn std::fmt::Display| fields.invalid("requestHeaders", format_args!("`{name}`: {reason}"));
        let key = HeaderName::try_from(&name).map_err(|cause| invalid(&cause))?;
        if RESERVED.contains(&key) {
            return Err(invalid(&"the engine sets this header itself"));
        }
        let mut value = HeaderValue::try_from(value).map_err(|cause| invalid(&cause))?;
        value.set_sensitive(!HARMLESS.contains(&key));
        headers.try_append(key, value).map_err(|cause| invalid(&cause))?;
    }
    Ok(headers)
}

fn timeout(fields: Fields) -> Result<Option<Duration>, Error> {
    let Some(text) = fields.line("requestTimeout")? else { return Ok(None) };
    let malformed = |_| fields.invalid("requestTimeout", format_args!("\"{text}\" is not a number of milliseconds"));
    Ok(Some(Duration::from_millis(text.parse().map_err(malformed)?)).filter(|timeout| !timeout.is_zero()))
}

/// The bytes of `text` in the task's encoding, and the content type that describes them.
fn encode(text: &str, media_type: &str, fields: Fields) -> Result<(Vec<u8>, String), Error> {
    const FIELD: &str = "requestBodyEncoding";
    let encoding = match fields.line(FIELD)? {
        None => UTF_8,
        Some(label) => Encoding::for_label(label.as_bytes())
            .filter(|encoding| encoding.output_encoding() == *encoding)
            .ok_or_else(|| fields.invalid(FIELD, format_args!("\"{label}\" is not a supported encoding")))?,
    };
    match encoding.encode(text) {
        (bytes, _, false) => Ok((bytes.into(), format!("{media_type}; charset={}", encoding.name()))),
        _ => Err(fields.invalid(FIELD, format_args!("the body has characters that {} lacks", encoding.name()))),
    }
}
