//! One measurement of one shape over Flowable's protocol, against whichever server is at a URL.

use std::time::{Duration, Instant};

use agendum::Variables;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use ureq::Agent;

use crate::Result;
use crate::shape::{self, Shape};
use crate::throughput::{Tally, p99_ms};
use crate::tools::side_by_side;

/// A server has no beans of the driver's, so the tasks that do nothing evaluate a constant.
const NOOP: [&str; 2] = [r#"delegateExpression="${noop}""#, r#"expression="${true}""#];

/// Small, so that the callers take little of the cores that they share with the server.
const BUFFER: usize = 8 << 10;

/// One connection, which is kept open.
struct Caller<'u> {
    agent: Agent,
    url: &'u str,
}

/// All that a caller needs of a reply: a record's id, or a page.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Reply {
    id: String,
    data: Vec<Reply>,
    total: u64,
}

/// Credentials go in the URL, and are sent with every request.
pub fn measure(name: &str, callers: usize, period: Duration, url: &str) -> Result<()> {
    let (shape, first) = (shape::load(name)?.0, Caller::new(url));
    first.deploy(name)?;
    let before = first.ended(name)?;
    let began = Instant::now();
    let tallies = side_by_side(callers, |_| Caller::new(url).work(name, &shape, began + period))?;
    let (ended, seconds) = (first.ended(name)? - before, began.elapsed().as_secs_f64());
    let instances: usize = tallies.iter().map(|tally| tally.instances.len()).sum();
    if ended != instances as u64 {
        return Err(format!("{instances} instances were started, and history has {ended} more ended").into());
    }
    let line = json!({
        "engine": "http", "shape": name, "callers": callers,
        "instances": instances, "seconds": seconds, "p99_ms": p99_ms(&tallies),
    });
    println!("{line}");
    Ok(())
}

impl<'u> Caller<'u> {
    fn new(url: &'u str) -> Self {
        Self {
            agent: Agent::config_builder()
                .proxy(None)
                .input_buffer_size(BUFFER)
                .output_buffer_size(BUFFER)
                .build()
                .into(),
            url,
        }
    }

    fn deploy(&self, name: &str) -> Result<Reply> {
        let model = std::fs::read_to_string(shape::model(&format!("{name}.bpmn")))?.replace(NOOP[0], NOOP[1]);
        let part = format!("Content-Disposition: form-data; name=\"file\"; filename=\"{name}.bpmn\"\r\n\r\n{model}");
        let body = format!("--model\r\n{part}\r\n--model--\r\n");
        self.post("/repository/deployments", "multipart/form-data; boundary=model", &body)
    }

    fn ended(&self, key: &str) -> Result<u64> {
        let page =
            self.get(&format!("/history/historic-process-instances?processDefinitionKey={key}&finished=true&size=1"))?;
        Ok(page.total)
    }

    fn work(&self, key: &str, shape: &Shape, deadline: Instant) -> Result<Tally<String>> {
        let start = json!({ "processDefinitionKey": key, "variables": listed(&shape.start) }).to_string();
        let completion = |step: &shape::Step| json!({ "action": "complete", "variables": listed(&step.variables) });
        let completions: Vec<_> = shape.steps.iter().map(|step| completion(step).to_string()).collect();
        let mut tally = Tally::default();
        while tally.instances.is_empty() || Instant::now() < deadline {
            let instance = tally.time(|| self.post("/runtime/process-instances", "application/json", &start))?.id;
            for completion in &completions {
                let page = self.get(&format!("/runtime/tasks?processInstanceId={instance}"))?;
                for task in page.data {
                    let path = format!("/runtime/tasks/{}", task.id);
                    tally.time(|| self.post(&path, "application/json", completion))?;
                }
            }
            tally.instances.push(instance);
        }
        Ok(tally)
    }

    fn get(&self, path: &str) -> Result<Reply> {
        read(self.agent.get([self.url, path].concat()).call()?)
    }

    fn post(&self, path: &str, content_type: &str, body: &str) -> Result<Reply> {
        read(self.agent.post([self.url, path].concat()).content_type(content_type).send(body)?)
    }
}

fn read(mut response: ureq::http::Response<ureq::Body>) -> Result<Reply> {
    let body = response.body_mut().read_to_vec()?;
    Ok(if body.is_empty() { Reply::default() } else { serde_json::from_slice(&body)? })
}

fn listed(variables: &Variables) -> Json {
    variables.iter().map(|(name, value)| json!({ "name": name, "value": value })).collect()
}
