use agendum::{Files, InstanceQuery, JobQuery, Return, Signers, vars};

use super::Request;
use crate::elements::sketch::*;

const GATEWAYS: &str = r#"<parallelGateway id="fork"/><parallelGateway id="join"/>"#;
const BRANCHES: &str = "start > s > fork > a1 > a2 > join > c > end; fork > b > join";
const CALL: &str = r#"<callActivity id="call" calledElement="check"/>"#;

/// The same two branches in BPMN, jPDL and Snaker.
fn branched() -> [Request; 3] {
    let task = |name: &str, to: &str| format!(r#"<task-node name="{name}"><task/><transition to="{to}"/></task-node>"#);
    let jpdl = format!(
        r#"<process-definition name="main" initial="s">{}<fork name="fork"><transition name="x" to="a1"/>
           <transition name="y" to="b"/></fork><join name="join"><transition to="c"/></join><end-state name="end"/>
           </process-definition>"#,
        [("s", "fork"), ("a1", "a2"), ("a2", "join"), ("b", "join"), ("c", "end")]
            .map(|(name, to)| task(name, to))
            .concat()
    );
    let lines = [("start", "start", "s"), ("task", "s", "fork"), ("fork", "fork", "a1 b"), ("task", "a1", "a2")];
    let more = [
        ("task", "a2", "join"),
        ("task", "b", "join"),
        ("join", "join", "c"),
        ("task", "c", "end"),
        ("end", "end", ""),
    ];
    let node = |(kind, name, to): (&str, &str, &str)| {
        let lines: String =
            to.split_whitespace().map(|to| format!(r#"<transition name="{name}-{to}" to="{to}"/>"#)).collect();
        format!(r#"<{kind} name="{name}">{lines}</{kind}>"#)
    };
    let snaker =
        format!(r#"<process name="main">{}</process>"#, lines.into_iter().chain(more).map(node).collect::<String>());
    [
        Request::start(&graph(GATEWAYS, BRANCHES), ""),
        Request::of(Files::new().bytes("main.jpdl.xml", jpdl)),
        Request::of(Files::new().bytes("main.snaker", snaker)),
    ]
}

#[test]
fn a_return_within_a_branch_leaves_the_other_alone() {
    for request in branched() {
        request.approve("s a1");
        let other = request.seat("b").1;
        assert_eq!(request.back("a2", "a1"), "a1 b");
        assert_eq!(request.seat("b").1, other);
        assert_eq!(request.approve("a1 a2 b"), "c");
    }
}

#[test]
fn a_return_past_the_fork_drops_the_other_branch_whether_it_runs_or_has_arrived() {
    for done in ["s a1", "s a1 b"] {
        for request in branched() {
            request.approve(done);
            assert_eq!(request.back("a2", "s"), "s");
            assert_eq!(request.approve("s a1 a2"), "b");
            assert_eq!(request.approve("b"), "c");
        }
    }
}

#[test]
fn a_return_past_the_join_restores_the_other_branchs_arrival() {
    for request in branched() {
        request.approve("s a1 a2 b");
        assert_eq!(request.back("c", "a1"), "a1");
        assert_eq!(request.approve("a1 a2"), "c");
        assert_eq!(request.back("c", "previous"), "a2 b");
        assert_eq!(request.approve("a2 b"), "c");
        request.approve("c");
        assert_eq!(request.outcome(), "approved");
    }
}

#[test]
fn a_return_to_another_branch_or_a_superseded_pass_is_refused_with_the_legal_targets() {
    for request in branched() {
        request.approve("s a1 b");
        let refusal = request.try_return("a2", "b").unwrap_err().to_string();
        assert!(refusal.ends_with("return to one of: previous, starter, a1, s"), "{refusal}");
        request.back("a2", "s");
        request.approve("s");
        assert_eq!(request.try_return("b", "a1").unwrap_err().code(), "not-allowed");
    }
}

#[test]
fn with_no_starters_step_in_the_model_one_is_supplied() {
    let request = Request::start(&graph("", "start > a > b"), "");
    request.approve("a");
    assert_eq!(request.back("b", "starter"), "start");
    let (mei, task) = request.seat("start:mei");
    mei.resubmit(task, ()).unwrap();
    assert_eq!(request.open(), "a");
}

#[test]
fn a_return_out_of_a_subprocess_cancels_it_with_its_timers() {
    let nodes = sub("sub", &graph("", "start1 > x; start1 > y")) + &boundary("late", "sub", &timer("Duration", "P1D"));
    let request = Request::start(&graph(&nodes, "start > s > sub; late > end"), "");
    request.approve("s");
    assert_eq!(request.back("x", "s"), "s");
    assert!(request.engine.jobs(JobQuery::new()).unwrap().is_empty());
}

#[test]
fn a_return_out_of_a_called_process_needs_the_calls_leave() {
    let processes = [("main", &*graph(CALL, "start > s > call")), ("check", &*graph("", "start1 > x"))];
    let request = Request::start_among(&processes, &[]);
    request.approve("s");
    assert_eq!(request.try_return("x", "s").unwrap_err().code(), "not-allowed");

    let request = Request::start_among(&processes, &[("main", "call: {returnable: true}")]);
    request.approve("s");
    assert_eq!(request.back("x", "s"), "s");
    assert_eq!(request.engine.instances(InstanceQuery::new()).unwrap().len(), 1);
}

#[test]
fn a_return_into_a_finished_subprocess_rebuilds_its_locals_and_boundary_events() {
    let inside = graph(r#"<dataObject id="d" name="draft"/>"#, "start1 > x > y");
    let nodes = sub("sub", &inside) + &boundary("late", "sub", &timer("Duration", "P1D"));
    let request = Request::start(&graph(&nodes, "start > sub > c; late > end"), "");
    request.engine.complete(request.seat("x").1, vars! { "draft": 7 }).unwrap();
    request.approve("y");
    assert_eq!(request.back("c", "y"), "y");
    assert_eq!(request.engine.variable(request.seat("y").1, "draft").unwrap(), Some(7.into()));
    assert_eq!(request.engine.jobs(JobQuery::new()).unwrap().len(), 1);
    assert_eq!(request.back("y", "x"), "x");
    assert_eq!(request.approve("x y"), "c");
}

#[test]
fn a_return_into_a_finished_call_or_repeated_subprocess_starts_it_afresh() {
    let inside = graph("", "start1 > x > y");
    let request = Request::start_among(&[("main", &graph(CALL, "start > call > c")), ("check", &inside)], &[]);
    request.approve("x y");
    assert_eq!(request.back("c", "previous"), "x");

    let request = Request::start(&graph(&sub("sub", &(rounds("", 2) + &inside)), "start > sub > c"), "");
    request.approve("x x y y");
    assert_eq!(request.back("c", "previous"), "x x");
}

#[test]
fn a_return_into_a_countersign_fills_all_seats_anew_and_one_from_it_closes_them_all() {
    let repeated = graph(&format!(r#"<userTask id="vote">{}</userTask>"#, rounds("", 2)), "start > s > vote > c");
    let seated = "vote: {mode: all, approvers: [{users: [ana, bo]}]}";
    for request in [Request::start(&repeated, ""), Request::start(&graph("", "start > s > vote > c"), seated)] {
        request.approve("s vote vote");
        assert_eq!(request.back("c", "vote"), "vote vote");
        assert_eq!(request.approve("vote"), "vote", "old votes must not count");
        let (holder, task) = request.seat("vote");
        holder.add_sign(task, Signers::parallel(["chen"]), ()).unwrap();
        assert_eq!(request.back("vote:chen", "s"), "s");
    }
}

#[test]
fn each_pass_of_a_loop_round_a_fork_waits_for_its_own_arrivals() {
    let nodes = GATEWAYS.to_owned() + r#"<exclusiveGateway id="top"/>"#;
    let request = Request::start(&graph(&nodes, "start > top > fork > a > join > c > top; fork > b > join"), "");
    request.approve("a b c a b");
    assert_eq!(request.back("c", "a"), "a");
    assert_eq!(request.approve("a c"), "a b");
    assert_eq!(request.approve("a"), "b");
}

#[test]
fn a_light_join_fires_once_whether_a_branch_is_empty_long_or_loops() {
    let file = r#"<process name="main"><start name="start"><transition to="fork"/></start>
        <fork name="fork"><transition to="join"/><transition to="a1"/></fork>
        <task name="a1"><transition to="a2"/></task><task name="a2"><transition to="again"/></task>
        <decision name="again"><transition to="a1" expr="${n == 1}"/><transition to="join" expr="${n != 1}"/></decision>
        <join name="join"><transition to="c"/></join><task name="c"><transition to="end"/></task><end name="end"/></process>"#;
    let request = Request::of(Files::new().bytes("main.snaker", file));
    request.approve("a1");
    request.engine.complete(request.seat("a2").1, vars! { "n": 1 }).unwrap();
    assert_eq!(request.approve("a1"), "a2");
    request.engine.complete(request.seat("a2").1, vars! { "n": 2 }).unwrap();
    assert_eq!(request.back("c", "a2"), "a2");
    assert_eq!(request.approve("a2"), "c");
}

#[test]
fn a_return_across_a_service_task_compensates_it_and_calls_it_under_a_new_key() {
    let body = graph(&(service("book") + &undone_by("book", "unbook")), "start > s > book > c");
    let request = Request::start(&body, "");
    request.approve("s");
    assert_eq!(request.withdraw("s").unwrap_err().to_string(), "\"book\" has begun its work");
    assert_eq!(request.back("c", "s"), "s unbook");
    request.approve("s");
    let keys = request.calls.lock().unwrap();
    assert!(keys.len() == 2 && keys[0] != keys[1], "{keys:?}");

    let request = Request::start(&body, "book: {irreversible: true}");
    request.approve("s");
    for target in ["s", "starter"] {
        assert!(request.try_return("c", target).unwrap_err().to_string().contains("cannot be undone"));
    }
}

#[test]
fn a_rejected_call_fails_its_step_under_the_callers_policy() {
    let processes = [("main", &*graph(CALL, "start > s > call > c")), ("check", &*graph("", "start1 > x"))];
    for (policy, open, outcome) in
        [("", "", "rejected"), ("call: {reject: {return: s}}", "s", ""), ("call: {reject: follow}", "c", "")]
    {
        let request = Request::start_among(&processes, &[("main", policy)]);
        request.approve("s");
        assert_eq!((request.reject("x").as_str(), request.outcome().as_str()), (open, outcome));
    }
}

#[test]
fn an_answer_can_be_withdrawn_past_a_join_until_someone_acts_on_it() {
    for request in branched() {
        request.approve("s a1 a2 b");
        assert_eq!(request.withdraw("a1").unwrap_err().to_string(), "a2 has acted since");
        assert_eq!(request.withdraw("a2").unwrap(), "a2");
        assert_eq!(request.approve("a2"), "c");
    }
}

#[test]
fn a_logicflow_completion_rejects_or_returns_by_its_submit_type() {
    let ids = ["start", "a", "b", "c", "end"];
    let node = |id: &&str| serde_json::json!({"id": id, "type": format!("snaker:{}", if id.len() == 1 { "task" } else { id })});
    let edge =
        |ends: &[&str]| serde_json::json!({"id": ends.concat(), "sourceNodeId": ends[0], "targetNodeId": ends[1]});
    let (nodes, edges): (Vec<_>, Vec<_>) = (ids.iter().map(node).collect(), ids.windows(2).map(edge).collect());
    let file = serde_json::json!({"name": "main", "nodes": nodes, "edges": edges}).to_string();
    for (code, open, outcome) in
        [(1, "", "approved"), (2, "", "rejected"), (3, "b", ""), (4, "a", ""), (6, "start", "")]
    {
        let request = Request::of(Files::new().bytes("main.json", &file));
        request.approve("a b");
        request.engine.complete(request.seat("c").1, vars! { "submitType": code, "taskName": "a" }).unwrap();
        assert_eq!((request.open().as_str(), request.outcome().as_str()), (open, outcome), "{code}");
    }
}

#[test]
fn a_recall_after_a_return_that_continued_takes_back_all_the_work() {
    let body = graph(r#"<receiveTask id="wait"/>"#, "start > apply > a > wait > b > end");
    for (steps, draft) in [("", "start"), ("apply: {starter: true}", "apply")] {
        for (done, open) in [(None, "a"), (Some("a"), "")] {
            let request = Request::start(&body, steps);
            request.approve("apply");
            let (holder, task) = request.seat("a");
            holder.return_to(task, Return::to("starter").continuing(), ()).unwrap();
            let (mei, task) = request.seat(draft);
            mei.resubmit(task, ()).unwrap();
            assert_eq!(done.map_or_else(|| request.open(), |seat| request.approve(seat)), open);

            mei.recall(request.instance, ()).unwrap();

            let tokens = request.engine.tokens(request.instance).unwrap();
            assert_eq!(Vec::from_iter(tokens.iter().map(|token| token.node.as_str())), ["main", draft]);
        }
    }
}

#[test]
fn a_recall_does_not_hand_the_starter_a_first_step_that_is_anothers() {
    let jpdl = r#"<process-definition name="main" initial="a"><task-node name="a"><task/><transition to="b"/></task-node>
        <task-node name="b"><task/><transition to="end"/></task-node><end-state name="end"/></process-definition>"#;
    let policy = "process: main\nsteps: {a: {mode: all, approvers: [{users: [ana, bo]}]}}";
    let request = Request::of(Files::new().bytes("main.jpdl.xml", jpdl).bytes("main.policy.yaml", policy));
    let route = request.engine.preview_instance(request.instance).unwrap();
    assert_eq!(route.iter().map(|step| step.node.as_str()).collect::<Vec<_>>(), ["a", "b"]);
    request.engine.as_user("mei").recall(request.instance, ()).unwrap();
    let (mei, task) = request.seat("main:mei");
    mei.resubmit(task, ()).unwrap();
    assert_eq!(request.approve("a:ana"), "a");
    assert_eq!(request.approve("a:bo"), "b");
}
