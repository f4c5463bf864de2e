//! Deploys a process, binds its Java class to a closure, and takes one request to its end.

use agendum::{Engine, Files, Start, TaskQuery, vars};

fn main() -> agendum::Result<()> {
    let engine = Engine::builder()
        .bind("com.example.Notify", |call| {
            println!("{} gets {} days off", call.get("employee")?, call.get("days")?);
            Ok(())
        })
        .in_memory()?;
    engine.deploy(Files::new().bytes("leave.bpmn", include_bytes!("models/leave.bpmn")))?;

    let leave = engine.as_user("mei").start(Start::key("leave").variables(vars! { "days": 5 }))?;
    for task in engine.tasks(TaskQuery::new().inbox("chen", ["managers"]))? {
        engine.as_user("chen").complete(task.id, vars! { "approved": true })?;
    }
    assert_eq!(engine.instance(leave.instance)?.end_node.as_deref(), Some("granted"));
    Ok(())
}
