//! One round trip to the server.

use std::sync::Arc;

use agendum_store::Result;
use foldhash::HashMap;
use futures_util::TryStreamExt;
use futures_util::future::join_all;
use tokio_postgres::types::Type;
use tokio_postgres::{Client, Row};

use crate::error::translate;
use crate::statements::Statement;
use crate::value::Encoded;

/// A plan that was made for empty tables can be ruinous for full ones, long before PostgreSQL analyses them anew.
/// So a statement is planned again each time its uses have doubled, and at least this often.
const USES_OF_A_PLAN: u64 = 250;

/// How many statements a connection keeps prepared.
const MAX_PREPARED: usize = 256;

/// Carries errands to the server.
pub(crate) trait Wire {
    fn run(&self, errand: Errand) -> Result<Vec<Answer>>;
}

pub(crate) struct Errand {
    /// They are all sent before any is answered.
    pub calls: Vec<Call>,
    /// If not, nothing is lost with the connection, and the errand can be repeated on another.
    pub is_in_transaction: bool,
}

pub(crate) enum Call {
    /// Statements without parameters or results.
    Script(String),
    Run(Arc<Statement>, Vec<Encoded>),
    /// Asks for the types of a statement's parameters.
    Describe(String),
}

#[derive(Default)]
pub(crate) struct Answer {
    pub rows: Vec<Row>,
    pub changed: u64,
    pub types: Vec<Type>,
}

/// The statements that a connection has prepared, and how often each has run.
#[derive(Default)]
pub(crate) struct Prepared(HashMap<Arc<str>, (tokio_postgres::Statement, u64)>);

impl Errand {
    /// Fails as the first call that fails. Without `prepared`, nothing is left behind in the server's session.
    pub async fn perform(&self, client: &Client, mut prepared: Option<&mut Prepared>) -> Result<Vec<Answer>> {
        let mut pipeline = Vec::with_capacity(self.calls.len());
        for call in &self.calls {
            let handle = match (call, &mut prepared) {
                (Call::Run(statement, _), Some(prepared)) => Some(prepared.get(client, statement).await?),
                _ => None,
            };
            pipeline.push(call.perform(client, handle));
        }
        // The driver sends each call when it is first polled, and that is in order.
        join_all(pipeline).await.into_iter().map(|answer| answer.map_err(translate)).collect()
    }
}

impl Call {
    async fn perform(
        &self,
        client: &Client,
        handle: Option<tokio_postgres::Statement>,
    ) -> Result<Answer, tokio_postgres::Error> {
        let mut answer = Answer::default();
        match self {
            Self::Script(script) => client.batch_execute(script).await?,
            Self::Describe(sql) => answer.types = client.prepare(sql).await?.params().into(),
            Self::Run(statement, params) => {
                let mut rows = std::pin::pin!(match handle {
                    Some(handle) => client.query_raw(&handle, params).await?,
                    None => client.query_typed_raw(&statement.sql, params.iter().zip(statement.types.clone())).await?,
                });
                answer.rows = rows.as_mut().try_collect().await?;
                answer.changed = rows.rows_affected().unwrap_or_default();
            }
        }
        Ok(answer)
    }
}

impl Prepared {
    async fn get(&mut self, client: &Client, statement: &Statement) -> Result<tokio_postgres::Statement> {
        let uses = match self.0.get_mut(&statement.sql) {
            Some((handle, uses)) => {
                *uses += 1;
                if !uses.is_power_of_two() && !uses.is_multiple_of(USES_OF_A_PLAN) {
                    return Ok(handle.clone());
                }
                *uses
            }
            None => 1,
        };
        if self.0.len() >= MAX_PREPARED {
            self.0.clear();
        }
        let handle = client.prepare_typed(&statement.sql, &statement.types).await.map_err(translate)?;
        self.0.insert(statement.sql.clone(), (handle.clone(), uses));
        Ok(handle)
    }
}
