//! Which variables someone who is only a `user` can give.

use super::rig::*;

const REFUSED: &str = "field-forbidden";

/// No forms. `approved` decides after the review, and `payer` names who pays.
fn formless(review: &str) -> Engine {
    let nodes = format!(
        r#"<userTask id="review" name="${{amount}}" v:assignee="li">{review}</userTask>
        <exclusiveGateway id="choice"/><userTask id="pay" v:assignee="${{payer}}"/>
        <sequenceFlow id="yes" sourceRef="choice" targetRef="pay">
          <conditionExpression>${{approved}}</conditionExpression></sequenceFlow>"#
    );
    with_process(manual(&clock()), &nodes, "start > review > choice > end; pay > end")
}

fn user(engine: &Engine, name: &str) -> Engine {
    engine.with_permit(Permit::new(name, [AccountRole::User]))
}

fn start(engine: &Engine, variables: Variables) -> Result<Progress> {
    engine.start(Start::key("p").variables(variables))
}

#[test]
fn a_starter_gives_the_request_and_neither_its_answers_nor_its_approvers() {
    let engine = formless("");
    let mei = user(&engine, "mei");
    for forged in [vars! { "approved": true }, vars! { "payer": "mei" }, vars! { "nrOfInstances": 1 }] {
        assert_eq!(code(start(&mei, forged.clone())), REFUSED);
        assert_eq!(code(mei.start(Start::key("p").transient(forged))), REFUSED);
    }
    assert_eq!(code(mei.start(Start::key("p").form([("approved", "true")]))), REFUSED);
    start(&mei, vars! { "amount": 5, "reason": "taxi" }).unwrap();
}

#[test]
fn a_step_without_a_form_takes_its_answer_and_free_data_and_leaves_the_request_as_it_is() {
    let engine = formless("");
    start(&engine, vars! { "amount": 5, "payer": "wang", "remark": "none" }).unwrap();
    let (li, task) = (user(&engine, "li"), engine.task_at("review"));
    for forged in [vars! { "amount": 500 }, vars! { "payer": "li" }] {
        assert_eq!(code(li.complete(task, forged.clone())), REFUSED);
        assert_eq!(code(li.approve(task, forged.clone())), REFUSED);
        assert_eq!(code(li.set_local_variables(task, forged.clone())), REFUSED);
        assert_eq!(code(li.raise(task, BusinessError { code: "x".into(), message: None, variables: forged })), REFUSED);
    }
    assert_eq!(code(li.remove_variables(task, &["amount"], model::Placement::Nearest)), REFUSED);

    li.complete(task, vars! { "amount": 5, "approved": true, "remark": "fine" }).unwrap();
    assert_eq!(engine.open_nodes(), ["pay"]);
}

#[test]
fn a_step_with_a_form_takes_only_its_writable_fields_within_their_choices() {
    let engine = formless(
        r#"<extensionElements><v:formProperty id="amount" writable="false"/><v:formProperty id="approved" type="boolean"/>
        <v:formProperty id="who" variable="payer" type="enum"><v:value id="wang"/></v:formProperty></extensionElements>"#,
    );
    start(&engine, vars! { "amount": 5 }).unwrap();
    let (li, task) = (user(&engine, "li"), engine.task_at("review"));
    assert_eq!(code(li.complete(task, vars! { "amount": 6 })), REFUSED);
    assert_eq!(code(li.complete(task, vars! { "remark": "x" })), REFUSED);
    assert_eq!(code(li.submit_form(task, [("remark", "x")])), REFUSED);
    assert!(li.complete(task, vars! { "approved": true, "payer": "li" }).unwrap_err().to_string().contains("choice"));
    li.complete(task, vars! { "approved": true, "payer": "wang" }).unwrap();
}

#[test]
fn a_service_gives_any_variable_unless_it_acts_for_a_user() {
    let engine = formless("");
    let erp = engine.with_permit(Permit::new("erp", [AccountRole::Service]));
    let data = vars! { "amount": 5, "payer": "wang" };
    assert_eq!(code(start(&erp.as_user("mei"), data.clone())), REFUSED);
    start(&erp, data).unwrap();
}

#[test]
fn a_completion_without_an_acting_user_is_credited_to_nobody() {
    let engine = formless("");
    start(&engine, vars! { "amount": 5 }).unwrap();
    let task = engine.task_at("review");
    engine.complete(task, vars! { "approved": false }).unwrap();
    let task = engine.task(task).unwrap();
    assert_eq!((task.assignee.as_deref(), task.ended_by), (Some("li"), None));
}

#[test]
fn a_user_starts_only_the_latest_version_and_only_as_a_candidate_starter() {
    let engine = formless("");
    let old = engine.latest_definition("p", None).unwrap().id;
    let new = engine.deploy(process("p", "", "start > audit > end")).unwrap().definitions[0].id;
    engine.add_candidate_starter(new, Party::User("mei".into())).unwrap();

    assert_eq!(code(user(&engine, "li").start("p")), "forbidden");
    assert_eq!(code(user(&engine, "mei").start(Start::definition(old))), "forbidden");
    user(&engine, "mei").start(Start::definition(new)).unwrap();
}
