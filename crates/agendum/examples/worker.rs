//! Hands a Java class's work to a worker, which fetches jobs by topic.

use std::time::Duration;

use agendum::{Engine, Fetch, Files, InstanceQuery, Start, TaskQuery, vars};

fn main() -> agendum::Result<()> {
    let engine = Engine::builder().bind_worker("com.example.Notify", "letters").in_memory()?;
    engine.deploy(Files::new().bytes("leave.bpmn", include_bytes!("models/leave.bpmn")))?;
    for employee in ["mei", "omar"] {
        engine.as_user(employee).start(Start::key("leave").variables(vars! { "days": 2 }))?;
    }
    for task in engine.tasks(TaskQuery::new())? {
        engine.complete(task.id, vars! { "approved": true })?;
    }

    let worker = engine.worker("mail-room");
    for job in worker.fetch(Fetch::topic("letters").limit(10).lease(Duration::from_secs(60)))? {
        println!("writing to {}", job.variables.get("employee").cloned().unwrap_or_default());
        worker.complete(job.id, vars! { "notified": true })?;
    }
    assert!(engine.instances(InstanceQuery::new())?.is_empty());
    Ok(())
}
