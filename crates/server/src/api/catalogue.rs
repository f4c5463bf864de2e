//! Declaring operations. A handler's own types say how its request is read and what the document shows.

use axum::http::StatusCode;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::listing::{Listing, Paging};
use crate::web::{Reply, Request, Result, Route, Upload};

pub(super) type Describe = fn(&mut SchemaGenerator) -> Schema;

#[derive(Default)]
pub(super) struct Api {
    pub operations: Vec<Operation>,
    subject: &'static str,
}

pub(super) struct Operation {
    pub route: Route,
    pub subject: &'static str,
    /// Also gives its id.
    pub summary: String,
    pub query: Vec<Describe>,
    pub body: Body,
    pub answer: Shape,
}

pub(super) enum Body {
    None,
    Json(Describe),
    Files,
}

/// What a success looks like.
pub(super) struct Shape {
    pub status: StatusCode,
    pub media_type: Option<&'static str>,
    pub schema: Option<Describe>,
}

pub(super) trait Input: DeserializeOwned + JsonSchema + 'static {}

impl<T: DeserializeOwned + JsonSchema + 'static> Input for T {}

/// What a handler can give back.
pub(super) trait Answer: 'static {
    fn reply(self) -> Reply;

    fn shape() -> Shape;
}

/// JSON, or no content for `()`.
impl<T: Serialize + JsonSchema + 'static> Answer for T {
    fn reply(self) -> Reply {
        if size_of::<T>() == 0 { Reply::empty() } else { Reply::json(&self) }
    }

    fn shape() -> Shape {
        match size_of::<T>() {
            0 => Shape { status: StatusCode::NO_CONTENT, media_type: None, schema: None },
            _ => Shape { schema: Some(SchemaGenerator::subschema_for::<T>), ..Shape::of("application/json") },
        }
    }
}

impl Shape {
    pub fn of(media_type: &'static str) -> Self {
        Self { status: StatusCode::OK, media_type: Some(media_type), schema: None }
    }
}

impl Api {
    /// Heads the operations that follow.
    pub fn about(&mut self, subject: &'static str) {
        self.subject = subject;
    }

    /// The route is a method and a path. `GET` and `DELETE` take their input from the query, and others from the body.
    pub fn on<I: Input, A: Answer>(
        &mut self,
        route: &'static str,
        summary: &str,
        handler: fn(&Request, I) -> Result<A>,
    ) {
        if route.starts_with("GET") || route.starts_with("DELETE") {
            let answer = move |request: &Request| handler(request, request.query()?);
            self.add(route, summary, vec![I::json_schema], Body::None, answer);
        } else {
            let body = if size_of::<I>() == 0 { Body::None } else { Body::Json(SchemaGenerator::subschema_for::<I>) };
            self.add(route, summary, Vec::new(), body, move |request| handler(request, request.json()?));
        }
    }

    /// A `GET` that is paged by cursor.
    pub fn list<F: Input, R: Serialize + JsonSchema + 'static>(
        &mut self,
        route: &'static str,
        summary: &str,
        handler: fn(&Request, F, Paging) -> Result<Listing<R>>,
    ) {
        self.add(route, summary, vec![F::json_schema, Paging::json_schema], Body::None, move |request| {
            let is_paging = |name: &str| Paging::NAMES.contains(&name);
            handler(request, request.query_of(|name| !is_paging(name))?, request.query_of(is_paging)?)
        });
    }

    /// A request with files in its body, and the rest in its query.
    pub fn upload<I: Input, A: Answer>(
        &mut self,
        route: &'static str,
        summary: &str,
        handler: fn(&Request, I, Upload) -> Result<A>,
    ) {
        let answer = move |request: &Request| handler(request, request.query()?, request.upload()?);
        self.add(route, summary, vec![I::json_schema], Body::Files, answer);
    }

    /// Lets the operation that was declared last do without credentials.
    pub fn open(&mut self) {
        let opened = self.operations.pop().map(|last| Operation { route: last.route.open(), ..last });
        self.operations.extend(opened);
    }

    pub fn into_routes(self) -> Vec<Route> {
        self.operations.into_iter().map(|operation| operation.route).collect()
    }

    fn add<A: Answer>(
        &mut self,
        route: &'static str,
        summary: &str,
        query: Vec<Describe>,
        body: Body,
        handler: impl Fn(&Request) -> Result<A> + Send + Sync + 'static,
    ) {
        let (method, path) = route.split_once(' ').expect("a route is a method and a path");
        let route = Route::new(method, path, move |request| handler(request).map(A::reply));
        let (subject, summary) = (self.subject, summary.into());
        self.operations.push(Operation { route, subject, summary, query, body, answer: A::shape() });
    }
}
