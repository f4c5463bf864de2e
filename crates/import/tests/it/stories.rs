//! The description that belongs to no vendor, given to the library directly.

use agendum::adoption::{Assignment, Part, Run, Standing, Stay, Story};
use agendum::{AccountRole, Ending, Engine, Files, Moment, Permit, Start, vars};

use crate::old::{FILE, builder, new, open_tasks};

/// An expense whose applicant has answered, and that waits at `legal` alone.
fn engine_and_story() -> (Engine, Story) {
    let engine = builder().in_memory().unwrap();
    engine.deploy(Files::new().bytes("expense.bpmn", FILE)).unwrap();
    let definition = engine.latest_definition("expense", None).unwrap().id;
    let model = engine.model(definition).unwrap();
    let step = |node: &str, user: &str, began, standing| {
        let task = agendum::core::Task { assignee: Some(user.into()), ..Default::default() };
        let tasks = vec![Assignment { former_id: node.into(), task, ..Assignment::default() }];
        Stay {
            parent: Some(0),
            node: model.find(node).unwrap(),
            began: Moment(began),
            standing,
            tasks,
            ..Stay::default()
        }
    };
    let part = Part::Instance(Box::new(Run { definition, ..Run::default() }));
    let stays = vec![
        Stay { part, former_ids: vec!["1".into()], ..Stay::default() },
        step("apply", "mei", 0, Standing::Over(Moment(5), Ending::Completed)),
        step("legal", "li", 5, Standing::Inside),
    ];
    (engine, Story { stays })
}

#[test]
fn a_step_that_was_jumped_from_can_be_returned_to() {
    let (engine, story) = engine_and_story();
    let instance = engine.adopt(&[story]).unwrap().remove(0).unwrap();
    engine.as_user("li").return_to(new(&engine, "legal"), "apply", "again").unwrap();
    assert_eq!(open_tasks(&engine, instance), ["apply:mei"]);
}

#[test]
fn a_story_that_makes_no_sense_fails_alone() {
    let (engine, sound) = engine_and_story();
    let flaws: [fn(&mut Vec<Stay>); 6] = [
        |stays| stays.clear(),
        |stays| stays[1].parent = Some(2),
        |stays| stays[2].parent = Some(1),
        |stays| stays[2].node.0 = 999,
        |stays| stays[2].part = Part::Round(0),
        |stays| stays[2].standing = Standing::Before,
    ];
    let mut stories = vec![sound; flaws.len() + 2];
    stories.iter_mut().zip(flaws).for_each(|(story, flaw)| flaw(&mut story.stays));
    let outcomes: Vec<_> = engine.adopt(&stories).unwrap().iter().map(Result::is_ok).collect();
    assert_eq!(outcomes, [false, false, false, false, false, false, true, false], "the last has the same former ids");
}

#[test]
fn an_id_of_the_engines_own_keeps_its_meaning() {
    let (engine, story) = engine_and_story();
    assert_eq!(engine.start(Start::key("expense").variables(vars! {})).unwrap().instance.to_string(), "1");
    engine.adopt(&[story]).unwrap().remove(0).unwrap();
    assert_eq!(engine.new_id("1").unwrap(), None);
}

#[test]
fn only_an_administrator_of_all_tenants_adopts() {
    let (engine, story) = engine_and_story();
    let adopts = |role, tenant: &str| {
        let permit = Permit { tenant: Some(tenant.into()), ..Permit::new("someone", [role]) };
        engine.with_permit(permit).adopt(std::slice::from_ref(&story)).is_ok()
    };
    assert_eq!(
        [adopts(AccountRole::Service, "*"), adopts(AccountRole::Admin, "acme"), adopts(AccountRole::Admin, "*")],
        [false, false, true]
    );
}
