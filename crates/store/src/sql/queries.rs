//! [`Queries`] in SQL.

use super::{Database, SqlStore, cells};
use crate::*;

impl<D: Database> Queries for SqlStore<D> {
    fn deployments(&self, query: &DeploymentQuery) -> Result<Page<Deployment>> {
        self.read(|connection| query.run(connection))
    }

    fn definitions(&self, query: &DefinitionQuery) -> Result<Page<ProcessDefinition>> {
        self.read(|connection| query.run(connection))
    }

    fn instances(&self, query: &InstanceQuery) -> Result<Page<Instance>> {
        self.read(|connection| query.run(connection))
    }

    fn tasks(&self, query: &TaskQuery) -> Result<Page<Task>> {
        self.read(|connection| query.run(connection))
    }

    fn jobs(&self, query: &JobQuery) -> Result<Page<Job>> {
        self.read(|connection| query.run(connection))
    }

    fn subscriptions(&self, query: &SubscriptionQuery) -> Result<Page<Subscription>> {
        self.read(|connection| query.run(connection))
    }

    fn copies(&self, query: &CopyQuery) -> Result<Page<CarbonCopy>> {
        self.read(|connection| query.run(connection))
    }

    fn index_variable(&self, name: &str) -> Result<()> {
        self.write(|connection| {
            let sql = "INSERT INTO indexed_variables (name) VALUES (?1) ON CONFLICT DO NOTHING";
            if connection.execute(sql, cells![name])? > 0 {
                connection.execute("UPDATE variables SET indexed_name = name WHERE name = ?1", cells![name])?;
            }
            Ok(())
        })
    }
}
