//! No protocol shows a user a text that could quote a field which is hidden from them.

use agendum::{JobQuery, Start, TaskQuery, vars};
use agendum_server::Server;
use serde_json::json;

use super::*;

const MODEL: &str = r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:f="http://flowable.org/bpmn" targetNamespace="t"><process id="p">
  <startEvent id="start"/><userTask id="review" f:assignee="mei"/>
  <serviceTask id="now" f:expression="${account * 2}"/>
  <serviceTask id="later" f:expression="${account * 2}" f:async="true"/>
  <sequenceFlow id="a" sourceRef="start" targetRef="review"/><sequenceFlow id="b" sourceRef="start" targetRef="later"/>
  <sequenceFlow id="c" sourceRef="review" targetRef="now"/></process></definitions>"#;

#[test]
fn no_route_quotes_a_hidden_value() {
    let rig = Rig::new();
    let policy = "process: p\nsteps: {review: {fields: {account: hidden}}}";
    rig.engine.deploy(Files::new().bytes("p.bpmn", MODEL).bytes("p.policy.yaml", policy)).unwrap();
    let start = Start::key("p").variables(vars! { "account": "SECRET" });
    let instance = rig.engine.as_user("bo").start(start).unwrap().instance;
    let (task, job) =
        (rig.engine.tasks(TaskQuery::new()).unwrap()[0].id, rig.engine.jobs(JobQuery::new()).unwrap()[0].id);
    rig.engine.run_job(job).unwrap_err();
    rig.engine.set_job_attempts(job, 0).unwrap();
    let (mei, starter) = (rig.user("mei"), rig.user("bo"));
    let telling = |client: &Client, text: &str| -> Vec<String> {
        let things = [("{instance}", instance), ("{token}", instance), ("{task}", task), ("{job}", job)];
        let fill =
            |path: &str| things.iter().fold(path.to_owned(), |path, (name, id)| path.replace(name, &id.to_string()));
        let paths = Server::routes().into_iter().filter_map(|route| Some(fill(route.strip_prefix("GET ")?)));
        let paths = paths.map(|path| path.replace(['{', '}'], "")).flat_map(|path| [format!("{path}?state=any"), path]);
        paths.filter(|path| client.get(path).text().contains(text)).collect()
    };

    for (path, body) in [
        (format!("/api/v1/tasks/{task}/complete"), json!({})),
        (format!("/engine-rest/task/{task}/complete"), json!({})),
        (format!("/flowable-rest/service/runtime/tasks/{task}"), json!({ "action": "complete" })),
    ] {
        let failure = mei.post(&path, body).text();
        assert!(failure.contains("withheld") && !failure.contains("SECRET"), "{failure}");
    }
    assert!(telling(&starter, "SECRET").iter().any(|path| path.ends_with("/tokens")));
    assert_eq!(telling(&mei, "SECRET"), [""; 0]);

    rig.engine.cancel(instance, Some("REASON")).unwrap();
    let told = telling(&starter, "REASON");
    assert!(
        ["/api/v1", "/engine-rest", "historic-"].iter().all(|api| told.iter().any(|it| it.contains(api))),
        "{told:?}"
    );
    assert_eq!(telling(&mei, "REASON"), [""; 0]);
    let tasks = "/flowable-rest/service/history/historic-task-instances";
    let probe = format!("{tasks}?processInstanceId={instance}&taskDeleteReasonLike=REA%25");
    assert_eq!([&starter, &mei].map(|client| client.get(&probe).ok()["total"].as_u64()), [Some(1), Some(0)]);
}
