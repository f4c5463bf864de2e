//! Models of any size.

use std::fmt::Write;

use agendum::Files;

/// The inside of a BPMN process that leads from `start` to `end`.
#[derive(Default)]
struct Body(String);

impl Body {
    fn node(&mut self, element: &str, id: &str) -> &mut Self {
        _ = writeln!(self.0, r#"<{element} id="{id}"/>"#);
        self
    }

    fn flow(&mut self, from: &str, to: &str) -> &mut Self {
        self.flow_if(from, to, None)
    }

    fn flow_if(&mut self, from: &str, to: &str, condition: Option<&str>) -> &mut Self {
        let condition = condition.map(|it| format!("<conditionExpression>${{{it}}}</conditionExpression>"));
        let (ends, condition) = (format!(r#"sourceRef="{from}" targetRef="{to}""#), condition.unwrap_or_default());
        _ = writeln!(self.0, r#"<sequenceFlow id="{from}-{to}" {ends}>{condition}</sequenceFlow>"#);
        self
    }

    fn files(&self, key: &str) -> Files {
        let model = format!(
            r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" targetNamespace="urn:agendum:bench"
                xmlns:flowable="http://flowable.org/bpmn"><process id="{key}" isExecutable="true">
                <startEvent id="start"/><endEvent id="end"/>{}</process></definitions>"#,
            self.0
        );
        Files::new().bytes(format!("{key}.bpmn"), model)
    }
}

/// User tasks in a row.
pub fn row(key: &str, tasks: usize) -> Files {
    let (mut body, mut last) = (Body::default(), "start".to_owned());
    for id in (0..tasks).map(|number| format!("task{number}")) {
        body.node("userTask", &id).flow(&last, &id);
        last = id;
    }
    body.flow(&last, "end").files(key)
}

/// Pairs of gateways in a row, exclusive and parallel by turns, each pair around two user tasks.
pub fn diamonds(nodes: usize) -> Files {
    let (mut body, mut last) = (Body::default(), "start".to_owned());
    for number in 0..nodes.div_ceil(4) {
        let [fork, left, right, join] = ["fork", "left", "right", "join"].map(|name| format!("{name}{number}"));
        let (gateway, condition) = [("exclusiveGateway", Some("more")), ("parallelGateway", None)][number % 2];
        body.node(gateway, &fork).node("userTask", &left).node("userTask", &right).node(gateway, &join);
        body.flow(&last, &fork).flow_if(&fork, &left, condition).flow_if(&fork, &right, condition.map(|_| "!more"));
        body.flow(&left, &join).flow(&right, &join);
        last = join;
    }
    body.flow(&last, "end").files("model")
}

/// A user task on each branch between two gateways of one kind.
pub fn branches(gateway: &str, count: usize) -> Files {
    let mut body = Body::default();
    body.node(gateway, "fork").node(gateway, "join").flow("start", "fork").flow("join", "end");
    for id in (0..count).map(|number| format!("task{number}")) {
        body.node("userTask", &id).flow("fork", &id).flow(&id, "join");
    }
    body.files("model")
}

/// Passes an element as often as the variable `left` says.
pub fn circle(element: &str) -> Files {
    let mut body = Body::default();
    body.node(element, "work").node(COUNT_DOWN, "count").node("exclusiveGateway", "again");
    body.flow("start", "work").flow("work", "count").flow("count", "again");
    body.flow_if("again", "work", Some("left > 0")).flow_if("again", "end", Some("left == 0")).files("model")
}

/// Calls itself as often as the variable `left` says, and has a user task at every level on the way back.
pub fn recursion() -> Files {
    let mut body = Body::default();
    body.node(COUNT_DOWN, "count").node("exclusiveGateway", "deeper").node("userTask", "work");
    body.node(r#"callActivity calledElement="model" flowable:inheritVariables="true""#, "call");
    body.flow("start", "count").flow("count", "deeper").flow("call", "work").flow("work", "end");
    body.flow_if("deeper", "call", Some("left > 0")).flow_if("deeper", "work", Some("left == 0")).files("model")
}

const COUNT_DOWN: &str = r#"serviceTask flowable:expression="${left - 1}" flowable:resultVariableName="left""#;

/// A jPDL fork with a task on each branch.
pub fn jpdl_branches(count: usize) -> Files {
    let each = |text: fn(usize) -> String| (0..count).map(text).collect::<String>();
    let branches = each(|number| format!(r#"<transition name="to{number}" to="task{number}"/>"#));
    let tasks = each(|it| format!(r#"<task-node name="task{it}"><task/><transition to="join"/></task-node>"#));
    let model = format!(
        r#"<process-definition xmlns="urn:jbpm.org:jpdl-3.2" name="model">
        <start-state name="start"><transition to="fork"/></start-state><fork name="fork">{branches}</fork>{tasks}
        <join name="join"><transition to="end"/></join><end-state name="end"/></process-definition>"#
    );
    Files::new().bytes("model.jpdl.xml", model)
}
