use std::collections::HashSet;
use std::io::{BufRead, BufReader};

use agendum::{Engine, Input, Instance, InstanceQuery, JobQuery, Jobs, Phase, State, TaskQuery};

use crate::support::*;

const STEPS: usize = 3;

/// Each completion writes a variable, a task and a timer, so half of one would show.
fn counting_desk() -> Desk {
    let (mut elements, mut extra) = (Vec::new(), String::new());
    for step in 0..STEPS {
        elements.push(format!(r#"<userTask id="task{step}"/>"#));
        elements.push(format!(
            r#"<serviceTask id="count{step}" f:expression="${{done + 1}}" f:resultVariableName="done"/>"#
        ));
        extra += &format!(
            r#"<boundaryEvent id="timer{step}" attachedToRef="task{step}"><timerEventDefinition>
               <timeDuration>P1D</timeDuration></timerEventDefinition></boundaryEvent>{}"#,
            flow(&format!("timer{step}"), "pEnd")
        );
    }
    let desk = Desk::new();
    desk.write("p.bpmn", &file(&process("p", &elements.iter().map(String::as_str).collect::<Vec<_>>(), &extra)));
    desk
}

/// Kills 32 callers in mid-work, and returns the lines that they had printed in full.
fn acknowledged_before_a_kill(desk: &Desk, at_least: usize) -> Vec<String> {
    let arguments = "bench p.bpmn --db p.db --var done=0 --instances 100000000 --callers 32 --trace";
    let mut child = desk.command(arguments).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut acknowledged: Vec<_> = lines.by_ref().take(at_least).collect();
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None, "it ended by itself: {acknowledged:?}");
    acknowledged.extend(lines);
    acknowledged
}

/// The journal, the state and the query rows of an instance all tell of the same number of completions.
fn assert_whole(engine: &Engine, instance: &Instance) {
    let id = instance.id;
    let journal = engine.journal(id).unwrap();
    let done = journal.len() - 1;
    let mut folded = State::new(id.family);
    journal.iter().for_each(|entry| folded.fold(entry).unwrap());
    assert_eq!((folded.is_running(), instance.ended.is_none()), (done < STEPS, done < STEPS), "{id}");
    assert_eq!(engine.tasks(TaskQuery::new().instance(id).ended()).unwrap().len(), done, "{id}");

    let tasks = engine.tasks(TaskQuery::new().instance(id)).unwrap().into_iter().map(|task| task.node);
    let timers = engine.jobs(JobQuery::new().instance(id)).unwrap().into_iter().map(|job| job.node);
    let open: Vec<_> = tasks.chain(timers).map(|node| node.to_string()).collect();
    if done == STEPS {
        return assert_eq!(open, [""; 0], "{id}");
    }
    assert_eq!(open, [format!("task{done}"), format!("timer{done}")], "{id}");
    assert_eq!(engine.variable(id, "done").unwrap().unwrap().as_i64(), Some(done as i64), "{id}");
    assert_eq!(engine.state(id).unwrap().tables(), folded.tables(), "{id}");
}

#[test]
fn a_kill_under_load_loses_no_acknowledged_command_and_leaves_no_half_of_one() {
    let desk = counting_desk();
    let mut acknowledged = Vec::new();
    let reopen = || Engine::builder().jobs(Jobs::Manual).open_file(desk.path("p.db")).unwrap();
    for at_least in [1, 40, 333, 1000, 150] {
        acknowledged.extend(acknowledged_before_a_kill(&desk, at_least));
        let engine = reopen();
        let instances = engine.instances(InstanceQuery::new().phase(Phase::Any)).unwrap();
        let started = instances.iter().map(|instance| format!("started {}", instance.id));
        let completed =
            engine.tasks(TaskQuery::new().ended()).unwrap().into_iter().map(|task| format!("completed {}", task.id));
        let stored: HashSet<_> = started.chain(completed).collect();
        acknowledged.iter().for_each(|line| assert!(stored.contains(line), "lost: {line}"));
        instances.iter().for_each(|instance| assert_whole(&engine, instance));
    }

    let engine = reopen();
    assert!(!engine.instances(InstanceQuery::new()).unwrap().is_empty(), "no kill interrupted an instance");
    while let Some(task) = engine.tasks(TaskQuery::new().limit(1)).unwrap().first() {
        engine.complete(task.id, Input::default()).unwrap();
    }
    assert!(engine.instances(InstanceQuery::new()).unwrap().is_empty());
}

fn all_at_once(desk: &Desk, commands: impl IntoIterator<Item = String>) -> Vec<Ran> {
    std::thread::scope(|scope| {
        let running: Vec<_> = commands.into_iter().map(|command| scope.spawn(move || desk.run(&command))).collect();
        running.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn several_processes_share_one_new_file_without_a_lock_error() {
    let desk = counting_desk();
    let bench = "bench p.bpmn --db p.db --var done=0 --instances 50 --callers 4";
    for ran in all_at_once(&desk, vec![bench.to_owned(); 6]) {
        ran.expect(0);
    }
    assert_eq!(each(&desk.json("list --ended --db p.db"), "id").len(), 300);
}

#[test]
fn processes_that_work_on_one_instance_see_no_conflict() {
    let rounds =
        "<multiInstanceLoopCharacteristics><loopCardinality>12</loopCardinality></multiInstanceLoopCharacteristics>";
    let desk = Desk::with_process(&[&format!(r#"<userTask id="sign">{rounds}</userTask>"#)]);
    desk.text("deploy p.bpmn");
    let started = desk.json("start p");
    for ran in all_at_once(&desk, each(&started["tasks"], "id").iter().map(|task| format!("complete {task}"))) {
        ran.expect(0);
    }
    assert_eq!(each(&desk.json("list --ended"), "id"), [id(&started["instance"])]);
}
