//! Keeps a row of the application's own and starts its process, in one PostgreSQL transaction.
//!
//! Usage: `host_transaction postgres://USER:PASSWORD@HOST/DATABASE`

use agendum::postgres::tokio_postgres::{self, NoTls};
use agendum::{Engine, Files, Start, vars};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let url = std::env::args().nth(1).ok_or("give the URL of a PostgreSQL database")?;
    let engine = Engine::open(&url)?;
    engine.deploy(Files::new().bytes("leave.bpmn", include_bytes!("models/leave.bpmn")))?;
    let (mut client, connection) = tokio_postgres::connect(&url, NoTls).await?;
    tokio::spawn(connection);
    client.batch_execute("CREATE TEMPORARY TABLE absences (instance text, days int CHECK (days <= 20))").await?;

    for days in [5, 40] {
        let mut shared = engine.as_user("mei").enlist(client.transaction().await?).await?;
        let leave =
            shared.run(move |engine| engine.start(Start::key("leave").variables(vars! { "days": days }))).await?;
        match shared.execute("INSERT INTO absences VALUES ($1, $2)", &[&leave.instance.to_string(), &days]).await {
            Ok(_) => shared.commit().await?,
            Err(_too_long) => shared.rollback().await?,
        }
        println!(
            "{days} days: the request {}",
            if engine.instance(leave.instance).is_ok() { "runs" } else { "is gone" }
        );
    }
    Ok(())
}
