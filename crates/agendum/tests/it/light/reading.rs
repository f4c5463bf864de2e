//! What the readers refuse, warn of and keep.

use agendum::model::Point;
use agendum::{Engine, Files};

/// Each diagnostic as `line code`.
fn findings(name: &str, text: &str) -> Vec<String> {
    let diagnostics = Engine::builder().check(&Files::new().bytes(name, text)).diagnostics;
    assert!(diagnostics.iter().all(|diagnostic| !diagnostic.advice.is_empty()));
    diagnostics.iter().map(|diagnostic| format!("{} {}", diagnostic.span.line, diagnostic.code)).collect()
}

#[test]
fn all_faults_of_an_xml_file_are_reported_with_their_lines() {
    let text = "<process name='p'>
        <start name='s'><transition to='a'/><transition to='b'/><transition to='c'/><transition to='d'/>
          <transition to='nowhere'/></start>
        <task name='a' performType='SOME'
          asignee='mei'><transition to='e'/></task>
        <gate name='b'><transition to='e'/></gate>
        <subprocess name='c' processName='x'><transition to='e'/></subprocess>
        <decision name='d' expr='T(Math).random()'><transition to='e'/></decision>
        <end name='e'/>
        <end name='e'/>
      </process>";
    let expected = ["3 dangling-flow", "4 bad-setting", "5 ignored", "6 unknown-node", "7 latest-version"];
    let rest = ["8 bad-expression", "10 duplicate-id"];
    assert_eq!(findings("p.snaker", text), [&expected[..], &rest].concat());
}

#[test]
fn all_faults_of_a_json_file_are_reported_with_their_lines() {
    let text = r#"{"name": "请假", "nodes": [
        {"id": "a", "type": "snaker:task", "properties": {
          "expireTime": "3 days"}},
        7,
        {"id": "d", "type": "snaker:decision"}],
      "edges": [{"sourceNodeId": "d", "targetNodeId": "a"}, {"sourceNodeId": "a", "targetNodeId": "d"},
        {"sourceNodeId": "a", "targetNodeId": "b"}]}"#;
    assert_eq!(
        findings("p.json", text),
        ["1 bad-start", "3 bad-setting", "4 bad-json", "5 bad-decision", "7 dangling-flow"]
    );
    assert_eq!(findings("p.json", "{\"nodes\": [\n{\"type\": \"snaker:start\" 名}"), ["2 bad-json"]);
}

#[test]
fn xml_and_json_that_hold_no_process_are_plain_resources() {
    let files = Files::new()
        .bytes("flow.xml", "<?xml version='1.0'?><!-- free --><process name='p'/>")
        .bytes("beans.xml", "<beans><process/></beans>")
        .bytes("broken.xml", "<")
        .bytes("form.json", r#"{"name": "tree", "nodes": [{"type": "leaf"}], "edges": []}"#);
    let report = Engine::builder().check(&files);
    assert_eq!((report.processes, report.diagnostics), (vec!["p".into()], vec![]));
}

#[test]
fn shapes_and_what_is_not_acted_on_are_kept() {
    let xml = "<process name='p'><start name='s' layout='0,0,-1,-1'><transition to='a' g='24,125'/></start>
        <task name='a' layout='100,100,-1,-1'><field name='days'><attr name='readonly' value='true'/></field></task>
      </process>";
    let json = r#"{"name": "q", "relTableName": "t", "nodes": [{"id": "s", "type": "snaker:start", "x": 24, "y": 24},
        {"id": "a", "type": "snaker:task", "x": 150, "y": 125,
         "properties": {"width": "100", "field": {"PERMISSION_f_days": 1}}}],
      "edges": [{"sourceNodeId": "s", "targetNodeId": "a",
        "pointsList": [{"x": 24, "y": 48}, {"x": 24, "y": 125}, {"x": 100, "y": 125}]}]}"#;
    let engine = Engine::builder().in_memory().unwrap();
    let deployed = engine.deploy(Files::new().bytes("p.snaker", xml).bytes("q.json", json)).unwrap();
    for (record, kept) in deployed.definitions.iter().zip(["field", "PERMISSION_f_days"]) {
        let model = engine.model(record.id).unwrap();
        let (shape, point) = (model.diagram.shapes[1], |(x, y)| Point { x, y });
        assert_eq!((shape.top_left, shape.width, shape.height), (point((100.0, 100.0)), 100.0, 50.0));
        assert_eq!(model.diagram.edges[0].points, [(24.0, 48.0), (24.0, 125.0), (100.0, 125.0)].map(point));
        assert_eq!(model[shape.node].extensions[0].name, kept);
    }
}

#[test]
fn damaged_files_never_panic() {
    let mut random = fastrand::Rng::with_seed(5);
    let examples = [
        ("p.snaker", include_str!("../../../../../examples/leave.snaker")),
        ("p.json", include_str!("../../../../../examples/leave.json")),
    ];
    let mut refused = 0;
    for (name, text) in examples.into_iter().cycle().take(600) {
        let mut pieces: Vec<_> = text.split('"').collect();
        for _ in 0..random.usize(1..4) {
            let (a, b) = (random.usize(..pieces.len() / 2), random.usize(..pieces.len()));
            pieces.swap(2 * a + 1, b);
        }
        let report = Engine::builder().check(&Files::new().bytes(name, pieces.join("\"")));
        refused += usize::from(report.to_string().contains("error["));
    }
    assert!(refused > 300);
}
