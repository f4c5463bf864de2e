use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value as Json;
use tempfile::TempDir;

pub const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");

/// An empty folder in which commands are run.
pub struct Desk(TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With `leave.bpmn` in it.
    pub fn with_leave() -> Self {
        let desk = Self::new();
        std::fs::copy(Path::new(EXAMPLES).join("leave.bpmn"), desk.path("leave.bpmn")).unwrap();
        desk
    }

    /// With `p.bpmn` in it, in which process `p` goes through these elements.
    pub fn with_process(elements: &[&str]) -> Self {
        let desk = Self::new();
        desk.write("p.bpmn", &file(&process("p", elements, "")));
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn file_names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_agendum"));
        command.args(arguments.split(' ')).current_dir(&self.0).env_remove("AGENDUM_DB").env_remove("AGENDUM_CONFIG");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn typing(&self, arguments: &str, input: &str) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code(), stdout, stderr }
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.typing(arguments, "")
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn text(&self, arguments: &str) -> String {
        self.run(arguments).expect(0).stdout
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Json {
        self.run(&format!("{arguments} --json")).expect(0).json()
    }

    /// The error of a command that must fail.
    #[track_caller]
    pub fn error(&self, arguments: &str) -> Json {
        self.run(&format!("{arguments} --json")).expect(1).json()["error"].take()
    }
}

impl Ran {
    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    pub fn json(&self) -> Json {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

pub fn file(content: &str) -> String {
    format!(
        r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:f="http://flowable.org/bpmn"
             targetNamespace="urn:test"><message id="paid" name="paid"/><signal id="go" name="go"/>{content}</definitions>"#
    )
}

/// Goes from a start event through `elements` to an end event. `extra` has flows of its own.
pub fn process(key: &str, elements: &[&str], extra: &str) -> String {
    let (start, end) = (format!("{key}Start"), format!("{key}End"));
    let inner = elements.iter().map(|element| element.split('"').nth(1).unwrap());
    let ids: Vec<_> = [start.as_str()].into_iter().chain(inner).chain([end.as_str()]).collect();
    let flows: String = ids.windows(2).map(|pair| flow(pair[0], pair[1])).collect();
    format!(
        r#"<process id="{key}"><startEvent id="{start}"/>{}<endEvent id="{end}"/>{flows}{extra}</process>"#,
        elements.concat()
    )
}

pub fn flow(from: &str, to: &str) -> String {
    format!(r#"<sequenceFlow id="{from}-{to}" sourceRef="{from}" targetRef="{to}"/>"#)
}

pub fn flow_if(from: &str, to: &str, condition: &str) -> String {
    flow(from, to).replace("/>", &format!("><conditionExpression>{condition}</conditionExpression></sequenceFlow>"))
}

pub const TASK: &str = r#"<userTask id="review" name="Review"/>"#;
pub const RECEIVE: &str = r#"<receiveTask id="receive"/>"#;
pub const CLASS: &str = r#"<serviceTask id="charge" f:class="com.example.Charge"/>"#;
pub const ASYNC: &str = r#"<serviceTask id="later" f:async="true" f:expression="${1}"/>"#;
pub const WORKER: &str = r#"<serviceTask id="ship" f:type="external-worker" f:topic="shipping"/>"#;
pub const MESSAGE: &str =
    r#"<intermediateCatchEvent id="payment"><messageEventDefinition messageRef="paid"/></intermediateCatchEvent>"#;
pub const SIGNAL: &str =
    r#"<intermediateCatchEvent id="light"><signalEventDefinition signalRef="go"/></intermediateCatchEvent>"#;
pub const TIMER: &str = r#"<intermediateCatchEvent id="pause">
    <timerEventDefinition><timeDuration>P1D</timeDuration></timerEventDefinition></intermediateCatchEvent>"#;

/// Catches the error `LOST` at the worker's task, and leads to the task `search`.
pub fn on_lost() -> String {
    let catcher =
        r#"<boundaryEvent id="lost" attachedToRef="ship"><errorEventDefinition errorRef="LOST"/></boundaryEvent>"#;
    format!(r#"{catcher}<userTask id="search"/>{}"#, flow("lost", "search"))
}

#[track_caller]
pub fn id(json: &Json) -> &str {
    json.as_str().unwrap()
}

/// One field of each item in a list.
#[track_caller]
pub fn each<'a>(list: &'a Json, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| id(&item[field])).collect()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
