use agendum::approval::{Access, Mode};
use agendum::model::{Approvers, Duplicates, Rejection, StepPolicy};

use super::office::*;

const PATH: &str = "start > apply > review > gate > end";
const GATE: &str = r#"<exclusiveGateway id="gate"/>"#;

fn errors(files: Files) -> Vec<String> {
    let errors = Engine::builder().check(&files).diagnostics.into_iter().filter(Diagnostic::is_error);
    errors.map(|error| format!("{}:{} {}", error.file, error.span.line, error.message)).collect()
}

/// As an engine has it that did not make the deployment.
fn reloaded(files: Files, node: &str) -> StepPolicy {
    let mut office = Office::with(files);
    let model = office.restart().model(DefinitionId(1)).unwrap();
    *model[model.find(node).unwrap()].policy.clone().unwrap()
}

#[test]
fn all_errors_come_at_once_with_their_lines() {
    let steps = [
        "reveiw: {mode: all}",
        "apply:",
        "  aprovers: [starter]",
        "  mode: vote",
        "  reject: {return: revew}",
        "  timeouts: [{after: 2 days, action: remind}]",
        "  copy:",
        "    - starter",
        "    - rol: hr",
        "gate: {approvers: starter}",
        "review: {mode: vote, threshold: 4/3}\nserial: 'LV{yyyy}'",
    ];
    let expected = [
        (3, "no node `reveiw`; did you mean `review`?"),
        (5, "did you mean `approvers`?"),
        (6, "a vote needs a `threshold`"),
        (7, "to return to; did you mean `review`?"),
        (8, "`2 days` is no period"),
        (11, "did you mean `role`?"),
        (12, "`approvers` is for human steps"),
        (13, "`4/3` is no threshold"),
        (14, "counter"),
    ];
    let found = errors(governed(GATE, PATH, &steps));
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (error, (line, part)) in found.iter().zip(expected) {
        assert!(error.starts_with(&format!("p.policy.yaml:{line} ")) && error.contains(part), "{error}");
    }
}

#[test]
fn a_policy_that_cannot_be_placed_is_refused() {
    let with = |text: &str| errors(governed(GATE, PATH, &[]).bytes("other.policy.yaml", text)).join("\n");
    assert!(with("process: q").contains("there is no process `q`"));
    assert!(with("process: p").contains("already has a policy in p.policy.yaml"));
    assert!(with("proces: p").contains("did you mean `process`?"));
    assert!(with("[1, 2]").contains("must be a map"));
    assert!(with("process: q\nsteps: {a: [}").starts_with("other.policy.yaml:2 "));
    assert!(with(&"[".repeat(100_000)).starts_with("other.policy.yaml:"));
}

#[test]
fn values_are_written_in_the_natural_way() {
    let step = "review: {approvers: [starter, {role: finance}, {users: [007, 12]}], duplicates: off, \
                reject: {return: apply}, timeouts: {after: P1D, action: escalate}}";
    let policy = reloaded(governed(GATE, PATH, &[step]), "review");
    let [Approvers::Starter, Approvers::Role(role), Approvers::Users(users)] = &policy.approvers[..] else {
        panic!("{:?}", policy.approvers)
    };
    assert_eq!([role, &users[0], &users[1]].map(Text::as_str), ["finance", "007", "12"]);
    assert_eq!((policy.duplicates, policy.timeouts.len()), (Duplicates::Off, 1));
    assert_eq!(policy.reject, Some(Rejection::Return("apply".into())));
}

#[test]
fn the_side_file_wins_over_attributes_key_by_key() {
    let review = r#"<userTask id="review" xmlns:a="urn:agendum" a:mode="all" a:veto="[cfo]"/>"#;
    let policy = reloaded(governed(review, "start > review > end", &["review: {mode: sequential}"]), "review");
    assert_eq!((policy.mode, policy.veto), (Some(Mode::Sequential), vec!["cfo".into()]));
    let found = errors(governed(&review.replace("a:mode", "a:mod"), "start > review > end", &[]));
    assert!(found[0].starts_with("p.bpmn:3 ") && found[0].contains("did you mean `mode`?"), "{found:?}");
}

#[test]
fn light_files_have_attributes_and_permissions_of_their_own() {
    let xml = r#"<process name="p" xmlns:a="urn:agendum"><start name="s"><transition name="1" to="t"/></start>
        <task name="t" a:mode="all"><transition name="2" to="e"/>
          <field name="pay"><attr name="visible" value="false"/></field></task><end name="e"/></process>"#;
    let policy = reloaded(Files::new().bytes("p.snaker", xml), "t");
    assert_eq!(
        (policy.mode, policy.access("pay"), policy.access("other")),
        (Some(Mode::All), Access::Hidden, Access::Edit)
    );

    let json = r#"{"name": "p", "nodes": [{"id": "s", "type": "snaker:start"}, {"id": "e", "type": "snaker:end"},
        {"id": "t", "type": "snaker:task", "properties": {"agendum:veto": ["a", "b"], "field": {"PERMISSION_days": 1}}}],
        "edges": [{"id": "1", "sourceNodeId": "s", "targetNodeId": "t"}, {"id": "2", "sourceNodeId": "t", "targetNodeId": "e"}]}"#;
    let policy = reloaded(Files::new().bytes("p.json", json), "t");
    assert_eq!(
        (policy.veto.len(), policy.access("f_days"), policy.access("submitType")),
        (2, Access::Read, Access::Edit)
    );
}

#[test]
fn names_that_the_directory_lacks_are_warned_of_if_there_is_one() {
    let steps = [
        "review:",
        "  approvers: [{group: finance}, {group: finanse}, {post: cashier}, {post: casher}, {head: hq}, {head: sails}]",
        "  mode: vote",
        "  threshold: 2",
        "  weights: {manager: 2, manger: 2}",
        "  veto: [director, direktor]",
        "  ifNobody: {users: [admin, admn]}",
        "  copy: [{department: hq}, {department: hg}, {chosen: {field: f, among: [{group: complience}]}}]",
        "  timeouts: [{after: P1D, action: {escalate: [{users: [led]}]}}]\ncopyAtEnd: [{users: [hr, hrr]}]",
    ];
    let files = || governed("", "start > review > end", &steps);
    let warned_of = |engine: &Engine| {
        let warnings = engine.deploy(files()).unwrap().report.diagnostics.into_iter();
        let warnings = warnings.filter(|warning| warning.code == "not-in-directory");
        warnings.map(|warning| warning.message.split('`').nth(3).unwrap().to_owned()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(warned_of(&Office::with(files())), "hrr admn direktor led manger complience finanse casher hg sails");
    assert_eq!(warned_of(&Engine::builder().in_memory().unwrap()), "");
}
