//! Shows a task's form from a deployed HTML file, and submits what the browser sends back.

use agendum::{Engine, Files, Start, TaskQuery, vars};

fn main() -> agendum::Result<()> {
    let engine = Engine::builder().bind("com.example.Notify", |_| Ok(())).in_memory()?;
    let files = Files::new()
        .bytes("leave.bpmn", include_bytes!("models/leave.bpmn"))
        .bytes("review.html", include_bytes!("models/review.html"));
    engine.deploy(files)?;
    let request = vars! { "days": 5, "reason": "<b>春节</b>" };
    let leave = engine.as_user("mei").start(Start::key("leave").variables(request))?.instance;

    let task = engine.tasks(TaskQuery::new().instance(leave))?[0].id;
    let page = engine.render_task_form(task)?;
    println!("{page}");
    assert!(page.contains("mei asks for 5 days: &lt;b&gt;春节&lt;/b&gt;"));

    assert!(engine.as_user("chen").submit_form(task, [("approved", "true")])?.ended);
    Ok(())
}
