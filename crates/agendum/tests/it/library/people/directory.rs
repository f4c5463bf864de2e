//! Finding people, in the built-in directory and in a host's.

use super::*;

fn asking(approvers: &str) -> Engine {
    office(manual(&clock()), "start > a > end", &format!("a: {{mode: all, approvers: [{approvers}]}}"))
}

#[test]
fn approvers_are_found_by_group_post_department_and_manager() {
    for (starter, approvers, expected) in [
        ("mei", "{role: finance}", &["wang", "zhao"][..]),
        ("mei", "{post: lead}", &["li", "wang"]),
        ("mei", "{department: sales}", &["wang", "bo"]),
        ("mei", "{head: sales}", &["wang"]),
        ("yan", "starterHead", &["li"]),
        ("yan", "{managers: 9}", &["mei", "li", "ceo"]),
        ("yan", "{manager: 2}", &["li"]),
        ("li", "{manager: 1}", &["ceo"]),
    ] {
        let engine = asking(approvers);
        assert_eq!(holders(&engine, engine.as_user(starter).begin()), expected, "{approvers}");
    }
}

#[test]
fn a_starter_in_several_departments_picks_one_where_it_matters() {
    let bo = asking("{managers: 2}").as_user("bo");
    let refusal = bo.start("p").unwrap_err();
    assert_eq!(refusal.code(), "department-needed");
    assert!(refusal.to_string().contains("rd, sales"), "{refusal}");
    assert_eq!(code(bo.start(Start::key("p").department("hq"))), "invalid-request");

    let request = bo.start(Start::key("p").department("sales")).unwrap().instance;
    assert_eq!(holders(&bo, request), ["wang", "ceo"]);
    assert!(asking("{post: lead}").as_user("bo").start("p").is_ok());
}

#[test]
fn a_misspelt_department_is_an_incident_and_never_nobody() {
    let engine = office(manual(&clock()), "start > a > end", "a: {approvers: {head: r-d}, ifNobody: approve}");
    assert!(!engine.as_user("mei").start("p").unwrap().ended);
    assert!(engine.incidents()[0].error.as_ref().unwrap().contains("department `r-d`"));
}

#[test]
fn a_flawed_organisation_is_refused_with_its_line() {
    for (yaml, problem, line) in [
        ("users:\n- id: a\n- {id: b, manager: c}", "user `b` has the unknown manager `c`", 3),
        ("users:\n- id: a\n  departments: [x]", "user `a` has the unknown department `x`", 2),
        ("users:\n- id: a\n- id: a", "user `a` is listed twice", 3),
        ("users:\n- {id: a, manager: b}\n- {id: b, manager: c}\n- {id: c, manager: b}", "`b` is in a cycle", 3),
        ("users:\n- {id: a, manager: a}", "`a` is in a cycle", 2),
        ("users:\n- id: a\n  manger: b", "manger", 3),
        ("departments:\n- {id: x, head: a}", "department `x` has the unknown head `a`", 2),
        ("departments:\n- id: x\n- {id: y, parent: z}", "unknown parent `z`", 3),
        ("departments:\n- {id: x, parent: y}\n- {id: y, parent: x}", "`x` is in a cycle", 2),
    ] {
        let error = Organisation::from_yaml(yaml).unwrap_err().to_string();
        assert!(error.contains(problem) && error.contains(&format!("line {line}")), "{error}");
    }
}

#[test]
fn a_flawed_organisation_made_in_code_leaves_the_stored_one() {
    let engine = asking("starter");
    let users = vec![User { manager: Some("nobody".into()), ..User::new("a") }];
    assert_eq!(code(engine.load_organisation(&Organisation { users, ..Default::default() })), "invalid-request");
    assert_eq!(engine.organisation().unwrap(), company());
}

#[test]
fn ids_may_be_numbers() {
    let organisation = Organisation::from_yaml("users: [{id: 007}, {id: 1002, manager: 007}]").unwrap();
    assert_eq!(organisation.users[1].manager.as_deref(), Some("007"));
}

#[test]
fn an_engine_sees_the_organisation_that_another_has_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let [one, other] = [(); 2].map(|()| manual(&clock()).open_file(folder.path().join("test.db")).unwrap());
    assert_eq!(other.user("mei").unwrap(), None);
    one.load_organisation(&company()).unwrap();
    assert_eq!(other.user("mei").unwrap().unwrap().name.as_deref(), Some("小梅"));
    one.load_organisation(&Organisation::default()).unwrap();
    assert_eq!(other.user("mei").unwrap(), None);
}

#[test]
fn a_light_flows_actor_may_be_a_group_of_the_directory() {
    let engine = asking("starter");
    let flow = "<process name='q'><start name='s'><transition name='1' to='a'/></start>
        <task name='a' assignee='finance'><transition name='2' to='e'/></task><end name='e'/></process>";
    engine.deploy(Files::new().bytes("q.snaker", flow)).unwrap();
    engine.start("q").unwrap();
    let task = seat(&engine, "zhao");
    assert!(engine.as_user("gone").complete(task, vars! {}).is_err());
    assert!(engine.as_user("zhao").complete(task, vars! {}).unwrap().ended);
}

/// Counts its questions, and fails the first ones.
struct Flaky {
    questions: Counter,
    failures: usize,
}

impl Flaky {
    fn answer<T>(&self, answer: T) -> Result<T, Failure> {
        if self.questions.add() < self.failures { Err(Failure::new("LDAP is down")) } else { Ok(answer) }
    }
}

impl Directory for Flaky {
    fn user(&self, id: &str) -> Result<Option<User>, Failure> {
        self.answer(Some(User::new(id)))
    }

    fn department(&self, _: &str) -> Result<Option<Department>, Failure> {
        self.answer(None)
    }

    fn members(&self, _: Circle<'_>) -> Result<Vec<Text>, Failure> {
        self.answer(vec!["ldap".into()])
    }
}

#[test]
fn a_hosts_directory_that_fails_makes_an_incident_and_is_asked_again_on_retry() {
    // The first failure meets the deployment, which goes on without its warnings.
    let builder = manual(&clock()).directory(Flaky { questions: Counter::default(), failures: 2 });
    let engine = office(builder, "start > a > end", "a: {approvers: {role: finance}, ifNobody: approve}");
    let request = engine.as_user("mei").begin();
    let incident = engine.incidents().remove(0);
    assert!(incident.error.unwrap().contains("LDAP is down"));

    engine.retry_job(incident.id, 1).unwrap();
    engine.run_due_jobs().unwrap();
    assert_eq!(holders(&engine, request), ["ldap"]);
}

#[test]
fn a_process_without_a_policy_never_asks_the_directory() {
    let questions = Counter::default();
    let directory = Flaky { questions: questions.clone(), failures: 0 };
    let engine = with_process(manual(&clock()).directory(directory), "", "start > a > end");
    engine.as_user("mei").begin();
    assert!(engine.as_user("li").complete(engine.task_at("a"), vars! {}).unwrap().ended);
    assert_eq!(questions.get(), 0);
}

#[test]
fn a_leavers_seats_go_to_the_successor_each_with_its_own_result() {
    let engine = asking("{field: who}");
    let ask =
        |who: &str| engine.as_user("mei").start(Start::key("p").variables(vars! { "who": who })).unwrap().instance;
    let (alone, shared) = (ask("li"), ask("li,wang"));
    assert_eq!(code(engine.as_user("mei").hand_over("li", "wang", None)), "forbidden");

    let results = engine.as_user("root").hand_over("li", "wang", Some("left".into())).unwrap();
    assert_eq!(results.iter().map(|seat| seat.result.is_ok()).collect::<Vec<_>>(), [true, false]);
    assert_eq!(holders(&engine, alone), ["wang"]);
    assert_eq!(holders(&engine, shared), ["li", "wang"]);
    let transfer = engine.timeline(alone).unwrap().pop().unwrap();
    assert_eq!((transfer.what.name(), transfer.on_behalf_of.as_deref()), ("transferred", Some("li")));
}
