use agendum_expr::{Error, Opaque, Value, vars};

use crate::support::{Instance, json, sample};

#[test]
fn names_resolve_to_implicit_objects_then_variables_then_beans() {
    let mut instance = Instance::with(vars! { "authenticatedUserId": "impostor", "audit": "variable" });
    assert_eq!(instance.evaluate("${authenticatedUserId} ${audit}"), Ok("mei variable".into()));
    assert_eq!(instance.evaluate("${other}"), Err(Error::UnknownName("other".into())));
}

#[test]
fn a_list_changed_in_place_is_written_back_once() {
    for source in [
        "tags.add('c')",
        "def l = execution.getVariable('tags'); l << 'c'",
        "execution.getVariable('tags')?.add('x'); tags[2] = 'c'",
        "def holder = [l: tags]; ['c'].each { holder.l << it }",
    ] {
        let mut instance = sample();
        instance.run(source).unwrap();
        assert_eq!(instance.variables.get("tags"), Some(&["a", "b", "c"].into()), "{source}");
        assert_eq!(instance.writes, ["tags"], "{source}");
    }
}

#[test]
fn nested_changes_are_written_back_and_json_stays_json() {
    let mut instance = sample();
    instance.run("def line = order.lines[0]; order.each { }; line.count++").unwrap();
    instance.evaluate("${doc.customer.put('name', 'Wang')}").unwrap();
    assert_eq!(instance.evaluate("${order.lines[0].count}"), Ok(Value::Int(3)));
    let expected = serde_json::json!({ "customer": { "name": "Wang", "vip": true }, "scores": [1, 2.5] });
    assert_eq!(instance.variables.get("doc"), Some(&json(expected)));
}

#[test]
fn reading_writes_nothing() {
    let mut instance = sample();
    instance
        .run("def copy = []; order.lines.each { copy << it.sku }; doc.scores.each { copy << it }; tags + 'c'")
        .unwrap();
    assert!(instance.writes.is_empty());
}

#[test]
fn a_later_set_outranks_an_earlier_change_in_place() {
    for replace in ["execution.setVariable('tags', ['new'])", "audit.replace('tags', ['new'])"] {
        let mut instance = sample();
        instance.run(&format!("def old = tags; old << 'c'; {replace}; old << 'd'")).unwrap();
        assert_eq!(instance.variables.get("tags"), Some(&["new"].into()), "{replace}");
    }
}

#[test]
fn a_list_stays_the_variables_after_it_is_set() {
    let mut instance = sample();
    instance.run("def l = []; execution.setVariable('found', l); l << 1; found << 2").unwrap();
    assert_eq!(instance.variables.get("found"), Some(&[1, 2].into()));
}

#[test]
fn a_local_variable_is_written_back_locally() {
    let mut instance = Instance { locals: vars! { "tags": [1] }, ..sample() };
    instance.run("execution.getVariableLocal('tags') << 2").unwrap();
    assert_eq!(instance.locals.get("tags"), Some(&[1, 2].into()));
    assert!(instance.writes.is_empty());
}

#[test]
fn a_bean_given_the_execution_sees_changes_made_so_far() {
    let seen = sample().run("tags << 'c'; audit.peek(execution, 'tags')").unwrap().value;
    assert_eq!(seen, ["a", "b", "c"].into());
}

#[test]
fn changes_before_a_bpmn_error_are_kept() {
    let mut instance = sample();
    instance.run("tags.clear(); throw new BpmnError('E')").unwrap_err();
    assert_eq!(instance.variables.get("tags"), Some(&Vec::<Value>::new().into()));
}

#[test]
fn a_failure_of_the_context_cannot_be_caught() {
    let mut instance = sample();
    let result =
        instance.run("try { audit.abort() } catch (Throwable t) { println 'caught' } finally { println 'end' }");
    assert_eq!(result, Err(Error::Aborted));
    assert!(instance.printed.is_empty());
}

#[test]
fn an_opaque_object_needs_its_host() {
    let mut instance = Instance::with(vars! { "user": Opaque { class: "com.acme.User".into(), bytes: vec![1] } });
    let message = instance.evaluate("${user.name}").unwrap_err().to_string();
    assert!(message.contains("getName") && message.contains("com.acme.User"), "{message}");
}
