use crate::support::*;

/// Each node is `KIND NAME TARGET...`.
fn written(nodes: &[&str], element: impl Fn(&str, &str, String) -> String) -> String {
    let node = |node: &&str| {
        let words: Vec<_> = node.split(' ').collect();
        element(
            words[0],
            words[1],
            words[2..].iter().map(|to| format!(r#"<transition name="to-{to}" to="{to}"/>"#)).collect(),
        )
    };
    nodes.iter().map(node).collect()
}

fn check_file(name: &str, root: &str, nodes: &[&str]) -> Vec<String> {
    let nodes = written(nodes, |kind, name, ways| format!("\n<{kind} name=\"{name}\">{ways}</{kind}>"));
    named(&agendum_analysis::check(&read_all(name, &format!("<{root} name=\"p\">{nodes}</{root}>"), None)[0], &[]))
}

fn jpdl(nodes: &[&str]) -> Vec<String> {
    check_file("p.jpdl.xml", "process-definition", &[&["start-state start fork", "end-state end"], nodes].concat())
}

fn snaker(nodes: &[&str]) -> Vec<String> {
    check_file("p.snaker", "process", &[&["start start fork", "end end"], nodes].concat())
}

#[test]
fn nested_forks_of_a_chart_in_a_loop_are_sound() {
    let inner = ["fork inner b c", "state b innerJoin", "state c innerJoin", "join innerJoin join"];
    let outer = ["fork fork a inner", "state a join", "join join check", "state check fork end"];
    assert_eq!(jpdl(&[inner, outer].concat()), NOTHING);
}

#[test]
fn a_child_that_goes_back_to_its_fork_runs_its_siblings_twice() {
    assert_eq!(jpdl(&["fork fork a b", "state a join", "state b join fork", "join join end"]), ["runs-twice a"]);
}

#[test]
fn a_child_that_ends_alone_can_keep_its_join_from_going_on() {
    let findings = jpdl(&["fork fork a b", "state a join", "state b join quit", "join join end", r#"end-state quit"#]);
    assert_eq!(findings, ["skipped-join join"]);
}

#[test]
fn a_chart_has_dead_ends_endless_loops_and_unreachable_nodes() {
    let findings = jpdl(&["state fork a b end", "state a", "state b c", "state c b", "state lost end"]);
    assert_eq!(findings, ["dead-end a", "endless-loop b", "unreachable lost"]);
}

#[test]
fn a_light_flow_must_join_its_branches_before_the_end() {
    assert_eq!(snaker(&["fork fork a b", "task a join", "task b join", "join join end"]), NOTHING);
    assert_eq!(snaker(&["fork fork a b", "task a end", "task b end"]), ["early-end end"]);
    assert_eq!(snaker(&["task fork end", "task lost end"]), ["unreachable lost"]);
}
