//! Claims a task, comments on it and completes it, all or nothing.

use agendum::{Engine, Files, Start, Variables, vars};

fn main() -> agendum::Result<()> {
    let engine = Engine::builder().bind("com.example.Notify", |_| Ok(())).in_memory()?;
    engine.deploy(Files::new().bytes("leave.bpmn", include_bytes!("models/leave.bpmn")))?;
    let leave = engine.as_user("mei").start(Start::key("leave").variables(vars! { "days": 5 }))?.instance;

    let review = |answer: Variables| {
        engine.as_user("chen").atomically(leave, |unit| {
            let task = unit.tasks()[0];
            unit.claim(task, "chen")?;
            unit.comment(task, "Enjoy!")?;
            unit.complete(task, answer.clone())
        })
    };

    // Without `approved` the gateway fails, and takes the claim and the comment with it.
    println!("{}", review(vars! {}).unwrap_err());
    assert!(engine.history(leave)?.comments.is_empty());

    assert!(review(vars! { "approved": true })?.ended);
    assert_eq!(engine.history(leave)?.comments.len(), 1);
    Ok(())
}
